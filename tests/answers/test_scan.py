import gzip
import itertools
import os
import threading
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.frequencies import read_frequencies
from motifmir.formats.joined_rows import Choices, join_rows
from motifmir.formats.motif_writers import meme_text
from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.matrix import MotifMatrix
from motifmir.scanning import run, store
from motifmir.scanning.run import open_scan, scan
from motifmir.scanning.settings import ScanSettings
from motifmir.sequences.settings import SequenceSettings
from tests.answers.making import random_letters, write_fasta

WORD = "ACGGTCAATG"


def reverse(letters):
    return letters.translate(str.maketrans("ACGT", "TGCA"))[::-1]


def word_motif(word=WORD, name="word", alphabet="dna"):
    letters = LETTERS[alphabet]
    return MotifMatrix(name, np.eye(len(letters))[[letters.index(c) for c in word]], alphabet)


def motif_file(path, *motifs):
    rows = (
        f">{m.id}\n" + "\n".join(" ".join(map(str, r)) for r in m.probabilities.T * 20)
        for m in motifs
    )
    path.write_text("\n".join(rows) + "\n")
    return path


def every_window(motif, sequences, background, strands):
    """Scores and p-values by listing every word."""
    letters, sites = motif.letters, motif.sites or 20
    bits = np.log2((motif.probabilities * sites + 0.1 * background) / (sites + 0.1) / background)
    whole = np.rint(bits * 1000)
    words = np.array(list(itertools.product(range(len(letters)), repeat=motif.width)))
    scores, chances = whole[np.arange(motif.width), words].sum(axis=1), background[words].prod(1)
    rows = []
    for name, text in sequences.items():
        for start, strand in itertools.product(range(len(text) - motif.width + 1), strands):
            site = text[start : start + motif.width]
            site = reverse(site) if strand == "-" else site
            if set(site) <= set(letters):
                score = sum(whole[at, letters.index(c)] for at, c in enumerate(site))
                pvalue = min(1.0, chances[scores >= score].sum())
                rows.append((name, start + 1, strand, site, score / 1000, pvalue))
    return pd.DataFrame(rows, columns=["sequence", "start", "strand", "site", "score", "pvalue"])


@given(st.integers(0, 10_000), st.sampled_from(["dna", "rna", "protein"]))
def test_every_window_has_the_score_and_pvalue_of_enumeration(seed, alphabet):
    rng, letters = np.random.default_rng(seed), LETTERS[alphabet]
    widths = rng.integers(1, 3 if alphabet == "protein" else 6, 2)
    motifs = [
        MotifMatrix(f"m{n}", rng.dirichlet([0.4] * len(letters), w), alphabet)
        for n, w in enumerate(widths)
    ]
    unknown = "X" if alphabet == "protein" else "N"
    sequences = {
        f"s{n}": random_letters(rng, size, letters * 3 + unknown)
        for n, size in enumerate([40, 2, 33])
    }
    background = rng.dirichlet([9] * len(letters))
    settings = ScanSettings(max_pvalue=1, background=background.tolist())
    found = scan(motifs, sequences, settings, SequenceSettings(alphabet=alphabet))
    assert found["pvalue"].is_monotonic_increasing
    if alphabet == "dna":
        background = (background + background[::-1]) / 2
    for motif in motifs:
        expected = every_window(motif, sequences, background, "+-" if alphabet == "dna" else "+")
        ours = found[found["motif"] == motif.id]
        both = ours.merge(expected, on=["sequence", "start", "strand", "site"])
        assert len(both) == len(ours) == len(expected)
        assert (ours["end"] - ours["start"] + 1 == motif.width).all()
        np.testing.assert_allclose(both["score_x"], both["score_y"], atol=1e-9)
        np.testing.assert_allclose(both["pvalue_x"], both["pvalue_y"], rtol=1e-9)
        np.testing.assert_allclose(both["qvalue"], false_discovery_control(both["pvalue_y"]))


@pytest.fixture
def crowd():
    rng = np.random.default_rng(0)
    motifs = [MotifMatrix(f"m{w}", rng.dirichlet([0.3] * 4, w)) for w in (5, 12, 70)]
    shares = [0.249] * 4 + [0.004]
    return motifs, {f"s{n}": random_letters(rng, n, "ACGTN", shares) for n in (9000, 70, 4, 5000)}


def test_a_threshold_keeps_just_the_sites_below_it(crowd):
    everything = scan(*crowd, ScanSettings(max_pvalue=1))
    expected = everything[everything["pvalue"] <= 0.01].drop(columns="qvalue")
    found = scan(*crowd, ScanSettings(max_pvalue=0.01))
    pd.testing.assert_frame_equal(found.drop(columns="qvalue"), expected)
    assert (found["qvalue"] >= everything["qvalue"][: len(found)] - 1e-12).all()


