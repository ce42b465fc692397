"""Stopping promptly on Ctrl-C, or on a scheduler's request, whatever the program is doing.

Python raises KeyboardInterrupt only between its own instructions, and only on the main thread. That
is too late while a kernel compiles or a library is busy, so a thread waits to end the process.
"""

import os
import signal
import socket
import sys
import threading
import time
from typing import NoReturn

INTERRUPTED = 130
#: How long the main thread has to unwind by itself.
_SECONDS_OF_GRACE = 1.0
_REQUESTS = (signal.SIGINT, signal.SIGTERM)
_SHOW_CURSOR = b"\x1b[?25h"

requested = threading.Event()
_leaving = threading.Lock()


def watch() -> None:
    """From now on, a request to stop ends in `leave`."""
    listener, bell = socket.socketpair()
    bell.setblocking(False)
    signal.set_wakeup_fd(bell.detach())
    signal.signal(signal.SIGTERM, _interrupt)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # as it is in a script's background job
        signal.signal(signal.SIGINT, _interrupt)
    threading.Thread(target=_leave_when_rung, args=[listener], daemon=True).start()


def ignore() -> None:
    """The work is done, and an interrupt could only spoil the exit."""
    for request in _REQUESTS:
        signal.signal(request, signal.SIG_IGN)


def _interrupt(*_: object) -> None:
    if not requested.is_set():  # a second Ctrl-C must not cut the tidying short
        requested.set()
        sys.unraisablehook = lambda _: None  # raised inside a callback, it would only be printed
        raise KeyboardInterrupt


def _leave_when_rung(listener: socket.socket) -> None:
    while listener.recv(1)[0] not in _REQUESTS:
        pass
    time.sleep(_SECONDS_OF_GRACE)
    leave()


def leave() -> NoReturn:
    """Remove what is half written and exit, without waiting for any thread."""
    _leaving.acquire()
    try:
        if discard := getattr(sys.modules.get("motifmir.formats.staging"), "discard_all", None):
            discard()
        os.write(2, _SHOW_CURSOR * os.isatty(2) + b"Interrupted.\n")  # a progress bar hides it
    finally:
        os._exit(INTERRUPTED)
