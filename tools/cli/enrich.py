"""`motifmir enrich`."""

import contextlib
from pathlib import Path
from typing import Any

import click

from motifmir.cli._gene_set_options import gene_set_options, pop_term_tests
from motifmir.cli._options import PATH, output_options, say, show_account
from motifmir.errors import require
lazy from motifmir.account import Account
lazy from motifmir.enrichment import groups
lazy from motifmir.formats.folder import result_folder, run_record
lazy from motifmir.formats.groupmir_folder import read_groups
lazy from motifmir.formats.output_files import output_stream


@click.command("enrich")
@click.argument("folder", type=PATH, metavar="DIR")
@gene_set_options(required=True)
@output_options("file")
@click.option(
    "--gene-lists",
    "lists",
    type=PATH,
    metavar="DIR",
    help="Also write each group's genes and the universe here, for other tools.",
)
def command(folder: Path, output: Path, overwrite: bool, lists: Path | None, **values: Any) -> None:
    """Test each group for enriched gene sets or GO terms.

    DIR is a result of groupmir.
    """
    require(
        lists is None or not output.resolve().is_relative_to(lists.resolve()),
        "--output cannot be inside --gene-lists.",
    )

    account, settings = Account(), dict(values)
    with contextlib.ExitStack() as outputs:
        stream = outputs.enter_context(output_stream(output, overwrite))
        result = read_groups(folder)
        tests = pop_term_tests(values, result.cohort, account)
        assert tests is not None
        table = tests.table(groups.gene_lists(result))
        stream.write(groups.enrichment_bytes(table))
        if lists:
            record = run_record("enrich", settings, account)
            groups.write_gene_lists(
                result, outputs.enter_context(result_folder(lists, record, overwrite))
            )
    show_account(account)
    for line in groups.summarise_enrichment(table):
        say(line)
