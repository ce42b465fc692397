"""The link between the samplers: motifs in the UTRs of each group's genes."""
