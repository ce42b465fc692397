"""`motifmir groupmir`."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._cohort_options import cohort_options, pop_cohort
from motifmir.cli._gene_set_options import pop_term_tests
from motifmir.cli._options import (
    Decorator,
    announce_compiling,
    chain_index_option,
    cluster,
    dask_option,
    default_option,
    output_options,
    pop_sampling,
    pop_settings,
    sampling_options,
    say,
    show_account,
)
from motifmir.cli._result_options import pop_result_settings, result_options, save_result
from motifmir.groupmir.settings import MODELS, GroupMirSettings
from motifmir.mcmc.settings import CHECKPOINT_SECONDS
lazy from motifmir.formats.folder import check_folder
lazy from motifmir.groupmir.run import find_groups
lazy from motifmir.mcmc.checkpoint import Checkpoint


def _gamma_option(name: str, what: str) -> Decorator:
    sentence = f"Paper model: the Gamma prior of {what}."
    return default_option(
        GroupMirSettings, name, sentence, type=(float, float), metavar="SHAPE SCALE"
    )


@click.command()
@cohort_options
@output_options("folder")
@default_option(
    GroupMirSettings,
    "model",
    "'paper' is the model as published, which is not reliable on real cohorts.",
    type=click.Choice(MODELS),
)
@click.option(
    "--centre/--no-centre",
    default=GroupMirSettings.centre,
    show_default=True,
    help="Subtract each row's mean, or leave rows as given.",
)
@click.option(
    "--alpha",
    type=float,
    help="How readily groups form.  [default: learned; 1 in the paper model]",
)
@_gamma_option("mirna-effect-prior", "the precision of the miRNAs' own effects")
@_gamma_option("baseline-prior", "the precision of the samples' baselines")
@_gamma_option("effect-hyperprior", "the shape and scale of the groups' effects")
@_gamma_option("noise-hyperprior", "the shape and scale of the noise precision")
@result_options
@sampling_options
@default_option(
    GroupMirSettings, "max-iterations", "Give up on agreement rather than pass this many sweeps."
)
@chain_index_option
@dask_option
@click.option(
    "--checkpoint-every",
    default=CHECKPOINT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="Save the chains this often, so that the same command can continue; 0 for never.",
)
def command(
    output: Path, overwrite: bool, dask: str | None, checkpoint_every: float, **values: Any
) -> None:
    """Find groups of miRNAs and the genes they repress."""
    sampling, drawing = pop_sampling(values), pop_result_settings(values)
    settings = pop_settings(GroupMirSettings, values)

    check_folder(output, overwrite)
    announce_compiling()  # reading a large table takes a kernel too
    cohort, input_settings = pop_cohort(values)
    tests = pop_term_tests(values, cohort, cohort.account)
    show_account(cohort.account)

    with Checkpoint(output, checkpoint_every, say) as checkpoint:
        with cluster(dask) as executor:
            result = find_groups(cohort, settings, sampling, input_settings, executor, checkpoint)
        save_result(result, output, overwrite, drawing, tests)
