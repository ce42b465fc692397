"""`motifmir network`."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from motifmir.cli._gene_set_options import pop_term_tests
from motifmir.cli._options import PATH, output_options, show_account
from motifmir.cli._result_options import pop_result_settings, result_options, save_result
from motifmir.errors import InputError


@click.command("network")
@click.argument("folder", type=PATH, metavar="DIR")
@output_options("folder")
@result_options
def command(folder: Path, output: Path, overwrite: bool, **values: Any) -> None:
    """Redraw a result of groupmir at another threshold, without sampling again."""
    settings = pop_result_settings(values)

    from motifmir.account import Account
    from motifmir.formats.folder import check_folder, read_run_record

    check_folder(output, overwrite)
    if read_run_record(folder).get("command") == "discover":
        raise InputError(
            f"{folder} holds motifs. For their network: motifmir cytoscape {folder} -o network.cx2"
        )

    from motifmir.formats.groupmir_folder import read_groups
    from motifmir.network.saved import saved_enrichment

    result, account = read_groups(folder), Account()
    tests = pop_term_tests(values, result.cohort, account)
    show_account(account)
    result.record["inputs"] |= asdict(account)["inputs"]
    result.record["warnings"] = list(dict.fromkeys(result.record["warnings"] + account.warnings))
    save_result(
        result, output, overwrite, settings, tests, None if tests else saved_enrichment(folder)
    )
