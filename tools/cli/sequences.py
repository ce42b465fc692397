"""`motifmir sequences`: peaks or promoters to FASTA."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._options import PATH, output_options, show_account
from motifmir.cli._sequence_options import pop_sequence_settings, region_options
lazy from motifmir.account import Account
lazy from motifmir.formats.fasta import write_fasta
lazy from motifmir.formats.output_files import output_stream
lazy from motifmir.sequences.load import load_sequences


@click.command("sequences")
@click.argument("regions", type=PATH)
@output_options("file")
@region_options
def command(regions: Path, output: Path, overwrite: bool, **values: Any) -> None:
    """Cut peaks or promoters from a genome.

    REGIONS is BED or narrowPeak, or with --annotation a list of genes. The FASTA headers hold the
    coordinates, so that sites found in it can be placed in the genome.
    """
    if values["genome"] is None:
        raise click.UsageError("Missing option '--genome'.")
    settings, account = pop_sequence_settings(values), Account()
    with output_stream(output, overwrite) as stream:
        write_fasta(stream, load_sequences(regions, account, settings))
    show_account(account)
