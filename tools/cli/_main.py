"""The entry point: finds the commands, and turns expected failures into a sentence."""

import gc
import importlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from motifmir import __version__
from motifmir.cli import _interrupts
from motifmir.errors import MotifmirError, SettingsError


class Commands(click.Group):
    """Each public module of this package is a command, imported only when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(
            path.stem.replace("_", "-") for path in Path(__file__).parent.glob("[a-z]*.py")
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return importlib.import_module(f"motifmir.cli.{cmd_name.replace('-', '_')}").command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="motifmir %(version)s")
def motifmir() -> None:
    """Find sequence motifs, and groups of miRNAs and the genes they repress."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    try:
        return motifmir.main(arguments, "motifmir", standalone_mode=False) or 0
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort, KeyboardInterrupt:
        return _interrupts.INTERRUPTED
    except MotifmirError as error:
        return _fail(f"Error: {error}", 2 if isinstance(error, SettingsError) else 1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"Error: {place}{error.strerror or error}.", 1)
    except MemoryError:
        return _fail("Error: this job needs more memory than is available.", 1)


def _fail(sentence: str, status: int) -> int:
    click.echo(sentence, err=True)
    return status


def run() -> None:
    """The `motifmir` program."""
    # Our threads are the only ones: a BLAS pool would exceed --threads, and is slow to start.
    for variable in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ[variable] = "1"
    # Imports make many objects and no garbage; collecting at the default rate costs 0.1 s.
    gc.set_threshold(200_000)
    _interrupts.watch()
    status = None
    try:
        status = main()
    finally:
        # Libraries turn an interrupt into errors of all kinds.
        if _interrupts.requested.is_set() and status != 0:
            _interrupts.leave()
    _interrupts.ignore()
    gc.freeze()  # spares the collection at exit
    sys.exit(status)
