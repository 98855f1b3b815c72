"""`bgtools explain`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import click

from bgtools.api import choices
from bgtools.base.printable import printable
from bgtools.cli import options, output, places
from bgtools.cli.options import Format
from bgtools.cli.theory import print_race

if TYPE_CHECKING:
    from bgtools import Explanation, Position

_TABLES = ("reasons", "replies", "race", "scores", "comparison")
_CODES = {"ND": "no double", "D/T": "double, take", "D/P": "double, pass", "TG": "too good"}


def _print_replies(why: "Explanation", position: "Position") -> None:
    rows, (compared,) = sorted(why.rows("replies"), key=lambda row: -row["difference"]), why.rows("comparison")
    columns, actions = {"Roll": ("dice", "s")}, {"best": compared["best"]}
    if compared["played"] != compared["best"]:
        columns["Gain"] = ("difference", "+z.3f")
        actions["played"] = compared["played"]
    for role, action in actions.items():
        columns[f"After {action}" if len(actions) > 1 else "Equity"] = (f"{role}_equity", "+.3f")
        if any(row[f"{role}_reply"] for row in rows):
            columns["Then" if role == "best" else "Then "] = (f"{role}_reply", "s")
    if any(row["market_lost"] for row in rows):
        columns["Market lost"] = ("market_lost", ".0%")
    player, opponent = printable(position.player), printable(position.opponent)
    title = f"{opponent}'s replies" if position.dice else f"{player}'s next roll"
    decider = opponent if compared["best"] in ("take", "pass", "beaver") else player
    print(f"\n{output.styled(title, 'bold')}, with {decider}'s equity")
    output.print_table(rows, columns, "  ")


def _print_scores(money: Mapping[str, Any], *scores: Mapping[str, Any]) -> None:
    print(f"\n{output.styled('At other scores', 'bold')}: the player on roll (down) against the opponent (across)")
    cells = {(s["away"], s["opponent_away"]): f"[{s['code']}]" if s["actual"] else s["code"] for s in scores}
    aways, others = (sorted(set(side)) for side in zip(*cells, strict=True)) if cells else ([], [])
    rows = [{"away": f"{away}-away"} | {str(other): cells.get((away, other)) for other in others} for away in aways]
    output.print_table(rows, {"": ("away", "s")} | {f"{other}-away": (str(other), "s") for other in others}, "  ")
    key = ", ".join(dict.fromkeys(f'{score["code"]} is "{_CODES[score["code"]]}"' for score in scores))
    output.print_prose(f"  {key}. For money: {money['advice']}. Other scores are judged at 2-ply, unless solved.")


@click.command()
@places.place
@click.option("--play", metavar="PLAY", help="The play to explain, or a cube action such as double or take.")
@options.depth("How deep the engine looks; standard by default.")
@options.stored
@options.out("FILE", "Write the maps as .svg or .png.", required=False)
@options.printing
def explain(
    play: str | None, depth: str | None, out: str | None, form: Format, table: str | None, **given: Any
) -> None:
    """Say why a play or a cube action is wrong.

    The best action is compared with the one given, or made in FILE, or else with the next best.

    Tables: reasons, replies, race, scores, comparison.
    """
    printed = output.chosen_tables(form, table, _TABLES)
    position, made, stored = places.located(given, depth)
    actions = [play] if play else made
    why = stored.explain(play) if stored else position.explain(*actions, depth=depth or choices.DEFAULT_DEPTH)
    if out:
        why.save(out)
    if form is not Format.TEXT:
        output.print_data(form, printed, why.rows)
        return
    print(position, "", position.xgid, "", sep="\n")
    output.print_prose(repr(why))
    if why.rows("replies"):
        _print_replies(why, position)
    if scores := why.rows("scores"):
        _print_scores(*scores)
    if race := why.rows("race"):
        print_race(race)
