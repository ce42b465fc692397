"""Tandem repeats of up to four bases, such as (CA)n and poly-A."""

from collections import Counter

import numpy as np

from motifmir.jit import inplace_kernel
from motifmir.motifs.corpus import Corpus, Mask, no_mask
from motifmir.motifs.windows import Integers

#: A run scores +1 for each letter that repeats the one a period before, and -2 for any other.
_LEAST_SCORE = 8
_FEWEST_RUNS = 4
_SEED_LETTERS = 16


@inplace_kernel
def _mark_runs(corpus: Corpus, period: int, mask: Mask, runs: Integers) -> None:
    """Mark the runs, and count them by the code of their repeating unit."""
    for unit, start in enumerate(corpus.starts):
        letters = corpus.letters[start : start + corpus.lengths[unit]]
        before, score, first = letters[period:], 0, 0
        for at, letter in enumerate(before):
            score += 1 if letter == letters[at] and letter < 4 else -2
            if score >= _LEAST_SCORE and letter == letters[at]:
                if not mask[start + at]:
                    code = 0
                    for offset in range(period):
                        code = code * 4 + (letters[at + 1 + offset] & 3)
                    runs[code] += 1
                mask[start + first : start + at + period + 1] = True
                first, score = at, min(score, _LEAST_SCORE + 1)
            first, score = (at + 1, 0) if score <= 0 else (first, score)


def tandem_repeats(corpus: Corpus) -> tuple[Mask, list[bytes]]:
    """The letters in repeats, and a stretch of each common repeat as codes, the commonest first."""
    mask = no_mask(corpus)
    found: Counter[bytes] = Counter()
    for period in (4, 3) if corpus.size == 4 else ():  # periods 1 and 2 divide 4
        runs = np.zeros(4**period, np.int64)
        _mark_runs(corpus, period, mask, runs)
        for code in np.flatnonzero(runs).tolist():
            unit = bytes(code >> 2 * place & 3 for place in reversed(range(period)))
            first_rotation = min(unit[at:] + unit[:at] for at in range(period))
            found[(first_rotation * _SEED_LETTERS)[:_SEED_LETTERS]] += int(runs[code])
    return mask, [letters for letters, times in found.most_common() if times >= _FEWEST_RUNS]
