"""How figures are coloured and saved. Imports no numpy."""

from dataclasses import dataclass

from motifmir.errors import require

FIGURE_FORMATS = ("png", "svg", "pdf")
PALETTE_NAMES = ("colourblind", "paper")


@dataclass(frozen=True)
class FigureSettings:
    """Every figure is a PNG file; `formats` may add "svg" and "pdf".

    The "paper" palette has the GroupMiR paper's red and green, and the customary logo colours.
    """

    formats: tuple[str, ...] = ()
    palette: str = "colourblind"

    def __post_init__(self) -> None:
        require(set(self.formats) <= set(FIGURE_FORMATS), "--figure-format is png, svg or pdf.")
        require(self.palette in PALETTE_NAMES, "--palette is colourblind or paper.")
