"""A new user's first two analyses, in a browser. Screenshots are left in pytest's folder."""

import re

import pytest

from tests.browser import browser, chromium  # noqa: F401
from tests.galaxy_suite.on_server.setting_up import seconds_left

FIND_NETWORK = """() => window.cy = [...document.querySelectorAll("div")]
    .map(div => div._cyreg?.cy).find(cy => cy?.nodes().length)"""


@pytest.fixture
def page(server, browser, tmp_path):  # noqa: F811
    """Galaxy's front page, in a new session."""
    opened = browser.open("about:blank", 1400, 860)
    opened.set_default_timeout(1000 * seconds_left(300))
    opened.goto(server.url)
    opened.locator("#current-history-panel").wait_for()
    yield opened
    opened.screenshot(path=tmp_path / "last.png")


def open_form(page, name):
    page.frame_locator("iframe#frame").get_by_role("link", name=name).click()
    page.locator("#execute").first.wait_for()


def choose(page, field, dataset):
    element = page.locator(f"[id='form-element-{field}']")
    element.locator(".multiselect").first.click()
    element.locator(".multiselect__option").filter(has_text=dataset).first.click()


def view(page, label):
    """Wait until the newest dataset of this name is ready, and click its eye."""
    items = page.locator("#current-history-panel .content-item")
    item = items.filter(has_text=re.compile(rf"\d+\s*:\s*{label} \(")).first
    item.and_(page.locator("[data-state=ok], [data-state=error]")).wait_for()
    assert item.get_attribute("data-state") == "ok"
    item.locator(".display-btn").click()


def see_picture(page):
    page.wait_for_function(
        "() => [...document.querySelectorAll('#center img')].some(img => img.naturalWidth > 300)"
    )


def see_table(page, column, cell):
    table = page.locator("#center table").filter(has_text=cell).first
    table.wait_for()
    assert column in table.locator("thead").inner_text()


def test_finding_motifs(page, tmp_path):
    open_form(page, "Find motifs")
    choose(page, "input|file", "ctcf_peaks.fa.gz")
    page.screenshot(path=tmp_path / "form.png")
    page.locator("#execute").first.click()
    view(page, "Motifs")
    see_table(page, "consensus", "CTCF")
    page.screenshot(path=tmp_path / "table.png")
    view(page, "Logos")
    see_picture(page)


def test_finding_groups(page, tmp_path):
    open_form(page, "Find miRNA groups")
    choose(page, "mrna", "simulated_gene_counts.tsv")
    choose(page, "mirna", "simulated_mirna_counts.tsv")
    choose(page, "prior", "simulated_predictions.tsv")
    page.screenshot(path=tmp_path / "form.png")
    page.locator("#execute").first.click()
    view(page, "Interactions")
    see_table(page, "probability", "sim-miR-1")
    view(page, "Picture of the network")
    see_picture(page)
    page.screenshot(path=tmp_path / "picture.png")

    view(page, "Network for Galaxy's viewer")
    page.locator("#center").get_by_role("link", name="Visualize").click()
    page.locator("#center").get_by_text("Cytoscape", exact=True).click()
    viewer = page.locator("#galaxy_visualization").element_handle().content_frame()
    viewer.wait_for_function(FIND_NETWORK)
    assert {"sim-miR-1", "GENE30"} <= set(viewer.evaluate("cy.nodes().map(node => node.id())"))
    assert viewer.evaluate("cy.edges().length") >= 90
