"""Every move leaves the exact posterior alone, and these tests notice when one does not."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest

from motifmir.mcmc.chains import Workers
from motifmir.mcmc.settings import Sampling
from motifmir.motifs import chain as chain_module
from motifmir.motifs.chain import MotifChain
from motifmir.motifs.climb import table_of
from motifmir.motifs.corpus import window_count
from motifmir.motifs.discovery import discover
from motifmir.motifs.draws import pool_draws
from motifmir.motifs.frame_moves import reframe
from motifmir.motifs.model import copy_state, log_joint, tally
from motifmir.motifs.settings import MotifSettings
from motifmir.motifs.site_moves import new_bench
from motifmir.motifs.sites import Parameters, draw_parameters, fill_probabilities
from tests.motifs.reference import Tiny, expected_features, largest_error, state_of

LIMIT = 5  # standard errors; the largest of about a hundred comparisons
SEQUENCES = ("AACGTC", "CACGA", "TTACGAA")
PROTEIN = {"alphabet": "protein", "letters": "ACDEFGHIKLMNPQRSTVWY", "alpha": (1.0,) * 20}
CASES = {
    "published": Tiny(SEQUENCES),
    "both strands": Tiny(SEQUENCES, strands=2),
    "zero or one": Tiny(SEQUENCES, "zero-or-one", 2),
    "widths": Tiny(SEQUENCES, widths=(2, 5)),
    "widths, zero or one, Markov": Tiny(SEQUENCES, "zero-or-one", 2, widths=(2, 5), alpha=None),
    "unknown letters": Tiny(
        ("ACGNACGT", "CACGN", "TACG"), "zero-or-one", widths=(2, 3), alpha=None
    ),
    "any": Tiny(("ACGACGT", "CGTAC"), "any", 2, widths=(2, 3)),
    "any, Markov": Tiny(("ACGNACGT", "ACACA"), "any", widths=(2, 4), alpha=None),
    "palindromes": Tiny(
        ("AACGTC", "CACGT", "TACGTA"), "zero-or-one", palindrome=True, widths=(2, 5)
    ),
    "protein": Tiny(("MKWVY", "KWVA", "GKWLY"), "zero-or-one", widths=(2, 3), beta=0.2, **PROTEIN),
}


def started(tiny, sweeps, seed=1):
    corpus, model = tiny.build()
    chain = MotifChain(corpus, model, np.random.default_rng(seed), sweeps)
    matrix = np.full((tiny.widths[0], corpus.size), 1 / corpus.size)
    chain.start_from(matrix, math.inf if tiny.sites == "one" else 0.3)
    return chain


def visit(chain, sweeps, extra_move=lambda chain: None, stride=3):
    states = []
    for _ in range(sweeps // stride):
        chain.advance(stride)
        extra_move(chain)
        states.append(state_of(chain))
    return states


@pytest.fixture(params=["collapsed", "given θ"])
def either_sweep(request, monkeypatch):
    if request.param == "given θ":
        monkeypatch.setattr(chain_module, "MANY_SEQUENCES", 0)


@pytest.mark.parametrize("tiny", CASES.values(), ids=CASES)
def test_chains_match_enumeration(tiny, either_sweep):
    states = visit(started(tiny, 30_000), 30_000, stride=6)
    assert largest_error(states, expected_features(tiny.posterior())) < LIMIT


def place(chain, state):
    chain.state.width[0] = state[0]
    for unit, sites in enumerate(state[1]):
        chain.state.filled[unit] = len(sites)
        for slot, (start, strand) in enumerate(reversed(sites), chain.state.first_slot[unit]):
            chain.state.positions[slot] = chain.corpus.starts[unit] + start
            chain.state.strands[slot] = strand
    tally(chain.state, chain.corpus)


@pytest.mark.parametrize("tiny", CASES.values(), ids=CASES)
def test_log_joint_is_the_enumerated_posterior(tiny):
    chain, gaps = started(tiny, 1), []
    for state, probability in list(tiny.posterior().items())[::7]:
        place(chain, state)
        gaps.append(log_joint(chain.state, chain.corpus, chain.model) - math.log(probability))
    assert np.ptp(gaps) < 2e-3  # background costs are rounded to 2 ** -14 bits


def published_shift(chain):
    """The shift as published: a product of factorials, blind to θ0 and the pseudocounts."""
    state, proposal, step = chain.state, chain.work.proposal, int(chain.rng.choice([-1, 1]))
    if reframe(state, chain.corpus, -step, step, proposal):
        before, after = (sum(math.lgamma(n + 1) for n in s.counts.flat) for s in (state, proposal))
        if math.log(chain.rng.random()) < after - before:
            copy_state(proposal, state)


def test_enumeration_catches_the_published_shift_ratio():
    tiny = CASES["published"]
    states = visit(started(tiny, 30_000), 30_000, published_shift, stride=6)
    assert largest_error(states, expected_features(tiny.posterior())) > 2 * LIMIT


@pytest.mark.parametrize("name", ["zero or one", "any", "palindromes"])
def test_site_probabilities_match_enumeration(name):
    tiny = replace(CASES[name], widths=(3, 3))
    chain = started(tiny, 200_000)  # the motif flips strands only now and then
    chain.advance(200_000)
    corpus, model = chain.corpus, chain.model
    draws = draw_parameters(pool_draws([chain.draws], 100), model, len(corpus.starts), chain.rng)
    exact = expected_features(tiny.posterior())
    for unit in range(len(corpus.starts)):
        found = np.zeros((2, 32))
        fill_probabilities(corpus, unit, model, draws, 3, new_bench(corpus, model), found)
        for strand, start in np.ndindex(tiny.strands, window_count(corpus, unit, 3)):
            expected = exact["site", 3, unit, (start, strand)]
            assert found[strand, start] == pytest.approx(expected, abs=0.012)


def test_discover_reports_the_exact_joint_mode_marginals_and_background():
    tiny = Tiny(("TACGTCA", "CACGA", "TTACGAG", "GGACGT"), beta=1.0, alpha=(2.0,) * 4)
    settings = MotifSettings(
        1, 3, sites="one", strands="forward", background_order=0, motif_prior=1, background_prior=2
    )
    result = discover(dict(enumerate(tiny.sequences)), None, settings, Sampling(iterations=20_000))
    posterior = tiny.posterior()
    exact, sites = expected_features(posterior), result.motifs[0].sites
    mode = max(posterior, key=posterior.get)[1]
    for unit, start, _, probability in zip(*sites, strict=True):
        assert ((start, 0),) == mode[unit]
        assert probability == pytest.approx(exact["site", 3, unit, (start, 0)], abs=0.02)
    background = np.zeros(4)
    for (_, arrangement), probability in posterior.items():
        pairs = zip(tiny.sequences, arrangement, strict=True)
        outside = "".join(s[: a[0][0]] + s[a[0][0] + 3 :] for s, a in pairs)
        counts = np.array([outside.count(letter) + 2 for letter in "ACGT"])
        background += probability * counts / counts.sum()
    assert result.background == pytest.approx(background, abs=0.003)


def test_sharing_a_sweep_between_threads_changes_nothing(monkeypatch):
    monkeypatch.setattr(chain_module, "MANY_SEQUENCES", 0)
    monkeypatch.setattr(chain_module, "_LETTERS_PER_THREAD", 1)
    for tiny in CASES["zero or one"], CASES["any"]:
        alone, shared = started(tiny, 200), started(tiny, 200)
        with Workers(2) as helpers:
            shared.share_work(helpers, 2)
            assert shared.parts == 2
            shared.advance(200)
        alone.advance(200)
        assert np.array_equal(alone.draws.trace, shared.draws.trace)


def prior_of(tiny):
    """The prior over sites: the joint, less the letters' part."""
    states, logs = [], []
    for width in range(tiny.widths[0], tiny.widths[1] + 1):
        options = [tiny.arrangements(sequence, width) for sequence in tiny.sequences]
        for arrangement in itertools.product(*options):
            count = sum(map(len, arrangement))
            value = -count * math.log(tiny.strands)
            if tiny.sites == "any":
                passed = sum(map(len, tiny.sequences)) - count * width
            else:
                passed = len(tiny.sequences) - count
                pairs = zip(tiny.sequences, arrangement, strict=True)
                value -= sum(math.log(len(s) - width + 1) for s, sites in pairs if sites)
            if tiny.sites != "one":
                value += math.lgamma(count + 1) + math.lgamma(passed + 1)
                value -= math.lgamma(count + passed + 2)
            states.append((width, arrangement))
            logs.append(value)
    return dict(zip(states, np.exp(logs - np.logaddexp.reduce(logs)), strict=True))


