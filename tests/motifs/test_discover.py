"""`discover` as people use it, on sequences with a known answer."""

import csv
import json
import random
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from Bio import SeqIO
from Bio import motifs as bio_motifs
from hypothesis import given, settings
from hypothesis import strategies as st

import motifmir
from motifmir.cli._main import main
from motifmir.errors import InputError
from motifmir.formats.motif_files import read_motifs
from motifmir.mcmc.settings import Sampling
from motifmir.motifs import problem
from motifmir.motifs.discovery import discover
from motifmir.motifs.likeness import is_copy
from motifmir.motifs.settings import MotifSettings, Planting
from motifmir.motifs.simulate import simulate_motifs
from motifmir.sequences.records import reverse_complement

EXAMPLES = Path(__file__).parents[2] / "examples"
BRIEF = Sampling(chains=2, iterations=120)
SITE, OTHER = "TGACCGGTAACT", "GCATTCGAGCAA"


def rows(path):
    with path.open(newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t"))


def with_inserts(inserts, length=100, letters="ACGT", seed=0):
    """A random sequence for each list of inserts, which are spread along it."""
    rng, sequences = random.Random(seed), {}
    for number, texts in enumerate(inserts):
        parts = [
            "".join(rng.choices(letters, k=length // (len(texts) + 1)))
            for _ in range(len(texts) + 1)
        ]
        sequences[f"s{number}"] = "".join(a + b for a, b in zip(parts, [*texts, ""], strict=True))
    return sequences


def find(sequences, control=None, **options):
    return discover(sequences, control, MotifSettings(**options), BRIEF)


def spells(motif, text):
    consensus = motif.matrix.consensus
    return text in consensus or text in reverse_complement(consensus.encode()).decode()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    base = tmp_path_factory.mktemp("planted")
    assert main(["simulate", "motifs", "-o", f"{base}/truth"]) == 0
    formats = ["--format", "jaspar", "--format", "transfac"]
    assert main(["discover", f"{base}/truth/sequences.fa", "-o", f"{base}/out", *formats]) == 0
    return base / "out"


def test_the_planted_motif_is_first_and_the_only_significant_one(folder):
    table = rows(folder / "motifs.tsv")
    assert [row["significant"] for row in table] == ["true", "false", "false"]
    assert (table[0]["width"], table[0]["chains_agree"]) == ("12", "true")
    (planted,) = read_motifs(folder.parent / "truth/true_motif.meme")
    assert is_copy(
        read_motifs(folder / "motifs.meme")[0].probabilities, [planted.probabilities], True, 0.95
    )


def test_sites_are_where_the_table_says_and_mostly_the_planted_ones(folder):
    sequences = simulate_motifs().sequences
    truth = {
        (row["sequence"], row["start"]) for row in rows(folder.parent / "truth/true_sites.tsv")
    }
    sites = rows(folder / "sites.tsv")
    for row, line in zip(sites, (folder / "sites.bed").read_text().splitlines(), strict=True):
        cut = sequences[row["sequence"]][int(row["start"]) - 1 : int(row["end"])].encode()
        assert row["site"].encode() == (cut if row["strand"] == "+" else reverse_complement(cut))
        start = str(int(row["start"]) - 1)
        assert line.split("\t")[:4] == [row["sequence"], start, row["end"], row["motif"]]
    sure = [(r["sequence"], r["start"]) for r in sites if float(r["probability"]) >= 0.9]
    assert len(sure) > 40
    assert np.mean([site in truth for site in sure]) >= 0.9


def test_intervals_cover_the_planted_matrix():
    covered = []
    for seed in range(5):
        planted = simulate_motifs(Planting(strands="forward"), seed)
        (motif,) = find(planted.sequences, motifs=1, width=12, strands="forward").motifs
        truth = planted.motif.probabilities
        covered.append((motif.lower <= truth) & (truth <= motif.upper))
        assert (motif.upper - motif.lower).max() < 0.3
    assert 0.88 <= np.mean(covered) <= 0.995


@pytest.mark.parametrize(
    ("name", "kind"),
    [("meme", "minimal"), ("xml", "meme"), ("jaspar", "jaspar"), ("transfac", "transfac")],
)
def test_biopython_and_we_read_every_format(folder, name, kind):
    table = rows(folder / "motifs.tsv")
    with (folder / f"motifs.{name}").open() as stream:
        parsed = bio_motifs.parse(stream, kind)
    assert [len(motif) for motif in parsed] == [int(row["width"]) for row in table]
    assert str(parsed[0].consensus) == table[0]["consensus"]
    ours = read_motifs(folder / f"motifs.{name}")
    assert [(m.id, m.consensus) for m in ours] == [
        (row["motif"], row["consensus"]) for row in table
    ]


@pytest.mark.skipif(not shutil.which("fimo"), reason="the MEME Suite is not on PATH")
@pytest.mark.parametrize("name", ["motifs.meme", "motifs.xml"])
@pytest.mark.parametrize("letters", ["ACGT", "ACGU", "ACDEFGHIKLMNPQRSTVWY"])
def test_fimo_and_tomtom_read_our_files(tmp_path, name, letters):
    site = "".join(random.Random(1).choices(letters, k=12))
    sequences = with_inserts([[site]] * 20, letters=letters)
    find(sequences).save(tmp_path / "out")
    (tmp_path / "in.fa").write_text("".join(f">{k}\n{v}\n" for k, v in sequences.items()))
    path = tmp_path / "out" / name
    found = subprocess.check_output(["fimo", "--text", path, tmp_path / "in.fa"], text=True)
    assert found.count("motif_1") >= 20
    compared = subprocess.check_output(["tomtom", "-text", "-dist", "ed", path, path], text=True)
    assert "motif_1\tmotif_1\t0" in compared


def test_a_motif_converts_to_biopython_and_tables_to_pandas():
    result = find(with_inserts([[SITE]] * 20), motifs=1, strands="forward")
    assert SITE in str(result.motifs[0].to_biopython().consensus)
    assert result.table("sites").shape == (20, 7)


@pytest.mark.parametrize("shape", [Planting(), Planting(4500)], ids=["collapsed", "shared sweeps"])
def test_threads_do_not_change_the_tables(cli, tmp_path, shape):
    simulate_motifs(shape).save(tmp_path / "in")
    few = ["--chains", 1, "--motifs", 1] if shape.sequences > 100 else []
    for threads in (1, 2):
        arguments = (
            tmp_path / "in/sequences.fa",
            "-o",
            tmp_path / str(threads),
            "--threads",
            threads,
        )
        assert cli("discover", *arguments, *few).status == 0
    for table in (tmp_path / "1").glob("*.tsv"):
        assert table.read_bytes() == (tmp_path / "2" / table.name).read_bytes()
    record = json.loads((tmp_path / "1/run.json").read_text())
    assert record["convergence"]["motif_1"]["presence"] == 1
    assert len(record["inputs"]["sequences"]["sha256"]) == 64


def test_two_motifs_and_their_places():
    first, second, _ = find(with_inserts([[SITE]] * 40 + [["", "", "", OTHER]] * 25)).motifs
    assert spells(first, SITE) and spells(second, OTHER)
    assert first.central_share > 0.9 and first.log_central_pvalue < -20
    assert second.central_share < 0.2 and second.log_central_pvalue > -1


def test_any_number_of_sites():
    sequences = with_inserts([[SITE] * (number % 4) for number in range(24)], 300)
    (motif,) = find(sequences, motifs=1, sites="any").motifs
    sure = motif.sites.sequences[motif.sites.probabilities > 0.99]
    assert np.bincount(sure).tolist() == [number % 4 for number in range(24)]


def test_a_single_sequence_can_hold_many_sites():
    (motif,) = find(with_inserts([[SITE] * 25], 5000), motifs=1, sites="any").motifs
    assert spells(motif, SITE) and motif.significant and len(motif.sites.starts) == 25


@pytest.mark.parametrize("site", ["TGTGACGTCACA", "TGTGACAGTCACA"])
def test_palindromes_of_either_parity(site):
    (motif,) = find(with_inserts([[site]] * 30), motifs=1, palindromes=True).motifs
    matrix = motif.matrix.probabilities
    assert matrix == pytest.approx(matrix[::-1, ::-1])
    assert motif.matrix.width % 2 == len(site) % 2
    assert site[:6] in motif.matrix.consensus


@pytest.mark.parametrize(
    ("letters", "site"), [("ACGU", "UGCAUGUAC"), ("ACDEFGHIKLMNPQRSTVWY", "HWCYKDMF")]
)
def test_rna_and_protein_are_recognised(letters, site):
    result = find(with_inserts([[site]] * 20, letters=letters), motifs=1)
    assert site in result.motifs[0].matrix.consensus and result.motifs[0].significant
    assert not result.both_strands and not result.motifs[0].sites.strands.any()


def test_controls_demote_what_they_share():
    sequences = with_inserts([[OTHER, SITE]] * 40 + [[OTHER]] * 60)
    assert spells(find(sequences).motifs[0], OTHER)
    control = with_inserts([[OTHER] * 3] * 60, 300, "AACGTT", seed=1)
    result = find(sequences, control)
    assert spells(result.motifs[0], SITE) and result.motifs[0].enrichment.ratio > 5
    assert [motif.significant for motif in result.motifs] == [True, False, False]
    counts = (result.record["inputs"][role]["counts"] for role in ("sequences", "control"))
    assert [round(each["percent GC"], -1) for each in counts] == [50, 40]


def test_a_repeat_is_flagged_and_reported_but_not_first():
    sequences = with_inserts([["CA" * 10]] * 70 + [[SITE]] * 25)
    first, second, _ = find(sequences).motifs
    assert spells(first, SITE) and not first.flag
    assert second.flag == "simple repeat" and spells(second, "CACACACA")
    assert spells(find(sequences, motifs=1).motifs[0], SITE)


def test_a_small_maximum_width_lowers_the_default_minimum():
    assert find(with_inserts([["TGACC"]] * 60, 30), max_width=5).motifs[0].matrix.width == 5


def test_controls_far_beyond_the_input_are_sampled(monkeypatch):
    monkeypatch.setattr(problem, "_FEWEST_CONTROL_LETTERS", 0)
    result = find(with_inserts([[SITE]] * 20), with_inserts([[]] * 1000, seed=1))
    assert result.motifs[0].significant and spells(result.motifs[0], SITE)
    assert "a random 448 used" in result.record["inputs"]["control"]["transformations"][0]


def test_any_number_of_sites_in_a_few_long_sequences():
    first, *others = find(with_inserts([[SITE] * 40] * 2, 41_000), sites="any").motifs
    assert spells(first, SITE) and 80 <= len(first.sites.starts) <= 83
    assert not any(motif.significant for motif in others)


def test_a_motif_that_begins_like_a_repeat_is_not_lost_to_it():
    sequences = with_inserts([["GCC" * 7]] * 40 + [["GCCGCCATCTT"]] * 60)
    assert spells(find(sequences).motifs[0], "GCCGCCATCTT")


def test_a_duplicated_stretch_is_flagged_and_reported_but_not_first():
    stretch = "".join(random.Random(9).choices("ACGT", k=60))
    result = find(with_inserts([[stretch]] * 40 + [[SITE]] * 20))
    assert spells(result.motifs[0], SITE)
    assert "duplicated stretch" in [motif.flag for motif in result.motifs[1:]]
    assert len(result.copies) == 39


def test_copies_are_no_evidence_but_still_get_their_sites():
    noise = with_inserts([[]] * 10)
    repeated = {f"{name}_{copy}": text for name, text in noise.items() for copy in range(8)}
    assert not any(motif.significant for motif in find(repeated).motifs)
    real = with_inserts([[SITE]] * 20)
    once = find(real, motifs=1).motifs[0]
    twice = find(real | {f"{name}_again": text for name, text in real.items()}, motifs=1).motifs[0]
    assert twice.log_evalue == pytest.approx(once.log_evalue, rel=0.1)
    assert len(twice.sites.starts) == 40


def test_short_sequences_are_counted_and_unknown_letters_avoided():
    sequences = with_inserts([[SITE]] * 20 + [[SITE[:5] + "N" + SITE[6:]]] * 5) | {"short": "ACG"}
    result = find(sequences, sites="one")
    assert (
        result.record["inputs"]["sequences"]["counts"]["sequences too short to hold a motif"] == 1
    )
    assert spells(result.motifs[0], SITE)
    assert not result.table("sites")["site"].str.contains("N").any()
    with pytest.raises(InputError, match="no 6 known letters in a row"):
        find({"a": "ACGTNACGT"})


@settings(max_examples=25)
@given(
    st.lists(st.text("ACGTACGTN", min_size=1, max_size=50), min_size=1, max_size=6),
    st.sampled_from(["one", "zero-or-one", "any"]),
    st.sampled_from([None, 2, 7]),
    st.booleans(),
    st.sampled_from([None, 0, 3]),
)
def test_any_small_input_gives_a_sound_result_or_a_reason(
    tmp_path_factory, texts, sites, width, palindromes, order
):
    options = MotifSettings(
        width=width, sites=sites, palindromes=palindromes, background_order=order
    )
    try:
        result = discover(dict(enumerate(texts)), None, options, Sampling(chains=2, iterations=12))
    except InputError as error:
        assert "letters" in str(error)
        return
    result.save(tmp_path_factory.mktemp("small") / "out")
    for motif in result.motifs:
        assert motif.matrix.probabilities.sum(axis=1) == pytest.approx(1)
        assert ((motif.sites.probabilities >= 0) & (motif.sites.probabilities <= 1)).all()
        assert all(len(t) == motif.matrix.width and "N" not in t for t in result.site_texts(motif))


@pytest.mark.parametrize(
    "arguments",
    [
        ["--width", 1],
        ["--min-width", 40],
        ["--width", 12, "--min-width", 8],
        ["--motifs", 0],
        ["--motif-prior", "nan"],
        ["--chain-index", 1],
    ],
)
def test_bad_options_are_usage_errors(cli, tmp_path, arguments):
    outcome = cli("discover", EXAMPLES / "crp.fa", "-o", tmp_path / "out", *arguments)
    assert outcome.status == 2 and outcome.err.startswith("Error: ")
    assert not list(tmp_path.iterdir())


def test_crp_sites_overlap_the_known_ones():
    lines = (EXAMPLES / "crp.fa").read_text().splitlines()
    known = [[int(word) - 1 for word in line.split()[1:]] for line in lines if line.startswith(">")]
    published = MotifSettings(1, 22, sites="one", strands="forward", background_order=0)
    sites = discover(EXAMPLES / "crp.fa", settings=published).motifs[0].sites
    hits = [
        min(abs(start - k) for k in known[s]) <= 11 for s, start in zip(*sites[:2], strict=True)
    ]
    assert len(hits) == 18 and sum(hits) >= 15


@pytest.mark.parametrize("seed", range(1, 11))
def test_the_published_rest_result(shared, seed):
    published = MotifSettings(1, 18, sites="one", strands="forward", background_order=0)
    result = discover(shared / "data/motifs/classic/rest30.fa", None, published, Sampling(seed))
    assert "TTCAGCACCACGGACAG" in result.motifs[0].matrix.consensus
    assert result.background == pytest.approx([0.208, 0.314, 0.307, 0.171], abs=0.01)


def test_both_lipocalin_motifs(shared):
    sites = discover(shared / "data/motifs/classic/lipocalin.fa").table("sites")
    for pattern in ("G.W", "TD[YN]"):
        assert sites["site"].str.contains(pattern).groupby(sites["motif"]).sum().max() >= 4  # of 5


def test_a_common_motif_leaves_no_false_one_behind():
    """A quarter of all letters are its sites, which bends any background learned with them."""
    for seed in range(3):
        first, *others = find(
            simulate_motifs(Planting(100, 100, 24, 0.95, 1), seed).sequences
        ).motifs
        assert first.significant and not any(motif.significant for motif in others)


def test_one_site_mode_skips_fragments_and_finds_a_second_motif_in_short_sequences():
    result = find(
        with_inserts([[SITE, OTHER]] * 40, 30) | {"fragment": "ACGTACGT"}, sites="one", max_width=14
    )
    found = [text for text in (SITE, OTHER) for motif in result.motifs[:2] if spells(motif, text)]
    assert found == [SITE, OTHER]
    assert [len(motif.sites.starts) for motif in result.motifs[:2]] == [40, 40]


def test_the_published_matrix_is_in_the_frame_of_its_sites():
    for seed in range(8):
        result = find(with_inserts([[SITE]] * 8, 40, seed=seed), motifs=1, width=10, sites="one")
        assert set(result.table("sites")["site"]) == {result.motifs[0].matrix.consensus}


def test_reads_that_are_mostly_motif():
    rng = random.Random(0)
    flanks = ("".join(rng.choices("ACGT", k=6)) for _ in range(300))
    reads = {n: f"{flank[: n % 7]}TGCATG{flank[n % 7 :]}" for n, flank in enumerate(flanks)}
    first, *others = find(reads, strands="forward").motifs
    assert (first.matrix.consensus, len(first.sites.starts)) == ("TGCATG", 300)
    assert first.significant and not any(motif.significant for motif in others)


def test_a_motif_in_one_sequence_of_a_hundred():
    planted = simulate_motifs(Planting(12_000, 100, 12, 0.9, 0.01))
    (motif,) = discover(planted.sequences, None, MotifSettings(1), Sampling(chains=1)).motifs
    assert spells(motif, planted.motif.consensus) and motif.significant


def test_settings_that_would_hide_a_motif_are_pointed_out():
    def warnings(*arguments, **options):
        return " ".join(find(*arguments, motifs=1, **options).record["warnings"])

    sequences = with_inserts([[SITE]] * 20)
    assert not warnings(sequences)
    assert "--sites any" in warnings(with_inserts([[SITE] * 25], 5000))
    assert "order 4" in warnings(sequences, background_order=4)
    with pytest.raises(InputError, match="too few known letters"):
        find(sequences, {"control": "N" * 50 + "ACG"})
    assert not discover(sequences, sampling=Sampling(iterations=2)).motifs[0].agreement.agree


def test_python_objects_lead_from_one_step_to_the_next():
    with (EXAMPLES / "crp.fa").open() as stream:
        records = list(SeqIO.parse(stream, "fasta"))
    results = [
        find(given, motifs=1) for given in (records, SeqIO.to_dict(records), EXAMPLES / "crp.fa")
    ]
    assert all(result.table("sites").equals(results[0].table("sites")) for result in results)
    texts = [str(record.seq) for record in records]
    for motifs in (results[0], results[0].motifs, results[0].motifs[0]):
        assert len(motifmir.scan(motifs, texts)) > 10


def test_windows_of_sequences_keep_their_place(tmp_path):
    sequences = with_inserts([[SITE]] * 20)
    reading = motifmir.SequenceSettings(window=40)
    discover(sequences, None, MotifSettings(1, 12), BRIEF, reading).save(tmp_path / "out")
    assert {(row["sequence"][-6:], row["start"]) for row in rows(tmp_path / "out/sites.tsv")} == {
        ("/37-76", "15")
    }
    lines = (tmp_path / "out/sites.bed").read_text().splitlines()
    assert {tuple(line.split("\t")[:3]) for line in lines} == {
        (name, "50", "62") for name in sequences
    }


def test_a_motif_that_the_chains_abandon_or_that_has_no_site_is_no_finding():
    peptides = with_inserts([["RRAS"]] * 100, 4, "ACDEFGHIKLMNPQRSTVWY")
    assert all(m.agreement.presence >= 0.1 for m in find(peptides).motifs if m.significant)
    assert all(len(m.sites.starts) for m in find(["A" * 60] * 5 + ["A" * 70], sites="any").motifs)
