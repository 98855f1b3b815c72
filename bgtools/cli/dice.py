"""`bgtools dice`."""

from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from bgtools.base.printable import printable
from bgtools.cli import loading, options, output
from bgtools.cli.options import Format

if TYPE_CHECKING:
    from bgtools import DiceTests

_KEY = (
    "\u03c7\u00b2 measures how uneven the counts are; fair dice land near the expected figure. "
    "A small p is rare with fair dice, but among many tests some "
    "turn up by chance: only an adjusted p under 0.05 is an alarm. "
    "In a crowd only regulars are listed; --player tests anyone."
)
_TABLES = ("tests", "throws", "files", "skipped")
_COLUMNS = {
    "Test": ("test", "s"),
    "Trials": ("n", ",d"),
    "Seen": ("observed", ">"),
    "Expected": ("expected", ">"),
    "95% interval": ("interval", ">"),
    "p": ("p", ".2g"),
    "Adjusted": ("p_adjusted", ".2g"),
    "": ("alarm", "s"),
}


def _print_text(dice: "DiceTests") -> None:
    for player, tests in groupby(dice.rows("tests"), lambda test: test["player"]):
        shown = []
        for test in tests:
            seen, expected, low, high = (
                dice.figure(test, test[name]) or None for name in ("observed", "expected", "low", "high")
            )
            alarm = "ALARM" if test["alarm"] else ""
            shown.append(
                test | {"observed": seen, "expected": expected, "interval": low and f"{low} to {high}", "alarm": alarm}
            )
        output.print_heading("All players" if player == "(all)" else player)
        output.print_table(shown, _COLUMNS, "  ")
        print()
    output.print_prose(f"{_KEY}\n\n{dice.verdict}")
    for remark in dice.remarks:
        print(printable(remark))


@click.command()
@options.paths
@options.reading
@options.printing
def dice(paths: tuple[str, ...], form: Format, table: str | None, **given: Any) -> None:
    """Test whether the dice are biased. It needs no engine. With --player, only that player's dice are tested.

    Tables: tests, throws, files, skipped.
    """
    printed, whole = output.chosen_tables(form, table, _TABLES), loading.loaded(paths, given)
    tested = loading.selected(whole, given, unless_only_a_player=True).dice(given["player"])
    if form is not Format.TEXT:
        output.print_data(form, printed, lambda name: (whole if name in ("files", "skipped") else tested).rows(name))
    elif whole:
        _print_text(tested)
