"""From sequences and settings to a corpus and a model, with an account of each choice made."""

from dataclasses import dataclass

import numpy as np

from motifmir.account import Account
from motifmir.errors import InputError, require
from motifmir.mcmc.chains import Workers
from motifmir.motifs.background import (
    Background,
    adapted,
    learn_background,
    letter_counts,
    relearned,
    supported_order,
    with_background,
)
from motifmir.motifs.corpus import (
    Corpus,
    Mask,
    compact,
    encode,
    hide,
    is_short,
    longest_stretches,
    pieces,
    subsample,
)
from motifmir.motifs.duplicates import copied_letters, find_copies
from motifmir.motifs.model import ANY, ONE, Model
from motifmir.motifs.repeats import tandem_repeats
from motifmir.motifs.settings import MAX_PROTEIN_ORDER, SITE_MODELS, MotifSettings
from motifmir.motifs.windows import Integers
from motifmir.sequences.records import SequenceSet

MAX_LETTERS = 100_000_000
_LONG_SEQUENCE, _FEWEST_CONTROL_WINDOWS = 3000, 50
_LONGEST_STRETCH = 10_000
#: Controls beyond this many times the input would add under 5% to the evidence against them.
_CONTROLS_PER_LETTER, _FEWEST_CONTROL_LETTERS = 20, 2_000_000
#: β for each letter. Proteins spread the same total by letter frequency.
NUCLEOTIDE_PRIOR, PROTEIN_PRIOR = 0.5, 0.35


@dataclass(frozen=True)
class Problem:
    corpus: Corpus  # every sequence, in the order given
    model: Model
    both_strands: bool
    background: Background
    adapts: bool  # to each sequence
    copies: Integers  # as `find_copies` gives them
    copied: Mask  # the letters that are not independent evidence
    independent: Corpus  # the corpus with those hidden
    repeats: list[bytes]  # the commonest tandem repeats
    control: Corpus | None  # with its own background, and its copies hidden

    def stretches(self, corpus: Corpus) -> Corpus:
        """What a random part is drawn from: sequences, or with any number of sites, their parts."""
        divisible = self.model.site_model == ANY and corpus.lengths.max() > _LONGEST_STRETCH
        return pieces(corpus, _LONGEST_STRETCH) if divisible else corpus

    def excerpt(self, letters: int, rng: np.random.Generator) -> Corpus:
        """About this many of the independent letters, as a corpus of their own."""
        return compact(subsample(self.stretches(self.independent), letters, rng))


def room_for_one_site(stretches: Integers) -> int:
    """The widest motif that fits every sequence but fragments, which are then left out."""
    return int(stretches[2 * stretches >= np.median(stretches)].min())


def _warn_of_poor_fits(corpus: Corpus, settings: MotifSettings, account: Account) -> None:
    count, letters = len(corpus.starts), int(corpus.lengths.sum())
    if settings.sites != "any" and (count < 3 or letters > _LONG_SEQUENCE * count):
        account.warn(
            "Only one site a sequence counts, which suits many short sequences; "
            "with few or long ones, try --sites any."
        )


def _width_range(corpus: Corpus, settings: MotifSettings, account: Account) -> tuple[int, int]:
    narrowest, widest = settings.widths
    stretches = longest_stretches(corpus)
    usable = stretches[stretches >= narrowest]
    if not len(usable):
        raise InputError(
            f"{account['sequences'].file or 'The input'} has no {narrowest} known letters in a "
            f"row, so it cannot hold a motif that wide; the most is {stretches.max()}."
        )
    room = room_for_one_site(usable) if settings.sites == "one" else int(np.median(usable) + 0.5)
    if room < widest:
        widest = room
        account.transformed("sequences", f"widths limited to {widest} by the sequences' lengths")
    too_short = stretches < (widest if settings.sites == "one" else narrowest)
    account.count("sequences", "sequences too short to hold a motif", int(too_short.sum()))
    return narrowest, widest


def _evidence(
    sequences: list[bytes],
    corpus: Corpus,
    model: Model,
    both_strands: bool,
    account: Account,
    role: str,
) -> tuple[Integers, Mask]:
    """The copies in a set of sequences, and the letters to hide because of them."""
    copies = find_copies(corpus, sequences, 1 + both_strands, model.max_width)
    copied = copied_letters(corpus, copies)
    account.count(role, "duplicated stretches not counted as evidence", len(copies))
    if model.site_model == ONE and len(copies):
        # Hiding part of a sequence could force its site elsewhere, so it is all or nothing.
        mostly = 2 * hide(corpus, copied).unknown > corpus.lengths + corpus.unknown
        copied = copied_letters(corpus, np.column_stack([corpus.starts, corpus.lengths])[mostly])
    if corpus.size == 4:
        counts = letter_counts(corpus)
        account.count(role, "percent GC", round(100 * float(counts[1:3].sum() / counts.sum()), 1))
    return copies, copied


