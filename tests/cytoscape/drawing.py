"""Drawing our Cytoscape.js JSON with the real cytoscape.js, and with Galaxy's own viewer."""

import json
import os
from pathlib import Path

import pytest

MODULES = Path(__file__).parent / "node_modules"
INSTALL = (
    "npm install --prefix tests/cytoscape --no-save --no-package-lock "
    "cytoscape@3 @galaxyproject/cytoscape"
)


def installed(name):
    if not (MODULES / name).exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {name}; run: {INSTALL}")
    return MODULES / name


def draw(browser, cyjs, width=1400, height=1000):
    """A page whose `cy` is made from the file alone."""
    script = installed("cytoscape/dist/cytoscape.min.js")
    page = browser.open("about:blank", width, height)
    page.set_content('<div id="cy" style="position: absolute; inset: 0"></div>')
    page.add_script_tag(path=script)
    page.warnings = []
    page.on("console", lambda note: note.type == "warning" and page.warnings.append(note.text))
    page.evaluate(
        """text => { window.cy = cytoscape({
            container: document.getElementById("cy"),
            ...JSON.parse(text),
        }) }""",
        cyjs.decode(),
    )
    return settled(page)


def draw_in_galaxy_viewer(browser, cyjs, url, width=1400, height=1000):
    """`url`, a stand-in's, only lends the page an origin: the browser answers every request."""
    origin = url.removesuffix("v1")
    static = installed("@galaxyproject/cytoscape/static")
    incoming = {
        "root": "/",
        "visualization_config": {"dataset_id": "network"},
        "visualization_plugin": {
            "settings": [
                {"name": name, "type": "text", "value": value}
                for name, value in (
                    ("layout_name", "preset"),
                    ("curve_style", "haystack"),
                    ("color_picker_nodes", "#548DB8"),
                    ("color_picker_edges", "#A5A5A5"),
                    ("color_picker_highlighted", "#C00000"),
                )
            ]
        },
    }
    html = (
        f"<link rel=stylesheet href=index.css><div id=app data-incoming='{json.dumps(incoming)}'>"
        "</div><script type=module src=index.js></script>"
    )

    def serve(route):
        name = route.request.url.removeprefix(origin)
        if name.startswith("api/datasets/"):
            route.fulfill(body=cyjs, content_type="application/json")
        elif name in ("index.js", "index.css"):
            route.fulfill(path=static / name)
        else:
            route.fulfill(body=html, content_type="text/html")

    browser.context.route("**/*", serve)
    page = browser.open(origin, width, height)
    page.wait_for_function(
        """() => Boolean(window.cy = [...document.querySelectorAll("div")]
            .map(div => div._cyreg?.cy).find(cy => cy?.nodes().length))"""
    )
    return settled(page)


def settled(page):
    """Wait until the groups' discs, which are images, have been drawn."""
    page.wait_for_function(
        """() => Object.values(cy.renderer().imageCache ?? {}).filter(each => each.image.complete)
            .length == cy.nodes().filter(node => node.style("background-image") != "none").length"""
    )
    page.evaluate(
        "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )
    return page
