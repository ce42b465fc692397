"""Motif discovery from end to end: read, search, sample, summarise."""

from dataclasses import asdict, replace

import numpy as np

from motifmir.account import Account
from motifmir.formats.folder import run_record
from motifmir.mcmc.chains import Workers
from motifmir.mcmc.progress import progress_bar
from motifmir.mcmc.seeds import stream
from motifmir.mcmc.settings import Sampling
from motifmir.motifs.candidates import Judge
from motifmir.motifs.draws import intervals, mean_matrix, pool_draws
from motifmir.motifs.enrichment import centrality
from motifmir.motifs.matrix import MotifMatrix
from motifmir.motifs.problem import Problem, pose
from motifmir.motifs.result import Motif, MotifResult, printable
from motifmir.motifs.sampler import Mode, prepare, sample
from motifmir.motifs.search import Search
from motifmir.motifs.settings import MotifSettings
from motifmir.motifs.sites import call_sites
from motifmir.motifs.windows import Floats, Integers
from motifmir.sequences.load import Source, load_sequences
from motifmir.sequences.settings import SequenceSettings

_SEARCH_STREAM, _SUMMARY_STREAMS = 0, 2


def _background(problem: Problem, modes: list[Mode]) -> Floats:
    """The posterior mean frequencies outside the best motif's sites, or in the controls."""
    if problem.control is not None or not modes:
        return problem.background.frequencies
    best = modes[0]
    covered = pool_draws(best.chains, best.burn_in).covered
    outside = best.model.totals - covered + best.model.background_prior
    return (outside / outside.sum(axis=1, keepdims=True)).mean(axis=0)


def _motif(
    mode: Mode,
    name: str,
    alphabet: str,
    background: Floats,
    rng: np.random.Generator,
    workers: Workers,
) -> Motif:
    candidate, model, corpus = mode.candidate, mode.model, mode.corpus
    pool, agreement = mode.summarise()
    site_pool, fixed = pool, np.full(len(corpus.starts), -1)
    if mode.joint_mode is not None:
        # As published: the joint mode's sites, each with its marginal over all of the draws.
        site_pool, fixed = pool_draws(mode.chains, mode.burn_in), mode.joint_mode[0]
    sites = call_sites(corpus, model, site_pool, len(mode.seen.starts), fixed, rng, workers)
    evalue = printable(candidate.log_evalue)
    matrix = MotifMatrix(
        name, mean_matrix(pool, model), alphabet, "", len(sites.starts), evalue, background
    )
    return Motif(
        replace(matrix, name=matrix.consensus),
        *intervals(pool, model, rng),
        sites,
        candidate.log_evalue,
        candidate.significant,
        candidate.flag,
        agreement,
        *centrality(sites.starts, corpus.lengths[sites.sequences] - pool.width + 1),
        candidate.enrichment,
        np.array([draws.trace for draws in mode.chains]),
        mode.burn_in,
    )


def _copies_by_sequence(problem: Problem) -> Integers:
    starts, (copy, length, source, reverse) = problem.corpus.starts, problem.copies.T
    ours, theirs = (np.searchsorted(starts, places, "right") - 1 for places in (copy, source))
    return np.column_stack(
        [ours, copy - starts[ours], length, theirs, source - starts[theirs], reverse]
    )


def discover(
    sequences: Source,
    control: Source | None = None,
    settings: MotifSettings = MotifSettings(),  # noqa: B008
    sampling: Sampling = Sampling(),  # noqa: B008
    reading: SequenceSettings = SequenceSettings(),  # noqa: B008
    account: Account | None = None,
) -> MotifResult:
    """Find motifs in a file of sequences or regions, or in a mapping of names to sequences."""
    account = account or Account()
    given = load_sequences(sequences, account, reading)
    controls = None
    if control is not None:
        like_input = replace(reading, top=None, alphabet=given.alphabet)
        controls = load_sequences(control, account, like_input, "control")
    rng = stream(sampling.seed, _SEARCH_STREAM)
    with Workers(sampling.thread_count) as workers:
        problem = pose(given, controls, settings, account, rng, workers)
        judge = Judge(problem, rng, workers)
        with progress_bar("Searching", settings.motifs) as progress:
            candidates = Search(problem, judge, workers).run(settings.motifs, rng, progress)
        modes = prepare(problem, candidates, settings.motifs, judge, workers)
        sample(modes, sampling, workers)
        background = _background(problem, modes)
        motifs = [
            _motif(
                mode, f"motif_{number}", given.alphabet, background,
                stream(sampling.seed, _SUMMARY_STREAMS, number), workers,
            )
            for number, mode in enumerate(modes, 1)
        ]  # fmt: skip
    record = run_record(
        "discover",
        asdict(settings) | asdict(sampling) | asdict(reading),
        account,
        model={
            "alphabet": given.alphabet,
            "strands": "both" if problem.both_strands else "forward",
            "widths": [problem.model.min_width, problem.model.max_width],
            "background_order": problem.background.order,
            "motif_prior": problem.model.prior.tolist(),
        },
        convergence={
            motif.matrix.id: {
                **motif.agreement._asdict(),
                "iterations": motif.trace.shape[1],
                "burn_in": motif.burn_in,
            }
            for motif in motifs
        },
    )
    return MotifResult(
        motifs, given, problem.both_strands, background, _copies_by_sequence(problem), record
    )
