"""Talking to a running Cytoscape through py4cytoscape, safely.

Left to itself, py4cytoscape resends a failed upload up to ten times, waits for ever, falls back
on a public relay, resets a sandbox folder and logs all data to ./logs. All that happens in the one
function through which it sends requests, so that function is replaced for the length of each of
our calls. A user's own py4cytoscape calls keep their usual behaviour.
"""

import contextlib
import functools
import importlib
import ipaddress
import os
import re
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any
from urllib.parse import urlsplit

import requests

from motifmir.errors import MotifmirError, SettingsError
from motifmir.formats.files import examples

OLDEST_VERSION = (3, 10)
#: Seconds to connect, and to learn the version: a running Cytoscape answers at once.
GREETING_TIMEOUT = 3.0
_LOG_FOLDER = "PY4CYTOSCAPE_DETAIL_LOGGER_DIR"
_ONE_CALL_AT_A_TIME = threading.Lock()


class CytoscapeError(MotifmirError):
    """Cytoscape is absent, too old, or did not do what was asked."""


@functools.cache
def _py4cytoscape() -> Any:
    """Importing it makes a log folder: unless the user has chosen one, it goes again at once."""
    if "py4cytoscape" in sys.modules or _LOG_FOLDER in os.environ:
        return importlib.import_module("py4cytoscape")
    with tempfile.TemporaryDirectory() as folder:
        os.environ[_LOG_FOLDER] = folder
        try:
            package = importlib.import_module("py4cytoscape")
        finally:
            del os.environ[_LOG_FOLDER]
        logs = package.py4cytoscape_logger
        logs.detail_logger.removeHandler(logs.detail_handler)
        logs.detail_handler.close()
    return package


@contextlib.contextmanager
def _replaced(owner: Any, name: str, value: Any) -> Iterator[None]:
    original = getattr(owner, name)  # fails, rather than send unguarded, should the name change
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


def _within[Value](seconds: float, call: Callable[[], Value]) -> Value:
    """A socket's timeout bounds only each silence; this bounds the whole call."""
    outcome: Future[Value] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result(seconds)


def base_url(address: str) -> str:
    """An address as people type it (localhost:1234, http://host:1234/v1/) as CyREST's root."""
    try:
        parts = urlsplit(address.strip() if "://" in address else f"http://{address.strip()}")
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        valid = valid and not (parts.query or parts.fragment or address.strip().isdigit())
    except ValueError:
        valid = False
    if not valid:
        raise SettingsError(f"--url must be like http://127.0.0.1:1234/v1, not {address}.")
    return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/') or '/v1'}"


