"""The inputs of the speed benchmark. Each function fills a folder, for a size and a seed."""

import random
import subprocess
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.timing import MOTIFMIR, SHARED
from motifmir.account import Account
from motifmir.formats.groupmir_simulation import write_simulation
from motifmir.formats.motif_writers import meme_text
from motifmir.groupmir.settings import Design
from motifmir.groupmir.simulate import Simulation, simulate_groups
from motifmir.matching.library import jaspar
from motifmir.motifs.alphabets import LETTERS
from motifmir.motifs.matrix import MotifMatrix
from motifmir.sequences.load import load_sequences
from motifmir.sequences.records import reverse_complement

GC, CHROMOSOMES = 0.41, 10
#: Sites of each of three planted motifs, for every 100 letters.
SITE_RATES = (0.6, 0.2, 0.08)
_BASES = np.frombuffer(b"ACGT", np.uint8)


def _write_fasta(path: Path, records: Iterable[tuple[str, bytes]]) -> None:
    path.write_bytes(b"".join(b">%s\n%s\n" % (name.encode(), text) for name, text in records))


def _write_rows(path: Path, rows: Iterable[Iterable[object]]) -> None:
    path.write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))


def _write_meme(path: Path, motifs: list[MotifMatrix], gc: float = 0.5) -> None:
    path.write_text(meme_text(motifs, "dna", np.array([1 - gc, gc, gc, 1 - gc]) / 2, True))


def _numbered(rows: Iterable[np.ndarray | bytes]) -> list[tuple[str, bytes]]:
    return [(f"sequence{number}", bytes(row)) for number, row in enumerate(rows)]


def _dna(count: int, length: int, rng: np.random.Generator, gc_spread: float = 0.06) -> np.ndarray:
    strong = rng.random((count, length), np.float32) < rng.normal(GC, gc_spread, (count, 1))
    return np.frombuffer(b"ATCG", np.uint8)[2 * strong + rng.integers(2, size=strong.shape)]


def _plant(
    rows: np.ndarray, matrix: np.ndarray, letters: np.ndarray, count: int, rng: np.random.Generator
) -> None:
    width = len(matrix)
    sites = (rng.random((count, width, 1)) > matrix.cumsum(axis=1)[:, :-1]).sum(axis=2)
    if len(letters) == 4:
        sites[::2] = 3 - sites[::2, ::-1]
    carriers = np.resize(rng.permutation(len(rows)), count)[:, None]
    starts = rng.integers(rows.shape[1] - width + 1, size=(count, 1))
    rows[carriers, starts + np.arange(width)] = letters[sites]


def peaks(folder: Path, count: int, seed: int, length: int = 100, rarity: int = 1) -> None:
    """DNA of uneven GC content with sites of three JASPAR motifs, and as many controls."""
    rng, library = np.random.default_rng(seed), jaspar()
    chosen = rng.choice(len(library), len(SITE_RATES), replace=False)
    rows = _dna(count, length, rng)
    for at, rate in zip(chosen, SITE_RATES, strict=True):
        _plant(rows, library[at].probabilities, _BASES, int(rate * rows.size / 100 / rarity), rng)
    _write_fasta(folder / "input.fa", _numbered(rows))
    _write_fasta(folder / "control.fa", _numbered(_dna(count, length, rng)))


def long_sequences(folder: Path, length: int, seed: int) -> None:
    peaks(folder, 5, seed, length, rarity=10)


def real_peaks(folder: Path, count: int, seed: int) -> None:
    """Random FOXA1 peaks of 101 bases; beyond its 43,114, those of three more factors as well."""
    factors = ["FOXA1"] + ["ZNF143", "YY1", "SP1"] * (count > 43_114)
    files = (SHARED / f"data/motifs/chip/{factor}.fa.gz" for factor in factors)
    every = [peak for file in files for peak in load_sequences(file, Account()).letters]
    _write_fasta(folder / "input.fa", _numbered(random.Random(seed).sample(every, count)))


def proteins(folder: Path, count: int, seed: int) -> None:
    rng, letters = np.random.default_rng(seed), np.frombuffer(LETTERS["protein"].encode(), np.uint8)
    matrices = [rng.dirichlet([0.05] * 20, width) for width in (8, 12, 20)]
    rows = rng.choice(letters, (count, 300), p=rng.dirichlet([6] * 20))
    for matrix, rate in zip(matrices, SITE_RATES, strict=True):
        _plant(rows, matrix, letters, int(rate * count), rng)
    _write_fasta(folder / "input.fa", _numbered(rows))


def _known_motifs(folder: Path, rng: np.random.Generator) -> None:
    library = jaspar()
    chosen = rng.choice(len(library), 20, replace=False)
    _write_meme(folder / "motifs.meme", [replace(library[at], sites=100) for at in chosen], GC)


