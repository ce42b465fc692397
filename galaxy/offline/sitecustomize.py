"""Keeps the local Galaxy on this computer. It would otherwise look up citations, among others."""

import sys
from typing import Any

LOOPBACK = ("127.0.0.1", "localhost", "::1", None)


def refuse_other_hosts(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in LOOPBACK:
        raise ConnectionRefusedError(f"This Galaxy does not contact other computers ({host}).")


sys.addaudithook(refuse_other_hosts)