@given(st.integers(0, 10_000), st.integers(1, 40), st.sampled_from(["both", "forward"]))
def test_the_sieve_loses_no_site(seed, width, strands):
    rng = np.random.default_rng(seed)
    motif = MotifMatrix("m", rng.dirichlet([rng.choice([0.1, 1, 30])] * 4, width))
    consensus = "".join("ACGT"[letter] for letter in motif.probabilities.argmax(axis=1))
    inputs = motif, {"s": random_letters(rng, 3000, "ACGT") + consensus}
    everything = scan(*inputs, ScanSettings(max_pvalue=1, strands=strands))
    for limit in everything["pvalue"].iloc[[0, 1, 20]]:  # each has a site at the very threshold
        found = scan(*inputs, ScanSettings(max_pvalue=limit, strands=strands))
        assert len(found) == (everything["pvalue"] <= limit * (1 + 1e-12)).sum()


@pytest.mark.parametrize("order", ["best", "position"])
def test_pieces_threads_and_the_temporary_file_change_nothing(crowd, monkeypatch, order):
    settings = ScanSettings(max_pvalue=0.05, order=order)
    expected = scan(*crowd, settings, threads=1)
    if order == "position":
        assert expected.groupby("sequence")["start"].is_monotonic_increasing.all()
    monkeypatch.setattr(run, "LONGEST_PIECE", 333)
    monkeypatch.setattr(store, "RUN_BYTES", 20_000)
    monkeypatch.setattr(store, "PORTION", 97)
    pd.testing.assert_frame_equal(scan(*crowd, settings, threads=3), expected)


def test_windows_with_unknown_letters_are_not_counted_as_tests(crowd):
    motifs, sequences = crowd
    runs = [len(run) for letters in sequences.values() for run in letters.split("N")]
    with open_scan(motifs, sequences) as found:
        expected = [2 * sum(max(0, run - m.width + 1) for run in runs) for m in motifs]
        assert found.windows.tolist() == expected


def test_a_genome_is_streamed_from_a_file_or_a_pipe_alike(tmp_path):
    rng = np.random.default_rng(1)
    stretch = random_letters(rng, 1000, shares=[0.4, 0.1, 0.1, 0.4])
    genome = {f"chr{n}": stretch * 1100 + WORD.lower() for n in range(3)}
    path, pipe = write_fasta(tmp_path / "genome.fa", genome), tmp_path / "pipe"
    os.mkfifo(pipe)
    writer = threading.Thread(target=pipe.write_bytes, args=[gzip.compress(path.read_bytes(), 1)])
    writer.start()
    settings = ScanSettings(max_pvalue=1e-6)
    piped, stored = scan(word_motif(), pipe, settings), scan(word_motif(), path, settings)
    writer.join()
    pd.testing.assert_frame_equal(piped, stored)
    assert stored[["sequence", "start"]].to_numpy().tolist() == [
        [name, 1_100_001] for name in genome
    ]
    at = (stretch.count("A") + stretch.count("T")) / 2000
    np.testing.assert_allclose(stored["pvalue"], at**5 * (0.5 - at) ** 5, rtol=0.01)


def test_the_motif_files_background_is_the_default(tmp_path):
    path = tmp_path / "m.meme"
    path.write_text(meme_text([word_motif()], "dna", [0.4, 0.1, 0.1, 0.4], True))
    assert scan(path, {"s": WORD})["pvalue"][0] == pytest.approx(0.4**5 * 0.1**5)
    uniform = ScanSettings(background="uniform")
    assert scan(path, {"s": WORD}, uniform)["pvalue"][0] == pytest.approx(0.25**10)


@pytest.mark.parametrize(
    "text",
    [
        "# order 0\nA 3.0e-01\nC 2.0e-01\nG 2.0e-01\nT 3.0e-01\n# order 1\nAA 0.1\n",
        "letter\tfrequency\r\nA\t0.3\r\nC\t0.2\r\nG\t0.2\r\nU\t0.3",
        '"letter";"frequency"\n"t";"0,3"\n"a";"0,3"\n"c";"0,2"\n"g";"0,2"\n',
        "A,30%\nC,20%\nG,20%\nT,30%\n",
    ],
)
def test_background_files(tmp_path, text):
    (tmp_path / "b").write_text(text)
    weights = read_frequencies(tmp_path / "b", "ACGT", Account())
    np.testing.assert_allclose(weights / weights.sum(), [0.3, 0.2, 0.2, 0.3])


