"""Bayesian discovery of sequence motifs, and of groups of miRNAs and the genes they repress."""

__version__ = "0.1.0"
