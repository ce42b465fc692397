"""Compiling every kernel ahead of use."""

import compileall
import importlib
from pathlib import Path

from motifmir.errors import OutputError
from motifmir.jit import cache_folders


def warm_up() -> Path:
    """Run each subpackage's `warmup` module, and return the folder that holds the kernels."""
    # Not every installer writes bytecode, and jobs may be unable to: 0.2 s of each run.
    compileall.compile_dir(Path(__file__).parent, quiet=2)
    for path in sorted(Path(__file__).parent.glob("*/warmup.py")):
        if path.parent.name != "cli":  # that one is the command
            importlib.import_module(f"motifmir.{path.parent.name}.warmup").warm_up()
    for folder in cache_folders():
        if any(folder.glob("motifmir.*")):
            return folder
    raise OutputError("No folder could keep the kernels; set MOTIFMIR_CACHE to a writable one.")
