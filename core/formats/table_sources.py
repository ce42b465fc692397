"""Opening a table, whether it is given as a text file, a workbook, a pandas frame or a list."""

from pathlib import Path

import pandas as pd

from motifmir.account import Account
from motifmir.formats.files import GIGABYTE
from motifmir.formats.frame_table import FrameTable
from motifmir.formats.table import Table
from motifmir.formats.text_table import TextTable
from motifmir.formats.workbooks import read_text_or_sheet

MAX_BYTES = 4 * GIGABYTE


def open_table(source: object, account: Account, role: str) -> Table:
    """Open a file or a frame, and enter it in `account`."""
    if isinstance(source, pd.DataFrame):
        return FrameTable(source, f"the {role} frame")
    if isinstance(source, list | tuple | pd.Series | pd.Index):
        return FrameTable(pd.DataFrame({"name": list(source)}), f"the {role} list")
    path = Path(str(source))
    table = TextTable(read_text_or_sheet(path, MAX_BYTES, account, role), str(path))
    account.count(role, "lines above the table skipped", len(table.preamble))
    return table
