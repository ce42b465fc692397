"""`motifmir targets`: a prior from seed matches."""

from pathlib import Path

import click

from motifmir.cli._cohort_options import file_option, species_option
from motifmir.cli._options import output_options, show_account
from motifmir.errors import require
from motifmir.sequences.site_types import SITE_TYPES
lazy from motifmir.formats.folder import check_file
lazy from motifmir.sequences.targets import find_targets


@click.command("targets")
@file_option("--mirnas", "Mature miRNAs: FASTA, or TargetScan's table of families.", required=True)
@file_option("--utrs", "3'UTRs named by gene: FASTA, or TargetScan's table.", required=True)
@output_options("file")
@file_option("--sites", "Also list every site in this file.")
@click.option(
    "--weakest-site",
    type=click.Choice(SITE_TYPES),
    default=SITE_TYPES[0],
    show_default=True,
    help="Ignore sites of weaker types than this.",
)
@species_option
def command(
    mirnas: Path,
    utrs: Path,
    output: Path,
    overwrite: bool,
    sites: Path | None,
    weakest_site: str,
    species: str | None,
) -> None:
    """Predict miRNA targets by seed matching.

    The result is a table of mirna, gene and score, for `groupmir --prior`.
    """
    check_file(output, overwrite)
    if sites:
        others = (path.resolve() for path in (output, mirnas, utrs))
        require(sites.resolve() not in others, "--sites needs a file of its own.")
        check_file(sites, overwrite)
    targets = find_targets(mirnas, utrs, weakest_site, species)
    targets.save(output, sites, overwrite)
    show_account(targets.account)