def redraw_letters(chain):
    """New parameters from their priors, and new letters given them and the sites."""
    rng, model, corpus = chain.rng, chain.model, chain.corpus
    width, arrangement = state_of(chain)
    matrix = rng.standard_gamma(np.tile(model.prior, (width, 1)))
    if model.palindrome:
        matrix += matrix[::-1, ::-1].copy()
    matrix /= matrix.sum(axis=1, keepdims=True)
    background = rng.dirichlet(model.background_prior)
    model.totals[:] = 0
    for start, length, sites in zip(corpus.starts, corpus.lengths, arrangement, strict=True):
        columns = np.tile(background, (length, 1))
        for at, strand in sites:
            columns[at : at + width] = matrix[::-1, ::-1] if strand else matrix
        letters = (rng.random((length, 1)) > columns.cumsum(axis=1)[:, :3]).sum(axis=1)
        corpus.letters[start : start + length] = letters
        model.totals[:] += np.bincount(letters, minlength=4)
    tally(chain.state, corpus)


def geweke_error(tiny, rounds, extra_move=lambda chain: None):
    """Alternate the sampler with fresh data. If it is right, the sites keep their prior, and the
    letters under them keep theirs."""
    chain, states, covered = started(tiny, rounds), [], []
    for _ in range(rounds):
        redraw_letters(chain)
        chain.advance(1)
        extra_move(chain)
        states.append(state_of(chain))
        covered.append(chain.state.covered[0] - chain.state.covered.sum() / 4)
    batches = np.reshape(covered, (40, -1)).mean(axis=1)
    letters_error = abs(batches.mean()) / (batches.std(ddof=1) / math.sqrt(40))
    return max(letters_error, largest_error(states, expected_features(prior_of(tiny))))


