"""How long Ctrl-C takes, sent at evenly spaced moments of long runs.

python -m benchmarks.interrupts [CASE...]
"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks import generate
from benchmarks.timing import MOTIFMIR

SEED, MOMENTS = 5, 8
_COHORT = " ".join(f"--{name}=cohort/{name}.tsv" for name in ("mrna", "mirna", "prior"))


class Case(NamedTuple):
    prepare: Callable[[Path, int, int], object]
    size: int
    command: str
    #: For a run with an empty kernel cache, the seconds over which to spread the moments.
    compiling: float = 0


CASES = {
    "discover": Case(generate.peaks, 100_000, "discover input.fa"),
    "groupmir": Case(generate.cohort, 10_000, f"groupmir {_COHORT} --iterations 150"),
    "scan": Case(generate.genome, 200, "scan motifs.meme input.fa"),
    "match": Case(generate.queries, 1000, "match queries.meme --against jaspar.meme"),
    "discover-compiling": Case(generate.peaks, 100, "discover input.fa", 5),
    "groupmir-compiling": Case(generate.cohort, 300, f"groupmir {_COHORT}", 8),
}


def seconds_to_stop(case: Case, folder: Path, moment: float) -> float | None:
    """None if the run was over before the signal could stop it."""
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "results" / "out"
        out.parent.mkdir()
        cache = {"MOTIFMIR_CACHE": f"{scratch}/cache"} if case.compiling else {}
        with subprocess.Popen(
            [MOTIFMIR, *case.command.split(), "-o", out],
            cwd=folder,
            env=os.environ | cache,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            time.sleep(moment)
            process.send_signal(signal.SIGINT)
            began, said = time.perf_counter(), process.communicate()[1]
        if process.returncode == 0:
            return None
        litter = set(out.parent.iterdir()) - {out}
        if process.returncode != 130 or "Traceback" in said or litter:
            raise RuntimeError(f"Status {process.returncode}, left {litter}: {said}")
        return time.perf_counter() - began


def whole_run(case: Case, folder: Path) -> float:
    began = time.perf_counter()
    command = [MOTIFMIR, *case.command.split(), "-o", "whole"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    for name in sys.argv[1:] or CASES:
        with tempfile.TemporaryDirectory() as scratch:
            case, folder = CASES[name], Path(scratch)
            case.prepare(folder, case.size, SEED)
            span = case.compiling or whole_run(case, folder)
            moments = [span * (number + 0.5) / MOMENTS for number in range(MOMENTS)]
            waits = {moment: seconds_to_stop(case, folder, moment) for moment in moments}
            said = (f"{wait:.2f} s at {at:.1f}" for at, wait in waits.items() if wait is not None)
            print(f"{name}: {', '.join(said)}", flush=True)


if __name__ == "__main__":
    main()
