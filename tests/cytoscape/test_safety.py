"""What a push costs, where its data goes, and how it fails. Always against the stand-in."""

import contextlib
import json
import os
import re
import subprocess
import sys
import time

import pytest

from motifmir.cytoscape_bridge import CytoscapeError, add_groups, push, restyle
from motifmir.cytoscape_bridge.desktop import Desktop, _py4cytoscape, base_url
from motifmir.cytoscape_bridge.saving import open_desktop
from motifmir.cytoscape_bridge.settings import BridgeSettings
from motifmir.errors import OutputError, SettingsError
from tests.cytoscape.checker import check_cx2
from tests.cytoscape.making import ask
from tests.cytoscape.stand_in import IMAGES, StandIn

UPLOAD = ("POST", "networks")


def test_a_push_is_six_requests_through_py4cytoscape_without_a_sleep(folder, stand_in, monkeypatch):
    commands, posts = _py4cytoscape().commands, []
    usual_post, usual_sender = commands.cyrest_post, commands._do_request
    monkeypatch.setattr(time, "sleep", lambda seconds: pytest.fail("slept"))
    monkeypatch.setattr(
        commands, "cyrest_post", lambda *a, **k: posts.append(a) or usual_post(*a, **k)
    )
    (suid,) = push(folder, stand_in.url).suids
    assert len(stand_in.requests) == 6
    assert [request for request in stand_in.requests if request[0] != "GET"] == [UPLOAD]
    assert posts == [("networks",)]
    assert commands._do_request is usual_sender

    saved, sent = check_cx2((folder / "network.cx2").read_bytes()), stand_in.networks[suid].aspects
    del saved["metaData"], saved["nodeBypasses"], sent["metaData"]
    assert sent == saved


def hang(handler):
    handler.server.stand_in.closing.wait(30)


def drip(handler):
    handler.send_response(200)
    handler.send_header("Content-Length", "100000")
    handler.end_headers()
    with contextlib.suppress(OSError):
        while not handler.server.stand_in.closing.wait(0.05):
            handler.wfile.write(b" ")


MISHAPS = {
    "hangs": (hang, "did not answer in 0.5 s"),
    "drips": (drip, "did not answer in 0.5 s"),
    "500": (lambda h: h.refuse(500, "Out of\nmemory."), r"refused \(HTTP 500\): Out of memory\.$"),
    "bare 503": (lambda h: h.send(503, b""), r"refused \(HTTP 503\)\.$"),
    "breaks off": (lambda h: None, "broke off|is not running"),
    "a web page": (lambda h: h.send(200, b"<html>Hello</html>"), "not what Cytoscape would give"),
}


@pytest.mark.parametrize("request_line", ["GET version", "POST networks"])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_failure_is_a_sentence_and_nothing_is_resent(cli, folder, stand_in, mishap, request_line):
    stand_in.mishaps[request_line], message = MISHAPS[mishap]
    timeout = 0.5 if "0.5 s" in message else 20
    status, out, err = cli("cytoscape", folder, "--url", stand_in.url, "--timeout", timeout)
    sentence, advice = err.splitlines()
    assert (status, out) == (1, "")
    assert re.search(message, sentence)
    assert f"open {folder / 'network.cx2'} by hand" in advice
    assert stand_in.requests.count(tuple(request_line.split())) == 1
    assert stand_in.requests[-1] == tuple(request_line.split())


def test_an_old_cytoscape_is_sent_nothing(cli, folder, stand_in):
    stand_in.version = "3.9.1"
    status, _, err = cli("cytoscape", folder, "--url", stand_in.url)
    assert (status, stand_in.requests) == (1, [("GET", "version")])
    assert all(part in err for part in ("3.9.1", "3.10", ".xgmml", "network.cx2"))
    stand_in.version = "3.11.0-SNAPSHOT"
    assert cli("cytoscape", folder, "--url", stand_in.url).status == 0


@pytest.mark.parametrize(
    ("route", "reply", "message"),
    [("edges/count", {"count": 3}, "and 3 edges in Cytoscape"), ("views", [], "did not draw it")],
)
def test_a_network_that_arrives_spoilt_is_reported(folder, stand_in, route, reply, message):
    stand_in.mishaps[rf"GET networks/\d+/{route}"] = lambda handler: handler.send(200, reply)
    with pytest.raises(CytoscapeError, match=message):
        push(folder, stand_in.url)
    assert stand_in.requests.count(UPLOAD) == 1


def test_cells_that_cytoscape_skips_are_reported(folder, stand_in):
    (suid,) = push(folder, stand_in.url).suids
    stand_in.mishaps["PUT .*"] = lambda handler: handler.send(200, b"")
    with pytest.raises(CytoscapeError, match="filled only 0 of"):
        add_groups(folder, suid, stand_in.url)


def test_a_name_that_two_networks_share_is_not_guessed_at(folder, stand_in):
    first, second = (push(folder, stand_in.url).suids[0] for _ in range(2))
    with pytest.raises(CytoscapeError, match=f"SUID \\({first}, {second}\\)"):
        restyle("GroupMiR", "group", stand_in.url)