GEWEKE = ["published", "widths", "zero or one", "any", "palindromes"]


@pytest.mark.parametrize("name", GEWEKE)
def test_geweke(name, either_sweep):
    assert geweke_error(CASES[name], 4000) < LIMIT


@pytest.mark.slow
@pytest.mark.parametrize("name", GEWEKE)
def test_geweke_at_length(name, either_sweep):
    assert geweke_error(CASES[name], 100_000) < LIMIT


def test_geweke_catches_the_published_shift_ratio():
    assert geweke_error(CASES["published"], 4000, published_shift) > LIMIT


@pytest.mark.parametrize("offset", [0, 1, -1])
def test_site_probabilities_follow_a_draw_into_another_frame(offset):
    """A motif of 3 columns, whose first is column `offset` of a draw of 5."""
    corpus, model = Tiny(("TTACGAATGCAC",), strands=2, widths=(3, 5), alpha=None).build()
    table = table_of(np.random.default_rng(0).dirichlet([1] * 4, 5), 2)

    def probabilities(width, offset):
        draws = Parameters(table[None], np.array([math.inf]), np.array([5]), np.array([offset]))
        found = np.zeros((2, 32))
        fill_probabilities(corpus, 0, model, draws, width, new_bench(corpus, model), found)
        return found

    drawn, expected = probabilities(5, 0), np.zeros((2, 32))
    for strand, start in np.ndindex(2, 8):
        columns = [start + (4 - c if strand else c) for c in range(offset, offset + 3)]
        if 0 <= min(columns) <= 9:
            expected[strand, min(columns)] = drawn[strand, start]
    assert probabilities(3, offset) == pytest.approx(expected)


def test_any_number_of_sites_with_odds_too_large_for_floats():
    """Each site's odds pass float32, and their product float64; the reference works in logs."""
    width, weight = 70, 0.01
    text = ("A" * 72 + "C") * 12
    corpus, model = Tiny(
        (text,), "any", widths=(width, width), alpha=None, chain=np.full((5, 4), 0.25)
    ).build()
    matrix = np.tile([0.97, 0.01, 0.01, 0.01], (width, 1))
    draws = Parameters(
        table_of(matrix, 1)[None], np.array([weight]), np.array([width]), np.array([0])
    )
    found = np.zeros((2, 1024))
    fill_probabilities(corpus, 0, model, draws, width, new_bench(corpus, model), found)
    letters = np.log([4 * (0.97 if letter == "A" else 0.01) for letter in text])
    terms = np.convolve(letters, np.ones(width), "valid") + math.log(weight)

    def totals(terms):
        sums = np.zeros(len(text) + 1)
        for end in range(width, len(text) + 1):
            sums[end] = np.logaddexp(sums[end - 1], sums[end - width] + terms[end - width])
        return sums

    before, after = totals(terms), totals(terms[::-1])[::-1]
    exact = np.exp(before[: len(terms)] + terms + after[width:] - before[-1])
    assert before[-1] > 800 and found[0, : len(terms)] == pytest.approx(exact, abs=1e-3)
