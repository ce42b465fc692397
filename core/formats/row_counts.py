"""Counting the lines and fields of a large table, without splitting it into cells."""

import numpy as np
from numpy.typing import NDArray

_BLOCK_BYTES = 1 << 20


def count_lines(text: bytes, start: int) -> int:
    """Several times faster than `bytes.count`."""
    body = np.frombuffer(text, np.uint8, offset=start)
    blocks = (body[at : at + _BLOCK_BYTES] for at in range(0, len(body), _BLOCK_BYTES))
    return sum(int(np.count_nonzero(block == ord("\n"))) for block in blocks)


def _running_count(marked: NDArray[np.bool_], ends: NDArray[np.intp]) -> NDArray[np.int64]:
    """How many of `marked` lie before each of `ends`, counted 64 at a time."""
    bits = np.packbits(marked, bitorder="little")
    words = np.append(bits, np.zeros(-len(bits) % 8, np.uint8)).view("<u8")
    beyond = np.bitwise_count(words[ends // 64] >> (ends % 64).astype(np.uint64))
    return np.cumsum(np.bitwise_count(words), dtype=np.int64)[ends // 64] - beyond


def is_regular(text: bytes, start: int, delimiter: str, width: int) -> bool:
    """Whether there are lines from `start` on, each with `width` fields and paired quotes.

    pandas pads a short row and, when it reads only some columns, cuts a long one without a word.
    """
    regular, quoted = start < len(text), b'"' in text
    while regular and start < len(text):
        stop = text.find(b"\n", start + _BLOCK_BYTES) + 1 or len(text)
        block = np.frombuffer(text, np.uint8, stop - start, start)
        ends = np.flatnonzero(block == ord("\n"))
        fields = _running_count(block == ord(delimiter), ends)
        regular = bool((np.diff(fields, prepend=0) == width - 1).all())
        if regular and quoted:
            regular = not (_running_count(block == ord('"'), ends) % 2).any()
        start = stop
    return regular
