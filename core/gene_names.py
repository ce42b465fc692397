"""The forms that one gene's name takes in different files."""

import re
from collections.abc import Iterable

from motifmir.account import Account
from motifmir.formats.files import examples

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


def warn_of_dates(names: Iterable[str], source: str, account: Account) -> None:
    """1-Mar was MARCH1 or MARC1, so such a name is pointed out and never repaired."""
    if dates := list(filter(_DATE.fullmatch, names)):
        account.warn(
            f"{source} has {len(dates):,} gene names that a spreadsheet turned into dates "
            f"({examples(dates, 30)}). They are left so; restore them to have them matched."
        )
