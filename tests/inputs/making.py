"""Small input files, made the ways that tools and people make them."""

import bz2
import gzip
import io
import re
import struct
import zipfile
from xml.sax.saxutils import escape

import numpy as np

from motifmir.cohort.load import load_cohort
from motifmir.cohort.settings import CohortSettings

SAMPLES = ["S1", "S2", "S3", "S4", "S10"]
GENES = ["TP53", "PTEN", "MYC", "KRAS", "HMGA2", "E2F1"]
MIRNAS = ["hsa-miR-21-5p", "hsa-let-7a-5p", "hsa-miR-17-5p", "hsa-miR-126-3p"]
MRNA = np.random.default_rng(1).uniform(1, 12, (len(GENES), len(SAMPLES))).round(2)
MIRNA = np.random.default_rng(2).uniform(1, 12, (len(MIRNAS), len(SAMPLES))).round(2)
PAIRS = {
    ("hsa-miR-21-5p", "PTEN"): 0.5,
    ("hsa-let-7a-5p", "KRAS"): 0.25,
    ("hsa-let-7a-5p", "HMGA2"): 0.9,
    ("hsa-miR-17-5p", "E2F1"): 0.4,
    ("hsa-miR-17-5p", "PTEN"): 0.15,
    ("hsa-miR-126-3p", "KRAS"): 0.3,
}


def text(rows, delimiter="\t"):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def grid(names, values, samples=SAMPLES, corner="id"):
    body = [[name, *row] for name, row in zip(names, np.asarray(values).tolist(), strict=True)]
    return [[corner, *samples], *body]


def turned(rows):
    return [list(row) for row in zip(*rows, strict=True)]


def prior_rows(pairs=PAIRS):
    return [["mirna", "gene", "score"], *([*pair, score] for pair, score in pairs.items())]


def save(path, content):
    """Write rows, text or bytes."""
    content = text(content) if isinstance(content, list) else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def load(folder, mrna=None, mirna=None, prior=None, weights=None, **settings):
    """The clean cohort, with any of its files replaced. Rows among the settings become files."""
    for name, value in settings.items():
        if isinstance(value, list) and isinstance(value[0], list):
            settings[name] = save(folder / f"{name}.txt", value)
    return load_cohort(
        save(folder / "mrna.dat", grid(GENES, MRNA) if mrna is None else mrna),
        save(folder / "mirna.dat", grid(MIRNAS, MIRNA) if mirna is None else mirna),
        save(folder / "prior.dat", prior_rows() if prior is None else prior)
        if weights is None
        else None,
        None if weights is None else save(folder / "weights.dat", weights),
        CohortSettings(**settings),
    )


def pairs_of(cohort):
    found = zip(cohort.pair_mirna, cohort.pair_gene, cohort.pair_score, strict=True)
    return {(cohort.mirnas[m], cohort.genes[g]): round(float(score), 9) for m, g, score in found}


def assert_clean(cohort):
    assert (cohort.genes, cohort.mirnas, cohort.samples) == (GENES, MIRNAS, SAMPLES)
    np.testing.assert_array_equal(cohort.mrna, MRNA)
    np.testing.assert_array_equal(cohort.mirna, MIRNA)
    assert pairs_of(cohort) == PAIRS


def told(account):
    return "\n".join(account.summary())


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


#: Ways to save any text file that must not change what is read from it.
SAVINGS = {
    "gzip": lambda content: gzip.compress(content.encode()),
    "bzip2": lambda content: bz2.compress(content.encode()),
    "zip": lambda content: zipped({"a.txt": content, "__MACOSX/._a.txt": "x"}),
    "byte-order mark": lambda content: content.encode("utf-8-sig"),
    "UTF-16": lambda content: content.encode("utf-16"),
    "CRLF": lambda content: content.replace("\n", "\r\n"),
    "CR": lambda content: content.replace("\n", "\r"),
    "blank lines": lambda content: "\n" + content.replace("\n", "\n\n"),
    "trailing spaces": lambda content: content.replace("\n", " \n"),
    "no last newline": lambda content: content.rstrip("\n"),
    "all at once": lambda content: gzip.compress(content.replace("\n", "\r\n").encode("utf-8-sig")),
}


def workbook(*sheets, extent="A1:B2"):
    """An xlsx file with these lists of rows as its sheets."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    numbers = range(1, len(sheets) + 1)
    listed = "".join(f'<sheet name="Sheet{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{office}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n in numbers
    )
    members = {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": f'<Relationships><Relationship Id="r1" Type="{office}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
    }
    for number, rows in zip(numbers, sheets, strict=True):
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        members[f"xl/worksheets/sheet{number}.xml"] = (
            f'<worksheet><dimension ref="{extent}"/><sheetData>{body}</sheetData></worksheet>'
        )
    return zipped(members)


def random_bases(length, seed):
    return "".join(np.random.default_rng(seed).choice(list("ACGT"), length))


def other_strand(bases):
    return bases.translate(str.maketrans("ACGT", "TGCA"))[::-1]


def fasta(records, width=60):
    return "".join(
        f">{name}\n" + "".join(bases[at : at + width] + "\n" for at in range(0, len(bases), width))
        for name, bases in records.items()
    )


def two_bit(genome):
    """UCSC's 2bit: an index, then for each sequence its runs of N and of lower case, and bases."""
    index, bodies = b"", b""
    start = 16 + sum(len(name) + 5 for name in genome)
    for name, bases in genome.items():
        index += bytes([len(name)]) + name.encode() + struct.pack("<I", start + len(bodies))
        words = [len(bases)]
        for pattern in ("[Nn]+", "[a-z]+"):
            runs = list(re.finditer(pattern, bases))
            words += [len(runs), *(run.start() for run in runs), *(len(run[0]) for run in runs)]
        digits = bases.upper().translate(str.maketrans("TCAGN", "01230")) + "000"
        bodies += struct.pack(f"<{len(words) + 1}I", *words, 0)
        bodies += bytes(int(digits[at : at + 4], 4) for at in range(0, len(bases), 4))
    return struct.pack("<4I", 0x1A412743, 0, len(genome), 0) + index + bodies
