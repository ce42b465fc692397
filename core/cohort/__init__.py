"""Paired expression tables and their prior, ready for GroupMiR."""
