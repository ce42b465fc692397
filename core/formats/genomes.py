"""Genomes in FASTA or 2bit. Nothing is ever written beside them."""

import functools
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

lazy import py2bit
lazy import pyfaidx

from motifmir.errors import InputError
from motifmir.formats.fasta import first_word, stream_fasta

_TWO_BIT_MAGIC = b"\x43\x27\x41\x1a"


class Chromosome(NamedTuple):
    """`cut(start, end)` gives the letters of a 0-based, half-open, non-empty stretch."""

    name: str
    length: int
    cut: Callable[[int, int], bytes]


def _first_bytes(path: Path) -> bytes:
    if not path.is_file():  # reading a pipe would use it up
        return b""
    with path.open("rb") as stream:
        return stream.read(4)


def is_two_bit(path: Path) -> bool:
    return _first_bytes(path) == _TWO_BIT_MAGIC


def read_chromosomes(path: Path) -> Iterator[Chromosome]:
    """Each chromosome in turn, to be cut before the next is asked for."""
    if is_two_bit(path):
        return _from_two_bit(path)
    index = path.with_name(path.name + ".fai")
    if (
        _first_bytes(path).startswith(b">")
        and index.is_file()
        and index.stat().st_mtime >= path.stat().st_mtime
    ):
        return _from_indexed_fasta(path, index)
    # One pass over the file is several times faster than building an index.
    return (
        Chromosome(first_word(header), len(letters), functools.partial(_slice, letters))
        for records in stream_fasta(path)
        for header, letters in zip(*records, strict=True)
    )


def _slice(letters: bytes, start: int, end: int) -> bytes:
    return letters[start:end]


def _from_indexed_fasta(path: Path, index: Path) -> Iterator[Chromosome]:
    misfit = InputError(f"{index} does not fit {path}; delete the index or make it again.")

    def cut(record: Any, start: int, end: int) -> bytes:
        letters = str(record[start:end]).encode()
        if len(letters) != end - start or not letters.isalpha():
            raise misfit
        return letters

    try:
        genome = pyfaidx.Fasta(str(path), build_index=False, rebuild=False, as_raw=True)
    except ValueError, pyfaidx.FastaIndexingError:
        raise misfit from None
    with genome:
        for name, record in genome.items():
            yield Chromosome(name, len(record), functools.partial(cut, record))


def _check_two_bit(path: Path) -> None:
    """Walk the file's structure first: the C library trusts it, and would crash the process."""
    size = path.stat().st_size
    with path.open("rb") as stream:

        def numbers(count: int) -> tuple[int, ...]:
            if 4 * count > size:
                raise struct.error
            return struct.unpack(f"<{count}I", stream.read(4 * count))

        _, version, count, _ = numbers(4)
        offsets: list[int] = []
        for _ in range(count):
            stream.read(int.from_bytes(stream.read(1))).decode("ascii")
            offsets += numbers(1)
        if version or not offsets:
            raise struct.error
        for offset in offsets:
            stream.seek(offset)
            (length,) = numbers(1)
            for _ in ("unknown blocks", "masked blocks"):
                (blocks,) = numbers(1)
                ends = map(int.__add__, numbers(blocks), numbers(blocks), strict=True)
                if max(ends, default=0) > length:
                    raise struct.error
            if stream.tell() + 4 + (length + 3) // 4 > size:
                raise struct.error


def _from_two_bit(path: Path) -> Iterator[Chromosome]:
    try:
        _check_two_bit(path)
        genome = py2bit.open(str(path), True)
    except struct.error, UnicodeDecodeError, RuntimeError:
        raise InputError(f"{path} is a damaged 2bit file, or one over 4 GB.") from None

    def cut(name: str, start: int, end: int) -> bytes:
        try:
            return str(genome.sequence(name, start, end)).encode()
        except RuntimeError:
            raise InputError(f"{path} is a damaged 2bit file.") from None

    try:
        for name, length in genome.chroms().items():
            yield Chromosome(name, length, functools.partial(cut, name))
    finally:
        genome.close()
