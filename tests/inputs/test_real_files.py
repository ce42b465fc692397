"""Real downloads and tools' output, each against an independent reading with pandas."""

import numpy as np
import pandas as pd
import pytest

from motifmir.account import Account
from motifmir.cohort.load import load_cohort
from motifmir.cohort.prepare import size_factors
from motifmir.cohort.settings import CohortSettings
from motifmir.errors import InputError
from motifmir.formats.expression import read_expression
from motifmir.formats.table_sources import open_table
from tests.inputs.making import pairs_of


@pytest.fixture
def data(shared):
    return shared / "data/mirna"


def expression(path):
    return read_expression(open_table(path, Account(), "mrna"), Account(), "mrna")


def pairs_from(prior, mirnas, genes, **settings):
    """The prior's pairs, given made-up expression for these names."""
    mrna, mirna = (
        pd.DataFrame(np.random.default_rng(0).normal(size=(len(names), 3)), sorted(names), [*"abc"])
        for names in (set(genes), set(mirnas))
    )
    return pairs_of(load_cohort(mrna, mirna, prior, settings=CohortSettings(**settings)))


@pytest.mark.parametrize(
    ("file", "options"),
    [
        ("GSE19536_mirna.csv", {"sep": ",", "index_col": 0}),
        ("GSE42872_series_matrix.truncated.txt", {"comment": "!", "index_col": 0}),
        ("deseq2_normalized_counts.R_write_table.txt", {}),
        ("featureCounts_2.0.3.txt", {"skiprows": 1, "index_col": 0, "usecols": [0, 6]}),
    ],
)
def test_expression_tables(data, file, options):
    expected = pd.read_csv(data / "formats" / file, **{"sep": "\t"} | options)
    found = expression(data / "formats" / file)
    assert (found.labels, found.columns) == ([list(map(str, expected.index))], list(expected))
    np.testing.assert_array_equal(found.values, expected)


def test_deseq2_results_are_refused(data):
    with pytest.raises(InputError, match="DESeq2 results table"):
        expression(data / "formats/deseq2_results.csv")


@pytest.mark.parametrize("file", ["mirtarbase_MTI.reexported.tsv", "mirtarbase_small.xlsx"])
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_mirtarbase(data, file):
    path = data / "formats" / file
    rows = pd.read_excel(path, engine="calamine") if "xlsx" in file else pd.read_csv(path, sep="\t")
    rows = rows[rows["miRNA"].str.startswith("hsa")]
    expected = dict.fromkeys(zip(rows["miRNA"], rows["Target Gene"], strict=True), 1)
    assert pairs_from(path, rows["miRNA"], rows["Target Gene"]) == expected


def test_the_quoted_rows_of_microcosm_and_targetscan(data):
    path = data / "formats/microcosm_v5.quoted_one_row.txt"
    assert pairs_from(path, ["mmu-miR-707"], ["INHBB"]) == {("mmu-miR-707", "INHBB"): 15.3548}
    path, mirnas = (
        data / "formats/targetscan_Context_Scores.quoted_two_rows.txt",
        ["mml-miR-23a-3p", "mml-miR-23b-3p"],
    )
    assert pairs_from(path, mirnas, ["A1BG"]) == {(mirna, "A1BG"): 0.388 for mirna in mirnas}


def assert_scores(found, strengths):
    """`strengths` has a row for each isomiR, which the pair takes the best of."""
    strengths = strengths.rename(lambda name: name.removesuffix(".1").removesuffix(".2"), level=0)
    best = strengths.groupby(level=[0, 1]).max().clip(lower=0.001)
    assert found == pytest.approx(best.where(best <= 1, 2 - 1 / best).to_dict(), abs=1e-7)


def test_the_output_of_targetscans_script(data):
    path = data / "formats/targetscan70_script_context_scores.txt"
    rows = pd.read_csv(path, sep="\t").query("`Species ID` == 9606")
    scores = -rows["weighted context++ score"].clip(upper=0)
    found = pairs_from(
        path, rows["Mirbase ID"].str.replace(r"\.\d", "", regex=True), rows["Gene ID"]
    )
    assert_scores(found, scores.groupby([rows["Mirbase ID"], rows["Gene ID"]]).sum())


def test_summary_counts_with_the_families(data):
    path = data / "formats/targetscan_Summary_Counts.reexported.txt"
    families = data / "formats/targetscan_miR_Family_Info.txt.gz"
    members = pd.read_csv(families, sep="\t").query("`Species ID` == 9606")
    rows = pd.read_csv(path, sep="\t").merge(members, left_on="miRNA family", right_on="Seed+m8")
    mirnas = members["MiRBase ID"].str.replace(r"\.\d", "", regex=True)
    found = pairs_from(path, mirnas, rows["Gene Symbol"], mirna_families=families)
    scores = rows.set_index(["MiRBase ID", "Gene Symbol"])["Cumulative weighted context++ score"]
    assert_scores(found, -scores.fillna(0))


@pytest.mark.parametrize("name", ["brca191", "chol45", "gbm100", "mouse_kidney5", "thyroid16"])
def test_prepared_cohorts_reach_the_model_unchanged(data, name):
    paths = [data / name / f"{part}.tsv.gz" for part in ("mrna", "mirna", "prior")]
    cohort = load_cohort(*paths)
    mrna, mirna = (pd.read_csv(path, sep="\t", index_col=0) for path in paths[:2])
    np.testing.assert_array_equal(cohort.mrna, mrna[cohort.samples])
    np.testing.assert_array_equal(cohort.mirna, mirna[cohort.samples])
    assert pairs_of(cohort) == pd.read_csv(paths[2], sep="\t", index_col=[0, 1])["score"].to_dict()
    assert not cohort.account.warnings


def test_raw_counts_with_the_whole_of_targetscan_and_mirbases_history(data):
    counts = [data / f"thyroid16/raw_{kind}_counts.tsv.gz" for kind in ("mrna", "mirna")]
    prior = data / "reference/targetscan_conserved_hsa.tsv.gz"
    plain = load_cohort(*counts, prior)
    settings = CohortSettings(
        mirna_aliases=data / "reference/mirbase_name_history.tsv.gz",
        gene_map=data / "reference/human_gene_alias.tsv.gz",
    )
    before, after = pairs_of(plain), pairs_of(load_cohort(*counts, prior, settings=settings))
    assert before.keys() < after.keys()
    assert "hsa-miR-1" in {mirna for mirna, _ in after} - {mirna for mirna, _ in before}


def test_size_factors_are_deseq2s(data):
    theirs = pd.read_csv(data / "formats/deseq2_normalized_counts.R_write_table.txt", sep="\t")
    counts = pd.read_csv(data / "thyroid16/raw_mirna_counts.tsv.gz", sep="\t", index_col=0)
    counts = counts.loc[theirs.index]
    ratios = size_factors(counts.to_numpy(float)) / (counts.sum() / theirs.sum())
    np.testing.assert_allclose(ratios, ratios.mean(), rtol=1e-5)
