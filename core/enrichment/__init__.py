"""What the genes of each group have in common: gene-set enrichment."""
