import numpy as np
import pytest

from motifmir.errors import InputError
from tests.inputs.making import (
    GENES,
    MIRNA,
    MIRNAS,
    MRNA,
    PAIRS,
    SAVINGS,
    assert_clean,
    grid,
    load,
    pairs_of,
    prior_rows,
    text,
    told,
    turned,
    workbook,
)

ROWS = prior_rows()
HEADER, *BODY = ROWS
SCORES = np.array([[PAIRS.get((mirna, gene), 0) for mirna in MIRNAS] for gene in GENES])
MATRIX = grid(GENES, SCORES, MIRNAS, "")
UNSCORED = dict.fromkeys(PAIRS, 1)
MIR21, LET7, MIR17, MIR126 = MIRNAS

SCORED_FORMS = {how: saving(text(ROWS)) for how, saving in SAVINGS.items()} | {
    "no header": BODY,
    "genes first, no header": [[gene, mirna, score] for mirna, gene, score in BODY],
    "columns backwards": [row[::-1] for row in ROWS],
    "unknown headings": [["regulator", "regulated", "confidence"], *BODY],
    "commented header": [["#miRNA", "gene", "score"], *BODY],
    "context scores already turned": [["mirna", "gene", "context++ score"], *BODY],
    "an unknown heading beside an ID": [
        ["miRNA", "Official name", "score", "Gene ID"],
        *([*row, 7] for row in BODY),
    ],
    "a matrix with notes": [[*row[::-1], "note"] for row in MATRIX],
    "a title": [["Predicted targets"], [], *ROWS],
    "R write.table": [HEADER, *([n, *row] for n, row in enumerate(BODY, 1))],
    "R write.csv": text([["", *HEADER], *([n, *row] for n, row in enumerate(BODY, 1))], ","),
    "semicolons": text(ROWS, ";").replace("0.", "0,"),
    "xlsx": workbook(ROWS),
    "further columns": [[*HEADER, "PMID", "note"], *([*row, 123, "a b"] for row in BODY)],
    "repeated pairs": [*ROWS, [MIR21, "PTEN", 0.1]],
    "every pair, with zeros": prior_rows(
        {(m, g): PAIRS.get((m, g), 0) for m in MIRNAS for g in GENES}
    ),
    "strangers": [
        *ROWS,
        ["hsa-miR-9-5p", "PTEN", 1],
        [MIR21, "OTHER", 1],
        ["mmu-miR-21-5p", "MYC", 1],
    ],
    "genes by miRNAs": MATRIX,
    "miRNAs by genes": turned(MATRIX),
    "matrix from R": [MIRNAS, *MATRIX[1:]],
    "matrix with empty cells": [[cell or "" for cell in row] for row in MATRIX],
}


@pytest.mark.parametrize("form", SCORED_FORMS)
def test_every_form_gives_the_same_pairs(tmp_path, form):
    cohort = load(tmp_path, prior=SCORED_FORMS[form])
    assert_clean(cohort)
    assert not cohort.account.warnings


MIRTARBASE = [
    [
        "miRTarBase ID",
        "miRNA",
        "Species (miRNA)",
        "Target Gene",
        "Target Gene (Entrez ID)",
        "Experiments",
        "Support Type",
        "References (PMID)",
    ],
    *(
        ["MIRT1", m, "hsa", g, 100.0 + GENES.index(g), "qPCR;blot", "Functional MTI", 1234.0]
        for m, g in [*PAIRS, *PAIRS]
    ),
    ["MIRT2", MIR21, "hsa", "MYC", 102.0, "blot", "Non-Functional MTI", 99.0],
    ["MIRT3", "mmu-miR-21-5p", "mmu", "Tp53", 7.0, "blot", "Functional MTI", 98.0],
]


@pytest.mark.parametrize(
    "content",
    [
        [row[:2] for row in ROWS],
        [row[:2] for row in BODY],
        text([row[1::-1] for row in BODY], " "),
        [["Targets"], *(row[:2] for row in ROWS)],
        grid(GENES, (SCORES > 0).astype(int), MIRNAS),
        grid(MIRNAS, SCORES.T > 0, GENES),
        workbook(MIRTARBASE),
        text(MIRTARBASE, ",").encode("utf-8-sig"),
    ],
)
def test_lists_without_scores(tmp_path, content):
    assert pairs_of(load(tmp_path, prior=content)) == UNSCORED


def test_entrez_ids_match_as_floats(tmp_path):
    entrez = grid(range(100, 106), MRNA)
    expected = {(mirna, str(100 + GENES.index(gene))): 1 for mirna, gene in PAIRS}
    assert pairs_of(load(tmp_path, entrez, prior=MIRTARBASE)) == expected
    assert pairs_of(load(tmp_path, entrez, prior=[list(pair) for pair in expected])) == expected


