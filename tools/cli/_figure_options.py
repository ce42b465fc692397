"""Options of the commands that draw figures."""

from typing import Any

import click

from motifmir.cli._options import options
from motifmir.network.settings import PALETTES
from motifmir.report.settings import FIGURE_FORMATS, FigureSettings

figure_options = options(
    click.option(
        "--figure-format",
        type=click.Choice(FIGURE_FORMATS),
        multiple=True,
        help="Also save every figure in this format; PNG is always saved.",
    ),
    click.option(
        "--palette",
        type=click.Choice(list(PALETTES)),
        default=FigureSettings.palette,
        show_default=True,
        help="blue-red is safe for colour-blind readers; red-green is the customary one.",
    ),
)


def pop_figure_settings(values: dict[str, Any]) -> FigureSettings:
    """Take the figure options out of a command's keyword arguments."""
    return FigureSettings(values.pop("figure_format"), values.pop("palette"))
