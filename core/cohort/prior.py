"""From predictions as written to candidate pairs among the user's own genes and miRNAs."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.account import Account
from motifmir.cohort.names import Matches, NameMap, lacking_an_arm, reconcile
from motifmir.cohort.scores import strengths, tame
from motifmir.errors import InputError
from motifmir.formats.expression import Expression
from motifmir.formats.files import examples
from motifmir.formats.priors import Member, Predictions
from motifmir.formats.tables import Names
from motifmir.gene_names import warn_of_dates
from motifmir.mirna_names import mirna_keys, taxon_prefixes

Indices = NDArray[np.int64]
#: Matched shares of the shorter list of names that bring an error, and a warning.
TOO_FEW, FEW = 0.02, 0.25
_ADVICE = {
    "gene": "If they are different kinds of ID, add --gene-map.",
    "miRNA": "If they follow different miRBase releases, add --mirna-aliases.",
}


class Pairs(NamedTuple):
    mirna: Indices
    gene: Indices
    score: NDArray[np.float64]


class Side(NamedTuple):
    """The names chosen for a table's rows, the prior's column of names, and how they match."""

    ours: list[str]
    theirs: Names
    matches: Matches


def _species_of(name: str) -> str:
    return mirna_keys(name)[0].species


def _rows_of_species(
    found: Predictions, ours: list[str], species: str | None, account: Account
) -> tuple[NDArray[np.bool_], str]:
    """Rows for other species go. The species is that of the user's miRNAs, unless it is given."""
    if found.taxa:
        offered = Names(
            ["".join(taxon_prefixes(cell)) for cell in found.taxa.distinct], found.taxa.codes
        )
    else:
        offered = Names(list(map(_species_of, found.mirnas.distinct)), found.mirnas.codes)
    kinds = sorted(set(offered.distinct) - {""})
    own = Counter(filter(None, map(_species_of, ours)))
    if not species and not own and len(kinds) > 1:
        raise InputError(
            f"{found.file} mixes species ({examples(kinds, 8)}) and the miRNA table's names have "
            "no prefix to choose by; add --species."
        )
    wanted = {species} if species else set(own or kinds)
    if not wanted & set(kinds):
        if species and kinds:
            raise InputError(
                f"{found.file} has no rows for {species}; it has {examples(kinds, 8)}."
            )
        if len(kinds) > 1 and found.taxa:
            raise InputError(
                f"{found.file} has the species {examples(kinds, 8)}, but the miRNA table has "
                f"{examples(own)}; choose with --species."
            )
        wanted = set(kinds)  # the names will not match, and that error shows both sides
    kept = offered.where(lambda kind: not kind or kind in wanted)
    account.count("prior", "rows for other species dropped", int((~kept).sum()))
    main = species or next((kind for kind, _ in own.most_common() if kind in wanted), "")
    return kept, main or next(iter(kinds), "")


def _best_side(
    kind: str, table: Expression, columns: list[Names], name_map: NameMap | None
) -> Side:
    """Of the columns that name the rows, and those that name the predictions, the two that agree.

    A later column must do clearly better than an earlier one.
    """
    best, most = None, -1.0
    for ours in table.labels:
        for theirs in columns:
            matches = reconcile(kind, ours, theirs.distinct, name_map)
            matched = len({row for rows in matches.values() for row in rows})
            if matched > 1.1 * most:
                best, most = Side(ours, theirs, matches), matched
            if matched > 0.9 * min(len(ours), len(theirs.distinct)):
                break
    assert best is not None
    return best


def _report(kind: str, side: Side, table: str, prior: str, account: Account) -> None:
    ours = list(dict.fromkeys(filter(None, side.ours)))
    matched = {row for rows in side.matches.values() for row in rows}
    unmatched = [name for name in ours if name not in matched]
    strangers = [name for name in side.theirs.distinct if name and name not in side.matches]
    account.count("prior", f"{kind} names", len(side.theirs.distinct))
    account.count("prior", f"of the table's {len(ours):,} {kind}s matched", len(matched))
    share = len(matched) / max(min(len(ours), len(side.theirs.distinct)), 1)
    sides = f"\n  {table} has {examples(unmatched)}\n  {prior} has {examples(strangers)}\n"
    armless = lacking_an_arm(unmatched, strangers) if kind == "miRNA" else []
    arms = (
        f"{len(armless):,} miRNAs ({examples(armless)}) differ from the prior's only in naming an "
        "arm. Arms are never guessed; --mirna-aliases can give them."
    )
    if share <= TOO_FEW:
        count = f"only {len(matched)}" if matched else "no"
        advice = arms if armless else _ADVICE[kind]
        raise InputError(f"{table} and {prior} have {count} {kind} names in common.{sides}{advice}")
    if share < FEW:
        account.warn(
            f"Only {len(matched):,} of {len(ours):,} {kind}s are in the prior.{sides}"
            + _ADVICE[kind]
        )
    if armless:
        account.warn(arms)


