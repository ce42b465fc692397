"""Timing whole processes and single calls, for every benchmark."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

SHARED = Path(__file__).resolve().parents[2] / "shared"
MOTIFMIR = str(Path(sys.executable).with_name("motifmir"))
#: A run that takes longer than this is not repeated.
LONG_SECONDS = 3
# A process's peak memory starts at its parent's, so the parent must be a small one.
_LAUNCHER = """
import os, sys, time
output = os.POSIX_SPAWN_OPEN, 1, sys.argv[1], os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644
began = time.perf_counter()
child = os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ, file_actions=[output])
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:.2f} s wall, {self.cpu:.2f} s CPU, {self.megabytes:.0f} MB"


def time_process(
    command: Sequence[object],
    repeats: int = 1,
    folder: Path | None = None,
    output: str = os.devnull,
) -> Cost:
    """The cost of the run with the median wall time, in `folder`. Failure raises."""
    costs = []
    for _ in range(repeats):
        launch = [sys.executable, "-S", "-c", _LAUNCHER, output, *map(str, command)]
        ended = subprocess.run(launch, cwd=folder, capture_output=True, text=True)
        if ended.returncode:
            raise RuntimeError(f"{command} failed: {ended.stderr}")
        costs.append(Cost(*map(float, ended.stdout.split())))
    return sorted(costs)[len(costs) // 2]


def time_call(call: Callable[[], object], repeats: int = 5) -> float:
    """The shortest of several timings in seconds, after one call to warm caches."""
    call()
    timings = []
    for _ in range(repeats):
        began = time.perf_counter()
        call()
        timings.append(time.perf_counter() - began)
    return min(timings)
