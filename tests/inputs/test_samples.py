import numpy as np
import pytest

from motifmir.errors import InputError, SettingsError
from tests.inputs.making import (
    GENES,
    MIRNA,
    MIRNAS,
    MRNA,
    SAMPLES,
    assert_clean,
    grid,
    load,
    text,
    told,
    turned,
)

GSM = [f"GSM{number}" for number in (5, 3, 4, 1, 2)]
BY_GSM = grid(MIRNAS, MIRNA, GSM)
PAIRED = turned([SAMPLES, GSM])
PATIENTS = [f"TCGA-A1-A0S{letter}" for letter in "ABCDE"]


def named(folder, first, second, **settings):
    """The miRNA table has its columns backwards, so that pairing by position would show."""
    mirna = grid(MIRNAS, MIRNA[:, ::-1], second[::-1])
    return load(folder, grid(GENES, MRNA, first), mirna, **settings)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([f"{p}-01A-11R-A084-07" for p in PATIENTS], [f"{p}-01A-11R-A085-13" for p in PATIENTS]),
        ([f"{p}-01A-11R" for p in PATIENTS], [f"{p}-01".replace("-", ".") for p in PATIENTS]),
        (PATIENTS, [f"{p}-01B" for p in PATIENTS]),
        ([f"{n}-a b" for n in range(5)], [f"X{n}.a.b" for n in range(5)]),
        (["12.5", "14.5", "16.5", "18.5", "20"], ["X12.5", "X14.5", "X16.5", "X18.5", "X20"]),
        ([1, 2, 3, 4, 5], [1, 2, 3, 4, 5]),
        ([f"{s}_mRNA" for s in SAMPLES], [f"{s.lower()}_miRNA" for s in SAMPLES]),
    ],
)
def test_like_names_pair(tmp_path, first, second):
    cohort = named(tmp_path, first, second)
    assert cohort.samples == list(map(str, first))
    np.testing.assert_array_equal(cohort.mirna, MIRNA)


def test_a_tumour_never_pairs_with_a_normal_or_with_one_of_two(tmp_path):
    a, b, c, d, _ = PATIENTS
    first = [f"{a}-01", f"{a}-11", f"{b}-01", c, f"{d}-01"]
    second = [f"{a}-01A", f"{a}-11A", f"{b}-11A", f"{c}-01A", f"{c}-11A"]
    cohort = named(tmp_path, first, second)
    assert cohort.samples == first[:2]
    assert f"{b}-01, {c}, {d}-01" in cohort.account.warnings[0]


def test_extra_samples_are_left_out_and_listed(tmp_path):
    cohort = load(tmp_path, grid(GENES, np.hstack([MRNA[:, :2] * 900, MRNA]), ["x", "y", *SAMPLES]))
    assert_clean(cohort)
    assert "left out: x, y." in cohort.account.warnings[0]


def test_unrelated_names_are_never_paired_by_position(tmp_path):
    with pytest.raises(
        InputError, match=r"no sample names in common.\n.*S1.*\n.*GSM5.*\n.*--samples"
    ):
        load(tmp_path, mirna=BY_GSM)


@pytest.mark.parametrize(
    "sheet",
    [
        PAIRED,
        [["mRNA", "miRNA"], *PAIRED[::-1]],
        [["array", "note", "library"], *([b, "ok", a] for a, b in PAIRED)],
        [["sample", "mrna", "mirna"], *([f"p{a}", a, b] for a, b in PAIRED), ["p", "S99", ""]],
    ],
)
def test_a_sheet_pairs_unrelated_names(tmp_path, sheet):
    assert_clean(load(tmp_path, mirna=BY_GSM, samples=sheet))
    assert_clean(load(tmp_path, mirna=turned(BY_GSM), samples=sheet))


@pytest.mark.parametrize("header", [[], [["mrna", "mirna"]]])
def test_a_sheet_overrules_equal_names(tmp_path, header):
    cohort = load(tmp_path, samples=header + turned([SAMPLES, SAMPLES[::-1]]))
    np.testing.assert_array_equal(cohort.mirna, MIRNA[:, ::-1])


def test_a_sheet_of_one_column_and_a_covariate_pairs_like_with_like(tmp_path):
    sheet = turned([["sample", *SAMPLES], ["matched normal", *SAMPLES[::-1]]])
    assert_clean(load(tmp_path, samples=sheet))


