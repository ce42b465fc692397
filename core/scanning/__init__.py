"""Finding the sites of known motifs in sequences of any size."""
