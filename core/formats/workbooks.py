"""Excel and OpenDocument workbooks, read as the text that they would be saved as."""

import csv
import io
import re
import zipfile
from pathlib import Path

lazy from python_calamine import CalamineWorkbook

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.files import ZIP_MAGIC, as_utf8, excerpt, read_bytes

MAX_CELLS = 100_000_000
_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"')


def _largest_extent(data: bytes) -> int:
    """Sheets are loaded densely, so one stray cell far away can ask for all the memory there is."""
    extents = [0]
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.namelist():
            with archive.open(member) as stream:
                if found := _LAST_CELL.search(stream.read(4096)):
                    letters = enumerate(reversed(found[1]))
                    extents.append(sum((c - 64) * 26**at for at, c in letters) * int(found[2]))
    return max(extents)


def _cell(value: object) -> object:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return " ".join(value.split()) if isinstance(value, str) else value


def _largest_sheet(data: bytes, name: str) -> tuple[bytes, str | None]:
    """The fullest sheet as tab-separated text, and its title if it had to be chosen."""
    try:
        if data.startswith(ZIP_MAGIC) and _largest_extent(data) > MAX_CELLS:
            raise InputError(f"{name} is too large: the limit is {MAX_CELLS:,} cells a sheet.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            workbook.get_sheet_by_name(title, load_merged_cells=False)
            for title in workbook.sheet_names
        ]
        sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
        rows = sheet.to_python(skip_empty_area=False)
    except InputError, ImportError, MemoryError, KeyboardInterrupt:  # the import is lazy
        raise
    except BaseException:  # a panic in the library's Rust is not an Exception
        raise InputError(f"{name} is not a workbook that can be read; save it again.") from None
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(_cell, r) for r in rows)
    return text.getvalue().encode(), sheet.name if len(sheets) > 1 else None


def read_text_or_sheet(path: Path, limit: int, account: Account, role: str) -> bytes:
    """A text file, or a workbook's largest sheet, as UTF-8. The file is entered in `account`."""
    data = read_bytes(path, limit)
    account.add_file(role, path)
    if data.startswith((ZIP_MAGIC, _OLD_EXCEL_MAGIC)):
        data, title = _largest_sheet(data, str(path))
        if title:
            account.transformed(role, f"read its largest sheet, {excerpt(title)}")
    return as_utf8(data, str(path))
