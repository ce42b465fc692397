import json

import numpy as np
import pandas as pd
import pytest

from motifmir.errors import InputError
from motifmir.formats.groupmir_folder import TABLES, read_groups, write_groups
from motifmir.formats.groupmir_simulation import write_simulation
from motifmir.groupmir.run import find_groups
from motifmir.groupmir.settings import MODELS, Design
from motifmir.groupmir.simulate import simulate_groups
from motifmir.mcmc.settings import Sampling

SMALL = Design(genes=80, mirnas=10, groups=2)


@pytest.fixture
def data(tmp_path):
    write_simulation(simulate_groups(SMALL), tmp_path / "data")
    return tmp_path / "data"


def arguments(data, output, prior="--prior"):
    tables = ["--mrna", data / "mrna.tsv", "--mirna", data / "mirna.tsv", prior, data / "prior.tsv"]
    return ["groupmir", *tables, "--iterations", 100, "-o", output]


def read(path):
    return pd.read_csv(path, sep="\t")


def tables(folder):
    return [(folder / f"{name}.tsv").read_text() for name in TABLES]


def test_simulate_then_groupmir_finds_the_truth(cli, tmp_path):
    data, output = tmp_path / "data", tmp_path / "result"
    assert cli("simulate", "groupmir", "-o", data, "--groups", 2, "--samples", 30).status == 0
    assert json.loads((data / "run.json").read_text())["simulated"]
    outcome = cli(*arguments(data, output))
    assert outcome.status == 0
    assert "Found 2 groups" in outcome.err
    edges, truth = read(output / "edges.tsv"), read(data / "true_edges.tsv")
    assert list(edges)[:5] == ["mirna", "gene", "probability", "score", "groups"]
    assert len(edges[: len(truth)].merge(truth, on=["mirna", "gene"])) >= 0.98 * len(truth)
    members = read(output / "members.tsv").query("core")
    assert len(set(members["name"]) ^ set(read(data / "true_members.tsv")["name"])) <= 2


@pytest.mark.parametrize("model", MODELS)
def test_tables_do_not_depend_on_threads_or_sample_order(cli, data, tmp_path, model):
    assert cli(*arguments(data, tmp_path / "one"), "--model", model, "--threads", 1).status == 0
    for name, order in (("mrna", range(10, 0, -1)), ("mirna", [3, 1, 2, 7, 9, 10, 4, 5, 8, 6])):
        table = read(data / f"{name}.tsv").iloc[:, [0, *order]]
        table.to_csv(data / f"{name}.tsv", sep="\t", index=False)
    assert cli(*arguments(data, tmp_path / "two"), "--model", model, "--threads", 2).status == 0
    assert tables(tmp_path / "one") == tables(tmp_path / "two")


def test_prior_weights_of_the_papers_form_equal_the_candidate_list(cli, data, tmp_path):
    assert cli(*arguments(data, tmp_path / "list"), "--model", "paper", "--no-centre").status == 0
    listed = read(data / "prior.tsv").set_index(["mirna", "gene"])["score"]
    pairs = pd.MultiIndex.from_product(
        [read(data / f"{name}.tsv").iloc[:, 0] for name in ("mirna", "mrna")]
    )
    (2 * listed.reindex(pairs, fill_value=0) - 1.8).to_csv(data / "prior.tsv", sep="\t")
    weighted = arguments(data, tmp_path / "weights", "--prior-weights")
    assert cli(*weighted, "--model", "paper", "--no-centre").status == 0
    assert tables(tmp_path / "list")[1:] == tables(tmp_path / "weights")[1:]


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--alpha", "0"], "--alpha must be"),
        (["--baseline-prior", "1", "3"], "belongs to --model paper"),
        (["--model", "paper", "--noise-hyperprior", "1", "nan"], "positive shape"),
    ],
)
def test_bad_settings_are_bad_usage(cli, data, tmp_path, options, complaint):
    outcome = cli(*arguments(data, tmp_path / "result"), *options)
    assert outcome.status == 2
    assert complaint in outcome.err
    assert not (tmp_path / "result").exists()


@pytest.mark.parametrize("groups", [0, 2])
def test_a_saved_result_reads_back_whole_unless_damaged(tmp_path, groups):
    cohort = simulate_groups(Design(genes=300, groups=groups)).cohort
    result = find_groups(cohort, sampling=Sampling(chains=2, iterations=30))
    write_groups(result, tmp_path / "result")
    again = read_groups(tmp_path / "result")
    for name in (*TABLES, "mrna", "mirna"):
        pd.testing.assert_frame_equal(getattr(again, name), getattr(result, name))
    assert again.summary() == result.summary()

    saved = tmp_path / "result" / "posterior.npz"
    with np.load(saved) as archive:
        arrays = dict(archive)
    saved.write_bytes(saved.read_bytes()[:500])
    with pytest.raises(InputError, match="is damaged"):
        read_groups(tmp_path / "result")
    np.savez(saved, **arrays | {"cohort_genes": arrays["cohort_genes"][:5]})
    with pytest.raises(InputError, match="is damaged"):
        read_groups(tmp_path / "result")
