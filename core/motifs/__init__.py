"""The motif finder: its model, moves, search and significance."""
