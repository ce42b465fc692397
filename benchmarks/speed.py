"""Every command as a whole process, in the tables of docs/benchmarks/speed.md.

python -m benchmarks.speed [OPTIONS] [PATTERN...], or make bench BENCH="[OPTIONS] [PATTERN...]"
"""

import compileall
import contextlib
import fnmatch
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import click

import motifmir
from benchmarks import generate
from benchmarks.cases import CASES, INPUTS, SEED, Case
from benchmarks.timing import LONG_SECONDS, MOTIFMIR, SHARED, Cost, time_process
from motifmir.mcmc.settings import Sampling

ROOT = INPUTS.parents[1]
MOST_GROWTH, LEAST_THREAD_GAIN, MOST_HELP_SHARE = 12, 1.7, 1 / 3
_PREAMBLE = "import motifmir as m, motifmir.cytoscape_bridge as bridge;"


@contextlib.contextmanager
def cytoscape_stand_in() -> Iterator[str]:
    """The address of the tests' stand-in, in a process of its own as Cytoscape is."""
    serve, pipe = [sys.executable, "-m", "tests.cytoscape.stand_in"], subprocess.PIPE
    with subprocess.Popen(serve, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as server:
        assert server.stdout
        yield server.stdout.readline().strip()


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _header(*cells: str) -> None:
    print()
    _row(*cells)
    print("|---" * len(cells) + "|")


def _figure(value: float) -> str:
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f}"


def _goal(text: str, met: bool) -> str:
    return text if met else f"**{text}, missed**"


def _time(command: list[str], folder: Path, repeats: int) -> Cost:
    costs: list[Cost] = []
    while len(costs) < repeats and not (costs and costs[0].wall > LONG_SECONDS):
        costs.append(time_process(command, folder=folder))
        for output in folder.glob("out*"):
            shutil.rmtree(output) if output.is_dir() else output.unlink()
    return sorted(costs)[len(costs) // 2]


def _against(case: Case, size: int, folder: Path, ours: Cost, which: str) -> Iterator[str]:
    for peer, largest in case.peers:
        wanted = which == "all" or (which == "quick" and not peer.slow)
        if wanted and peer.installed and size <= largest:
            theirs = peer.measure(folder)
            memory = f", {theirs.megabytes:,.0f} MB" * bool(theirs.megabytes)
            yield f"{peer.name} {_figure(theirs.wall)} s{memory}: {theirs.wall / ours.wall:.1f}×"


def time_case(case: Case, seed: int, repeats: int, peers: str) -> None:
    before = None
    with cytoscape_stand_in() if "{url}" in case.command else contextlib.nullcontext() as url:
        for size in case.sizes:
            folder = case.folder(size, seed)
            line, code = (text.format(size=size, url=url) for text in (case.command, case.python))
            cost = _time([MOTIFMIR, *line.split()], folder, repeats)
            python = _time([sys.executable, "-c", _PREAMBLE + code], folder, 1)
            growth = ""
            if before:
                wall, memory = cost.wall / before.wall, cost.megabytes / before.megabytes
                growth = _goal(f"{wall:.1f}, {memory:.1f}", max(wall, memory) <= MOST_GROWTH)
            _row(
                case.name, f"{size:,} {case.unit}", _figure(cost.wall), _figure(cost.cpu),
                f"{cost.megabytes:,.0f}", _figure(python.wall), growth,
                "; ".join(_against(case, size, folder, cost, peers)),
            )  # fmt: skip
            before = cost


def time_help(_seed: int) -> None:
    ours = time_process([MOTIFMIR, "--help"], 15).wall
    numba = time_process([sys.executable, "-c", "import numba"], 15).wall
    _header("`motifmir --help`", '`python -c "import numba"`', "Ratio")
    share = _goal(f"{ours / numba:.2f}", ours / numba <= MOST_HELP_SHARE)
    _row(f"{ours:.3f} s", f"{numba:.3f} s", share)


def _time_threads(name: str, run: Callable[[Sampling], object], short: int, long: int) -> None:
    """Sampling is what a long run takes beyond a short one. The median of five ratios counts."""

    def seconds(iterations: int, threads: int) -> float:
        began = time.perf_counter()
        run(Sampling(iterations=iterations, threads=threads))
        return time.perf_counter() - began

    seconds(short, 2)  # loads the kernels
    rounds = [[seconds(long, each) - seconds(short, each) for each in (1, 2)] for _ in range(5)]
    one, two = sorted(rounds, key=lambda pair: pair[0] / pair[1])[2]
    _header("Sampling", "One thread", "Two", "Ratio")
    gain = _goal(f"{one / two:.2f}", one / two >= LEAST_THREAD_GAIN)
    _row(f"{name}, {long - short:,} sweeps of 4 chains", f"{one:.2f} s", f"{two:.2f} s", gain)


def time_motif_threads(seed: int) -> None:
    peaks = CASES["discover"].folder(10_000, seed) / "input.fa"
    _time_threads("10,000 peaks", lambda each: motifmir.discover(peaks, sampling=each), 20, 420)


def time_group_threads(seed: int) -> None:
    tables = CASES["groupmir"].folder(10_000, seed) / "cohort"
    cohort = motifmir.load_cohort(*(tables / f"{name}.tsv" for name in ("mrna", "mirna", "prior")))
    _time_threads(
        "10,000 genes", lambda each: motifmir.find_groups(cohort, sampling=each), 200, 700
    )


def _first_run(case: Case) -> Callable[[int], None]:
    def measure(seed: int) -> None:
        with tempfile.TemporaryDirectory() as cache:
            command = ["env", f"MOTIFMIR_CACHE={cache}", MOTIFMIR, *case.command.split()]
            cost = _time(command, case.folder(case.sizes[0], seed), 1)
        print(f"\nFirst {case.name}, with no compiled kernel: {cost}", flush=True)

    return measure


CHECKS = {
    "help": time_help,
    "threads-discover": time_motif_threads,
    "threads-groupmir": time_group_threads,
    **{
        f"first-{name}": _first_run(CASES[name])
        for name in ("discover", "groupmir", "scan", "match")
    },
}


@click.command(epilog=f"Names: {', '.join([*CASES, *CHECKS])}.")
@click.argument("patterns", nargs=-1)
@click.option("--seed", default=SEED, help="Another seed gives other inputs.")
@click.option("--repeats", default=3, help="Runs of a quick command, of which the median counts.")
@click.option(
    "--peers",
    type=click.Choice(["none", "quick", "all"]),
    default="quick",
    help="all adds the MEME Suite's programs, if they are on PATH.",
)
def main(patterns: tuple[str, ...], seed: int, repeats: int, peers: str) -> None:
    """Time the cases and checks whose names match a pattern, such as 'discover*', or all."""
    names = [name for each in patterns or "*" for name in fnmatch.filter([*CASES, *CHECKS], each)]
    if not names:
        raise click.UsageError("Nothing has such a name; --help lists them.")
    # An installed package has its bytecode, which a checkout may lack.
    for package in ("core", "cytoscape_bridge", "tools/cli"):
        compileall.compile_dir(ROOT / package, quiet=1)
    if cases := [CASES[name] for name in names if name in CASES]:
        _header("Case", "Input", "Wall", "CPU", "MB", "Python", "Growth", "Peer")
    for case in cases:
        if SHARED.is_dir() or case.generate is not generate.real_peaks:
            time_case(case, seed, repeats, peers)
    for check in (CHECKS[name] for name in names if name in CHECKS):
        check(seed)


if __name__ == "__main__":
    main()
