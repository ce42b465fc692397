import gzip

import pyfaidx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.sequences.load import load_sequences
from motifmir.sequences.records import Location
from motifmir.sequences.settings import SequenceSettings
from tests.inputs.making import (
    SAVINGS,
    fasta,
    other_strand,
    random_bases,
    save,
    told,
    two_bit,
    workbook,
)

GENOME = {"chr1": random_bases(2000, 1), "chr2": random_bases(900, 2), "chrM": random_bases(99, 3)}


def bases_at(place):
    bases = GENOME[place.chromosome][place.start : place.end]
    return other_strand(bases) if place.strand == "-" else bases


@pytest.fixture
def cut(tmp_path):
    def run(content, genome=None, annotation=None, **settings):
        run.account = Account()
        settings["genome"] = genome or save(tmp_path / "genome.fa", fasta(GENOME))
        settings["annotation"] = annotation and save(tmp_path / "genes.gtf", annotation)
        path = save(tmp_path / "peaks.dat", content)
        found = load_sequences(path, run.account, SequenceSettings(**settings))
        assert found.letters == [bases_at(place).encode() for place in found.locations]
        run.names = found.names
        return [tuple(place) for place in found.locations]

    return run


@pytest.mark.parametrize(
    "content",
    [
        "chr1\t1000\t1300\n",
        "chr1 1000  1300 a\n",
        "chr1\t1e+03\t1,300\t.\t.\t.\n",
        "chr1\t1000\t1300\ta\t0\t+\t1000\t1300\t0\n",
        "chr1\t1000\t1300\ta\t0\t+\t1000\t1300\t255,0,0\t7\n",
        "chr1\t1000\t1300\ta\t0\t+\t1010\t1200\t0\t2\t50,60,\t0,240,\n",
        "chr1\t1000\t1300\ta\t0\t+\t0\t0\t0\t1\t300\t0\n",
        "chr1\t1000\t1300\ta\t0\t.\t5.5\t3\t-1\n",
        "chr1\t1000\t1300\t.\t0\t.\t5.5\t3\t-1\t-1\n",
        "chr1\t1000\t1300\ta\t0\t+\tnear a gene\tchecked\n",
        'browser position chr1:1-9\ntrack name="my peaks"\n# note\nchr1\t1000\t1300\n',
        "My peaks\n\n#chrom\tchromStart\tchromEnd\nchr1\t1000\t1300\n\t\t\n",
        '"","seqnames","start","end","width","strand"\n"1","chr1",1001,1300,300,"*"\n',
        "chr1;1000;1300\n",
        "PeakID (cmd=annotatePeaks.pl a hg38)\tChr\tStart\tEnd\tStrand\np\tchr1\t1001\t1300\t+\n",
        "GeneID\tChr\tStart\tEnd\tStrand\np\tchr1\t1001\t1300\t+\n",
        pytest.param(workbook([["Table S2"], ["Chr", "Start", "End"], [1, 1000, 1300]]), id="xlsx"),
        "chr1:1,001-1,300\n",
    ],
)
def test_regions_without_summits_are_whole(cut, content):
    assert cut(content) == [("chr1", 1000, 1300, "+")]


@pytest.mark.parametrize(
    "content",
    [
        "chr1\t1000\t1300\ta\t0\t.\t5.5\t3\t-1\t70\n",
        "chr1\t1000\t1300\t.\t.\t.\t.\t.\t.\t70\t3.1\t2.2\textra\n",
        "chr1\t1070\t1071\tsummit\t5.5\n",
        "# MACS\nchr\tstart\tend\tlength\tabs_summit\tname\nchr1\t1001\t1300\t300\t1071\ta\n",
    ],
)
def test_windows_are_centred_on_summits(cut, content):
    assert cut(content) == [("chr1", 1020, 1120, "+")]
    assert cut(content, window=20) == [("chr1", 1060, 1080, "+")]


def test_a_window_without_a_summit_is_at_the_middle_and_0_keeps_all(cut):
    assert cut("chr1\t100\t300\ta\t0\t-\n", window=10) == [("chr1", 195, 205, "-")]
    assert cut("chr1\t100\t300\ta\t0\t.\t5.5\t3\t2\t70\n", window=0) == [("chr1", 100, 300, "+")]


