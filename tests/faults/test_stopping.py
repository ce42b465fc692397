"""Ctrl-C, a kill, a full disk and a rival run, each through the real command."""

import os
import resource
import signal
import subprocess
from pathlib import Path

import pytest

from motifmir.formats import folder as folders
from motifmir.formats import staging
from tests.faults.programs import DISCOVER, GROUPMIR, SCAN, contents, ending, started

BRIEF = ["--iterations", 20, "--chains", 1]
OUTPUTS = pytest.mark.parametrize("command", [[*DISCOVER, *BRIEF], SCAN], ids=["folder", "file"])
#: Changes both commands' results.
OTHER = ["--top", 40]
ON_CALLING = """
import {module}
def noted(*arguments, original={module}.{name}):
    {action}
    return original(*arguments)
{module}.{name} = noted
"""
ANNOUNCE = "print(flush=True)"
#: Does `action` when the first file of the result has been written.
ON_WRITING = """
import contextlib
def be_stuck():  # as in a compiler or a library, where Python cannot raise an interrupt
    while True:
        with contextlib.suppress(KeyboardInterrupt):
            print(flush=True)
            time.sleep(3600)
def audit(event, arguments, opened=[]):
    is_ours = event in ("open", "os.link") and str(arguments[0]).startswith({place!r})
    if is_ours and ".partial" in str(arguments[0]):
        opened.append(event)
        if len(opened) == 2:
            {action}
sys.addaudithook(audit)
"""
#: Prints what a kill would leave of the result, before every step that touches a file.
WATCHING = """
import hashlib, pathlib
def audit(event, arguments, busy=[]):
    if event.startswith(("open", "os.", "shutil.", "ctypes.")) and not busy:
        if ".partial" in str(arguments) or {place!r} in str(arguments):
            busy.append(1)
            place = pathlib.Path({place!r})
            files = sorted(p for p in [place, *place.rglob("*")] if p.is_file())
            print(hashlib.sha256(b"".join(p.read_bytes() for p in files)).hexdigest())
            busy.clear()
sys.addaudithook(audit)
import atexit; atexit.register(audit, "open", ".partial")
"""


def on_writing(folder, action):
    return ON_WRITING.format(place=str(folder), action=action)


def interrupted(process, request=signal.SIGINT):
    process.send_signal(request)
    status, said = ending(process, patience=20)
    return status == 130 and said.endswith("Interrupted.\n")


@pytest.mark.parametrize(
    ("command", "module", "stop"),
    [
        (DISCOVER, "motifmir.motifs.chain", signal.SIGINT),
        (GROUPMIR, "motifmir.mcmc.chains", signal.SIGTERM),
    ],
)
def test_an_interrupt_stops_sampling_and_leaves_nothing(tmp_path, command, module, stop):
    name = "MotifChain.advance" if command is DISCOVER else "advance_until"
    first = ON_CALLING.format(module=module, name=name, action=ANNOUNCE)
    arguments = [*command, "--iterations", 3_000_000, "-o", tmp_path / "out"]
    with started(*arguments, first=first) as process:
        process.stdout.readline()
        assert interrupted(process, stop)
    assert not list(tmp_path.iterdir())


def test_an_interrupt_stops_compiling(tmp_path):
    cold = os.environ | {"MOTIFMIR_CACHE": str(tmp_path / "cache")}
    with started(*GROUPMIR, "-o", tmp_path / "out", env=cold) as process:
        assert any("Compiling" in line for line in process.stderr)
        assert interrupted(process)
    assert not (tmp_path / "out").exists()


@OUTPUTS
def test_an_interrupt_that_python_cannot_raise_still_stops_and_tidies(cli, tmp_path, command):
    cli(*command, "-o", tmp_path / "out")
    before, again = contents(tmp_path), [*command, *OTHER, "-o", tmp_path / "out", "--overwrite"]
    with started(*again, first=on_writing(tmp_path, "be_stuck()")) as process:
        process.stdout.readline()
        assert len(list(tmp_path.iterdir())) == 2
        assert interrupted(process)
    assert contents(tmp_path) == before


@OUTPUTS
def test_a_kill_while_writing_leaves_no_result_and_no_obstacle(cli, tmp_path, command):
    kill = on_writing(tmp_path, "os.kill(os.getpid(), signal.SIGKILL)")
    with started(*command, "-o", tmp_path / "out", first=kill) as process:
        assert ending(process)[0] == -signal.SIGKILL
    (left,) = tmp_path.iterdir()
    assert left.name.startswith(".") and not (left / "run.json").exists()
    assert cli(*command, "-o", tmp_path / "out").status == 0


