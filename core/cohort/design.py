"""What the sample sheet says of each sample: its condition, and covariates to adjust for."""

import contextlib
import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from motifmir.account import Account
from motifmir.cohort.sample_sheet import no_such_column
from motifmir.cohort.samples import Sample, plain_name
from motifmir.errors import InputError
from motifmir.formats.files import examples, excerpt
from motifmir.formats.numbers import MISSING, NumberStyle, is_number
from motifmir.formats.table_layout import mostly_numbers

#: Whole numbers with no more levels than this, each used twice on average, are labels: batch 1, 2.
MOST_NUMBERED_LEVELS = 12


def _title(samples: list[Sample], wanted: str) -> str | None:
    titles = samples[0].details
    alike = (title for title in titles if plain_name(title) == plain_name(wanted))
    return wanted if wanted in titles else next(alike, None)


def _spelling(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")


def _column(samples: list[Sample], wanted: str, sheet: str) -> list[str]:
    title = _title(samples, wanted)
    if title is None:
        raise no_such_column(sheet, wanted, samples[0].details)
    for sample in samples:
        if "\n" in sample.details[title]:
            raise InputError(f"{sheet}: the replicates of {sample.name} differ in {title}.")
    cells = [sample.details[title] for sample in samples]
    spellings = {_spelling(cell): cell for cell in cells}
    if strays := [cell for cell in cells if len(cell) > 2 and cell not in spellings.values()]:
        other = spellings[_spelling(strays[0])]
        raise InputError(
            f"{sheet}: {title} has both {examples([strays[0], other])}; use one spelling."
        )
    return cells


def conditions(samples: list[Sample], column: str | None, sheet: str) -> list[str] | None:
    if column is None and _title(samples, "condition") is None:
        return None
    return [label or "unlabelled" for label in _column(samples, column or "condition", sheet)]


def _value(cell: str, style: NumberStyle, place: str) -> float:
    with contextlib.suppress(ValueError):
        if abs(value := style.parse(cell)) < 1e100:
            return value
    raise InputError(f"{place}: '{excerpt(cell)}' is not a number like the others.")


def _terms(
    title: str, cells: list[str], place: str, account: Account
) -> dict[str, NDArray[np.float64]]:
    """A number as one standardised column; labels as an indicator for each level but the first."""
    levels = sorted(set(cells))
    few = len(levels) <= min(MOST_NUMBERED_LEVELS, len(cells) / 2)
    numbered = few and all(re.fullmatch(r"\d+([.,]0)?", level) for level in levels)
    if (all(map(is_number, levels)) and not numbered) or (mostly_numbers(levels) and not few):
        style = NumberStyle("," if any("," in level for level in levels) else ".")
        values = np.array([_value(cell, style, place) for cell in cells])
        account.transformed("samples", f"{title} taken as a number")
        return {title: values / (values.std() or 1)}
    account.transformed("samples", f"{title} taken as {len(levels)} categories")
    return {f"{title}={level}": (np.array(cells) == level).astype(float) for level in levels[1:]}


def design_matrix(
    samples: list[Sample], columns: Sequence[str], sheet: str, account: Account
) -> tuple[NDArray[np.float64] | None, list[str]]:
    """Centred, linearly independent columns for the named covariates, and their names."""
    kept: dict[str, NDArray[np.float64]] = {}
    for title in dict.fromkeys(columns):
        cells = _column(samples, title, sheet)
        blank = MISSING - {"None", "none", "NONE", "-"}  # these can name an untreated group
        if lacking := [s.name for s, cell in zip(samples, cells, strict=True) if cell in blank]:
            raise InputError(
                f"{sheet} gives no {title} for {examples(lacking)}; fill it in or drop the rows."
            )
        before = len(kept)
        for name, values in _terms(title, cells, f"{sheet}, column {title}", account).items():
            centred = values - values.mean()
            rank = np.linalg.matrix_rank(np.column_stack([*kept.values(), centred]), tol=1e-8)
            if rank > len(kept):
                kept[name] = centred
            if len(kept) > len(samples) - 3:
                raise InputError(
                    f"Adjusting for {title} in {sheet} leaves too little to learn from "
                    f"{len(samples)} samples; use fewer covariates or fewer categories."
                )
        if len(kept) == before:
            account.warn(f"The covariate {title} is constant or repeats others, so it is left out.")
    return (np.column_stack(list(kept.values())) if kept else None), list(kept)


def reference_samples(samples: list[Sample], labels: list[str] | None, reference: str) -> list[int]:
    """The sample named `reference`, or else all samples of that condition."""
    for names in ([sample.name for sample in samples], labels or []):
        for key in (str, plain_name):
            if found := [at for at, name in enumerate(names) if key(name) == key(reference)]:
                return found
    raise InputError(
        f"--reference {excerpt(reference)} is neither a paired sample "
        f"({examples(sample.name for sample in samples)}) nor a condition."
    )
