"""The background, shuffles, copies, repeats, seeds and tests that the search is built from."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from motifmir.mcmc.chains import Workers
from motifmir.motifs.background import Background, learn_background, with_background
from motifmir.motifs.corpus import compact, encode, pieces, span_cost, window_count
from motifmir.motifs.duplicates import find_copies
from motifmir.motifs.enrichment import log_binomial_tail
from motifmir.motifs.likeness import is_copy, is_simple_repeat
from motifmir.motifs.repeats import tandem_repeats
from motifmir.motifs.shuffle import shuffled
from motifmir.motifs.windows import NAT
from motifmir.motifs.words import Half, Pattern, best_seeds, half_words
from motifmir.sequences.records import reverse_complement


def random_dna(length, seed):
    return "".join(random.Random(seed).choices("ACGT", k=length)).encode()


def texts_of(corpus):
    letters = np.frombuffer(b"ACGTN", np.uint8)[corpus.letters].tobytes()
    return [letters[a : a + n] for a, n in zip(corpus.starts, corpus.lengths, strict=True)]


def matrix_of(text):
    return 0.88 * np.eye(4)[["ACGT".index(letter) for letter in text]] + 0.03


def costs(sequences, background):
    with Workers(1) as workers:
        return with_background(encode(sequences, "dna"), background, workers)


def test_a_fixed_order_counts_its_words():
    text = random_dna(3000, 1)
    corpus = costs([text], learn_background(encode([text], "dna"), 2, 1.0))
    words = Counter(text[at : at + 3] for at in range(len(text) - 2))
    for at in range(2, 200):
        seen = words[text[at - 2 : at + 1]] / sum(
            words[text[at - 2 : at] + bytes([x])] for x in b"ACGT"
        )
        place = corpus.starts[0] + at
        assert np.exp(-span_cost(corpus, place, place + 1) / NAT) == pytest.approx(seen, abs=0.01)


def test_the_order_follows_the_data():
    rng = random.Random(0)
    chained = ["A"]
    for _ in range(30_000):
        chained.append(chained[-1] if rng.random() < 0.3 else rng.choice("ACGT"))
    texts = random_dna(30_000, 1), "".join(chained).encode(), "".join(chained[:800]).encode()
    assert [learn_background(encode([t], "dna"), None, 1.0).order for t in texts] == [0, 1, 0]


def test_the_adapted_background_is_a_distribution_over_any_window():
    common = learn_background(encode([random_dna(9000, 2)], "dna"), 2, 1.0)
    background = Background(*common[:3], 24.0, 24.0, 0.2, 0.4)
    before, after = b"CACACACACAGGT" + random_dna(20, 3), random_dna(20, 4) + b"CACACACACACA" * 4
    corpus = costs(
        [before + bytes(w) + after for w in itertools.product(b"ACGT", repeat=4)], background
    )
    total = sum(np.exp(-span_cost(corpus, s, s + 4) / NAT) for s in corpus.starts + len(before))
    assert total == pytest.approx(1, abs=1e-3)


@given(
    st.lists(st.text("ACGTN", min_size=40, max_size=90), min_size=1, max_size=4), st.integers(0, 99)
)
def test_shuffles_keep_every_word_of_three(texts, seed):
    texts = [text.encode() for text in texts]
    copies = texts_of(shuffled(encode(texts, "dna"), np.random.default_rng(seed)))
    for text, copy in zip(texts, copies, strict=True):
        assert sorted(text) == sorted(copy)
        assert Counter(zip(text, text[1:], text[2:], strict=False)) == Counter(
            zip(copy, copy[1:], copy[2:], strict=False)
        )


def test_shuffles_are_uniform():
    seen = Counter(
        texts_of(
            shuffled(
                encode([b"N" * 30 + b"AACAAGAATAACAA"] * 12_000, "dna"), np.random.default_rng(0)
            )
        )
    )
    assert len(seen) == 12  # the orders of C, G, T and C
    assert stats.chisquare(list(seen.values())).pvalue > 0.001


@given(st.lists(st.integers(1, 200), min_size=1, max_size=5), st.integers(2, 40))
def test_pieces_hold_each_window_once(lengths, width):
    corpus = encode([b"A" * length for length in lengths], "dna")

    def starts(units):
        counts = (window_count(units, unit, width) for unit in range(len(units.starts)))
        return [a + n for a, count in zip(units.starts, counts, strict=True) for n in range(count)]

    assert starts(pieces(corpus, 32)) == starts(corpus)


@given(st.lists(st.text("ACGTN", min_size=1, max_size=40), min_size=1, max_size=5))
def test_compacted_pieces_are_sequences_of_their_own(texts):
    cut = pieces(encode([text.encode() for text in texts], "dna"), 7)
    ours, expected = compact(cut), encode(texts_of(cut), "dna")
    assert np.array_equal(ours.letters, expected.letters)
    assert np.array_equal(np.diff(ours.cost), np.diff(expected.cost))


def test_copies_are_found_on_either_strand_but_shared_sites_are_not():
    first, site = random_dna(200, 1), random_dna(26, 2)
    texts = [
        first,
        b"N" + first[120:] + b"N" + random_dna(80, 3),
        reverse_complement(first[:70]),
        b"ACGTTGCA",
        b"ACGTTGCA",
        *(random_dna(40, seed) + site + random_dna(40, seed + 50) for seed in range(10, 20)),
    ]
    corpus = encode(texts, "dna")
    at = corpus.starts.tolist()
    assert find_copies(corpus, texts, 2, 30).tolist() == [
        [at[1] + 1, 80, at[0] + 120, 0],
        [at[2], 70, at[0], 1],
        [at[4], 8, at[3], 0],
    ]


def test_tandem_repeats_are_marked_and_named():
    texts = [random_dna(50, seed) + b"CA" * 12 + random_dna(50, seed + 99) for seed in range(6)]
    corpus = encode(texts, "dna")
    mask, repeats = tandem_repeats(corpus)
    assert repeats == [b"\0\1" * 8]
    assert all(mask[start + 50 : start + 74].all() for start in corpus.starts)
    assert mask.sum() < 6 * 40


def test_seeds_find_a_gapped_word():
    texts = [
        random_dna(40, s) + b"TGAC" + random_dna(4, s + 99) + b"GGTT" + random_dna(40, s + 999)
        for s in range(30)
    ]
    corpus = costs(texts, learn_background(encode(texts, "dna"), 0, 1.0))
    best = best_seeds({4: Half(*half_words(corpus, 4))}, Pattern(4, 4, 4, 0.75), 4, 1, 3)[0]
    assert bytes(b"ACGT"[code] for code in best.letters) == b"TGACGGTT"


def test_copies_and_repeats_of_matrices():
    known = [matrix_of("TTGCGCAATCG")]
    assert is_copy(matrix_of("GCGCAATCGAA"), known, False)
    assert is_copy(matrix_of("ACGATTGCG"), known, True)
    assert not is_copy(matrix_of("CACGTGACCA"), known, True)
    assert all(is_simple_repeat(matrix_of(t)) for t in ("AAAAAAAA", "TGTGTGTGT", "GAATGAATGAAT"))
    assert not any(is_simple_repeat(matrix_of(t)) for t in ("GGGGCGGGG", "TGTTTACTT", "CACGTG"))


@given(st.integers(1, 400), st.floats(0.02, 0.98), st.floats(0, 1))
def test_binomial_tail_equals_scipy(trials, chance, share):
    successes = round(share * trials)
    expected = np.logaddexp.reduce(
        stats.binom.logpmf(np.arange(successes, trials + 1), trials, chance)
    )
    assert log_binomial_tail(successes, trials, chance) == pytest.approx(expected, abs=1e-8)
