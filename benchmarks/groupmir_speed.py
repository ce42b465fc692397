"""GroupMiR's speed: a sweep against plain NumPy, a run against lasso, and a whole transcriptome.

python -m benchmarks.groupmir_speed sweep|lasso|scale
"""

import json
import tempfile
import time
from pathlib import Path

import click
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import groupmir_baselines
from benchmarks.groupmir_common import COHORTS, LUNG_SIZE, load_real
from benchmarks.timing import MOTIFMIR, time_call, time_process
from motifmir.formats.groupmir_simulation import write_simulation
from motifmir.groupmir.chain import Chain
from motifmir.groupmir.models import build_paper_model
from motifmir.groupmir.settings import Design, GroupMirSettings
from motifmir.groupmir.simulate import simulate_groups
from motifmir.groupmir.state import NOISE_PRECISION, Model, State
from motifmir.groupmir.sweep import TRACE, Schedule, run_sweeps


def numpy_memberships(model: Model, state: State, rng: np.random.Generator) -> None:
    """Gibbs updates of every entry of Z in plain NumPy, with residuals kept current.

    It leaves out the new columns and the parameters, which the timed kernel includes.
    """
    y, weights, r = model.mirna, model.weights.T, state.mirna_effect
    residual, shared = state.residual.T.copy(), state.shared.T.astype(int)
    genes, mirnas = weights.shape
    for slot in np.flatnonzero(state.active):
        z = np.zeros(genes + mirnas, dtype=bool)
        z[state.genes[slot, : state.gene_count[slot]]] = True
        z[genes + state.mirnas[slot, : state.mirna_count[slot]]] = True
        for entity in range(len(z)):
            if (others := z.sum() - z[entity]) == 0:
                continue
            rows = np.array([entity]) if entity < genes else np.flatnonzero(z[:genes])
            columns = np.flatnonzero(z[genes:]) if entity < genes else np.array([entity - genes])
            block = np.ix_(rows, columns)
            step = (state.effect[slot] + r[columns] * (shared[block] == z[entity])) @ y[columns]
            outside = residual[rows] - z[entity] * step
            gain = np.sum(outside**2 - (outside + step) ** 2) * state.scalars[NOISE_PRECISION] / 2
            log_odds = weights[block].sum() + gain + np.log(others / (len(z) - others))
            joins = rng.logistic() < log_odds
            if joins != z[entity]:
                residual[rows] = outside + joins * step
                shared[block] += 1 if joins else -1
                z[entity] = joins


def time_groupmir(data: Path, suffix: str, output: Path, *options: object) -> float:
    tables = [f"--{name}={data / name}{suffix}" for name in ("mrna", "mirna", "prior")]
    cost = time_process([MOTIFMIR, "groupmir", *tables, "-o", output, *options])
    record = json.loads((output / "run.json").read_text())
    print(f"groupmir: {cost}; {record['iterations']} sweeps, {record['convergence']}", flush=True)
    return cost.wall


@click.group()
def main() -> None:
    """GroupMiR's speed. Run `motifmir warmup` first."""


@main.command()
def sweep() -> None:
    """One sweep of the published sampler at 1,498 genes × 219 miRNAs × 6 samples."""
    model = build_paper_model(
        simulate_groups(LUNG_SIZE).cohort, GroupMirSettings("paper", centre=False)
    )
    chain = Chain(model, np.random.default_rng(1))
    chain.plan(200, 0)
    chain.advance(200)
    state, rng, trace = chain.state, chain.rng, np.zeros((200, len(TRACE)))
    print(f"{state.active.sum()} columns")
    slow = time_call(lambda: numpy_memberships(model, state, rng), repeats=2)
    for label, schedule in (("published", Schedule(0, 0, 0, 0)), ("all moves", chain.schedule)):
        began = time.perf_counter()
        run_sweeps(model, state, schedule, False, trace, rng)
        fast = (time.perf_counter() - began) / len(trace)
        print(f"{label}: {1e3 * fast:.2f} ms; NumPy {1e3 * slow:.0f} ms; {slow / fast:.0f} times")


@main.command()
def lasso() -> None:
    """A whole default run on the breast cohort, and LassoCV's fitting alone."""
    with tempfile.TemporaryDirectory() as scratch:
        ours = time_groupmir(COHORTS / "brca191", ".tsv.gz", Path(scratch) / "result")
    cohort, _ = load_real("brca191")
    with threadpool_limits(1):
        began = time.perf_counter()
        groupmir_baselines.lasso(cohort)
        theirs = time.perf_counter() - began
    print(f"LassoCV: {theirs:.1f} s; {theirs / ours:.1f} times as long")


@main.command()
@click.option("--genes", "sizes", multiple=True, type=int, default=(2000, 20_000))
@click.option("--iterations", default=500, help="The same for each size; 0 runs until agreement.")
def scale(sizes: tuple[int, ...], iterations: int) -> None:
    """Runs at 1,000 miRNAs × 500 samples, with 20 groups and 2% of pairs as candidates."""
    for genes in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            data = Path(scratch) / "data"
            design = Design(genes, 1000, 500, groups=20, density=0.01, noise=0.02, effect=0.2)
            write_simulation(simulate_groups(design), data)
            print(f"{genes} genes", end=" ")
            length = [f"--iterations={iterations}"] if iterations else []
            time_groupmir(data, ".tsv", Path(scratch) / "result", *length)


if __name__ == "__main__":
    main()