def genome(folder: Path, megabases: int, seed: int) -> None:
    """Chromosomes with a gap each, and 20 JASPAR motifs."""
    rng = np.random.default_rng(seed)
    _known_motifs(folder, rng)
    with (folder / "input.fa").open("wb") as stream:
        for number in range(CHROMOSOMES):
            lines = _dna(megabases * 20_000 // CHROMOSOMES, 51, rng, gc_spread=0)
            lines[1000:1200], lines[:, -1] = ord("N"), ord("\n")
            stream.write(b">chr%d\n" % number + lines.tobytes())


def peaks_and_motifs(folder: Path, count: int, seed: int) -> None:
    rng = np.random.default_rng(seed)
    _known_motifs(folder, rng)
    _write_fasta(folder / "input.fa", _numbered(_dna(count, 100, rng)))


def regions(folder: Path, count: int, seed: int) -> None:
    """A genome of 50 Mb, with this many peaks and annotated genes."""
    genome(folder, 50, seed)
    rng = np.random.default_rng(seed)
    chromosomes = [f"chr{number}" for number in rng.integers(CHROMOSOMES, size=count)]
    starts = rng.integers(100_000, 4_900_000, count).tolist()
    places = list(enumerate(zip(chromosomes, starts, strict=True)))
    _write_rows(
        folder / "peaks.narrowPeak",
        ((c, at, at + 400, f"peak{n}", 500, ".", at % 97, -1, -1, 200) for n, (c, at) in places),
    )
    _write_rows(
        folder / "genes.gtf",
        (
            (c, "made", kind, at, at + 900, ".", "+-"[n % 2], ".", f'gene_id "GENE{n}";')
            for n, (c, at) in places
            for kind in ("gene", "transcript", "exon", "exon", "exon", "CDS", "CDS")
        ),
    )
    _write_rows(folder / "genes.txt", ([f"GENE{n}"] for n in range(count)))


def utrs(folder: Path, count: int, seed: int) -> None:
    """UTRs of about the lengths of human ones, and 2,600 miRNAs."""
    rng = np.random.default_rng(seed)
    mirnas = ((f"hsa-miR-{n}-5p", rng.choice(_BASES, 22).tobytes()) for n in range(2600))
    _write_fasta(folder / "mirnas.fa", mirnas)
    lengths = enumerate(rng.lognormal(6.9, 0.9, count).astype(int))
    _write_fasta(folder / "utrs.fa", ((f"G{n}", bytes(rng.choice(_BASES, k))) for n, k in lengths))


def noisy_queries(
    sites: int, random_share: float, seed: int, count: int = 100
) -> list[MotifMatrix]:
    """JASPAR motifs, trimmed or padded by up to two columns an end, on a random strand, and
    estimated again from `sites`, of which a share are random."""
    rng, library, noisy = np.random.default_rng(seed), jaspar(), []
    for number, at in enumerate(rng.choice(len(library), count, replace=False)):
        padded = np.pad(library[at].probabilities, ((2, 2), (0, 0)), constant_values=0.25)
        left, right = rng.integers(0, 5 if len(padded) >= 14 else 3, 2)
        rows = (1 - random_share) * padded[left : len(padded) - right] + random_share / 4
        rows = rng.multinomial(sites, rows / rows.sum(axis=1, keepdims=True)) / sites
        rows = rows[::-1, ::-1] if rng.random() < 0.5 else rows
        noisy.append(MotifMatrix(f"q{number}", rows, name=library.ids[at], sites=sites))
    return noisy


def queries(
    folder: Path, count: int, seed: int, sites: int = 50, random_share: float = 0.1
) -> None:
    library = jaspar()
    targets = [replace(library[at], sites=1000) for at in range(len(library))]
    _write_meme(folder / "jaspar.meme", targets)
    _write_meme(folder / "queries.meme", noisy_queries(sites, random_share, seed, count))


def cohort(
    folder: Path, genes: int, seed: int, samples: int = 50, noise: float = 0.03
) -> Simulation:
    """100 miRNAs in 8 groups. `noise` is the share of the other pairs that are candidates."""
    design = Design(genes, 100, samples, groups=8, density=0.03, noise=noise, effect=0.7)
    simulation = simulate_groups(design, seed)
    write_simulation(simulation, folder / "cohort")
    return simulation


def _run_two_chains(folder: Path, command: str) -> None:
    for index in "01":
        line = [MOTIFMIR, *command.split(), "--chain-index", index, "-o", f"chain{index}"]
        subprocess.run(line, cwd=folder, check=True, capture_output=True)


def motif_chains(folder: Path, count: int, seed: int) -> None:
    peaks(folder, count, seed)
    _run_two_chains(folder, "discover input.fa --iterations 100")


def group_chains(folder: Path, genes: int, seed: int) -> None:
    """Two results of one chain each, gene sets, and UTRs with a seed site for each true group."""
    truth, rng = cohort(folder, genes, seed), np.random.default_rng(seed)
    tables = " ".join(f"--{name}=cohort/{name}.tsv" for name in ("mrna", "mirna", "prior"))
    _run_two_chains(folder, f"groupmir {tables} --iterations 400")
    names = np.array(truth.cohort.genes)
    sizes = enumerate(rng.integers(genes // 200, genes // 40, 5000))
    _write_rows(folder / "sets.gmt", ([f"set{n}", "", *rng.choice(names, k)] for n, k in sizes))
    mature, rows = rng.choice(_BASES, (len(truth.cohort.mirnas), 22)), _dna(genes, 1000, rng)
    for targets, mirnas in zip(truth.gene_groups.T, truth.mirna_groups.T, strict=True):
        site = reverse_complement(mature[mirnas.argmax(), 1:8].tobytes()) + b"A"
        for gene in np.flatnonzero(targets):
            rows[gene, rng.integers(990) + np.arange(8)] = list(site)
    _write_fasta(folder / "mirnas.fa", zip(truth.cohort.mirnas, map(bytes, mature), strict=True))
    _write_fasta(folder / "utrs.fa", zip(names, map(bytes, rows), strict=True))


def nothing(_folder: Path, _size: int, _seed: int) -> None:
    """For commands that read no input."""
