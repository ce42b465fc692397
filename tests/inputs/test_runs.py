"""The samplers' commands, from the files that people bring."""

import json

import pytest

from tests.inputs.making import fasta, other_strand, random_bases, save, two_bit

MOTIF = "TTGACCGGTAAC"
PEAKS = [(200 * n + 20, 200 * n + 120, "+-"[n % 2]) for n in range(40)]


def planted(n):
    bases, at = random_bases(200, n), 30 + n
    return bases[:at] + (other_strand(MOTIF) if n // 2 % 2 else MOTIF) + bases[at + len(MOTIF) :]


CHROMOSOME = "".join(map(planted, range(len(PEAKS))))


def cut(start, end, strand):
    return other_strand(CHROMOSOME[start:end]) if strand == "-" else CHROMOSOME[start:end]


def headed(header):
    return fasta({header.format(a, a + 1, b, strand): cut(a, b, strand) for a, b, strand in PEAKS})


INPUTS = {
    "bedtools": headed("peak::chr1:{0}-{2}({3})"),
    "samtools": headed("chr1:{1}-{2}{3}").replace("+\n", "\n").replace("-\n", "/rc\n"),
    "narrowPeak": [[1, a - 15, b + 40, ".", 0, strand, 5, -1, -1, 65] for a, b, strand in PEAKS],
}


@pytest.mark.parametrize("kind", INPUTS)
def test_every_site_cut_again_from_the_genome_is_the_reported_site(cli, tmp_path, kind):
    genome = save(tmp_path / "genome", two_bit({"chr1": CHROMOSOME}))
    options = ["--genome", genome] if kind == "narrowPeak" else []
    result = tmp_path / "result"
    assert (
        cli("discover", save(tmp_path / "peaks", INPUTS[kind]), *options, "-o", result).status == 0
    )
    header, *sites = (line.split("\t") for line in (result / "sites.tsv").read_text().splitlines())
    placed = [line.split("\t") for line in (result / "sites.bed").read_text().splitlines()]
    assert len(placed) >= len(PEAKS)
    assert {(row[0], row[5]) for row in placed} == {("chr1", "+"), ("chr1", "-")}
    again = [cut(int(row[1]), int(row[2]), row[5]) for row in placed]
    assert sorted(again) == sorted(site[header.index("site")] for site in sites)


@pytest.mark.slow
def test_raw_counts_and_the_whole_of_targetscan_need_no_option(cli, shared, tmp_path):
    data = shared / "data/mirna"
    outcome = cli(
        "groupmir",
        *("--mrna", data / "thyroid16/raw_mrna_counts.tsv.gz"),
        *("--mirna", data / "thyroid16/raw_mirna_counts.tsv.gz"),
        *("--prior", data / "reference/targetscan_conserved_hsa.tsv.gz"),
        *("-o", tmp_path / "result"),
    )
    assert (outcome.status, outcome.err.count("taken as raw counts")) == (0, 2)
    inputs = json.loads((tmp_path / "result/run.json").read_text())["inputs"]
    assert inputs["mrna"]["counts"]["rows read"] == 23_710
    edges = (tmp_path / "result/edges.tsv").read_text().count("\n") - 1
    assert edges >= inputs["prior"]["counts"]["candidate pairs"] > 10_000
