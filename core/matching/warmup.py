"""Compiling the comparison kernel."""

from motifmir.matching.library import jaspar
from motifmir.matching.matches import best_matches


def warm_up() -> None:
    best_matches([jaspar()[0]])
