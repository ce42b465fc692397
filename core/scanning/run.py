"""Scanning from end to end: read a batch of sequences, search it, keep its sites."""

import contextlib
import itertools
import os
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import numpy as np
lazy import pandas as pd

from motifmir.account import Account
from motifmir.formats.files import examples
from motifmir.matching.sources import MotifSource, load_motifs, strand_count
from motifmir.mcmc.chains import Workers
from motifmir.mcmc.settings import Sampling
from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.corpus import letter_codes
from motifmir.motifs.windows import Integers, Letters
from motifmir.scanning.background import choose_background
from motifmir.scanning.result import Scan
from motifmir.scanning.scores import Scorers, build_scorers
from motifmir.scanning.search import find_hits
from motifmir.scanning.settings import ScanSettings
from motifmir.scanning.store import Records, SiteStore, record_type
from motifmir.sequences.load import Source, load_sequences, stream_sequences
from motifmir.sequences.records import SequenceSet
from motifmir.sequences.settings import SequenceSettings

#: A task is long enough that threads seldom wait for Python, and short enough for Ctrl-C.
LONGEST_PIECE = 1 << 20
_WINDOWS_PER_PIECE = 100_000_000
_SITES_PER_PIECE = 50_000
_PIECES_PER_THREAD = 16


def _site_letters(
    text: Letters, starts: Integers, widths: Integers, reverse: Integers, alphabet: str, widest: int
) -> Letters:
    """A row for each site, as read along its motif, padded with zeros."""
    along, flipped = np.arange(widest), reverse[:, None] == 1
    places = starts[:, None] + np.where(flipped, widths[:, None] - 1 - along, along)
    letters = text.take(places, mode="clip")
    if flipped.any():
        complements = np.frombuffer(LETTERS[alphabet][::-1].encode() + b"N", np.uint8)
        letters = np.where(flipped, complements[letter_codes(alphabet)][letters], letters)
    return letters * (along < widths[:, None])


class _Piece:
    """A stretch of a batch's joined sequences, to be searched by one thread."""

    def __init__(self, text: Letters, bounds: Integers, first_sequence: int, span: range) -> None:
        self._text, self._bounds, self._first, self._span = text, bounds, first_sequence, span

    def search(self, alphabet: str, scorers: Scorers) -> tuple[Records, Integers]:
        """Its sites, and its number of windows for each motif."""
        text, widest = self._text[self._span.start :], scorers.tables.shape[2]
        hits = find_hits(text, len(self._span), alphabet, scorers)
        places = hits.starts + self._span.start
        sequences = np.searchsorted(self._bounds, places, "right") - 1
        widths = scorers.widths[np.searchsorted(scorers.first_levels, hits.levels, "right") - 1]
        records = np.empty(len(places), record_type(widest))
        records["level"], records["strand"] = hits.levels, hits.strands
        records["sequence"] = sequences + self._first
        records["start"] = places - self._bounds[sequences]
        letters = _site_letters(text, hits.starts, widths, hits.strands, alphabet, widest)
        records["site"] = letters.view(f"S{widest}")[:, 0]
        return records, hits.windows


def _pieces(batches: Iterable[SequenceSet], found: Scan, length: int) -> Iterator[_Piece]:
    """Cut the batches up, entering their sequences in `found` as they pass."""
    for batch in batches:
        text = np.frombuffer(b"\n".join(batch.letters), np.uint8)
        bounds = np.cumsum([0, *(len(letters) + 1 for letters in batch.letters)])
        first = len(found.names)
        found.names.extend(batch.names)
        found.locations.extend(batch.locations)
        for start in range(0, len(text), length):
            yield _Piece(text, bounds, first, range(start, min(start + length, len(text))))


def _search_all(batches: Iterable[SequenceSet], found: Scan, threads: int) -> None:
    motifs, strands = found.scorers.tables.shape[:2]
    most_windows = min(_WINDOWS_PER_PIECE, _SITES_PER_PIECE / found.settings.max_pvalue)
    pieces = _pieces(
        batches, found, min(LONGEST_PIECE, 1 + int(most_windows) // (motifs * strands))
    )
    with Workers(threads) as workers:
        # Each round's pieces are read from the file while the earlier ones are being searched.
        while results := workers.map(
            lambda piece: piece.search(found.alphabet, found.scorers),
            itertools.islice(pieces, _PIECES_PER_THREAD * threads),
        ):
            for records, windows in results:
                found.store.add(records)
                found.windows[:] += windows


def _warn_of_unreachable(found: Scan, account: Account) -> None:
    if len(short := np.flatnonzero(np.diff(found.scorers.first_levels) == 0)):
        account.warn(
            f"Even a perfect site of {examples(found.motifs[at].id for at in short)} has a p-value "
            f"above {found.settings.max_pvalue:g}; raise --max-pvalue to list such sites."
        )


@contextlib.contextmanager
def open_scan(
    motifs: MotifSource,
    sequences: Source,
    settings: ScanSettings = ScanSettings(),
    reading: SequenceSettings = SequenceSettings(),
    only: Collection[str] = (),
    threads: int | None = None,
    account: Account | None = None,
) -> Iterator[Scan]:
    """Scan, and yield the sites, which may lie in a temporary file until the block ends."""
    account = account or Account()
    matrices = load_motifs(motifs, account, only)
    if not isinstance(sequences, str | os.PathLike):
        title, rest = "the input", iter([load_sequences(sequences, account, reading)])
    else:
        title, rest = os.fspath(sequences), stream_sequences(Path(sequences), account, reading)
    held = list(itertools.islice(rest, 2))
    alphabet = held[0].alphabet
    strands = min(strand_count(motif, alphabet, title, settings.strands) for motif in matrices)

    def read_ahead() -> Iterable[SequenceSet]:
        if len(held) > 1 and Path(title).is_file():
            return stream_sequences(Path(title), Account(), reading)
        held.extend(rest)  # a pipe can be read only once
        return held

    background = choose_background(
        settings.background, matrices[0], read_ahead, alphabet, strands, account
    )
    scorers, levels = build_scorers(
        matrices, background, strands, settings.pseudocount, settings.max_pvalue
    )
    with contextlib.closing(SiteStore(levels.pvalues, settings.order == "best")) as store:
        windows = np.zeros(len(matrices), np.int64)
        found = Scan(matrices, [], [], alphabet, settings, scorers, levels, windows, store)
        _warn_of_unreachable(found, account)
        batches = itertools.chain((held.pop(0) for _ in range(len(held))), rest)
        _search_all(batches, found, Sampling(threads=threads).thread_count)
        yield found


def scan(
    motifs: MotifSource,
    sequences: Source,
    settings: ScanSettings = ScanSettings(),
    reading: SequenceSettings = SequenceSettings(),
    only: Collection[str] = (),
    threads: int | None = None,
    account: Account | None = None,
) -> pd.DataFrame:
    """The sites of `motifs` in a file of sequences or regions, or a mapping of names to letters."""
    with open_scan(motifs, sequences, settings, reading, only, threads, account) as found:
        return found.table()
