"""Compiling the kernel that reads large expression tables."""

from motifmir.formats.plain_numbers import read_plain_numbers


def warm_up() -> None:
    read_plain_numbers(b"a,1\n", 0, (1, 2), ",.", [0], [1])
