"""What both samplers share: seeds, running and saving chains, progress and diagnostics."""
