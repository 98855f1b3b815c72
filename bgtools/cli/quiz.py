"""`bgtools quiz`."""

import sys
from pathlib import Path
from typing import Any

import click

from bgtools.cli import options
from bgtools.cli.engine import Request, engine_options
from bgtools.cli.loading import narrowed
from bgtools.cli.options import Chosen
from bgtools.printable import counted, printable
from bgtools.saving import OverwriteGuard


@click.command()
@engine_options
@options.selection
@options.filters
@options.number("--count", "The most cards to write; 20 by default.", default=20)
@options.out("FILE", "An Anki deck (.apkg), or one offline page (.html).")
def quiz(chosen: Chosen, count: int, out: str, **given: Any) -> None:
    """Turn errors into cards to practise with, the easiest to avoid first.

    The filters are those of `search`, and --player names who decides. --min-loss 0 takes in the decisions that were
    right. A card keeps its identity, so that a later deck updates it in Anki.
    """
    from bgtools.render.cards.quiz import check_suffix
    from bgtools.search.filters import search_query

    request = Request(**{name: given.pop(name) for name in Request._fields})
    filters = given | {"player": chosen.player}
    check_suffix(Path(out))
    search_query(filters)  # a mistake shows before the wait for the engine
    collection = narrowed(request.load(), chosen)
    path = OverwriteGuard(collection.input_paths).checked(out)
    analysis, status = request.analyse(collection)
    if not analysis.matches.empty:
        written = analysis._quiz(path, count, filters, progress=True)
        print(printable(f"Wrote {counted(written, 'card')} to {path}"))
    sys.exit(status)