@pytest.mark.parametrize("how", SAVINGS)
def test_saved_another_way_is_the_same(cut, how):
    found = cut(SAVINGS[how]("chr2\t5\t50\ta\t0\t-\nchr1\t7\t70\tb\t0\t+\n"))
    assert found == [("chr2", 5, 50, "-"), ("chr1", 7, 70, "+")]
    assert cut.names == ["a::chr2:5-50(-)", "b::chr1:7-70(+)"]


def test_top_takes_the_strongest_that_are_in_the_genome(cut):
    peaks = [
        ["chr1", 100 * n, 100 * n + 9, ".", 1000, ".", signal, -1, -1, -1]
        for n, signal in enumerate([2, 10, 7.5])
    ]
    found = cut([["chrUn", 0, 9, ".", 1000, ".", 99, -1, -1, -1], *peaks], top=2)
    assert [start for _, start, _, _ in found] == [100, 200]
    assert cut([["chr1", 0, 9, "a", 1], ["chr1", 10, 19, "b", 5]], top=1)[0][1] == 10
    assert cut([["chr1", 0, 9], ["chr1", 10, 19]], top=1)[0][1] == 0
    assert "no scores" in told(cut.account)


def test_chromosome_names_are_reconciled_and_regions_clipped(cut):
    found = cut([[1, 10, 11], ["MT", 90, 120], [2, 950, 990], ["GL000220.1", 1, 9]])
    assert found == [("chr1", 0, 60, "+"), ("chrM", 90, 99, "+")]
    for fact in ("2 clipped", "end dropped: 1", "has GL000220.1", "has chr1, chr2"):
        assert fact in told(cut.account)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("NC_000001.11\t1\t9\n", r"in common.\n.*NC_000001.11\n.*chr1, chr2, chrM"),
        ("chr1\t1\t9\nchr1\tten\t20\n", "line 2"),
        ("chr1\tten\t20\nchr1\t1\t9\n", "line 1"),
        ("chr1\t90\t10\n", "line 1: the region ends before"),
        ("chr2\t5000\t5100\n", "No region"),
        ("TP53\nPTEN\n", "--annotation"),
        ("track name=x\n", "no regions"),
    ],
)
def test_bad_regions_are_refused_with_their_cause(cut, content, message):
    with pytest.raises(InputError, match=message):
        cut(content)


@pytest.mark.parametrize("kind", ["2bit", "gzip", "indexed", "ragged lines with CRLF"])
def test_every_kind_of_genome_gives_the_same_and_is_left_alone(cut, tmp_path, kind):
    (folder := tmp_path / "genomes").mkdir()
    plain = fasta({f"{name} a note": bases for name, bases in GENOME.items()})
    content = {
        "2bit": two_bit(GENOME),
        "gzip": gzip.compress(plain.encode()),
        "indexed": plain,
    }.get(kind, plain.replace("GAT", "GA\nT").replace("\n", "\r\n"))
    genome = save(folder / "dataset.dat", content)
    if kind == "indexed":
        pyfaidx.Faidx(str(genome)).close()
    before = sorted(folder.iterdir())
    found = cut("2\t55\t901\ta\t0\t-\nchr1\t0\t61\n", genome)
    assert found == [("chr2", 55, 900, "-"), ("chr1", 0, 61, "+")]
    assert sorted(folder.iterdir()) == before


@given(st.data(), st.sampled_from("+-"), st.sampled_from("+-"), st.sampled_from([0, 1]))
def test_a_site_cut_again_from_the_genome_is_the_site(data, strand, site_strand, first_base):
    start = data.draw(st.integers(0, 1900))
    place = Location("chr1", start, start + data.draw(st.integers(8, 100)), strand)
    bases = bases_at(place)
    header = f"p::chr1:{place.start + first_base}-{place.end}({strand})"
    at = data.draw(st.integers(0, len(bases) - 8))
    site = bases[at : at + 8] if site_strand == "+" else other_strand(bases[at : at + 8])
    found = load_sequences({header: bases}, Account())
    assert bases_at(found.place_site(0, at, at + 8, site_strand)) == site


def gtf(kind, start, end, strand, gene, symbol, transcript=""):
    names = f'gene_id "{gene}"; gene_name "{symbol}";' + f' transcript_id "{transcript}";' * bool(
        transcript
    )
    return ["1", "test", kind, start, end, ".", strand, ".", names]


