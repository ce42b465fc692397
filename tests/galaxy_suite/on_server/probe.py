"""Loaded by every Python of the test installation, to record how each job of motifmir ran."""

import atexit
import json
import os
import sys
import threading
import time
from pathlib import Path

BEGAN, CPU_BEFORE = time.monotonic(), time.process_time()
largest_pool = 0


def on_new_thread(*_):
    """A pool numbers its threads from 0, in their names."""
    global largest_pool
    sys.setprofile(None)
    pool, _, number = threading.current_thread().name.rpartition("_")
    if pool.startswith("ThreadPoolExecutor"):
        largest_pool = max(largest_pool, int(number) + 1)


def record():
    cores_used = (time.process_time() - CPU_BEFORE) / (time.monotonic() - BEGAN)
    time.sleep(0.2)  # finished threads leave; the pools of BLAS and OpenMP stay
    native = len(list(Path("/proc/self/task").iterdir())) - threading.active_count()
    package, home = Path(sys.modules["motifmir"].__file__).parent, Path.home()
    facts = {
        "command": sys.argv[1],
        "home": str(home),
        "slots": int(os.environ["GALAXY_SLOTS"]),
        "largest_pool": largest_pool,
        "native_threads": native,
        "cores_used": cores_used,
        "writable": any(os.access(path, os.W_OK) for path in (package, *package.rglob("*"))),
        "uses_kernels": "motifmir.jit" in sys.modules,
        # A kernel that was compiled would have been saved in the only writable place.
        "compiled": [path.name for path in home.glob(".cache/motifmir/*")],
    }
    with Path(os.environ["MOTIFMIR_PROBE"]).open("a") as log:
        log.write(json.dumps(facts) + "\n")


if "MOTIFMIR_PROBE" in os.environ and any(a.endswith("bin/motifmir") for a in sys.orig_argv):
    threading.setprofile(on_new_thread)
    atexit.register(record)
