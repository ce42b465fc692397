"""`motifmir targets`: a prior from seed matches."""

import contextlib
from pathlib import Path

import click

from motifmir.cli._cohort_options import file_option, species_option
from motifmir.cli._options import output_options, show_account
from motifmir.sequences.site_types import SITE_TYPES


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
    from motifmir.formats.folder import result_file
    from motifmir.sequences.targets import find_targets

    if sites and sites.resolve() == output.resolve():
        raise click.UsageError("--sites and --output need different files.")
    listing = result_file(sites, overwrite) if sites else contextlib.nullcontext()
    with result_file(output, overwrite) as prior_path, listing as sites_path:
        targets = find_targets(mirnas, utrs, weakest_site, species)
        targets.write_prior(prior_path)
        if sites_path:
            targets.write_sites(sites_path)
    show_account(targets.account)
