import numpy as np
import pytest

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats.motif_files import read_motifs
from tests.inputs.making import SAVINGS, save, text

COUNTS = np.array([[17, 1, 1, 1], [0, 20, 0, 0], [3, 3, 7, 7], [2, 0, 0, 18], [5, 5, 5, 5]])
SHARES = COUNTS / 20
ROWS = text(SHARES.tolist(), " ")
MEME = (
    "MEME version 4\n\nALPHABET= ACGT\n\nstrands: + -\n\n"
    "Background letter frequencies (from file):\nA 0.3 C 0.2\nG 0.2 T 0.3\n\n"
    f"MOTIF M1 one\nletter-probability matrix: alength= 4 w= 5 nsites= 20.0 E= 1.5e-007\n{ROWS}"
    "URL http://example.org/M1\n"
)


def xml_array(values):
    cells = (
        f'<value letter_id="letter_{c}">{v}</value>' for c, v in zip("ACGT", values, strict=True)
    )
    return f"<alphabet_array>{''.join(cells)}</alphabet_array>\n"


XML_ALPHABET = (
    "<alphabet>"
    + "".join(f'<letter id="letter_{c}" symbol="{c}"/>' for c in "ACGT")
    + '<letter id="letter_N" symbol="N" equals="ACGT"/></alphabet>\n'
)
FILES = {
    "MEME": MEME,
    "full MEME": MEME.replace(
        "MOTIF M1 one\n",
        "MOTIF M1 one\twidth =   5  sites =  20  llr = 9\n---\nlog-odds matrix: w= 5\n -9 9 -9 9\n",
    ),
    "MEME XML": "<?xml version='1.0' encoding='UTF-8'?>\n<MEME><training_set>"
    f"{XML_ALPHABET}</training_set><model><background_frequencies>"
    f"{xml_array([0.3, 0.2, 0.2, 0.3])}</background_frequencies></model><motifs>\n"
    '<motif id="motif_1" name="M1" alt="one" sites="20" e_value="1.5e-007"><probabilities>'
    f"<alphabet_matrix>{''.join(map(xml_array, SHARES))}</alphabet_matrix>"
    "</probabilities></motif></motifs></MEME>\n",
    "STREME XML": f'<STREME><model>{XML_ALPHABET}</model><motifs><motif id="M1" alt="one" '
    'total_sites="20">\n'
    + "".join('<pos A="{}" C="{}" G="{}" T="{}"/>\n'.format(*row) for row in SHARES)
    + "</motif></motifs></STREME>\n",
    "JASPAR": ">M1\tone\n"
    + text([c, " [", *row, "]"] for c, row in zip("ACGT", COUNTS.T, strict=True)),
    "JASPAR without letters": ">M1 one\n" + text(COUNTS.T.tolist()),
    "TRANSFAC": "VV  test\nXX\n//\nAC  M1\nXX\nID  one\nXX\nP0      A      C      G      T\n"
    + text(([f"{n:02}", *row, "N"] for n, row in enumerate(COUNTS, 1)), "  ")
    + "XX\nCC  a note\n//\n",
    "TRANSFAC from 0, unended": "ID M1\nNA one\nPO\tA\tC\tG\tT\n"
    + text([f"{n:02}", *row] for n, row in enumerate(COUNTS)),
    "HOCOMOCO": ">M1 one\n" + text(COUNTS.tolist()),
}
HOMER = f">ACKTN\tCTCF(Zf)/CD4+ T/Homer\t6.5\t-50\t0\tT:20.0(5%),B:9.1(1%),P:1e-21\n{ROWS}"


@pytest.fixture
def read(tmp_path):
    return lambda content, account=None: read_motifs(save(tmp_path / "m.dat", content), account)


