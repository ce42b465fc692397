"""Results as a notebook shows them: the finding, its cautions and the main figure.

Only plain tags and PNG images are used, since notebook viewers strip styles and SVG.
"""

from motifmir.motifs.matrix import MotifMatrix
from motifmir.report.logos import Row, logo_figure
from motifmir.report.page import CAUTION, Element, Finding, html_text, table, tag
from motifmir.report.png import to_png
from motifmir.report.scene import Figure
from motifmir.report.settings import FigureSettings
from motifmir.report.svg import data_url
from motifmir.report.wording import probability
lazy from motifmir.groupmir.result import GroupMirResult
lazy from motifmir.motifs.result import MotifResult
lazy from motifmir.network.of_groups import group_network
lazy from motifmir.report.groupmir_words import groupmir_finding, groups_of, some
lazy from motifmir.report.motif_figures import overview_figure
lazy from motifmir.report.motif_words import motif_finding
lazy from motifmir.report.network_figure import network_figure


def _image(figure: Figure) -> Element:
    source = data_url("image/png", to_png(figure))
    return tag("img", src=source, alt=figure.description, width=f"{figure.width:.0f}")


def _summary(finding: Finding, warnings: list[str], *content: Element) -> str:
    cautions = [f"{title}. {text}" for verdict, title, text in finding.checks if verdict == CAUTION]
    doubts = tag("ul", *(tag("li", sentence) for sentence in cautions + warnings))
    opening = tag("h4", finding.headline), tag("p", finding.text)
    return html_text(tag("div", *opening, doubts if len(doubts) else None, *content))


def matrix_html(matrix: MotifMatrix) -> str:
    row = Row(f"{matrix.id} {matrix.name}", matrix)
    return html_text(_image(logo_figure("logo", [row], FigureSettings.palette)))


def motifs_html(result: MotifResult) -> str:
    logos = [_image(overview_figure(result, FigureSettings.palette))] if result.motifs else []
    return _summary(motif_finding(result), result.record["warnings"], *logos)


def groups_html(result: GroupMirResult) -> str:
    groups, network = groups_of(result), group_network(result)
    rows = [
        [g.name, some(g.mirnas), f"{len(g.genes):,}", probability(g.probability)] for g in groups
    ]
    content = [table(["Group", "miRNAs", "#Genes", "#Probability"], rows)] if rows else []
    if len(network.edges):
        content += [_image(network_figure(network)[0]), tag("p", network.legend)]
    return _summary(groupmir_finding(result, groups), result.record["warnings"], *content)
