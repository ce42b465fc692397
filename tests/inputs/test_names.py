import pytest

from motifmir.cohort.names import match_genes, match_mirnas
from motifmir.errors import InputError
from motifmir.mirna_names import taxon_prefixes
from tests.inputs.making import (
    GENES,
    MIRNA,
    MIRNAS,
    MRNA,
    PAIRS,
    grid,
    load,
    pairs_of,
    prior_rows,
    turned,
)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("hsa-mir-21", "hsa-miR-21"),
        ("miR-21-5p", "hsa-miR-21-5p"),
        ("hsa.miR.21.5p", "hsa-miR-21-5p"),
        ("HSA_MIR_21_5P", "hsa-miR-21-5p"),
        ("hsa-miR-21-5p", "hsa-miR-21-5p.1"),
        ("hsa-miR-496", "hsa-miR-496.2"),
        ("mmu-miR-30e*", "mmu-miR-30e-star_st"),
        ("hsa-miR-199a-3p/hsa-miR-199b-3p", "hsa-miR-199b-3p"),
        ("hsa-miR-20a-5p+hsa-miR-20b-5p", "hsa-miR-20b-5p"),
        ("hsa-miR-15a/b-5p", "hsa-miR-15a-5p"),
        ("hsa-miR-15a/b-5p", "hsa-miR-15b-5p"),
        ("hsa-let-7a/b", "hsa-let-7b"),
        ("hsa-miR-17-5p/93-5p", "hsa-miR-93-5p"),
        ("MIMAT0000076", "mimat0000076"),
        ("novel_12", "NOVEL_12"),
    ],
)
def test_mirna_names_that_match(ours, theirs):
    assert match_mirnas([ours], [theirs]) == {theirs: [ours]}
    assert match_mirnas([theirs], [ours]) == {ours: [theirs]}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("hsa-miR-21", "hsa-miR-21-5p"),
        ("hsa-mir-126", "hsa-miR-126-5p"),
        ("mmu-miR-30e*", "mmu-miR-30e-3p"),
        ("mmu-miR-30e*", "mmu-miR-30e"),
        ("hsa-miR-21-3p", "hsa-miR-21-5p"),
        ("mmu-miR-21-5p", "hsa-miR-21-5p"),
        ("hsa-miR-15a-5p", "hsa-miR-15-5p"),
        ("hsa-miR-1-1", "hsa-miR-1"),
    ],
)
def test_mirna_names_that_do_not(ours, theirs):
    assert not match_mirnas([ours], [theirs])
    assert not match_mirnas([theirs], [ours])


def test_ambiguous_names_are_not_matched():
    assert not match_mirnas(["miR-1"], ["hsa-miR-1", "mmu-miR-1"])
    assert not match_mirnas(["hsa-miR-1", "mmu-miR-1"], ["miR-1"])
    assert match_mirnas(["hsa-mir-1", "hsa-miR-1"], ["miR-1"]) == {"miR-1": ["hsa-miR-1"]}
    assert match_genes(["Dl"], ["dl", "Dl"]) == {"Dl": ["Dl"]}
    assert not match_genes(["Dl", "dl"], ["DL"])
    assert not match_genes(["AC1.1"], ["AC1.2"])
    assert match_genes(["ENSG01.2", "ENSG01.2_PAR_Y"], ["ENSG01"]) == {"ENSG01": ["ENSG01.2"]}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("ENSG00000141510.17", "ENSG00000141510"),
        ("ENSG00000141510.17", "ENSG00000141510.9"),
        ("Pten", "PTEN"),
        ("6541.0", "6541"),
        ("A1BG|1", "A1BG"),
        ("ENSG00000141510.17_TP53", "TP53"),
        ("ENSG00000141510.17_TP53", "ENSG00000141510"),
        ("HLA.A", "HLA-A"),
    ],
)
def test_gene_names_that_match(ours, theirs):
    assert match_genes([ours], [theirs]) == {theirs: [ours]}
    assert match_genes([theirs], [ours]) == {ours: [theirs]}


OLD = ["hsa-miR-21", "hsa-let-7a", "hsa-miR-17-5p", "hsa-miR-126"]
ACCESSIONS = [f"MIMAT000000{n}" for n in range(4)]


def renamed(mirnas=MIRNAS, genes=GENES):
    return {(mirnas[MIRNAS.index(m)], genes[GENES.index(g)]): s for (m, g), s in PAIRS.items()}


def test_arms_are_never_guessed(tmp_path):
    cohort = load(tmp_path, mirna=grid(OLD, MIRNA))
    assert {mirna for mirna, _ in pairs_of(cohort)} == {"hsa-miR-17-5p"}
    assert "3 miRNAs (hsa-miR-21, hsa-let-7a, hsa-miR-126)" in cohort.account.warnings[-1]
    with pytest.raises(InputError, match="Arms are never guessed; --mirna-aliases"):
        load(tmp_path, mirna=grid(OLD[:2], MIRNA[:2]))


@pytest.mark.parametrize("ours", [OLD, ACCESSIONS, MIRNAS])
@pytest.mark.parametrize("theirs", [OLD, ACCESSIONS, MIRNAS])
def test_an_alias_file_joins_any_two_of_its_columns(tmp_path, ours, theirs):
    history = [
        ["name", "accession", "since", "current"],
        *turned([OLD + MIRNAS, ACCESSIONS * 2, ["v9"] * 8, MIRNAS * 2]),
    ]
    prior = prior_rows(renamed(theirs))
    cohort = load(tmp_path, mirna=grid(ours, MIRNA), prior=prior, mirna_aliases=history)
    assert pairs_of(cohort) == renamed(ours)


def test_a_precursor_of_two_arms_is_not_resolved_by_an_alias(tmp_path):
    aliases = [
        ["hsa-mir-21", "hsa-miR-21-5p"],
        ["hsa-mir-21", "hsa-miR-21-3p"],
        ["hsa-mir-126", "hsa-miR-126-3p"],
    ]
    cohort = load(tmp_path, mirna=grid(OLD, MIRNA), mirna_aliases=aliases)
    assert {mirna for mirna, _ in pairs_of(cohort)} == {"hsa-miR-17-5p", "hsa-miR-126"}


def test_a_gene_map_keeps_the_tables_own_names(tmp_path):
    ids = [f"ENSG0{n}.3" for n in range(6)]
    for columns in ([ids, GENES], [GENES, [name[:-2] for name in ids]]):
        cohort = load(tmp_path, grid(ids, MRNA), gene_map=turned(columns))
        assert pairs_of(cohort) == renamed(genes=ids)


def test_aliases_never_overrule_a_symbol_or_choose_between_two(tmp_path):
    ours = ["TP53", "MMAC1", "MYC", "RAS", "HMGA2", "E2F1"]
    aliases = [
        ["alias", "symbol"],
        ["MMAC1", "PTEN"],
        ["TEP1", "PTEN"],
        ["RAS", "KRAS"],
        ["RAS", "NRAS"],
        ["E2F1", "HMGA2"],
        ["BABL", "HMGA2"],
    ]
    cohort = load(tmp_path, grid(ours, MRNA), gene_map=aliases)
    assert pairs_of(cohort) == {
        pair: s for pair, s in renamed(genes=ours).items() if "RAS" not in pair
    }


@pytest.mark.parametrize("cell", ["10090", "10090.0", "10,090", "10.090", "1.009E+04"])
def test_taxonomy_ids_as_spreadsheets_write_them(cell):
    assert taxon_prefixes(cell) == ["mmu"]
