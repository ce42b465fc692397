"""Letter frequencies: our background.tsv, or the first order of a MEME background file."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.files import MEGABYTE, examples, read_utf8

_ROW = re.compile(
    r'^[ \t]*"?([A-Z]+)"?[ \t,;]+"?(\d*[.,]?\d+(?:E[-+]?\d+)?)[ %]*"?[ \t,;]*$', re.MULTILINE
)


def read_frequencies(path: Path, letters: str, account: Account) -> NDArray[np.float64]:
    """A weight for each of `letters`, on the file's own scale: shares, percentages or counts."""
    rows = _ROW.findall(read_utf8(path, 100 * MEGABYTE).decode().upper())
    account.add_file("background", path)
    if any(len(word) > 1 for word, _ in rows):
        account.transformed("background", "only its frequencies of single letters are used")
    found: dict[str, float] = {}
    for word, number in rows:
        value = float(number.replace(",", "."))
        if found.setdefault(word.replace("U", "T"), value) != value:
            raise InputError(f"{path} gives two frequencies for {examples([word])}.")
    if missing := [letter for letter in letters if letter.replace("U", "T") not in found]:
        raise InputError(
            f"{path} gives no frequency for {examples(missing)}. "
            "Each line needs a letter and a number, such as 'A 0.29'."
        )
    return np.array([found[letter] for letter in letters.replace("U", "T")])
