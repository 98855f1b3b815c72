"""Puts a position at the dice, score, cube and rules that a user names."""

import re
from typing import Literal, TypedDict, Unpack

from bgtools.errors import NotationError, switch, whole_number
from bgtools.notation.xgid import check_possible
from bgtools.rules.board import has_finished
from bgtools.rules.plays import Dice, higher_first
from bgtools.rules.stakes import LEFT, RIGHT, Cube, Result, Situation, Stakes, win_level

CubeOwner = Literal["player", "opponent", "centred"]
Seat = Literal["bottom", "top"]
SEATS: tuple[Seat, Seat] = ("bottom", "top")  # by side


class Conditions(TypedDict, total=False):
    turn: Seat  # whose it is; the checkers, the scores and the cube stay where they are
    dice: Dice | str | None  # (3, 1) or "31"; None for the moment before the roll
    score: tuple[int, int]  # the player on turn first
    length: int  # 0 for money play
    cube: int
    cube_owner: CubeOwner
    crawford: bool
    jacoby: bool
    beavers: bool


def as_in_an_id(situation: Situation) -> Situation:
    """The situation as an ID records it: won if a player has borne off, and never the opening roll."""
    board, result = situation.board, situation.result
    for side, (own, other) in ((situation.side, board), (1 - situation.side, board.flipped())):
        if has_finished(own):
            result = Result(side, situation.stakes.points(situation.cube, win_level(other)))
    return situation._replace(is_opening=False, result=result)


def cube_owners(situation: Situation) -> dict[CubeOwner, int | None]:
    return {"player": situation.side, "opponent": 1 - situation.side, "centred": None}


def _with_turn(situation: Situation, seat: Seat) -> Situation:
    if seat not in SEATS:
        raise NotationError(f'the turn is that of "bottom" or "top", not {seat!r}')
    if seat == SEATS[situation.side]:
        return situation
    return situation._replace(board=situation.board.flipped(), side=1 - situation.side, offered=False, redoubles=0)


def _with_dice(situation: Situation, dice: Dice | str | None) -> Situation:
    if dice is None:
        return situation._replace(dice=None)
    if situation.offered:
        raise NotationError("the double must be answered before the dice are rolled")
    text = "-".join(map(str, dice)) if isinstance(dice, tuple | list) else str(dice)
    if not (found := re.fullmatch(r"([1-6])[-, ]?([1-6])", text)):
        raise NotationError(f"the dice are two numbers from 1 to 6, such as 31; not {dice!r}")
    return situation._replace(dice=higher_first((int(found[1]), int(found[2]))))


def _cube(situation: Situation, given: Conditions) -> Cube:
    value = whole_number(given.get("cube", situation.cube.value), "the cube", error=NotationError)
    if value.bit_count() != 1:
        raise NotationError(f"the cube shows 1, 2, 4, 8 and so on, not {value}")
    owners = cube_owners(situation)
    if "cube_owner" not in given:
        if value not in (1, situation.cube.value) and situation.cube.owner is None:
            raise NotationError(f'say who has the cube at {value}: the cube owner is "player" or "opponent"')
        return Cube(value, situation.cube.owner if value > 1 else None)
    if given["cube_owner"] not in owners:
        raise NotationError(f"cube_owner is one of {', '.join(owners)}; not {given['cube_owner']!r}")
    if value == 1 and given["cube_owner"] != "centred":
        raise NotationError("nobody owns a cube that shows 1; give its value too")
    return Cube(value, owners[given["cube_owner"]])


def _score(situation: Situation, given: Conditions) -> tuple[int, int]:
    if "score" not in given:
        return situation.stakes.score
    try:
        own, other = (whole_number(points, "a score", error=NotationError) for points in given["score"])
    except (TypeError, ValueError):
        raise NotationError(f"a score is two whole numbers from 0 up, as in (3, 1); not {given['score']!r}") from None
    return (own, other) if situation.side == LEFT else (other, own)


def _stakes(situation: Situation, given: Conditions) -> Stakes:
    old = situation.stakes
    length = whole_number(given.get("length", old.length), "the length", error=NotationError)
    stakes = old._replace(length=length, score=_score(situation, given))
    jacoby = switch(given.get("jacoby", old.jacoby and not length), "jacoby", error=NotationError)
    beavers = switch(given.get("beavers", old.beavers and not length), "beavers", error=NotationError)
    if length and (jacoby or beavers):
        raise NotationError("the Jacoby rule and beavers belong to money play, which has length=0")
    may_be_crawford = situation.cube.value == 1 and not situation.offered
    is_at_match_point = (stakes.away(LEFT), stakes.away(RIGHT)).count(1) == 1
    crawford = may_be_crawford and (old.crawford if stakes == old else is_at_match_point)
    crawford = switch(given.get("crawford", crawford), "crawford", error=NotationError)
    return stakes._replace(crawford=crawford, jacoby=jacoby, beavers=beavers)


def set_up(situation: Situation, **given: Unpack[Conditions]) -> Situation:
    """The situation under the given conditions. What is not given stays as it is, as far as the rest allows."""
    if unknown := given.keys() - Conditions.__annotations__.keys():
        raise TypeError(f"a position is set by {', '.join(Conditions.__annotations__)}, not by {min(unknown)!r}")
    situation = _with_turn(situation, given.get("turn", SEATS[situation.side]))
    situation = _with_dice(situation, given["dice"]) if "dice" in given else situation
    situation = situation._replace(cube=_cube(situation, given), result=None)
    return check_possible(situation._replace(stakes=_stakes(situation, given)))