def test_mirdb_with_a_map_of_transcripts(tmp_path):
    rows = [
        ["cfa-miR-21", "XM_1", 99.5],
        [MIR21, "NM_01", 61.5],
        [MIR21, "NM_02", 88],
        [LET7, "NM_03", 50],
    ]
    ids = [["NM_01.4", "PTEN"], ["NM_02.1", "PTEN"], ["NM_03.1", "KRAS"]]
    with pytest.raises(
        InputError, match=r"no gene names in common.\n.*TP53.*\n.*NM_01.*\n.*--gene-map"
    ):
        load(tmp_path, prior=rows)
    assert pairs_of(load(tmp_path, prior=rows, gene_map=ids)) == {
        (MIR21, "PTEN"): 88,
        (LET7, "KRAS"): 50,
    }


def test_microcosm(tmp_path):
    header = "##GROUP SEQ METHOD FEATURE CHR START END STRAND PHASE SCORE PVALUE_OG TRANSCRIPT_ID"
    rows = [
        ["##source-version miRanda 3.0"],
        ["##created on:2007"],
        [],
        [*header.split(), "EXTERNAL_NAME"],
    ]
    rows += [
        ["Similarity", m, "miRanda", "miRNA_target", 2, 10, 30, "+", ".", s, 0.01, "ENST1", g]
        for m, g, s in BODY
    ]
    assert_clean(load(tmp_path, prior=rows))


CONTEXT = [
    [
        "Gene ID",
        "Gene Symbol",
        "Transcript ID",
        "Gene Tax ID",
        "miRNA",
        "Site Type",
        "UTR_start",
        "context++ score",
        "weighted context++ score",
        "weighted context++ score percentile",
        "Predicted relative KD",
    ],
    *(
        [
            f"ENSG0{GENES.index(gene)}.7",
            gene,
            transcript,
            taxon,
            mirna,
            3,
            10,
            -9,
            score,
            90,
            "NULL",
        ]
        for gene, transcript, taxon, mirna, score in [
            ("PTEN", "T1", 9606, MIR21, -0.2),
            ("PTEN", "T1", 9606, MIR21, -0.1),
            ("PTEN", "T2", 9606, MIR21, -0.25),
            ("MYC", "T3", 10090, "mmu-miR-21-5p", -0.9),
            ("KRAS", "T4", 9606, f"{MIR126}.1", -0.3),
            ("KRAS", "T4", 9606, f"{MIR126}.2", -0.4),
            ("KRAS", "T4", 9606, LET7, "NULL"),
            ("HMGA2", "T5", 9606, LET7, -93),
            ("E2F1", "T6", 9606, MIR17, 0.02),
        ]
    ),
]
CONTEXT_PAIRS = [0.3, 0.001, 2 - 1 / 93, 0.001, 0.4]


def test_targetscan_sites_add_up_with_the_right_sign_and_species(tmp_path):
    cohort = load(tmp_path, prior=CONTEXT)
    assert list(pairs_of(cohort)) == [
        (MIR21, "PTEN"),
        (LET7, "KRAS"),
        (LET7, "HMGA2"),
        (MIR17, "E2F1"),
        (MIR126, "KRAS"),
    ]
    np.testing.assert_allclose(cohort.pair_score, CONTEXT_PAIRS)
    assert "other species dropped: 1" in told(cohort.account)
    by_id = load(tmp_path, grid([f"ENSG0{n}.12" for n in range(6)], MRNA), prior=CONTEXT)
    np.testing.assert_allclose(by_id.pair_score, CONTEXT_PAIRS)


def test_names_without_a_species_need_one_for_a_mixed_prior(tmp_path):
    bare = grid([name.removeprefix("hsa-") for name in MIRNAS], MIRNA)
    assert len(pairs_of(load(tmp_path, mirna=bare))) == len(PAIRS)
    with pytest.raises(InputError, match=r"mixes species \(hsa, mmu\).*--species"):
        load(tmp_path, mirna=bare, prior=CONTEXT)
    cohort = load(tmp_path, mirna=bare, prior=CONTEXT, species="10090")
    assert pairs_of(cohort) == {("miR-21-5p", "MYC"): 0.9}


FAMILIES = [
    ["miR family", "Seed+m8", "Species ID", "MiRBase ID", "Mature sequence", "MiRBase Accession"],
    ["miR-17-5p/21-5p", "AAAGUGC", 9606, MIR17, "CAAAGUGC", "MIMAT0000001"],
    ["miR-17-5p/21-5p", "AAAGUGC", 9606, MIR21, "UAAAGUGC", "MIMAT0000002"],
    ["miR-17-5p/21-5p", "AAAGUGC", 10090, "mmu-miR-126-3p", "UAAAGUGC", "MIMAT0000003"],
    ["let-7-5p/98-5p", "GAGGUAG", 9606, LET7, "UGAGGUAG", "MIMAT0000004"],
]
SUMMARY = [
    [
        "Transcript ID",
        "Gene Symbol",
        "miRNA family",
        "Species ID",
        "Representative miRNA",
        "Total context++ score",
        "Cumulative weighted context++ score",
    ],
    ["T1", "E2F1", "AAAGUGC", 9606, MIR17, -0.7, -0.5],
    ["T2", "MYC", "AAAGUGC", 10090, "mmu-miR-126-3p", -0.7, -0.6],
    ["T3", "KRAS", "GAGGUAG", 9606, "NULL", "NULL", "NULL"],
]


