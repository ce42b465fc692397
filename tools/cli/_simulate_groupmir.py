"""`motifmir simulate groupmir`."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._options import default_option, output_options, say, seed_option
from motifmir.groupmir.settings import Design
lazy from motifmir.formats.groupmir_simulation import write_simulation
lazy from motifmir.groupmir.simulate import simulate_groups


@click.command("groupmir")
@output_options("folder")
@default_option(Design, "genes", "Number of genes.")
@default_option(Design, "mirnas", "Number of miRNAs.")
@default_option(Design, "samples", "Number of samples.")
@default_option(Design, "groups", "Number of groups, each of 2 to 5 miRNAs.")
@default_option(Design, "density", "Chance that a gene joins each group.")
@default_option(Design, "noise", "Chance that a pair in no group is a false candidate.")
@default_option(
    Design, "effect", "Mean repression by one miRNA, in standard deviations of the noise."
)
@seed_option
def simulate_command(output: Path, overwrite: bool, seed: int, **design: Any) -> None:
    """Simulate expression and candidate pairs with known groups, as the paper does."""
    write_simulation(simulate_groups(Design(**design), seed), output, overwrite)
    say(f"Wrote simulated data and its truth to {output}.")
