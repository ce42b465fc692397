"""Options of the commands that write a GroupMiR result folder, and the writing itself."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click
lazy import pandas as pd

from motifmir.cli._figure_options import figure_options, pop_figure_settings
from motifmir.cli._gene_set_options import gene_set_options, pop_term_tests
from motifmir.cli._options import default_option, options, say, show_account
from motifmir.cytoscape_bridge.settings import STYLES, ResultSettings
lazy from motifmir.account import Account
lazy from motifmir.cytoscape_bridge.folder import write_result
lazy from motifmir.enrichment.groups import gene_lists, summarise_enrichment
lazy from motifmir.enrichment.terms import TermTests
lazy from motifmir.groupmir.result import GroupMirResult

style_option = click.option(
    "--style",
    type=click.Choice(STYLES),
    help="What the nodes show in Cytoscape.  [default: expression; group for motifs]",
)

#: Take these out with `pop_result_settings` and `_gene_set_options.pop_term_tests`.
result_options = options(
    default_option(ResultSettings, "threshold", "Draw the pairs with at least this probability."),
    style_option,
    click.option("--xgmml", is_flag=True, help="Also write XGMML, for Cytoscape before 3.10."),
    figure_options,
    gene_set_options(),
)


def pop_result_settings(values: dict[str, Any]) -> ResultSettings:
    """Take the drawing options out of a command's keyword arguments."""
    drawing = {name: values.pop(name) for name in ("threshold", "style", "xgmml")}
    return ResultSettings(**drawing, figures=pop_figure_settings(values))


def pop_later_tests(values: dict[str, Any], result: GroupMirResult) -> TermTests | None:
    """Read the gene sets for a result that was sampled earlier, and enter them in its record."""
    account, record = Account(), result.record
    tests = pop_term_tests(values, result.cohort, account)
    show_account(account)
    record["inputs"] |= asdict(account)["inputs"]
    record["warnings"] = list(dict.fromkeys(record["warnings"] + account.warnings))
    return tests


def save_result(
    result: GroupMirResult,
    output: Path,
    overwrite: bool,
    settings: ResultSettings,
    tests: TermTests | None,
    enrichment: pd.DataFrame | None = None,
) -> None:
    """Write the folder and tell the finding. `enrichment` is kept when there are no new `tests`."""
    if tests:
        enrichment = tests.table(gene_lists(result))
    network = write_result(result, output, settings, enrichment, overwrite)
    for line in result.summary() + ([] if enrichment is None else summarise_enrichment(enrichment)):
        say(line)
    say(
        f"Wrote {output}; its network has {len(network.nodes):,} nodes and {len(network.edges):,} "
        f"edges at probability {network.attributes['threshold']:g} or more."
    )
