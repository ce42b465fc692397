"""How figures are coloured and saved. Imports no numpy."""

from dataclasses import dataclass

from motifmir.errors import require
from motifmir.network.settings import DEFAULT_PALETTE, check_palette

FIGURE_FORMATS = ("png", "svg", "pdf")


@dataclass(frozen=True)
class FigureSettings:
    """Every figure is a PNG file; `formats` may add "svg" and "pdf".

    The "red-green" palette has the GroupMiR paper's red and green, and the customary logo colours.
    """

    formats: tuple[str, ...] = ()
    palette: str = DEFAULT_PALETTE

    def __post_init__(self) -> None:
        require(set(self.formats) <= set(FIGURE_FORMATS), "--figure-format is png, svg or pdf.")
        check_palette(self.palette)
