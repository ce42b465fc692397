"""Opening input files, whatever their compression and encoding, within limits of size."""

import contextlib
import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes
from xopen import xopen

from motifmir.errors import InputError

MEGABYTE = 1_000_000
GIGABYTE = 1_000 * MEGABYTE
#: Real data shrinks 3 to 50 times. Files that expand to less than SMALL_FILE are not judged.
MAX_EXPANSION = 200
SMALL_FILE = 128 * MEGABYTE
ZIP_MAGIC = b"PK\x03\x04"
_CHUNK = 4 * MEGABYTE
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def examples(names: Iterable[object], most: int = 4) -> str:
    """The first few of `names`, each cut short, for a message."""
    shown: list[str] = []
    for name in names:
        if len(shown) == most:
            return ", ".join([*shown, "..."])
        shown.append(excerpt(str(name)))
    return ", ".join(shown) or "none"


def excerpt(text: str) -> str:
    """Users' text made short and safe to print."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in text[:60])
    return printable + "..." * (len(text) > 60)


def check_size(path: Path, size: int, limit: int, packed: int | None = None) -> None:
    """Refuse `path` if `size` bytes, unpacked from `packed` bytes, are past a limit."""
    if size > limit:
        raise InputError(
            f"{path} is too large: the limit for such a file is {limit // MEGABYTE:,} MB, unpacked."
        )
    if packed is not None and size > max(SMALL_FILE, MAX_EXPANSION * packed):
        raise InputError(
            f"{path} is too large: it expands more than {MAX_EXPANSION} times, which is the limit "
            "for a compressed file. If it really is your data, unpack it first."
        )


@contextlib.contextmanager
def _unpacked(path: Path, stream: io.BufferedReader, limit: int) -> Iterator[IO[bytes]]:
    if not stream.peek(4).startswith(ZIP_MAGIC):
        with xopen(stream, "rb", threads=0) as unpacked:
            yield unpacked
        return
    with zipfile.ZipFile(stream) as archive:
        size = sum(member.file_size for member in archive.infolist())
        check_size(path, size, limit, path.stat().st_size)
        names = [n for n in archive.namelist() if not n.endswith("/") and "__MACOSX" not in n]
        if {"[Content_Types].xml", "mimetype"} & set(names):  # a workbook stays as it is
            stream.seek(0)
            yield stream
        elif len(names) == 1:
            with archive.open(names[0]) as member:
                yield member
        else:
            raise InputError(f"{path} is an archive of {len(names)} files; unpack the one to use.")


def read_chunks(path: Path, limit: int, whole: bool = False) -> Iterator[bytes]:
    """The unpacked content of `path`, in pieces; with `whole`, a plain file is one piece."""
    try:
        named = path.open("rb", buffering=0)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    # Opened by descriptor it has no name, so xopen goes by content and not by extension.
    with named, open(named.fileno(), "rb", closefd=False) as stream:
        stored, size = path.stat().st_size, 0
        check_size(path, stored, limit)
        try:
            with _unpacked(path, stream, limit) as unpacked:
                piece = max(_CHUNK, stored) if whole and unpacked is stream else _CHUNK
                while chunk := unpacked.read(piece):
                    size += len(chunk)
                    check_size(path, size, limit, named.tell() if named.seekable() else None)
                    yield chunk
        except InputError, MemoryError:
            raise
        except Exception as error:  # each of xopen's decompressors has an error class of its own
            raise InputError(f"{path} is damaged or cut short ({error}).") from None


def read_bytes(path: Path, limit: int) -> bytes:
    """The unpacked content of `path`. Little of it is held until it is known to be in bounds."""
    kept, size = [], 0
    chunks = read_chunks(path, limit, whole=True)
    for chunk in chunks:
        kept.append(chunk)
        size += len(chunk)
        if size > SMALL_FILE and path.is_file() and size > path.stat().st_size:
            kept.clear()
            for _ in chunks:
                pass
            return b"".join(read_chunks(path, limit))
    return b"".join(kept)


def as_utf8(data: bytes, name: str) -> bytes:
    """Text as UTF-8 with Unix line ends and no byte-order mark."""
    if not data.isascii():
        # To the library's test for language a table is noise, and −0.5 in UTF-8 reads better as
        # Windows-1252. Given one byte to judge, it takes the first encoding that fits.
        text = from_bytes(
            data, steps=1, chunk_size=1, threshold=100, cp_isolation=_ENCODINGS
        ).best()
        if text is None:
            raise InputError(f"{name} is not a text file in UTF-8, UTF-16 or Windows-1252.")
        data = str(text).replace("\ufeff", "").replace("\xa0", " ").encode()
    data = _unix_line_ends(data)
    if b"\0" in data:
        line = data.count(b"\n", 0, data.index(b"\0")) + 1
        raise InputError(f"{name} is not a text file, or is damaged: line {line} holds a NUL byte.")
    if not data or data.isspace():
        raise InputError(f"{name} is empty.")
    return data


def _unix_line_ends(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def read_utf8(path: Path, limit: int) -> bytes:
    return as_utf8(read_bytes(path, limit), str(path))


def read_line_blocks(path: Path, limit: int) -> Iterator[bytes]:
    """A file too large to hold, as blocks of whole lines with Unix line ends."""
    pending: list[bytes] = []
    after_return = False
    for number, chunk in enumerate(read_chunks(path, limit)):
        block = chunk.removeprefix(b"\xef\xbb\xbf") if number == 0 else chunk
        block = block.removeprefix(b"\n") if after_return else block
        after_return = block.endswith(b"\r")
        if b"\0" in block:
            raise InputError(f"{path} is not plain text; save it as ASCII or UTF-8.")
        block = _unix_line_ends(block)
        if end := block.rfind(b"\n") + 1:
            yield b"".join([*pending, block[:end]])
            pending.clear()
        pending.append(block[end:])
        check_size(path, sum(map(len, pending)), GIGABYTE)
    if any(pending):
        yield b"".join([*pending, b"\n"])