def test_seed_families_are_expanded(tmp_path):
    cohort = load(tmp_path, prior=SUMMARY, mirna_families=FAMILIES)
    assert pairs_of(cohort) == {(MIR21, "E2F1"): 0.5, (MIR17, "E2F1"): 0.5, (LET7, "KRAS"): 0.001}
    warnings = load(tmp_path, prior=SUMMARY, mirna_families=FAMILIES[:-1]).account.warnings
    assert "not in --mirna-families (GAGGUAG)" in warnings[0]
    cohort = load(tmp_path, prior=SUMMARY)
    assert pairs_of(cohort) == {(MIR17, "E2F1"): 0.5}
    assert "--mirna-families" in cohort.account.warnings[0]


def test_families_by_name_are_scored_by_their_types_of_site(tmp_path):
    rows = [
        ["miR Family", "Gene ID", "Gene Symbol", "Transcript ID", "Species ID", "Seed match", "PCT"]
    ]
    rows += [
        ["let-7-5p/98-5p", "G1", "KRAS", "T1", 9606, kind, "NULL"] for kind in ("8mer", "7mer-1a")
    ]
    assert pairs_of(load(tmp_path, prior=rows, mirna_families=FAMILIES)) == {(LET7, "KRAS"): 0.41}
    with pytest.raises(InputError, match="--mirna-families"):
        load(tmp_path, prior=rows)


def test_the_direction_of_scores(tmp_path):
    negated = prior_rows({pair: -score for pair, score in PAIRS.items()})
    cohort = load(tmp_path, prior=negated)
    assert_clean(cohort)
    assert "--prior-direction" in cohort.account.warnings[0]
    order = np.argsort(cohort.pair_score)
    for content, direction in [
        (negated, "higher"),
        (ROWS, "lower"),
        ([["mirna", "gene", "p.value"], *BODY], "auto"),
    ]:
        scores = load(tmp_path, prior=content, prior_direction=direction).pair_score
        assert scores.min() > 0
        np.testing.assert_array_equal(np.argsort(-scores), order)


def test_several_scores_need_a_choice(tmp_path):
    rows = [["mirna", "gene", "a", "b"], *([m, g, 7, score] for m, g, score in BODY)]
    with pytest.raises(InputError, match=r"\(a, b\).*--prior-score"):
        load(tmp_path, prior=rows)
    assert_clean(load(tmp_path, prior=rows, prior_score="b"))


def test_weights_are_taken_unchanged_for_every_pair(tmp_path):
    weights = np.where(SCORES > 0, 0, -5) + SCORES * (SCORES > 0.3)
    rows = [
        HEADER,
        *([m, g, weights[i, j]] for i, g in enumerate(GENES) for j, m in enumerate(MIRNAS)),
    ]
    for content in (rows, grid(MIRNAS, weights.T, GENES)):
        cohort = load(tmp_path, weights=content)
        np.testing.assert_array_equal(cohort.weights, weights)
        assert pairs_of(cohort).keys() == PAIRS.keys()
    with pytest.raises(InputError, match=f"no weight for {MIR126} and E2F1"):
        load(tmp_path, weights=rows[:-1])
    with pytest.raises(InputError, match="more than one weight"):
        load(tmp_path, weights=[*rows, [MIR21, "MYC", 3]])


def test_few_names_in_common_is_an_error_and_rates_are_always_reported(tmp_path):
    assert "4 of the table's 6 genes matched" in told(load(tmp_path).account)
    many = grid([*GENES[:2], *(f"G{n}" for n in range(98))], np.resize(MRNA, (100, 5)))
    prior = [*ROWS, *([MIR21, f"H{n}", 1] for n in range(99))]
    with pytest.raises(InputError, match=r"only 1 gene names in common.\n.*TP53, G0.*\n.*KRAS"):
        load(tmp_path, many, prior=prior)
    with pytest.raises(InputError, match=r"no miRNA names in common.\n.*hsa-miR-21.*\n.*mmu-miR"):
        load(tmp_path, prior=text(ROWS).replace("hsa", "mmu"))


def test_rows_of_many_targets_are_refused(tmp_path):
    with pytest.raises(InputError, match="one pair a row"):
        load(tmp_path, prior=[[MIR21, *GENES[:3]], [LET7, *GENES[3:]]])
