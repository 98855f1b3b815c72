"""A progress bar, shown only in a terminal or a notebook."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from html import escape
from typing import Any

Progress = Callable[[float], None]  # told of each further piece of work that is done
_SECONDS_BETWEEN_UPDATES = 0.25


@contextlib.contextmanager
def _in_a_notebook(label: str, total: int | None) -> Iterator[Progress]:
    """A bar of plain HTML. A widget would leave an error in the notebook once it is saved and reopened."""
    from IPython.display import DisplayHandle

    output: Any = DisplayHandle()  # type: ignore[no-untyped-call]
    output.display({"text/plain": ""}, raw=True)
    count, shown_at = 0.0, time.monotonic()

    def advance(done: float) -> None:
        nonlocal count, shown_at
        count += done
        if time.monotonic() > shown_at + _SECONDS_BETWEEN_UPDATES:
            bar = (
                f'<progress value="{count}" max="{total}"></progress> {count / total:.0%}'
                if total
                else f"{count:,.0f} files"
            )
            output.update({"text/html": f"{escape(label)} {bar}"}, raw=True)
            shown_at = time.monotonic()

    try:
        yield advance
    finally:
        output.update({"text/plain": ""}, raw=True)


@contextlib.contextmanager
def _in_a_terminal(label: str, total: int | None) -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    count = progress.TextColumn("{task.completed:,.0f} files") if total is None else progress.TaskProgressColumn()
    columns = (progress.TextColumn(label), progress.BarColumn(), count, progress.TimeRemainingColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.advance(task, done)


def progress_bar(label: str, total: int | None, *, wanted: bool = True) -> contextlib.AbstractContextManager[Progress]:
    """Shows progress towards `total`, or counts files if that is None, and leaves nothing behind."""
    if wanted and total != 0:
        if "ipykernel" in sys.modules and sys.modules["IPython"].get_ipython():
            return _in_a_notebook(label, total)
        if sys.stderr and sys.stderr.isatty():
            return _in_a_terminal(label, total)
    return contextlib.nullcontext(lambda _: None)
