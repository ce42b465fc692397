"""The checker and the stand-in are themselves checked, against real files and real traffic."""

import json
import re

import pytest

from motifmir.cytoscape_bridge import push
from tests.cytoscape.checker import Fault, check_cx2
from tests.cytoscape.making import ask
from tests.cytoscape.stand_in import REST_PROPERTIES


def first(document, aspect):
    return next(part[aspect][0] for part in document if aspect in part)


def in_node(**values):
    return lambda document: first(document, "nodes")["v"].update(values)


def _mapping(document):
    return first(document, "visualProperties")["nodeMapping"]["NODE_LABEL"]


FAULTS = {
    "bare NaN": (in_node(expression_mean=float("nan")), "bare NaN"),
    "null value": (in_node(main_group=None), "wrong type"),
    "null in a list": (in_node(expression=[1.0, None]), "wrong type"),
    "text in a double column": (in_node(expression_mean="high"), "wrong type"),
    "undeclared attribute": (in_node(surprise=1), "undeclared"),
    "edge to missing node": (lambda d: first(d, "edges").update(t=99999), "missing node"),
    "repeated node id": (lambda d: first(d, "nodes").update(id=1), "repeated id"),
    "no status": (lambda d: d.pop(), "no status"),
    "chart as a string in a bypass": (
        lambda d: first(d, "nodeBypasses")["v"].update(
            NODE_CUSTOMGRAPHICS_1=first(d, "nodes")["v"]["chart"]
        ),
        "bad value for NODE_CUSTOMGRAPHICS_1",
    ),
    "unknown mapping type": (lambda d: _mapping(d).update(type="DIRECT"), "unknown mapping"),
    "misspelt visual property": (
        lambda d: first(d, "visualProperties")["default"]["node"].update(NODE_WIDHT=3.0),
        "unknown visual property",
    ),
    "sorted keys": (lambda d: d.__setitem__(0, dict(reversed(d[0].items()))), "first key"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_every_known_fault_is_refused(fault, folder, stand_in):
    spoil, message = FAULTS[fault]
    document = json.loads((folder / "network.cx2").read_bytes())
    spoil(document)
    with pytest.raises(Fault, match=message):
        check_cx2(json.dumps(document))
    reply = ask(
        "POST",
        f"{stand_in.url}/networks?format=cx2&collection=C",
        data=json.dumps(document),
        headers={"Content-Type": "application/json"},
    )
    assert (reply.status_code, stand_in.networks) == (412, {})
    assert reply.json()["errors"][0]["type"].endswith("networks:errors:7")


def test_real_cx2_files_pass_and_are_pushed_as_they_are(shared, stand_in):
    files = sorted((shared / "cytoscape").rglob("*.cx2"))
    assert len(files) == 4
    for path in files:
        aspects = check_cx2(path.read_bytes())
        (suid,) = push(path, stand_in.url).suids
        for aspect in ("nodes", "edges", "visualProperties"):
            assert stand_in.networks[suid].aspects[aspect] == aspects[aspect]


def shape(value):
    """What a reply looks like, without its values."""
    if isinstance(value, dict):
        return {key: shape(item) for key, item in value.items()}
    return [shape(value[0])] if isinstance(value, list) and value else type(value)


@pytest.fixture
def traffic(shared):
    lines = (shared / "cytoscape/fixtures/cyrest_recorded.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [
        ("GET", "version", None),
        ("GET", "networks", None),
        ("GET", "networks/{}/views", None),
        ("GET", "networks/{}/nodes/count", None),
        ("GET", "networks/{}/tables/defaultnode/columns", None),
        ("GET", "networks/{}/tables/defaultnode/columns/name", None),
        ("GET", "apply/styles/default/{}", None),
        ("PUT", "networks/{}/tables/defaultnode", {"key": "name", "dataKey": "name", "data": []}),
        ("PUT", "styles/default/dependencies", []),
        ("POST", "styles", {"title": "Minimal", "defaults": [], "mappings": []}),
    ],
)
def test_the_stand_in_replies_as_the_desktop_did(method, route, body, traffic, folder, stand_in):
    pattern = "/v1/" + route.format(r"\d+")
    real = next(r for r in traffic if r["method"] == method and re.fullmatch(pattern, r["path"]))
    (suid,) = push(folder, stand_in.url).suids
    reply = ask(method, f"{stand_in.url}/{route.format(suid)}", json=body)
    assert reply.status_code == real["status"]
    assert shape(json.loads(reply.text or "null")) == shape(json.loads(real["body"] or "null"))


def test_the_stand_in_knows_properties_as_the_desktop_lists_them(traffic):
    real = next(r for r in traffic if r["path"] == "/v1/styles/default/defaults" and r["body"])
    values = {
        each["visualProperty"]: each["value"] for each in json.loads(real["body"])["defaults"]
    }
    for name, pattern in REST_PROPERTIES.items():
        assert re.fullmatch(pattern, str(values[name])), name
