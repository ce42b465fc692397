"""What both samplers share: seeds, running chains, progress and diagnostics."""
