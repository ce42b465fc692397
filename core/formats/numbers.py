"""Numbers as people's spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

MISSING = frozenset(
    spelling
    for word in (
        "", "NA", "N/A", "NaN", "NULL", "None", "ND", "n.d.", "n.a.", "<NA>", "missing", "-", "--",
        "–", "—", ".", "?", "#N/A", "#NV", "#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?",
        "Undetermined",
    )
    for spelling in (word, word.lower(), word.upper())
)  # fmt: skip
_NUMBER = re.compile(
    r"[-+−]?(?:(?:\d|[.,]\d)[\d.,']*(?:[ \u202f]\d{3}[\d.,]*)*(?:e[-+]?\d+)?"
    r"|inf(?:inity)?)|true|false",
    re.IGNORECASE,
)
#: Spreadsheets' accounting formats write -0.5 as (0.5) or 0.5-.
_ACCOUNTING_NEGATIVE = re.compile(r"\((\d[\d.,]*)\)|(\d[\d.,]*)-")
_GROUPED = {mark: re.compile(rf"[-+]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+") for mark in ".,"}
_WORDS = {"true": 1.0, "false": 0.0}


class AmbiguousNumberError(ValueError):
    """Its argument is a cell, such as 1,234, that the other cells do not explain."""


def _with_minus(cell: str) -> str:
    negative = _ACCOUNTING_NEGATIVE.fullmatch(cell)
    return f"-{negative[1] or negative[2]}" if negative else cell


def is_number(cell: str) -> bool:
    """Whether `cell` is a number in any style. Dates such as 1.3.2020 are not."""
    if cell.replace(".", "", 1).isdecimal():
        return True
    if not _NUMBER.fullmatch(cell := _with_minus(cell)):
        return False
    return cell.count(".") < 2 or bool(_GROUPED["."].fullmatch(cell.partition(",")[0]))


class NumberStyle(NamedTuple):
    decimal: str = "."
    grouped: bool = False

    def __str__(self) -> str:
        point = self.decimal == "."
        thousands = f", {'commas' if point else 'points'} between thousands" * self.grouped
        return f"numbers read with decimal {'points' if point else 'commas'}{thousands}"

    def parse(self, cell: str) -> float:
        """The value of `cell`: NaN if it marks a missing value, ValueError if it is no number."""
        text = _with_minus(unicodedata.normalize("NFKC", cell).strip())
        if text in MISSING:
            return math.nan
        if text.lower() in _WORDS:
            return _WORDS[text.lower()]
        text = re.sub(r"(?<=\d)[ '](?=\d{3})", "", text).replace("−", "-")
        whole, point, fraction = text.partition(self.decimal)
        mark = "," if self.decimal == "." else "."
        if self.grouped and _GROUPED[mark].fullmatch(whole):
            whole = whole.replace(mark, "")
        if mark in whole or "_" in text:
            raise ValueError(cell)
        return float(f"{whole}.{fraction}" if point else whole)


def number_style(cells: Iterable[str], delimiter: str) -> NumberStyle:
    """The style that explains all of `cells`.

    1,234 alone is ambiguous. Beside 0,5 it is a decimal; beside 1,234,567 or many numbers with
    no comma it is a count. Points are read the same way, but are decimals unless shown otherwise.
    """
    numbers = [_with_minus(cell) for cell in cells if is_number(cell)]
    for cell in numbers:
        if "," in cell and "." in cell:
            return NumberStyle(max(".,", key=cell.rindex), grouped=True)
    commas, points = ([cell for cell in numbers if mark in cell] for mark in ",.")
    whole = [cell.lstrip("+-") for cell in numbers if cell.lstrip("+-").isdecimal()]
    could_be_grouped = all(len(cell) <= 3 for cell in whole)
    # Decimals printed to three places have no such neighbours; counts have many.
    among_counts = sum(cell != "0" for cell in whole) >= max(2, len(numbers) / 50)

    def grouped_by(mark: str, marked: list[str]) -> bool:
        return could_be_grouped and all(map(_GROUPED[mark].fullmatch, marked))

    if commas:
        if any(cell.count(",") > 1 for cell in commas):
            return NumberStyle(".", grouped=True)
        if not all(map(_GROUPED[","].fullmatch, commas)):
            return NumberStyle("," if len(commas) >= len(points) else ".")
        if points and not grouped_by(".", points):
            return NumberStyle(".", grouped=True)
        if among_counts and delimiter != ";":
            return NumberStyle(".", grouped=True)
        if not among_counts and not points and (delimiter == ";" or len(commas) >= 100):
            return NumberStyle(",")
        raise AmbiguousNumberError(commas[0])
    if any(cell.count(".") > 1 for cell in points):
        return NumberStyle(",", grouped=True)
    hundreds = sum(len(cell) == 3 for cell in whole)
    if points and grouped_by(".", points) and among_counts and hundreds >= 2:
        if delimiter != ";" and len(points) < 10:
            raise AmbiguousNumberError(points[0])
        return NumberStyle(",", grouped=True)
    return NumberStyle()
