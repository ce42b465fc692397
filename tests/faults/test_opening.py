"""Saved results open whole in every later release; damaged and newer ones get a sentence.

format_1/ holds a result of each sampler. Never make them again to mend a failure here: a failure
means that users' folders would no longer open as they were.
"""

import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import motifmir
from motifmir.formats.folder import read_run_record
from motifmir.formats.groupmir_folder import TABLES
from motifmir.formats.motif_posterior import read_posterior
from motifmir.formats.run_file import FORMAT_VERSION
from tests.faults.programs import DATA, SEQUENCES

SAVED = Path(__file__).with_name("format_1")
LINKED = ["--utrs", DATA / "utrs.fa", "--mirnas", DATA / "mirnas.fa", "--iterations", 10]
#: Every command that opens a folder: the kind of folder, its other arguments, and its output.
OPENERS = [
    ("groups", "network", [], "out"),
    ("groups", "enrich", ["--gene-sets", DATA / "gene_sets.gmt"], "out.tsv"),
    ("groups", "group-motifs", LINKED, "out"),
    ("groups", "cytoscape", [], "out.cx2"),
    ("groups", "merge", None, "out"),
    ("motifs", "cytoscape", [], "out.cx2"),
    ("motifs", "match", [], "out.tsv"),
    ("motifs", "scan", [SEQUENCES], "out.tsv"),
    ("motifs", "merge", None, "out"),
]
EACH_OPENER = pytest.mark.parametrize("opener", OPENERS, ids=lambda each: "-".join(each[:2]))


def unpacked(kind, into):
    zipfile.ZipFile(SAVED / f"{kind}.zip").extractall(into / kind)
    return into / kind


def run(cli, opener, folder):
    _, command, more, output = opener
    return cli(command, folder, *([folder] if more is None else more), "-o", folder.parent / output)


def table(path):
    return pd.read_csv(path, sep="\t")


def edit_record(folder, edit):
    record = json.loads((folder / "run.json").read_text())
    edit(record)
    (folder / "run.json").write_text(json.dumps(record))


