"""Damaged input may be read or refused, but must never end in a traceback."""

import contextlib
import gzip
import os

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.motif_files import read_motifs
from motifmir.sequences.load import load_sequences, stream_sequences
from motifmir.sequences.settings import SequenceSettings
from motifmir.sequences.targets import find_targets
from tests.inputs import (
    test_expression,
    test_motif_files,
    test_priors,
    test_regions,
    test_samples,
    test_targets,
)
from tests.inputs.making import fasta, load, save, text, two_bit

PIECES = [
    *(bytes([byte]) for byte in b"\n\t\r ,;\"'#!>@-.:|/*0\0\xff"),
    b"", b"NA", b"inf", b"1e999", b"9" * 30, b"-1", b"1,234", b"\n\n", b"\t\t", b"//\n",
    "²".encode(), "٣".encode(),
]  # fmt: skip
GENOME = {"chr1": test_regions.GENOME["chr1"][:1600], "chr2": "ACGTnnNNacgt" * 5}
PEAKS = "track x\nchr1\t100\t300\ta\t5\t-\t5.5\t3\t-1\t70\n2\t5\t40\tb\t7\t.\t1\t3\t-1\t7\n"


@st.composite
def damaged(draw, originals):
    content = draw(st.sampled_from(originals))
    content = text(content) if isinstance(content, list) else content
    data = content.encode() if isinstance(content, str) else content
    random = draw(st.randoms(use_true_random=True))  # places spread evenly over the file
    if random.random() < 0.3:  # a whole column lost, or filled with one thing
        at, filling = random.randint(0, 4), random.choice([[], [], [random.choice(PIECES)]])
        rows = (line.split(b"\t") for line in data.split(b"\n"))
        data = b"\n".join(b"\t".join(row[:at] + filling + row[at + 1 :]) for row in rows)
    for _ in range(random.choice([0, 1, 1, 1, 2, 3, 4])):
        start = random.randint(0, len(data))
        end = start + random.choice([0, 0, 1, 1, 2, 5, 30, 200, len(data)])
        copied = data[random.randint(0, len(data)) :][: random.randint(1, 60)]
        data = (
            data[:start]
            + random.choice([*PIECES, copied, copied, random.randbytes(2)])
            + data[end:]
        )
    return data


def sound_cohort(role, **fixed):
    def read(folder, data):
        content = data if role in ("mrna", "prior", "weights") else save(folder / role, data)
        cohort = load(folder, **fixed, **{role: content})
        assert np.isfinite(cohort.mrna).all() and np.isfinite(cohort.mirna).all()
        assert np.isfinite(cohort.pair_score).all() and (cohort.pair_score > 0).all()
        assert len(set(cohort.genes)) == len(cohort.mrna)
        assert len(cohort.samples) == cohort.mrna.shape[1] == cohort.mirna.shape[1]

    return read


def sound_sequences(role):
    def read(folder, data):
        contents = {"genome": fasta(GENOME), "peaks": PEAKS}
        if role in ("genes", "annotation"):
            contents = {
                "genome": fasta(GENOME),
                "genes": "ALPHA\nBETA\n",
                "annotation": test_regions.EXONS,
            }
        paths = {
            name: save(folder / name, each) for name, each in (contents | {role: data}).items()
        }
        choices = SequenceSettings(paths["genome"], top=5, annotation=paths.get("annotation"))
        found = load_sequences(paths.get("peaks") or paths["genes"], Account(), choices)
        assert len(set(found.names)) == len(found.letters) and all(found.letters)

    return read


def sound_fasta(folder, data):
    path = save(folder / "sequences", data)
    with contextlib.suppress(InputError):
        list(stream_sequences(path, Account()))
    found = load_sequences(path, Account())
    assert len(set(found.names)) == len(found.letters) == len(found.locations)
    assert all(letters == letters.upper() != b"" for letters in found.letters)


def sound_motifs(folder, data):
    for motif in read_motifs(save(folder / "motifs", data)):
        assert motif.probabilities.shape[1] == len(motif.letters)
        np.testing.assert_allclose(motif.probabilities.sum(axis=1), 1)


def sound_targets(role):
    def read(folder, data):
        contents = {"mirnas": test_targets.MIRNAS, "utrs": fasta(test_targets.UTRS), role: data}
        paths = [save(folder / name, content) for name, content in contents.items()]
        targets = find_targets(*paths, species="hsa")
        targets.save(folder / "prior", folder / "sites", overwrite=True)
        assert (folder / "sites").read_bytes().count(b"\n") == len(targets.sites()) + 1

    return read


SEQUENCES = ">a::chr1:1,000-1,008(-) x\nACGT\nacgn\n>a\nAC-GU\n>hg19_chr1_5_9_+\nACGT\n"
PRIORS = [test_priors.CONTEXT, test_priors.SUMMARY, test_priors.MIRTARBASE]
READERS = {
    "FASTA": (
        sound_fasta,
        [
            SEQUENCES,
            gzip.compress(SEQUENCES.encode(), mtime=0),
            "ACGT\nGGCC\n",
            "@a\nAC\n+\nII\n",
            "id\tsequence\na\tACGT\nb\tGGCC\n",
        ],
    ),
    "regions": (
        sound_sequences("peaks"),
        [PEAKS, "chr,start,end\n1,5,90\n", "chr1:5-90\nchr2:1-9\n"],
    ),
    "genome": (
        sound_sequences("genome"),
        [two_bit(GENOME), two_bit({"chr2": GENOME["chr2"]}), fasta(GENOME)],
    ),
    "annotation": (sound_sequences("annotation"), list(test_regions.ANNOTATIONS.values())),
    "gene list": (sound_sequences("genes"), ["gene\nALPHA\nBETA\n", "ALPHA,1.5\nBETA,2\n"]),
    "motifs": (sound_motifs, [*test_motif_files.FILES.values(), test_motif_files.HOMER]),
    "expression": (
        sound_cohort("mrna"),
        [form for how, form in test_expression.FORMS.items() if how not in ("gzip", "all at once")],
    ),
    "counts": (sound_cohort("mrna"), list(test_expression.COUNT_FORMS.values())),
    "prior": (
        sound_cohort("prior"),
        [test_priors.ROWS, test_priors.BODY, test_priors.MATRIX, *PRIORS],
    ),
    "weights": (sound_cohort("weights"), [test_priors.MATRIX]),
    "sample sheet": (
        sound_cohort("samples", covariates=("age",), reference="ctl"),
        [test_samples.SHEET],
    ),
    "families": (sound_cohort("mirna_families", prior=test_priors.SUMMARY), [test_priors.FAMILIES]),
    "aliases": (sound_cohort("mirna_aliases"), [test_priors.FAMILIES]),
    "list": (sound_cohort("keep_genes"), ["gene\nPTEN\nKRAS\n"]),
    "miRNAs": (sound_targets("mirnas"), [test_targets.MIRNAS, test_priors.FAMILIES]),
    "UTRs": (
        sound_targets("utrs"),
        [fasta(test_targets.UTRS), "A\t9606\tCUAC--CUCA\nA\t9031\tCUACCUCAA\n"],
    ),
}


def check(reader, folder, examples):
    read, originals = READERS[reader]

    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(damaged(originals))
    def survives(data):
        try:
            read(folder, data)
        except InputError as error:
            assert os.fspath(folder) in str(error) or "--" in str(error)

    survives()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("examples", [40, pytest.param(1000, marks=pytest.mark.slow)])
def test_no_reader_ends_in_a_traceback(tmp_path, reader, examples):
    check(reader, tmp_path, examples)