EXONS = [
    gtf("exon", 701, 800, "+", "ENSG01.5", "ALPHA", "ENST01.1"),
    gtf("exon", 501, 600, "+", "ENSG01.5", "ALPHA", "ENST01.1"),
    gtf("exon", 1201, 1300, "-", "ENSG02.1", "BETA", "ENST02.1"),
    gtf("exon", 1401, 1500, "-", "ENSG02.1", "BETA", "ENST02.1"),
]
ANNOTATIONS = {
    "GTF": [
        ["#!genome-build test"],
        gtf("gene", 501, 800, "+", "ENSG01.5", "ALPHA"),
        gtf("transcript", 501, 800, "+", "ENSG01.5", "ALPHA", "ENST01.1"),
        gtf("transcript", 551, 800, "+", "ENSG01.5", "ALPHA", "ENST03.1"),
        gtf("gene", 1201, 1500, "-", "ENSG02.1", "BETA"),
        gtf("transcript", 1201, 1500, "-", "ENSG02.1", "BETA", "ENST02.1"),
        *EXONS,
    ],
    "GTF of exons": EXONS,
    "GFF3": [
        ["##gff-version 3"],
        ["1", ".", "gene", 501, 800, ".", "+", ".", "ID=gene:ENSG01;Name=ALPHA"],
        ["1", ".", "mRNA", 501, 800, ".", "+", ".", "ID=transcript:ENST01;Parent=gene:ENSG01"],
        ["1", ".", "ncRNA_gene", 1201, 1500, ".", "-", ".", "ID=gene:ENSG02;Name=BETA"],
        ["1", ".", "lnc_RNA", 1201, 1500, ".", "-", ".", "ID=transcript:ENST02;Parent=gene:ENSG02"],
        ["##FASTA"],
        [">1"],
    ],
}


@pytest.mark.parametrize("kind", ANNOTATIONS)
@pytest.mark.parametrize(
    "genes",
    [
        "ALPHA\nBETA\n",
        "gene\nalpha\nBeta\nALPHA\n",
        "ENSG01\nENSG02.7\n",
        "ENST01\nENST02\n",
        "ALPHA, BETA",
        '"","symbol","logFC"\n"1","ALPHA",2.5\n"2","BETA",-1\n',
    ],
)
def test_promoters_follow_the_strand(cut, kind, genes):
    found = cut(genes, annotation=ANNOTATIONS[kind], upstream=200, downstream=20)
    assert found == [("chr1", 300, 520, "+"), ("chr1", 1480, 1700, "-")]
    assert not cut.account.warnings


def test_genes_that_the_annotation_lacks_are_named(cut):
    assert len(cut("ALPHA\n2-Sep\nGAMMA\n", annotation=EXONS)) == 1
    assert "dates (2-Sep)" in told(cut.account)
    assert "2 of 3 genes are not in the annotation" in told(cut.account)
    with pytest.raises(InputError, match=r"in common.\n.*GAMMA\n.*ALPHA"):
        cut("GAMMA\n", annotation=EXONS)


def test_fasta_is_read_as_it_is_beside_a_list_of_genes(tmp_path):
    """As a control is, which gets the input's settings."""
    settings = SequenceSettings(tmp_path / "genome.fa", annotation=tmp_path / "genes.gtf")
    assert load_sequences(save(tmp_path / "c", ">a\nACGT\n"), settings=settings).names == ["a"]


def test_the_command_writes_fasta_that_keeps_its_coordinates(cli, tmp_path):
    genome = save(tmp_path / "g.2bit", two_bit(GENOME))
    peaks = save(tmp_path / "p.bed", "1\t100\t200\tmy peak\t0\t-\n")
    arguments = "sequences", peaks, "--genome", genome, "-o", tmp_path / "out.fa"
    outcome = cli(*arguments)
    assert (outcome.status, "regions read: 1" in outcome.err) == (0, True)
    place = Location("chr1", 100, 200, "-")
    assert (tmp_path / "out.fa").read_text() == f">my_peak::chr1:100-200(-)\n{bases_at(place)}\n"
    assert load_sequences(tmp_path / "out.fa", Account()).locations == [place]
    assert cli(*arguments).status == 1
    assert cli(*arguments, "--overwrite", "--window", -5).status == 2
    assert cli("sequences", peaks, "--genome", peaks, "-o", tmp_path / "no.fa").status == 1
    assert not (tmp_path / "no.fa").exists()
