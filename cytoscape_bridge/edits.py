"""Changing a network that is already in Cytoscape. Both edits only add: a style, or columns."""

from itertools import count
from typing import Any

from motifmir.cytoscape_bridge.columns import Columns, Tables, rows
from motifmir.cytoscape_bridge.desktop import CytoscapeError, Desktop
from motifmir.cytoscape_bridge.rest_style import rest_style
from motifmir.cytoscape_bridge.saving import open_desktop, save_files
from motifmir.cytoscape_bridge.settings import DEFAULT_URL, BridgeSettings, check_style
from motifmir.cytoscape_bridge.sources import Source, load_network
from motifmir.cytoscape_bridge.styles import DEPENDENCIES, Mapped, style_rules
from motifmir.cytoscape_bridge.upload import Outcome
from motifmir.errors import InputError, require
from motifmir.formats.files import examples
from motifmir.gene_names import gene_key

_ADDED = ("name", "kind", "groups", "group_probabilities", "main_group", "membership", "colour")


def _node_columns(desktop: Desktop, suid: int) -> list[str]:
    route = f"networks/{suid}/tables/defaultnode/columns"
    return desktop.get(route, lambda reply: [str(column["name"]) for column in reply])


def _node_values(desktop: Desktop, suid: int, column: str) -> list[Any]:
    route = f"networks/{suid}/tables/defaultnode/columns/{column}"
    return desktop.get(route, lambda reply: [v for v in reply["values"] if v is not None])


def restyle(network: int | str, style: str, url: str = DEFAULT_URL, **options: Any) -> Outcome:
    """Give a pushed network (a name, a SUID or "current") another style. Its old one is kept."""
    check_style(style)
    settings, rules = BridgeSettings(**options), style_rules(style)
    require(not settings.redraws, "--restyle changes only the --style; push again for the rest.")
    desktop = open_desktop(url, settings)
    desktop.check_version()
    suid = desktop.find_network(network)
    columns = _node_columns(desktop, suid)
    for name, rule in rules.items():
        if name.startswith("NODE") and isinstance(rule, Mapped) and rule.column not in columns:
            raise CytoscapeError(
                f"Network {suid} has no {rule.column} column, so it cannot be styled by {style}."
            )
    # Cytoscape renames a new style rather than replace one of the same name.
    body = rest_style(f"motifmir by {style}", rules)
    title = desktop.post("styles", body, lambda reply: str(reply["title"]))
    ties = [{"visualPropertyDependency": tie, "enabled": on} for tie, on in DEPENDENCIES.items()]
    desktop.put(f"styles/{title}/dependencies", ties)
    desktop.get(f"apply/styles/{title}/{suid}", str)
    done = f"Network {suid} now has the style {title}."
    return Outcome([suid], [done, *save_files(desktop, {"": suid}, settings)])


def add_groups(
    source: Source, network: int | str, url: str = DEFAULT_URL, **options: Any
) -> Outcome:
    """Add a result's groups, as new node columns, to a network of the user's own."""
    settings = BridgeSettings(**options)
    require(
        not (settings.per_group or settings.style or settings.palette or settings.name),
        "--add-to adds only columns: of the drawing options it takes --threshold and --groups.",
    )
    ours = Tables.of(load_network(source, settings)[0]).nodes
    if not ours["name"].values:
        raise InputError("No edge reaches the threshold, so there are no groups to add.")
    desktop = open_desktop(url, settings)
    desktop.check_version()
    suid, key = desktop.find_network(network), settings.match_column
    columns = _node_columns(desktop, suid)
    taken = {column.casefold() for column in columns}  # Cytoscape ignores case here
    if key.casefold() not in taken:
        raise CytoscapeError(f"Network {suid} has no column {key}; it has {examples(columns, 12)}.")
    theirs = _node_values(desktop, suid, key)
    matches = _match(theirs, ours["name"].values)
    if not matches:
        raise CytoscapeError(
            f"No name in column {key} of network {suid} is in the result; nothing was changed.\n"
            f"  The network has {examples(theirs)}\n"
            f"  The result has  {examples(ours['name'].values[::-1])}\n"
            "Choose another column with --match-column."
        )

    prefixes = (f"motifmir{number if number > 1 else ''}_" for number in count(1))
    prefix = next(p for p in prefixes if not any(name.startswith(p) for name in taken))
    added: Columns = {prefix + name: ours[name] for name in _ADDED}
    table, values, own_key = f"networks/{suid}/tables/defaultnode", rows(added), f"{prefix}name"
    # Undeclared columns would take their types from their first values.
    declared = [
        {"name": name, "type": kind.removeprefix("list_of_").title(), "list": "list" in kind}
        for name, (kind, _) in added.items()
    ]
    desktop.post(f"{table}/columns", declared, str)
    data = [values[row] | {own_key: name} for name, row in matches.items()]
    desktop.put(table, {"key": key, "dataKey": own_key, "data": data})
    # Rows that Cytoscape cannot fill are skipped without a word.
    filled = len(_node_values(desktop, suid, f"{prefix}kind"))
    if filled < len(matches):
        raise CytoscapeError(
            f"Cytoscape filled only {filled:,} of {len(matches):,} matching nodes."
        )
    done = (
        f"Added columns {prefix}* to network {suid}: {filled:,} of its nodes match "
        f"{len(set(matches.values())):,} of the result's {len(values):,}."
    )
    return Outcome([suid], [done, *save_files(desktop, {"": suid}, settings)])


def _match(theirs: list[Any], ours: list[str]) -> dict[str, int]:
    """Our row for each of their names: the same, or else the only one alike but for case, outer
    spaces or an ID's version."""
    exact = {name: row for row, name in enumerate(ours)}
    alike: dict[str, list[int]] = {}
    for row, name in enumerate(ours):
        alike.setdefault(gene_key(name).casefold(), []).append(row)
    matches = {}
    for name in map(str, theirs):
        found = [exact[name]] if name in exact else alike.get(gene_key(name.strip()).casefold(), [])
        if len(found) == 1:
            matches[name] = found[0]
    return matches
