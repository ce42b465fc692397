"""Running GroupMiR: build the model, then run chains until they agree."""

import copy
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import asdict
from typing import Any

from threadpoolctl import threadpool_limits

from motifmir.cohort.records import Cohort
from motifmir.formats.folder import run_record
from motifmir.groupmir.chain import Chain
from motifmir.groupmir.convergence import is_hopeless, judge_convergence
from motifmir.groupmir.models import build_default_model, build_paper_model, varying_contrasts
from motifmir.groupmir.posterior import Posterior
from motifmir.groupmir.result import GroupMirResult
from motifmir.groupmir.settings import GroupMirSettings
from motifmir.groupmir.state import MAX_COLUMNS, Model, State
from motifmir.groupmir.sweep import TRACE
from motifmir.mcmc.chains import Workers
from motifmir.mcmc.checkpoint import Checkpoint
from motifmir.mcmc.progress import progress_bar
from motifmir.mcmc.seeds import stream
from motifmir.mcmc.settings import Sampling

FIRST_BURN_IN = 250
FIRST_KEPT = 750
PILOT_BURN_IN, PILOT_KEPT = 60, 30


def find_groups(
    cohort: Cohort,
    settings: GroupMirSettings | None = None,
    sampling: Sampling | None = None,
    input_settings: Mapping[str, Any] | None = None,
    executor: Executor | None = None,
    checkpoint: Checkpoint | None = None,
) -> GroupMirResult:
    """Infer groups and interactions. `input_settings` only adds to the run record.

    The chains run on `executor`, if there is one. The pilots run here, and again on resuming.
    """
    settings, sampling = settings or GroupMirSettings(), sampling or Sampling()
    account = copy.deepcopy(cohort.account)
    if settings.centre:
        for role in ("mrna", "mirna"):
            account.transformed(role, "rows centred")
    found: dict[str, Any] = {}
    # BLAS rounds differently on different numbers of threads.
    with threadpool_limits(1), Workers(sampling.thread_count) as workers:
        # Not of the seed, so that every seed samples the same posterior.
        pilot_rng = stream(0)

        def pilot(model: Model, start: State | None) -> tuple[State, Posterior]:
            chain = Chain(model, pilot_rng, start)
            chain.plan(PILOT_BURN_IN, PILOT_KEPT)
            with progress_bar("Measuring the noise", chain.left) as progress:
                workers.advance([chain], [chain.left], progress)
            return chain.state, chain.posterior(0)

        if settings.published:
            model = build_paper_model(cohort, settings)
        else:
            basis = varying_contrasts(cohort, settings.centre, account)
            model, found["hidden_factors"] = build_default_model(cohort, basis, settings, pilot)
        all_settings = {**(input_settings or {}), **asdict(settings), **asdict(sampling)}
        record = run_record("groupmir", all_settings, account) | found
        first = _first_round(settings, sampling)
        for posterior, lengths in _sample(model, first, sampling, workers, executor, checkpoint):
            result = summarise(cohort, posterior, record | lengths)
            # On real cohorts the published model's chains never meet, and its sweeps are slow.
            given_up = settings.published and is_hopeless(result.edge_estimates)
            if result.record["convergence"]["converged"] or given_up:
                break
        return result


def _first_round(settings: GroupMirSettings, sampling: Sampling) -> tuple[int, int, int]:
    """The burn-in, the sweeps of the first round with it, and the most sweeps in all."""
    if sampling.iterations is not None:
        burn_in = sampling.iterations // 2 if sampling.burn_in is None else sampling.burn_in
        return burn_in, sampling.iterations, sampling.iterations
    if sampling.burn_in is not None:
        first = sampling.burn_in + FIRST_KEPT
        return sampling.burn_in, first, max(first, settings.max_iterations)
    first = min(FIRST_BURN_IN + FIRST_KEPT, settings.max_iterations)
    return min(FIRST_BURN_IN, first // 2), first, settings.max_iterations


def _sample(
    model: Model,
    first_round: tuple[int, int, int],
    sampling: Sampling,
    workers: Workers,
    executor: Executor | None,
    checkpoint: Checkpoint | None,
) -> Iterator[tuple[Posterior, dict[str, int]]]:
    """The draws and lengths of each round. All sweeps so far are burn-in for the next one."""
    burn_in, iterations, most = first_round
    indices = sampling.chain_indices
    chains = [Chain(model, stream(sampling.seed, index)) for index in indices]
    for chain in chains:
        chain.plan(burn_in, iterations - burn_in)
    lengths = {"iterations": iterations, "burn_in": burn_in}
    if checkpoint:
        inputs = model, first_round, sampling.seed, indices
        chains, lengths = checkpoint.resume((chains, lengths), inputs)
    while True:
        left = [chain.left for chain in chains]
        with progress_bar("Sampling", sum(left)) as progress:
            workers.advance(chains, left, progress, executor, model, checkpoint)
        parts = [chain.posterior(index) for chain, index in zip(chains, indices, strict=True)]
        yield Posterior.join(parts), lengths
        done = lengths["iterations"]
        if done + FIRST_KEPT > most:
            return
        lengths.update(iterations=min(2 * done, most), burn_in=done + FIRST_BURN_IN // 2)
        for chain in chains:
            chain.plan(lengths["burn_in"] - done, lengths["iterations"] - lengths["burn_in"])


def summarise(cohort: Cohort, posterior: Posterior, record: Mapping[str, Any]) -> GroupMirResult:
    """A result whose record is `record` with the verdict on these chains. Merging ends here too."""
    result = GroupMirResult(cohort, posterior, dict(record))
    result.record["convergence"] = judge_convergence(posterior, result.edge_estimates)
    totals = dict(zip(TRACE, posterior.trace.sum(axis=(0, 1)), strict=True))
    if totals["effects_proposed"]:
        result.record["effect_acceptance"] = totals["effects_accepted"] / totals["effects_proposed"]
    full = f"The limit of about {MAX_COLUMNS} columns was reached, so there may be more groups."
    if posterior.trace[..., TRACE.index("columns")].max() >= MAX_COLUMNS - 2:
        result.record["warnings"] = list(dict.fromkeys([*record["warnings"], full]))
    return result
