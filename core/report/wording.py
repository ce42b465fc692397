"""Numbers and names as they appear in sentences."""

import math
import re
from collections.abc import Sequence

# What XML cannot hold, and the marks that would reverse the text after a name.
_UNPRINTABLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def visible(text: str) -> str:
    return _UNPRINTABLE.sub("?", text)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 4) -> str:
    """ "a, b and c", or "a, b and 7 more"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def percent(share: float) -> str:
    """Rounded, but never to none or all."""
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def probability(value: float) -> str:
    """Rounded down, so that nothing seems to reach a threshold that it misses."""
    return f"{math.floor(value * 100 + 1e-9) / 100:.2f}"


def decimal(value: float | None, places: int = 2) -> str:
    """A dash where there is no such number."""
    if value is None or math.isnan(value):
        return "–"
    return f"{value:,.{places}f}".replace("-", "−").replace("inf", "infinite")


def from_log(log_value: float) -> str:
    """Two figures of a p-value or E-value, however small. A large one is only large."""
    power = log_value / math.log(10)
    if power > 3:
        return ">\xa01000"
    if power >= -3:
        return f"{float(f'{10**power:.2g}'):g}"
    mantissa, carry = f"{10 ** (power % 1):.1e}".split("e")
    return f"{mantissa}e{math.floor(power) + int(carry)}"


def scientific(value: float) -> str:
    return from_log(math.log(value)) if value > 1e-300 else "<\xa01e-300"
