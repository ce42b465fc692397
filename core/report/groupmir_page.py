"""The report of `groupmir`."""

from pathlib import Path

import pandas as pd

from motifmir.enrichment.settings import SIGNIFICANT_FDR
from motifmir.groupmir.result import GroupMirResult
from motifmir.network.graph import Network
from motifmir.network.of_groups import group_network
from motifmir.report import groupmir_figures as charts
from motifmir.report import groupmir_words as words
from motifmir.report import heatmaps
from motifmir.report.groupmir_words import Group, some
from motifmir.report.network_figure import PANEL_GENES, group_figure, network_figure
from motifmir.report.page import (
    GOOD,
    NOTE,
    Content,
    Element,
    Report,
    badge,
    folded,
    section,
    table,
    tag,
)
from motifmir.report.rows import rows_of
from motifmir.report.settings import FigureSettings
from motifmir.report.wording import counted, decimal, probability, scientific

DRAWN_GROUPS = 10
_LISTED_GROUPS, _LISTED_PAIRS, _LISTED_GENES, _LISTED_TERMS = 15, 15, 500, 25
#: A group's own figure shows pairs down to this probability, paler than those in the network.
_PANEL_THRESHOLD = 0.25


def write_groupmir_report(
    result: GroupMirResult,
    network: Network,
    folder: Path,
    settings: FigureSettings | None = None,
    enrichment: pd.DataFrame | None = None,
) -> None:
    """Add `report.html` and the folder `figures` to `folder`. `network` is the result's own."""
    report = Report(folder, settings or FigureSettings())
    groups, threshold = words.groups_of(result, enrichment), network.attributes["threshold"]
    overview, details = [], [_network(network, report), _pairs(result)]
    if groups:
        overview = _overview(groups)
        details.append(_groups(result, groups, threshold, report))
    details.append(_posterior(result, report))
    finding = words.groupmir_finding(result, groups, threshold)
    methods = words.groupmir_methods(result, threshold, enrichment is not None)
    report.write(result.record, "GroupMiR", finding, overview, details, methods)


def _verdict(group: Group) -> Element:
    return badge(GOOD, "found") if group.found else badge(NOTE, "tentative")


def _overview(groups: list[Group]) -> list[Element]:
    tested, rows = groups[0].terms is not None, []
    for at, group in enumerate(groups):
        name = tag("b", group.name)
        row: list[Content] = [
            tag("a", name, href=f"#{group.name}") if at < DRAWN_GROUPS else name,
            some(group.mirnas),
            f"{len(group.genes):,}",
            decimal(group.effect),
            probability(group.probability),
            _verdict(group),
        ]
        rows.append(row + [tag("span.name", group.best_term or "none")] * tested)
    header = ["Group", "miRNAs", "#Genes", "#Effect", "#Probability", "Verdict"]
    header += ["Most enriched term"] * tested
    parts = [table(header, rows[:_LISTED_GROUPS])]
    if rest := rows[_LISTED_GROUPS:]:
        parts.append(folded(f"{counted(len(rest), 'more group')}", table(header, rest)))
    meaning = (
        "Probability is the share of posterior draws that hold the group. "
        "Effect is the strength of its repression: larger is stronger."
    )
    return [*parts, tag("p.aside", meaning)]


def _pie_legend(network: Network) -> str:
    slices = network.attributes["slices"]
    if slices[0] == "set 1":  # numbered sets tell a reader nothing
        return network.legend
    return f"{network.legend} The slices are {some(slices, len(slices))}."


def _network(network: Network, report: Report) -> Element:
    figure, omitted = network_figure(network)
    if network.edges.empty:
        report.save(figure)
        text = f"{figure.description} To draw less certain pairs, run "
        advice = (
            tag("code", "motifmir network"),
            " on this result with a lower ",
            tag("code", "--threshold"),
        )
        return section("network", "Network", tag("p", text, *advice, "."))
    text = (
        f"The {counted(len(network.edges), 'pair')} with probability "
        f"{network.attributes['threshold']:g} or more. A disc holds one group, and members of "
        f"several groups lie between discs.{omitted} To explore it, open network.cx2 in Cytoscape."
    )
    legend = tag("p.aside", _pie_legend(network))
    return section("network", "Network", tag("p", text), report.show(figure), legend)


