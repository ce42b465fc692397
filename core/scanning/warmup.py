"""Compiling the scanning kernels."""

import numpy as np

from motifmir.formats.joined_rows import join_rows
from motifmir.motifs.matrix import MotifMatrix
from motifmir.scanning.run import open_scan


def warm_up() -> None:
    with open_scan(MotifMatrix("ACGT", np.eye(4)), {"sequence": "AACGTT"}):
        join_rows(1, b"\n")
