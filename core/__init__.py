"""Bayesian discovery of sequence motifs, and of groups of miRNAs and the genes they repress."""

from typing import TYPE_CHECKING

from motifmir.lazy_names import lazy_names

__version__ = "0.1.0"

if TYPE_CHECKING:
    from motifmir.account import Account as Account
    from motifmir.cohort.load import load_cohort as load_cohort
    from motifmir.cohort.settings import CohortSettings as CohortSettings
    from motifmir.enrichment.groups import enrich as enrich
    from motifmir.enrichment.settings import EnrichmentSettings as EnrichmentSettings
    from motifmir.errors import InputError as InputError
    from motifmir.errors import MotifmirError as MotifmirError
    from motifmir.errors import OutputError as OutputError
    from motifmir.errors import SettingsError as SettingsError
    from motifmir.formats.gene_sets import read_gene_sets as read_gene_sets
    from motifmir.formats.groupmir_folder import read_groups as read_groups
    from motifmir.formats.groupmir_folder import write_groups as write_groups
    from motifmir.formats.motif_files import read_motifs as read_motifs
    from motifmir.groupmir.buffet import Buffet as Buffet
    from motifmir.groupmir.buffet import left_ordered as left_ordered
    from motifmir.groupmir.result import GroupMirResult as GroupMirResult
    from motifmir.groupmir.run import find_groups as find_groups
    from motifmir.groupmir.settings import Design as Design
    from motifmir.groupmir.settings import GroupMirSettings as GroupMirSettings
    from motifmir.groupmir.simulate import simulate_groups as simulate_groups
    from motifmir.linking.group_motifs import find_group_motifs as find_group_motifs
    from motifmir.linking.settings import LinkSettings as LinkSettings
    from motifmir.matching.settings import MatchSettings as MatchSettings
    from motifmir.matching.table import match as match
    from motifmir.mcmc.checkpoint import Checkpoint as Checkpoint
    from motifmir.mcmc.settings import Sampling as Sampling
    from motifmir.merging import merge as merge
    from motifmir.motifs.discovery import discover as discover
    from motifmir.motifs.matrix import MotifMatrix as MotifMatrix
    from motifmir.motifs.result import Motif as Motif
    from motifmir.motifs.result import MotifResult as MotifResult
    from motifmir.motifs.settings import MotifSettings as MotifSettings
    from motifmir.motifs.settings import Planting as Planting
    from motifmir.motifs.simulate import simulate_motifs as simulate_motifs
    from motifmir.report.settings import FigureSettings as FigureSettings
    from motifmir.scanning.run import open_scan as open_scan
    from motifmir.scanning.run import scan as scan
    from motifmir.scanning.settings import ScanSettings as ScanSettings
    from motifmir.sequences.load import load_sequences as load_sequences
    from motifmir.sequences.settings import SequenceSettings as SequenceSettings
    from motifmir.sequences.targets import find_targets as find_targets
    from motifmir.warmup import warm_up as warm_up

_NAMES = {
    "account": "Account",
    "cohort.load": "load_cohort",
    "cohort.settings": "CohortSettings",
    "enrichment.groups": "enrich",
    "enrichment.settings": "EnrichmentSettings",
    "errors": "InputError MotifmirError OutputError SettingsError",
    "formats.gene_sets": "read_gene_sets",
    "formats.groupmir_folder": "read_groups write_groups",
    "formats.motif_files": "read_motifs",
    "groupmir.buffet": "Buffet left_ordered",
    "groupmir.result": "GroupMirResult",
    "groupmir.run": "find_groups",
    "groupmir.settings": "Design GroupMirSettings",
    "groupmir.simulate": "simulate_groups",
    "linking.group_motifs": "find_group_motifs",
    "linking.settings": "LinkSettings",
    "matching.settings": "MatchSettings",
    "matching.table": "match",
    "mcmc.checkpoint": "Checkpoint",
    "mcmc.settings": "Sampling",
    "merging": "merge",
    "motifs.discovery": "discover",
    "motifs.matrix": "MotifMatrix",
    "motifs.result": "Motif MotifResult",
    "motifs.settings": "MotifSettings Planting",
    "motifs.simulate": "simulate_motifs",
    "report.settings": "FigureSettings",
    "scanning.run": "open_scan scan",
    "scanning.settings": "ScanSettings",
    "sequences.load": "load_sequences",
    "sequences.settings": "SequenceSettings",
    "sequences.targets": "find_targets",
    "warmup": "warm_up",
}
__getattr__, __all__ = lazy_names(__name__, _NAMES)


def __dir__() -> list[str]:
    return __all__
