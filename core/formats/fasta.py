"""Sequence files: FASTA, FASTQ, and lines with or without a name."""

import re
import string
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from motifmir.errors import InputError
from motifmir.formats.files import GIGABYTE, check_size, excerpt, read_line_blocks
from motifmir.sequences.records import SequenceSet

MAX_BYTES = GIGABYTE
MAX_RECORDS = 10_000_000
MAX_STREAMED_BYTES = 100 * GIGABYTE
GAPS = b"-.~"
_LAYOUT = (string.whitespace + string.digits).encode()
_ALLOWED = string.ascii_letters.encode() + GAPS + b"*?"
_NUCLEOTIDES = b"ACGTUNacgtun" + GAPS
_COMMENT = re.compile(rb"^[ \t]*(?:[;#]|```|//).*", re.MULTILINE)
_INDENT = re.compile(rb"^(?:[ \t]|\xef\xbb\xbf)+(?=>)", re.MULTILINE)
_FIRST_CONTENT = re.compile(rb"^[ \t]*([^;#`\s])", re.MULTILINE)
_BIOMART_PLACEHOLDER = b"Sequenceunavailable"


class Records(NamedTuple):
    """Whole header lines, and letters in the case they were written, gaps included."""

    headers: list[str]
    letters: list[bytes]


def is_fasta(text: bytes) -> bool:
    first = _FIRST_CONTENT.search(text)
    return first is not None and first[1] == b">"


def parse_sequences(text: bytes, name: str) -> Records:
    """The records of a sequence file, given as UTF-8."""
    first = _FIRST_CONTENT.search(text)
    if first is None:
        raise InputError(f"{name} holds no sequences.")
    lines_a_record = {b">": None, b"@": 4}.get(first[1], 1)
    count = (
        text.count(b"\n") // lines_a_record
        if lines_a_record
        else text.count(b"\n>", first.start(1)) + 1
    )
    if count > MAX_RECORDS:
        raise InputError(f"{name} is too large: the limit is {MAX_RECORDS:,} sequences.")
    if first[1] == b">":
        return _parse_fasta(text, name)
    if first[1] == b"@":
        return _parse_fastq(text, first.start(1), name)
    return _parse_lines(text, name)


def parse_named(pairs: Iterable[tuple[object, object]], name: str) -> Records:
    """Pairs of a header and letters that came from Python or a table, checked as FASTA is."""
    entries = (f">{' '.join(str(header).split())}\n{letters}\n" for header, letters in pairs)
    return parse_sequences("".join(entries).encode(), name)


def _split(text: bytes, name: str, first_line: int = 1) -> tuple[list[bytes], list[bytes]]:
    """Headers and letters. The first entry has no header: it is what comes before any."""

    def split(text: bytes) -> tuple[list[bytes], list[bytes]]:
        parts = [record.partition(b"\n") for record in (b"\n" + text).split(b"\n>")]
        return [part[0] for part in parts], [part[2].translate(None, _LAYOUT) for part in parts]

    headers, letters = split(text)
    if b"".join(letters).translate(None, _ALLOWED):  # rare, so looked for only now
        text = _INDENT.sub(b"", _COMMENT.sub(b"", text))
        _refuse_stray_characters(text, name, first_line)
        return split(text)
    return headers, letters


def _parse_fasta(text: bytes, name: str) -> Records:
    headers, letters = (column[1:] for column in _split(text, name))
    if _BIOMART_PLACEHOLDER in letters:
        letters = [b"" if sequence == _BIOMART_PLACEHOLDER else sequence for sequence in letters]
    return Records(b"\n".join(headers).decode().split("\n"), letters)


def _refuse_stray_characters(text: bytes, name: str, first_line: int) -> None:
    for number, line in enumerate(text.split(b"\n"), first_line):
        if not line.startswith(b">") and (stray := line.translate(None, _ALLOWED + _LAYOUT)):
            character = stray.decode(errors="replace")[0]
            advice = "; a header must start its own line" if character == ">" else ""
            raise InputError(
                f"{name}, line {number}: '{excerpt(character)}' is not a sequence letter{advice}."
            )


def _parse_fastq(text: bytes, start: int, name: str) -> Records:
    lines = [line.strip() for line in text[start:].rstrip().split(b"\n")]
    for at in range(0, len(lines), 4):
        header, letters, plus, _ = (*lines[at : at + 4], b"", b"", b"")[:4]
        if header[:1] != b"@" or plus[:1] != b"+" or letters.translate(None, _ALLOWED):
            line = text.count(b"\n", 0, start) + at + 1
            raise InputError(f"{name}, line {line}: this is not a FASTQ record of four lines.")
    return Records([header[1:].decode() for header in lines[::4]], lines[1::4])


def _parse_lines(text: bytes, name: str) -> Records:
    """One sequence a line, alone or after its name and a tab, as `bedtools getfasta -tab` has."""
    records = Records([], [])
    for number, line in enumerate(_COMMENT.sub(b"", text).split(b"\n"), 1):
        header, _, written = line.strip().rpartition(b"\t")
        if not written:
            continue
        if line.startswith(b">"):
            raise InputError(f"{name}, line {number}: the text above this header has no '>' line.")
        letters = written.translate(None, _LAYOUT)
        # Spaces and digits are layout among bases; among other letters they mean other data.
        unusual = len(letters.translate(None, _NUCLEOTIDES))
        spaced = len(letters) < len(written) and unusual > len(letters) / 10
        if not letters or spaced or b"\t" in header or letters.translate(None, _ALLOWED):
            raise InputError(
                f"{name}, line {number}: '{excerpt(line.decode().expandtabs(1))}' is neither a "
                "FASTA header nor a sequence. Regions need --genome, and genes --annotation too."
            )
        records.headers.append(header.decode())
        records.letters.append(letters)
    return records


def first_word(header: str) -> str:
    """The name in a header line."""
    words = header.split(None, 1)
    return words[0] if words else ""


def stream_fasta(path: Path) -> Iterator[Records]:
    """A FASTA file's records, holding only those that end within a few megabytes of it."""
    header: str | None = None  # of the record that is still open
    pieces: list[bytes] = []
    line = 1
    for block in read_line_blocks(path, MAX_STREAMED_BYTES):
        (_, *written), (rest, *letters) = _split(block, str(path), line)
        if rest and header is None:
            raise InputError(f"{path} is not FASTA: it does not start with a '>' line.")
        pieces.append(rest)
        if written:
            headers = b"\n".join(written).decode(errors="replace").split("\n")
            if header is not None:
                headers.insert(0, header)
                letters.insert(0, b"".join(pieces))
            header, pieces = headers.pop(), [letters.pop()]
            yield Records(headers, letters)
        check_size(path, sum(map(len, pieces)), 4 * GIGABYTE)
        line += block.count(b"\n")
    if header is None:
        raise InputError(f"{path} holds no sequences.")
    yield Records([header], [b"".join(pieces)])


def write_fasta(stream: BinaryIO, sequences: SequenceSet) -> None:
    for name, letters in zip(sequences.names, sequences.letters, strict=True):
        stream.write(b">%s\n%s\n" % (name.encode(), letters))
