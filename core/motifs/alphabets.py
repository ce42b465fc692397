"""The alphabets of motifs, in the letter order of every file format."""

LETTERS = {"dna": "ACGT", "rna": "ACGU", "protein": "ACDEFGHIKLMNPQRSTVWY"}
