import subprocess
import sys

import pandas as pd
import pytest
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats import files
from motifmir.sequences import load
from motifmir.sequences.load import load_sequences, stream_sequences
from motifmir.sequences.records import Location
from motifmir.sequences.settings import SequenceSettings
from tests.inputs.making import SAVINGS, fasta, random_bases, save, told, two_bit

RECORDS = {f"s{n} note": random_bases(70 + n, n) for n in range(3)}
NAMES, LETTERS = ["s0", "s1", "s2"], [bases.encode() for bases in RECORDS.values()]


@pytest.fixture
def read(tmp_path):
    def run(content, name="dataset_1.dat", **settings):
        run.account = Account()
        path = save(tmp_path / name, content)
        return load_sequences(path, run.account, SequenceSettings(**settings))

    return run


LAYOUTS = SAVINGS | {
    "spaces and digits": lambda text: text.replace("note\n", "note\n   1 ").replace("GA", "G A"),
    "comments": lambda text: "; made by hand\n" + text.replace(">s1", "; next\n>s1"),
    "indented": lambda text: text.replace(">", "  > "),
    "lower case": str.lower,
    "joined files": lambda text: text.replace(">", "\ufeff>"),
}


@pytest.mark.parametrize("how", LAYOUTS)
def test_saved_another_way_is_the_same(read, how):
    found = read(LAYOUTS[how](fasta(RECORDS)))
    assert (found.names, found.letters, found.alphabet) == (NAMES, LETTERS, "dna")


@pytest.mark.parametrize("how", LAYOUTS)
def test_streaming_agrees_whatever_the_size_of_a_piece(tmp_path, monkeypatch, how):
    monkeypatch.setattr(files, "_CHUNK", 7)
    path = save(tmp_path / "a", LAYOUTS[how](fasta(RECORDS)))
    (found,) = stream_sequences(path, Account())
    assert (found.names, found.letters) == (NAMES, LETTERS)


def test_streamed_names_are_unique_across_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_CHUNK", 9)
    monkeypatch.setattr(load, "_BATCH_LETTERS", 1)
    path = save(tmp_path / "a", ">a\nAC-GT\n>b\nCCGG\n>none\n>a\nTTTT\n>\nGGGG\n>b\nAAAA\n")
    batches = list(stream_sequences(path, Account()))
    assert len(batches) > 2
    assert [name for each in batches for name in each.names] == [
        "a",
        "b",
        "a_2",
        "sequence_4",
        "b_2",
    ]
    assert batches[0].letters[0] == b"ACGT"


def test_a_genome_streams_in_batches_from_fasta_or_2bit(tmp_path):
    genome = {"chr1": "ACGTacgtNN" * 110_000, "chr2": "GGnnCC"}
    for content in (fasta(genome), two_bit(genome)):
        path, settings = save(tmp_path / "genome", content), SequenceSettings(mask_lowercase=True)
        first, second = stream_sequences(path, Account(), settings)
        assert (first.names, first.letters) == (["chr1"], [b"ACGTNNNNNN" * 110_000])
        assert (second.names, second.letters) == (["chr2"], [b"GGNNCC"])


def test_the_format_comes_from_content_not_from_the_name(read):
    assert read(fasta(RECORDS), "unpacked_by_the_browser.fa.gz").letters == LETTERS


def test_lines_without_headers_get_names(read):
    found = read("\n".join(RECORDS.values()))
    assert (found.names, found.letters) == (["sequence_1", "sequence_2", "sequence_3"], LETTERS)


@pytest.mark.parametrize("entry", ["{}\t{}\n", "@{}\n{}\n+\n@>II\n"])
def test_named_lines_and_fastq(read, entry):
    found = read("".join(map(entry.format, NAMES, RECORDS.values(), strict=True)))
    assert (found.names, found.letters) == (NAMES, LETTERS)


@pytest.mark.parametrize("entry", ["{}\t{}\t\n", "{1},{0},x\n", '"{}";"{}"\n'])
def test_the_header_of_a_table_of_sequences_is_no_sequence(read, entry):
    found = read(
        "".join(map(entry.format, ["name", *NAMES], ["Sequence", *RECORDS.values()], strict=True))
    )
    assert (found.names, found.letters) == (NAMES, LETTERS)
    assert read("\n".join(["sequence", *RECORDS.values()])).letters == LETTERS


def test_lower_case_is_sequence_unless_masked(read):
    assert read(">a\nACgtAC\n").letters == [b"ACGTAC"]
    assert read(">a\nACgtAC\n", mask_lowercase=True).letters == [b"ACNNAC"]
    assert read(">a\nMKVleeW\n", mask_lowercase=True).letters == [b"MKVXXXW"]


def test_unknown_letters_stay_and_gaps_go(read):
    assert read(">a\nACGTNNRY--AC.GTU\n").letters == [b"ACGTNNRYACGTT"]
    assert "3 alignment gaps removed" in told(read.account)
    assert "4 unknown letters" in told(read.account)


