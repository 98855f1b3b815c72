"""A progress bar on standard error, shown only in a terminal or a notebook."""

import contextlib
import sys
from collections.abc import Callable, Iterator

Progress = Callable[[float], None]  # told of each further piece of work that is done


@contextlib.contextmanager
def progress_bar(label: str, total: int | None, *, wanted: bool = True) -> Iterator[Progress]:
    in_notebook = "ipykernel" in sys.modules
    if not wanted or total == 0 or not (in_notebook or (sys.stderr and sys.stderr.isatty())):
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    count = progress.TextColumn("{task.completed:,.0f} files") if total is None else progress.TaskProgressColumn()
    columns = (progress.TextColumn(label), progress.BarColumn(), count, progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)
