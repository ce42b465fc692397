"""Each file is what its name says, in a form that its readers take."""

import bz2
import gzip
import lzma
import shutil
from pathlib import Path

import pytest

from motifmir.formats.bed import chromosome_cells
from tests.inputs.making import fasta, other_strand, random_bases, save

DATA = Path(__file__).parents[1] / "tools/wrappers/test-data"
SCAN = "scan", DATA / "motif.jaspar", DATA / "sequences.fa"
TARGETS = "targets", "--mirnas", DATA / "mirnas.fa", "--utrs", DATA / "utrs.fa"
COMMANDS = {
    "sites.tsv": SCAN,
    "sites.bed": SCAN,
    "sites.gff3": SCAN,
    "names.tsv": ("match", DATA / "motif.jaspar"),
    "peaks.fa": ("sequences", DATA / "peaks.bed", "--genome", DATA / "genome.fa"),
    "prior.tsv": TARGETS,
}


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize(("ending", "library"), [(".gz", gzip), (".bz2", bz2), (".XZ", lzma)])
def test_a_file_is_compressed_as_its_name_says(cli, tmp_path, name, ending, library):
    plain, packed = tmp_path / name, tmp_path / (name + ending)
    assert [cli(*COMMANDS[name], "-o", path).status for path in (plain, packed)] == [0, 0]
    assert library.decompress(packed.read_bytes()) == plain.read_bytes() != b""


def test_a_dash_is_standard_output(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli(*SCAN, "-o", "sites.tsv")
    assert cli(*SCAN, "-o", "-").out == (tmp_path / "sites.tsv").read_text()
    assert not (tmp_path / "-").exists()


@pytest.mark.parametrize("name", ["sites.xlsx", "sites.csv.gz", "sites.zip"])
def test_a_name_that_promises_another_format_is_refused(cli, tmp_path, name):
    outcome = cli(*SCAN, "-o", tmp_path / name)
    assert (outcome.status, "tab-separated" in outcome.err) == (2, True)
    assert not list(tmp_path.iterdir())


def test_the_list_of_target_sites_never_replaces_an_input(cli, tmp_path):
    utrs = shutil.copy(DATA / "utrs.fa", tmp_path)
    outcome = cli(*TARGETS[:-1], utrs, "-o", tmp_path / "prior", "--sites", utrs, "--overwrite")
    assert (outcome.status, "a file of its own" in outcome.err) == (2, True)
    assert Path(utrs).read_bytes() == (DATA / "utrs.fa").read_bytes()


def test_bed_keeps_names_unless_they_would_be_skipped_or_run():
    kept = ["chr1", "-35_box", "+1", "@read", 'a"b', "a#1", "tracker", "peak(2)"]
    assert chromosome_cells(kept) == kept
    assert chromosome_cells(["#1", "track", "=A1", "@SUM(1)", "-2+cmd|x!A0", '"=A1"']) == [
        "%231", "%74rack", "%3DA1", "%40SUM(1)", "%2D2+cmd|x!A0", '%22=A1"',
    ]  # fmt: skip


@pytest.mark.parametrize("command", ["discover", "scan"])
def test_bed_can_be_cut_from_the_fasta_whatever_the_names(cli, tmp_path, command):
    word, names = "CCACCAGGTGGCAG", ["-35", "+1", 'a"b', "#7", *(f"s{n}" for n in range(16))]
    records = {
        name: random_bases(20 + n, n) + word + random_bases(30, 99 + n)
        for n, name in enumerate(names)
    }
    sequences = save(tmp_path / "in.fa", fasta(records))
    if command == "scan":
        cli("scan", DATA / "motif.jaspar", sequences, "-o", tmp_path / "sites.bed")
    else:
        cli("discover", sequences, "--motifs", 1, "--width", len(word), "-o", tmp_path / "out")
    records["%237"] = records.pop("#7")
    (bed,) = tmp_path.rglob("sites.bed")
    rows = [line.split("\t") for line in bed.read_text().splitlines()]
    cuts = {(row[0], records[row[0]][int(row[1]) : int(row[2])]) for row in rows}
    assert {name for name, cut in cuts if cut in (word, other_strand(word))} == records.keys()


@pytest.mark.parametrize("kind", ["jaspar", "transfac"])
def test_protein_in_formats_for_dna_is_refused_before_sampling(cli, tmp_path, monkeypatch, kind):
    monkeypatch.setattr("motifmir.motifs.discovery.analyse", None)
    proteins = save(tmp_path / "p.fa", ">a\nMKVLEEWQRPLFHS\n>b\nGDMKVLEEWQTTYA\n")
    outcome = cli("discover", proteins, "--motifs", 1, "--format", kind, "-o", tmp_path / "out")
    assert (outcome.status, "motifs.meme" in outcome.err) == (2, True)
    assert list(tmp_path.iterdir()) == [proteins]
