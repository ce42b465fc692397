import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifmir.cohort.load import load_cohort
from motifmir.errors import InputError
from motifmir.formats.files import as_utf8
from tests.inputs.making import (
    GENES,
    MIRNA,
    MIRNAS,
    MRNA,
    SAMPLES,
    SAVINGS,
    assert_clean,
    grid,
    load,
    prior_rows,
    text,
    told,
    turned,
    workbook,
)

ROWS = grid(GENES, MRNA)
HEADER, *BODY = ROWS
CLEAN = text(ROWS)
COUNTS = np.random.default_rng(3).integers(20, 3000, (len(GENES), len(SAMPLES)))


def quoted(rows):
    return [[f'"{cell}"' for cell in row] for row in rows]


FORMS = {how: saving(CLEAN) for how, saving in SAVINGS.items()} | {
    "CSV": text(ROWS, ","),
    "CSV with spaces": text(ROWS, ", "),
    "CSV with spaces and quotes": text(quoted(ROWS), ", "),
    "spaces": text(ROWS, "  "),
    "semicolons and decimal commas": text(ROWS, ";").replace(".", ","),
    "quoted decimal commas": text(quoted(ROWS), ",").replace(".", ","),
    "xlsx": workbook(ROWS),
    "xlsx with notes and a title": workbook([["Notes"]], [["Table S1"], [], *ROWS]),
    "Windows-1252 title": ("Données, µg\n" + CLEAN).encode("cp1252"),
    "title rows": text([["Table S1, normalised"], ["Exported", "today"], [], *ROWS]),
    "padded title rows": text([["Table S1"] + [""] * 5, [""] * 6, *ROWS], ","),
    "groups above the names": text([["group", "a", "a", "b", "b", "b"], *ROWS]),
    "units below the names": text([HEADER, [""] + ["log2"] * 5, *BODY]),
    "Firehose": text([["Hybridization REF", *SAMPLES], ["gene_id"] + ["RSEM"] * 5, *BODY]),
    "a title as wide as the table": "a, b, c, d, e, f\n\n" + text([["", *SAMPLES], *BODY], ","),
    "a row commented out": text([*ROWS, ["#OLD", 1, 2, 3, 4, 5]]),
    "empty rows": text([HEADER, [""] * 6, *BODY[:2], [], *BODY[2:], [""] * 6]),
    "totals and a footnote": text([*ROWS, ["Total", *MRNA.sum(axis=0)], ["* see the methods"]]),
    "quoted cells": text(quoted(ROWS)),
    "trailing separators": text([[*row, ""] for row in ROWS], ","),
    "empty first column": text([["", *row] for row in ROWS]),
    "R write.table": text([*quoted([SAMPLES]), *BODY], " "),
    "R write.table through Excel": text([[*SAMPLES, ""], *BODY]),
    "R write.csv": text([["", *SAMPLES], *BODY], ","),
    "R write.csv with row numbers": text(
        [["", *HEADER], *([n, *row] for n, row in enumerate(BODY, 1))], ","
    ),
    "names last": text(row[::-1] for row in ROWS),
    "a column of descriptions": text([[*row[:1], "a, b", *row[1:]] for row in ROWS]),
    "probes beside symbols": text(
        [["probe", *HEADER], *([f"{n}_at", *row] for n, row in enumerate(BODY))]
    ),
    "GCT": text(
        [["#1.2"], [6, 5], ["Name", "Description", *SAMPLES], *([r[0], "na", *r[1:]] for r in BODY)]
    ),
    "GEO series matrix": '!Series_title\t"A 5" study"\n\n!Sample_type'
    + '\t"RNA"' * 5
    + "\n!series_matrix_table_begin\n"
    + text([*quoted([["ID_REF", *SAMPLES]]), *BODY, ["!series_matrix_table_end"]]),
    "samples in rows": text(turned(ROWS)),
    "samples in rows with labels": text([row[0], "tumour", *row[1:]] for row in turned(ROWS)),
    "samples in another order": text([row[0], *row[:0:-1]] for row in ROWS),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(tmp_path, form):
    cohort = load(tmp_path, FORMS[form])
    assert_clean(cohort)
    assert not cohort.account.warnings


@pytest.mark.parametrize("style", ["({})", "{}-", "−{}"])
@pytest.mark.parametrize(("delimiter", "decimal"), [("\t", "."), (";", ",")])
def test_negative_numbers_as_spreadsheets_format_them(tmp_path, style, delimiter, decimal):
    ratios = (MRNA - 9).round(2)
    cells = [[style.format(-value) if value < 0 else value for value in row] for row in ratios]
    content = text(grid(GENES, cells), delimiter).replace(".", decimal)
    np.testing.assert_array_equal(load(tmp_path, content).mrna, ratios)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Müller", "5’UTR–x", "µ", "Dâté-Leçtädô", "±‰°"])
def test_names_outside_ascii_keep_their_spelling(tmp_path, encoding, name):
    content = text([*ROWS, [name, 1, 2, 3, 4, 5]]).encode(encoding)
    assert load(tmp_path, content).genes[-1] == name


@given(st.text("éüµ−–’′βα°±ñ样Ж²€…ßÂÃa1\t.,\n", min_size=1).filter(str.strip))
def test_utf8_is_never_taken_for_another_encoding(written):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert as_utf8(written.encode(encoding), "table") == written.encode()


def test_tables_given_the_wrong_way_round_are_named(tmp_path):
    with pytest.raises(InputError, match=r"mrna\.dat holds miRNAs.*swap --mrna and --mirna"):
        load(tmp_path, grid(MIRNAS, MIRNA), ROWS)


def test_both_tables_with_samples_in_rows(tmp_path):
    assert_clean(load(tmp_path, turned(ROWS), turned(grid(MIRNAS, MIRNA))))


def test_frames_give_the_same_and_are_not_changed():
    mrna = pd.DataFrame(MRNA, GENES, SAMPLES)
    mirna = pd.DataFrame(grid(MIRNAS, MIRNA)[1:], columns=["mirna", *SAMPLES])
    prior = pd.DataFrame(prior_rows()[1:], columns=prior_rows()[0])
    assert_clean(load_cohort(mrna, mirna, prior))
    assert_clean(load_cohort(mrna.T, mirna, prior.sort_values("gene")))
    mrna.iloc[0, 0] = np.inf
    load_cohort(mrna, mirna, prior)
    assert mrna.iloc[0, 0] == np.inf


COUNT_FORMS = {
    "featureCounts": [
        ['# Program:featureCounts v2.0.3; Command:"featureCounts" "-a" "x.gtf"'],
        [
            "Geneid",
            "Chr",
            "Start",
            "End",
            "Strand",
            "Length",
            *(f"/bam/{s}.sorted.bam" for s in SAMPLES),
        ],
        *([g, 1, 100, 900, "+", 801, *row] for g, row in zip(GENES, COUNTS, strict=True)),
    ],
    "HTSeq": [*grid(GENES, COUNTS), ["__no_feature", *[10**6] * 5], ["__ambiguous", 9, 0, 0, 0, 9]],
    "STAR": grid(["N_unmapped", *GENES], [[10**6] * 5, *COUNTS]),
    "thousands commas": grid(GENES, [[f"{n:,}" for n in row] for row in COUNTS]),
    "thousands spaces": grid(
        GENES, [[f"{n:,}".replace(",", "\xa0") for n in row] for row in COUNTS]
    ),
    "thousands points": text(
        grid(GENES, [[f"{n:,}".replace(",", ".") for n in row] for row in COUNTS]), ";"
    ),
    "whole numbers with a point": grid(GENES, COUNTS.astype(float)),
}


@pytest.mark.parametrize("form", COUNT_FORMS)
def test_only_samples_and_genes_are_counted(tmp_path, form):
    cohort = load(tmp_path, COUNT_FORMS[form])
    assert (cohort.genes, len(cohort.samples), cohort.account.warnings) == (GENES, 5, [])
    np.testing.assert_array_equal(cohort.mrna, load(tmp_path, grid(GENES, COUNTS)).mrna)


def test_mirdeep2_counts_each_mature_mirna_once(tmp_path):
    rows = [
        ["#miRNA", "read_count", "precursor", "total", *SAMPLES, *(f"{s}(norm)" for s in SAMPLES)]
    ]
    for name, counts, copy in [
        (MIRNAS[0], COUNTS[0] - 3, 2),
        *zip(MIRNAS, COUNTS, [1] * 4, strict=False),
    ]:
        rows.append([name, counts.sum(), f"{name[:-3]}-{copy}", counts.sum(), *counts, *counts / 7])
    cohort = load(tmp_path, mirna=rows)
    assert (cohort.mirnas, cohort.account.warnings) == (MIRNAS, [])
    np.testing.assert_array_equal(
        cohort.mirna, load(tmp_path, mirna=grid(MIRNAS, COUNTS[:4])).mirna
    )


def test_counts_are_normalised_and_logged_each_table_on_its_own(tmp_path):
    depth = np.array([1, 2, 4, 8, 16])
    levels = np.tile(np.arange(10, 130, 10)[:, None], 5)
    levels[:6, 0] *= np.array([2, 3, 4, 5, 1, 1])  # a minority of genes differ
    names = [*GENES, *"ABCDEF", "LOW"]
    cohort = load(tmp_path, grid(names, [*(levels * depth), [0, 0, 0, 1, 0]]))
    assert cohort.genes == GENES[:4]  # the others are constant once depth is taken out
    np.testing.assert_allclose(cohort.mrna, np.log2(4 * levels[:4] + 1))
    np.testing.assert_array_equal(cohort.mirna, MIRNA)
    assert "raw counts" in cohort.account["mrna"].transformations[0]
    assert "low counts (--min-count 5) dropped: 1" in told(cohort.account)


def test_linear_values_are_logged_and_the_scale_can_be_given(tmp_path):
    linear = grid(GENES, 2**MRNA)
    assert "linear values" in told(load(tmp_path, linear).account)
    np.testing.assert_allclose(load(tmp_path, linear, mrna_scale="log").mrna, 2**MRNA)
    with pytest.raises(InputError, match="negative"):
        load(tmp_path, grid(GENES, MRNA - 5), mrna_scale="counts")


@pytest.mark.parametrize(
    ("values", "warning"),
    [
        (MRNA - 6, ""),
        (MRNA / 6, ""),
        (MRNA.round(), "whole"),
        (MRNA + 22, "Ct"),
        (MRNA + 90, "large"),
    ],
)
def test_logs_and_ratios_are_left_alone_and_doubts_are_voiced(tmp_path, values, warning):
    cohort = load(tmp_path, grid(GENES, values))
    np.testing.assert_allclose(cohort.mrna, values, rtol=1e-13)
    assert [warning in each for each in cohort.account.warnings] == [True] * bool(warning)


@pytest.mark.parametrize("marker", ["", "NA", "NaN", "null", "#N/A", "n/a", "-Inf"])
def test_missing_values_are_filled_and_counted(tmp_path, marker):
    cohort = load(tmp_path, [*ROWS, ["X", 1, marker, 2, 6, 3], ["Y", 1, 2, *[marker] * 3]])
    assert (cohort.genes[6:], cohort.mrna[6].tolist()) == (["X"], [1, 3, 2, 6, 3])
    assert "missing values set to their row's mean: 1" in told(cohort.account)
    assert "most values missing dropped: 1" in told(cohort.account)


def test_constant_rows_go_na_stays_and_probes_merge(tmp_path):
    probes = [["NA", *[value] * 4, 0] for value in (1, 9, 2)]
    cohort = load(tmp_path, [*ROWS, ["FLAT", *[7] * 5], *probes, ["", 1, 2, 3, 4, 5]])
    assert (cohort.genes[6:], cohort.mrna[6].tolist()) == (["NA"], [2, 2, 2, 2, 0])
    for fact in ("constant rows dropped: 1", "2 repeated rows", "without a name dropped: 1"):
        assert fact in told(cohort.account)


def test_dates_are_named_and_never_guessed_or_merged(tmp_path):
    dates = ["2-Sep", "1-Mar", "1-Mar", "2021-09-02", "44441"]
    prior = [*prior_rows(), [MIRNAS[0], "SEPT2", 1], [MIRNAS[0], "MARCH1", 1]]
    cohort = load(tmp_path, ROWS + grid(dates, MRNA[:5])[1:], prior=prior)
    assert (cohort.genes[6:9], len(cohort.pair_gene)) == (["2-Sep", "1-Mar", "1-Mar_2"], 6)
    assert ", ".join(dates) in cohort.account.warnings[0]


def test_the_most_variable_or_listed_rows_are_kept(tmp_path):
    variable = [GENES[at] for at in sorted(np.argsort(-MRNA.var(axis=1))[:4])]
    assert load(tmp_path, top_genes=4).genes == variable
    cohort = load(
        tmp_path, keep_genes=[["gene"], ["kras"], ["PTEN"], ["NONE1"]], keep_mirnas=["miR-21-5p"]
    )
    assert (cohort.genes, cohort.mirnas) == (["PTEN", "KRAS"], MIRNAS[:1])
    assert "1 names in" in cohort.account.warnings[0]


DESEQ2 = ["baseMean", "log2FoldChange", "lfcSE", "stat", "pvalue"]


def test_statistics_beside_the_samples_are_left_out(tmp_path):
    cohort = load(tmp_path, grid(GENES, np.hstack([MRNA, MRNA]), DESEQ2 + SAMPLES))
    assert_clean(cohort)
    assert not cohort.account.warnings


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (grid(GENES, MRNA, DESEQ2, ""), "is a DESeq2 results table"),
        (grid(GENES, MRNA, ["logFC", "AveExpr", "t", "P.Value", "adj.P.Val"]), "limma results"),
        ([HEADER], "no rows"),
        (BODY, "no header row"),
        ([row[1:] for row in ROWS], "no column of names"),
        ([HEADER[:-1], *BODY], "one name fewer"),
        ([*ROWS, ["X", 1, "ca. 2", 3, 4, 5]], "line 8, column S2: 'ca. 2'"),
        ([HEADER, ["X", 1, "two", 3, 4, 5], *BODY], "line 2, column S2"),
        ([*ROWS, [], ["X", 1, "2,5", 3, 4, 5]], "line 9, column S2"),
        ([*ROWS, ["X", 1, 2]], "line 8: it has 3 cells"),
        ([*ROWS[:3], ["X", 1, 2, 3, 4, 5, 6], *ROWS[3:]], "line 4: it has 7 cells"),
        ([*ROWS[:3], ['"X', 1, 2, 3, 4, 5], *ROWS[3:]], "quote"),
        (grid(GENES, [["1,234"] * 5] * 6), "decimal mark or group thousands"),
        (grid(GENES, COUNTS * [1, 1, 0, 1, 1]), "all 0"),
        (">a\nACGT\n", "not expression"),
        (workbook(ROWS)[:-40], "damaged"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(tmp_path, content, message):
    with pytest.raises(InputError, match=rf"mrna\.dat.*{message}"):
        load(tmp_path, content)


@pytest.mark.parametrize("title", ["", "EntrezID", "Transcript cluster ID"])
def test_numbers_can_name_the_rows_beside_a_column_of_text(tmp_path, title):
    rows = [[title, "band", *SAMPLES], *([70 + n, "1p", *row] for n, row in enumerate(MRNA))]
    cohort = load(tmp_path, rows, prior=[[MIRNAS[0], 70], [MIRNAS[1], 73]])
    assert (cohort.genes, cohort.account.warnings) == (list(map(str, range(70, 76))), [])


def test_a_whole_transcriptome_with_samples_in_rows(tmp_path):
    genes = [*GENES, *(f"ENSG{number:011}" for number in range(9000))]
    values = np.resize(MRNA, (len(genes), len(SAMPLES)))
    np.testing.assert_array_equal(load(tmp_path, turned(grid(genes, values))).mrna, values)
