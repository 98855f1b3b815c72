"""The argument and the options with which a command is given a position."""

import re
from typing import Any

import click

import bgtools
from bgtools.cli.options import encoding, number, together
from bgtools.errors import BgtoolsError

_SET_UP = ("dice", "score", "length", "cube", "cube_owner", "crawford", "jacoby", "beavers")


def _score(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,6})[-:]([0-9]{1,6})", text)):
        raise click.BadParameter(f"a score reads like 3-1, not {text!r}")
    return int(found[1]), int(found[2])


place_options = together(
    number("--game", "The game in FILE; 1 by default."),
    number("--roll", "The roll in that game; by default, where it stops."),
    number("--before-roll", "The cube decision before that roll, instead of a play."),
    number("--match", "The match, if FILE has several."),
    encoding,
    click.option("--dice", metavar="ROLL", help="The dice to play, such as 31; none for the cube decision."),
    click.option("--score", type=_score, metavar="OWN-OTHER", help="Points won, by the player on turn first."),
    number("--length", "The length of the match; 0 for money play.", least=0),
    number("--cube", "The cube's value. To pick a cube decision in FILE, use --before-roll."),
    click.option(
        "--cube-owner", type=click.Choice(["player", "opponent", "centred"]), help="The player is the one on turn."
    ),
    click.option("--crawford/--no-crawford", default=None, help="By default, a --score at match point is Crawford."),
    click.option("--jacoby/--no-jacoby", default=None, help="The Jacoby rule, in money play."),
    click.option("--beavers/--no-beavers", default=None, help="Beavers, in money play."),
)
place = together(click.argument("target", metavar="POSITION|FILE"), place_options)


def located(given: dict[str, Any], depth: str | None = None) -> "bgtools.Place":
    """The position that the options of `place` name. They are taken out of `given`."""
    where = {name: given.pop(name) for name in ("target", "game", "roll", "before_roll", "match", "encoding")}
    changes = {name: value for name in _SET_UP if (value := given.pop(name)) is not None}
    if changes.get("dice") == "none":
        changes["dice"] = None
    if (stored := given.pop("stored", False)) and changes:
        raise BgtoolsError(f"the file's analysis is of the position as it was played, not with --{min(changes)}")
    if stored and depth:
        raise BgtoolsError("--stored uses the analysis in the file, so --depth does not apply")
    place = bgtools.locate(**where, stored=stored)
    if "score" in changes and "length" not in changes and not place.position.length:
        raise BgtoolsError("--score needs the --length of the match")
    return place.at(**changes)
