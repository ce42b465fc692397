"""Options and terminal output that commands share."""

import contextlib
import functools
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any
lazy from concurrent.futures import Executor

import click

from motifmir.errors import OutputError
from motifmir.mcmc.settings import Sampling
from motifmir.motifs.settings import EXTRA_FORMATS
lazy from motifmir.account import Account
lazy from motifmir.jit import on_first_compile
lazy from motifmir.mcmc.cluster import dask_executor

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

#: A missing file is bad data (status 1), so readers report it, not click (status 2).
PATH = click.Path(path_type=Path, readable=False)


def options(*decorators: Decorator) -> Decorator:
    """Several options as one decorator, listed in the help in this order."""
    return lambda command: functools.reduce(lambda f, add: add(f), reversed(decorators), command)


def default_option(settings: type, name: str, sentence: str, **more: Any) -> Decorator:
    """An option whose default, and so its type, is that of the settings' field of its name."""
    default = getattr(settings, name.replace("-", "_"))
    return click.option(f"--{name}", default=default, show_default=True, help=sentence, **more)


def pop_settings[Settings: DataclassInstance](
    kind: type[Settings], values: dict[str, Any]
) -> Settings:
    """Take the options that are fields of `kind` out of a command's keyword arguments."""
    return kind(**{f.name: values.pop(f.name) for f in fields(kind) if f.name in values})


def _same_file(path: Path | str, output: Path) -> bool:
    return output.is_file() and Path(path).is_file() and output.samefile(path)


def _sparing_inputs(command: Command) -> Command:
    @functools.wraps(command)
    def guarded(**values: Any) -> Any:
        output = values["output"]
        for name, value in values.items():
            # scan's --background is a word or a file.
            for path in value if isinstance(value, tuple) else [value]:
                is_input = name != "output" and (isinstance(path, Path) or name == "background")
                if is_input and output and _same_file(path, output):
                    raise OutputError(f"{output} is also an input; choose another name.")
        return command(**values)

    return guarded


def output_options(kind: str) -> Decorator:
    """`output` and `overwrite`; `kind` is "folder" or "file"."""
    metavar, sentence = {
        "folder": ("DIR", "The result folder."),
        "file": ("FILE", "The result file; .gz compresses it, and - is standard output."),
    }[kind]
    return options(
        click.option("-o", "--output", type=PATH, required=True, metavar=metavar, help=sentence),
        click.option("--overwrite", is_flag=True, help="Replace an earlier result."),
        _sparing_inputs,
    )


seed_option = default_option(Sampling, "seed", "The same seed gives the same result.")
threads_option = click.option("--threads", type=int, help="Threads to use.  [default: all cores]")

sampling_options = options(
    seed_option,
    default_option(Sampling, "chains", "Independent chains."),
    click.option(
        "--iterations",
        type=int,
        help="Sweeps of each chain, burn-in included.  [default: until the chains agree]",
    ),
    click.option("--burn-in", type=int, help="Sweeps discarded at the start of each chain."),
    threads_option,
)
chain_index_option = click.option(
    "--chain-index", type=int, help="Run only this chain of the seed, counted from 0."
)
motif_format_option = click.option(
    "--format",
    "formats",
    type=click.Choice(EXTRA_FORMATS),
    multiple=True,
    help="Also write the motifs in this format.",
)
dask_option = click.option(
    "--dask", metavar="ADDRESS", help="Run the chains on the Dask cluster of this scheduler."
)


def cluster(address: str | None) -> contextlib.AbstractContextManager[Executor | None]:
    """The executor that `--dask` asks for."""
    if address is None:
        return contextlib.nullcontext()
    return dask_executor(address, say)


def pop_sampling(values: dict[str, Any]) -> Sampling:
    """Take the sampling options out of a command's keyword arguments."""
    return pop_settings(Sampling, values)


def say(line: str) -> None:
    """Tell the user something, on standard error."""
    click.echo(line, err=True)


def show_account(account: Account) -> None:
    for line in account.summary():
        say(line)


def announce_compiling() -> None:
    """Explain the wait, should this command have to compile its kernels."""
    on_first_compile[:] = [lambda: say("Compiling for this computer; later runs skip this step.")]