def _expand(codes: NDArray[np.intp], targets: list[list[int]]) -> tuple[Indices, Indices]:
    """Each row once for every target of its code: the rows, and those targets."""
    sizes = np.array(list(map(len, targets)), dtype=np.int64)
    flat = np.array([target for each in targets for target in each], dtype=np.int64)
    repeats = sizes[codes]
    rows = np.repeat(np.arange(len(codes)), repeats)
    within = np.arange(len(rows)) - (np.cumsum(repeats) - repeats)[rows]
    return rows, flat[(np.cumsum(sizes) - sizes)[codes[rows]] + within]


def _targets(side: Side, names: list[str]) -> list[list[int]]:
    position = {name: at for at, name in enumerate(names)}
    return [
        [position[row] for row in side.matches.get(name, ()) if row in position]
        for name in side.theirs.distinct
    ]


def _runs(keys: Indices) -> tuple[Indices, Indices]:
    """The order that sorts `keys`, and where each run of equal keys starts in that order."""
    order = np.argsort(keys, kind="stable")
    return order, np.flatnonzero(np.diff(keys[order], prepend=-1))


@dataclass
class Prior:
    """Predictions whose names have been matched to the tables' rows."""

    found: Predictions
    kept: NDArray[np.bool_]
    genes: Side
    mirnas: Side

    def _matched_rows(
        self, genes: list[str], mirnas: list[str], rows: Indices
    ) -> tuple[Indices, Indices]:
        """Rows of the kept predictions, once for each pair that they name, and that pair's key."""
        by_mirna, mirna = _expand(self.mirnas.theirs.codes[rows], _targets(self.mirnas, mirnas))
        by_gene, gene = _expand(
            self.genes.theirs.codes[rows[by_mirna]], _targets(self.genes, genes)
        )
        if not len(gene):
            raise InputError(f"{self.found.file} has no pair among the genes and miRNAs in use.")
        return rows[by_mirna[by_gene]], mirna[by_gene] * len(genes) + gene

    def pairs(self, genes: list[str], mirnas: list[str], direction: str, account: Account) -> Pairs:
        """Sites add up within a transcript; a pair takes its best transcript, isomiR or row."""
        score = strengths(self.found, direction, account)[self.kept]
        account.count("prior", "rows with a score of 0 dropped", int((score == 0).sum()))
        rows, keys = self._matched_rows(genes, mirnas, np.flatnonzero(score))
        account.count("prior", "rows used", int(np.count_nonzero(np.bincount(rows))))
        score = score[rows]
        if sites := self.found.sites:
            source = sites.codes[self.kept][rows] * len(self.mirnas.theirs.distinct)
            source += self.mirnas.theirs.codes[rows]
            order = np.lexsort((source, keys))
            changes = np.diff(keys[order], prepend=-1) | np.diff(source[order], prepend=-1)
            starts = np.flatnonzero(changes)
            keys, score = keys[order[starts]], np.add.reduceat(score[order], starts)
            account.transformed("prior", "sites summed within each transcript")
        order, starts = _runs(keys)
        keys, score = keys[order[starts]], np.maximum.reduceat(score[order], starts)
        if self.found.score_name == "context":
            account.count("prior", "scores past 1 drawn in below 2", int((score > 1).sum()))
            score = tame(score)
        account.count("prior", "rows merged into another of the same pair", len(rows) - len(keys))
        account.count("prior", "candidate pairs", len(keys))
        return Pairs(keys // len(genes), keys % len(genes), score)

    def weights(self, genes: list[str], mirnas: list[str], account: Account) -> NDArray[np.float64]:
        """The scores as they are, genes by miRNAs. Every pair needs exactly one."""
        file = self.found.file
        if self.found.scores is None:
            raise InputError(f"{file} has no scores; --prior-weights needs one for every pair.")
        rows, keys = self._matched_rows(genes, mirnas, np.arange(self.kept.sum()))
        scores = self.found.scores[self.kept][rows]
        weights = np.full(len(mirnas) * len(genes), np.nan)
        weights[keys] = scores
        lacking = np.flatnonzero(~np.isfinite(weights))
        for problem, faulty in (("no", lacking), ("more than one", keys[weights[keys] != scores])):
            if len(faulty):
                mirna, gene = divmod(int(faulty[0]), len(genes))
                raise InputError(
                    f"{file} has {problem} weight for {mirnas[mirna]} and {genes[gene]}. "
                    "--prior-weights needs one for every pair; for candidates alone use --prior."
                )
        account.count("prior", "weights used unchanged", len(weights))
        return np.ascontiguousarray(weights.reshape(len(mirnas), len(genes)).T)


def _family_side(
    found: Names, ours: list[str], families: list[Member], species: str, aliases: NameMap | None
) -> Side:
    """Match each seed family, given by its name or its seed, through its members."""
    by_label: dict[str, list[str]] = defaultdict(list)
    for member in families:
        if species in ("", *taxon_prefixes(member.taxon), _species_of(member.name)):
            for label in (member.family, member.seed):
                by_label[label.casefold()] += filter(None, (member.name, member.accession))
    members = {label: by_label[label.casefold()] for label in found.distinct}
    listed = list(dict.fromkeys(name for names in members.values() for name in names))
    by_member = reconcile("miRNA", ours, listed, aliases)
    matches = {
        label: list(dict.fromkeys(row for name in names for row in by_member.get(name, ())))
        for label, names in members.items()
    }
    return Side(ours, found, {label: rows for label, rows in matches.items() if rows})


def match_prior(
    found: Predictions,
    tables: tuple[Expression, Expression],
    maps: tuple[NameMap | None, NameMap | None],
    families: list[Member] | None,
    species: str | None,
    account: Account,
) -> Prior:
    """Keep the rows that apply, match their names to the two tables, and report how well."""
    (mrna, mirna), (gene_map, aliases) = tables, maps
    account.count("prior", "rows read", len(found.mirnas.codes))
    account["prior"].transformations += found.notes
    named = [name for labels in mirna.labels for name in labels]
    kept, species = _rows_of_species(found, named, species, account)
    if found.refuted is not None:
        account.count(
            "prior", "rows of non-functional pairs dropped", int(found.refuted[kept].sum())
        )
        kept &= ~found.refuted
    if not kept.any():
        raise InputError(f"{found.file} holds no predictions.")
    by_family = found.families is not None and (
        found.sites is None or found.families is found.mirnas
    )
    if found.families and by_family and families:
        sides = [
            _family_side(found.families.take(kept), ours, families, species, aliases)
            for ours in mirna.labels
        ]
        mirnas = max(sides, key=lambda side: len(side.matches))
        account.transformed("prior", "seed families expanded to their members")
        listed = {label.casefold() for member in families for label in (member.family, member.seed)}
        if unknown := [name for name in mirnas.theirs.distinct if name.casefold() not in listed]:
            account.warn(
                f"{len(unknown):,} families of {found.file} are not in --mirna-families "
                f"({examples(unknown)}); use the files of one TargetScan release."
            )
    else:
        mirnas = _best_side("miRNA", mirna, [found.mirnas.take(kept)], aliases)
        if by_family:
            advice = f"{found.file} lists seed families; add --mirna-families miR_Family_Info.txt"
            if not mirnas.matches:
                raise InputError(f"{advice} to expand them.")
            account.warn(f"{advice}, or only the miRNAs that it names get its targets.")
    genes = _best_side("gene", mrna, [names.take(kept) for names in found.genes], gene_map)
    warn_of_dates(genes.theirs.distinct, found.file, account)
    _report("miRNA", mirnas, mirna.name, found.file, account)
    _report("gene", genes, mrna.name, found.file, account)
    return Prior(found, kept, genes, mirnas)
