"""`motifmir group-motifs`."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._cohort_options import file_option, species_option
from motifmir.cli._options import (
    PATH,
    announce_compiling,
    default_option,
    output_options,
    pop_sampling,
    pop_settings,
    sampling_options,
    say,
    show_account,
)
from motifmir.linking.settings import LinkSettings
lazy from motifmir.account import Account
lazy from motifmir.formats.folder import check_folder
lazy from motifmir.linking.group_motifs import find_group_motifs


@click.command("group-motifs")
@click.argument("folder", type=PATH, metavar="DIR")
@file_option("--utrs", "3'UTRs named by gene: FASTA, or TargetScan's table.", required=True)
@file_option("--mirnas", "Mature miRNAs: FASTA, or TargetScan's table of families.", required=True)
@output_options("folder")
@species_option
@file_option("--gene-map", "Table of each gene's names, if the UTRs use other ones.")
@file_option("--mirna-aliases", "Table of each miRNA's names, if the sequences use other ones.")
@default_option(LinkSettings, "min-probability", "Skip groups that are less probable.")
@default_option(LinkSettings, "motifs", "Motifs to report for each group.")
@default_option(LinkSettings, "min-width", "The narrowest motif.")
@default_option(LinkSettings, "max-width", "The widest motif.")
@sampling_options
def command(folder: Path, output: Path, overwrite: bool, **values: Any) -> None:
    """Find motifs in the UTRs of each group's genes.

    DIR is a result of groupmir. Each motif is compared with the seeds of the group's miRNAs. A seed
    found here is independent evidence only if that run's prior was not built from seed matches.
    """
    settings = pop_settings(LinkSettings, values)
    sampling = pop_sampling(values)

    check_folder(output, overwrite)

    announce_compiling()
    account = Account()
    found = find_group_motifs(
        folder, settings=settings, sampling=sampling, account=account, **values
    )
    found.save(output, overwrite)
    show_account(account)
    for line in [*found.summary(), f"Wrote {output}."]:
        say(line)