def test_no_redirect_or_proxy_takes_the_data_elsewhere(folder, stand_in, monkeypatch):
    with StandIn() as elsewhere:
        for name in ("http_proxy", "HTTP_PROXY", "no_proxy", "NO_PROXY"):
            monkeypatch.setenv(name, "" if name[0] in "nN" else elsewhere.url.removesuffix("/v1"))
        push(folder, stand_in.url)
        moved = f"{elsewhere.url}/networks"
        stand_in.mishaps["POST networks"] = lambda handler: handler.send(307, b"", Location=moved)
        with pytest.raises(CytoscapeError, match="HTTP 307"):
            push(folder, stand_in.url)
        assert elsewhere.requests == []


@pytest.mark.parametrize("listening", [False, True])
def test_a_new_process_leaves_no_logs_and_never_tries_the_relay(
    folder, stand_in, closed_url, tmp_path, listening
):
    (tmp_path / "temp").mkdir()
    program = "from motifmir.cli._main import run; run()"
    url = stand_in.url if listening else closed_url
    with StandIn() as relay:
        ended = subprocess.run(
            [sys.executable, "-c", program, "cytoscape", folder, "--url", url],
            env=os.environ | {"JUPYTER_BRIDGE_URL": relay.url, "TMPDIR": str(tmp_path / "temp")},
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=60,
        )
    assert (ended.returncode, ended.stdout) == (0 if listening else 1, "")
    assert ("is in Cytoscape" if listening else "is not running") in ended.stderr
    assert len(ended.stderr.splitlines()) == 2
    assert relay.requests == []
    assert [path.name for path in tmp_path.rglob("*")] == ["temp"]


def test_with_nothing_listening_it_names_the_file_to_open(folder, closed_url):
    with pytest.raises(CytoscapeError, match=r"(?s)is not running.*network\.cx2 by hand"):
        push(folder, closed_url)


def test_the_relay_is_used_when_asked_for(folder, stand_in, monkeypatch):
    with StandIn() as relay:
        replies = []

        def forward(handler):
            asked = json.loads(handler.body)
            reply = ask(asked["command"], asked["url"], params=asked["params"], json=asked["data"])
            replies.append(
                {"status": reply.status_code, "reason": reply.reason, "text": reply.text}
            )
            handler.send(200, b"")

        relay.mishaps["POST queue_request"] = forward
        relay.mishaps["GET dequeue_reply"] = lambda handler: handler.send(200, replies.pop())
        monkeypatch.setattr(_py4cytoscape().py4cytoscape_notebook, "_JUPYTER_BRIDGE_URL", relay.url)
        (suid,) = push(folder, stand_in.url, jupyter_bridge=True).suids
        assert stand_in.networks[suid].rows["edge"]
        assert len(relay.requests) == 2 * len(stand_in.requests) == 12
        relay.mishaps["GET dequeue_reply"] = hang
        with pytest.raises(CytoscapeError, match="did not answer"):
            push(folder, stand_in.url, jupyter_bridge=True, timeout=0.3)


@pytest.mark.parametrize(
    "form", ["localhost:{}", "http://127.0.0.1:{}/", "http://127.0.0.1:{}/v1/"]
)
def test_a_custom_port_is_used_however_it_is_typed(cli, folder, stand_in, form):
    assert cli("cytoscape", folder, "--url", form.format(stand_in.server.server_port)).status == 0
    assert stand_in.requests.count(UPLOAD) == 1


@pytest.mark.parametrize("address", ["", "4321", "ftp://name", "http://name:port", "http://["])
def test_what_is_not_an_address_is_refused(address):
    with pytest.raises(SettingsError, match="--url must be like"):
        base_url(address)


def test_a_password_stays_out_of_messages(closed_url):
    with pytest.raises(CytoscapeError) as failure:
        Desktop(closed_url.replace("//", "//me:secret@"), 5).check_version()
    assert "secret" not in str(failure.value)


@pytest.mark.parametrize(("option", "name"), [("image", "view.png"), ("session", "work.cys")])
def test_the_users_files_are_replaced_only_on_request(folder, stand_in, tmp_path, option, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(OutputError, match="--overwrite"):
        push(folder, stand_in.url, **{option: tmp_path / name})
    assert ((tmp_path / name).read_bytes(), stand_in.requests) == (b"mine", [])
    suids = push(folder, stand_in.url, overwrite=True, **{option: tmp_path / name}).suids
    assert (tmp_path / name).read_bytes() in (IMAGES["png"], json.dumps(suids).encode())


def test_a_session_on_another_computer_needs_overwrite(closed_url):
    with pytest.raises(SettingsError, match="Cytoscape's computer"):
        open_desktop(closed_url, BridgeSettings(session="work.cys", jupyter_bridge=True))


def test_a_reply_that_is_no_image_is_not_saved(folder, stand_in, tmp_path):
    stand_in.mishaps[r"GET .*\.png"] = lambda handler: handler.send(200, {})
    with pytest.raises(CytoscapeError, match=r"(?s)other than a \.png.*is in Cytoscape"):
        push(folder, stand_in.url, image=tmp_path / "view.png")
    assert list(tmp_path.iterdir()) == []
