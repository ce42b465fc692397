"""Sequences, genomic regions and seed matches."""
