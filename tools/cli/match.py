"""`motifmir match`."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._cohort_options import file_option, species_option
from motifmir.cli._motif_file_options import motif_file_options
from motifmir.cli._options import (
    announce_compiling,
    default_option,
    output_options,
    pop_sampling,
    say,
    show_account,
    threads_option,
)
from motifmir.matching.settings import TAXA, MatchSettings
lazy from motifmir.account import Account
lazy from motifmir.formats.output_files import output_stream
lazy from motifmir.formats.tsv import tsv_text
lazy from motifmir.matching import table
lazy from motifmir.matching.matches import best_matches
lazy from motifmir.matching.sources import load_motifs


@click.command("match")
@output_options("file")
@click.option(
    "--taxon", type=click.Choice(TAXA), help=f"Which part of JASPAR.  [default: {TAXA[0]}]"
)
@file_option("--against", "Compare with the motifs in this file instead.")
@file_option("--mirnas", "Compare with the seed sites of these mature miRNAs instead.")
@species_option
@motif_file_options
@default_option(MatchSettings, "top", "Matches to list for each motif.")
@default_option(MatchSettings, "max-evalue", "List no match with a larger E-value.")
@threads_option
def command(
    motifs: Path, only: tuple[str, ...], output: Path, overwrite: bool, **values: Any
) -> None:
    """Name motifs from JASPAR, other motifs or miRNA seeds.

    MOTIFS is a MEME, JASPAR, TRANSFAC or HOMER file, or a result folder of discover.
    """
    threads = pop_sampling(values).thread_count
    settings = MatchSettings(values.pop("top"), values.pop("max_evalue"), values.pop("strands"))

    announce_compiling()
    account = Account()
    with output_stream(output, overwrite) as stream:
        library = table.choose_library(account, **values)
        queries = load_motifs(motifs, account, only)
        matches = best_matches(queries, library, settings, threads)
        stream.write(tsv_text(table.match_columns(queries, matches)).encode())
    show_account(account)
    for line in table.summarise_matches(queries, matches):
        say(line)
