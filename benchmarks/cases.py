"""What the speed benchmark times: each command, on the command line and from Python."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import generate, peers
from benchmarks.peers import Peer

INPUTS = Path(__file__).resolve().parents[1] / "build" / "bench"
SEED = 2027


class Case(NamedTuple):
    """`command` and `python` run in the input's folder, and may hold {size} and {url}."""

    name: str
    unit: str
    sizes: tuple[int, ...]  # each ten times the last
    generate: Callable[[Path, int, int], object]
    command: str
    python: str  # `m` is motifmir, and `bridge` its cytoscape_bridge
    peers: tuple[tuple[Peer, int], ...] = ()  # each with the largest size that it is given

    def folder(self, size: int, seed: int = SEED) -> Path:
        """Its input, which is generated once and shared between cases."""
        recipe = partial(self.generate)
        options = [f"{name}{value}" for name, value in recipe.keywords.items()]
        folder = INPUTS / "-".join([recipe.func.__name__, *options, str(size), f"seed{seed}"])
        if not folder.exists():
            unfinished = folder.with_name("unfinished")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir(parents=True)
            self.generate(unfinished, size, seed)
            unfinished.rename(folder)
        return folder


_PEAKS, _GENES = (100, 1000, 10_000, 100_000), (1000, 10_000)
_MEME_AND_STREME = (peers.MEME, 100), (peers.STREME, 10_000)
_DISCOVER = "discover input.fa -o out", "m.discover('input.fa').save('out')"
_DISCOVER_ANY = (
    "discover input.fa --sites any -o out",
    "m.discover('input.fa', settings=m.MotifSettings(sites='any')).save('out')",
)
_SCAN = (
    "scan motifs.meme input.fa -o out.tsv",
    "m.scan('motifs.meme', 'input.fa')",
)
# A fixed number of sweeps, so that sizes differ in the cost of a sweep and not in their luck.
_GROUPMIR = (
    "groupmir --mrna cohort/mrna.tsv --mirna cohort/mirna.tsv --prior cohort/prior.tsv"
    " --iterations 500 -o out",
    "cohort = m.load_cohort('cohort/mrna.tsv', 'cohort/mirna.tsv', 'cohort/prior.tsv');"
    "bridge.write_result(m.find_groups(cohort, sampling=m.Sampling(iterations=500)), 'out')",
)

_ALL = (
    Case("discover", "peaks", _PEAKS, generate.peaks, *_DISCOVER, _MEME_AND_STREME),
    Case("discover-chip", "real peaks", _PEAKS, generate.real_peaks, *_DISCOVER, _MEME_AND_STREME),
    Case(
        "discover-control", "peaks and controls", (1000, 10_000), generate.peaks,
        "discover input.fa --control control.fa -o out",
        "m.discover('input.fa', 'control.fa').save('out')",
        ((peers.STREME_CONTROL, 1000),),
    ),
    Case(
        "discover-any", "× 500 bases", (200, 2000), partial(generate.peaks, length=500, rarity=2),
        *_DISCOVER_ANY, ((peers.STREME, 200),),
    ),
    Case("discover-long", "bases × 5", (100_000, 1_000_000), generate.long_sequences, *_DISCOVER),
    Case(
        "discover-long-any", "bases × 5", (100_000, 1_000_000), generate.long_sequences,
        *_DISCOVER_ANY,
    ),
    Case(
        "discover-protein", "× 300 residues", (300, 3000), generate.proteins, *_DISCOVER,
        ((peers.STREME_PROTEIN, 300),),
    ),
    Case("groupmir", "genes", _GENES, generate.cohort, *_GROUPMIR),
    Case("groupmir-dense", "genes", (500, 5000), partial(generate.cohort, noise=1), *_GROUPMIR),
    Case("groupmir-5-samples", "genes", _GENES, partial(generate.cohort, samples=5), *_GROUPMIR),
    Case(
        "groupmir-1000-samples", "genes", (500, 5000), partial(generate.cohort, samples=1000),
        *_GROUPMIR,
    ),
    Case(
        "sequences", "peaks", (10_000, 100_000), generate.regions,
        "sequences peaks.narrowPeak --genome input.fa -o out.fa",
        "m.load_sequences('peaks.narrowPeak', m.Account(), m.SequenceSettings(genome='input.fa'))",
    ),
    Case(
        "sequences-promoters", "genes", (10_000, 100_000), generate.regions,
        "sequences genes.txt --annotation genes.gtf --genome input.fa -o out.fa",
        "reading = m.SequenceSettings(genome='input.fa', annotation='genes.gtf');"
        "m.load_sequences('genes.txt', m.Account(), reading)",
    ),
    Case(
        "targets", "UTRs", (2000, 20_000), generate.utrs,
        "targets --mirnas mirnas.fa --utrs utrs.fa -o out.tsv",
        "m.find_targets('mirnas.fa', 'utrs.fa').save('out.tsv')",
        ((peers.FIND_LOOP, 20_000),),
    ),
    Case(
        "match", "queries", (100, 1000), generate.queries,
        "match queries.meme --against jaspar.meme -o out.tsv",
        "m.match('queries.meme', 'jaspar.meme')",
        ((peers.TOMTOM, 100),),
    ),
    Case(
        "scan", "Mb", (5, 50, 500), generate.genome, *_SCAN,
        ((peers.MEMELITE, 50), (peers.MEMELITE_UNSAVED, 50), (peers.FIMO, 5)),
    ),
    Case("scan-peaks", "peaks", (50_000, 500_000), generate.peaks_and_motifs, *_SCAN),
    Case(
        "enrich", "genes", _GENES, generate.group_chains,
        "enrich chain0 --gene-sets sets.gmt -o out.tsv", "m.enrich('chain0', 'sets.gmt')",
    ),
    Case(
        "group-motifs", "genes", _GENES, generate.group_chains,
        "group-motifs chain0 --utrs utrs.fa --mirnas mirnas.fa -o out",
        "m.find_group_motifs('chain0', 'utrs.fa', 'mirnas.fa').save('out')",
    ),
    Case(
        "network", "genes", _GENES, generate.group_chains,
        "network chain0 -o out", "bridge.write_result(m.read_groups('chain0'), 'out')",
    ),
    Case(
        "cytoscape", "genes", _GENES, generate.group_chains,
        "cytoscape chain0 --url {url}", "bridge.push('chain0', '{url}')",
    ),
    Case(
        "merge-groups", "genes", _GENES, generate.group_chains,
        "merge chain0 chain1 -o out", "bridge.write_result(m.merge(['chain0', 'chain1']), 'out')",
    ),
    Case(
        "merge-motifs", "peaks", (1000, 10_000), generate.motif_chains,
        "merge chain0 chain1 -o out", "m.merge(['chain0', 'chain1']).save('out')",
    ),
    Case(
        "simulate-motifs", "sequences", (10_000, 100_000), generate.nothing,
        "simulate motifs --sequences {size} -o out",
        "m.simulate_motifs(m.Planting({size})).save('out')",
    ),
    Case(
        "simulate-groupmir", "genes", (5000, 50_000), generate.nothing,
        "simulate groupmir --genes {size} -o out", "m.simulate_groups(m.Design({size}))",
    ),
)  # fmt: skip
CASES = {case.name: case for case in _ALL}
