import gzip

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control, hypergeom

from motifmir.account import Account
from motifmir.enrichment.groups import enrich, gene_lists, universe_of
from motifmir.enrichment.settings import EnrichmentSettings
from motifmir.enrichment.terms import TermTests
from motifmir.errors import InputError
from motifmir.formats.gene_sets import GeneSets, read_gene_sets
from motifmir.pvalues import hypergeometric_tail

OBO = """format-version: 1.2

[Term]
id: GO:0000001
name: root

[Term]
id: GO:0000002
name: whole
alt_id: GO:0000020
is_a: GO:0000001 ! root

[Term]
id: GO:0000003
name: part
relationship: part_of GO:0000002 ! whole

[Term]
id: GO:0000004
name: regulation of whole
is_a: GO:0000001 {source="x"} ! root
relationship: regulates GO:0000002 ! whole
intersection_of: part_of GO:0000003 ! part

[Term]
id: GO:0000005
name: obsolete part
is_obsolete: true
replaced_by: GO:0000003

[Typedef]
id: part_of
name: part of
is_a: overlaps
"""


def gaf(*rows):
    lines = (
        f"DB\tid-{gene}\t{gene}\t{qualifier}\tGO:{term:07}\tPMID:1\t{evidence}\t\tP\t"
        f"5'\" end\t{synonyms}\tprotein\ttaxon:1\t20200101\tDB\t\t\n"
        for gene, qualifier, term, evidence, synonyms in rows
    )
    return "!gaf-version: 2.2\n" + "".join(lines)


