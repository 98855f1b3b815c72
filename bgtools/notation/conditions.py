"""Puts a position at the score, cube and rules that a user names."""

from typing import Literal, TypedDict, Unpack

from bgtools.errors import NotationError, switch, whole_number
from bgtools.notation.xgid import check_possible
from bgtools.rules.board import has_finished
from bgtools.rules.stakes import LEFT, RIGHT, Cube, Result, Situation, Stakes, win_level

CubeOwner = Literal["player", "opponent", "centred"]


class Conditions(TypedDict, total=False):
    score: tuple[int, int]  # the player on turn first
    length: int  # 0 for money play
    cube: int
    cube_owner: CubeOwner
    crawford: bool
    jacoby: bool
    beavers: bool


def settled(situation: Situation) -> Situation:
    """Knowing what an ID knows: that a player who has borne off has won, but not that a roll opens the game."""
    board, result = situation.board, situation.result
    for side, (own, other) in ((situation.side, board), (1 - situation.side, board.flipped())):
        if has_finished(own):
            result = Result(side, situation.stakes.points(situation.cube, win_level(other)))
    return situation._replace(is_opening=False, result=result)


def cube_owners(situation: Situation) -> dict[CubeOwner, int | None]:
    return {"player": situation.side, "opponent": 1 - situation.side, "centred": None}


def _cube(situation: Situation, given: Conditions) -> Cube:
    value = whole_number(given.get("cube", situation.cube.value), "the cube", error=NotationError)
    if value.bit_count() != 1:
        raise NotationError(f"the cube shows 1, 2, 4, 8 and so on, not {value}")
    owners = cube_owners(situation)
    if "cube_owner" not in given:
        if value not in (1, situation.cube.value) and situation.cube.owner is None:
            raise NotationError(f'say who has the cube at {value}, with cube_owner="player" or "opponent"')
        return Cube(value, situation.cube.owner if value > 1 else None)
    if given["cube_owner"] not in owners:
        raise NotationError(f"cube_owner is one of {', '.join(owners)}; not {given['cube_owner']!r}")
    if value == 1 and given["cube_owner"] != "centred":
        raise NotationError("nobody owns a cube that shows 1; give its value too, as in cube=2")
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
    """What is not given stays as it is, as far as the rest allows."""
    if unknown := given.keys() - Conditions.__annotations__.keys():
        raise TypeError(f"a position is set by {', '.join(Conditions.__annotations__)}, not by {min(unknown)!r}")
    situation = situation._replace(cube=_cube(situation, given), result=None)
    return check_possible(situation._replace(stakes=_stakes(situation, given)))
