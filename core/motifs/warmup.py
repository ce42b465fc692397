"""Small runs that between them reach every kernel of the motif finder."""

from motifmir.mcmc.settings import Sampling
from motifmir.motifs.discovery import discover
from motifmir.motifs.settings import MotifSettings, Planting
from motifmir.motifs.simulate import simulate_motifs


def warm_up() -> None:
    brief = Sampling(chains=1, iterations=8, threads=2)
    few, control = (simulate_motifs(Planting(sequences=30), seed).sequences for seed in (1, 2))
    discover(few, control, MotifSettings(motifs=2, width=12, sites="one"), brief)
    # Large enough for a chain to share its sweeps between threads.
    many = simulate_motifs(Planting(sequences=4100)).sequences
    discover(many, None, MotifSettings(motifs=1), brief)
