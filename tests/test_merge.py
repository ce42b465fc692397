"""Chains run apart and merged equal one run of them all, and what does not belong is refused."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from motifmir.cli._main import main
from motifmir.cohort.load import load_cohort
from motifmir.errors import InputError
from motifmir.formats.groupmir_folder import write_groups
from motifmir.groupmir.run import find_groups
from motifmir.mcmc.settings import Sampling
from motifmir.merging import merge

DATA = Path(__file__).resolve().parents[1] / "tools" / "wrappers" / "test-data"
MRNA, MIRNA, PRIOR = (DATA / f"{n}.tsv" for n in ("gene_counts", "mirna_counts", "predictions"))
COMMANDS = {
    "groupmir": ["groupmir", "--mrna", MRNA, "--mirna", MIRNA, "--prior", PRIOR],
    "discover": ["discover", DATA / "sequences.fa", "--motifs", 2],
}
CHAINS = 3


def run(folder, command, *more):
    arguments = [*COMMANDS[command], "--iterations", 60, *more, "-o", folder]
    assert main(list(map(str, arguments))) == 0
    return folder


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """For each command, a folder holding the runs 0, 1, 2 of one chain each, and "all"."""
    folders = {command: tmp_path_factory.mktemp(command) for command in COMMANDS}
    for command, folder in folders.items():
        run(folder / "all", command, "--chains", CHAINS)
        for index in range(CHAINS):
            run(folder / str(index), command, "--chain-index", index, "--threads", 1)
    return folders


def tables(folder):
    return {path.name: path.read_text() for path in folder.glob("*.tsv")}


def record(folder):
    return json.loads((folder / "run.json").read_text())


def refusal(cli, tmp_path, *arguments, status=1):
    outcome = cli("merge", *arguments, "-o", tmp_path / "merged")
    assert outcome.status == status
    assert not (tmp_path / "merged").exists()
    return outcome.err


@pytest.mark.parametrize("command", COMMANDS)
def test_merged_chains_give_the_tables_of_one_run(cli, runs, tmp_path, command):
    folder, merged = runs[command], tmp_path / "merged"
    outcome = cli("merge", folder / "2", folder / "0", folder / "1", "-o", merged)
    assert outcome.status == 0
    assert "Merged 3 chains." in outcome.err
    assert "trace.tsv" in tables(merged)
    assert tables(merged) == tables(folder / "all")
    for key in ("convergence", "inputs", "files"):
        assert record(merged)[key] == record(folder / "all")[key]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_merged_result_takes_more_chains_but_not_its_own(cli, runs, tmp_path, command):
    folder, first = runs[command], tmp_path / "first"
    assert cli("merge", folder / "0", folder / "1", "-o", first).status == 0
    assert "same chain, number 1" in refusal(cli, tmp_path, first, folder / "1")
    assert cli("merge", folder / "2", first, "-o", tmp_path / "second").status == 0
    assert tables(tmp_path / "second") == tables(folder / "all")


@settings(max_examples=6)
@given(order=st.permutations(range(CHAINS)))
def test_the_order_of_the_folders_does_not_matter(runs, order):
    merged = merge([runs["groupmir"] / str(index) for index in order])
    assert merged.record["chain_indices"] == list(range(CHAINS))
    assert merged.record["convergence"] == merge(
        [runs["groupmir"] / str(index) for index in range(CHAINS)]
    ).record["convergence"]  # fmt: skip


def test_files_may_have_other_names_and_runs_may_be_drawn_differently(cli, runs, tmp_path):
    renamed = shutil.copy(MRNA, tmp_path / "renamed.txt")
    sets = ["--gene-sets", DATA / "gene_sets.gmt"]
    other = run(
        tmp_path / "1", "groupmir", "--chain-index", 1, "--mrna", renamed, "--threshold", 0.5, *sets
    )
    assert cli("merge", runs["groupmir"] / "0", other, "-o", tmp_path / "merged", *sets).status == 0
    assert "first module" in (tmp_path / "merged" / "enrichment.tsv").read_text()
    assert record(tmp_path / "merged")["inputs"]["gene_sets"]["file"] == "gene_sets.gmt"


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("other", ["0", "all"])
def test_the_same_chain_twice_is_refused(cli, runs, tmp_path, command, other):
    message = refusal(cli, tmp_path, runs[command] / "0", runs[command] / other)
    assert "the same chain, number 0" in message


@pytest.mark.parametrize(
    ("command", "change", "cause"),
    [
        ("groupmir", ["--seed", 2], "seed is 1 in the first and 2 in the second"),
        ("groupmir", ["--iterations", 40], "iterations is 60 in the first and 40"),
        ("groupmir", ["--top-genes", 100], "top-genes is the default in the first and 100"),
        ("groupmir", ["--samples", DATA / "samples.tsv"], "their samples files differ"),
        ("discover", ["--max-width", 20], "max-width is 30 in the first and 20"),
        ("discover", ["--control", DATA / "control.fa"], "their control files differ"),
    ],
)
def test_other_settings_or_inputs_are_refused(cli, runs, tmp_path, command, change, cause):
    other = run(tmp_path / "other", command, "--chain-index", 1, *change)
    assert cause in refusal(cli, tmp_path, runs[command] / "0", other)


def test_a_changed_file_of_the_same_name_is_refused(cli, runs, tmp_path):
    changed = tmp_path / PRIOR.name
    changed.write_text("".join(PRIOR.read_text().splitlines(keepends=True)[:-1]))
    other = run(tmp_path / "other", "groupmir", "--chain-index", 1, "--prior", changed)
    assert "their prior files differ" in refusal(cli, tmp_path, runs["groupmir"] / "0", other)


def test_data_that_no_checksum_covers_is_compared_itself(tmp_path):
    cohort = load_cohort(MRNA, MIRNA, PRIOR)
    for index, data in enumerate([cohort, replace(cohort, mrna=cohort.mrna[::-1].copy())]):
        result = find_groups(data, sampling=Sampling(iterations=10, chain_index=index))
        write_groups(result, tmp_path / str(index))
    with pytest.raises(InputError, match="different inputs"):
        merge([tmp_path / "0", tmp_path / "1"])


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"version": "0.0.1"}, "made by motifmir 0.0.1"),
        ({"command": "simulate motifs"}, "does not hold a result of discover or groupmir"),
        ({"settings": None}, "run.json is damaged"),
        ({"inputs": []}, "run.json is damaged"),
    ],
)
def test_a_foreign_or_damaged_record_is_refused(cli, runs, tmp_path, edit, cause):
    other = shutil.copytree(runs["groupmir"] / "1", tmp_path / "other")
    (other / "run.json").write_text(json.dumps(record(other) | edit))
    assert cause in refusal(cli, tmp_path, runs["groupmir"] / "0", other)


@pytest.mark.parametrize("command", COMMANDS)
def test_damaged_draws_are_refused(cli, runs, tmp_path, command):
    other = shutil.copytree(runs[command] / "1", tmp_path / "other")
    (other / "posterior.npz").write_bytes((other / "posterior.npz").read_bytes()[:1000])
    assert "posterior.npz is damaged" in refusal(cli, tmp_path, runs[command] / "0", other)


def test_what_cannot_be_merged_is_named(cli, runs, tmp_path):
    groups, motifs = runs["groupmir"], runs["discover"]
    assert "different commands" in refusal(cli, tmp_path, groups / "0", motifs / "1")
    assert "not a result folder" in refusal(cli, tmp_path, groups / "0", tmp_path / "absent")
    assert "at least two" in refusal(cli, tmp_path, groups / "0", status=2)
    for folder, option in ((groups, "--format=jaspar"), (motifs, "--threshold=0.5")):
        message = refusal(cli, tmp_path, folder / "0", folder / "1", option, status=2)
        assert "for results of" in message


def test_a_chain_is_never_replaced_by_the_merged_result(cli, runs):
    first, second = runs["groupmir"] / "0", runs["groupmir"] / "1"
    assert cli("merge", first, second, "-o", first, "--overwrite").status == 2
    assert record(first)["settings"]["chain_index"] == 0
