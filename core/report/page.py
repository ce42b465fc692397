"""The parts of a report. Pages are built as trees, so that a name can only ever be text."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from motifmir.account import InputRecord
from motifmir.report.png import to_png
from motifmir.report.scene import FOLDER, Figure
from motifmir.report.settings import FigureSettings
from motifmir.report.svg import font_faces, svg_text, to_svg
from motifmir.report.wording import visible
lazy from motifmir.report.pdf import to_pdf

type Element = etree._Element
type Content = Element | str | None

REPORT_FILE, FIGURES_FOLDER = "report.html", "figures"
GOOD, CAUTION, NOTE = "good", "caution", "note"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
_ROLES = {"mrna": "mRNA", "mirna": "miRNA"}


class Check(NamedTuple):
    """One reason to trust a result, or not to."""

    verdict: str  # GOOD, CAUTION or NOTE
    title: str
    text: str


class Finding(NamedTuple):
    headline: str
    text: str
    checks: list[Check]


def tag(name: str, /, *content: Content, **attributes: str) -> Element:
    """An element, as in `tag("p.note", "text", tag("b", "more"))`, where `note` is its class."""
    name, *classes = name.split(".")
    element = etree.Element(name, {key: visible(value) for key, value in attributes.items()})
    if classes:
        element.set("class", " ".join(classes))
    for part in content:
        if not isinstance(part, str):
            element.extend(() if part is None else (part,))
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + visible(part)
        else:
            element.text = (element.text or "") + visible(part)
    return element


def html_text(element: Element) -> str:
    return etree.tostring(element, method="html", encoding="unicode")


def table(header: Sequence[str], rows: Iterable[Sequence[Content]]) -> Element:
    """A column whose heading begins with # holds numbers."""
    kinds = [".number" * heading.startswith("#") for heading in header]

    def row(cell: str, contents: Iterable[Content]) -> Element:
        return tag("tr", *map(tag, [cell + kind for kind in kinds], contents, strict=True))

    head = tag("thead", row("th", (heading.lstrip("#") for heading in header)))
    return tag("div.scroll", tag("table", head, tag("tbody", *(row("td", each) for each in rows))))


def folded(summary: str, *content: Content) -> Element:
    return tag("details", tag("summary", summary), *content)


def badge(verdict: str, text: str) -> Element:
    return tag(f"span.badge.{verdict}", text)


def section(anchor: str, title: str, *content: Content) -> Element:
    return tag("section", tag("h2", title), *content, id=anchor)


def inline(figure: Figure) -> Element:
    return etree.fromstring(svg_text(figure), etree.XMLParser(huge_tree=True))


class Report:
    """Fills a folder with `report.html`, and with a file for each figure that the page shows."""

    def __init__(self, folder: Path, settings: FigureSettings) -> None:
        self.folder, self.palette = folder, settings.palette
        self.writers = {"png": to_png}
        if "svg" in settings.formats:
            self.writers["svg"] = to_svg
        if "pdf" in settings.formats:
            self.writers["pdf"] = to_pdf
        (folder / FIGURES_FOLDER).mkdir(parents=True, exist_ok=True)

    def save(self, figure: Figure) -> None:
        for suffix, write in self.writers.items():
            (self.folder / FIGURES_FOLDER / f"{figure.name}.{suffix}").write_bytes(write(figure))

    def show(self, figure: Figure, caption: str = "") -> Element:
        self.save(figure)
        return tag(
            "figure",
            tag("div.scroll", inline(figure)),
            tag("figcaption", caption) if caption else None,
            style=f"width:{figure.width + 1:.0f}px",
        )

    def write(
        self,
        record: Mapping[str, Any],
        kind: str,
        finding: Finding,
        overview: Sequence[Content],
        details: Sequence[Element],
        methods: str,
    ) -> None:
        """The finding and its `overview`, whether to trust it, `details`, inputs and methods."""
        warnings = [Check(CAUTION, "Warning", sentence) for sentence in record["warnings"]]
        checks = (
            tag(f"li.{verdict}", tag("b", title), tag("span", text))
            for verdict, title, text in finding.checks + warnings
        )
        sections = [
            section("trust", "Can you trust it?", tag("ul.checks", *checks)),
            *details,
            section("inputs", "Inputs", *_inputs(record)),
            section("methods", "Methods", tag("blockquote", methods)),
        ]
        links = [tag("a", "Finding", href="#finding")]
        links += [tag("a", part[0].text, href=f"#{part.get('id')}") for part in sections]
        opening = tag("h1", finding.headline), tag("p.lead", finding.text), *overview
        files = [given["file"] for given in record["inputs"].values() if given["file"]]
        head = tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", **{"http-equiv": "Content-Security-Policy", "content": _POLICY}),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", " · ".join([kind, *files[:1]])),
            tag("link", rel="icon", href="data:,"),
            tag("style", font_faces() + (FOLDER / "report.css").read_text(encoding="utf-8")),
        )
        footer = (
            f"Made by motifmir {record['version']}. Each figure is also a file in the folder "
            f"“{FIGURES_FOLDER}”, and run.json holds the full record of the run."
        )
        body = tag(
            "body",
            tag("header", tag("span", tag("b", "motifmir"), f" {kind}"), tag("nav", *links)),
            tag("main", tag("section", *opening, id="finding"), *sections),
            tag("footer", footer),
        )
        text = "<!DOCTYPE html>\n" + html_text(tag("html", head, body, lang="en"))
        (self.folder / REPORT_FILE).write_bytes(text.encode())


def _setting(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_setting, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    # Folders are left out, as in run.json: reports get shared.
    return value.name if isinstance(value, Path) else str(value)


def _inputs(record: Mapping[str, Any]) -> list[Element]:
    rows = []
    for role, given in record["inputs"].items():
        told = InputRecord(counts=given["counts"], transformations=given["transformations"])
        checksum = given["sha256"] and tag("small", f"SHA-256 {given['sha256'][:12]}…")
        rows.append(
            [
                tag("b", _ROLES.get(role, role.replace("_", " ").capitalize())),
                tag("span.name", given["file"] or "not from a file", checksum),
                told.facts(),
            ]
        )
    settings = [
        [name.replace("_", "-"), _setting(value)]
        for name, value in record["settings"].items()
        # The number of threads changes nothing in a result, so it changes nothing in its report.
        if name != "threads" and value is not None and _setting(value)
    ]
    return [
        table(["Input", "File", "What was read, dropped and changed"], rows),
        folded("Settings", table(["Option", "Value"], settings)),
    ]
