"""`bgtools analyze`."""

import sys
from typing import Any

import click

import bgtools
from bgtools.cli import loading, options, output
from bgtools.cli.options import Format
from bgtools.cli.rollout import print_rolled_errors
from bgtools.errors import BgtoolsError

_TABLES = ("players", "files", "matches", "games", "findings", "rolls", "cubes", "alternatives", "copies")


@click.command()
@options.analysing
@options.flag("--errors", "List each match's errors under its summary.")
@options.number("--rollout", "Roll out each match's N largest errors. This takes minutes for each.")
@options.number("--trials", "Games for each action of --rollout; fewer are quicker, and less sure.")
@options.printing
def analyze(
    errors: bool, rollout: int | None, trials: int | None, form: Format, table: str | None, **given: Any
) -> None:
    """Say who was luckier, and who played better.

    Tables: players, files, matches, games, findings, rolls, cubes, alternatives, copies; with --rollout, rollouts.
    """
    from bgtools.cli import analysis_text

    if trials and not rollout:
        raise BgtoolsError("--trials sets the length of --rollout; give that too")
    table = table or ("rollouts" if rollout and form is Format.CSV else None)
    printed = output.chosen_tables(form, table, (*_TABLES, "rollouts") if rollout else _TABLES)
    analysis = loading.analysed(loading.selected(loading.loaded(given["paths"], given), given), given)

    def rolled_out() -> bgtools.Rows:
        return bgtools.Rows.of(
            analysis.rollout(rollout or 0, depth=given["depth"], trials=trials, cache=not given["no_cache"])
        )

    if form is Format.TEXT:
        analysis_text.print_matches(analysis, with_errors=errors)
        if rollout:
            sys.stdout.flush()
            print_rolled_errors(rolled_out())
    else:
        analysis_text.warn_of_doubts(analysis)
        output.print_data(form, printed, lambda name: rolled_out() if name == "rollouts" else analysis.rows(name))
