"""`motifmir simulate groupmir`."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._options import Decorator, output_options, say, seed_option
from motifmir.groupmir.settings import Design


def _design_option(name: str, sentence: str) -> Decorator:
    return click.option(
        f"--{name}", default=getattr(Design, name), show_default=True, help=sentence
    )


@click.command("groupmir")
@output_options("folder")
@_design_option("genes", "Number of genes.")
@_design_option("mirnas", "Number of miRNAs.")
@_design_option("samples", "Number of samples.")
@_design_option("groups", "Number of groups, each of 2 to 5 miRNAs.")
@_design_option("density", "Chance that a gene joins each group.")
@_design_option("noise", "Chance that a pair in no group is a false candidate.")
@_design_option("effect", "Mean repression by one miRNA, in standard deviations of the noise.")
@seed_option
def simulate_command(output: Path, overwrite: bool, seed: int, **design: Any) -> None:
    """Simulate expression and candidate pairs with known groups, as the paper does."""
    from motifmir.formats.groupmir_simulation import write_simulation
    from motifmir.groupmir.simulate import simulate_groups

    write_simulation(simulate_groups(Design(**design), seed), output, overwrite)
    say(f"Wrote simulated data and its truth to {output}.")
