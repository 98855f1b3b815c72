"""The argument and the options with which a command is given a position."""

import re
from typing import Any

import click

import bgtools
from bgtools.cli.options import encoding, number, together
from bgtools.errors import BgtoolsError

_CUBE_DECISION = 0  # the value of a bare --cube
_SET_UP = ("dice", "score", "length", "cube", "cube_owner", "crawford", "jacoby", "beavers")


def _score(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([0-9]{1,6})[-:]([0-9]{1,6})", text)):
        raise click.BadParameter(f"a score reads like 3-1, not {text!r}")
    return int(found[1]), int(found[2])


place_options = together(
    number("--game", "The game in FILE; 1 by default."),
    number("--roll", "The roll in that game; by default, where it stops."),
    number("--match", "The match, if FILE has several."),
    encoding,
    click.option("--dice", metavar="ROLL", help="The dice to play, such as 31."),
    click.option("--score", type=_score, metavar="OWN-OTHER", help="Points won, by the player on turn first."),
    number("--length", "The length of the match; 0 for money play.", least=0),
    click.option(
        "--cube",
        type=click.IntRange(min=0),
        is_flag=False,
        flag_value=_CUBE_DECISION,
        metavar="[N]",
        help="The cube's value. Without N: the cube decision before the roll.",
    ),
    click.option(
        "--cube-owner", type=click.Choice(["player", "opponent", "centred"]), help="The player is the one on turn."
    ),
    click.option("--crawford/--no-crawford", default=None, help="By default, a --score at match point is Crawford."),
    click.option("--jacoby/--no-jacoby", default=None, help="The Jacoby rule, in money play."),
    click.option("--beavers/--no-beavers", default=None, help="Beavers, in money play."),
)
place = together(click.argument("target", metavar="POSITION|FILE"), place_options)


def located(given: dict[str, Any]) -> "bgtools.Place":
    """The position that the options of `place` name. They are taken out of `given`."""
    where = {name: given.pop(name) for name in ("target", "game", "roll", "match", "encoding")}
    changes = {name: value for name in _SET_UP if (value := given.pop(name)) is not None}
    if changes.get("cube") == _CUBE_DECISION:
        if "dice" in changes:
            raise BgtoolsError("--cube without a value is the decision before the roll, which has no --dice")
        del changes["cube"]
        where["before_roll"], changes["dice"] = where.pop("roll"), None
    place = bgtools.locate(**where)
    if "score" in changes and "length" not in changes and not place.position.length:
        raise BgtoolsError("--score needs the --length of the match")
    return place.at(**changes)
