"""Matching the names in a prior or a list to the rows of an expression table."""

import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import permutations

from motifmir.account import Account
from motifmir.formats.table import Table
from motifmir.formats.table_sources import open_table
from motifmir.gene_names import gene_key
from motifmir.mirna_names import MirnaKey, is_mirna_name, mirna_keys

#: For each name of the other file that is matched, the table's names that it stands for.
Matches = dict[str, list[str]]


def _index(pairs: Iterable[tuple[Hashable, str]]) -> dict[Hashable, list[str]]:
    index: dict[Hashable, list[str]] = {}
    for key, name in pairs:
        if name not in index.setdefault(key, []):
            index[key].append(name)
    return index


def _gene_keys(name: str) -> list[str]:
    """Two names of a gene may be written together: A1BG|1 by TCGA, ENSG01_A1BG by RSEM."""
    if name.startswith("ENS") and "_" in name:
        identity, _, symbol = name.partition("_")
        if not symbol.startswith("PAR_"):  # GENCODE's copy of a gene on the Y chromosome
            return [gene_key(identity), symbol]
    return [gene_key(part) for part in name.split("|")] if "|" in name else [gene_key(name)]


def _loose(key: str) -> str:
    """Without case, and with the point that R puts for a dash."""
    return unicodedata.normalize("NFKC", key).casefold().replace("-", ".").rstrip(".")


def match_genes(ours: Iterable[str], theirs: Iterable[str]) -> Matches:
    """Match by name or ID; then, for rows still unmatched, without regard to case."""
    rows = dict.fromkeys(filter(None, ours))
    matches = {name: [name] for name in theirs if name in rows}
    left = [name for name in theirs if name and name not in rows]
    if not left:
        return matches
    strict = _index((key, name) for name in rows for key in _gene_keys(name))
    for name in left:
        for key in _gene_keys(name):
            if len(found := strict.get(key, [])) == 1:
                matches.setdefault(name, found)
    # Fly has both Dl and dl: where they have our spelling too, the other is another gene.
    twins = {name[0].swapcase() + name[1:] for name in matches}
    loose = _index((_loose(str(key)), name) for key, names in strict.items() for name in names)
    for name in left:
        found = loose.get(_loose(gene_key(name)), [])
        if len(found) == 1 and name not in twins:
            matches.setdefault(name, found)
    return matches


def match_mirnas(ours: Iterable[str], theirs: Iterable[str]) -> Matches:
    """Match by name, whatever its case, punctuation or isomiR suffix. Arms must agree.

    A name without a species matches one with, if only one species offers it.
    """
    our_keys = {name: mirna_keys(name) for name in ours if name}
    their_keys = {name: mirna_keys(name) for name in theirs if name}
    rows: dict[str, list[tuple[MirnaKey, str]]] = defaultdict(list)
    for name, keys in our_keys.items():
        for key in keys:
            rows[key.stem].append((key, name))
    offered = _index((k.stem, k.species) for keys in their_keys.values() for k in keys if k.species)
    matches: Matches = {}
    for name, keys in their_keys.items():
        for key in keys:
            found = [
                row
                for our, row in rows.get(key.stem, ())
                if our.species == key.species
                or not key.species
                or (not our.species and len(offered[key.stem]) == 1)
            ]
            single = [row for row in found if len(our_keys[row]) == 1]
            if len(single) > 1:  # such as the precursor mir-21 beside the mature miR-21
                exact = [row for row in single if row == name]
                exact = exact or [row for row in single if ("miR" in row) == ("miR" in name)]
                found = [row for row in found if row not in single or [row] == exact]
            if found:
                matches[name] = list(dict.fromkeys(matches.get(name, []) + found))
    return matches


def match_names(kind: str, ours: Iterable[str], theirs: Iterable[str]) -> Matches:
    return (match_genes if kind == "gene" else match_mirnas)(ours, theirs)


