"""Network files for Cytoscape, and the push into a running one."""
