"""Sequences for the motif sampler and the scanner, from whatever the user has."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import compress
from pathlib import Path
from typing import Any, SupportsBytes

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats import fasta
from motifmir.formats.bed import parse_regions
from motifmir.formats.fasta import GAPS, Records, first_word
from motifmir.formats.files import MEGABYTE, excerpt, read_chunks
from motifmir.formats.genomes import is_two_bit, read_chromosomes
from motifmir.formats.sequence_tables import is_sequence_table, parse_sequence_table
from motifmir.formats.workbooks import read_text_or_sheet
from motifmir.motifs.alphabets import LETTERS
from motifmir.sequences.alphabet import SAMPLE_LETTERS, recognise_alphabet, spelling_table
from motifmir.sequences.headers import account_for_places, locate_all, unique_names
from motifmir.sequences.records import Location, SequenceSet
from motifmir.sequences.regions import cut_regions, strongest_first, windows
from motifmir.sequences.settings import SequenceSettings
from motifmir.unique_names import UniqueNames
lazy from motifmir.formats.text_table import TextTable
lazy from motifmir.sequences.promoters import promoters

#: A path, what `load_sequences` gave, or strings or Biopython records, in a list or by name.
Source = str | os.PathLike[str] | SequenceSet | Mapping[Any, object] | Iterable[object]
Located = tuple[Records, list[Location | None]]

_DEFAULTS = SequenceSettings()
_BATCH_LETTERS = 1_000_000
_LARGEST_CHECKSUM = 200 * MEGABYTE  # a mammal's genome would take longer than the whole run


def _from_genome(
    path: Path, text: bytes, settings: SequenceSettings, account: Account, role: str
) -> Located:
    genome = Path(settings.genome or "")
    if settings.annotation:
        annotation = Path(settings.annotation)
        regions = promoters(TextTable(text, str(path)), annotation, settings, account, role)
        account.add_file("annotation", annotation)
    else:
        regions = parse_regions(text, str(path))
        account.count(role, "regions read", len(regions))
        if settings.top:
            regions = strongest_first(regions, account, role)
        regions = windows(regions, settings.window, account, role)
    cut = cut_regions(regions, str(path), genome, settings.top, account, role)
    account["genome"].file = genome.name
    if genome.stat().st_size <= _LARGEST_CHECKSUM:
        account.add_file("genome", genome)
    return cut


def _without_gaps(letters: list[bytes]) -> list[bytes]:
    joined = b"".join(letters)  # looking through it once is far faster than translating each
    if any(gap in joined for gap in GAPS):
        return [sequence.translate(None, GAPS) for sequence in letters]
    return letters


def _from_sequences(
    records: Records,
    settings: SequenceSettings,
    account: Account,
    role: str,
    known: list[Location | None] | None = None,
) -> Located:
    """The records that the settings choose, at their `known` places or those in their headers."""
    account.count(role, "sequences read", len(records.letters))
    headers, letters = records.headers[: settings.top], records.letters[: settings.top]
    if len(letters) < len(records.letters):
        account.transformed(role, f"the first {settings.top:,} kept")
    written, letters = sum(map(len, letters)), _without_gaps(letters)
    if gaps := written - sum(map(len, letters)):
        account.count(role, "alignment gaps removed", gaps)
    locations = known[: settings.top] if known else locate_all(headers, letters)
    account_for_places(headers, locations, account, role)
    if width := settings.window:
        account.count(role, f"cut to their middle {width}", sum(len(s) > width for s in letters))
        for at, (sequence, place) in enumerate(zip(letters, locations, strict=True)):
            if len(sequence) > width:
                start = len(sequence) // 2 - width // 2
                letters[at] = sequence[start : start + width]
                # Positions now count from the window, so it gets a name and place of its own.
                name = first_word(headers[at])
                whole = place or Location(name, 0, len(sequence))
                locations[at] = whole.place_site(start, start + width, "+")
                headers[at] = f"{name}/{start + 1}-{start + width}"
    return Records(headers, letters), locations


def _letters(given: Any, name: object) -> str:
    """A missing value is refused: as text, None and NaN would pass for protein."""
    letters = getattr(given, "seq", given)
    if isinstance(letters, str):
        return letters
    if isinstance(letters, SupportsBytes):  # Biopython's Seq too
        return bytes(letters).decode(errors="replace")
    raise InputError(
        f"The sequence {excerpt(str(name))} is of type {type(letters).__name__}, not text. Give "
        "strings or Biopython records; of a frame, give the column that holds them."
    )


def _named(source: Iterable[object]) -> Iterator[tuple[object, object]]:
    if hasattr(source, "items"):  # a mapping, or a pandas series
        pairs = source.items()
    else:
        pairs = ((getattr(each, "id", f"sequence_{n}"), each) for n, each in enumerate(source, 1))
    return ((name, _letters(each, name)) for name, each in pairs)


def _read(source: Source, settings: SequenceSettings, account: Account, role: str) -> Located:
    if isinstance(source, SequenceSet):
        records = Records(source.names, source.letters)
        return _from_sequences(records, settings, account, role, source.locations)
    if not isinstance(source, str | os.PathLike):
        return _from_sequences(fasta.parse_named(_named(source), role), settings, account, role)
    path = Path(source)
    if is_two_bit(path):
        raise InputError(f"{path} is a 2bit genome; give regions, and this file as --genome.")
    text = read_text_or_sheet(path, fasta.MAX_BYTES, account, role)
    if settings.genome and not fasta.is_fasta(text):
        return _from_genome(path, text, settings, account, role)
    parse = parse_sequence_table if is_sequence_table(text) else fasta.parse_sequences
    return _from_sequences(parse(text, str(path)), settings, account, role)


def load_sequences(
    source: Source,
    account: Account | None = None,
    settings: SequenceSettings = _DEFAULTS,
    role: str = "sequences",
) -> SequenceSet:
    """Read sequences, or cut regions or promoters from `settings.genome`.

    What was read, dropped and changed goes into `account`, under `role`.
    """
    account = account or Account()
    (headers, letters), locations = _read(source, settings, account, role)
    label = os.fspath(source) if isinstance(source, str | os.PathLike) else role
    names = unique_names(headers, account, role)
    if not all(letters):
        account.count(role, "empty sequences dropped", letters.count(b""))
        names, locations = list(compress(names, letters)), list(compress(locations, letters))
        letters = list(filter(None, letters))
    if not letters:
        raise InputError(f"{label} holds headers but no sequence.")
    found = recognise_alphabet(letters)
    alphabet = settings.alphabet or found
    if found == "protein" != alphabet:
        raise InputError(f"{label} looks like protein, not {alphabet.upper()}.")
    spelled = b"\n".join(letters).translate(spelling_table(alphabet, settings.mask_lowercase))
    total = len(spelled) - len(letters) + 1
    unknown = len(spelled.translate(None, LETTERS[alphabet].encode() + b"\n"))
    masking = "masked or " if settings.mask_lowercase else ""
    if unknown == total:
        raise InputError(f"{label} holds only {masking}unknown letters.")
    account.count(role, "sequences used", len(letters))
    account.count(role, "letters", total)
    account.count(role, f"{masking}unknown letters", unknown)
    return SequenceSet(names, spelled.split(b"\n"), alphabet, locations)


def _streamable(path: Path) -> bool:
    """Plain FASTA streams. Other layouts and UTF-16 come only in files small enough to hold."""
    if not path.is_file():
        return path.exists()  # a pipe cannot be looked into
    head = next(read_chunks(path, fasta.MAX_STREAMED_BYTES), b"")
    return re.match(rb"(\xef\xbb\xbf)?\s*>", head) is not None


def stream_sequences(
    path: Path, account: Account, settings: SequenceSettings = _DEFAULTS, role: str = "sequences"
) -> Iterator[SequenceSet]:
    """What `load_sequences` gives, or a whole FASTA or 2bit genome, a few records at a time.

    Each batch holds a few million letters, or begins with one long record. The first batch
    settles the alphabet.
    """
    records: Iterator[Records]
    if is_two_bit(path):
        chromosomes = (each for each in read_chromosomes(path) if each.length)
        records = (Records([each.name], [each.cut(0, each.length)]) for each in chromosomes)
    elif settings.genome or settings.top or settings.window or not _streamable(path):
        yield load_sequences(path, account, settings, role)
        return
    else:
        records = fasta.stream_fasta(path)
    account[role].file = path.name
    alphabet, names = settings.alphabet, UniqueNames()
    count = total = 0
    for headers, written in _batches(records):
        alphabet = alphabet or recognise_alphabet([each[:SAMPLE_LETTERS] for each in written])
        table = spelling_table(alphabet, settings.mask_lowercase)
        letters = [sequence.translate(table) for sequence in written]
        written.clear()  # a chromosome is large
        count, total = count + len(letters), total + sum(map(len, letters))
        account.count(role, "sequences used", count)
        account.count(role, "letters", total)
        unique = names.take_all(list(map(first_word, headers)))
        yield SequenceSet(unique, letters, alphabet, locate_all(headers, letters))
    if not count:
        raise InputError(f"{path} holds headers but no sequence.")


def _batches(parts: Iterator[Records]) -> Iterator[Records]:
    """The records without gaps or empty ones, in batches that are worth handing to threads."""
    batch, size = Records([], []), 0
    for headers, written in parts:
        letters = _without_gaps(written)
        batch.headers.extend(compress(headers, letters))
        batch.letters.extend(filter(None, letters))
        size += sum(map(len, letters))
        written.clear()  # a chromosome is large
        if size >= _BATCH_LETTERS:
            yield batch
            batch, size = Records([], []), 0
    if size:
        yield batch
