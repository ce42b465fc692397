"""Canonical seed matches, found through an index of every 6-mer in the UTRs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_A, _UNKNOWN = 0, 4
_CODES = bytes(max("ACGT".find(chr(byte)), "ACGU".find(chr(byte))) % 5 for byte in range(256))
_CORE = 6
_NO_WORD = 4**_CORE


class Sites(NamedTuple):
    """0-based, half-open places within UTRs, in order. `kind` indexes `SITE_TYPES`."""

    utr: NDArray[np.int32]
    start: NDArray[np.int64]
    end: NDArray[np.int64]
    kind: NDArray[np.uint8]


class SeedIndex:
    """Every site holds a match to miRNA bases 2 to 7, so one look-up finds all of a miRNA's."""

    def __init__(self, utrs: list[bytes]) -> None:
        # Unknown letters between and around the UTRs end every word and give it neighbours.
        joined = b"N".join([b"", *utrs, b"N" * _CORE])
        self._bases = np.frombuffer(joined.translate(_CODES), dtype=np.uint8)
        spans = np.array([len(utr) + 1 for utr in utrs])
        self._offsets = np.cumsum(spans) - spans + 1
        self._utr = np.repeat(np.arange(len(utrs), dtype=np.int32), spans)
        count = len(joined) - _CORE
        words, unknown = np.zeros(count, dtype=np.uint16), np.zeros(count, dtype=np.uint8)
        for offset in range(_CORE):
            words <<= 2
            words |= self._bases[offset : offset + count]
            unknown |= self._bases[offset : offset + count]
        words[unknown >= _UNKNOWN] = _NO_WORD
        self._bounds = np.concatenate([[0], np.cumsum(np.bincount(words, minlength=_NO_WORD))])
        self._places = np.argsort(words, kind="stable")  # a radix sort, for 16 bits

    def sites(self, seed: bytes) -> Sites:
        """The sites of `seed`, a miRNA's bases 2 to 8, each as the strongest type that it is."""
        pairing = [3 - code for code in seed.translate(_CODES)[::-1]]  # faces bases 8 down to 2
        word = sum(code << 2 * at for at, code in enumerate(reversed(pairing[1:])))
        places = self._places[self._bounds[word] : self._bounds[word + 1]]
        pairs_8 = self._bases[places - 1] == pairing[0]
        a_at_1 = self._bases[places + _CORE] == _A
        utr = self._utr[places]
        start = places - self._offsets[utr]
        kind = 2 * pairs_8.view(np.uint8) + a_at_1
        return Sites(utr, start - pairs_8, start + _CORE + a_at_1, kind)
