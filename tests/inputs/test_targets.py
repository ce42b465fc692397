import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifmir.errors import InputError
from motifmir.sequences.seeds import SeedIndex
from motifmir.sequences.site_types import SITE_TYPES
from motifmir.sequences.targets import find_targets
from tests.inputs.making import fasta, load, other_strand, pairs_of, save, workbook

LET7 = "UGAGGUAGUAGGUUGUAUAGUU"
MIRNAS = fasta({"hsa-let-7a-5p MIMAT0000062": LET7, "hsa-miR-21-5p": "UAGCUUAUCAGACUGAUGUUGA"})
UTRS = {
    "KRAS": "CTACCTCA" + "GG" + "CTACCTCG" + "GTACCTCA" + "TACCTC",
    "MYC": "AGGTACCTC",
    "TP53": "A",
}
PRIOR = "mirna\tgene\tscore\nhsa-let-7a-5p\tKRAS\t0.6\nhsa-let-7a-5p\tMYC\t0.03\n"


@pytest.fixture
def find(tmp_path):
    def run(mirnas=MIRNAS, utrs=None, **settings):
        paths = save(tmp_path / "mirnas", mirnas), save(tmp_path / "utrs", utrs or fasta(UTRS))
        return find_targets(*paths, **settings)

    return run


