"""Both reports, as Chromium shows them."""

import base64
import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from lxml import etree, html
from PIL import Image

from motifmir.errors import SettingsError
from motifmir.report.motif_words import motif_finding
from motifmir.report.settings import FigureSettings
from tests.report.conftest import EXAMPLES
from tests.report.making import HOSTILE, write_report

MOTIF_RESULTS = ["ctcf", "rna", "protein", "wide_motifs", "weak_motifs", "no_motif"]
GROUP_RESULTS = ["small_groups", "large_groups", "hostile_groups", "no_group"]

# Labels that are too small, leave their figure, or touch one another.
FAULTS = """() => {
  const faults = [];
  for (const svg of document.querySelectorAll("svg")) {
    const frame = svg.getBoundingClientRect();
    const labels = [...svg.querySelectorAll("text")].map(text => {
      const box = text.getBoundingClientRect(), size = parseFloat(text.getAttribute("font-size"));
      // A line's box is taller than its letters.
      const [x, y] = text.hasAttribute("transform") ? [0.15 * size, 0] : [0, 0.15 * size];
      return {text: text.textContent, size: size * frame.width / svg.viewBox.baseVal.width,
        left: box.left + x, right: box.right - x, top: box.top + y, bottom: box.bottom - y};
    });
    labels.forEach((a, at) => {
      if (a.size < 8.9) faults.push(`small: ${a.text}`);
      if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.top < frame.top - 1
        || a.bottom > frame.bottom + 1) faults.push(`cut off: ${a.text}`);
      for (const b of labels.slice(at + 1))
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
          faults.push(`overlap: ${a.text} and ${b.text}`);
    });
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("wider than the window");
  return faults;
}"""


def text_of(report, anchor):
    return html.parse(report).getroot().get_element_by_id(anchor).text_content()


@pytest.mark.parametrize("name", MOTIF_RESULTS + GROUP_RESULTS)
def test_page_stands_alone_and_is_legible(name, request, browser, terms, tmp_path):
    report = write_report(request.getfixturevalue(name), tmp_path, terms)
    page = browser.open(report)
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    assert (
        page.evaluate("document.fonts.ready.then(all => [...all].map(f => f.status))")
        == ["loaded"] * 2
    )
    assert page.evaluate(FAULTS) == []
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate(FAULTS) == []
    assert browser.requests == [report.as_uri()]
    assert browser.errors == []
    assert page.locator("script, img").count() == 0

    root = html.parse(report).getroot()
    ids = root.xpath("//@id")
    assert len(ids) == len(set(ids))
    assert {link[1:] for link in root.xpath("//a/@href")} <= set(ids)
    sections = root.xpath("//section/@id")
    assert sections[:2] + sections[-2:] == ["finding", "trust", "inputs", "methods"]
    assert not {"nan", "None", "inf"} & set(page.inner_text("body").replace(",", " ").split())
    sizes = [Image.open(path).size for path in (tmp_path / "figures").glob("*.png")]
    for svg in root.xpath("//figure//svg"):
        shown = 2 * np.array([int(svg.get("width")), int(svg.get("height"))])
        sizes.remove(next(size for size in sizes if abs(shown - size).max() <= 1))


def test_the_legibility_check_sees_faults(browser, tmp_path):
    labels = '<text y="20" font-size="5">a</text><text y="20" font-size="40">too long</text>'
    (tmp_path / "bad.html").write_text(f'<svg width="50" height="50" viewBox="0 0 50 50">{labels}')
    faults = browser.open(tmp_path / "bad.html").evaluate(FAULTS)
    assert {fault.split(":")[0] for fault in faults} == {"small", "cut off", "overlap"}


def test_motif_report_states_the_finding(ctcf, tmp_path):
    report, best = write_report(ctcf, tmp_path), ctcf.motifs[0]
    assert "500 DNA sequences" in text_of(report, "finding")
    assert "resembles the known motif of CTCF" in text_of(report, "finding")
    assert f"{len(best.sites.starts)} sites" in text_of(report, "motif_1")
    assert ctcf.site_texts(best)[0] in text_of(report, "motif_1")
    assert "ctcf_peaks.fa.gz" in text_of(report, "inputs")
    assert "JASPAR" in text_of(report, "methods")
    kinds = {path.stem[8:] for path in (tmp_path / "figures").glob("motif_1_*.png")}
    assert kinds == {"logo", "reverse", "match", "positions", "chains"}


def test_the_finding_does_not_misstate_an_evalue(ctcf):
    first, second, third = ctcf.motifs
    repeat = replace(
        second, significant=True, flag="simple repeat", log_evalue=first.log_evalue - 1
    )
    left = replace(third, significant=False, log_evalue=-20.0)
    finding = motif_finding(replace(ctcf, motifs=[first, repeat, left]))
    assert finding.text.startswith("The motif ranked first")
    titles = [check.title for check in finding.checks]
    assert "Abandoned by the chains: motif_3" in titles and "Not significant: motif_3" not in titles


