"""Bayesian discovery of sequence motifs, and of groups of miRNAs and the genes they repress."""

lazy from motifmir.account import Account
lazy from motifmir.cohort.load import load_cohort
lazy from motifmir.cohort.settings import CohortSettings
lazy from motifmir.enrichment.groups import enrich
lazy from motifmir.enrichment.settings import EnrichmentSettings
lazy from motifmir.errors import InputError, MotifmirError, OutputError, SettingsError
lazy from motifmir.formats.gene_sets import read_gene_sets
lazy from motifmir.formats.groupmir_folder import read_groups, write_groups
lazy from motifmir.formats.motif_files import read_motifs
lazy from motifmir.groupmir.buffet import Buffet, left_ordered
lazy from motifmir.groupmir.result import GroupMirResult
lazy from motifmir.groupmir.run import find_groups
lazy from motifmir.groupmir.settings import Design, GroupMirSettings
lazy from motifmir.groupmir.simulate import simulate_groups
lazy from motifmir.linking.group_motifs import find_group_motifs
lazy from motifmir.linking.settings import LinkSettings
lazy from motifmir.matching.settings import MatchSettings
lazy from motifmir.matching.table import match
lazy from motifmir.mcmc.checkpoint import Checkpoint
lazy from motifmir.mcmc.settings import Sampling
lazy from motifmir.merging import merge
lazy from motifmir.motifs.discovery import discover
lazy from motifmir.motifs.matrix import MotifMatrix
lazy from motifmir.motifs.result import Motif, MotifResult
lazy from motifmir.motifs.settings import MotifSettings, Planting
lazy from motifmir.motifs.simulate import simulate_motifs
lazy from motifmir.report.settings import FigureSettings
lazy from motifmir.scanning.run import open_scan, scan
lazy from motifmir.scanning.settings import ScanSettings
lazy from motifmir.sequences.load import load_sequences
lazy from motifmir.sequences.settings import SequenceSettings
lazy from motifmir.sequences.targets import find_targets
lazy from motifmir.warmup import warm_up

__version__ = "0.1.0"

__all__ = [
    "Account",
    "Buffet",
    "Checkpoint",
    "CohortSettings",
    "Design",
    "EnrichmentSettings",
    "FigureSettings",
    "GroupMirResult",
    "GroupMirSettings",
    "InputError",
    "LinkSettings",
    "MatchSettings",
    "Motif",
    "MotifMatrix",
    "MotifResult",
    "MotifSettings",
    "MotifmirError",
    "OutputError",
    "Planting",
    "Sampling",
    "ScanSettings",
    "SequenceSettings",
    "SettingsError",
    "discover",
    "enrich",
    "find_group_motifs",
    "find_groups",
    "find_targets",
    "left_ordered",
    "load_cohort",
    "load_sequences",
    "match",
    "merge",
    "open_scan",
    "read_gene_sets",
    "read_groups",
    "read_motifs",
    "scan",
    "simulate_groups",
    "simulate_motifs",
    "warm_up",
    "write_groups",
]
