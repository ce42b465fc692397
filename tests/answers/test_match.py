import itertools
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.answers_match import unrelated_queries
from benchmarks.generate import noisy_queries
from motifmir.formats.motif_writers import meme_text
from motifmir.matching.alignment import ALLOWANCE, STEPS, align, as_columns
from motifmir.matching.library import jaspar, motif_library
from motifmir.matching.matches import NAMING_EVALUE, best_matches
from motifmir.matching.settings import TAXA, MatchSettings
from motifmir.matching.table import match
from motifmir.motifs.matrix import MotifMatrix
from tests.answers.making import write_fasta


def known(name):
    return jaspar()[jaspar().names.index(name)]


def saved(path, *motifs):
    size = len(motifs[0].letters)
    path.write_text(meme_text(motifs, motifs[0].alphabet, [1 / size] * size, True))
    return path


def slow_alignment(query, rows, start, length, strands):
    """The best score, and its p-value by listing every target that the null could draw."""
    pool = np.concatenate([rows, rows[:, ::-1]][:strands])
    grades = np.tile(as_columns(rows).grades, strands)
    distances = np.rint(np.linalg.norm(query[:, None] - pool, axis=2) * STEPS / np.sqrt(2))
    scores = np.quantile(distances, 0.5, axis=1, method="inverted_cdf")[:, None] - distances
    targets = [start + np.arange(length), len(rows) + start + np.arange(length)[::-1]][:strands]
    alignments, runs = {}, []
    for (strand, target), offset in itertools.product(
        enumerate(targets), range(1 - len(query), length)
    ):
        pairs = [(at, target[at + offset]) for at in range(len(query)) if 0 <= at + offset < length]
        unearned = sum(
            scores[at, grades == grades[c]].mean() - scores[at].mean() for at, c in pairs
        )
        total = sum(scores[pair] for pair in pairs)
        alignments[strand, offset] = total - max(0, int(unearned + 1e-9) - ALLOWANCE)
        runs.append([at for at, _ in pairs])
    best = max(alignments.values())
    tails = [np.mean(sum(np.ix_(*scores[run])) >= best) for run in runs]
    return alignments, 1 - np.prod(1 - np.array(tails))


@given(st.integers(0, 10_000), st.integers(1, 4), st.sampled_from([(4, 1), (4, 2), (20, 1)]))
def test_alignments_and_pvalues_equal_enumeration(seed, width, kind):
    rng, (size, strands) = np.random.default_rng(seed), kind
    bounds = np.cumsum([0, *rng.integers(1, 5, 3)])
    query, rows = rng.dirichlet([0.6] * size, width), rng.dirichlet([0.4] * size, bounds[-1] + 1)
    best = align(query, as_columns(rows), bounds, strands)
    for at, length in enumerate(np.diff(bounds)):
        alignments, pvalue = slow_alignment(query, rows, bounds[at], length, strands)
        assert best.scores[at] == max(alignments.values())
        assert best.scores[at] == alignments[best.strands[at], best.offsets[at]]
        assert best.pvalues[at] == pytest.approx(pvalue, rel=1e-6)


def test_the_extract_is_whole():
    everything = jaspar("all")
    assert len(set(everything.ids)) == len(everything) == 2633
    assert all(len(jaspar(taxon)) for taxon in TAXA)
    np.testing.assert_allclose(everything.probabilities.sum(axis=1), 1)
    assert known("CTCF").consensus in "TGGCCACCAGGGGGCGCTA"


@pytest.mark.parametrize("strand", "+-")
@pytest.mark.parametrize("offset", [-3, 0, 2])
def test_offset_and_strand_lay_the_target_over_the_motif(strand, offset):
    target = known("REST")
    rows = target.probabilities[::-1, ::-1] if strand == "-" else target.probabilities
    padded = np.pad(rows, ((3, 0), (0, 0)), constant_values=0.25)
    ((best, *_),) = best_matches([MotifMatrix("q", padded[3 + offset : -1])])
    assert (best.target.id, best.offset, best.strand) == (target.id, offset, strand)
    assert best.overlap == target.width - 1 - max(offset, 0)
    assert best.evalue == pytest.approx(best.pvalue * len(jaspar()))
    np.testing.assert_array_equal(best.oriented.probabilities, rows)


def test_noisy_motifs_find_their_source():
    queries = noisy_queries(50, 0.1, seed=5)
    found = best_matches(queries)
    assert (
        sum(q.name in [m.target.id for m in f] for q, f in zip(queries, found, strict=True)) >= 90
    )