def test_geo_titles_pair_series_whose_accessions_differ(tmp_path):
    assert_clean(load(tmp_path, mirna=text([["!Sample_title", *SAMPLES], *BY_GSM])))


def test_repeated_names_are_an_error_unless_the_sheet_says_replicates(tmp_path):
    twice = grid(GENES, np.hstack([MRNA, MRNA[:, :1] + 1]), [*SAMPLES, "S1"])
    once = turned([SAMPLES, SAMPLES])
    for sheet in ({}, {"samples": once}):
        with pytest.raises(InputError, match=r"more than one sample named S1.*replicates"):
            load(tmp_path, twice, **sheet)
    for sheet in (
        [*once, ["S1", "S1"]],
        [["sample", "replicate"], *([s, 1] for s in SAMPLES), ["S1", 2]],
    ):
        cohort = load(tmp_path, twice, samples=sheet)
        np.testing.assert_allclose(cohort.mrna, MRNA + np.array([0.5, 0, 0, 0, 0]))


def test_the_papers_preparation(tmp_path):
    days = ["E12", "E12", "E14", "E14", "P2"]
    probes = grid([*GENES, "TP53", "TP53"], [*MRNA, MRNA[0] - 9, MRNA[0] + 1])
    sheet = [["name", "day"], *turned([SAMPLES, days])]
    assert load(tmp_path, probes, samples=sheet).samples == SAMPLES
    assert len(load(tmp_path, samples=[["name", "Replicate of"], *sheet[1:]]).samples) == 3
    cohort = load(tmp_path, probes, samples=sheet, replicates="day", reference="P2")
    assert cohort.samples == ["E12", "E14"]
    for found, values in ((cohort.mrna, MRNA), (cohort.mirna, MIRNA)):
        means = np.column_stack([values[:, :2].mean(axis=1), values[:, 2:4].mean(axis=1)])
        np.testing.assert_allclose(found, means - values[:, 4:])


SHEET = turned(
    [
        ["sample", *SAMPLES],
        ["Condition", "ctl", "ctl", "drug", "drug", "drug"],
        ["batch", 1, 2, 1, 2, 2],
        ["age", 30.5, 41, 52, 60, 75],
        ["site", *"abcde"],
        ["stage", "I", "", "II", "I", "II"],
    ]
)


def test_covariates_and_conditions_follow_the_samples(tmp_path):
    cohort = load(tmp_path, samples=[SHEET[0], *SHEET[:0:-1]], covariates=("batch", "Age"))
    assert_clean(cohort)
    assert cohort.conditions == ["ctl", "ctl", "drug", "drug", "drug"]
    assert cohort.covariate_names == ["batch=2", "Age"]
    np.testing.assert_allclose(cohort.covariates[:, 0], np.array([0, 1, 0, 1, 1]) - 0.6)
    assert np.corrcoef(cohort.covariates[:, 1], [30.5, 41, 52, 60, 75])[0, 1] == pytest.approx(1)
    assert "batch taken as 2 categories" in told(cohort.account)


def test_a_condition_can_be_the_reference(tmp_path):
    cohort = load(tmp_path, samples=SHEET, reference="ctl")
    np.testing.assert_allclose(cohort.mrna, MRNA - MRNA[:, :2].mean(axis=1, keepdims=True))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"covariates": ("sex",)}, "no column sex; it has sample, Condition"),
        ({"covariates": ("stage",)}, "no stage for S2"),
        ({"covariates": ("site",)}, "too little"),
        ({"replicates": "day"}, "no column day"),
        ({"reference": "S7"}, "neither a paired sample"),
        ({"samples": [["a", "b"], ["c", "d"]]}, "names no sample"),
    ],
)
def test_a_sheet_that_does_not_serve_is_refused(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, **{"samples": SHEET} | settings)


def test_covariates_need_a_sheet(tmp_path):
    with pytest.raises(SettingsError, match="--samples"):
        load(tmp_path, covariates=("batch",))


def test_names_that_look_like_numbers_keep_their_spelling(tmp_path):
    names = ["001", "1.1", "1.10", "1e3", "02"]
    cohort = load(tmp_path, grid(GENES, MRNA, names), BY_GSM, samples=turned([names, GSM]))
    assert cohort.samples == names
    np.testing.assert_array_equal(cohort.mirna, MIRNA)
