"""The network of a result: what it holds, and where it puts things."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifmir.errors import InputError, SettingsError
from motifmir.groupmir.settings import Design
from motifmir.groupmir.simulate import simulate_groups
from motifmir.network.layout import FONT_SIZE, NODE_SIZE, label_of, lay_out, text_width
from motifmir.network.of_groups import group_network
from motifmir.network.pies import choose_slices
from tests.cytoscape.making import pairs_at, with_cohort


def pairs_of(network):
    names = network.nodes["name"].to_numpy()
    return sorted(zip(names[network.edges["source"]], names[network.edges["target"]], strict=True))


@st.composite
def graphs(draw):
    groups, rng = draw(st.integers(0, 9)), np.random.default_rng(draw(st.integers(0, 999)))
    hubs, leaves = draw(st.integers(1, 12)), draw(st.integers(1, 150))
    longest, sharing = draw(st.sampled_from([3, 8, 40])), draw(st.floats(0, 0.6))
    lengths = rng.integers(1, longest + 1, hubs + leaves)
    labels = [label_of("".join(rng.choice(list("WAil-9β"), length))) for length in lengths]
    homes = [tuple(np.flatnonzero(rng.random(groups) < sharing).tolist()) for _ in labels]
    targets = np.concatenate([np.arange(leaves), rng.integers(leaves, size=hubs)]) + hubs
    sources = np.concatenate([rng.integers(hubs, size=leaves), np.arange(hubs)])
    return labels, homes, [f"motif_{n}" for n in range(groups)], sources, targets


@given(graphs())
def test_nothing_overlaps_and_each_disc_holds_just_its_own_members(graph):
    labels, homes, titles, *_ = graph
    layout = lay_out(*graph)
    halves = np.array([max(text_width(label), NODE_SIZE) / 2 for label in labels])
    height = NODE_SIZE + 1.2 * FONT_SIZE
    apart = layout.nodes[:, None] - layout.nodes
    touching = (abs(apart.real) < halves[:, None] + halves) & (abs(apart.imag) < height)
    assert touching.sum() == len(labels)

    top = layout.nodes - 0.5j * NODE_SIZE
    corners = np.array(
        [top + side * halves + 1j * down for side in (-1, 1) for down in (0, height)]
    )
    for group, (centre, radius) in enumerate(zip(layout.centres, layout.radii, strict=True)):
        own = np.array([home == (group,) for home in homes])
        assert (abs(corners[:, own] - centre) <= radius).all()
        assert (abs(layout.nodes[~own] - centre) >= radius + NODE_SIZE / 2).all()
        assert (abs(layout.centres - centre) < layout.radii + radius).sum() == 1
        size, middle = layout.title_sizes[group], layout.title_heights[group]
        assert (top[own].imag >= middle + size / 2).all()
        corner = complex(centre.real + text_width(titles[group], size) / 2, middle - size / 2)
        assert abs(corner - centre) <= radius
    assert np.array_equal(layout.nodes, lay_out(*graph).nodes)


def test_shared_members_lie_between_their_groups():
    shared = [(0, 1), (2, 3), (1, 2)]
    homes = [(group,) for group in range(5) for _ in range(30)] + shared * 4
    layout = lay_out(["GENE"] * len(homes), homes, list("ABCDE"), np.arange(1), np.arange(1, 2))
    for place, home in zip(layout.nodes[150:], homes[150:], strict=True):
        assert set(np.argsort(abs(layout.centres - place))[:2]) == set(home)


@pytest.mark.parametrize("threshold", [0, 0.05, 0.5, 0.9, 1])
def test_there_is_one_edge_for_each_pair_at_the_threshold(result, threshold):
    network = group_network(result, threshold)
    assert pairs_of(network) == pairs_at(result, threshold)
    assert not network.nodes.duplicated(["x", "y"]).any()
    narrowed = group_network(result, 0).select(threshold)
    pd.testing.assert_frame_equal(narrowed.nodes, network.nodes)


def test_nodes_carry_their_core_memberships(result):
    core = result.members[result.members["core"]]
    for node in group_network(result).nodes.itertuples():
        own = core[(core["name"] == node.name) & (core["kind"] == node.kind)]
        expected = dict(zip(own["group"], own["probability"], strict=True))
        found = dict(zip(node.groups, node.group_probabilities, strict=True))
        assert found == pytest.approx(expected, abs=1e-6)
        assert node.main_group in found


def test_a_network_of_one_group_has_all_its_members_in_one_disc(result):
    network = group_network(result)
    parts = network.by_group()
    assert len(parts) >= 4
    for name, part in parts.items():
        (disc,) = part.discs.itertuples()
        assert (disc.group, part.attributes["name"]) == (name, f"GroupMiR {name}")
        assert (np.hypot(part.nodes["x"] - disc.x, part.nodes["y"] - disc.y) < disc.radius).all()
        assert len(part.edges) == sum(name in groups for groups in network.edges["groups"])
    assert network.attributes["name"] == "GroupMiR"


def test_bad_choices_are_refused(result):
    with pytest.raises(InputError, match="no group G99: its groups are G1"):
        group_network(result).select(groups=["G99"])
    with pytest.raises(InputError, match="start from the result folder"):
        group_network(result).select(0.5)
    for threshold in (-0.1, 90, float("nan")):
        with pytest.raises(SettingsError, match="from 0 to 1"):
            group_network(result, threshold)


@pytest.mark.parametrize(("palette", "low"), [("blue-red", "#2166AC"), ("red-green", "#00A000")])
def test_pies_follow_the_samples_from_low_to_high(result, palette, low):
    rising = np.tile([1.0, 4, 5, 6, 7, 7, 8, 9, 10, 13], (len(result.cohort.genes), 1))
    network = group_network(with_cohort(result, mrna=rising), palette=palette)
    colours = network.pie_colours()[-1]
    assert network.nodes["expression"].iloc[-1] == [-6, -3, -2, -1, 0, 0, 1, 2, 3, 6]
    assert (colours[0], colours[4]) == (low, "#FFFFFF")
    assert colours[-1] in ("#CA0020", "#FF0000")
    assert network.attributes["slices"] == result.cohort.samples


def test_many_samples_become_condition_means_or_else_sets_of_like_samples():
    cohort = simulate_groups(Design(samples=40)).cohort
    ill = np.arange(40) % 4 == 0
    labelled = replace(cohort, conditions=["ill" if each else "well" for each in ill])
    slices = choose_slices(labelled, cohort.mirna)
    assert slices.names == ["ill", "well"]
    expected = cohort.mrna[:, ill].mean(axis=1) - cohort.mrna.mean(axis=1)
    assert slices.means(cohort.mrna)[:, 0] == pytest.approx(expected)

    odd = np.arange(40) % 2
    slices = choose_slices(replace(cohort, conditions=cohort.samples), cohort.mirna + 10 * odd)
    assert sorted(np.concatenate(slices.samples)) == list(range(40))
    assert [len(set(odd[samples])) for samples in slices.samples] == [1] * 8
    assert "eighth of the 40 samples" in slices.meaning
