"""`bgtools theory`."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

import bgtools
from bgtools.api import choices
from bgtools.cli import options, output, places
from bgtools.cli.options import Format
from bgtools.errors import BgtoolsError

if TYPE_CHECKING:
    from bgtools import Position, Theory

Row = Mapping[str, Any]

_RACE_COLUMNS = {
    "": ("player", "s"),
    "Pips": ("pips", "d"),
    "Keith": ("keith", "d"),
    "Isight": ("isight", "d"),
    "EPC": ("shown_epc", ">"),
    " ": ("how", "s"),
}
_DEAD_AND_LIVE = (
    "Take points are without gammons. The dead one counts on no redouble, and the live one on a perfect one; "
    "a real position lies between them."
)


def _heading(text: str) -> None:
    print(f"\n{output.styled(text, 'bold')}")


def _print_grid(title: str, rows: Sequence[Row], cell: Callable[[Row], str]) -> None:
    if not rows:
        return
    _heading(title)
    cells = {(row["away"], row["opponent_away"]): cell(row) for row in rows}
    aways, opponents = (sorted({away or 0 for away in column}) for column in zip(*cells, strict=True))
    lines = [{"away": away} | {str(other): cells.get((away, other)) for other in opponents} for away in aways]
    output.print_table(lines, {"": ("away", "d")} | {str(other): (str(other), ">") for other in opponents}, "  ")


def _window(row: Row) -> str:
    redoubled = f"({100 * row['window_opens_redoubled']:.0f})" if row["window_opens_redoubled"] else ""
    return f"{100 * row['window_opens']:.0f}{redoubled}-{100 * row['window_closes']:.0f}"


def _print_match(theory: "Theory", cube: int) -> None:
    output.print_prose("Down the side are the points that you need, and along the top those that your opponent needs.")
    _print_grid(
        "Your chance of the match, % (Kazaross XG2; 1 is the Crawford game)",
        theory.rows("match_equities"),
        lambda row: f"{100 * row['mwc']:.1f}",
    )
    _print_grid(
        "After the Crawford game",
        [row for row in theory.rows("match_equities") if row["away"] == 1],
        lambda row: f"{100 * (row['post_crawford_mwc'] or 0):.1f}",
    )
    points = [row for row in theory.rows("cube_points") if row["cube"] == cube]
    _print_grid(
        f"Your take point when doubled to {2 * cube}, % (dead/live)",
        points,
        lambda row: f"{100 * row['dead_take_point']:.1f}/{100 * row['live_take_point']:.1f}",
    )
    _print_grid(
        f"Your opponent's window for doubling to {2 * cube}, their % (in brackets: if you redouble at once)",
        points,
        _window,
    )
    _print_grid(
        f"The value of your gammons with the cube at {cube}",
        [row for row in theory.rows("gammon_values") if row["cube"] == cube],
        lambda row: f"{row['gammon_value']:.2f}",
    )
    output.print_prose(f"\n{_DEAD_AND_LIVE} --cube gives another cube.")


def _double_in_words(row: Row) -> str:
    redoubled = row["window_opens_redoubled"]
    later = f", or from {redoubled:.1%} if the taker gets to redouble at once" if redoubled else ""
    return (
        f"The take point is {row['dead_take_point']:.1%} with a dead cube "
        f"and {row['live_take_point']:.1%} with a live one.\n"
        f"The doubling window runs from {row['window_opens']:.1%} to {row['window_closes']:.1%}{later}.\n"
        f"After a take, a gammon is worth {row['opponent_taken_gammon_value']:.2f} to the doubler "
        f"and {row['taken_gammon_value']:.2f} to the taker."
    )


def print_race(rows: Sequence[Row]) -> None:
    _heading("The race")
    shown = [
        dict(row)
        | {"shown_epc": format(row["epc"], ".2f" if row["epc_exact"] else ".1f")}
        | {"how": "exact" if row["epc_exact"] else "estimated"}
        for row in rows
    ]
    output.print_table(shown, _RACE_COLUMNS, "  ")
    own = rows[0]
    if own["engine_advice"]:
        verdicts: list[dict[str, object]] = [
            {"by": "Keith", "advice": own["keith_advice"], "win": None},
            {"by": "Isight", "advice": own["isight_advice"], "win": own["isight_win"]},
            {"by": "Engine", "advice": own["engine_advice"], "win": own["win"]},
        ]
        print()
        columns = {"": ("by", "s"), "For money, before the roll": ("advice", "s"), "Wins": ("win", ".1%")}
        output.print_table(verdicts, columns, "  ")
    if own["score_advice"]:
        print(f"\n  At this score, the engine says: {own['score_advice']}")


def _print_position(position: "Position", theory: "Theory") -> None:
    print(position, "", position.xgid, "", sep="\n")
    for name, row in zip((position.player, position.opponent), theory.rows("gammon_values"), strict=True):
        output.print_prose(f"A gammon is worth {row['gammon_value']:.2f} to {name} with the cube as it is.")
    for points in reversed(doubles := theory.rows("cube_points")):
        doubler = position.opponent if points["player"] == position.player else position.player
        output.print_prose(f"\nIf {doubler} doubles to {2 * points['cube']}:\n{_double_in_words(points)}")
    output.print_prose(f"\n{_DEAD_AND_LIVE}" if doubles else "\nNeither player can double.")
    if race := theory.rows("race"):
        print_race(race)


@click.command()
@click.argument("target", metavar="[POSITION|FILE]", required=False)
@places.place_options
@options.depth("How deep the engine looks at a race; standard by default.")
@options.printing
def theory(depth: str | None, form: Format, table: str | None, **given: Any) -> None:
    """Give match equities, take points, doubling windows, gammon values and race counts.

    With --length alone they are for every score, at the --cube before the double. With a position they are for its
    score and cube, and a race gets the Keith, Isight and effective pip counts, with their verdicts beside the engine's.

    Tables: cube_points, match_equities, gammon_values; for a position, also race.
    """
    tables, position = ["cube_points", "match_equities", "gammon_values"], None
    length, cube = given["length"], given["cube"]
    if given["target"] is not None:
        position = places.located(given).position
        found = bgtools.Theory(position, depth=depth or choices.DEFAULT_DEPTH)
    elif length is not None and {name for name, value in given.items() if value is not None} <= {"length", "cube"}:
        found = bgtools.Theory(length, cube=cube)
    else:
        raise BgtoolsError("give a position, or else only --length N (0 for money play) and perhaps --cube N")
    printed = output.chosen_tables(form, table, tables + ["race"] * bool(position))
    if form is not Format.TEXT:
        output.print_data(form, printed, found.rows)
    elif position:
        _print_position(position, found)
    elif length:
        _print_match(found, cube or 1)
    else:
        output.print_prose(
            f"For money, at any cube:\n{_double_in_words(found.rows('cube_points')[0])}\n\n{_DEAD_AND_LIVE}"
        )