def cut(path):
    """At the end of a line, where a reader would notice nothing."""
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[: len(lines) // 2]))


def test_saved_groups_give_the_tables_that_they_held(cli, tmp_path):
    folder = unpacked("groups", tmp_path)
    edit_record(folder, lambda record: record.update(version="0.0.1"))
    assert cli("network", folder, "-o", tmp_path / "again").status == 0
    for name in (*TABLES, "enrichment", "network_edges"):
        held, again = (table(each / f"{name}.tsv") for each in (folder, tmp_path / "again"))
        assert len(held) > 0
        pd.testing.assert_frame_equal(again[held.columns], held)
    assert "sim-miR-1" in (tmp_path / "again/report.html").read_text()
    found = motifmir.enrich(folder, DATA / "gene_sets.gmt")
    held = table(folder / "enrichment.tsv")
    assert found["term"].tolist() == held["term"].tolist()
    assert found["pvalue"].tolist() == pytest.approx(held["pvalue"].tolist(), rel=1e-4, abs=0)


def test_saved_motifs_give_the_motifs_and_draws_that_they_held(tmp_path):
    folder = unpacked("motifs", tmp_path)
    held, trace = table(folder / "motifs.tsv"), table(folder / "trace.tsv")
    for name in ("motifs.meme", "motifs.xml"):
        motifs = motifmir.read_motifs(folder / name, motifmir.Account())
        assert [motif.width for motif in motifs] == held["width"].tolist()
    saved = read_posterior(folder, read_run_record(folder))
    assert saved.sequences.letters == motifmir.load_sequences(SEQUENCES, motifmir.Account()).letters
    (motif,) = saved.motifs
    draws = [value for chain in motif.chains for value in chain.trace[:, 0]]
    assert draws == pytest.approx(trace["log_posterior"].tolist(), rel=1e-5)


@pytest.mark.parametrize(
    ("kind", "name", "ends"),
    [("groups", "network_edges", ["source", "target"]), ("motifs", "sites", ["motif", "sequence"])],
)
def test_saved_results_give_the_network_that_they_held(cli, tmp_path, kind, name, ends):
    folder = unpacked(kind, tmp_path)
    assert cli("cytoscape", folder, "-o", tmp_path / "out.cx2").status == 0
    aspects = {}
    for aspect in json.loads((tmp_path / "out.cx2").read_text()):
        aspects |= aspect
    names = {node["id"]: node["v"]["name"] for node in aspects["nodes"]}
    pairs = {(names[edge["s"]], names[edge["t"]]) for edge in aspects["edges"]}
    assert pairs == set(table(folder / f"{name}.tsv")[ends].itertuples(index=False))
    assert len(pairs) > 20


@pytest.mark.parametrize(
    "opener", [each for each in OPENERS if each[1] != "merge"], ids=lambda each: each[1]
)
def test_every_command_opens_a_saved_result(cli, tmp_path, opener):
    outcome = run(cli, opener, unpacked(opener[0], tmp_path))
    assert outcome.status == 0, outcome.err


def test_tables_that_a_later_release_would_compute_differently_are_refused(cli, tmp_path):
    folder = unpacked("groups", tmp_path)
    edit_record(folder, lambda record: record.update(version="0.0.1"))
    edges = table(folder / "edges.tsv")
    edges.assign(score=edges["score"] * 1.01).to_csv(folder / "edges.tsv", sep="\t", index=False)
    outcome = cli("network", folder, "-o", tmp_path / "out")
    assert outcome.status == 1 and "open this result with version 0.0.1" in outcome.err


DAMAGE = {
    "newer motifmir": lambda f: edit_record(
        f, lambda r: r.update(format_version=FORMAT_VERSION + 1)
    ),
    "has no run.json": lambda f: (f / "run.json").unlink(),
    "run.json is damaged.": lambda f: cut(f / "run.json"),
    "it lacks settings": lambda f: edit_record(f, lambda r: r.pop("settings")),
    "its inputs cannot be read": lambda f: edit_record(
        f, lambda r: r.update(inputs={"mrna": {"file": 3}})
    ),
    "posterior.npz is damaged": lambda f: cut(f / "posterior.npz"),
}


@EACH_OPENER
@pytest.mark.parametrize("message", DAMAGE)
def test_a_damaged_or_newer_folder_is_a_sentence(cli, tmp_path, opener, message):
    folder = unpacked(opener[0], tmp_path)
    DAMAGE[message](folder)
    outcome = run(cli, opener, folder)
    assert outcome.status == 1 and message in outcome.err and outcome.err.count("\n") == 1
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize("name", ["sites.tsv", "motifs.tsv", "motifs.meme"])
def test_a_table_cut_short_is_noticed_but_windows_line_ends_do_no_harm(cli, tmp_path, name):
    path = unpacked("motifs", tmp_path) / name
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert cli("cytoscape", path.parent, "-o", tmp_path / "whole.cx2").status == 0
    cut(path)
    assert f"{name} is damaged" in cli("cytoscape", path.parent, "-o", tmp_path / "cut.cx2").err


@pytest.fixture(scope="module")
def groups(tmp_path_factory):
    folder = unpacked("groups", tmp_path_factory.mktemp("saved"))
    return folder, (folder / "posterior.npz").read_bytes()


@given(data=st.data())
def test_any_changed_bit_of_the_draws_is_noticed(groups, data):
    folder, draws = groups[0], bytearray(groups[1])
    draws[data.draw(st.integers(0, len(draws) - 1))] ^= 1 << data.draw(st.integers(0, 7))
    (folder / "posterior.npz").write_bytes(draws)
    with pytest.raises(motifmir.InputError, match=r"posterior\.npz is damaged"):
        motifmir.read_groups(folder)