@OUTPUTS
def test_at_every_step_of_overwriting_a_kill_would_leave_a_whole_result(cli, tmp_path, command):
    out = tmp_path / "out"
    cli(*command, "-o", out)
    watch = WATCHING.format(place=str(out))
    with started(*command, *OTHER, "-o", out, "--overwrite", first=watch) as process:
        states = process.communicate()[0].split()
    assert process.returncode == 0 and len(states) > 3
    assert set(states) == {states[0], states[-1]} and states[0] != states[-1]
    assert list(tmp_path.iterdir()) == [out]


def test_overwriting_where_folders_cannot_be_swapped(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(staging, "_RENAME_EXCHANGE", -1)  # refused, as on a network disk
    command = ["simulate", "motifs", "-o", tmp_path / "out", "--overwrite"]
    results = [(cli(*command, "--seed", seed).status, contents(tmp_path)) for seed in (1, 2, 1)]
    assert results[0] == results[2] != results[1] and results[1][0] == 0


@OUTPUTS
def test_a_full_disk_is_a_sentence_and_spares_the_earlier_result(cli, tmp_path, command):
    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    out = tmp_path / "out"
    cli(*command, "-o", out)
    before = contents(tmp_path)
    with started(*command, *OTHER, "-o", out, "--overwrite", preexec_fn=little_room) as process:
        status, said = ending(process)
    assert status == 1 and said.endswith(f"Error: Cannot write {out}: File too large.\n")
    assert contents(tmp_path) == before


@pytest.mark.slow
@pytest.mark.parametrize("command", [[*DISCOVER, "--format=jaspar"], [*GROUPMIR, "--xgmml"]])
def test_no_writer_overlooks_a_full_disk(cli, tmp_path, monkeypatch, command):
    command = [*command, *BRIEF, "--figure-format=svg", "--figure-format=pdf", "-o"]
    assert cli(*command, tmp_path / "whole").status == 0
    names = {path.suffix: path for path in sorted((tmp_path / "whole").rglob("*.*"))}.values()
    mkdir = Path.mkdir
    monkeypatch.setattr(folders, "_check_value", lambda path: 0)  # /dev/full never ends
    for name in (path.relative_to(tmp_path / "whole") for path in names):

        def with_no_room(folder, *arguments, name=name, **options):
            mkdir(folder, *arguments, **options)
            inside = folder.name == name.parent.name or (
                folder.suffix == ".partial" and not name.parent.name
            )
            if inside and not (folder / name.name).exists():
                (folder / name.name).symlink_to("/dev/full")

        monkeypatch.setattr(Path, "mkdir", with_no_room)
        outcome = cli(*command, tmp_path / "out")
        assert outcome.status == 1 and "No space left" in outcome.err, name
        assert list(tmp_path.iterdir()) == [tmp_path / "whole"]


@OUTPUTS
@pytest.mark.parametrize("overwrite", [[], ["--overwrite"]])
def test_two_runs_aimed_at_one_place_leave_one_whole_result(cli, tmp_path, command, overwrite):
    both, alone = tmp_path / "both", tmp_path / "alone"
    pause = on_writing(both, f"{ANNOUNCE}; input()")
    with started(
        *command, *overwrite, "-o", both / "out", first=pause, stdin=subprocess.PIPE
    ) as slow:
        slow.stdout.readline()
        assert cli(*command, *OTHER, *overwrite, "-o", both / "out").status == 0
        slow.stdin.write("\n")
        status, said = ending(slow)
    assert (status, "already exists" in said) == ((0, False) if overwrite else (1, True))
    cli(*command, *([] if overwrite else OTHER), "-o", alone / "out")
    assert contents(both) == contents(alone)


def test_simultaneous_first_runs_share_the_cache_and_compile_only_their_own(tmp_path):
    cold = {"env": os.environ | {"MOTIFMIR_CACHE": str(tmp_path / "cache")}}
    with (
        started(*SCAN, "-o", tmp_path / "first", **cold) as first,
        started(*SCAN, "-o", tmp_path / "second", **cold) as second,
    ):
        endings = [ending(first), ending(second)]
    assert [status for status, _ in endings] == [0, 0]
    assert max(said.count("Compiling") for _, said in endings) == 1
    with started(*SCAN, "-o", tmp_path / "third", **cold) as third:
        assert "Compiling" not in ending(third)[1]
    assert len({contents(tmp_path / name) for name in ("first", "second", "third")}) == 1
    kept = " ".join(path.name for path in (tmp_path / "cache").iterdir())
    assert "scanning" in kept
    assert not any(word in kept for word in ("partial", "groupmir", "matching", "motifs.chain"))
