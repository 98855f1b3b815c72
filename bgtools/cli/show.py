"""`bgtools show`."""

import math
from typing import TYPE_CHECKING, Any

import click

from bgtools.api import choices
from bgtools.cli import options, output, places
from bgtools.cli.options import Format

if TYPE_CHECKING:
    from bgtools import Advice, Position

_HINT_COLUMNS = {
    "": ("rank", "d"),
    "Action": ("action", "s"),
    "Equity": ("equity", "+.3f"),
    "Loss": ("loss", ".3f"),
    "Wins": ("win", ".1%"),
    "Gammons": ("win_gammon", ".1%"),
    "Gammoned": ("lose_gammon", ".1%"),
    "Plies": ("plies", ">"),
}


def _is_a_play(position: "Position", advice: str) -> bool:
    return position.dice is not None and advice != "cannot move"


def _advice_in_words(position: "Position", advice: str) -> str:
    if advice == "roll":
        return "There is no cube decision. The chances before the roll:"
    words = f", which {position.describe(advice)}" if _is_a_play(position, advice) else ""
    return f"Best: {output.styled(advice, 'bold')}{words}"


def _print_advice(position: "Position", advice: "Advice", mark: str | None, *, is_stored: bool) -> None:
    print(f"\n{_advice_in_words(position, advice.best)}")
    if advice.caveat:
        output.print_prose(advice.caveat)
    hints, unsaid = advice.rows("hints"), "as saved" if is_stored else "short rollout"
    rows = [
        row | {"mark": mark if row["played"] else "", "plies": "exact" if row["exact"] else row["plies"] or unsaid}
        for row in hints
    ]
    columns, depths = _HINT_COLUMNS | ({" ": ("mark", "s")} if mark else {}), [h["plies"] or math.inf for h in hints]
    shallow = [row for row, plies in zip(rows, depths, strict=True) if is_stored and plies < depths[0]]
    output.print_table([row for row in rows if row not in shallow], columns)
    if shallow:
        output.print_prose("\nThe file priced these less deeply, so their equities do not compare with those above:")
        output.print_table(shallow, {title: column for title, column in columns.items() if title != "Loss"})


def _print_position(position: "Position", play: str | None, played: str | None) -> None:
    print(position, "", position.xgid, f"GNU ID: {position.gnu_id}", sep="\n")
    if position.ogid:
        print(f"OGID: {position.ogid}")
    if played:
        print(f"\nPlayed: {played}, which {position.describe(played)}")
    if play:
        print(f"\n{play} {position.describe(play)}")


@click.command()
@places.place
@click.option("--play", metavar="PLAY", help="Check and describe a play, and draw its arrows.")
@options.flag("--hint", "Rank the plays, with the one given or made; or give the cube action.")
@options.depth("How deep a hint looks; standard by default.")
@options.stored
@options.out("FILE", "Write the board as .svg or .png.", required=False)
@options.printing
def show(
    play: str | None, hint: bool, depth: str | None, out: str | None, form: Format, table: str | None, **given: Any
) -> None:
    """Draw a position, and give its XGID, GNU ID and OGID.

    A POSITION is a point list such as "6:2 5:1 vs 4:3", a text diagram, or an ID, alone or inside copied text. Give it
    as the argument, in a FILE, or on standard input (-).

    Tables: positions, hints.
    """
    hint = hint or given["stored"]
    printed = output.chosen_tables(form, table, ("positions", "hints") if hint else ("positions",))
    position, made, stored = places.located(given, depth)
    play, played = position.play(play) if play else None, made[0] if made and position.dice else None
    advice = stored.advice() if stored else None
    if hint and not stored:
        advice = position.advice(depth or choices.DEFAULT_DEPTH, play=play or played)
    if out:
        position.save(out, play or (advice.best if advice and _is_a_play(position, advice.best) else played))
    if form is not Format.TEXT:
        output.print_data(
            form, printed, lambda name: advice.rows(name) if advice and name == "hints" else position.row()
        )
        return
    _print_position(position, play, played)
    if advice:
        _print_advice(position, advice, "given" if play and not stored else played and "played", is_stored=bool(stored))
