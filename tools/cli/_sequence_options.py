"""Options that say how a file becomes sequences."""

from dataclasses import fields
from typing import Any

import click

from motifmir.cli._options import PATH, options
from motifmir.sequences.settings import ALPHABETS, SUMMIT_WINDOW, SequenceSettings

region_options = options(
    click.option(
        "--genome", type=PATH, metavar="FILE", help="FASTA or 2bit genome to cut regions from."
    ),
    click.option(
        "--window",
        type=int,
        metavar="BASES",
        help="Cut this many bases around each summit or middle; 0 keeps regions whole.  "
        f"[default: {SUMMIT_WINDOW} around summits, other regions whole]",
    ),
    click.option(
        "--top", type=int, metavar="N", help="Use the N strongest peaks, or the first N sequences."
    ),
    click.option(
        "--annotation",
        type=PATH,
        metavar="FILE",
        help="GTF or GFF3. The input is then a list of genes, whose promoters are used.",
    ),
    click.option(
        "--upstream",
        default=SequenceSettings.upstream,
        show_default=True,
        help="Bases of promoter before the gene's start.",
    ),
    click.option(
        "--downstream",
        default=SequenceSettings.downstream,
        show_default=True,
        help="Bases of promoter from the gene's start on.",
    ),
    click.option("--mask-lowercase", is_flag=True, help="Treat lower-case letters as unknown."),
)

sequence_options = options(
    region_options,
    click.option(
        "--alphabet", type=click.Choice(ALPHABETS), help="[default: recognised from the content]"
    ),
)


def pop_sequence_settings(values: dict[str, Any]) -> SequenceSettings:
    """Take the sequence options out of a command's keyword arguments."""
    names = [field.name for field in fields(SequenceSettings)]
    return SequenceSettings(**{name: values.pop(name) for name in names if name in values})
