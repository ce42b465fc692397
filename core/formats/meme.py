"""Reading MEME's motif files: minimal and full text, and the XML of MEME, STREME and DREME."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy from lxml import etree

from motifmir.errors import InputError
from motifmir.formats.files import excerpt
from motifmir.formats.motif_rows import build_motif, number_rows, optional_number
from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.matrix import MotifMatrix

MOTIF_LINE = re.compile(r"^[ \t]*MOTIF[ \t]+(\S+)(.*)", re.MULTILINE)
_MATRIX_LINE = re.compile(r"^[ \t]*letter-probability matrix(.*)\n?", re.MULTILINE)
_ALPHABET = re.compile(r"^[ \t]*ALPHABET(?: *= *(\w+)|.*?(\w+)-LIKE)", re.MULTILINE)
_BACKGROUND = re.compile(r"Background letter frequencies.*((?:\s+[A-Z][ \t]+[\d.eE+-]+(?=\s))+)")


def _alphabet(letters: str, name: str) -> tuple[str, list[int]]:
    """The alphabet of these letters, and where each of its own letters stands among them."""
    for alphabet, ordered in LETTERS.items():
        if sorted(letters) == sorted(ordered):
            return alphabet, [letters.index(letter) for letter in ordered]
    raise InputError(f"{name} has the alphabet {excerpt(letters)}; DNA, RNA and protein are read.")


def _background(written: dict[str, Any], alphabet: str, name: str) -> NDArray[np.float64] | None:
    if not written:
        return None
    values = np.array([optional_number(written.get(c)) for c in LETTERS[alphabet]], dtype=float)
    if not ((values >= 0).all() and 0.9 < values.sum() < 1.1):
        raise InputError(f"{name}: the background frequencies are incomplete or do not sum to 1.")
    return values / values.sum()


def parse_meme_text(text: str, name: str) -> list[MotifMatrix]:
    """Biopython's reader is not used: it rounds probabilities to counts, and refuses protein."""
    starts = list(MOTIF_LINE.finditer(text))
    top = text[: starts[0].start()]
    declared = _ALPHABET.search(top)
    letters = declared and (declared[1] or LETTERS.get(declared[2].lower(), declared[2]))
    words = found[1].split() if (found := _BACKGROUND.search(top)) else []
    frequencies = dict(zip(words[::2], words[1::2], strict=True))
    motifs, line, counted = [], 1, 0
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), len(text)], strict=True):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        place = f"{name}, line {line}"
        matrix = _MATRIX_LINE.search(text, start.end(), end)
        if matrix is None:
            raise InputError(f"{place}: {excerpt(start[1])} has no letter-probability matrix.")
        fields = dict(re.findall(r"(\w+) *= *(\S+)", matrix[1]))
        first_row = line + text.count("\n", counted, matrix.end())
        rows = number_rows(text[matrix.end() : end].split("\n"), name, first_row)
        if not rows or optional_number(fields.get("w", len(rows))) != len(rows):
            raise InputError(
                f"{place}: {excerpt(start[1])} has {len(rows)} rows, but its width is given as "
                f"{excerpt(fields.get('w', 'more'))}."
            )
        letters = letters or LETTERS["protein" if len(rows[0]) == 20 else "dna"]
        alphabet, order = _alphabet(letters.upper(), name)
        if {len(row) for row in rows} != {len(order)}:
            raise InputError(
                f"{place}: each row of {excerpt(start[1])} needs {len(order)} numbers."
            )
        if not all(0.9 < sum(row) < 1.1 for row in rows):
            raise InputError(f"{place}: a row of {excerpt(start[1])} does not sum to 1.")
        motifs.append(
            build_motif(
                place,
                start[1],
                [[row[at] for at in order] for row in rows],
                alphabet=alphabet,
                name=re.split(r"\bwidth *=", start[2])[0].strip(),
                sites=optional_number(fields.get("nsites")),
                evalue=optional_number(fields.get("E")),
                background=_background(frequencies, alphabet, name),
            )
        )
    return motifs


def _first_number(attributes: Any, *keys: str) -> float | None:
    return next((optional_number(attributes[key]) for key in keys if key in attributes), None)


def parse_meme_xml(data: bytes, name: str) -> list[MotifMatrix]:
    """Biopython's reader is not used: it rebuilds a matrix from the sites, where it finds any."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, encoding="utf-8")
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"{name}, line {error.lineno}: the XML is damaged or cut short.") from None
    symbols = {
        letter.get("id"): letter.get("symbol", "")
        for letter in root.iterfind(".//alphabet/letter")
        if letter.get("equals") is None
    }
    alphabet, _ = _alphabet("".join(symbols.values()) or LETTERS["dna"], name)

    def by_letter(array: Any) -> dict[str, Any]:
        values = array.iterfind("value")
        return dict(array.attrib) | {symbols.get(v.get("letter_id"), ""): v.text for v in values}

    frequencies = root.find(".//background_frequencies/alphabet_array")
    background = _background({} if frequencies is None else by_letter(frequencies), alphabet, name)
    motifs = []
    for motif in root.iterfind("motifs/motif"):
        arrays = motif.xpath("probabilities/alphabet_matrix/alphabet_array | pos")
        cells = [
            [row.get(letter) for letter in LETTERS[alphabet]] for row in map(by_letter, arrays)
        ]
        given = motif.attrib
        motifs.append(
            build_motif(
                f"{name}, line {motif.sourceline}",
                given.get("name") or given.get("seq") or given.get("id", ""),
                [list(map(optional_number, row)) for row in cells],
                alphabet=alphabet,
                name=given.get("alt", ""),
                sites=_first_number(given, "sites", "nsites", "total_sites", "npassing"),
                evalue=_first_number(given, "e_value", "evalue", "test_evalue"),
                background=background,
            )
        )
    return motifs
