"""`motifmir cytoscape`."""

from pathlib import Path
from typing import Any

import click

from motifmir import cytoscape_bridge
from motifmir.cli._options import PATH, default_option, say
from motifmir.cli._result_options import style_option
from motifmir.cytoscape_bridge.settings import DEFAULT_URL, BridgeSettings
from motifmir.errors import require
from motifmir.network.settings import PALETTES


@click.command("cytoscape")
@click.argument("result", type=PATH, metavar="DIR_OR_CX2", required=False)
@click.option("--url", default=DEFAULT_URL, show_default=True, help="Where Cytoscape listens.")
@click.option(
    "--threshold",
    type=float,
    help="Draw the edges with at least this probability.  [default: the result's own]",
)
@click.option("--groups", multiple=True, metavar="G1,G2", help="Draw only these groups or motifs.")
@click.option("--per-group", is_flag=True, help="Make one network for each group.")
@style_option
@click.option(
    "--palette",
    type=click.Choice(list(PALETTES)),
    help="Pies in blue and red, or in the paper's green and red.  [default: the result's own]",
)
@click.option("--name", help="The network's name.")
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="Write a .cx2, .cyjs or .xgmml file in place of pushing.",
)
@click.option(
    "--restyle",
    metavar="NETWORK",
    help="Give a pushed network another --style. NETWORK is a name, a SUID or 'current'.",
)
@click.option(
    "--add-to", metavar="NETWORK", help="Add the groups, as new columns, to a network of your own."
)
@default_option(BridgeSettings, "match-column", "The column of --add-to that holds the names.")
@click.option("--image", type=PATH, metavar="FILE", help="Save the view as .png, .svg or .pdf.")
@click.option(
    "--session", metavar="FILE", help="Have Cytoscape save its session as this .cys file."
)
@click.option("--overwrite", is_flag=True, help="Replace an earlier file.")
@default_option(BridgeSettings, "timeout", "Seconds to wait for each reply.")
def command(
    result: Path | None,
    url: str,
    output: Path | None,
    restyle: str | None,
    add_to: str | None,
    **options: Any,
) -> None:
    """Show a network in Cytoscape, or write it to a file."""
    jobs = sum(job is not None for job in (output, restyle, add_to))
    require(jobs <= 1, "Choose one of --output, --restyle and --add-to.")
    if restyle is not None:
        style = options.pop("style")
        require(style is not None, "--restyle needs a --style.")
        lines = cytoscape_bridge.restyle(restyle, style, url, **options).summary
    elif result is None:
        raise click.UsageError("Give a result folder or a CX2 file.")
    elif output is not None:
        lines = [f"Wrote {path}." for path in cytoscape_bridge.export(result, output, **options)]
    elif add_to is not None:
        lines = cytoscape_bridge.add_groups(result, add_to, url, **options).summary
    else:
        lines = cytoscape_bridge.push(result, url, **options).summary
    for line in lines or ["No group has an edge at this threshold: nothing was written."]:
        say(line)