@pytest.mark.parametrize(
    ("letters", "alphabet"),
    [
        ("ACGUUGCA", "rna"),
        ("ACGT" + "N" * 40, "dna"),
        ("ACGTRYSWACGT", "dna"),
        ("MKVLAAGIT*", "protein"),
    ],
)
def test_the_alphabet_is_recognised(read, letters, alphabet):
    assert read(f">a\n{letters}\n").alphabet == alphabet


def test_the_alphabet_can_be_given(read):
    assert read(">a\nACGT\n", alphabet="rna").letters == [b"ACGU"]
    assert read(">a\nACGT\n", alphabet="protein").alphabet == "protein"
    with pytest.raises(InputError, match="looks like protein"):
        read(">a\nMKVLEEQ\n", alphabet="dna")


def test_repeated_and_empty_names_are_kept_and_reported(read):
    found = read(">a\nAC\n>a\nCC\n>\nGG\n>a_2\nTT\n>a x\nAA\n")
    assert found.names == ["a", "a_3", "sequence_3", "a_2", "a_4"]
    assert found.letters == [b"AC", b"CC", b"GG", b"TT", b"AA"]
    assert "2 repeated names" in told(read.account)
    assert "without a name given one: 1" in told(read.account)


def test_records_without_sequence_are_dropped_and_counted(read):
    assert read(">a\n>b\nSequence unavailable\n>c\nACGT\n").names == ["c"]
    assert "2 empty sequences dropped" in told(read.account)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (" \n\n", "is empty"),
        (">a\n>b\n", "no sequence"),
        (">a\nNNNN\n", "only unknown letters"),
        (">a\nACGT\nAC$T\n", r"line 3: '\$'"),
        (">a\nACGT>b\nACGT\n", "line 2.*own line"),
        ("ACGT\n>b\nACGT\n", "line 2.*no '>'"),
        ("chr1\t10\t20\n", "line 1.*--genome"),
        ("gene\tS1\tS2\nTP53\t1.5\t2\n", "line 1"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
        (SAVINGS["gzip"](fasta(RECORDS))[:-20], "damaged or cut short"),
    ],
)
def test_what_is_not_sequence_is_refused_with_its_cause(read, content, message):
    with pytest.raises(InputError, match=rf"dataset_1\.dat.*{message}"):
        read(content)


@pytest.mark.parametrize(
    ("header", "strand"),
    [
        ("chr1:100-110", "+"),
        ("chr1:101-110", "+"),
        ("chr1:100-110()", "+"),
        ("chr1:100-110(.)", "+"),
        ("peak::chr1:100-110(-)", "-"),
        ("peak::chr1:101-110(-)", "-"),
        ("chr1:101-110/rc", "-"),
        ("chr1:101-110 -log10p=3", "+"),
        ("hg38_x range=chr1:101-110 5'pad=0 3'pad=0 strand=- repeatMasking=none", "-"),
        ("x dna:chromosome chromosome:GRCh38:chr1:101:110:-1", "-"),
        ("hg19_chr1_100_110_-", "-"),
        ("chr1,-,101,110", "-"),
    ],
)
def test_headers_give_genome_coordinates(read, header, strand):
    assert read(f">{header}\nACGTACGTAC\n").locations == [Location("chr1", 100, 110, strand)]


def test_a_span_that_fits_neither_convention_is_not_used(read):
    found = read(">chr1:100-150\nACGTACGTAC\n")
    assert found.place_site(0, 2, 5, "-") == Location("chr1:100-150", 2, 5, "-")
    assert "not placed in the genome" in told(read.account)


def test_top_and_window_apply_to_sequences_too(read):
    found = read(">chr1:100-110(-)\nAACGTTGGCC\n>b\nACGT\n", top=1, window=3)
    assert (found.letters, found.locations) == ([b"TTG"], [Location("chr1", 103, 106, "-")])


def test_python_users_can_give_strings_bytes_or_records():
    records = [SeqRecord(Seq(bases), name) for name, bases in RECORDS.items()]
    for source in (RECORDS, pd.Series(RECORDS), LETTERS, records):
        assert load_sequences(source).letters == LETTERS


@pytest.mark.parametrize("missing", [None, float("nan")])
def test_a_missing_value_is_no_sequence(missing):
    with pytest.raises(InputError, match=r"sequence b is of type \w+, not text"):
        load_sequences({"a": "ACGT", "b": missing})


def test_what_was_loaded_can_be_given_again_and_keeps_its_places(read):
    found = read(">x range=chr1:101-110 strand=-\nAACGTTGGCC\n>b\nACGT\n")
    assert load_sequences(found) == found
    narrowed = load_sequences(found, settings=SequenceSettings(top=1, window=3))
    assert narrowed.locations == [Location("chr1", 103, 106, "-")]
    assert found.letters[0] == b"AACGTTGGCC"


def test_reading_fasta_imports_nothing_slow(tmp_path):
    script = (
        "import sys, motifmir.account as a, motifmir.sequences.load as s;"
        "s.load_sequences(sys.argv[1], a.Account());"
        "print({'pandas', 'scipy', 'numba', 'Bio'} & set(sys.modules))"
    )
    path = save(tmp_path / "a.gz", SAVINGS["gzip"](fasta(RECORDS)))
    assert subprocess.check_output([sys.executable, "-c", script, path]).strip() == b"set()"
