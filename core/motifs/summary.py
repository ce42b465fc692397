"""From sampled modes to the motifs that are reported."""

from dataclasses import replace
from typing import Any

import numpy as np

from motifmir.matching.library import jaspar
from motifmir.matching.matches import NAMING_EVALUE, Match, best_matches
from motifmir.matching.settings import MatchSettings
from motifmir.mcmc.chains import Workers
from motifmir.mcmc.seeds import stream
from motifmir.motifs.draws import intervals, mean_matrix, pool_draws
from motifmir.motifs.enrichment import centrality
from motifmir.motifs.matrix import MotifMatrix
from motifmir.motifs.modes import Mode
from motifmir.motifs.problem import Problem
from motifmir.motifs.result import Motif, MotifResult, printable
from motifmir.motifs.settings import NO_TAXON, SUMMARY_STREAMS
from motifmir.motifs.sites import call_sites
from motifmir.motifs.windows import Floats, Integers
from motifmir.sequences.records import SequenceSet

#: A mode that the chains all but abandon is no finding, however well it scored in the search.
LEAST_PRESENCE = 0.1


def _background(problem: Problem, modes: list[Mode]) -> Floats:
    """The posterior mean frequencies outside the best motif's sites."""
    if not modes:
        return problem.background.frequencies
    best = modes[0]
    covered = pool_draws(best.chains, best.burn_in).covered
    outside = best.model.totals - covered + best.model.background_prior
    return (outside / outside.sum(axis=1, keepdims=True)).mean(axis=0)


def _known_match(matrix: MotifMatrix, taxon: str) -> Match | None:
    if matrix.alphabet != "dna" or taxon == NO_TAXON:
        return None
    (matches,) = best_matches([matrix], jaspar(taxon), MatchSettings(1, NAMING_EVALUE))
    return matches[0] if matches else None


def _motif(
    mode: Mode,
    number: int,
    alphabet: str,
    background: Floats,
    settings: dict[str, Any],
    workers: Workers,
) -> Motif:
    candidate, model, corpus = mode.candidate, mode.model, mode.corpus
    rng = stream(settings["seed"], SUMMARY_STREAMS, number)
    pool, agreement = mode.summarise()
    site_pool, fixed = pool, np.full(len(corpus.starts), -1)
    if mode.peaks:
        # As published: the joint mode's sites, each with its marginal over all of the draws.
        site_pool = pool_draws(mode.chains, mode.burn_in)
        fixed[np.searchsorted(corpus.starts, mode.seen.starts)] = mode.joint_mode.positions
    sites = call_sites(corpus, model, site_pool, len(mode.seen.starts), fixed, rng, workers)
    matrix = MotifMatrix(
        f"motif_{number}",
        mean_matrix(pool, model),
        alphabet,
        sites=len(sites.starts),
        evalue=printable(candidate.log_evalue),
        background=background,
    )
    return Motif(
        replace(matrix, name=matrix.consensus),
        *intervals(pool, model, rng),
        sites,
        candidate.log_evalue,
        candidate.significant and agreement.presence >= LEAST_PRESENCE,
        candidate.flag,
        agreement,
        *centrality(sites.starts, corpus.lengths[sites.sequences] - pool.width + 1),
        candidate.enrichment,
        _known_match(matrix, settings["taxon"]),
        mode.chains,
        mode.peaks,
        mode.burn_in,
        candidate.fit.matrix,
    )


def _copies_by_sequence(problem: Problem) -> Integers:
    starts, (copy, length, source, reverse) = problem.corpus.starts, problem.copies.T
    ours, theirs = (np.searchsorted(starts, places, "right") - 1 for places in (copy, source))
    return np.column_stack(
        [ours, copy - starts[ours], length, theirs, source - starts[theirs], reverse]
    )


def summarise(
    sequences: SequenceSet,
    control: SequenceSet | None,
    problem: Problem,
    modes: list[Mode],
    record: dict[str, Any],
    workers: Workers,
) -> MotifResult:
    background = _background(problem, modes)
    sampled = (
        _motif(mode, number, sequences.alphabet, background, record["settings"], workers)
        for number, mode in enumerate(modes, 1)
    )
    # The chains can demote a mode. No motif file could hold one without a site.
    ranked = sorted((m for m in sampled if len(m.sites.starts)), key=lambda m: not m.significant)
    motifs = [
        replace(motif, matrix=replace(motif.matrix, id=f"motif_{number}"))
        for number, motif in enumerate(ranked, 1)
    ]
    model = {
        "alphabet": sequences.alphabet,
        "strands": "both" if problem.both_strands else "forward",
        "widths": [problem.model.min_width, problem.model.max_width],
        "background_order": problem.background.order,
        "background_adapted": problem.adapts,
        "motif_prior": problem.model.prior.tolist(),
    }
    convergence = {
        motif.matrix.id: {
            **motif.agreement._asdict(),
            "iterations": len(motif.chains[0].trace),
            "burn_in": motif.burn_in,
        }
        for motif in motifs
    }
    record = record | {"model": model, "convergence": convergence}
    copies = _copies_by_sequence(problem)
    return MotifResult(motifs, sequences, control, problem.both_strands, background, copies, record)
