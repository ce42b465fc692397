"""Figures say what the numbers say, and look the same in every format."""

import io
import math
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from motifmir.motifs.matrix import MotifMatrix
from motifmir.network.of_groups import group_network
from motifmir.report import heatmaps, motif_figures, wording
from motifmir.report.charts import Axis
from motifmir.report.logos import Row, letter_colours, logo_figure
from motifmir.report.network_figure import group_figure, network_figure
from motifmir.report.pdf import to_pdf
from motifmir.report.png import encode, to_png
from motifmir.report.scene import (
    Box,
    Cells,
    Disc,
    Figure,
    Label,
    Letter,
    Lines,
    Pie,
    rgb,
    shorten,
    text_width,
)
from motifmir.report.svg import to_svg
from tests.browser import program


def shapes(figure, kind):
    return [shape for shape in figure.shapes if isinstance(shape, kind)]


def tallest(letters):
    """The tallest letter of each stack, by its place."""
    return {round(each.x): each.letter for each in sorted(letters, key=lambda each: each.height)}


def test_letter_heights_are_information():
    rows = np.array([[1, 0, 0, 0], [0, 0.5, 0.5, 0], [0.25] * 4, [0, 0, 0.2, 0.8]])
    figure = logo_figure("logo", [Row("", MotifMatrix("m", rows, "rna"))], "blue-red")
    a, c, g, rare, common = letters = shapes(figure, Letter)
    assert "".join(each.letter for each in letters) == "ACGGU"
    bits = 2 + 0.2 * math.log2(0.2) + 0.8 * math.log2(0.8)
    heights = [2 * each.height / a.height for each in (c, g, rare, common)]
    assert heights == pytest.approx([0.5, 0.5, 0.2 * bits, 0.8 * bits], abs=0.02)
    assert common.y + common.height <= rare.y


@pytest.mark.parametrize("palette", ["blue-red", "red-green"])
@pytest.mark.parametrize(("alphabet", "count"), [("dna", 4), ("rna", 4), ("protein", 20)])
def test_every_letter_can_be_drawn(alphabet, count, palette):
    matrix = MotifMatrix("m", np.eye(count), alphabet)
    image = Image.open(io.BytesIO(to_png(logo_figure("logo", [Row("", matrix)], palette))))
    wanted = {rgb(letter_colours(alphabet, palette)[letter]) for letter in matrix.letters}
    assert wanted <= {colour for _, colour in image.getcolors(1 << 20)}


def test_the_other_strand_is_the_reverse_complement(ctcf):
    forward, reverse = (
        "".join(letter for _, letter in sorted(tallest(shapes(figure, Letter)).items()))
        for figure in motif_figures.strand_figures(ctcf.motifs[0], True, "blue-red")
    )
    assert reverse == forward[::-1].translate(str.maketrans("ACGT", "TGCA"))


@pytest.mark.parametrize(("ours", "theirs"), [(0, 3), (3, 0)])
@pytest.mark.parametrize("strand", "+-")
def test_a_match_lies_under_its_motif(ctcf, ours, theirs, strand):
    best, rows = ctcf.motifs[0], np.eye(4)[[0, 1, 1, 3, 2, 0, 0, 2, 3, 1]]
    known = rows[theirs:] if strand == "+" else rows[theirs:][::-1, ::-1]
    match = best.match._replace(target=MotifMatrix("k", known), offset=ours - theirs, strand=strand)
    motif = replace(best, matrix=MotifMatrix("m", rows[ours:]), match=match)
    (figure,) = motif_figures.match_figures(motif, "blue-red")
    above, below = (
        tallest(each for each in shapes(figure, Letter) if (each.y < figure.height / 2) == upper)
        for upper in (True, False)
    )
    assert len(above.items() & below.items()) == 7


@given(st.integers(1, 300), st.integers(1, 30))
def test_evenly_spread_sites_give_even_bars(windows, bins):
    counts = motif_figures.position_counts(np.arange(windows), np.full(windows, windows), bins)
    assert counts == pytest.approx([windows / bins] * bins)


def test_sites_are_counted_where_they_lie():
    assert motif_figures.position_counts(np.array([0, 1, 89]), np.array([9, 9, 90]), 3) == [2, 0, 1]


def test_the_network_figure_holds_every_pair(small_groups):
    network = group_network(small_groups)
    figure, omitted = network_figure(network)
    names = {(pie.x, pie.y): pie.tip for pie in shapes(figure, Pie)}
    lines = [line for part in shapes(figure, Lines) for line in part.points.tolist()]
    sure = small_groups.edges.query("probability >= 0.9")
    assert sorted((names[tuple(a)], names[tuple(b)]) for a, b in lines) == sorted(
        zip(sure["mirna"], sure["gene"], strict=True)
    )
    unnamed = set(network.nodes["label"]) - {label.text for label in shapes(figure, Label)}
    assert f"no room for {len(unnamed)} name" in omitted if unnamed else not omitted


