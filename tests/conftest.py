import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from motifmir.cli._main import main

# Seeded, and without deadlines, which a first compilation would miss.
settings.register_profile(
    "motifmir", derandomize=True, deadline=None, database=None, max_examples=50
)
settings.load_profile("motifmir")


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout, which is not ours to distribute."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "data").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no real data in {folder}")
    return folder


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run `motifmir ARGUMENTS...` in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run
