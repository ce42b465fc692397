"""Naming motifs: comparison with JASPAR, any motif file, or miRNA seeds."""
