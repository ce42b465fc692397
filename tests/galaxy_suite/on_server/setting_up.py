"""A read-only installation of motifmir, and a throwaway Galaxy that runs it."""

import contextlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

from bioblend.galaxy import GalaxyInstance

from tests.galaxy_suite.drift import ROOT, WRAPPERS

DATA = WRAPPERS / "test-data"
OFFLINE = ROOT / "galaxy" / "offline"
PROGRAMS = (ROOT / os.environ.get("GALAXY_VENV", ".galaxy/venv") / "bin").resolve()
UV = sys.executable, "-m", "uv"
SOURCES = ("core", "cytoscape_bridge", "tools/cli")
SLOTS = 1
# Root would write to read-only files, unless it gives that right up.
UNPRIVILEGED = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
#: Nothing here may decide where kernels are kept, or keep Python from caching its own modules.
UNSET = ("MOTIFMIR_CACHE", "XDG_CACHE_HOME", "PYTHONDONTWRITEBYTECODE", "PYTHONPATH")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in UNSET}
DEADLINE = time.monotonic() + 60 * float(os.environ.get("GALAXY_TEST_MINUTES", 35))


def seconds_left(most=600):
    """Every wait is bounded by this, so the whole suite is bounded too."""
    left = DEADLINE - time.monotonic()
    assert left > 0, "The tests on Galaxy ran out of time; GALAXY_TEST_MINUTES allows more."
    return min(most, left)


def run(*command, most=600, **variables):
    done = subprocess.run(
        command,
        env=ENVIRONMENT | variables,
        timeout=seconds_left(most),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def install(folder):
    """Install as an administrator would: a wheel, `warmup`, and then no more writing."""
    source, venv = folder / "source", folder / "venv"
    for name in SOURCES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("setup.cfg", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    run(*UV, "venv", "--python", sys.executable, venv)
    run(*UV, "pip", "install", "--python", venv, "--link-mode=copy", source)
    (packages,) = venv.glob("lib/*/site-packages")
    shutil.copy(OFFLINE / "sitecustomize.py", packages / "offline.py")
    shutil.copy(Path(__file__).with_name("probe.py"), packages)
    (packages / "checks.pth").write_text("import offline, probe\n")
    run(venv / "bin" / "motifmir", "warmup", most=1200)
    run("chmod", "-R", "a-w", packages / "motifmir")


@contextlib.contextmanager
def launched(state, programs, slots=SLOTS):
    """What `make galaxy` starts. It also stops by itself if this process is killed."""
    launcher = [PROGRAMS / "python", ROOT / "galaxy" / "server.py", "--port=0", f"--slots={slots}"]
    command = [*UNPRIVILEGED, *launcher, "--state", state, "--programs", programs]
    with subprocess.Popen(command, env=ENVIRONMENT) as process:
        try:
            while not (state / "ready.json").exists():
                assert process.poll() is None, (state / "galaxy-web.log").read_text()[-5000:]
                time.sleep(seconds_left(1))
            yield Server(state)
        finally:
            process.terminate()


class Server:
    def __init__(self, state):
        self.state, self.probe_log = state, state / "probe.jsonl"
        ready = json.loads((state / "ready.json").read_text())
        self.url, self.key, self.admin_key = ready["url"], ready["key"], ready["admin_key"]
        self.api = GalaxyInstance(self.url, self.key)
        self.api.timeout = 120
        self.configure_jobs()

    def configure_jobs(self, **variables):
        """What an administrator sets for every job. BLAS is invited to take too many threads."""
        variables |= {"MOTIFMIR_PROBE": self.probe_log, "OPENBLAS_NUM_THREADS": 8}
        variables.setdefault("MOTIFMIR_CYTOSCAPE_URL", "")
        lines = (f"export {name}={shlex.quote(str(value))}\n" for name, value in variables.items())
        (self.state / "job_environment.sh").write_text("".join(lines))

    def log_ends(self, lines=20):
        """Without the requests that succeeded, which are mostly polling."""
        for log in sorted(self.state.glob("*.log")):
            said = [line for line in log.read_text().splitlines() if not line.endswith("200 OK")]
            yield f"--- the end of {log}"
            yield from (line[:200] for line in said[-lines:])

    def new_history(self):
        return self.api.histories.create_history("test")["id"]

    def upload(self, history, file, kind, name=None):
        tools = self.api.tools
        session = tools.gi.get_tus_uploader(str(DATA / file))
        session.upload()
        reply = tools.post_to_fetch(
            str(DATA / file),
            history,
            session.session_id,
            file_type=kind,
            file_name=name or Path(file).name,
        )
        return {"src": "hda", "id": reply["outputs"][0]["id"]}

    def finished(self, job):
        return self.api.jobs.wait_for_job(job, seconds_left(), interval=1, check=False)

    def run_tool(self, history, tool, inputs):
        """The job, with all its details, once it has finished or failed."""
        job = self.api.tools.run_tool(history, f"motifmir_{tool}", inputs)["jobs"][0]["id"]
        self.finished(job)
        return self.api.jobs.show_job(job, full_details=True)

    def content(self, dataset):
        return self.api.datasets.download_dataset(dataset["id"], maxwait=seconds_left()).decode()
