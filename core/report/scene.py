"""A figure as a list of shapes, which `png`, `svg` and `pdf` each know how to draw.

Lengths are CSS pixels, y grows downwards, and colours are "#RRGGBB". A `tip` shows on hovering.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

from motifmir.report.wording import visible

INK, MUTED, RULE, WASH, WHITE = "#1C2733", "#566372", "#C9D0D8", "#F0F2F5", "#FFFFFF"
#: A label's baseline is this far below its `y`, as a share of its size.
BASELINE = 0.355
#: The side of the square that holds a letter's outline.
LETTER_UNITS = 999
FOLDER = Path(__file__).parent

Floats = NDArray[np.float64]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    colour: str
    tip: str = ""


class Lines(NamedTuple):
    """`points` is [line, point, (x, y)]."""

    points: NDArray[np.float64]
    colour: str
    width: float = 1.0
    opacity: float = 1.0


class Label(NamedTuple):
    """One line of text. `y` is its middle, and `align` of its length lies before `x`.

    A `turned` label reads upwards; then `x` is its middle, and `align` of it lies below `y`.
    """

    x: float
    y: float
    text: str
    align: float = 0.0
    size: float = 12.0
    colour: str = MUTED
    bold: bool = False
    turned: bool = False


class Letter(NamedTuple):
    """A capital stretched to fill a rectangle."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    letter: str
    tip: str = ""


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Pie(NamedTuple):
    """Equal slices, clockwise from the top, inside a rim."""

    x: float
    y: float
    radius: float
    colours: Sequence[str]
    rim: str
    rim_width: float
    tip: str = ""


class Cells(NamedTuple):
    """A heat map: `colours` is [row, column, (red, green, blue)]."""

    x: float
    y: float
    width: float
    height: float
    colours: NDArray[np.uint8]


Shape = Box | Lines | Label | Letter | Disc | Pie | Cells


@dataclass
class Figure:
    """`name` is the stem of its files; `description` stands in for it in a screen reader."""

    name: str
    description: str
    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)

    def add(self, *shapes: Shape) -> None:
        self.shapes += shapes


def font_file(bold: bool) -> Path:
    return FOLDER / ("bold.ttf" if bold else "regular.ttf")


@functools.cache
def font(pixels: float, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(bold), pixels, layout_engine=ImageFont.Layout.BASIC)


@functools.cache
def _advance(character: str, bold: bool) -> float:
    # A browser takes what our font lacks from another, where it may be a full square.
    return font(1000, bold).getlength(character) / 1000 if character < "\u2e80" else 1.0


def text_width(text: str, size: float = 12.0, bold: bool = False) -> float:
    return size * sum(_advance(character, bold) for character in text)


def shorten(text: str, room: float, size: float = 12.0, bold: bool = False) -> str:
    """`text` on one line, less its middle if it is wider than `room`: names differ at the ends."""
    text = visible(" ".join(text.split()))
    short, kept = text, min(len(text), int(5 * room / size))
    while kept and text_width(short, size, bold) > room:
        kept -= 1
        short = f"{text[: kept - kept // 3]}…{text[len(text) - kept // 3 :]}"
    return short


def rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def tint(colour: str, strength: float) -> str:
    """The colour mixed with white."""
    return "#" + bytes(round(255 - strength * (255 - part)) for part in rgb(colour)).hex()


@functools.cache
def outlines() -> dict[str, list[str]]:
    """Each capital's outer ring and then its holes, as "x y x y ..."."""
    rows = (line.split("\t") for line in (FOLDER / "letters.txt").read_text().splitlines())
    return {letter: rings for letter, *rings in rows}


def ring_points(ring: str) -> NDArray[np.float64]:
    """[point, (x, y)] within the unit square."""
    return np.array(ring.split(), float).reshape(-1, 2) / LETTER_UNITS