def random_sets(rng, genes, count):
    sets = {
        f"T{n}": set(rng.choice(genes, rng.integers(3, len(genes) // 3), False).tolist())
        for n in range(count)
    }
    return GeneSets("random", sets)


def write_gmt(path, sets):
    path.write_text("".join("\t".join([term, "na", *genes]) + "\n" for term, genes in sets.items()))
    return path


@given(st.integers(1, 20_000), st.floats(0, 1), st.floats(0, 1), st.floats(0, 1))
def test_the_tail_equals_scipys(universe, size_share, drawn_share, overlap_share):
    size, drawn = round(size_share * universe), round(drawn_share * universe)
    overlap = round(overlap_share * min(size, drawn))
    (ours,) = hypergeometric_tail(np.array([overlap]), np.array([size]), drawn, universe)
    expected = max(hypergeom.sf(overlap - 1, universe, size, drawn), 1e-300)
    np.testing.assert_allclose(ours, expected, rtol=1e-8)


def test_the_table_equals_scipys_over_all_the_terms_tested(result):
    universe = set(universe_of(result.cohort))
    assert universe == set(result.edges["gene"][result.edges["prior_score"].notna()])
    assert len(universe) < len(result.cohort.genes)
    sets = random_sets(np.random.default_rng(0), [*result.cohort.genes, "absent"], 60)
    tested = {t: genes & universe for t, genes in sets.genes.items() if len(genes & universe) >= 3}
    table = enrich(result, sets)
    assert table["pvalue"].is_monotonic_increasing
    for group, genes in gene_lists(result).items():
        overlaps = pd.Series({term: len(members & set(genes)) for term, members in tested.items()})
        pvalues = hypergeom.sf(
            overlaps - 1, len(universe), list(map(len, tested.values())), len(genes)
        )
        expected = pd.DataFrame({
            "overlap": overlaps, "pvalue": pvalues, "fdr": false_discovery_control(pvalues),
            "bonferroni": np.minimum(pvalues * len(tested), 1),
        })[overlaps > 0]  # fmt: skip
        ours = table[table["group"] == group].set_index("term")
        assert set(ours.index) == set(expected.index)
        np.testing.assert_allclose(ours.loc[expected.index, expected.columns], expected, rtol=1e-9)


def test_random_lists_give_no_more_hits_than_the_stated_rate():
    rng, genes = np.random.default_rng(1), [f"g{n}" for n in range(600)]
    tests = TermTests(random_sets(rng, genes, 60), genes)
    table = tests.table({f"L{n}": rng.choice(genes, 60, False).tolist() for n in range(500)})
    for column in ("bonferroni", "fdr"):
        assert 0 < table["group"][table[column] <= 0.05].nunique() <= 0.05 * 500


def test_the_command_finds_a_planted_set_and_writes_the_lists(cli, result, result_dir, tmp_path):
    lists = gene_lists(result)
    sets = random_sets(np.random.default_rng(2), result.cohort.genes, 20).genes
    path = write_gmt(
        tmp_path / "s.gmt", sets | {"=planted": [gene.upper() for gene in lists["G2"]]}
    )
    outcome = cli(
        "enrich",
        result_dir,
        "--gene-sets",
        path,
        "-o",
        tmp_path / "o.tsv.gz",
        "--gene-lists",
        tmp_path / "lists",
    )
    assert "G2: 1 enriched at FDR 0.05, led by =planted" in outcome.err
    table = pd.read_table(tmp_path / "o.tsv.gz")
    assert table.iloc[0, :3].tolist() == ["G2", "'=planted", len(lists["G2"])]
    np.testing.assert_allclose(table["pvalue"], enrich(result_dir, path)["pvalue"], rtol=1e-9)
    assert (tmp_path / "lists/G2.txt").read_text().split() == lists["G2"]
    assert (tmp_path / "lists/universe.txt").read_text().split() == universe_of(result.cohort)


def test_other_names_are_refused_and_then_joined_by_a_map(cli, result, result_dir, tmp_path):
    numbers = {gene: str(1000 + n) for n, gene in enumerate(result.cohort.genes)}
    path = write_gmt(tmp_path / "s", {"planted": [numbers[g] for g in gene_lists(result)["G1"]]})
    command = "enrich", result_dir, "--gene-sets", path, "-o", tmp_path / "o"
    outcome = cli(*command)
    assert (outcome.status, "--gene-set-map" in outcome.err) == (1, True)
    assert not (tmp_path / "o").exists()
    pd.Series(numbers).to_csv(tmp_path / "map", header=["entrez"], index_label="symbol")
    assert cli(*command, "--gene-set-map", tmp_path / "map").status == 0
    assert pd.read_table(tmp_path / "o")["fdr"][0] < 1e-10


def test_no_groups_give_an_empty_table_with_its_columns():
    table = TermTests(GeneSets("s", {"T": set("abc")}), "abcd").table({"G1": []})
    assert (len(table), list(table)[:6]) == (
        0,
        ["group", "term", "overlap", "pvalue", "bonferroni", "fdr"],
    )


@pytest.mark.parametrize(
    "data",
    [
        b"A\tone, two\tx\ty\tz\nB\thttp://b\ty\tNA\n",
        b'\xef\xbb\xbfMy sets\r\n\r\nA\t"one, two"\tx\ty\tz\t\t\r\nB\t\t y \tNA\t\t\t',
        b'A,"one, two",x,y,z\nB,na,y,NA,\n,,,,\n',
        b"A;one, two;x;y;z\nB;;y;NA;\n",
        b"A\t\tx,1.0\ty,1.0\tz,0.5\nB\t\ty,1.0\tNA,1.0\n",
        b'A\t"never closed\tx\ty\tz\nB\tb\ty\tNA\n',
        b"A\tx\nA\ty\nA\tz\nB\ty\nB\tNA\n",
        b"A\tone\tx\nA\tone\ty\nA\tone\tz\nB\ttwo\ty\nB\ttwo\tNA\n",
        b"Gene name,GO term accession,source\nx,A,s\ny,A,s\nz,A,s\nw,,s\ny,B,s\nNA,B\n",
        b'"gene"\t"term"\n"1"\tx\tA\n"2"\ty\tA\n"3"\tz\tA\n"4"\ty\tB\n"5"\tNA\tB\n',
        b",gs_name,gene_symbol\n0,A,x\n1,A,y\n2,A,z\n3,B,y\n4,B,NA\n",
        b"A\ty\tx\tz\tx\nB\tNA\ty\tNA\n",
        "A\tα\tx\ty\tz\nB\tβ\ty\tNA\n".encode("utf-16"),
        gzip.compress(b"A\t\tx\ty\tz\nB\t\ty\tNA\n", mtime=0),
    ],
)
def test_gene_sets_as_people_save_them(tmp_path, data):
    (tmp_path / "s.dat").write_bytes(data)
    assert read_gene_sets(tmp_path / "s.dat").genes == {"A": {"x", "y", "z"}, "B": {"y", "NA"}}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_go_annotations_are_propagated_along_is_a_and_part_of(tmp_path, ending):
    annotations = gaf(
        ("in_part", "involved_in", 3, "IDA", "shared"),
        ("by_alt_id", "", 20, "IEA", "shared"),
        ("regulator", "involved_in", 4, "IDA", ""),
        ("replaced", "involved_in", 5, "IDA", "locus1|old"),
        ("negated", "NOT|involved_in", 3, "IDA", ""),
        ("no_data", "involved_in", 1, "ND", ""),
        ("too_new", "involved_in", 9, "IDA", ""),
    )
    (tmp_path / "gaf").write_text(annotations, newline=ending)
    (tmp_path / "obo").write_text(OBO, newline=ending)
    account = Account()
    sets = read_gene_sets(tmp_path / "gaf", tmp_path / "obo", account)
    genes = ["in_part", "id-by_alt_id", "regulator", "locus1", "negated", "no_data", "shared"]
    table = TermTests(sets, genes, EnrichmentSettings(min_set_size=1)).table({"all": genes})
    assert dict(zip(table["name"], table["genes"], strict=True)) == {
        "root": "id-by_alt_id,in_part,locus1,regulator",
        "whole": "id-by_alt_id,in_part,locus1",
        "part": "in_part,locus1",
        "regulation of whole": "regulator",
    }
    assert "GO:0000009" in account.warnings[0]


@pytest.mark.parametrize(
    ("sets", "ontology", "words"),
    [
        (gaf(("a", "", 1, "IDA", "")), None, "Add the ontology"),
        (gaf(("a", "", 1, "IDA", "")) + "DB\tb\tb\t\tGO:0000001", OBO, "line 3: it has 5"),
        (gaf(("a", "", 1, "IDA", "")), "a\tb\n", "not an ontology"),
        (OBO, None, "is an ontology"),
        ("A\t\ta\tb\n", OBO, "none of the terms"),
        ("a\nb\nc\n", None, "holds no gene sets"),
        ("", None, "is empty"),
    ],
)
def test_wrong_files_are_named(tmp_path, sets, ontology, words):
    (tmp_path / "sets").write_text(sets)
    (tmp_path / "obo").write_text(ontology or "")
    with pytest.raises(InputError, match=words):
        read_gene_sets(tmp_path / "sets", ontology and tmp_path / "obo")


def test_a_cycle_in_the_ontology_ends(tmp_path):
    (tmp_path / "obo").write_text("[Term]\nid: A\nis_a: B\n[Term]\nid: B\nis_a: A\n")
    sets = read_gene_sets(write_gmt(tmp_path / "s", {"A": "abc"}), tmp_path / "obo")
    assert TermTests(sets, "abcd").table({"L": "ab"})["term"].tolist() == ["A", "B"]
