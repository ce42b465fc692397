"""A strict stand-in for Cytoscape's CyREST, on a free loopback port.

It follows CyREST's source and recorded traffic, but refuses what the real one would silently skip.
`python -m tests.cytoscape.stand_in` prints its address and serves until its input closes.
"""

import itertools
import json
import re
import sys
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.cytoscape.checker import Fault, check_cx2, need, type_test

IMAGES = {"png": b"\x89PNG\r\n\x1a\n\xff\xfe\x00", "svg": b"<svg/>", "pdf": b"%PDF-1.4\n\xe2\xe3"}
_COLOUR, _NUMBER = "#[0-9A-F]{6}", r"\d+(\.\d+)?"
#: The desktop's names for visual properties, and the text that each can parse.
REST_PROPERTIES = {
    "NETWORK_BACKGROUND_PAINT": _COLOUR,
    **dict.fromkeys(["NODE_FILL_COLOR", "NODE_BORDER_PAINT", "NODE_LABEL_COLOR"], _COLOUR),
    **{f"EDGE_{part}_UNSELECTED_PAINT": _COLOUR for part in ("STROKE", "TARGET_ARROW")},
    **{
        f"{part}_TRANSPARENCY": r"1?\d?\d|2[0-4]\d|25[0-5]"
        for part in ("NODE", "NODE_BORDER", "NODE_LABEL", "EDGE")
    },
    **{f"{part}_WIDTH": _NUMBER for part in ("NODE", "NODE_BORDER", "NODE_LABEL", "EDGE")},
    **{f"EDGE_{end}_ARROW_SHAPE": "NONE|T|DELTA|ARROW" for end in ("SOURCE", "TARGET")},
    "NODE_HEIGHT": _NUMBER,
    "NODE_LABEL": ".*",
    "NODE_LABEL_FONT_SIZE": r"\d+",
    "NODE_LABEL_POSITION": r"([CNSEW]{1,2},){2}[lcr](,-?\d+\.\d\d){2}",
    "NODE_SHAPE": "ELLIPSE|ROUND_RECTANGLE|RECTANGLE|DIAMOND",
    "NODE_CUSTOMGRAPHICS_1": r"org\.cytoscape\..*",
    "EDGE_LINE_TYPE": "SOLID|DOT|EQUAL_DASH",
}
DEPENDENCIES = {"arrowColorMatchesEdge", "nodeCustomGraphicsSizeSync", "nodeSizeLocked"}
ROUTES = []


class Refusal(Exception):
    def __init__(self, status, message):
        self.status, self.message = status, message


@dataclass
class Held:
    """A network. `rows` and `types` are by table: "node" or "edge"."""

    name: str
    rows: dict
    types: dict
    views: list
    style: str = "default"
    aspects: dict = field(default_factory=dict)


def route(method, pattern):
    def register(function):
        ROUTES.append((method, re.compile(pattern), function))
        return function

    return register


def check_rest_value(name, text):
    need(name in REST_PROPERTIES, f"unknown visual property {name}")
    need(re.fullmatch(REST_PROPERTIES[name], text), f"bad value for {name}: {text}")


class Handler(BaseHTTPRequestHandler):
    def respond(self):
        stand_in, address = self.server.stand_in, urlsplit(self.path)
        path = unquote(address.path).removeprefix("/v1").strip("/")
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        stand_in.requests.append((self.command, path))
        for pattern, mishap in stand_in.mishaps.items():
            if re.fullmatch(pattern, f"{self.command} {path}"):
                return mishap(self)
        try:
            if not address.path.startswith("/v1"):
                raise Refusal(404, "HTTP 404 Not Found")
            is_json = self.headers["Content-Type"] == "application/json"
            if self.command in ("POST", "PUT") and not is_json:
                raise Refusal(415, "HTTP 415 Unsupported Media Type")
            return self.send(*stand_in.answer(self.command, path, address.query, self.body))
        except Refusal as refusal:
            return self.refuse(refusal.status, refusal.message)

    do_GET = do_POST = do_PUT = do_DELETE = respond

    def refuse(self, status, message):
        kind = "networks:errors:7" if status == 412 else "error-handling:errors:0"
        error = {"status": status, "type": f"urn:cytoscape:ci:cyrest-core:v1:{kind}"}
        self.send(
            status, {"data": {}, "errors": [error | {"message": message, "link": "file:log"}]}
        )

    def send(self, status, content, **headers):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


