"""Pushing, restyling and adding columns.

These run against the stand-in, or against a real desktop (3.10 or later, on this computer) when
MOTIFMIR_TEST_CYTOSCAPE gives its address. They remove the networks that they make, and no others.
"""

import json
import os
import uuid

import pytest

from motifmir.cytoscape_bridge import CytoscapeError, add_groups, push, restyle
from motifmir.cytoscape_bridge.desktop import base_url
from motifmir.cytoscape_bridge.settings import IMAGE_FORMATS, STYLES
from motifmir.network.of_groups import group_network
from tests.cytoscape.making import ODD_GENES, ODD_MIRNAS, ask, pairs_at
from tests.cytoscape.stand_in import StandIn


class Window:
    """What can be seen of a Cytoscape through CyREST, without motifmir's help."""

    def __init__(self, url):
        self.url = url

    def get(self, route):
        reply = ask("GET", f"{self.url}/{route}")
        reply.raise_for_status()
        return reply.json()

    def column(self, suid, name, table="node"):
        return self.get(f"networks/{suid}/tables/default{table}/columns/{name}")["values"]

    def by_name(self, suid, name):
        return dict(zip(self.column(suid, "name"), self.column(suid, name), strict=True))

    def types(self, suid, table="node"):
        columns = self.get(f"networks/{suid}/tables/default{table}/columns")
        return {each["name"]: each["type"] + each.get("listType", "") for each in columns}

    def style(self, suid):
        (view,) = self.get(f"networks/{suid}/views")
        return self.get(f"networks/{suid}/views/{view}/currentStyle")["title"]

    def own_network(self, names, **columns):
        """A network that the user might have had open; returns its SUID."""
        nodes = [
            {"data": {"id": str(at), "name": name} | {k: v[at] for k, v in columns.items()}}
            for at, name in enumerate(names)
        ]
        body = {"data": {"name": "mine"}, "elements": {"nodes": nodes, "edges": []}}
        reply = ask("POST", f"{self.url}/networks?title=mine&collection={uuid.uuid4()}", json=body)
        return reply.json()["networkSUID"]


@pytest.fixture
def window():
    with StandIn() as stand_in:
        seen = Window(base_url(os.environ.get("MOTIFMIR_TEST_CYTOSCAPE") or stand_in.url))
        before = set(seen.get("networks"))
        yield seen
        for suid in set(seen.get("networks")) - before:
            ask("DELETE", f"{seen.url}/networks/{suid}")


@pytest.mark.parametrize("style", STYLES)
def test_a_push_arrives_whole_typed_and_styled(window, result, style):
    name = f'say "x", a/b|c=d {uuid.uuid4()}'
    (suid,) = push(result, window.url, style=style, name=name).suids
    expected = [f"{mirna} (represses) {gene}" for mirna, gene in pairs_at(result, 0.9)]
    assert sorted(window.column(suid, "name", "edge")) == sorted(expected)
    assert {*ODD_MIRNAS, *ODD_GENES} <= set(window.column(suid, "name"))
    types = window.types(suid)
    assert [types[column] for column in ("groups", "expression", "membership", "main_group")] == [
        "ListString",
        "ListDouble",
        "Double",
        "String",
    ]
    assert window.style(suid) == f"{name}-Style"


def test_missing_values_stay_missing_numbers(window, result):
    (suid,) = push(result, window.url, threshold=0).suids
    assert window.types(suid, "edge")["effect"] == "Double"
    effects = window.column(suid, "effect", "edge")
    assert effects.count(None) == result.edges["effect"].isna().sum() > 0


def test_an_empty_network_is_pushed_and_said_to_be_empty(window, nothing_found):
    (suid,), summary = push(nothing_found, window.url)
    assert window.get(f"networks/{suid}/nodes/count") == {"count": 0}
    assert "no edge reaches the threshold" in summary[-1]
    assert push(nothing_found, window.url, per_group=True).suids == []


def test_pushing_again_replaces_nothing(window, folder):
    suids = [push(source, window.url).suids[0] for source in (folder, folder / "network.cx2")]
    assert len({window.style(suid) for suid in suids}) == 2
    assert window.by_name(suids[0], "groups") == window.by_name(suids[1], "groups")


def test_one_network_for_each_chosen_group(window, folder, tmp_path):
    options = {"groups": ["G1", "G3"], "per_group": True, "image": tmp_path / "view.png"}
    suids = push(folder, window.url, **options).suids
    assert [set(window.column(suid, "main_group")) for suid in suids] == [{"G1"}, {"G3"}]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["view-G1.png", "view-G3.png"]


@pytest.mark.parametrize("ending", IMAGE_FORMATS)
def test_an_image_and_the_session_are_saved(window, folder, tmp_path, ending):
    image, session = tmp_path / f"view{ending}", tmp_path / "my work & more.cys"
    push(folder, window.url, image=image, session=session)
    assert image.read_bytes().lstrip().startswith(IMAGE_FORMATS[ending])
    assert session.stat().st_size


def test_a_pushed_network_is_restyled_by_name_suid_or_as_current(window, folder):
    name = f"a,b {uuid.uuid4()}"
    (suid,) = push(folder, window.url, name=name, style="group").suids
    titles = []
    for which, style in ((name, "confidence"), (suid, "expression"), ("current", "confidence")):
        assert restyle(which, style, window.url).suids == [suid]
        titles.append(window.style(suid))
        assert titles[-1].startswith(f"motifmir by {style}")
    assert len(set(titles)) == 3


def test_a_network_that_is_not_ours_or_not_there_is_not_restyled(window):
    suid = window.own_network(["A"])
    before = window.style(suid)
    with pytest.raises(CytoscapeError, match="has no kind column"):
        restyle(suid, "group", window.url)
    assert window.style(suid) == before
    with pytest.raises(CytoscapeError, match="has no network elsewhere"):
        restyle("elsewhere", "group", window.url)


def test_groups_are_added_beside_the_users_own_columns(window, result):
    names = ["a,b", "X|Y=Z", 'say "x"', "mmu-miR-30e*", "stranger"]
    suid = window.own_network(names, motifmir_groups=["mine"] * 5)
    summary = add_groups(result, suid, window.url).summary
    assert "motifmir2_*" in summary[0] and "4 of its nodes" in summary[0]
    nodes = group_network(result).nodes
    ours = dict(zip(nodes["name"].str.lower(), nodes["groups"], strict=True))
    added = window.by_name(suid, "motifmir2_groups")
    assert {name: groups or None for name, groups in added.items()} == {
        name: ours.get(name.lower()) for name in names
    }
    assert window.types(suid)["motifmir2_group_probabilities"] == "ListDouble"
    assert window.column(suid, "motifmir_groups") == ["mine"] * 5


def test_names_may_be_in_another_column(window, result):
    suid = window.own_network(["9606.1", "9606.2"], **{"display name": ["a,b", "NA"]})
    before = json.dumps(window.types(suid))
    with pytest.raises(CytoscapeError, match=r"(?s)nothing was changed.*--match-column"):
        add_groups(result, suid, window.url)
    assert json.dumps(window.types(suid)) == before
    add_groups(result, suid, window.url, match_column="display name")
    assert window.column(suid, "motifmir_kind") == ["gene", "gene"]
