"""The paper's comparison on simulated data, and its Figures 1 to 3.

python -m benchmarks.groupmir_simulation run DIR [--noise P]... [--method NAME]...
python -m benchmarks.groupmir_simulation figures DIR
python -m benchmarks.groupmir_simulation lung
"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from benchmarks.groupmir_baselines import anticorrelation, genmir, lasso
from benchmarks.groupmir_common import LUNG_SIZE, call_scores, edge_scores
from motifmir.groupmir.run import find_groups
from motifmir.groupmir.settings import Design, GroupMirSettings
from motifmir.groupmir.simulate import Simulation, simulate_groups

NOISES = (0.1, 0.2, 0.4, 0.8)
SEEDS = range(101, 110)
PAPER = GroupMirSettings("paper", max_iterations=1000)
SAMPLERS = {
    "default": GroupMirSettings(),
    "paper": PAPER,
    "W = 0": replace(PAPER, max_iterations=200),
}
METHODS = (*SAMPLERS, "GenMiR++", "lasso", "correlation", "score alone")
MEASURES = ("recall", "accuracy", "precision", "f1")


def sample(simulation: Simulation, method: str) -> dict[str, Any]:
    cohort = simulation.cohort
    if method == "W = 0":
        cohort = replace(cohort, weights=np.zeros(simulation.edges.shape))
    result = find_groups(cohort, SAMPLERS[method])
    found = [np.r_[group.mirnas, group.genes].round(2) for group in result.consensus.values()]
    return edge_scores(simulation.edges, result) | {
        "mode": result.group_count["groups"][0],
        "converged": result.record["convergence"]["converged"],
        "posterior_of_k": np.bincount(result.trace["groups"]) / len(result.trace),
        "memberships": found,
    }


def baseline(simulation: Simulation, method: str) -> dict[str, Any]:
    """Each baseline is given the best of its thresholds, chosen by the truth."""
    cohort = simulation.cohort
    if method == "GenMiR++":
        scores, thresholds = genmir(cohort), [0.5, 0.7, 0.9]
    elif method == "lasso":
        scores, thresholds = lasso(cohort, penalties=8), [1e-9, 0.25, 0.5]
    elif method == "correlation":
        scores, thresholds = anticorrelation(cohort), [0, 0.25, 0.5]
    else:
        scores, thresholds = cohort.pair_score, [0]
    dense = np.full(simulation.edges.shape, -np.inf)
    dense[cohort.pair_gene, cohort.pair_mirna] = scores
    outcomes = (call_scores(simulation.edges, dense >= threshold) for threshold in thresholds)
    return max(outcomes, key=lambda outcome: outcome["f1"])


@click.group()
def main() -> None:
    """The paper's comparison on simulated data."""


@main.command()
@click.argument("folder", type=Path)
@click.option("--noise", "noises", multiple=True, type=float, default=NOISES)
@click.option("--method", "methods", multiple=True, type=click.Choice(METHODS), default=METHODS)
def run(folder: Path, noises: tuple[float, ...], methods: tuple[str, ...]) -> None:
    """Score methods on nine data sets at each noise level."""
    folder.mkdir(parents=True, exist_ok=True)
    for noise in noises:
        for method in methods:
            score = sample if method in SAMPLERS else baseline
            rows = pd.DataFrame(
                score(simulate_groups(Design(noise=noise), s), method) for s in SEEDS
            )
            rows.assign(noise=noise, method=method).to_json(folder / f"{method} {noise}.json")
            line = f"{method}, noise {noise}: mean F1 {rows['f1'].mean():.3f}"
            if method in SAMPLERS:
                line += f", modes of K {rows['mode'].tolist()}, {rows['converged'].sum()} converged"
            print(line, flush=True)


@main.command()
@click.argument("folder", type=Path)
def figures(folder: Path) -> None:
    """Draw what `run` saved, as groupmir_simulation.png in the same folder."""
    rows = pd.concat(pd.read_json(path) for path in sorted(folder.glob("*.json")))
    figure = Figure(figsize=(11, 10), layout="constrained")
    top, middle, bottom = figure.subfigures(3, height_ratios=[2, 3, 2.6])

    top.suptitle("Posterior of K, averaged over nine simulated data sets (the truth is 5)")
    for axes, noise in zip(top.subplots(1, 4, sharey=True), NOISES, strict=True):
        for offset, method in ((-0.2, "default"), (0.2, "paper")):
            runs = rows[(rows["method"] == method) & (rows["noise"] == noise)]
            shares = pd.DataFrame(map(pd.Series, runs["posterior_of_k"])).fillna(0).mean()
            axes.bar(shares.index + offset, shares, 0.4, label=method)
        axes.set(title=f"noise {noise}", xlabel="K", xlim=(1.5, 12.5), xticks=range(2, 13, 2))
    top.axes[0].legend()

    middle.suptitle("Memberships in the first data set (default model; miRNAs above the line)")
    simulation = simulate_groups(Design(), SEEDS[0])
    truth = np.vstack([simulation.mirna_groups, simulation.gene_groups]).astype(float)
    mirnas = len(simulation.mirna_groups)
    order = np.r_[:mirnas, mirnas + np.lexsort(~simulation.gene_groups.T[::-1])]
    panels = {"truth": truth}
    for noise in NOISES:
        runs = rows[(rows["method"] == "default") & (rows["noise"] == noise)]
        found = np.array(runs["memberships"].iloc[0]).T
        panels[f"noise {noise}"] = found[:, np.argsort((truth.T @ found).argmax(axis=0))]
    for axes, (title, matrix) in zip(middle.subplots(1, 5), panels.items(), strict=True):
        axes.imshow(matrix[order], aspect="auto", cmap="Greys", interpolation="nearest")
        axes.axhline(mirnas - 0.5)
        axes.set(title=title, xticks=[], yticks=[], xlabel="groups")

    bottom.suptitle("Edges: means over the nine data sets")
    for axes, measure in zip(bottom.subplots(1, 4), MEASURES, strict=True):
        means = rows.pivot_table(measure, "noise", "method")
        for method in [method for method in METHODS if method in means]:
            axes.plot([str(noise) for noise in NOISES], means[method], marker="o", label=method)
        axes.set(title=measure.capitalize(), xlabel="noise", ylim=(0, 1.03))
    bottom.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=len(METHODS))
    figure.savefig(folder / "groupmir_simulation.png", dpi=80)


@main.command()
@click.option("--seed", "seeds", multiple=True, type=int, default=SEEDS[:3])
def lung(seeds: tuple[int, ...]) -> None:
    """The published model from a cold start, at the size of the paper's lung study."""
    for seed in seeds:
        simulation = simulate_groups(LUNG_SIZE, seed)
        weights = np.full(simulation.edges.shape, -1.8)
        weights[simulation.cohort.pair_gene, simulation.cohort.pair_mirna] = 0.2
        cohort = replace(simulation.cohort, weights=weights)
        result = find_groups(cohort, replace(PAPER, centre=False))
        print(f"F1 {edge_scores(simulation.edges, result)['f1']:.3f}.", result.summary()[1])


if __name__ == "__main__":
    main()
