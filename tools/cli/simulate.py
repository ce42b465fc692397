"""`motifmir simulate`."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._options import default_option, output_options, say, seed_option
from motifmir.cli._simulate_groupmir import simulate_command
from motifmir.motifs.settings import STRANDS, Planting
lazy from motifmir.motifs.simulate import simulate_motifs


@click.group("simulate", commands=[simulate_command])
def command() -> None:
    """Make data with a known answer, for either sampler."""


@command.command("motifs")
@output_options("folder")
@default_option(Planting, "sequences", "Number of sequences.")
@default_option(Planting, "length", "Bases in each sequence.")
@default_option(Planting, "width", "Width of the motif.")
@default_option(Planting, "conservation", "Probability of the consensus base at each position.")
@default_option(Planting, "share", "Share of the sequences that get a site.")
@default_option(Planting, "gc", "GC content outside the sites.")
@default_option(Planting, "strands", "Where sites may lie.", type=click.Choice(STRANDS))
@seed_option
def motifs(output: Path, overwrite: bool, seed: int, **planting: Any) -> None:
    """Simulate random DNA with a planted motif."""
    simulate_motifs(Planting(**planting), seed).save(output, overwrite)
    say(f"Wrote simulated sequences and their truth to {output}.")