class Desktop:
    """One Cytoscape. Each request is sent once, to that address alone, and has a time limit."""

    def __init__(self, url: str, timeout: float, jupyter_bridge: bool = False) -> None:
        self.url, self.timeout, self.jupyter_bridge = base_url(url), timeout, jupyter_bridge
        self.name = "Cytoscape at " + re.sub(r"//[^/]*@", "//", self.url)  # without a password

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.url).hostname or ""
        with contextlib.suppress(ValueError):
            return ipaddress.ip_address(host).is_loopback and not self.jupyter_bridge
        return host == "localhost" and not self.jupyter_bridge

    def get[Value](self, route: str, read: Callable[[Any], Value]) -> Value:
        """What `read` takes from the reply."""
        return self._call("cyrest_get", route, read, self.timeout)

    def post[Value](
        self, route: str, body: Any, read: Callable[[Any], Value], **parameters: str
    ) -> Value:
        return self._call(
            "cyrest_post", route, read, self.timeout, body=body, parameters=parameters
        )

    def put(self, route: str, body: Any) -> None:
        self._call("cyrest_put", route, str, self.timeout, body=body)

    def download(self, route: str, **parameters: int) -> bytes:
        """A reply that is not text, which py4cytoscape has no call for."""
        return self._send(self.timeout, "GET", f"{self.url}/{route}", params=parameters).content

    def check_version(self) -> None:
        def read(reply: Any) -> tuple[int, ...]:
            major, minor, *rest = map(int, re.findall(r"\d+", reply["cytoscapeVersion"]))
            return major, minor, *rest[:1]

        # Through the relay, even this passes through the user's browser.
        limit = self.timeout if self.jupyter_bridge else min(self.timeout, GREETING_TIMEOUT)
        version = self._call("cyrest_get", "version", read, limit)
        if version < OLDEST_VERSION:
            raise CytoscapeError(
                f"{self.name} is version {'.'.join(map(str, version))}, too old: 3.10 is needed. "
                "It can open XGMML, which `motifmir cytoscape RESULT -o FILE.xgmml` writes."
            )

    def find_network(self, which: int | str) -> int:
        """The SUID of a network given by name, by SUID, or as "current"."""
        if which == "current":
            return self.get("networks/currentNetwork", lambda r: int(r["data"]["networkSUID"]))
        names = self.get("networks.names", lambda r: {int(n["SUID"]): n["name"] for n in r})
        found = [suid for suid, name in names.items() if name == which]
        found = found or [suid for suid in names if str(suid) == str(which)]
        if len(found) > 1:
            raise CytoscapeError(
                f"{len(found)} networks are called {which}: give one's SUID ({examples(found)})."
            )
        if not found:
            raise CytoscapeError(
                f"{self.name} has no network {which}; it has {examples(names.values())}."
            )
        return found[0]

    def _call[Value](
        self, function: str, route: str, read: Callable[[Any], Value], limit: float, **more: Any
    ) -> Value:
        with _ONE_CALL_AT_A_TIME:
            package = _py4cytoscape()
            usual, caller = package.commands._do_request, threading.get_ident()

            def send(method: str, url: str, **request: Any) -> Any:
                if threading.get_ident() != caller:
                    return usual(method, url, **request)
                kept = {key: request[key] for key in request.keys() & {"params", "json", "headers"}}
                return self._send(limit, method, url, **kept)

            with (
                _replaced(package.commands, "_do_request", send),
                _replaced(package.py4cytoscape_logger.detail_logger, "disabled", True),
            ):
                call = getattr(package.commands, function)
                reply = call(route, base_url=self.url, require_json=False, **more)
        try:
            return read(reply)
        except IndexError, KeyError, TypeError, ValueError:
            raise CytoscapeError(
                f"The reply to /{route} is not what Cytoscape would give: is {self.name}?"
            ) from None

    def _send(self, limit: float, method: str, url: str, **request: Any) -> Any:
        def exchange() -> Any:
            if self.jupyter_bridge:
                relay = _py4cytoscape().py4cytoscape_notebook.do_request_jupyter_bridge
                return relay(method, url, **request)
            with requests.Session() as session:
                session.trust_env = False  # a proxy, like a redirect, is another address
                patience = min(limit, GREETING_TIMEOUT), limit
                reply = session.request(
                    method, url, timeout=patience, allow_redirects=False, **request
                )
            reply.encoding = "utf-8"
            return reply

        unsure = "" if method == "GET" else " It may yet do as asked, so look before trying again."
        try:
            reply = _within(limit, exchange)
        except TimeoutError, requests.Timeout:
            raise CytoscapeError(f"{self.name} did not answer in {limit:g} s.{unsure}") from None
        except requests.RequestException, ValueError:
            trouble = "is not running, or cannot be reached" if method == "GET" else "broke off"
            raise CytoscapeError(f"{self.name} {trouble}.{unsure}") from None
        if reply.status_code >= 300:
            raise CytoscapeError(f"{self.name} refused (HTTP {reply.status_code}){_reason(reply)}.")
        return reply


def _reason(reply: Any) -> str:
    """Cytoscape's own explanation, if it gave one, on one short line."""
    try:
        message = str(reply.json()["errors"][0]["message"])
    except IndexError, KeyError, TypeError, ValueError:
        return ""
    return ": " + re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", message)[:300].strip(" .")