def _several_mirnas(names: Iterable[str]) -> bool:
    """Whether names are of different arms or accessions, and not old and new names of one."""
    stems = {key.stem for name in names if is_mirna_name(name) for key in mirna_keys(name)}
    arms = {stem[-2:] for stem in stems} & {"5p", "3p"}
    return len(arms) > 1 or sum(stem.startswith("mimat") for stem in stems) > 1


class NameMap:
    """A table whose rows each give several names of one gene or miRNA, in columns of any order."""

    def __init__(self, table: Table, kind: str) -> None:
        self.kind = kind
        self._columns = [list(names) for names in zip(*table.text_rows(), strict=True)]

    def extend(self, matches: Matches, ours: list[str], theirs: list[str]) -> Matches:
        """`matches`, and what the map adds to them without ambiguity."""
        distinct = [dict.fromkeys(names) for names in self._columns]
        to_ours = [match_names(self.kind, ours, names) for names in distinct]
        to_theirs = [self._reverse(theirs, names) for names in distinct]
        routes = [
            self._route(first, second, to_ours[first], to_theirs[second], matches)
            for first, second in permutations(range(len(distinct)), 2)
            if to_ours[first] and to_theirs[second]
        ]
        extended = {name: list(rows) for name, rows in matches.items()}
        placed = set()
        for route in sorted(routes, key=len, reverse=True):
            for name, rows in route.items():
                new = [row for row in rows if row not in placed or name not in extended]
                extended[name] = list(dict.fromkeys(extended.get(name, []) + new))
            placed |= {row for rows in route.values() for row in rows}
        return extended

    def _reverse(self, theirs: list[str], listed: Iterable[str]) -> Matches:
        """For each name in a column, all of the other file's names for it: ID.1 and ID.2."""
        found = match_names(self.kind, listed, theirs)
        return {
            str(k): v for k, v in _index((n, name) for name in found for n in found[name]).items()
        }

    def _route(
        self, first: int, second: int, to_ours: Matches, to_theirs: Matches, direct: Matches
    ) -> Matches:
        """Matches from our names in column `first` to their names in column `second`.

        Of the two, the column with fewer distinct names is the one that many names lead to, as
        aliases or transcripts lead to a symbol. A name of the other kind must lead to just one.
        """
        pairs = [
            (a, b)
            for a, b in zip(self._columns[first], self._columns[second], strict=True)
            if a and b
        ]
        forward, backward = _index(pairs), _index((b, a) for a, b in pairs)
        matched = {row for rows in direct.values() for row in rows}
        route: Matches = {}
        for our, their in dict.fromkeys(pairs):
            if our not in to_ours or their not in to_theirs:
                continue
            rows, names = to_ours[our], to_theirs[their]
            if len(forward) >= len(backward):
                usable = len(forward[our]) == 1 and our not in backward
                rows = [row for row in rows if row not in matched]
            else:
                usable = len(backward[their]) == 1 and their not in forward
                names = [name for name in names if name not in direct]
            if usable and rows and not (self.kind == "miRNA" and _several_mirnas(forward[our])):
                for name in names:
                    route.setdefault(name, []).extend(rows)
        return route


def read_name_map(source: object, kind: str, account: Account, role: str) -> NameMap | None:
    """The map in a file or frame, if one is given. `kind` is "gene" or "miRNA"."""
    return None if source is None else NameMap(open_table(source, account, role), kind)


def reconcile(kind: str, ours: list[str], theirs: list[str], name_map: NameMap | None) -> Matches:
    matches = match_names(kind, ours, theirs)
    return name_map.extend(matches, ours, theirs) if name_map else matches


def lacking_an_arm(ours: Iterable[str], theirs: Iterable[str]) -> list[str]:
    """Those of `ours` that would match if an arm were guessed, on either side."""
    keys = [key for name in theirs for key in mirna_keys(name)]
    armed = {key.armless for key in keys if key.stem.endswith(("-5p", "-3p"))}
    unarmed = {key.armless for key in keys if not key.stem.endswith(("-5p", "-3p"))}
    return [
        name
        for name in ours
        for key in mirna_keys(name)[:1]
        if key.armless in (unarmed if key.stem.endswith(("-5p", "-3p")) else armed)
    ]