def test_a_group_figure_names_every_node(hostile_groups):
    figure = group_figure(group_network(hostile_groups), "G1", 0.9)
    nodes = [pie for pie in shapes(figure, Pie) if pie.tip]
    labels = {(label.x, round(label.y - 0.65 * label.size, 3)) for label in shapes(figure, Label)}
    assert len(nodes) > 10
    assert {(pie.x, round(pie.y + pie.radius, 3)) for pie in nodes} <= labels


def test_a_network_too_large_to_draw_keeps_every_group(large_groups):
    network = group_network(large_groups)
    figure, omitted = network_figure(network)
    assert "Only 3,000" in omitted
    assert set(network.edges["main_group"].dropna()) <= {
        each.text for each in shapes(figure, Label)
    }


def test_heat_maps_put_each_value_beside_its_name(small_groups):
    figure = heatmaps.membership_figure(small_groups, "mirnas")
    names = [label.text for label in shapes(figure, Label) if label.turned]
    dark = shapes(figure, Cells)[0].colours[0, :, 0] < 128
    members = small_groups.members.query("group == 'G1' and kind == 'mirna' and probability > 0.5")
    assert set(np.array(names)[dark]) == set(members["name"])

    gene, mirna = small_groups.edges[["gene", "mirna"]].iloc[0]
    figure = heatmaps.expression_figure(small_groups, "G1", [mirna], [gene], "blue-red")
    red, _, blue = shapes(figure, Cells)[-1].colours[0].astype(int).T
    values = small_groups.mrna.loc[gene].to_numpy()
    assert red[values.argmax()] > blue[values.argmax()]
    assert red[values.argmin()] < blue[values.argmin()]


def test_the_three_formats_draw_the_same(browser, tmp_path):
    cells = np.array([[[0, 0, 0], [255, 0, 0]], [[0, 0, 255], [0, 255, 0]]], np.uint8)
    figure = Figure("all", "Every shape", 320, 160)
    figure.add(
        Box(0, 0, 30, 20, "#000000"),
        Letter(40, 5, 50, 70, "#C23B00", "R"),
        Disc(130, 40, 30, "#0072B2"),
        Pie(210, 40, 34, ["#FF0000", "#00FF00", "#0000FF"], "#000000", 4),
        Cells(260, 10, 50, 60, cells),
        Lines(np.array([[[10.0, 150], [40, 90], [80, 140]]]), "#000000", 4, 0.6),
        Label(200, 110, "miR-29β", 0.5, 30, "#000000", bold=True),
        Label(290, 85, "up", 1, 30, "#000000", turned=True),
    )
    (tmp_path / "all.svg").write_bytes(to_svg(figure))
    page = browser.open(tmp_path / "all.svg", 320, 160)
    page.evaluate("document.fonts.ready")
    command = [program("pdftoppm"), "-png", "-r", "192", "-"]
    printed = subprocess.run(command, input=to_pdf(figure), capture_output=True, check=True).stdout
    png, *others = (
        np.asarray(Image.open(io.BytesIO(each)).convert("RGB").resize((80, 40), Image.BOX), int)
        for each in (to_png(figure), page.screenshot(), printed)
    )
    assert png[7, 55].tolist() == [255, 0, 0]  # the first slice is clockwise from the top
    for other in others:
        assert np.abs(png - other).max() < 80
        assert np.abs(png - other).mean() < 2


@given(arrays(np.uint8, st.tuples(st.integers(1, 9), st.integers(1, 9), st.just(3))))
def test_pillow_reads_back_our_png(pixels):
    Image.open(io.BytesIO(encode(pixels))).verify()
    assert (np.asarray(Image.open(io.BytesIO(encode(pixels)))) == pixels).all()


@given(st.floats(-1e7, 1e7), st.floats(1e-2, 1e7), st.integers(3, 8))
def test_ticks_are_few_and_true(low, span, most):
    ticks = Axis("", low, low + span).ticks(most)
    assert 1 <= len(ticks) <= most + 1
    for value, label in ticks.items():
        assert low - 1e-6 * span <= value <= low + 1.000001 * span
        assert float(label.replace(",", "").replace("−", "-")) == pytest.approx(
            value, abs=1e-6 * span
        )


@given(st.floats(-50_000, 6.9))
def test_small_numbers_keep_two_figures(log_value):
    mantissa, _, exponent = wording.from_log(log_value).partition("e")
    shown = math.log(float(mantissa)) + int(exponent or 0) * math.log(10)
    assert shown == pytest.approx(log_value, abs=0.05)


def test_rounding_claims_no_more_than_is_so():
    assert wording.from_log(math.inf) == ">\xa01000"
    assert [wording.probability(value) for value in (0.8999, 0.9, 0.29)] == ["0.89", "0.90", "0.29"]
    assert [wording.percent(share) for share in (0.001, 0.999, 1)] == [
        "under 1%",
        "over 99%",
        "100%",
    ]


@given(st.text(max_size=80), st.integers(20, 300))
def test_any_name_fits_and_can_be_drawn(name, room):
    label = shorten(name, room)
    assert text_width(label) <= room
    assert to_png(Figure("f", name, room, 20, [Label(0, 10, label)])).startswith(b"\x89PNG")
