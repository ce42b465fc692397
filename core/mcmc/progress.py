"""A progress bar with the time left, shown only on a terminal."""

import contextlib
import sys
from collections.abc import Callable, Iterator

lazy from rich import progress
lazy from rich.console import Console

#: Called with the amount of work just finished, from any thread.
Advance = Callable[[int], None]


def ignore_progress(_amount: int) -> None:
    """The `Advance` of work that nobody watches."""


@contextlib.contextmanager
def progress_bar(label: str, total: int) -> Iterator[Advance]:
    if not sys.stderr.isatty():
        yield ignore_progress
        return
    columns = (
        progress.TextColumn(label, markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("left"),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda amount: bar.advance(task, amount)
