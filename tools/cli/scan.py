"""`motifmir scan`."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._motif_file_options import motif_file_options
from motifmir.cli._options import (
    PATH,
    announce_compiling,
    default_option,
    output_options,
    pop_sampling,
    pop_settings,
    say,
    show_account,
    threads_option,
)
from motifmir.cli._sequence_options import pop_sequence_settings, sequence_options
from motifmir.scanning.settings import FORMATS, ORDERS, ScanSettings
lazy from motifmir.account import Account
lazy from motifmir.formats.output_files import output_stream
lazy from motifmir.formats.site_files import format_of, write_sites
lazy from motifmir.scanning.run import open_scan


@click.command("scan")
@output_options("file")
@click.option(
    "--format", "kind", type=click.Choice(FORMATS), help="[default: by the file's ending, else tsv]"
)
@click.option(
    "--order",
    type=click.Choice(ORDERS),
    default=ScanSettings.order,
    show_default=True,
    help="The smallest p-value first, or along the sequences.",
)
@default_option(ScanSettings, "max-pvalue", "List no site with a larger p-value.")
@default_option(ScanSettings, "max-qvalue", "List no site with a larger q-value.")
@default_option(
    ScanSettings,
    "background",
    "motifs, sequences, uniform, or a file of letter frequencies. auto takes the motif file's "
    "if it states one, and else that of the sequences.",
)
@default_option(ScanSettings, "pseudocount", "Sites of background added to each motif.")
@motif_file_options
@click.argument("sequences", type=PATH)
@sequence_options
@threads_option
def command(
    motifs: Path, sequences: Path, output: Path, overwrite: bool, kind: str | None, **values: Any
) -> None:
    """List the sites of known motifs, with p- and q-values.

    MOTIFS is a MEME, JASPAR, TRANSFAC or HOMER file, or a result folder of discover. SEQUENCES is
    FASTA or 2bit, up to a whole genome, or regions with --genome.
    """
    settings = pop_settings(ScanSettings, values)
    reading, threads = pop_sequence_settings(values), pop_sampling(values).thread_count

    announce_compiling()
    account = Account()
    with (
        output_stream(output, overwrite) as stream,
        open_scan(motifs, sequences, settings, reading, values["only"], threads, account) as found,
    ):
        write_sites(found, stream, kind or format_of(output))
    show_account(account)
    say(found.summary())
