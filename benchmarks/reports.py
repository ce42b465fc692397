"""What the figures and the page add to a run, imports included: `python -m benchmarks.reports`.

Each timing has a process of its own, so nothing is cached that a user's run would lack.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import MOTIFMIR, SHARED

REPEATS = 5
CHIP = SHARED / "data" / "motifs" / "chip"
COHORT = SHARED / "data" / "mirna" / "brca191"


def _time_motif_report(sequences: Path, folder: Path) -> float:
    import motifmir.formats.meme_xml  # noqa: F401 (every run loads lxml for this file)
    from motifmir.motifs.discovery import discover

    result = discover(sequences)
    began = time.perf_counter()
    from motifmir.report.motif_page import write_motif_report

    write_motif_report(result, folder)
    return time.perf_counter() - began


def _time_groupmir_report(saved: Path, folder: Path) -> float:
    from motifmir.formats.groupmir_folder import read_groups
    from motifmir.network.of_groups import group_network

    result = read_groups(saved)
    network = group_network(result)
    began = time.perf_counter()
    from motifmir.report.groupmir_page import write_groupmir_report

    write_groupmir_report(result, network, folder)
    return time.perf_counter() - began


def _measure(title: str, source: Path, folder: Path) -> None:
    command = [sys.executable, "-m", "benchmarks.reports", str(source), str(folder)]
    seconds = statistics.median(float(subprocess.check_output(command)) for _ in range(REPEATS))
    figures = len(list(folder.glob("figures/*.png")))
    size = (folder / "report.html").stat().st_size / 1000
    print(f"| {title} | {figures} | {size:,.0f} kB | {seconds:.2f} s |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for peaks in ("CTCF_r100", "CTCF"):
            _measure(f"discover, {peaks}", CHIP / f"{peaks}.fa.gz", scratch / peaks)
        inputs = [f"--{role}={COHORT / role}.tsv.gz" for role in ("mrna", "mirna", "prior")]
        saved = scratch / "saved"
        subprocess.run(
            [MOTIFMIR, "groupmir", *inputs, "-o", saved], check=True, capture_output=True
        )
        _measure(f"groupmir, {COHORT.name}", saved, scratch / COHORT.name)


if __name__ == "__main__":
    if sys.argv[1:]:
        source, folder = map(Path, sys.argv[1:])
        print((_time_groupmir_report if source.is_dir() else _time_motif_report)(source, folder))
    else:
        main()
