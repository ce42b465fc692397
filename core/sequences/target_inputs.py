"""Mature miRNAs and 3'UTRs, from FASTA or from TargetScan's tables."""

import re
from pathlib import Path
from typing import NamedTuple

from motifmir.account import Account
from motifmir.errors import InputError
from motifmir.formats import fasta
from motifmir.formats.fasta import GAPS, Records, first_word
from motifmir.formats.files import examples
from motifmir.formats.workbooks import read_text_or_sheet
from motifmir.mirna_names import mirna_keys, taxon_prefixes
from motifmir.sequences.alphabet import recognise_alphabet
from motifmir.sequences.headers import unique_names
lazy from motifmir.formats.text_table import TextTable

SEED_LENGTH = 7
LONGEST_MATURE = 35
_GENE_IN_HEADER = re.compile(r"\b(?:gene_symbol|gene_name|gene)[:=]([^\s\];]+)")
_UCSC_TRANSCRIPT = re.compile(r"[^\s_]+_\w+?_((?:[NX][MR]_|ENS[A-Z]*)\d[\d.]*)\S* range=")
_SEQUENCE = re.compile(r"[ACGTUN.-]{7,}", re.IGNORECASE)
_TAXA = re.compile(r"\d[\d;,. eE+]{3,}")


class Utrs(NamedTuple):
    """`genes` has a name for each sequence; a gene may have several."""

    names: list[str]
    genes: list[str]
    letters: list[bytes]


def _from_table(data: bytes, path: Path, names: tuple[str, ...]) -> tuple[Records, list[set[str]]]:
    """Rows of a name, a sequence and perhaps taxonomy IDs, with or without a header."""
    table = TextTable(data, str(path))
    rows = table.text_rows()
    columns = range(len(table.header))
    fullest = max(rows[-20:], key=lambda row: sum(map(len, row)))

    letters = table.find("maturesequence", "utrsequence", "sequence", "seedm8", "seed")
    headed = letters is not None
    if letters is None:
        letters = next((at for at in reversed(columns) if _SEQUENCE.match(fullest[at])), None)
    if letters is None:
        raise InputError(f"{path} is neither FASTA nor a table with a column of sequences.")
    rows = rows[headed or not _SEQUENCE.match(rows[0][letters]) :]
    taxa = table.find("speciesid")
    if taxa is None and not headed and len(columns) > 2:
        taxa = next((at for at in reversed(columns) if _TAXA.fullmatch(fullest[at])), None)
    name = table.find(*names)
    if name is None:
        name = next((at for at in columns if at not in (letters, taxa) and fullest[at]), None)
    pairs = (("" if name is None else "_".join(row[name].split()), row[letters]) for row in rows)
    records = fasta.parse_named(pairs, f"{path} (as FASTA)")
    return records, [set() if taxa is None else set(taxon_prefixes(row[taxa])) for row in rows]


def _read(
    path: Path, names: tuple[str, ...], account: Account, role: str
) -> tuple[Records, list[set[str]]]:
    """The records, in upper case without gaps, and the species that a table gives each."""
    data = read_text_or_sheet(path, fasta.MAX_BYTES, account, role)
    if not fasta.is_fasta(data) and re.search(rb"[\t;,]", data[:100_000]):
        records, species = _from_table(data, path, names)
    else:
        records = fasta.parse_sequences(data, str(path))
        species = [set() for _ in records.headers]
    letters = [sequence.translate(None, GAPS).upper() for sequence in records.letters]
    if not any(letters) or recognise_alphabet(letters) == "protein":
        raise InputError(f"{path} holds no DNA or RNA.")
    account.count(role, "sequences read", len(letters))
    return Records(records.headers, letters), species


def _of_species(
    records: Records,
    offered: list[set[str]],
    species: str | None,
    path: Path,
    account: Account,
    role: str,
) -> Records:
    kept = [at for at, kinds in enumerate(offered) if not (species and kinds) or species in kinds]
    if not kept:
        present = examples(sorted(set().union(*offered)), 8)
        raise InputError(f"{path} has nothing for {species}; it has {present}.")
    account.count(role, "of other species dropped", len(offered) - len(kept))
    return Records([records.headers[at] for at in kept], [records.letters[at] for at in kept])


def read_seeds(
    path: Path, species: str | None, account: Account, role: str = "mirnas"
) -> dict[str, bytes]:
    """Each miRNA's bases 2 to 8. A sequence of seven letters is taken to be that seed itself."""
    records, offered = _read(path, ("mirbaseid", "mirna", "name", "mirfamily"), account, role)
    offered = [
        kinds or {mirna_keys(first_word(header))[0].species} - {""}
        for header, kinds in zip(records.headers, offered, strict=True)
    ]
    if not species and len(kinds := set().union(*offered)) > 1:
        account.warn(f"{path} mixes species ({examples(sorted(kinds))}); --species keeps one.")
    records = _of_species(records, offered, species, path, account, role)
    if 2 * sum(len(letters) > LONGEST_MATURE for letters in records.letters) > len(records.letters):
        raise InputError(
            f"{path} holds sequences longer than {LONGEST_MATURE} bases, such as hairpins or UTRs. "
            "Give mature miRNAs, as in miRBase's mature.fa."
        )
    usable, unusable = {}, []
    for at, (header, letters) in enumerate(zip(*records, strict=True)):
        seed = (letters if len(letters) == SEED_LENGTH else letters[1:8]).replace(b"T", b"U")
        if (
            len(seed) < SEED_LENGTH
            or seed.translate(None, b"ACGU")
            or len(letters) > LONGEST_MATURE
        ):
            unusable.append(first_word(header))
        else:
            usable[first_word(header) or at, seed] = header  # one row a precursor counts once
    if not usable:
        raise InputError(f"{path} holds no miRNA with seven known bases from position 2 to 8.")
    if unusable:
        account.warn(
            f"miRNAs that are too long or lack a whole seed are left out: {examples(unusable)}."
        )
    names = unique_names(list(usable.values()), account, role)
    account.count(role, "miRNAs used", len(names))
    return {name: seed for name, (_, seed) in zip(names, usable, strict=True)}


def _gene(header: str, name: str) -> str:
    """Ensembl's gene_symbol:X, NCBI's [gene=X] or UCSC's transcript, or else the first word."""
    stated = _GENE_IN_HEADER.findall(header) or _UCSC_TRANSCRIPT.findall(header)
    return stated[-1] if stated else first_word(header).partition("::")[0] or name


def read_utrs(path: Path, species: str | None, account: Account, role: str = "utrs") -> Utrs:
    records, offered = _read(path, ("genesymbol", "gene", "geneid", "name"), account, role)
    if not species and len(kinds := set().union(*offered)) > 1:
        raise InputError(f"{path} mixes species ({examples(sorted(kinds), 8)}); add --species.")
    records = _of_species(records, offered, species, path, account, role)
    names = unique_names(records.headers, account, role)
    genes = list(map(_gene, records.headers, names, strict=True))
    account.count(role, "empty sequences", records.letters.count(b""))
    account.count(role, "genes", len(set(genes)))
    return Utrs(names, genes, records.letters)
