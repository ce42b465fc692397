"""Loaded by every Python of the test installation, to record how each job of motifmir ran."""

import atexit
import json
import os
import sys
import time
from pathlib import Path

BEGAN, CPU_BEFORE = time.monotonic(), time.process_time()
most_threads = 0


def count_threads(starting=0):
    """The kernel's count, which includes the pools of BLAS and OpenMP."""
    global most_threads
    most_threads = max(most_threads, len(list(Path("/proc/self/task").iterdir())) + starting)


def on_event(event, _):
    if event in ("_thread.start_new_thread", "_thread.start_joinable_thread"):
        count_threads(starting=1)


def record():
    count_threads()
    package, home = Path(sys.modules["motifmir"].__file__).parent, Path.home()
    facts = {
        "command": sys.argv[1],
        "home": str(home),
        "slots": int(os.environ["GALAXY_SLOTS"]),
        "threads": most_threads,
        "cores_used": (time.process_time() - CPU_BEFORE) / (time.monotonic() - BEGAN),
        "writable": any(os.access(path, os.W_OK) for path in (package, *package.rglob("*"))),
        "uses_kernels": "motifmir.jit" in sys.modules,
        # A kernel that was compiled would have been saved in the only writable place.
        "compiled": [path.name for path in home.glob(".cache/motifmir/*")],
    }
    with Path(os.environ["MOTIFMIR_PROBE"]).open("a") as log:
        log.write(json.dumps(facts) + "\n")


if "MOTIFMIR_PROBE" in os.environ and any(a.endswith("bin/motifmir") for a in sys.orig_argv):
    sys.addaudithook(on_event)
    atexit.register(record)
