"""GroupMiR: groups of miRNAs and the genes they repress."""