def test_bed_and_gff3_are_genomic_on_either_strand(cli, tmp_path):
    letters = "TT" + WORD + "T" * 8
    sequences = write_fasta(
        tmp_path / "s.fa",
        {"chr1:100-120(+)": letters, "chr2:100-120(-)": letters, "plain": reverse(letters)},
    )
    motifs = motif_file(tmp_path / "m", word_motif())
    for name in ("o.bed", "o.gff3", "o.tsv"):
        assert (
            cli("scan", motifs, sequences, "-o", tmp_path / name, "--background", "uniform").status
            == 0
        )
    assert (tmp_path / "o.bed").read_text().splitlines() == [
        "chr1\t102\t112\tword\t60\t+", "chr2\t108\t118\tword\t60\t-", "plain\t8\t18\tword\t60\t-",
    ]  # fmt: skip
    gff = pd.read_table(tmp_path / "o.gff3", comment="#", header=None)
    assert gff[[0, 3, 4, 6]].to_numpy().tolist() == [
        ["chr1", 103, 112, "+"], ["chr2", 109, 118, "-"], ["plain", 9, 18, "-"],
    ]  # fmt: skip
    in_python = scan(motifs, sequences, ScanSettings(background="uniform"))
    pd.testing.assert_frame_equal(pd.read_table(tmp_path / "o.tsv"), in_python, rtol=1e-5, atol=0)


def test_names_stay_text(cli, tmp_path):
    motifs = motif_file(tmp_path / "m", word_motif(name="=a;b=%c"))
    sequences = write_fasta(tmp_path / "s.fa", {'@x"y': WORD})
    for kind in ("tsv", "gff3"):
        cli("scan", motifs, sequences, "-o", tmp_path / kind, "--format", kind)
    assert pd.read_table(tmp_path / "tsv").iloc[0, :2].tolist() == ["'=a;b=%c", "'@x\"y"]
    cells = (tmp_path / "gff3").read_text().splitlines()[1].split("\t")
    attributes = dict(pair.split("=") for pair in cells[8].split(";"))
    assert (cells[0], unquote(attributes["motif"])) == ("@x%22y", "=a;b=%c")


def test_an_empty_result_keeps_its_header_and_says_why(cli, tmp_path):
    motifs = motif_file(tmp_path / "m", word_motif("ACGGT", "short"))
    outcome = cli("scan", motifs, write_fasta(tmp_path / "s", {"s": WORD}), "-o", tmp_path / "o")
    assert outcome.status == 0
    assert "Even a perfect site of short" in outcome.err
    assert (tmp_path / "o").read_text().split() == list(scan(motifs, {"s": WORD}).columns)


def test_choosing_motifs_strands_and_qvalues():
    motifs = [word_motif(), word_motif("TTTTGGGGCA", "other")]
    sequences = {"s": "C" * 200 + WORD + reverse(WORD) + "TTTTGGGGCA" + WORD[:-1] + "A"}
    forward = scan(motifs, sequences, ScanSettings(strands="forward"), only=["WORD"])
    assert forward["start"].tolist() == [201, 231]
    strict = ScanSettings(strands="forward", max_qvalue=forward["qvalue"][0])
    assert scan(motifs, sequences, strict, only=["word"])["start"].tolist() == [201]
    with pytest.raises(InputError, match="No motif is called third"):
        scan(motifs, sequences, only=["third"])


@pytest.mark.parametrize(
    ("letters", "options", "status", "words"),
    [
        ("MKVLEEWQRPLF", [], 1, "is DNA, but"),
        (WORD, ["--background", "motifs"], 1, "states no background"),
        (WORD, ["--background", "absent"], 1, "Cannot read absent"),
        (WORD, ["--max-pvalue", "0"], 2, "--max-pvalue"),
        (WORD, ["--max-pvalue", "nan"], 2, "--max-pvalue"),
        (WORD, ["--threads", "0"], 2, "--threads"),
    ],
)
def test_refusals_leave_nothing(cli, tmp_path, letters, options, status, words):
    inputs = motif_file(tmp_path / "m", word_motif()), write_fasta(tmp_path / "s", {"s": letters})
    outcome = cli("scan", *inputs, "-o", tmp_path / "o", *options)
    assert (outcome.status, words in outcome.err) == (status, True)
    assert set(tmp_path.iterdir()) == set(inputs)


@given(st.lists(st.tuples(st.binary(max_size=30), st.integers(0, 2**63 - 1)), max_size=5))
def test_joined_rows_equal_formatted_ones(rows):
    texts, numbers = [text for text, _ in rows], np.array([n for _, n in rows], np.int64)
    joined = join_rows(len(rows), Choices(texts, np.arange(len(rows))), b"\t", numbers, b"\n")
    assert joined == b"".join(b"%s\t%d\n" % row for row in rows)
