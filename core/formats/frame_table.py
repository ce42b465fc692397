"""A table in a pandas frame."""

import pandas as pd

from motifmir.errors import InputError
from motifmir.formats.table import SAMPLE_CELLS, Table
from motifmir.formats.table_layout import (
    clean_cell,
)


class FrameTable(Table):
    """A pandas frame. Its index is the first column, unless it only numbers the rows."""

    has_header = True

    def __init__(self, frame: pd.DataFrame, name: str) -> None:
        if frame.empty:
            raise InputError(f"{name} is empty.")
        # Whole numbers as the index of a frame with no text in it are IDs, such as Entrez's.
        has_text = any(kind.kind not in "fiub" for kind in frame.dtypes)
        counting = isinstance(frame.index, pd.RangeIndex) or (
            frame.index.dtype.kind in "iu" and has_text
        )
        parts, labels = [frame.reset_index(drop=True)], list(frame.columns)
        if frame.index.name is not None or not counting:
            parts.insert(0, frame.index.to_frame(index=False))
            labels = [*(label or "" for label in frame.index.names), *labels]
        self.name, self.header = name, [clean_cell(str(label)) for label in labels]
        self._data = pd.concat(parts, axis=1, ignore_index=True)
        head = self._data.head(max(15, SAMPLE_CELLS // len(labels))).astype(object)
        self.sample = [list(map(str, row)) for row in head.where(head.notna(), "").to_numpy()]

    def _frame(self, text: list[int], numbers: list[int], with_first_row: bool) -> pd.DataFrame:
        frame = self._data[text + numbers]
        if with_first_row and not numbers:
            return self._under_header(frame)
        return frame

    def _place(self, row: int, with_first_row: bool) -> str:
        return f"row {row + 1}"
