"""Reading pandas tables row by row."""

from typing import Any

import pandas as pd


def rows_of(table: pd.DataFrame, columns: str) -> list[tuple[Any, ...]]:
    """The named columns, without the new table that selecting them would build."""
    return list(zip(*(table[name].tolist() for name in columns.split()), strict=True))
