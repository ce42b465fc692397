"""From matched predictions to candidate pairs among the user's own genes and miRNAs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from motifmir.account import Account
from motifmir.cohort.names import Matches
from motifmir.cohort.scores import strengths, tame
from motifmir.errors import InputError
from motifmir.formats.priors import Predictions
from motifmir.formats.table import Names

Indices = NDArray[np.int64]


class Pairs(NamedTuple):
    mirna: Indices
    gene: Indices
    score: NDArray[np.float64]


class Side(NamedTuple):
    """The names chosen for a table's rows, the prior's column of names, and how they match."""

    ours: list[str]
    theirs: Names
    matches: Matches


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