@given(
    st.lists(st.text("ACTN", max_size=60), min_size=1, max_size=4),
    st.text("AGT", min_size=7, max_size=7),
    st.data(),
)
def test_the_index_finds_what_a_plain_search_finds(utrs, seed, data):
    match = other_strand(seed)
    planted = st.sampled_from([match, match[1:], match[1:] * 2, match[:3]])
    utrs = [utr[: len(utr) // 2] + data.draw(planted) + utr[len(utr) // 2 :] for utr in utrs]
    expected = []
    for number, utr in enumerate(utrs):
        for at in range(len(utr)):
            if utr.startswith(match[1:], at):
                m8, a1 = utr[:at].endswith(match[0]), utr.startswith("A", at + 6)
                kind = "8mer" if m8 and a1 else "7mer-m8" if m8 else "7mer-A1" if a1 else "6mer"
                expected.append((number, at - m8, at + 6 + a1, SITE_TYPES.index(kind)))
    found = SeedIndex([utr.encode() for utr in utrs]).sites(seed.replace("T", "U").encode())
    assert list(zip(*found, strict=True)) == expected


def test_the_command_writes_a_prior_that_groupmir_reads_and_the_sites(cli, tmp_path):
    inputs = "--mirnas", save(tmp_path / "m", MIRNAS), "--utrs", save(tmp_path / "u", fasta(UTRS))
    prior, sites = tmp_path / "prior.tsv", tmp_path / "sites.tsv"
    assert cli("targets", *inputs, "-o", prior, "--sites", sites).status == 0
    assert prior.read_text() == PRIOR
    assert [line.split("\t")[2:] for line in sites.read_text().splitlines()] == [
        ["sequence", "start", "end", "type"],
        ["KRAS", "1", "8", "8mer"],
        ["KRAS", "11", "17", "7mer-m8"],
        ["KRAS", "20", "26", "7mer-A1"],
        ["KRAS", "27", "32", "6mer"],
        ["MYC", "4", "9", "6mer"],
    ]
    targets = find_targets(*inputs[1::2])
    for frame, path in ((targets.prior(), prior), (targets.sites(), sites)):
        assert frame.to_numpy().tolist() == pd.read_csv(path, sep="\t").to_numpy().tolist()
    assert pairs_of(load(tmp_path, prior=PRIOR))["hsa-let-7a-5p", "KRAS"] == 0.6
    assert cli("targets", *inputs, "-o", tmp_path / "new", "--sites", sites).status == 1
    assert not (tmp_path / "new").exists()


def test_weak_sites_can_be_ignored(find):
    assert find(weakest_site="7mer-m8").prior().to_numpy().tolist() == [
        ["hsa-let-7a-5p", "KRAS", 0.47]
    ]


def test_a_gene_scores_as_its_best_utr(find):
    utrs = {
        "T1 gene:ENSG1 gene_symbol:KRAS": "CTACCTCA",
        "T2 [gene=KRAS]": "uaccuc",
        "KRAS": "TACCTC",
    }
    assert find(utrs=fasta(utrs)).prior().to_numpy().tolist() == [["hsa-let-7a-5p", "KRAS", 0.31]]


@pytest.mark.parametrize("transcript", ["NM_004985.5", "ENST00000311936.8"])
def test_utrs_from_ucsc_are_named_by_their_transcript(find, transcript):
    utrs = f">hg38_someTrack_{transcript}_0 range=chr12:1-8 5'pad=0 strand=-\nCTACCTCA\n"
    assert find(utrs=utrs).prior()["gene"].tolist() == [transcript]


@pytest.mark.parametrize(
    "mirnas",
    [
        MIRNAS + fasta({"mmu-let-7a-5p": LET7, "hsa-let-7a-5p": LET7, "hsa-miR-0": "UGNGGUAGUA"}),
        [["hsa-let-7a-5p", LET7.replace("U", "T").lower()]],
        workbook([["sequence", "miRNA"], [LET7, "hsa-let-7a-5p"]]),
        [["hsa-let-7a-5p", "GAGGUAG", "10090;9606"], ["miR-1", "GAGGUAG", "10090"]],
        [
            ["miR family", "Seed+m8", "Species ID", "MiRBase ID", "Mature sequence"],
            ["let-7", "GAGGUAG", 9606, "hsa-let-7a-5p", LET7],
        ],
    ],
)
def test_mirnas_and_aligned_utrs_in_other_forms(find, tmp_path, mirnas):
    utrs = [
        [gene, taxon, "--".join(bases)] for gene, bases in UTRS.items() for taxon in (9031, 9606)
    ]
    find(mirnas, utrs, species="hsa").save(tmp_path / "prior")
    assert (tmp_path / "prior").read_text() == PRIOR


def test_no_site_is_a_stated_result_and_names_stay_text(find, tmp_path):
    targets = find(utrs=">a\nAAAAAAAAAA\n")
    targets.save(tmp_path / "prior")
    assert (tmp_path / "prior").read_text() == "mirna\tgene\tscore\n"
    assert "No miRNA has a site" in targets.account.warnings[0]
    find(utrs=">=é()\nTACCTC\n").save(tmp_path / "prior", overwrite=True)
    assert "\t'=é()\t".encode() in (tmp_path / "prior").read_bytes()


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"mirnas": fasta({"hsa-let-7a-1": LET7 * 4})}, "hairpins"),
        ({"utrs": ">p\nMKVLEEQW\n"}, "no DNA or RNA"),
        ({"utrs": [["A", 9606, "ACGTACGT"], ["A", 10090, "ACGTACGT"]]}, "add --species"),
        ({"species": "dre"}, "nothing for dre; it has hsa"),
    ],
)
def test_unfit_inputs_are_refused(find, inputs, message):
    with pytest.raises(InputError, match=message):
        find(**inputs)


def test_sites_equal_targetscans_own(shared):
    folder = shared / "data/mirna/sequences/targetscan70_test"
    inputs = folder / "miR_Family_info_sample.txt", folder / "UTR_Sequences_sample.txt"
    ours = find_targets(*inputs, species="9606").sites()[["gene", "mirna", "start", "end", "type"]]
    theirs = pd.read_csv(folder / "targetscan_70_output.txt", sep="\t").query("species_ID == 9606")
    theirs = theirs[["a_Gene_ID", "miRNA_family_ID", "UTR_start", "UTR_end", "Site_type"]]
    theirs = theirs.replace({"8mer-1a": "8mer", "7mer-1a": "7mer-A1"})
    assert len(ours) == 88
    assert sorted(ours.to_numpy().tolist()) == sorted(theirs.to_numpy().tolist())
