"""`bgtools analyze`."""

import sys
from typing import Any

import click

from bgtools.cli import options, output
from bgtools.cli.engine import Request, engine_options
from bgtools.cli.loading import narrowed
from bgtools.cli.options import Chosen, Format
from bgtools.cli.rollout import print_rolled_errors
from bgtools.errors import BgtoolsError

_TABLES = ("players", "files", "matches", "games", "findings", "rolls", "cubes", "alternatives", "copies")


@click.command()
@engine_options
@options.selection
@options.flag("--errors", "List each match's errors under its summary.")
@options.number("--rollout", "Roll out each match's N largest errors. This takes minutes for each.")
@options.number("--trials", "Games for each action of --rollout; fewer are quicker, and less sure.")
@options.output_format
@options.table
def analyze(
    chosen: Chosen,
    errors: bool,
    rollout: int | None,
    trials: int | None,
    output_format: Format,
    table: str | None,
    **given: Any,
) -> None:
    """Say who was luckier, and who played better.

    Tables: players, files, matches, games, findings, rolls, cubes, alternatives, copies; with --rollout, rollouts.
    """
    from bgtools.cli import analysis_text

    if trials and not rollout:
        raise BgtoolsError("--trials sets the length of --rollout; give that too")
    if rollout and output_format is Format.CSV:
        table = table or "rollouts"
    printed = output.chosen_tables(output_format, table, (*_TABLES, "rollouts") if rollout else _TABLES)
    request = Request(**given)
    collection = narrowed(request.load(), chosen)
    analysis, status = request.analyse(collection)

    def sheet_of(name: str) -> output.Sheet:
        if rollout and name == "rollouts":
            rolled_out = analysis.rollout(rollout, depth=request.depth, trials=trials, cache=not request.no_cache)
            return output.frame_sheet(rolled_out)
        return output.frame_sheet(getattr(analysis, name))

    if output_format is Format.TEXT:
        analysis_text.print_matches(analysis, collection, with_errors=errors)
        output.report_assumed_encodings(collection.table("files").to_pylist())
        if rollout:
            sys.stdout.flush()
            print_rolled_errors(sheet_of("rollouts").records())
    else:
        analysis_text.warn_of_doubts(analysis)
        output.print_data(output_format, printed, sheet_of)
    sys.exit(status)
