"""`motifmir network`."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._options import PATH, output_options
from motifmir.cli._result_options import (
    pop_later_tests,
    pop_result_settings,
    result_options,
    save_result,
)
from motifmir.errors import InputError
lazy from motifmir.formats.folder import check_folder, read_run_record
lazy from motifmir.formats.groupmir_folder import read_groups
lazy from motifmir.network.saved import saved_enrichment


@click.command("network")
@click.argument("folder", type=PATH, metavar="DIR")
@output_options("folder")
@result_options
def command(folder: Path, output: Path, overwrite: bool, **values: Any) -> None:
    """Redraw a result of groupmir at another threshold.

    Nothing is sampled again.
    """
    settings = pop_result_settings(values)

    check_folder(output, overwrite)
    if read_run_record(folder).get("command") == "discover":
        raise InputError(
            f"{folder} holds motifs. For their network: motifmir cytoscape {folder} -o network.cx2"
        )

    result = read_groups(folder)
    tests = pop_later_tests(values, result)
    save_result(
        result, output, overwrite, settings, tests, None if tests else saved_enrichment(folder)
    )
