"""A progress bar for jobs on documents."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from grounded.knowledge import Progress


@contextmanager
def progress_bar() -> Iterator[Callable[["Progress"], None]]:
    """Draws on standard error, and only on a terminal."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = bars.SpinnerColumn(), bars.BarColumn(20), bars.TextColumn("{task.description}", markup=False)
    with bars.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as display:
        task = display.add_task("Looking for files", total=1)
        yield lambda progress: display.update(task, completed=progress.share_done, description=_described(progress))


def _described(progress: "Progress") -> str:
    parts = [f"{progress.files_done}/{progress.files_total} files"]
    if progress.pages_total:
        parts.append(f"{progress.pages_done}/{progress.pages_total} pages")
    parts.append(f"{progress.chunks_done} chunks")
    if progress.seconds_left is not None:
        parts.append(f"{timedelta(seconds=progress.seconds_left)} left")
    return ", ".join(parts)
