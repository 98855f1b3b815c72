"""`bgtools quiz`."""

from typing import Any

import click

from bgtools.cli import loading, options
from bgtools.cli.filters import filter_options, given_filters


@click.command()
@options.analysing
@filter_options
@options.number("--count", "The most cards to write; 20 by default.", default=20)
@options.out("FILE", "An Anki deck (.apkg), or one offline page (.html).", ".apkg", ".html")
def quiz(count: int, out: str, **given: Any) -> None:
    """Turn errors into cards to practise with, the easiest to avoid first.

    The filters are those of `search`, and --player names who decides. --min-loss 0 takes in the decisions that were
    right. A card keeps its identity, so that a later deck updates it in Anki.
    """
    filters = given_filters(given)
    if matches := loading.selected(loading.loaded(given["paths"], given), given):
        matches[:0].search(**filters)  # a mistake shows before the wait for the engine
        loading.analysed(matches, given).quiz(out, count, player=given["player"], opponent=given["opponent"], **filters)
