"""The push against py4cytoscape's usual recipe, both sent to the same stand-in for Cytoscape.

python -m benchmarks.cytoscape RESULT, where RESULT is groupmir's folder for brca191.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.speed import cytoscape_stand_in
from benchmarks.timing import MOTIFMIR, time_call
from motifmir.cytoscape_bridge import push
from motifmir.cytoscape_bridge.files import network_bytes
from motifmir.formats.groupmir_folder import read_groups
from motifmir.groupmir.result import GroupMirResult
from motifmir.network.of_groups import group_network

EDGES = 20_000


def with_edges(result: GroupMirResult, count: int) -> GroupMirResult:
    """The result, with only the best `count` rows in its table of edges."""
    cut = GroupMirResult(result.cohort, result.posterior, result.record)
    vars(cut)["edges"] = result.edges.head(count)
    return cut


def compare(result: GroupMirResult, url: str, scratch: Path) -> None:
    # Read on import: no public relay, no default port, and the log out of the way.
    os.environ["JUPYTER_BRIDGE_URL"] = "disabled"
    os.environ["DEFAULT_BASE_URL"] = url
    os.environ["PY4CYTOSCAPE_DETAIL_LOGGER_DIR"] = str(scratch)
    import py4cytoscape

    # As for a Cytoscape on this computer: no probe, and no sandbox.
    py4cytoscape.py4cytoscape_notebook.execution_environment(1)
    network = group_network(result, 0)
    # The peer gets its tables ready made, and without the columns that only draw.
    nodes = network.nodes[["name", "kind", "groups", "group_probabilities", "expression"]]
    nodes = nodes.rename(columns={"name": "id"})
    edges = result.edges.rename(columns={"mirna": "source", "gene": "target"})
    edges = edges.assign(interaction="represses")

    def peer() -> None:
        py4cytoscape.create_network_from_data_frames(nodes.copy(), edges.copy(), base_url=url)

    print(f"{len(network.nodes):,} nodes, {len(network.edges):,} edges")
    ours = time_call(lambda: push(result, url, threshold=0), 3)
    print(f"push, with layout and style: {ours:.2f} s")
    for log in ("on", "off"):
        py4cytoscape.py4cytoscape_logger.detail_logger.disabled = log == "off"
        theirs = time_call(peer, 3)
        print(f"create_network_from_data_frames, log {log}: {theirs:.2f} s ({ours / theirs:.2f})")


def time_files(result: GroupMirResult) -> None:
    for threshold in (0.9, 0.5, 0):
        network = group_network(result, threshold)
        steps: dict[str, Callable[[], object]] = {
            "layout": partial(group_network, result, threshold),
            "CX2": partial(network_bytes, network, ".cx2"),
            "Cytoscape.js": partial(network_bytes, network, ".cyjs"),
        }
        figures = [f"{name} {1000 * time_call(step, 2):.0f}" for name, step in steps.items()]
        print(f"threshold {threshold}, {len(network.edges):,} edges (ms): {', '.join(figures)}")


def time_refusal(folder: Path) -> None:
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        closed = f"127.0.0.1:{holder.getsockname()[1]}"
    began = time.perf_counter()
    ended = subprocess.run([MOTIFMIR, "cytoscape", folder, "--url", closed], capture_output=True)
    print(f"nothing listening: status {ended.returncode} in {time.perf_counter() - began:.2f} s")


def main(folder: Path) -> None:
    result = read_groups(folder)
    with cytoscape_stand_in() as url, tempfile.TemporaryDirectory() as scratch:
        compare(with_edges(result, EDGES), url, Path(scratch))
    time_refusal(folder)
    time_files(result)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