def test_one_strand_has_no_reverse_logo(rna, protein, tmp_path):
    for name, result in (("rna", rna), ("protein", protein)):
        report = write_report(result, tmp_path / name)
        assert not list((tmp_path / name / "figures").glob("*reverse*"))
        assert f"motif_1_logo-{'U' if name == 'rna' else 'W'}" in report.read_text("utf-8")


def test_groupmir_report_states_the_finding(small_groups, terms, tmp_path):
    report = write_report(small_groups, tmp_path, terms)
    found = int((small_groups.groups["probability"] >= 0.9).sum())
    pairs = int((small_groups.edges["probability"] >= 0.9).sum())
    assert f"{found} groups and {pairs} single pairs" in text_of(report, "finding")
    assert small_groups.edges["gene"][0] in text_of(report, "pairs")
    assert "cell cycle" in text_of(report, "G1")
    assert "No gene set is enriched" in text_of(report, "G2")
    assert "not enriched" not in report.read_text("utf-8")
    assert {path.stem for path in (tmp_path / "figures").glob("*.png")} >= {
        *("network", "group_count", "chains", "membership_mirnas", "membership_genes"),
        *("G1_network", "G1_expression", "G1_enrichment"),
    }


def test_the_threshold_sets_the_network(small_groups, tmp_path):
    report = write_report(small_groups, tmp_path, threshold=0.05)
    pairs = int((small_groups.edges["probability"] >= 0.05).sum())
    assert f"The {pairs:,} pairs with probability 0.05 or more" in text_of(report, "network")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("no_motif", "No significant motif was found"),
        ("weak_motifs", "No significant motif was found"),
        ("no_group", "No group was found"),
        ("wide_motifs", "The chains disagree"),
    ],
)
def test_bad_news_comes_first(name, words, request, tmp_path):
    assert words in text_of(write_report(request.getfixturevalue(name), tmp_path), "finding")


def test_chains_that_disagree_are_a_caution(small_groups, tmp_path):
    convergence = small_groups.record["convergence"] | {"converged": False, "rhat": {"a": None}}
    result = replace(small_groups, record=small_groups.record | {"convergence": convergence})
    report = write_report(result, tmp_path)
    assert "provisional" in text_of(report, "finding")
    assert "Do not rely" in text_of(report, "trust")
    assert "Do not rely" in result._repr_html_()


@pytest.mark.parametrize("name", ["wide_motifs", "hostile_groups"])
def test_names_stay_text(name, request, terms, tmp_path):
    result = request.getfixturevalue(name)
    report = write_report(result, tmp_path, terms, formats=("svg", "pdf"))
    root = html.parse(report).getroot()
    assert all(text in root.text_content() for text in HOSTILE[:3])
    assert not html.fromstring(result._repr_html_()).xpath("//script | //*[@onerror]")
    for png in (tmp_path / "figures").glob("*.png"):
        tags = {etree.QName(part).localname for part in etree.parse(png.with_suffix(".svg")).iter()}
        assert not tags & {"script", "img"}
        assert png.with_suffix(".pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("name", ["ctcf", "small_groups"])
def test_the_paper_palette_is_an_option(name, request, tmp_path):
    def has_green(palette):
        write_report(request.getfixturevalue(name), tmp_path / palette, palette=palette)
        figure = "logos.png" if name == "ctcf" else "G1_expression.png"
        red, green, blue = np.asarray(Image.open(tmp_path / palette / "figures" / figure), int).T
        return ((green > red + 100) & (green > blue + 60)).any()

    assert has_green("red-green")
    assert not has_green(FigureSettings.palette)


@pytest.mark.parametrize("name", ["ctcf", "small_groups", "no_motif", "no_group"])
def test_results_show_themselves_in_a_notebook(name, request, tmp_path):
    result = request.getfixturevalue(name)
    shown = html.fromstring(result._repr_html_())
    assert shown.findtext("h4") == html.parse(write_report(result, tmp_path)).findtext(".//h1")
    sources = shown.xpath("//img/@src")
    assert len(sources) == (0 if name.startswith("no_") else 1)
    for source in sources:
        assert Image.open(io.BytesIO(base64.b64decode(source.split(",")[1]))).width > 400


def test_a_motif_shows_its_logo(ctcf):
    assert ctcf.motifs[0].matrix.consensus in html.fromstring(ctcf.motifs[0]._repr_html_()).get(
        "alt"
    )


def test_unknown_formats_are_refused():
    with pytest.raises(SettingsError, match="--figure-format"):
        FigureSettings(formats=("jpeg",))


def test_discover_draws_without_heavy_imports_and_alike_on_any_threads(cli, tmp_path):
    arguments = ["discover", str(EXAMPLES / "crp.fa"), "--figure-format", "svg", "-o"]
    assert cli(*arguments, tmp_path / "two", "--threads", 2).status == 0
    script = (
        "import sys; from motifmir.cli._main import main; assert main(sys.argv[1:]) == 0; "
        "print({'pandas', 'matplotlib', 'reportlab', 'scipy.stats'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, *arguments, tmp_path / "one", "--threads", "1"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.strip() == "set()"
    for name in ("report.html", "figures/logos.png", "figures/logos.svg"):
        assert (tmp_path / "one" / name).read_bytes() == (tmp_path / "two" / name).read_bytes()
