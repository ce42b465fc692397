"""Both samplers as jobs on a throwaway Galaxy, beside the same commands run directly.

Run by `make bench-galaxy`, which installs that Galaxy.
"""

import argparse
import statistics
import tempfile
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmarks import generate
from benchmarks.timing import MOTIFMIR, time_process
from motifmir.mcmc.settings import available_threads
from tests.galaxy_suite.on_server.setting_up import Server, launched

SEED, SWEEPS = 11, 500
PEAKS, GENES = (1000, 100_000), (500, 5000)
TABLES = ("mrna", "mirna", "prior")

#: The command's arguments, and the same as the inputs of its form.
Job = tuple[list[str], dict[str, Any]]


def discover(server: Server, history: str, folder: Path, peaks: int) -> Job:
    generate.peaks(folder, peaks, SEED)
    uploaded = server.upload(history, folder / "input.fa", "fasta")
    return ["discover", "input.fa"], {"input|kind": "sequences", "input|file": uploaded}


def groupmir(server: Server, history: str, folder: Path, genes: int) -> Job:
    generate.cohort(folder, genes, SEED)
    files = {role: folder / "cohort" / f"{role}.tsv" for role in TABLES}
    inputs = {role: server.upload(history, path, "tabular") for role, path in files.items()}
    arguments = [f"--{role}={path}" for role, path in files.items()]
    return (
        ["groupmir", *arguments, f"--iterations={SWEEPS}"],
        inputs | {"sampling|split|iterations": SWEEPS},
    )


def job_seconds(server: Server, history: str, tool: str, inputs: dict[str, Any]) -> float:
    """From the job's creation until its outputs are ready, by Galaxy's own clock."""
    for upload in server.api.jobs.get_jobs(history_id=history):
        server.finished(upload["id"])
    job = server.run_tool(history, tool, inputs)
    if job["state"] != "ok":
        raise RuntimeError(job["tool_stderr"])
    created, ended = (datetime.fromisoformat(job[f"{when}_time"]) for when in ("create", "update"))
    return (ended - created).total_seconds()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    cases = [(discover, n, "peaks") for n in PEAKS] + [(groupmir, n, "genes") for n in GENES]
    with (
        tempfile.TemporaryDirectory() as scratch,
        launched(Path(scratch) / "galaxy", Path(MOTIFMIR).parent, available_threads()) as server,
    ):
        print("| Tool | Input | Job | Command | Galaxy adds |\n|---|---|--:|--:|--:|")
        for prepare, size, unit in cases:
            folder, history = Path(tempfile.mkdtemp(dir=scratch)), server.new_history()
            (tool, *arguments), inputs = prepare(server, history, folder, size)
            job = statistics.median(
                job_seconds(server, history, tool, inputs) for _ in range(repeats)
            )
            command = [MOTIFMIR, tool, *arguments, "-o", "out", "--overwrite"]
            direct = time_process(command, repeats, folder).wall
            seconds = " | ".join(f"{value:.1f} s" for value in (job, direct, job - direct))
            print(f"| `{tool}` | {size:,} {unit} | {seconds} |", flush=True)


if __name__ == "__main__":
    main()
