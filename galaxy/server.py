"""Run a Galaxy on this computer with motifmir's tools, until Ctrl-C. `make galaxy` calls this.

Run it with the Python that has Galaxy installed.
"""

import argparse
import contextlib
import fcntl
import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import requests
from bioblend.galaxy import GalaxyInstance
from configuration import HERE, admin_key, configure
from content import load_examples, load_workflows, user_key

SECONDS_TO_START = 900
SECONDS_TO_STOP = 15
STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
WORKER = (
    "--app galaxy.celery worker --pool threads --concurrency 2 --loglevel INFO "
    "--queues celery,galaxy.internal,galaxy.external"
)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--state", type=Path, required=True, help="folder that keeps the data")
    parser.add_argument("--programs", type=Path, required=True, help="folder that has motifmir")
    parser.add_argument("--port", type=int, default=8080, help="0 takes any free port")
    parser.add_argument("--slots", type=int, default=os.cpu_count(), help="threads for each job")
    parser.add_argument("--cytoscape", default="", help="the address of Cytoscape's CyREST")
    return parser.parse_args()


def free_port(wanted: int) -> int:
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind(("127.0.0.1", wanted))
        except OSError:
            sys.exit(f"Port {wanted} is taken; choose another, as in: make galaxy GALAXY_PORT=8081")
        return probe.getsockname()[1]


@contextlib.contextmanager
def running(command: Sequence[str], config: Path) -> Iterator[subprocess.Popen[bytes]]:
    """One of Galaxy's programs, which is stopped afterwards with all that it started."""
    programs = Path(sys.executable).parent
    environment = os.environ | {
        "GALAXY_CONFIG_FILE": str(config),
        "VIRTUAL_ENV": sys.prefix,
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(HERE / "offline"),
        "PYTHONDONTWRITEBYTECODE": "",  # or each job would compile Galaxy's modules again
        "no_proxy": "*",
    }
    with (config.parent / f"{command[0]}.log").open("w") as log:
        process = subprocess.Popen(
            command,
            cwd=config.parent,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        yield process
    finally:
        for stop in STOPS:  # a second Ctrl-C must not cut this short
            signal.signal(stop, signal.SIG_IGN)
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):  # ignored while Galaxy is starting
            process.wait(SECONDS_TO_STOP)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def watch(processes: Sequence[subprocess.Popen[bytes]], state: Path, parent: int) -> None:
    """Wait a second, then leave if Galaxy has failed or whatever started us is gone."""
    time.sleep(1)
    if os.getppid() != parent:
        raise KeyboardInterrupt
    if any(process.poll() is not None for process in processes):
        sys.exit(f"Galaxy stopped; the reason is at the end of a .log file in {state}.")


def answers(url: str) -> bool:
    try:
        return requests.get(f"{url}/api/version", timeout=5).ok
    except requests.RequestException:
        return False


def serve(state: Path, programs: Path, port: int, slots: int, cytoscape: str) -> None:
    address, parent = f"127.0.0.1:{free_port(port)}", os.getppid()
    url = f"http://{address}"
    viewer = Path(sys.prefix) / "viewer"
    config = configure(state, url, programs, viewer, slots, cytoscape)
    print("Starting Galaxy, which takes a minute or two.", flush=True)
    with contextlib.ExitStack() as stack:
        processes = [stack.enter_context(running(["galaxy-web", "--bind", address], config))]
        deadline = time.monotonic() + SECONDS_TO_START
        while not answers(url):
            watch(processes, state, parent)
            if time.monotonic() > deadline:
                sys.exit(f"Galaxy did not start in time; see the .log files in {state}.")
        # Only now: both would otherwise try to create the database.
        processes.append(stack.enter_context(running(["celery", *WORKER.split()], config)))

        galaxy = GalaxyInstance(url, user_key(url, admin_key(state)))
        load_workflows(galaxy)
        load_examples(galaxy, state)

        ready = state / "ready.json"
        stack.callback(ready.unlink, missing_ok=True)
        draft = ready.with_suffix(".partial")  # whoever waits for it must not read it half written
        draft.write_text(json.dumps({"url": url, "key": galaxy.key, "admin_key": admin_key(state)}))
        draft.replace(ready)
        if not viewer.is_dir():
            print("The network viewer is missing: install npm and start again to add it.")
        print(f"Your data is kept in {state}. Ctrl-C stops the server.")
        print(f"Galaxy is ready at {url}", flush=True)
        while True:
            watch(processes, state, parent)


def main() -> None:
    arguments = parse_arguments()
    state = arguments.state.resolve()
    state.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.environ["no_proxy"] = "*"
    for stop in STOPS:
        signal.signal(stop, signal.default_int_handler)
    with (state / "lock").open("w") as lock, contextlib.suppress(KeyboardInterrupt):
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            sys.exit(f"A Galaxy is already running with the data in {state}.")
        programs = arguments.programs.resolve()
        serve(state, programs, arguments.port, arguments.slots, arguments.cytoscape)


if __name__ == "__main__":
    main()
