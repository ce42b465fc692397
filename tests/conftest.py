import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from motifmir.cli._main import main

# py4cytoscape reads these once, on import. With them, no slip can reach its public relay or the
# default port, where a developer's own Cytoscape may be listening.
os.environ["JUPYTER_BRIDGE_URL"] = "disabled"
os.environ["DEFAULT_BASE_URL"] = "disabled"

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
