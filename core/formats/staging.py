"""Writing under a hidden name, and taking the real one in a single step."""

import contextlib
import ctypes
import errno
import os
import shutil
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from motifmir.errors import OutputError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_AT_FDCWD, _RENAME_EXCHANGE = -100, 2

_unfinished: set[Path] = set()
#: Held while a folder takes its name, so that it cannot be discarded at the same time.
_publishing = threading.Lock()


def _beside(place: Path, purpose: str) -> Path:
    # In the same folder, so that renaming it is atomic.
    return place.with_name(f".{place.name[:100]}.{os.urandom(4).hex()}.{purpose}")


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with contextlib.suppress(OSError):
        path.unlink()


@contextlib.contextmanager
def staged(place: Path) -> Iterator[Path]:
    """An unused hidden name beside `place`. Whatever has that name afterwards is removed."""
    partial = _beside(place, "partial")
    _unfinished.add(partial)
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        yield partial
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise OutputError(f"Cannot write {place}: {os.strerror(error.errno)}.") from None
    finally:
        _remove(partial)
        _unfinished.discard(partial)


def discard_all() -> None:
    """For a process about to end abruptly. No folder can be published after this."""
    _publishing.acquire()
    for partial in list(_unfinished):
        _remove(partial)


def publish_folder(partial: Path, place: Path, replace: bool) -> None:
    """Unless `replace`, raises OSError if `place` holds anything."""
    with _publishing:
        if replace and place.exists():
            _swap(partial, place)
        else:
            partial.rename(place)


def _swap(partial: Path, place: Path) -> None:
    """On Linux's local disks in one step, so that not even a kill leaves `place` missing."""
    if sys.platform == "linux" and (rename := getattr(ctypes.CDLL(None), "renameat2", None)):
        if rename(_AT_FDCWD, bytes(partial), _AT_FDCWD, bytes(place), _RENAME_EXCHANGE) == 0:
            return
    earlier = _beside(place, "earlier")
    try:
        place.rename(earlier)
        partial.rename(place)
    finally:
        if earlier.exists() and not place.exists():
            earlier.rename(place)
        _remove(earlier)
