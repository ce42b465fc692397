"""What planemo's tests cannot state: comparisons between jobs, odd names, and the push."""

import json
import re
import time

import pytest
from bioblend import ConnectionError as Refused

from tests.cytoscape.stand_in import StandIn
from tests.galaxy_suite.on_server.setting_up import PROGRAMS, run, seconds_left

TABLES = {"mrna": "gene_counts.tsv", "mirna": "mirna_counts.tsv", "prior": "predictions.tsv"}


@pytest.fixture(scope="module")
def history(server):
    return server.new_history()


@pytest.fixture(scope="module")
def tables(server, history):
    return {role: server.upload(history, file, "tabular") for role, file in TABLES.items()}


@pytest.fixture(scope="module")
def one_job(server, history, tables):
    sampling = {"split|mode": "all", "split|chains": 3, "split|iterations": 300, "seed": 5}
    inputs = tables | {f"sampling|{name}": value for name, value in sampling.items()}
    job = server.run_tool(history, "groupmir", inputs)
    assert job["state"] == "ok", job["tool_stderr"]
    return job["outputs"]


def test_the_merged_workflow_gives_the_edges_of_one_job(server, history, tables, one_job):
    workflows = server.api.workflows
    # The copy that the launcher imported, and that planemo has not.
    (workflow,) = (w for w in workflows.get_workflows() if "chains-as-jobs" in "".join(w["tags"]))
    labels = "Gene expression", "miRNA expression", "Predicted targets"
    inputs = dict(zip(labels, tables.values(), strict=True), Chains=3, Sweeps=300, Seed=5)
    started = workflows.invoke_workflow(
        workflow["id"], inputs, history_id=history, inputs_by="name"
    )
    while "Interactions" not in (
        outputs := server.api.invocations.show_invocation(started["id"])["outputs"]
    ):
        time.sleep(seconds_left(1))

    for label, name in (("Interactions", "edges"), ("Groups", "groups"), ("Members", "members")):
        assert server.content(outputs[label]) == server.content(one_job[name])
    assert server.content(one_job["edges"]).count("\n") > 100
    jobs = server.api.jobs.get_jobs(invocation_id=started["id"], tool_id="motifmir_groupmir")
    assert len(jobs) == 3


def test_the_loaded_workflows_open_without_warnings(server, history):
    loaded = [flow for flow in server.api.workflows.get_workflows() if flow["tags"]]
    assert len(loaded) == 4
    for flow in loaded:
        address = f"{server.api.url}/workflows/{flow['id']}/download?style=run&history_id={history}"
        form = server.api.make_get_request(address).json()
        assert not form["has_upgrade_messages"] and not form["step_version_changes"], flow["name"]


def test_no_id_of_a_history_could_be_taken_for_a_number(server):
    code = (
        "import sys; from galaxy.security.idencoding import IdEncodingHelper as Helper; "
        "print(*map(Helper(id_secret=sys.argv[1]).encode_id, range(1, 3001)))"
    )
    ids = run(PROGRAMS / "python", "-c", code, server.admin_key).split()
    assert server.new_history() in ids
    assert not any(each.isdigit() for each in ids)


def test_tables_have_their_column_names(server, one_job):
    edges = server.api.datasets.show_dataset(one_job["edges"]["id"])
    assert edges["metadata_column_names"][:4] == ["mirna", "gene", "probability", "score"]


def test_motif_chains_merge_to_the_result_of_one_job(server, history):
    sequences = server.upload(history, "sequences.fa", "fasta")
    shared = {"input|kind": "sequences", "input|file": sequences, "count": 1}
    shared |= {"sampling|split|iterations": 100, "output|wanted": ["sites"]}
    whole, *chains = (
        server.run_tool(history, "discover", shared | split)["outputs"]
        for split in (
            {"sampling|split|mode": "all", "sampling|split|chains": 2},
            {"sampling|split|mode": "numbered", "sampling|split|chain_index": 0},
            {"sampling|split|mode": "numbered", "sampling|split|chain_index": 1},
        )
    )
    results = {"values": [chain["saved"] for chain in chains]}
    job = server.run_tool(history, "merge", {"results": results, "source|kind": "motifs"})
    assert job["state"] == "ok", job["tool_stderr"]
    assert server.content(job["outputs"]["sites"]) == server.content(whole["sites"])
    assert re.search("CACCAGGTGGCA|TGCCACCTGGTG", server.content(job["outputs"]["motifs"]))


def test_a_failed_job_shows_one_sentence(server, history):
    twice = [server.upload(history, "groups_chain_0.zip", "zip") for _ in range(2)]
    job = server.run_tool(history, "merge", {"results": {"values": twice}})
    assert job["state"] == "error"
    (sentence,) = job["tool_stderr"].strip().splitlines()
    assert "hold the same chain" in sentence
    assert any("hold the same chain" in each["desc"] for each in job["job_messages"])
    notes = server.api.datasets.show_dataset(job["outputs"]["edges"]["id"])["misc_info"]
    assert notes.strip() == sentence


def test_names_of_datasets_stay_names(server, history, tmp_path):
    mark = tmp_path / "mark"
    names = (
        f"it's'; touch {mark}; echo '",
        f'"$(touch {mark})" `touch {mark}` #if ${{x}}',
        "../../--größe *\n.",
    )
    inputs = {
        role: server.upload(history, file, "tabular", name)
        for (role, file), name in zip(TABLES.items(), names, strict=True)
    }
    quick = {"sampling|split|iterations": 20, "output|wanted": ["record"]}
    job = server.run_tool(history, "groupmir", inputs | quick)
    assert job["state"] == "ok", job["tool_stderr"]
    assert not mark.exists()
    read = json.loads(server.content(job["outputs"]["record"]))["inputs"]
    files = [read[role]["file"] for role in TABLES]
    assert all(re.fullmatch(r"\w+", file, re.ASCII) for file in files)
    assert files[0].startswith("it_s_") and "touch" in files[1]


@pytest.mark.parametrize(
    "bad", [{"design|condition": "two\nlines"}, {"names|species": "hsa; ls"}, {"advanced|alpha": 0}]
)
def test_the_form_refuses_bad_values(server, history, tables, bad):
    with pytest.raises(Refused, match=r"Use one line|Use letters|must be above 0"):
        server.run_tool(history, "groupmir", tables | bad)


@pytest.mark.parametrize("output", ["saved", "cx2"])
def test_a_push_goes_to_the_address_that_the_administrator_set(server, history, one_job, output):
    name = 'Größe\'s "net"; $(pwd)'
    with StandIn() as cytoscape:
        server.configure_jobs(MOTIFMIR_CYTOSCAPE_URL=cytoscape.url)
        try:
            job = server.run_tool(history, "cytoscape", {"result": one_job[output], "name": name})
        finally:
            server.configure_jobs()
    assert job["state"] == "ok", job["tool_stderr"]
    (network,) = cytoscape.networks.values()
    assert network.name == name
    assert len(network.rows["edge"]) >= 90
    assert "edges" in server.content(job["outputs"]["summary"])
