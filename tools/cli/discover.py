"""`motifmir discover`."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._figure_options import figure_options, pop_figure_settings
from motifmir.cli._options import (
    PATH,
    announce_compiling,
    chain_index_option,
    cluster,
    dask_option,
    default_option,
    motif_format_option,
    output_options,
    pop_sampling,
    sampling_options,
    say,
    show_account,
)
from motifmir.cli._sequence_options import pop_sequence_settings, sequence_options
from motifmir.matching.settings import TAXA
from motifmir.motifs.settings import NO_TAXON, SITE_MODELS, STRANDS, MotifSettings
lazy from motifmir.account import Account
lazy from motifmir.formats.folder import check_folder
lazy from motifmir.formats.motif_results import check_formats
lazy from motifmir.motifs.discovery import find_motifs, load_inputs


@click.command("discover")
@click.argument("sequences", type=PATH)
@output_options("folder")
@default_option(MotifSettings, "motifs", "Motifs to report.")
@click.option("--width", type=int, help="A fixed width, in place of a range.")
@default_option(MotifSettings, "min-width", "Narrowest motif.")
@default_option(MotifSettings, "max-width", "Widest motif.")
@default_option(MotifSettings, "sites", "Sites in each sequence.", type=click.Choice(SITE_MODELS))
@click.option("--strands", type=click.Choice(STRANDS), help="[default: both for DNA, else forward]")
@click.option("--palindromes", is_flag=True, help="Only motifs that read the same on both strands.")
@click.option(
    "--control",
    type=PATH,
    metavar="SEQS",
    help="Learn the background from these, and rank motifs by enrichment over them.",
)
@click.option(
    "--background-order",
    type=int,
    metavar="K",
    help="One Markov chain of this order.  [default: chosen, and adapted to each sequence]",
)
@click.option(
    "--motif-prior",
    type=float,
    help="Dirichlet pseudocount of each letter in a motif.  [default: 0.5; 0.35 for protein]",
)
@default_option(
    MotifSettings, "background-prior", "Dirichlet pseudocount of each letter in the background."
)
@motif_format_option
@default_option(
    MotifSettings,
    "taxon",
    "Name DNA motifs after this part of JASPAR.",
    type=click.Choice([*TAXA, NO_TAXON]),
)
@figure_options
@sequence_options
@sampling_options
@chain_index_option
@dask_option
def command(
    sequences: Path,
    output: Path,
    overwrite: bool,
    control: Path | None,
    formats: tuple[str, ...],
    dask: str | None,
    **values: Any,
) -> None:
    """Find motifs in DNA, RNA or protein sequences.

    SEQUENCES is FASTA, or regions with --genome.
    """
    sampling, reading = pop_sampling(values), pop_sequence_settings(values)
    figures = pop_figure_settings(values)
    settings = MotifSettings(**values)

    check_folder(output, overwrite)

    announce_compiling()
    account = Account()
    given, controls = load_inputs(sequences, control, reading, account)
    check_formats(formats, given.alphabet)
    with cluster(dask) as executor:
        result = find_motifs(given, controls, settings, sampling, reading, account, executor)
    show_account(account)
    result.save(output, overwrite, formats, figures)
    for line in result.summary():
        say(line)
    say(f"Wrote {output}.")
