"""Sequences in a table, under a header that says which column holds them."""

import re

from motifmir.errors import InputError
from motifmir.formats.fasta import Records, is_fasta, parse_named
lazy from motifmir.formats.text_table import TextTable

_HEADING = re.compile(rb'(?:^|[\t,;])[" ]*(?:seq|sequences?)[" ]*(?:$|[\t,;])', re.I | re.M)
_TOP_BYTES = 10_000


def is_sequence_table(text: bytes) -> bool:
    return not is_fasta(text) and _HEADING.search(text[:_TOP_BYTES]) is not None


def parse_sequence_table(text: bytes, name: str) -> Records:
    """Names come from a column headed name or ID, or else from the first other one."""
    table = TextTable(text, name)
    letters = table.find("sequence", "sequences", "seq")
    if letters is None:
        raise InputError(f"{name}: the heading 'sequence' must be in the table's first row.")
    others = (at for at in range(len(table.header)) if at != letters and not table.is_blank(at))
    if (named := table.find("name", "id")) is None:
        named = next(others, None)
    columns = table.read([letters] if named is None else [letters, named]).names
    sequences = columns[0].tolist()
    names = [""] * len(sequences) if named is None else columns[1].tolist()
    headers = ("_".join(each.split()) for each in names)
    return parse_named(zip(headers, sequences, strict=True), f"{name} (as FASTA)")
