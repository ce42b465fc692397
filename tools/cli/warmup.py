"""`motifmir warmup`."""

import click

from motifmir.cli._options import announce_compiling, say
lazy from motifmir.warmup import warm_up


@click.command("warmup")
def command() -> None:
    """Compile every kernel now, so that no later run waits."""
    announce_compiling()
    say(f"Kernels are ready in {warm_up()}.")
