"""The push: one upload a network, and a check that all of it arrived."""

from typing import Any, NamedTuple

from motifmir.cytoscape_bridge.cx2 import Document, elements, for_desktop
from motifmir.cytoscape_bridge.cx2_reader import attributes_of
from motifmir.cytoscape_bridge.desktop import CytoscapeError, Desktop
from motifmir.cytoscape_bridge.saving import check_images, open_desktop, save_files
from motifmir.cytoscape_bridge.settings import DEFAULT_URL, BridgeSettings
from motifmir.cytoscape_bridge.sources import Source, check_source, load_documents, path_of

#: Sizes, in nodes and edges together, from which the desktop leaves out pies, and the whole view.
LOW_DETAIL, NO_VIEW = 8000, 200_000


class Outcome(NamedTuple):
    """The SUIDs of the networks made or changed, for py4cytoscape; and what was done, in words."""

    suids: list[int]
    summary: list[str]


def push(source: Source, url: str = DEFAULT_URL, **options: Any) -> Outcome:
    """Show a result, a result folder or a CX2 file as a new network in a running Cytoscape.

    The options are the fields of `BridgeSettings`.
    """
    settings = BridgeSettings(**options)
    desktop = open_desktop(url, settings)
    check_source(source)
    suids: dict[str, int] = {}
    lines: list[str] = []
    try:
        desktop.check_version()  # first, since a large result takes a while to read
        documents = load_documents(source, settings)
        check_images(settings, documents)
        if not documents:
            lines.append("No group has an edge at this threshold: nothing was sent.")
        for group, document in documents.items():
            suids[group], sentences = _upload(desktop, document)
            lines += sentences
    except CytoscapeError as error:
        raise CytoscapeError("\n".join([str(error), *lines, _by_hand(source, settings)])) from None
    try:
        return Outcome(list(suids.values()), lines + save_files(desktop, suids, settings))
    except CytoscapeError as error:
        raise CytoscapeError("\n".join([f"Could not save: {error}", *lines])) from None


def _upload(desktop: Desktop, document: Document) -> tuple[int, list[str]]:
    attributes = attributes_of(document)
    name = str(attributes.get("name") or "Network")
    suid = desktop.post(
        "networks",
        for_desktop(document),
        lambda reply: int(reply["networkSUID"]),
        format="cx2",
        collection=name,
    )
    sent = [len(elements(document, kind)) for kind in ("nodes", "edges")]
    arrived = [
        desktop.get(f"networks/{suid}/{kind}/count", lambda reply: int(reply["count"]))
        for kind in ("nodes", "edges")
    ]
    counts = "{:,} nodes and {:,} edges".format
    if arrived != sent:
        raise CytoscapeError(
            f"{name} has {counts(*arrived)} in Cytoscape (SUID {suid}), "
            f"but {counts(*sent)} were sent."
        )
    lines = [f"{name} is in Cytoscape (SUID {suid}), with {counts(*sent)}."]
    if not sum(sent):
        lines.append("It is empty because no edge reaches the threshold; try a lower --threshold.")
    elif sum(sent) >= NO_VIEW:
        lines.append("Cytoscape does not draw a network this large; try a higher --threshold.")
    elif not desktop.get(f"networks/{suid}/views", lambda reply: list(map(int, reply))):
        raise CytoscapeError(f"Cytoscape took {name} (SUID {suid}) but did not draw it.")
    else:
        desktop.get(f"apply/fit/{suid}", str)
        if attributes.get("style") == "expression":
            lines.append(str(attributes.get("description", "")))
            if sum(sent) >= LOW_DETAIL:
                lines.append(
                    "To see the pies, zoom in or choose View > Always Show Graphics Details."
                )
    return suid, lines


def _by_hand(source: Source, settings: BridgeSettings) -> str:
    path = path_of(source)
    if path and path.is_dir():
        path = path / "network.cx2"
    how = "by hand, in Cytoscape (File > Import > Network from File) or at web.cytoscape.org"
    if not (path and path.is_file()):
        return f"Write network.cx2 with `-o network.cx2` or `export`, and open it {how}."
    more = " For a file with the options given here, add `-o FILE.cx2`." * settings.redraws
    return f"You can open {path} {how}.{more}"
