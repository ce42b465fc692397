"""CX2, Cytoscape.js JSON and XGMML."""

import gzip
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from ndex2.cx2 import RawCX2NetworkFactory

from motifmir.cytoscape_bridge import export
from motifmir.cytoscape_bridge.cx2 import cx2_bytes
from motifmir.cytoscape_bridge.files import network_bytes
from motifmir.cytoscape_bridge.settings import STYLES
from motifmir.errors import InputError, OutputError
from motifmir.network.of_groups import group_network
from tests.cytoscape.checker import annotation_fields, check_cx2
from tests.cytoscape.making import ODD_GENES, ODD_MIRNAS, pairs_at, pairs_in, with_cohort
from tests.cytoscape.stand_in import check_rest_value

XGMML, CY = "{http://www.cs.rpi.edu/XGMML}", "{http://www.cytoscape.org}"


def pairs_in_cyjs(data):
    elements = json.loads(data)["elements"]
    ids = [each["data"]["id"] for each in elements["nodes"] + elements["edges"]]
    assert len(set(ids)) == len(ids)
    names = {node["data"]["id"]: node["data"]["name"] for node in elements["nodes"]}
    return sorted(
        (names[e["data"]["source"]], names[e["data"]["target"]]) for e in elements["edges"]
    )


def pairs_in_xgmml(data):
    graph = etree.fromstring(data)
    names = {node.get("id"): node.get("label") for node in graph.iter(f"{XGMML}node")}
    return sorted(
        (names[e.get("source")], names[e.get("target")]) for e in graph.iter(f"{XGMML}edge")
    )


READERS = {
    ".cx2": lambda data: pairs_in(check_cx2(data)),
    ".cyjs": pairs_in_cyjs,
    ".xgmml": pairs_in_xgmml,
}


@pytest.mark.parametrize("ending", READERS)
@pytest.mark.parametrize("style", STYLES)
def test_each_format_holds_every_pair_under_its_awkward_names(result, tmp_path, ending, style):
    (path,) = export(result, tmp_path / f"network{ending}", style=style, threshold=0.01)
    pairs = READERS[ending](path.read_bytes())
    assert pairs == pairs_at(result, 0.01)
    assert {*ODD_MIRNAS, *ODD_GENES} <= {name for pair in pairs for name in pair}


@settings(max_examples=8)
@given(
    st.lists(
        st.text(st.sampled_from("aN1 (2)\t\n\x01\\\"'<&|=,β😀"), min_size=1),
        min_size=5,
        unique=True,
    )
)
def test_any_names_give_sound_files(simulated, names):
    renamed = dict(zip(simulated.edges["gene"].unique(), names, strict=False))
    result = with_cohort(simulated, genes=[renamed.get(g, g) for g in simulated.cohort.genes])
    network = group_network(result, 1)
    for ending in (".cx2", ".cyjs"):
        assert READERS[ending](network_bytes(network, ending)) == pairs_at(result, 1)
    assert len(pairs_in_xgmml(network_bytes(network, ".xgmml"))) == len(network.edges)


@pytest.mark.parametrize("ending", READERS)
def test_an_empty_network_is_still_a_file(nothing_found, tmp_path, ending):
    (path,) = export(nothing_found, tmp_path / f"empty{ending}")
    assert READERS[ending](path.read_bytes()) == []


@pytest.mark.parametrize("style", STYLES)
def test_cx2_round_trips_through_ndex2(result, style):
    data = cx2_bytes(group_network(result, 0), style)
    again = RawCX2NetworkFactory().get_cx2network(json.loads(data)).to_cx2()
    ours, theirs = check_cx2(data), check_cx2(json.dumps(again))
    del ours["metaData"], theirs["metaData"]
    assert theirs == ours


def test_edges_carry_their_row_and_leave_out_what_is_missing(result):
    result = with_cohort(result)  # a copy, with tables of its own
    result.edges.loc[::2, "prior_score"] = result.edges.loc[::3, "effect"] = np.nan
    aspects = check_cx2(cx2_bytes(group_network(result, 0)))
    for edge, row in zip(aspects["edges"], result.edges.to_dict("records"), strict=True):
        assert edge["v"]["name"] == f"{row['mirna']} (represses) {row['gene']}"
        assert ",".join(edge["v"].get("groups", [])) == row["groups"]
        for name in ("probability", "score", "effect", "prior_score"):
            assert edge["v"].get(name) == (None if np.isnan(row[name]) else row[name])


def test_the_network_carries_settings_and_enriched_terms(result):
    terms = pd.DataFrame(
        {"group": "G1", "name": ["mitosis", "chance"], "pvalue": [1e-6, 0.2], "fdr": [1e-4, 0.5]}
    )
    (carried,) = check_cx2(cx2_bytes(group_network(result, enrichment=terms)))["networkAttributes"]
    assert carried["enriched_terms_G1"] == ["mitosis"]
    assert "enriched_terms_G2" not in carried
    assert (carried["setting_chains"], carried["setting_model"]) == (2, "default")
    assert carried["group_probabilities"] == result.groups["probability"].tolist()