def _pairs(result: GroupMirResult) -> Element:
    columns = "mirna gene groups probability prior_score score"
    best = rows_of(result.edges.head(_LISTED_PAIRS), columns)
    rows = (
        [
            tag("span.name", mirna),
            tag("span.name", gene),
            groups.replace(",", ", ") or "–",
            probability(chance),
            "not predicted" if pd.isna(prior) else f"{prior:.3g}",
            decimal(score),
        ]
        for mirna, gene, groups, chance, prior, score in best
    )
    text = (
        f"The first of the {counted(len(result.edges), 'row')} in edges.tsv, ranked by score. "
        "Probability is the posterior chance that the two share a group."
    )
    if result.record["settings"]["model"] != "paper":
        text += " The score joins the site's strength, the miRNA's abundance and the evidence here."
    header = ["miRNA", "Gene", "Groups", "#Probability", "#Sequence score", "#Score"]
    return section("pairs", "Pairs to follow up", tag("p", text), table(header, rows))


def _groups(
    result: GroupMirResult, groups: list[Group], threshold: float, report: Report
) -> Element:
    wider = group_network(result, min(threshold, _PANEL_THRESHOLD), report.palette)
    text = (
        f"Each group is drawn with up to {PANEL_GENES} of its most probable genes; a pale line is "
        f"a pair below probability {threshold:g}. {_pie_legend(wider)} Heat maps show each row in "
        "its own standard deviations, before any adjustment. The genes were chosen for opposing "
        "the miRNAs, so these figures illustrate a group and do not confirm it."
    )
    if len(groups) > DRAWN_GROUPS:
        text += f" The first {DRAWN_GROUPS} groups are shown; members.tsv holds them all."
    cards = (_card(result, group, wider, threshold, report) for group in groups[:DRAWN_GROUPS])
    return section("groups", "Groups", tag("p.aside", text), *cards)


def _card(
    result: GroupMirResult, group: Group, wider: Network, threshold: float, report: Report
) -> Element:
    figures = (
        group_figure(wider, group.name, threshold),
        heatmaps.expression_figure(result, group.name, group.mirnas, group.genes, report.palette),
    )
    text = (
        f"{some(group.mirnas, 10)}, with {counted(len(group.genes), 'gene')}. "
        f"Probability {probability(group.probability)}, effect {decimal(group.effect)}."
    )
    genes = "; ".join(group.genes[:_LISTED_GENES])
    genes += "; and the rest in members.tsv" * (len(group.genes) > _LISTED_GENES)
    return tag(
        "article",
        tag("h3", group.name, _verdict(group)),
        tag("p", text),
        tag("div.figures", *(report.show(figure) for figure in figures if figure)),
        *_enrichment(group, report),
        folded("Its genes, the most probable first", tag("p", genes)),
        id=group.name,
    )


def _enrichment(group: Group, report: Report) -> list[Element]:
    if group.terms is None:
        return []
    if group.terms.empty:
        return [tag("p.aside", f"No gene set is enriched at FDR {SIGNIFICANT_FDR}.")]
    best = rows_of(group.terms.head(_LISTED_TERMS), "name overlap fold bonferroni fdr genes")
    rows = (
        [
            tag("span.name", name),
            f"{overlap:,}",
            decimal(fold, 1),
            scientific(bonferroni),
            scientific(fdr),
            tag("span.name", some(genes.split(","), 8)),
        ]
        for name, overlap, fold, bonferroni, fdr, genes in best
    )
    terms = table(["Term", "#Overlap", "#Fold", "#Bonferroni", "#FDR", "Genes"], rows)
    return [
        tag("div.figures", report.show(charts.enrichment_figure(group.name, group.terms))),
        folded("The most enriched terms, with their genes", terms),
    ]


def _posterior(result: GroupMirResult, report: Report) -> Element:
    count, chance = rows_of(result.group_count, "groups probability")[0]
    count_caption = (
        f"The likeliest number is {count} (probability {decimal(chance)}). It includes "
        "passing groups that are too rare to be listed."
    )
    chains_caption = "After burn-in; chains that agree lie on top of one another."
    parts = [
        tag(
            "div.figures",
            report.show(charts.count_figure(result), count_caption),
            report.show(charts.chains_figure(result), chains_caption),
        )
    ]
    if result.consensus:
        text = "The membership matrix: the probability that each miRNA or gene is in each group."
        if len(result.consensus) > heatmaps.MATRIX_GROUPS:
            text += f" The first {heatmaps.MATRIX_GROUPS} groups are shown."
        matrices = (heatmaps.membership_figure(result, kind) for kind in ("mirnas", "genes"))
        parts += [tag("p", text), tag("div.figures", *map(report.show, matrices))]
    return section("posterior", "Posterior", *parts)
