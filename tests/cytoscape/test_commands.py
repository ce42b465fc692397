"""The `network` and `cytoscape` commands, and the folder that `groupmir` writes."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

from motifmir.cytoscape_bridge import export, write_result
from motifmir.enrichment.groups import gene_lists
from motifmir.formats.folder import read_run_record
from motifmir.motifs.discovery import discover
from tests.cytoscape.checker import check_cx2
from tests.cytoscape.making import pairs_at, pairs_in


def aspects_of(folder):
    return check_cx2((folder / "network.cx2").read_bytes())


def test_groupmir_writes_the_networks_by_default(cli, tmp_path):
    data, out = tmp_path / "data", tmp_path / "out"
    assert cli("simulate", "groupmir", "-o", data).status == 0
    inputs = [word for n in ("mrna", "mirna", "prior") for word in (f"--{n}", data / f"{n}.tsv")]
    assert cli("groupmir", *inputs, "-o", out, "--iterations", 200, "--chains", 2).status == 0
    sure = pd.read_csv(out / "edges.tsv", sep="\t").query("probability >= 0.9")
    assert pairs_in(aspects_of(out)) == sorted(zip(sure["mirna"], sure["gene"], strict=True))
    assert (
        len(json.loads((out / "network.cyjs").read_bytes())["elements"]["edges"]) == len(sure) > 0
    )


def test_network_rebuilds_the_same_folder_at_the_same_threshold(cli, folder, tmp_path):
    assert cli("network", folder, "-o", tmp_path / "again").status == 0
    names = read_run_record(folder)["files"]
    assert read_run_record(tmp_path / "again")["files"] == names
    for name in set(names) - {"posterior.npz"}:
        assert (tmp_path / "again" / name).read_bytes() == (folder / name).read_bytes(), name


def test_network_redraws_in_place_and_a_push_follows_it(cli, result, folder, tmp_path, stand_in):
    own = shutil.copytree(folder, tmp_path / "own")
    options = "--threshold", 0.02, "--palette", "red-green", "--xgmml"
    assert cli("network", own, "-o", own, *options).status == 1
    assert cli("network", own, "-o", own, "--overwrite", *options).status == 0
    assert pairs_in(aspects_of(own)) == pairs_at(result, 0.02) != pairs_at(result, 0.9)
    table = pd.read_csv(own / "network_edges.tsv", sep="\t", keep_default_na=False)
    assert len(table) == len(pairs_at(result, 0.02))
    assert "'=1+1" in set(table["target"])
    assert (own / "network.xgmml").exists()
    assert (own / "edges.tsv").read_bytes() == (folder / "edges.tsv").read_bytes()

    status, _, err = cli("cytoscape", own, "--url", stand_in.url)
    assert (status, "green below" in err) == (0, True)
    assert stand_in.networks[stand_in.current].aspects["nodes"] == aspects_of(own)["nodes"]


def test_enrichment_is_added_and_then_kept(cli, result, folder, tmp_path):
    genes = [gene for gene in gene_lists(result)["G2"] if gene.startswith("sim")]
    (tmp_path / "sets.gmt").write_text("\t".join(["=planted", "", *genes]) + "\n")
    first, second = tmp_path / "first", tmp_path / "second"
    assert cli("network", folder, "-o", first, "--gene-sets", tmp_path / "sets.gmt").status == 0
    assert cli("network", first, "-o", second, "--threshold", 0.5).status == 0
    assert (first / "enrichment.tsv").read_bytes() == (second / "enrichment.tsv").read_bytes()
    assert aspects_of(second)["networkAttributes"][0]["enriched_terms_G2"] == ["=planted"]
    assert "sets.gmt" in json.dumps(read_run_record(second)["inputs"])


def test_an_empty_result_gives_a_whole_folder(cli, nothing_found, tmp_path):
    write_result(nothing_found, tmp_path / "empty")
    status, _, err = cli("network", tmp_path / "empty", "-o", tmp_path / "again", "--xgmml")
    assert (status, "0 nodes and 0 edges" in err) == (0, True)
    assert (tmp_path / "again" / "network_edges.tsv").read_text().startswith("source\ttarget\t")
    copy = export(tmp_path / "again" / "network.cx2", tmp_path / "copy.cx2")[0]
    assert check_cx2(copy.read_bytes()) == aspects_of(tmp_path / "empty")


def test_restyle_and_add_to_from_the_command_line(cli, folder, stand_in):
    url = "--url", stand_in.url
    assert cli("cytoscape", folder, *url, "--groups", "G1", "--groups", "G2,G3").status == 0
    held = stand_in.networks[stand_in.current]
    assert {row["main_group"] for row in held.rows["edge"]} == {"G1", "G2", "G3"}
    assert cli("cytoscape", *url, "--restyle", "GroupMiR", "--style", "confidence").status == 0
    assert held.style == "motifmir by confidence"
    assert cli("cytoscape", folder, *url, "--add-to", "current").status == 0
    assert all(row["motifmir_groups"] for row in held.rows["node"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--threshold", "90"], "from 0 to 1"),
        (["--image", "view.gif"], "--image must end in"),
        (["--session", "work"], "must end in .cys"),
        (["--timeout", "inf"], "--timeout"),
        (["--restyle", "current"], "needs a --style"),
        (["--restyle", "current", "--style", "group", "--threshold", "0.5"], "only the --style"),
        (["--add-to", "current", "--per-group"], "only columns"),
        (["--add-to", "current", "-o", "a.cx2"], "Choose one"),
        (["-o", "network.sif"], "must end in one of"),
    ],
)
def test_bad_usage_sends_nothing(cli, folder, stand_in, arguments, message):
    status, _, err = cli("cytoscape", folder, "--url", stand_in.url, *arguments)
    assert (status, message in err, stand_in.requests) == (2, True, [])


def test_what_is_not_a_result_gets_a_sentence(cli, tmp_path, stand_in):
    for source, message in ((tmp_path, "not a result folder"), (tmp_path / "gone", "No such file")):
        status, _, err = cli("cytoscape", source, "--url", stand_in.url)
        assert (status, message in err, stand_in.requests) == (1, True, [])


def test_motifs_are_joined_to_the_sequences_that_carry_them(cli, tmp_path, stand_in):
    rng = np.random.default_rng(1)
    names = ["=1+1", "NA", "007", "a,b", 'say"x"', "motif_1", *(f"peak{n}" for n in range(40))]
    planted = ["TTGACGTCATGC", "GGGCCCAATTAG"]
    sequences = {}
    for number, name in enumerate(names):
        pieces = ["".join(rng.choice(list("ACGT"), 25)) for _ in range(3)]
        sequences[name] = pieces[0] + planted[0] + pieces[1] + planted[1] * (number % 2) + pieces[2]
    fasta, found = tmp_path / "peaks.fa", tmp_path / "found"
    fasta.write_text("".join(f">{name}\n{letters}\n" for name, letters in sequences.items()))
    result = discover(fasta)
    result.save(found)

    assert cli("cytoscape", found, "--url", stand_in.url).status == 0
    aspects, sites = stand_in.networks[stand_in.current].aspects, result.table("sites")
    assert pairs_in(aspects) == sorted(set(zip(sites["motif"], sites["sequence"], strict=True)))
    assert {name for motif, name in pairs_in(aspects) if motif == "motif_1"} == set(names)
    assert sum(edge["v"]["sites"] for edge in aspects["edges"]) == len(sites)
    assert max(len(node["v"]["groups"]) for node in aspects["nodes"]) > 1

    (direct,) = export(result, tmp_path / "direct.cx2")
    assert pairs_in(check_cx2(direct.read_bytes())) == pairs_in(aspects)
    for ending in ("cx2", "cyjs", "xgmml"):
        path = tmp_path / f"second.{ending}"
        assert cli("cytoscape", direct, "--groups", "motif_2", "-o", path).status == 0
        assert "peak1" in path.read_text()
    assert (
        "no expression"
        in cli("cytoscape", found, "--style", "expression", "--url", stand_in.url).err
    )
    assert "-o network.cx2" in cli("network", found, "-o", tmp_path / "again").err