class StandIn:
    """`mishaps` maps a pattern for "METHOD path" to a function of the handler that answers it."""

    def __init__(self, version="3.10.3"):
        self.version, self.current = version, None
        self.networks, self.styles = {}, {"default": {}}
        self.requests, self.mishaps = [], {}
        self.suids, self.closing = itertools.count(128), threading.Event()

    def __enter__(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.stand_in = self
        self.url = f"http://127.0.0.1:{self.server.server_port}/v1"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.server.shutdown()
        self.server.server_close()

    def answer(self, method, path, query, body):
        for wanted, pattern, function in ROUTES:
            if wanted == method and (found := pattern.fullmatch(path)):
                try:
                    return function(self, body, *found.groups(), **dict(parse_qsl(query)))
                except (Fault, KeyError, TypeError, ValueError) as error:
                    raise Refusal(500, repr(error)) from error
        raise Refusal(404, "HTTP 404 Not Found")

    def held(self, suid):
        if int(suid) not in self.networks:
            raise Refusal(404, f"Could not find Network with SUID: {suid}")
        return self.networks[int(suid)]

    def viewed(self, suid):
        if not self.held(suid).views:
            raise Refusal(404, f"Could not find a view of network {suid}")
        return self.held(suid)

    def add_style(self, title, content, separator):
        names = itertools.chain([title], (f"{title}{separator}{n}" for n in itertools.count()))
        title = next(name for name in names if name not in self.styles)
        self.styles[title] = content
        return title

    @route("GET", "|version")
    def get_version(self, _):
        return 200, {"apiVersion": "v1", "cytoscapeVersion": self.version}

    @route("POST", "networks")
    def create_network(self, body, collection, format=None, title=None):
        types = {kind: {"SUID": "long", "name": "string"} for kind in ("node", "edge")}
        aspects, style = {}, "default"
        if format == "cx2":
            try:
                aspects = check_cx2(body)
            except Fault as fault:
                raise Refusal(412, f"Could not parse the given network JSON: {fault}") from fault
            title = title or aspects["networkAttributes"][0]["name"]
            values = {kind: [each["v"] for each in aspects[f"{kind}s"]] for kind in types}
            for kind in types:
                declared = aspects["attributeDeclarations"][0][f"{kind}s"]
                types[kind] |= {name: about["d"] for name, about in declared.items()}
            style = self.add_style(f"{title}-Style", aspects.get("visualProperties"), "-")
        else:  # Cytoscape.js JSON
            found = json.loads(body)["elements"]
            values = {kind: [each["data"] for each in found[f"{kind}s"]] for kind in types}
            for node in values["node"]:
                node.setdefault("name", node["id"])
            for kind in types:
                types[kind] |= dict.fromkeys(values[kind][0] if values[kind] else (), "string")
        rows = {kind: [row | {"SUID": next(self.suids)} for row in values[kind]] for kind in types}
        views = [next(self.suids)] * (sum(map(len, rows.values())) < 200_000)
        self.current = next(self.suids)
        self.networks[self.current] = Held(title, rows, types, views, style, aspects)
        return 200, {"networkSUID": self.current}

    @route("GET", "networks")
    def list_networks(self, _):
        return 200, list(self.networks)

    @route("GET", r"networks\.names")
    def name_networks(self, _):
        return 200, [{"SUID": suid, "name": held.name} for suid, held in self.networks.items()]

    @route("GET", "networks/currentNetwork")
    def current_network(self, _):
        if self.current is None:
            raise Refusal(404, "No current network available")
        return 200, {"data": {"networkSUID": self.current}, "errors": []}

    @route("DELETE", r"networks/(\d+)")
    def remove_network(self, _, suid):
        del self.networks[int(suid)]
        return 200, b""

    @route("GET", r"networks/(\d+)/(node|edge)s/count")
    def count(self, _, suid, kind):
        return 200, {"count": len(self.held(suid).rows[kind])}

    @route("GET", r"networks/(\d+)/views")
    def views(self, _, suid):
        return 200, self.held(suid).views

    @route("GET", r"networks/(\d+)/views/\d+/currentStyle")
    def current_style(self, _, suid):
        return 200, {"title": self.viewed(suid).style}

    @route("GET", r"networks/(\d+)/views/first\.(png|svg|pdf)")
    def image(self, _, suid, kind, w=None, h=None):
        self.viewed(suid)
        need(not (w and h), "both a width and a height")
        return 200, IMAGES[kind]

    @route("GET", r"apply/fit/(\d+)")
    def fit(self, _, suid):
        self.viewed(suid)
        return 200, {"message": "Fit content success."}

    @route("GET", r"networks/(\d+)/tables/default(node|edge)/columns")
    def columns(self, _, suid, kind):
        described = []
        for name, held in self.held(suid).types[kind].items():
            item = held.removeprefix("list_of_").title()
            about = {"type": "List", "listType": item} if "list" in held else {"type": item}
            described.append(
                {"name": name, **about, "immutable": False, "primaryKey": name == "SUID"}
            )
        return 200, described

    @route("GET", r"networks/(\d+)/tables/default(node|edge)/columns/([^/]+)")
    def column(self, _, suid, kind, name):
        if name not in self.held(suid).types[kind]:
            raise Refusal(404, f"Could not find column {name}")
        return 200, {"name": name, "values": [row.get(name) for row in self.held(suid).rows[kind]]}

    @route("POST", r"networks/(\d+)/tables/default(node|edge)/columns")
    def add_columns(self, body, suid, kind):
        types, columns = self.held(suid).types[kind], json.loads(body)
        for column in columns if isinstance(columns, list) else [columns]:
            need(column["name"].lower() not in map(str.lower, types), "column already exists")
            need(column["type"] in ("String", "Boolean", "Integer", "Long", "Double"), "bad type")
            types[column["name"]] = "list_of_" * column.get("list", False) + column["type"].lower()
        return 201, b""

    @route("PUT", r"networks/(\d+)/tables/default(node|edge)")
    def fill_table(self, body, suid, kind):
        held, update = self.held(suid), json.loads(body)
        types, rows = held.types[kind], {}
        if update["key"] not in types:
            raise Refusal(404, f"No such column in the table: {update['key']}")
        for row in held.rows[kind]:
            rows.setdefault(str(row.get(update["key"])), []).append(row)
        tests = {name: type_test(each) for name, each in types.items()}
        for entry in update["data"]:
            for row in rows.get(str(entry[update["dataKey"]]), ()):
                for name, value in entry.items():
                    if name not in types:  # it takes its type from its first value
                        types[name] = "double" if type(value) in (int, float) else "string"
                        tests[name] = type_test(types[name])
                    if tests[name](value):
                        row[name] = value
        return 200, b""

    @route("POST", "styles")
    def create_style(self, body):
        style = json.loads(body)
        for default in style["defaults"]:
            check_rest_value(default["visualProperty"], default["value"])
        for mapping in style["mappings"]:
            name, kind = mapping["visualProperty"], mapping["mappingType"]
            need(name in REST_PROPERTIES and mapping["mappingColumn"], f"cannot map {name}")
            need(mapping["mappingColumnType"] in ("String", "Double", "Integer"), "bad column type")
            need(kind in ("passthrough", "discrete", "continuous"), "unknown mapping type")
            for pair in mapping["map"] if kind == "discrete" else ():
                need(type(pair["key"]) is str, "a key is not text")
                check_rest_value(name, pair["value"])
            for point in mapping["points"] if kind == "continuous" else ():
                need(type(point["value"]) is float, "a point is not a number")
                for side in ("lesser", "equal", "greater"):
                    check_rest_value(name, point[side])
        return 201, {"title": self.add_style(style["title"], style, "_")}

    @route("PUT", "styles/([^/]+)/dependencies")
    def set_dependencies(self, body, title):
        ties = {each["visualPropertyDependency"]: each["enabled"] for each in json.loads(body)}
        need(ties.keys() <= DEPENDENCIES, "unknown dependency")
        self.styles[title]["dependencies"] = ties
        return 204, b""

    @route("GET", r"apply/styles/([^/]+)/(\d+)")
    def apply_style(self, _, title, suid):
        if title not in self.styles:
            raise Refusal(404, f"Visual Style does not exist: {title}")
        self.viewed(suid).style = title
        return 200, {"message": "Visual Style applied."}

    @route("POST", "session")
    def save_session(self, _, file):
        need(Path(file).is_absolute(), "the path is not absolute")
        Path(file).write_text(json.dumps(list(self.networks)))
        return 200, {"file": file}

    # Only py4cytoscape's own recipe, the peer in the benchmark, uses these commands.

    @route("POST", "commands/network/get attribute")
    def get_attribute(self, _):
        return 200, {"data": [{"SUID": self.current}], "errors": []}

    @route("POST", "commands/(?:vizmap/apply|layout/apply preferred)")
    def draw(self, _):
        return 200, {"data": {}, "errors": []}


if __name__ == "__main__":
    with StandIn() as served:
        print(served.url, flush=True)
        sys.stdin.read()
