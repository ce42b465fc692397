"""Options of the commands that read a file of motifs."""

import click

from motifmir.cli._options import PATH, options
from motifmir.motifs.settings import STRANDS

motif_file_options = options(
    click.argument("motifs", type=PATH),
    click.option(
        "--motif",
        "only",
        multiple=True,
        metavar="NAME",
        help="Use only the motif with this ID or name. May be repeated.",
    ),
    click.option(
        "--strands", type=click.Choice(STRANDS), help="[default: both for DNA, else forward]"
    ),
)