@pytest.mark.parametrize("kind", FILES)
def test_every_format_is_read_without_loss_however_saved(read, kind):
    for saving in (str, *SAVINGS.values()):
        (motif,) = read(saving(FILES[kind]))
        assert (motif.id, motif.name, motif.sites, motif.alphabet) == ("M1", "one", 20, "dna")
        np.testing.assert_allclose(motif.probabilities, SHARES)
        if "MEME" in kind.split():
            assert motif.evalue == 1.5e-7
            np.testing.assert_allclose(motif.background, [0.3, 0.2, 0.2, 0.3])


def test_homer_keeps_a_name_with_slashes_and_spaces(read):
    account = Account()
    first, second = read(HOMER * 2, account)
    assert (first.id, first.name, first.sites) == ("CTCF(Zf)/CD4+ T/Homer", "CTCF(Zf)", 20)
    assert second.id == first.id + "_2"
    assert "repeats some motif IDs" in account.warnings[0]
    np.testing.assert_allclose(first.probabilities, SHARES)


@pytest.mark.parametrize(("letter", "alphabet"), [("T", "dna"), ("U", "rna")])
def test_a_matrix_from_cis_bp(read, letter, alphabet):
    (motif,) = read([["Pos", *"ACG", letter], *([n, *row] for n, row in enumerate(SHARES, 1))])
    assert (motif.alphabet, motif.sites) == (alphabet, None)
    np.testing.assert_allclose(motif.probabilities, SHARES)


def test_the_barest_meme_file(read):
    (motif,) = read(
        "MEME version 4\nMOTIF a/b\nletter-probability matrix:\n0.123456 0.3 0.2 0.376544"
    )
    assert (motif.id, motif.name, motif.sites, motif.background) == ("a/b", "", None, None)
    np.testing.assert_allclose(motif.probabilities, [[0.123456, 0.3, 0.2, 0.376544]])
    assert read(MEME.replace("20.0", "17.5"))[0].sites == 17.5


def test_other_alphabets(read):
    assert read(MEME.replace("ACGT", "ACGU").replace(" T ", " U "))[0].alphabet == "rna"
    row = "0 " * 18 + "1 0\n"
    protein = f"ALPHABET= ACDEFGHIKLMNPQRSTVWY\nMOTIF p\nletter-probability matrix: w= 2\n{row * 2}"
    assert read(protein)[0].consensus == "WW"


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
def test_four_by_four_is_told_by_its_totals(read, turn):
    (motif,) = read(">x\n" + text(turn(COUNTS[:4]).tolist()))
    np.testing.assert_allclose(motif.probabilities, SHARES[:4])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (MEME.replace("w= 5", "w= 6"), "line 11.*5 rows"),
        (MEME.replace("0.85", "0.15"), "line 11.*sum to 1"),
        (MEME.replace("0.85", "0.8x5"), "line 13"),
        (MEME.partition("letter-prob")[0], "no letter-probability matrix"),
        (MEME.partition("MOTIF")[0], "no motifs"),
        (MEME.replace("ACGT", "ACGTM"), "alphabet"),
        (FILES["MEME XML"][:-30], "XML is damaged"),
        (FILES["JASPAR"] + ">M2\nA [1 2]\nC [1 2]\n", "line 6.*2 rows"),
        (FILES["JASPAR"].replace("\t17", ""), "line 1.*unfinished"),
        (FILES["JASPAR"].replace("17", "-1.7"), "log odds"),
        (FILES["TRANSFAC"].replace("03  ", "04  "), "numbered in turn"),
        (HOMER + "0.5 0.5\n", "needs 4 numbers"),
        (">s\nACGTACGT\n", "no matrix here"),
    ],
)
def test_damage_is_refused_with_its_place(read, content, message):
    with pytest.raises(InputError, match=rf"m\.dat.*{message}"):
        read(content)


def test_xml_entities_are_not_followed(read, tmp_path):
    secret = save(tmp_path / "secret", "0.3")
    doctype = f'<!DOCTYPE MEME [<!ENTITY x SYSTEM "{secret.as_uri()}">]>\n<MEME>'
    with pytest.raises(InputError, match="background"):
        read(FILES["MEME XML"].replace("<MEME>", doctype).replace(">0.3<", ">&x;<", 1))
