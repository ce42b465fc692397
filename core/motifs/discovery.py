"""Motif discovery from end to end: read, search, sample, summarise."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import asdict, replace
from typing import Any

from motifmir.account import Account
from motifmir.errors import require
from motifmir.formats.folder import run_record
from motifmir.matching.settings import TAXA
from motifmir.mcmc.chains import Workers
from motifmir.mcmc.progress import progress_bar
from motifmir.mcmc.seeds import stream
from motifmir.mcmc.settings import Sampling
from motifmir.motifs.judge import Judge
from motifmir.motifs.modes import Mode, prepare
from motifmir.motifs.problem import pose
from motifmir.motifs.result import MotifResult
from motifmir.motifs.sampler import sample
from motifmir.motifs.search import Search
from motifmir.motifs.settings import NO_TAXON, SEARCH_STREAM, MotifSettings
from motifmir.motifs.summary import summarise
from motifmir.sequences.load import Source, load_sequences
from motifmir.sequences.records import SequenceSet
from motifmir.sequences.settings import SequenceSettings


def discover(
    sequences: Source,
    control: Source | None = None,
    settings: MotifSettings = MotifSettings(),
    sampling: Sampling = Sampling(),
    reading: SequenceSettings = SequenceSettings(),
    account: Account | None = None,
    executor: Executor | None = None,
) -> MotifResult:
    """Find motifs in a file of sequences or regions, or in a mapping of names to sequences.

    The chains run on `executor`, if there is one. The search before them runs here.
    """
    account = account or Account()
    given, controls = load_inputs(sequences, control, reading, account)
    return find_motifs(given, controls, settings, sampling, reading, account, executor)


def load_inputs(
    sequences: Source, control: Source | None, reading: SequenceSettings, account: Account
) -> tuple[SequenceSet, SequenceSet | None]:
    given = load_sequences(sequences, account, reading)
    if control is None:
        return given, None
    like_input = replace(reading, top=None, alphabet=given.alphabet)
    return given, load_sequences(control, account, like_input, "control")


def find_motifs(
    given: SequenceSet,
    controls: SequenceSet | None,
    settings: MotifSettings,
    sampling: Sampling,
    reading: SequenceSettings,
    account: Account,
    executor: Executor | None,
) -> MotifResult:
    require(settings.taxon in (*TAXA, NO_TAXON), f"--taxon is {', '.join(TAXA)} or {NO_TAXON}.")
    return analyse(
        given,
        controls,
        settings,
        sampling,
        account,
        lambda modes, workers: sample(modes, sampling, workers, executor),
        lambda: run_record(
            "discover", asdict(settings) | asdict(sampling) | asdict(reading), account
        ),
    )


def analyse(
    sequences: SequenceSet,
    control: SequenceSet | None,
    settings: MotifSettings,
    sampling: Sampling,
    account: Account,
    provide_chains: Callable[[list[Mode], Workers], None],
    make_record: Callable[[], dict[str, Any]],
) -> MotifResult:
    """Search, have each mode's chains run or fetched, and summarise them."""
    rng = stream(sampling.seed, SEARCH_STREAM)
    with Workers(sampling.thread_count) as workers:
        problem = pose(sequences, control, settings, account, rng, workers)
        judge = Judge.first(problem, rng, workers)
        with progress_bar("Searching", settings.motifs) as progress:
            candidates = Search(problem, judge, workers).run(settings.motifs, rng, progress)
        modes = prepare(problem, candidates, settings.motifs, workers)
        provide_chains(modes, workers)
        return summarise(sequences, control, problem, modes, make_record(), workers)
