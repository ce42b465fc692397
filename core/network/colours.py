"""Colours for groups and for expression."""

import numpy as np
from numpy.typing import NDArray

from motifmir.network.settings import PALETTES

# Okabe and Ito's colours, then some of Paul Tol's; both sets are made for colour-blind readers.
GROUP_COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"),
    *("#332288", "#999933", "#882255", "#44AA99", "#DDCC77", "#AA4499"),
)
NO_GROUP_COLOUR = "#999999"
_SHADES = 32  # on each side of the average


def expression_colours(levels: NDArray[np.float64], palette: str) -> list[list[str]]:
    """A colour for each entry of a table of levels, from -1 (low) to 1 (high)."""
    anchors = np.array([list(bytes.fromhex(colour[1:])) for colour in PALETTES[palette]])
    steps = np.linspace(-1, 1, 2 * _SHADES + 1)
    ramp = np.stack([np.interp(steps, (-1, 0, 1), channel) for channel in anchors.T], axis=1)
    shades = np.array(["#" + bytes(rgb).hex().upper() for rgb in ramp.round().astype(np.uint8)])
    return shades[np.rint((levels.clip(-1, 1) + 1) * _SHADES).astype(int)].tolist()