def _control_corpus(
    control: SequenceSet, model: Model, both: bool, account: Account, rng: np.random.Generator
) -> Corpus:
    """As many of the controls as can matter, with their copies hidden."""
    chosen, lengths = control.letters, np.array(list(map(len, control.letters)))
    enough = max(_CONTROLS_PER_LETTER * model.totals.sum(), _FEWEST_CONTROL_LETTERS)
    if lengths.sum() > enough:
        order = rng.permutation(len(chosen))
        count = 1 + np.searchsorted(np.cumsum(lengths[order]), enough)
        chosen = [chosen[at] for at in np.sort(order[:count])]
        account.transformed("control", f"a random {count:,} used, as more would add little")
    corpus = encode(chosen, control.alphabet)
    windows = (longest_stretches(corpus) - model.min_width + 1).clip(0)
    if windows.sum() < _FEWEST_CONTROL_WINDOWS:
        raise InputError(
            f"{account['control'].file or 'The control'} has too few known letters in a row "
            "to compare motifs with."
        )
    return hide(corpus, _evidence(chosen, corpus, model, both, account, "control")[1])


def _check(
    sequences: SequenceSet, control: SequenceSet | None, settings: MotifSettings, account: Account
) -> None:
    if sequences.alphabet == "protein":
        require(
            settings.strands != "both" and not settings.palindromes,
            "Proteins have one strand and no palindromes.",
        )
        require(
            (settings.background_order or 0) <= MAX_PROTEIN_ORDER,
            f"--background-order is at most {MAX_PROTEIN_ORDER} for proteins.",
        )
    for role, given in (("sequences", sequences), ("control", control)):
        if given and sum(map(len, given.letters)) > MAX_LETTERS:
            raise InputError(
                f"{account[role].file or role} has over {MAX_LETTERS:,} letters; "
                "choose the strongest peaks with --top, or narrow them with --window."
            )


def _model(
    corpus: Corpus, settings: MotifSettings, both_strands: bool, controlled: bool, account: Account
) -> Model:
    totals, protein = letter_counts(corpus), corpus.size != 4
    shares = (totals + 1) / (totals + 1).mean() if protein else np.ones(4)
    return Model(
        SITE_MODELS.index(settings.sites),
        2 if both_strands and not settings.palindromes else 1,
        bool(settings.palindromes),
        *_width_range(corpus, settings, account),
        shares * (settings.motif_prior or (PROTEIN_PRIOR if protein else NUCLEOTIDE_PRIOR)),
        settings.background_order == 0 and not controlled,
        np.full(corpus.size, float(settings.background_prior)),
        totals,
    )


def pose(
    sequences: SequenceSet,
    control: SequenceSet | None,
    settings: MotifSettings,
    account: Account,
    rng: np.random.Generator,
    workers: Workers,
) -> Problem:
    _check(sequences, control, settings, account)
    both = settings.strands == "both" or (not settings.strands and sequences.alphabet == "dna")
    corpus = encode(sequences.letters, sequences.alphabet)
    model = _model(corpus, settings, both, control is not None, account)
    _warn_of_poor_fits(corpus, settings, account)
    copies, copied = _evidence(sequences.letters, corpus, model, both, account, "sequences")
    teacher = independent = hide(corpus, copied)
    in_repeats, repeats = tandem_repeats(independent)
    if control is not None:
        teacher = _control_corpus(control, model, both, account, rng)
        in_repeats = tandem_repeats(teacher)[0]
    order, prior = settings.background_order, settings.background_prior
    # Repeats would bend the chain away from all the other letters.
    lesson = hide(teacher, in_repeats) if order is None else teacher
    background = learn_background(lesson, order, prior)
    if order and order > supported_order(lesson) + 1:
        account.warn(
            f"A background of order {order} on so few letters can learn the motif, and hide it."
        )
    if control is not None:
        # Controls of another GC content must not make the input's own look like a motif.
        background = relearned(background, lesson, model.totals)
    adapts = order is None and not is_short(corpus)
    if adapts:
        background = adapted(background, independent, rng)
    account.transformed(
        "sequences" if control is None else "control",
        f"background of order {background.order}" + ", adapted to each sequence" * adapts,
    )
    controls = None
    if control is not None:
        own = relearned(background, lesson, letter_counts(lesson))
        controls = with_background(teacher, own, workers)
    corpus = with_background(corpus, background, workers)
    independent = hide(corpus, copied)
    return Problem(
        corpus, model, both, background, adapts, copies, copied, independent, repeats, controls
    )
