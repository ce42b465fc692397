"""`motifmir merge`."""

from pathlib import Path
from typing import Any

import click

from motifmir.cli._options import (
    PATH,
    announce_compiling,
    motif_format_option,
    output_options,
    pop_sampling,
    say,
    threads_option,
)
from motifmir.cli._result_options import (
    pop_later_tests,
    pop_result_settings,
    result_options,
    save_result,
)
from motifmir.cytoscape_bridge.settings import ResultSettings
from motifmir.errors import require
lazy from motifmir.formats.folder import check_folder
lazy from motifmir.merging import merge
lazy from motifmir.motifs.result import MotifResult, chain_indices


@click.command("merge")
@click.argument("folders", type=PATH, metavar="DIR...", nargs=-1, required=True)
@output_options("folder")
@motif_format_option
@result_options
@threads_option
def command(
    folders: tuple[Path, ...],
    output: Path,
    overwrite: bool,
    formats: tuple[str, ...],
    **values: Any,
) -> None:
    """Combine chains that ran as separate jobs.

    Each DIR is a result of discover or of groupmir, run with its own --chain-index and otherwise
    the same inputs and settings. The result is that of one run of all the chains.
    """
    threads, drawing = pop_sampling(values).threads, pop_result_settings(values)
    require(
        output.resolve() not in map(Path.resolve, folders),
        "--output cannot be one of the folders to merge.",
    )

    check_folder(output, overwrite)

    announce_compiling()
    result = merge(folders, threads)
    merged = f"Merged {len(chain_indices(result.record))} chains."
    if isinstance(result, MotifResult):
        require(
            drawing == ResultSettings(figures=drawing.figures) and not values["gene_sets"],
            "--threshold, --style, --xgmml and --gene-sets are for results of groupmir.",
        )
        result.save(output, overwrite, formats, drawing.figures)
        for line in [merged, *result.summary(), f"Wrote {output}."]:
            say(line)
        return
    require(not formats, "--format is for results of discover.")
    tests = pop_later_tests(values, result)
    say(merged)
    save_result(result, output, overwrite, drawing, tests)
