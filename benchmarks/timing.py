"""Timing whole processes and single calls, for every benchmark."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

SHARED = Path(__file__).resolve().parents[2] / "shared"
MOTIFMIR = str(Path(sys.executable).with_name("motifmir"))


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:.2f} s wall, {self.cpu:.2f} s CPU, {self.megabytes:.0f} MB"


def time_process(command: Sequence[object], repeats: int = 1) -> Cost:
    """The cost of the run with the median wall time. Output is discarded; failure raises."""
    costs = []
    for _ in range(repeats):
        with tempfile.TemporaryFile() as errors:
            began = time.perf_counter()
            process = subprocess.Popen(map(str, command), stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - began
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                errors.seek(0)
                raise RuntimeError(f"{command} failed: {errors.read().decode()}")
        costs.append(Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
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
