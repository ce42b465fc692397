"""Reading JASPAR, TRANSFAC and HOMER motifs.

Biopython reads the first two, one record at a time, since it passes over an unfinished one.
"""

import io
import re

lazy from Bio import motifs

from motifmir.errors import InputError
from motifmir.formats.files import excerpt
from motifmir.formats.motif_rows import build_motif, number_rows, optional_number
from motifmir.motifs.matrix import MotifMatrix

#: CIS-BP's matrices are TRANSFAC's, with Pos for P0.
TRANSFAC_MATRIX = re.compile(r"^[ \t]*P(?:[0O]|os)[ \t]+A[ \t]", re.MULTILINE)
_LABELLED_ROW = re.compile(r"([ACGTU])\b[\s:|\[]*(.*?)[\s\]]*", re.IGNORECASE)


def _with_biopython(lines: list[str], layout: str, place: str) -> list[list[float]]:
    try:
        (motif,) = motifs.parse(io.StringIO("\n".join(lines)), layout, strict=False)
    except Exception:  # it raises whatever its indexing does, and plain Exception for ragged rows
        raise InputError(
            f"{place}: this {layout.upper()} matrix is unfinished, or holds something other than "
            "a count for each of A, C, G and T at each position."
        ) from None
    return [list(row) for row in zip(*(motif.counts[c] for c in "ACGT"), strict=True)]


def _jaspar(header: str, lines: list[str], place: str) -> MotifMatrix:
    labelled = [_LABELLED_ROW.fullmatch(line) for line in lines]
    letters = "".join(row[1].upper() for row in labelled if row)
    rows = [
        f"{row[1].upper().replace('U', 'T')} [{row[2]}]" if row else line
        for row, line in zip(labelled, lines, strict=True)
    ]
    if len(rows) != 4:
        raise InputError(f"{place}: {excerpt(header)} has {len(rows)} rows; JASPAR has 4.")
    counts = _with_biopython([">motif", *rows], "jaspar", place)
    identity, name = (*header.split(None, 1), "", "")[:2]
    alphabet = "rna" if "U" in letters else "dna"
    return build_motif(place, identity, counts, name=name, alphabet=alphabet)


def _homer(header: str, rows: list[list[float]], place: str) -> MotifMatrix:
    """HOMER's header is a consensus, a name, a threshold and statistics. HOCOMOCO's is a name."""
    fields = [field.strip() for field in header.split("\t" if "\t" in header else None)]
    if len(fields) < 2 or not re.fullmatch(r"[ACGTURYKMSWBDHVN]+", fields[0]):
        identity, name = (*header.split(None, 1), "", "")[:2]
        return build_motif(place, identity, rows, name=name)
    sites = re.search(r"\bT:([\d.]+)", header)
    name = fields[1].partition("/")[0]
    return build_motif(place, fields[1], rows, name=name, sites=optional_number(sites and sites[1]))


def _a_row_a_position(rows: list[list[float]]) -> bool:
    """Four by four fits both layouts. Then the positions are those whose totals agree."""
    if {len(row) for row in rows} != {4}:
        return False
    by_row, by_column = list(map(sum, rows)), list(map(sum, zip(*rows, strict=True)))
    return len(rows) != 4 or max(by_row) - min(by_row) < max(by_column) - min(by_column)


def parse_headed_matrices(text: str, name: str) -> list[MotifMatrix]:
    """JASPAR's four rows or HOMER's four columns, each matrix under a > line, or one with none."""
    records: list[tuple[int, str, list[str]]] = []
    for number, written in enumerate(text.split("\n"), 1):
        line = written.strip()
        if line.startswith(">"):
            records.append((number, line[1:].strip(), []))
        elif records:
            records[-1][2].append("" if line.startswith(("#", "```")) else line)
        elif line and not line.startswith(("#", "```")):
            records.append((number - 1, "", [line]))
    motifs = []
    for number, header, lines in records:
        place, filled = f"{name}, line {max(number, 1)}", list(filter(None, lines))
        if not any(letter.isdecimal() for line in filled for letter in line):
            raise InputError(
                f"{place}: there is no matrix here. Motif files are MEME text or XML, JASPAR, "
                "TRANSFAC or HOMER."
            )
        rows = number_rows(lines, name, number + 1)
        if len(rows) == len(filled) and _a_row_a_position(rows):
            motifs.append(_homer(header, rows, place))
        elif rows and len(filled) != 4:
            raise InputError(f"{place}: each row of {excerpt(header)} needs 4 numbers.")
        else:
            motifs.append(_jaspar(header, filled, place))
    return motifs


def parse_transfac(text: str, name: str) -> list[MotifMatrix]:
    motifs, line = [], 1
    for record in re.split(r"^[ \t]*//.*", text, flags=re.MULTILINE):
        place = f"{name}, line {line + (line > 1)}"
        line += record.count("\n")
        if not (matrix := TRANSFAC_MATRIX.search(record)):
            continue
        if TRANSFAC_MATRIX.search(record, matrix.end()):
            raise InputError(f"{place}: a line of // must end each TRANSFAC matrix.")
        title, *below = filter(None, map(str.strip, record[matrix.start() :].split("\n")))
        rows = [row.split(None, 1) for row in below if row[0].isdecimal()]
        first = int(rows[0][0] in ("0", "00")) if rows else 0
        if [row[0].lstrip("0") for row in rows] != [
            str(n + 1 - first).lstrip("0") for n in range(len(rows))
        ]:
            raise InputError(f"{place}: the rows of this TRANSFAC matrix are not numbered in turn.")
        body = [f"{number} {row[-1]}" for number, row in enumerate(rows, 1)]
        heading = title.replace("Pos", "P0").replace("U", "T")
        counts = _with_biopython([heading, *body, "//"], "transfac", place)
        keys = dict(re.findall(r"^[ \t]*(AC|ID|NA|DE)[ \t]+(.*\S)", record, re.MULTILINE)[::-1])
        labels = [keys[key] for key in ("AC", "ID", "NA", "DE") if key in keys] or [""]
        second = keys.get("NA") or "".join(labels[1:2])
        alphabet = "rna" if "U" in title else "dna"
        motifs.append(build_motif(place, labels[0], counts, name=second, alphabet=alphabet))
    return motifs
