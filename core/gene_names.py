"""The forms that one gene's name takes in different files."""

import re

from motifmir.account import Account
from motifmir.formats.files import examples
from motifmir.unique_names import UniqueNames

_VERSIONED = re.compile(r"(ENS[A-Z]*\d+|[NX][MRP]_\d+)\.\d+", re.IGNORECASE)
_FLOAT_ID = re.compile(r"(\d+)\.0+")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    rf"\d\d?[-. /]+{_MONTH}(?:[-. /]+\d+)?|(?:mar|sep|oct|dec|feb|nov|apr)-\d\d?"
    r"|\d{4}-\d\d-\d\d(?: [\d:]+)?|\d\d?[/.]\d\d?[/.]\d{2,4}",
    re.IGNORECASE,
)


def gene_key(name: str) -> str:
    """A name without what varies between files: an ID's version, or the .0 of a number."""
    if "." in name and (found := _VERSIONED.fullmatch(name) or _FLOAT_ID.fullmatch(name)):
        return found[1]
    return name


def dates_kept_apart(names: list[str]) -> list[str]:
    """1-Mar was MARCH1 or MARC1, so two rows of that name must not be merged as one gene's."""
    if len(distinct := frozenset(names)) == len(names):
        return names
    unique = UniqueNames(distinct)
    return [unique.take(name) if _DATE.fullmatch(name) else name for name in names]


def warn_of_dates(names: list[str], source: str, account: Account) -> None:
    """Point out names such as 2-Sep, and day numbers such as 44441 among symbols."""
    numbers = list(filter(str.isdecimal, names))
    days = [name for name in numbers if "36000" < name < "50000" and len(name) == 5]
    dates = [name for name in names if not name.isalnum() and _DATE.fullmatch(name)]
    if len(numbers) < min(2 * len(days), len(names) / 10):
        dates += days
    if dates:
        account.warn(
            f"{source} has {len(dates):,} gene names that a spreadsheet turned into dates "
            f"({examples(dates, 30)}). They are left so; restore them to have them matched."
        )