@pytest.mark.parametrize("kind", ["sharp, 6 to 14 wide", "soft, 20 to 30 wide"])
def test_unrelated_motifs_are_rarely_named(kind):
    queries = unrelated_queries(kind, 100, np.random.default_rng(7))
    assert sum(map(bool, best_matches(queries, None, MatchSettings(1, NAMING_EVALUE)))) <= 8


def test_a_library_of_one_motif_still_tells_like_from_unlike():
    library = motif_library([known("SRF")], "one")
    like, unlike = best_matches([known("SRF"), known("CTCF")], library)
    assert like[0].pvalue < 1e-10 < 0.05 < unlike[0].pvalue


def test_seed_sites_are_matched_on_the_forward_strand(tmp_path):
    mirnas = {
        "hsa-let-7a-5p": "UGAGGUAGUAGGUUGUAUAGUU",
        "hsa-miR-98-5p": "UGAGGUAGUAAGUUGUAUUGUU",
        "hsa-miR-1": "UCUACCUCAAAGAAGUAUGUAU",
        "mmu-let-7a-5p": "UGAGGUAGUAGGUUGUAUAGUU",
    }
    site = MotifMatrix("site", np.eye(4)[["ACGT".index(c) for c in "CTACCTCA"]])
    table = match(site, mirnas=write_fasta(tmp_path / "m.fa", mirnas), species="hsa")
    best = table.iloc[0]
    assert (best["name"], best["target"], best["offset"]) == (
        "hsa-let-7a-5p,hsa-miR-98-5p",
        "GAGGUAG",
        0,
    )
    assert best["pvalue"] == pytest.approx(2 / 4**7, rel=0.01)
    assert set(table["strand"]) == {"+"}
    assert table["pvalue"][1] > 0.05


def test_the_command_writes_what_python_gives(cli, tmp_path):
    motifs = saved(tmp_path / "motifs.meme", known("SRF"), known("CTCF"))
    outcome = cli("match", motifs, "-o", tmp_path / "o", "--top", 2, "--threads", 2)
    assert "like SRF" in outcome.err
    expected = match(motifs, settings=MatchSettings(top=2), threads=1)
    pd.testing.assert_frame_equal(pd.read_table(tmp_path / "o"), expected, rtol=1e-5, atol=0)
    assert list(expected)[:5] == ["motif", "target", "name", "pvalue", "evalue"]


def test_a_match_at_chance_level_is_called_none(cli, tmp_path):
    rows = np.random.default_rng(0).dirichlet([0.2] * 4, 12)
    outcome = cli("match", saved(tmp_path / "m", MotifMatrix("odd", rows)), "-o", tmp_path / "o")
    assert pd.read_table(tmp_path / "o")["evalue"][0] > 0.05
    assert "odd: no match beyond chance; the closest is" in outcome.err


def test_no_match_keeps_the_header(cli, tmp_path):
    flat = saved(tmp_path / "m", MotifMatrix("flat", np.full((8, 4), 0.25)))
    outcome = cli("match", flat, "-o", tmp_path / "o", "--max-evalue", 0.05)
    assert "flat: no match." in outcome.err
    assert len((tmp_path / "o").read_text().splitlines()) == 1


def test_proteins_match_proteins_and_not_jaspar(cli, tmp_path):
    rng = np.random.default_rng(0)
    motifs = [MotifMatrix(f"p{n}", rng.dirichlet([0.1] * 20, 9), "protein") for n in range(3)]
    path = saved(tmp_path / "p", *motifs)
    assert match(path, path).groupby("motif")["target"].first().tolist() == ["p0", "p1", "p2"]
    outcome = cli("match", path, "-o", tmp_path / "o")
    assert (outcome.status, "is protein, but JASPAR" in outcome.err) == (1, True)
    assert cli("match", path, "-o", tmp_path / "o", "--against", path, "--taxon", "all").status == 2
    assert not (tmp_path / "o").exists()


def test_naming_imports_neither_pandas_nor_scipys_statistics():
    program = (
        "import sys; from motifmir.matching.warmup import warm_up; warm_up(); "
        "sys.exit(any(name in sys.modules for name in ('pandas', 'scipy.stats', 'scipy.special')))"
    )
    best_matches([known("SRF")])  # compiling imports more
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


@pytest.mark.parametrize(
    ("factor", "family"), [("CTCF", "CTCF"), ("FOXA1", "FOX"), ("SOX2", "SOX")]
)
def test_the_factors_own_matrix_gets_a_name_of_its_family(shared, factor, family):
    table = match(shared / f"data/motifs/chip/{factor}.ref.meme")
    assert table["name"][0].upper().startswith(family)
