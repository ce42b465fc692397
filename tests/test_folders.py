"""Results appear whole or not at all, and never at the cost of anything else."""

import csv
import io
import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifmir.account import Account
from motifmir.errors import InputError, OutputError
from motifmir.formats.folder import read_run_record, result_file, result_folder, run_record
from motifmir.formats.tsv import tsv_text

CRP = Path(__file__).parents[1] / "examples/crp.fa"
RECORD = run_record("test", {"seed": 1}, Account(), rhat=float("inf"))


def write(target, text, overwrite=False, meanwhile=lambda: None):
    with result_folder(target, RECORD, overwrite) as folder:
        (folder / "table.tsv").write_text(text)
        meanwhile()


def full_disk():
    raise OSError(28, "No space left on device")


def test_a_failure_leaves_nothing_and_harms_nothing(tmp_path):
    with pytest.raises(OutputError, match="No space left"):
        write(tmp_path / "out", "new", meanwhile=full_disk)
    assert not list(tmp_path.iterdir())
    write(tmp_path / "out", "old")
    with pytest.raises(OutputError, match="No space left"):
        write(tmp_path / "out", "new", True, full_disk)
    assert (tmp_path / "out/table.tsv").read_text() == "old"
    assert os.listdir(tmp_path) == ["out"]  # noqa: PTH208


def test_a_result_is_replaced_only_when_asked_and_only_if_it_is_all_ours(tmp_path):
    out = tmp_path / "out"
    write(out, "old")
    with pytest.raises(OutputError, match="--overwrite"):
        write(out, "new")
    (out / ".DS_Store").touch()
    write(out, "new", overwrite=True)
    (out / "notes.txt").write_text("mine")
    with pytest.raises(OutputError, match=r"notes\.txt"):
        write(out, "newer", overwrite=True)
    with pytest.raises(OutputError, match="not part of its result"):
        write(tmp_path, "newer", overwrite=True)
    assert (out / "table.tsv").read_text() == "new"


def test_of_two_runs_aimed_at_one_folder_the_first_to_finish_stands(tmp_path):
    with pytest.raises(OutputError):
        write(tmp_path / "out", "slow", meanwhile=lambda: write(tmp_path / "out", "quick"))
    assert (tmp_path / "out/table.tsv").read_text() == "quick"


def test_single_files_follow_the_same_rules(tmp_path):
    target = tmp_path / "out.tsv"
    with result_file(target, False) as path:
        path.write_text("old")
    with pytest.raises(OutputError), result_file(target, False):
        pass
    with pytest.raises(OutputError, match="No space left"), result_file(target, True) as path:
        path.write_text("new")
        full_disk()
    assert target.read_text() == "old" and list(tmp_path.iterdir()) == [target]


def test_run_records_are_strict_json_and_checked_when_read(tmp_path):
    write(tmp_path / "out", "")
    assert read_run_record(tmp_path / "out")["rhat"] is None
    for text, reason in (
        (json.dumps({"format_version": 99}), "newer"),
        ("{", "damaged"),
        ("[]", "damaged"),
    ):
        (tmp_path / "out/run.json").write_text(text)
        with pytest.raises(InputError, match=reason):
            read_run_record(tmp_path / "out")


@given(st.lists(st.text('=+-@"\t\r\n ab'), min_size=1, max_size=5))
def test_any_text_stays_one_cell_and_is_no_formula(texts):
    table = tsv_text({"name": texts, "number": list(range(len(texts)))})
    rows = list(csv.reader(io.StringIO(table), delimiter="\t"))[1:]
    for number, (text, (cell, index)) in enumerate(zip(texts, rows, strict=True)):
        assert index == str(number)
        assert cell.lstrip("'") == text.replace("\t", " ").replace("\r", " ").replace("\n", " ")
        assert cell in ("", "+", "-") or cell[0] not in "=+-@"


def test_errors_are_a_sentence_and_a_status(cli, tmp_path):
    bad = tmp_path / "bad.fa"
    bad.write_text(">a\nACGTACGT\n>b\nAC%%GT\n")
    outcome = cli("discover", bad, "-o", tmp_path / "out")
    assert outcome.status == 1 and outcome.err.count("\n") == 1
    assert "bad.fa" in outcome.err and "line 4" in outcome.err
    assert cli("discover", tmp_path / "absent.fa", "-o", tmp_path / "out").status == 1
    assert cli("discover", CRP, "-o", bad / "out").status == 1
    assert cli("discover", CRP).status == cli("unheard-of").status == 2
    assert list(tmp_path.iterdir()) == [bad]


def test_an_input_is_never_overwritten(cli, tmp_path):
    assert cli("simulate", "motifs", "-o", tmp_path / "in").status == 0
    fasta, motif = tmp_path / "in/sequences.fa", tmp_path / "in/true_motif.meme"
    outcome = cli("scan", motif, fasta, "-o", fasta, "--overwrite")
    assert outcome.status == 1 and "also an input" in outcome.err
    assert fasta.read_text().startswith(">")
