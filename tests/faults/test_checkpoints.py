"""A long GroupMiR run that is stopped continues to the very same tables."""

import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import motifmir
from motifmir.cli._main import main
from motifmir.groupmir import convergence
from motifmir.groupmir import run as groupmir_run
from motifmir.mcmc import checkpoint, remote
from motifmir.mcmc.checkpoint import Checkpoint
from tests.faults.programs import GROUPMIR, MIRNA, MRNA, PRIOR, ending, started, tables

RUN = [*GROUPMIR, "--iterations", 100, "--chains", 2, "--checkpoint-every", 0.001]
KILL_AFTER_SAVING = """
from motifmir.mcmc.checkpoint import Checkpoint
save = Checkpoint.save
Checkpoint.save = lambda self: (save(self), os.kill(os.getpid(), signal.SIGKILL))
"""


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    out = tmp_path_factory.mktemp("whole") / "out"
    assert main([*map(str, RUN), "--checkpoint-every=0", "-o", str(out)]) == 0
    return tables(out)


@pytest.fixture(scope="module")
def left_by_a_kill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    with started(*RUN, "-o", folder / "out", first=KILL_AFTER_SAVING) as process:
        assert ending(process)[0] == -signal.SIGKILL
    (left,) = folder.iterdir()
    return left


@pytest.fixture
def saved(left_by_a_kill, tmp_path):
    return Path(shutil.copy(left_by_a_kill, tmp_path))


def test_the_same_command_continues_and_then_tidies_up(cli, saved, tmp_path, expected):
    outcome = cli(*RUN, "--threads", 1, "-o", tmp_path / "out")
    assert f"Continuing from {saved}" in outcome.err
    assert tables(tmp_path / "out") == expected
    assert list(tmp_path.iterdir()) == [tmp_path / "out"]


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b[:-9] + bytes([b[-9] ^ 1]) + b[-8:]],
    ids=["empty", "cut", "one bit"],
)
def test_a_damaged_checkpoint_is_not_used(cli, saved, tmp_path, expected, damage):
    saved.write_bytes(damage(saved.read_bytes()))
    assert "is damaged; starting afresh" in cli(*RUN, "-o", tmp_path / "out").err
    assert tables(tmp_path / "out") == expected and not saved.exists()


@pytest.mark.parametrize(
    "change", [["--seed", 2], ["--iterations", 90], ["--top-genes", 100], ["--alpha", 2], []]
)
def test_another_runs_checkpoint_is_left_alone(cli, saved, tmp_path, monkeypatch, change):
    if not change:
        monkeypatch.setattr(checkpoint, "program_digest", lambda: "a later release")
    before, outcome = saved.read_bytes(), cli(*RUN, *change, "-o", tmp_path / "out")
    assert outcome.status == 0 and "other inputs, settings or software" in outcome.err
    assert saved.read_bytes() == before


def test_the_checkpoint_outlasts_a_result_that_cannot_be_written(cli, saved, tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    before, outcome = saved.read_bytes(), cli(*RUN, "-o", tmp_path / "out")
    assert outcome.status == 1 and outcome.err.count("without further checkpoints") == 1
    assert f"again to continue from {saved}" in outcome.err
    assert list(tmp_path.iterdir()) == [saved] and saved.read_bytes() == before


def test_a_short_run_saves_nothing(cli, tmp_path, monkeypatch):
    for costly in ("save", "_identity"):
        monkeypatch.setattr(Checkpoint, costly, lambda _: pytest.fail("Not in a short run."))
    assert cli(*RUN, "--checkpoint-every", 3600, "-o", tmp_path / "out").status == 0


@pytest.mark.parametrize(("model", "elsewhere"), [("default", False), ("paper", True)])
def test_a_run_of_many_rounds_may_stop_anywhere(tmp_path, monkeypatch, model, elsewhere):
    """Each start gets only a few saves further, so the run ends only if they really continue."""
    monkeypatch.setattr(groupmir_run, "FIRST_BURN_IN", 20)
    monkeypatch.setattr(groupmir_run, "FIRST_KEPT", 8)
    monkeypatch.setattr(groupmir_run, "PILOT_BURN_IN", 1)
    monkeypatch.setattr(groupmir_run, "PILOT_KEPT", 1)
    monkeypatch.setattr(convergence, "MAX_RHAT", 0)
    monkeypatch.setattr(checkpoint, "_WORK_PER_SAVE", 0)
    monkeypatch.setattr(remote, "SECONDS_PER_TRIP", 0)
    cohort, sampling = motifmir.load_cohort(MRNA, MIRNA, PRIOR), motifmir.Sampling(chains=2)
    settings = motifmir.GroupMirSettings(model, max_iterations=112)
    whole = motifmir.find_groups(cohort, settings, sampling)
    assert whole.record["iterations"] == 112

    class Stopping(Checkpoint):
        saves = 0

        def save(self):
            super().save()
            self.saves += 1
            if self.saves == 13:
                raise KeyboardInterrupt

    told = []
    for _ in range(30):
        try:
            with (
                Stopping(tmp_path / "out", 1e-9, told.append) as kept,
                ThreadPoolExecutor() as pool,
            ):
                executor = pool if elsewhere else None
                result = motifmir.find_groups(cohort, settings, sampling, None, executor, kept)
            break
        except KeyboardInterrupt:
            continue
    assert sum(line.startswith("Continuing") for line in told) >= 3
    assert result.trace.equals(whole.trace) and result.edges.equals(whole.edges)
    assert result.record == whole.record and not list(tmp_path.iterdir())
