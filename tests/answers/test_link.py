import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks.answers_link import simulate_utrs
from motifmir.formats.motif_files import read_motifs
from motifmir.linking.group_motifs import find_group_motifs
from motifmir.linking.seed_sites import prior_sites, strongest_site
from motifmir.linking.settings import LinkSettings
from motifmir.motifs.matrix import MotifMatrix
from tests.answers.making import write_fasta

ONE_MOTIF = LinkSettings(motifs=1)


def test_the_planted_seed_is_recovered_and_attributed(cli, result, result_dir, tmp_path):
    planted = simulate_utrs(result, tmp_path, 300, 0.9, seed=1)
    inputs = "--utrs", tmp_path / "utrs.fa", "--mirnas", tmp_path / "mirnas.fa"
    outcome = cli("group-motifs", result_dir, *inputs, "-o", tmp_path / "o", "--motifs", 2)
    assert outcome.status == 0
    table = pd.read_table(tmp_path / "o/group_motifs.tsv")
    best = table.groupby("group").first()
    assert best["mirnas"].to_dict() == best["closest_mirnas"].to_dict() == planted
    assert (best["significant"] & best["member_seed"]).all()
    assert f"site of {planted['G1']} (E-value" in outcome.err
    assert "independent evidence only if the prior" in (tmp_path / "o/summary.txt").read_text()
    assert [m.id for m in read_motifs(tmp_path / "o/motifs.meme")] == table["motif"].tolist()
    assert "G2/sites.tsv" in json.loads((tmp_path / "o/run.json").read_text())["files"]


def test_without_sites_nothing_is_claimed(result, tmp_path):
    simulate_utrs(result, tmp_path, 300, 0.0, seed=2)
    found = find_group_motifs(result, tmp_path / "utrs.fa", tmp_path / "mirnas.fa", ONE_MOTIF)
    assert not found.table["significant"].any()
    assert found.summary()[:2] == ["G1: no significant motif.", "G2: no significant motif."]
    assert not found.prior.from_seeds


def test_the_seed_of_another_mirna_is_not_credited_to_the_group(result, tmp_path):
    planted = simulate_utrs(result, tmp_path, 300, 0.9, seed=3)
    mirnas = tmp_path / "mirnas.fa"
    mirnas.write_text(mirnas.read_text().replace(planted["G1"], "outsider"))
    found = find_group_motifs(result, tmp_path / "utrs.fa", mirnas, ONE_MOTIF)
    best = found.table.iloc[0]
    assert (best["significant"], best["member_seed"], best["closest_mirnas"]) == (
        True,
        False,
        "outsider",
    )
    assert "it is not the seed site" in found.summary()[0]
    assert f"no seed for {planted['G1']}" in found.record["warnings"][0]


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("CUACCUCA", ("8mer", ["let-7"])),
        ("GCUACCUCG", ("7mer-m8", ["let-7"])),
        ("UACCUCA", ("7mer-A1", ["let-7", "cousin"])),
        ("UACCUC", ("6mer", ["let-7", "cousin"])),
        ("CUANCUCA", ("", [])),
        ("UGAGGUAG", ("", [])),
    ],
)
def test_site_types(word, expected):
    rows = np.vstack([np.eye(4), [0.2, 0.4, 0.2, 0.2]])[["ACGUN".index(c) for c in word]]
    seeds = {"let-7": [b"GAGGUAG"], "cousin": [b"GAGGUAA"]}
    assert strongest_site(MotifMatrix("m", rows, "rna"), seeds) == expected


def test_a_prior_built_from_seed_matches_is_recognised(result):
    cohort = replace(result.cohort, pair_mirna=np.zeros(10, int), pair_gene=np.arange(10))
    utrs = {
        gene: b"CTACCTCA" if n < 9 or n == 19 else b"AAAA"
        for n, gene in enumerate(cohort.genes[:20])
    }
    shares = prior_sites(cohort, utrs, {cohort.mirnas[0]: [b"GAGGUAG"]})
    assert (*shares, shares.from_seeds) == (0.9, 0.1, True)


def test_unmatched_names_are_refused_and_few_utrs_give_an_empty_result(
    cli, result, result_dir, tmp_path
):
    simulate_utrs(result, tmp_path, 50, 0.0, seed=4)
    command = "group-motifs", result_dir, "--mirnas", tmp_path / "mirnas.fa", "-o", tmp_path / "o"
    utrs = write_fasta(tmp_path / "few.fa", {"NM_1": "ACGU" * 20})
    outcome = cli(*command, "--utrs", utrs)
    assert (outcome.status, "--gene-map" in outcome.err) == (1, True)
    (tmp_path / "map").write_text(f"transcript\tgene\nNM_1\t{result.cohort.genes[0]}\n")
    outcome = cli(*command, "--utrs", utrs, "--gene-map", tmp_path / "map")
    assert (outcome.status, "G1 is skipped" in outcome.err) == (0, True)
    assert (tmp_path / "o/group_motifs.tsv").read_text().count("\n") == 1
