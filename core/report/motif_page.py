"""The report of `discover`."""

from pathlib import Path

import numpy as np

from motifmir.motifs.result import Motif, MotifResult, chain_indices
from motifmir.motifs.windows import Integers
from motifmir.report import motif_figures as figures
from motifmir.report import motif_words as words
from motifmir.report.logos import thumbnail
from motifmir.report.page import (
    CAUTION,
    GOOD,
    NOTE,
    Content,
    Element,
    Report,
    badge,
    folded,
    inline,
    section,
    table,
    tag,
)
from motifmir.report.settings import FigureSettings
from motifmir.report.wording import from_log, percent, probability

_LISTED_SITES = 10
_LISTED_LETTER = 0.1


def write_motif_report(
    result: MotifResult, folder: Path, settings: FigureSettings | None = None
) -> None:
    """Add `report.html` and the folder `figures` to `folder`."""
    report = Report(folder, settings or FigureSettings())
    overview, details = [], []
    if result.motifs:
        report.save(figures.overview_figure(result, report.palette))
        overview.append(_overview(result, report.palette))
        lengths = np.array(list(map(len, result.sequences.letters)))
        cards = (_card(motif, result, lengths, report) for motif in result.motifs)
        details.append(section("motifs", "Motifs", *cards))
    finding, methods = words.motif_finding(result), words.motif_methods(result)
    report.write(result.record, "Motif discovery", finding, overview, details, methods)


def _verdicts(motif: Motif) -> Element:
    badges = [badge(GOOD, "significant") if motif.significant else badge(NOTE, "not significant")]
    if motif.flag:
        badges.append(badge(CAUTION, motif.flag))
    if motif.significant and not motif.agreement.agree:
        badges.append(badge(CAUTION, "chains disagree"))
    return tag("span.badges", *badges)


def _overview(result: MotifResult, palette: str) -> Element:
    named = any(motif.match for motif in result.motifs)
    rows = []
    for motif in result.motifs:
        row: list[Content] = [
            tag("a", tag("b", motif.matrix.id), href=f"#{motif.matrix.id}"),
            inline(thumbnail(motif.matrix, palette)),
            f"{len(motif.sites.starts):,}",
            percent(words.holders(motif) / len(result.sequences.names)),
            from_log(motif.log_evalue),
            _verdicts(motif),
        ]
        if named:
            match = motif.match
            row.insert(2, tag("b", match.target.name, tag("small", match.family)) if match else "–")
        rows.append(row)
    header = [
        "Motif",
        "Logo",
        *["Resembles"] * named,
        "#Sites",
        "#Sequences",
        "#E-value",
        "Verdict",
    ]
    return table(header, rows)


def _card(motif: Motif, result: MotifResult, lengths: Integers, report: Report) -> Element:
    logos = figures.strand_figures(motif, result.both_strands, report.palette)
    if matches := figures.match_figures(motif, report.palette):
        report.save(logos.pop(0))  # the comparison shows this strand already
    positions = figures.positions_figure(motif, lengths, result.sequences.alphabet)
    chains = figures.chains_figure(motif, chain_indices(result.record))
    return tag(
        "article",
        tag("h3", motif.matrix.id, _verdicts(motif)),
        tag("p", words.describe(motif, result)),
        tag("div.figures", *map(report.show, matches + logos)),
        tag(
            "div.figures",
            report.show(positions, words.describe_positions(motif)),
            report.show(chains, words.describe_chains(motif)),
        ),
        folded("The most probable sites", _sites(motif, result)),
        folded("Letter probabilities, with 95% intervals", _intervals(motif)),
        id=motif.matrix.id,
    )


def _sites(motif: Motif, result: MotifResult) -> Element:
    first = slice(_LISTED_SITES)
    sites = zip(
        *(column[first].tolist() for column in motif.sites),
        result.site_texts(motif, first),
        strict=True,
    )
    rows = (
        [
            tag("span.name", result.sequences.names[sequence]),
            f"{start + 1:,}",
            f"{start + motif.matrix.width:,}",
            "+−"[strand],
            tag("code", text),
            probability(chance),
        ]
        for sequence, start, strand, chance, text in sites
    )
    return table(["Sequence", "#Start", "#End", "Strand", "Site", "#Probability"], rows)


def _intervals(motif: Motif) -> Element:
    matrix, rows = motif.matrix, []
    entries = np.stack([matrix.probabilities, motif.lower, motif.upper], axis=2).tolist()
    for position, column in enumerate(entries, 1):
        ranked = sorted(zip(column, matrix.letters, strict=True), reverse=True)
        likely = [
            f"{letter}\xa0{mean:.2f}\xa0({lower:.2f}–{upper:.2f})"
            for (mean, lower, upper), letter in ranked
            if mean >= _LISTED_LETTER
        ]
        rows.append([str(position), "\u2003".join(likely) or "none"])
    return table(["Position", f"Letters with probability {_LISTED_LETTER} or more"], rows)
