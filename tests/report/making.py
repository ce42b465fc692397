"""Inputs for the tests of reports."""

import numpy as np

from motifmir.network.of_groups import group_network
from motifmir.report.groupmir_page import write_groupmir_report
from motifmir.report.motif_page import write_motif_report
from motifmir.report.settings import FigureSettings

HOSTILE = (
    "<img/src=x/onerror=alert(1)>",
    "</svg></style><script>x()</script>",
    "\"'&amp;{0}%s]]><!--",
    "Wnt/β-catenin_基因\x01" + "W" * 150,
)


def planted(letters, word, count=40):
    rng = np.random.default_rng(1)
    texts = ["".join(rng.choice(list(letters), rng.integers(60, 90))) for _ in range(count)]
    cuts = rng.integers(50, size=count)
    return {f"s{at}": text[: cuts[at]] + word + text[cuts[at] :] for at, text in enumerate(texts)}


def write_report(result, folder, enrichment=None, threshold=0.9, **figures):
    settings = FigureSettings(**figures)
    if hasattr(result, "motifs"):
        write_motif_report(result, folder, settings)
    else:
        network = group_network(result, threshold, settings.palette)
        write_groupmir_report(result, network, folder, settings, enrichment)
    return folder / "report.html"
