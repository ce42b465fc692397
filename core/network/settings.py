"""What a user can choose about a network. Imports no numpy."""

from motifmir.errors import require

DEFAULT_THRESHOLD = 0.9
#: The colours of low, average and high expression.
PALETTES = {
    "blue-red": ("#2166AC", "#FFFFFF", "#CA0020"),
    "red-green": ("#00A000", "#FFFFFF", "#FF0000"),
}
DEFAULT_PALETTE = "blue-red"


def check_threshold(threshold: float) -> None:
    require(0 <= threshold <= 1, "--threshold is a probability: it must be from 0 to 1.")


def check_palette(palette: str) -> None:
    require(palette in PALETTES, f"--palette must be one of {', '.join(PALETTES)}.")