def test_pies_are_listed_last_sample_first_in_both_forms(result):
    network = group_network(result)
    aspects = check_cx2(cx2_bytes(network))
    for node, bypass, colours in zip(
        aspects["nodes"], aspects["nodeBypasses"], network.pie_colours(), strict=True
    ):
        chart = bypass["v"]["NODE_CUSTOMGRAPHICS_1"]
        name, _, properties = node["v"]["chart"].partition(":")
        assert (name, json.loads(properties)) == (chart["name"], chart["properties"])
        assert chart["properties"]["cy_colors"] == colours[::-1]


def test_each_group_has_a_titled_shape_behind_its_members(result):
    network = group_network(result)
    (attributes,) = check_cx2(cx2_bytes(network))["networkAttributes"]
    notes = [annotation_fields(text) for text in attributes["__Annotations"]]
    assert len({note["uuid"] for note in notes}) == len(notes)
    assert [note["text"] for note in notes if "text" in note] == network.discs["group"].tolist()
    shapes = [note for note in notes if "shapeType" in note]
    for shape, disc in zip(shapes, network.discs.itertuples(), strict=True):
        middle = [
            float(shape[a]) + float(shape[b]) / 2 for a, b in (("x", "width"), ("y", "height"))
        ]
        assert middle == pytest.approx([disc.x, disc.y], abs=0.1)
        assert f"{int(shape['fillColor']) & 0xFFFFFFFF:X}" == "FF" + disc.colour[1:]


def test_xgmml_has_typed_columns_and_the_desktops_names(result):
    network = group_network(result)
    graph = etree.fromstring(network_bytes(network, ".xgmml"))
    node = graph.find(f"{XGMML}node")
    expression = node.find(f"{XGMML}att[@name='expression']")
    assert (expression.get("type"), expression.get(f"{CY}elementType")) == ("list", "Double")
    assert [float(item.get("value")) for item in expression] == network.nodes["expression"][0]
    assert float(node.find(f"{XGMML}graphics").get("x")) == network.nodes["x"][0]
    looks = {a.get("name"): a.get("value") for g in graph.iter(f"{XGMML}graphics") for a in g}
    assert looks["EDGE_TARGET_ARROW_SHAPE"] == "T"
    for name, value in looks.items():
        check_rest_value(name, value)


@pytest.mark.parametrize(
    "options",
    [{}, {"threshold": 0.99}, {"groups": "G2,G3", "style": "group"}, {"palette": "red-green"}],
)
def test_a_cx2_file_gives_what_its_folder_gives(folder, tmp_path, options):
    download = tmp_path / "Galaxy7-[network].json.gz"
    download.write_bytes(gzip.compress((folder / "network.cx2").read_bytes()))
    files = [
        export(source, tmp_path / f"{number}.cx2", **options)[0].read_bytes()
        for number, source in enumerate((folder, download))
    ]
    assert check_cx2(files[0]) == check_cx2(files[1])
    assert (files[0] == (folder / "network.cx2").read_bytes()) == (not options)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:5000], "damaged"),
        (lambda text: text.replace('"slice":1.0', '"slice":NaN'), "NaN"),
        (lambda text: text.replace('"v":{"NODE_', '"w":{"NODE_'), "not a complete CX2"),
        (lambda text: "[1, 2]", "not a complete CX2"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: '{"elements": {}}', "Cytoscape.js JSON"),
        (lambda text: text.replace('"motifmir ', '"other '), "not written by motifmir"),
        (lambda text: text.replace('"group_names"', '"names"'), "has been changed"),
        (lambda text: text.replace('"colour_limit"', '"limit"'), "has been changed"),
    ],
)
def test_a_bad_file_gets_a_sentence(folder, tmp_path, spoil, message):
    (tmp_path / "bad.cx2").write_text(spoil((folder / "network.cx2").read_text()))
    with pytest.raises(InputError, match=message):
        export(tmp_path / "bad.cx2", tmp_path / "out.cyjs")
    assert not (tmp_path / "out.cyjs").exists()


def test_one_file_a_group_and_none_replaced(folder, tmp_path):
    (tmp_path / "net-G2.cx2").write_text("mine")
    with pytest.raises(OutputError, match="already exists"):
        export(folder, tmp_path / "net.cx2", per_group=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    paths = export(
        folder, tmp_path / "net.cx2", per_group=True, groups=["G1", "G2"], overwrite=True
    )
    assert [path.name for path in paths] == ["net-G1.cx2", "net-G2.cx2"]
