"""A result as nodes, edges, groups and coordinates."""
