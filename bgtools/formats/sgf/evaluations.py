"""The analysis that GNU Backgammon saves in the properties A, DA and LU.

An evaluation starts with E and a rollout with X. A depth of `2C` is a cubeful 2-ply, which we and XG call 3-ply.
"""

import re

from bgtools.model.saved import SavedChances, SavedCube, SavedPlay
from bgtools.rules.board import Board

_NUMBER = r"-?[0-9]{1,4}(?:[.,][0-9]{1,40})?(?:[eE][-+]?[0-9]{1,3})?"
_CHANCES = rf"(?P<chances>(?: {_NUMBER}){{5}})"
_VERSION = "(?: ver [0-9]+)?"
_DEPTH = "(?P<depth>[0-9])C?"
_PLAYS = (
    re.compile(rf"E{_VERSION}{_CHANCES} (?P<equity>{_NUMBER})(?: {_DEPTH}\b)?"),
    re.compile(rf"X{_VERSION} Score (?P<equity>{_NUMBER})(?: {_NUMBER} Trials [0-9]+ Output{_CHANCES})?"),
)
# Each outcome has five chances, a cubeless equity and a cubeful one.
_NO_DOUBLE = rf"{_CHANCES} {_NUMBER} (?P<no_double>{_NUMBER})"
_DOUBLE_TAKE = rf"(?: {_NUMBER}){{6}} (?P<double_take>{_NUMBER})"
_CUBES = (
    re.compile(rf"E{_VERSION} {_DEPTH}(?: {_NUMBER}){{3}}{_NO_DOUBLE}{_DOUBLE_TAKE}"),
    re.compile(rf"X.{{0,40}}NoDouble Output{_NO_DOUBLE} .{{0,400}}DoubleTake Output{_DOUBLE_TAKE}"),
)


def _real(text: str) -> float:
    return float(text.replace(",", "."))


def _first_match(patterns: tuple[re.Pattern[str], ...], text: str) -> re.Match[str] | None:
    text = " ".join(text.split())
    return next(filter(None, (pattern.match(text) for pattern in patterns)), None)


def _chances(found: re.Match[str]) -> SavedChances | None:
    return [*map(_real, found["chances"].split())] if found["chances"] else None


def _plies(found: re.Match[str]) -> int | None:
    depth = found.groupdict().get("depth")
    return int(depth) + 1 if depth else None


def saved_luck(text: str) -> float | None:
    return _real(text) if re.fullmatch(_NUMBER, text) else None


def saved_play(text: str, after: Board) -> SavedPlay | None:
    """A candidate's evaluation, from the text that follows the letters of its play."""
    found = _first_match(_PLAYS, text)
    return found and SavedPlay(after, _real(found["equity"]), _chances(found), _plies(found))


def saved_cube(text: str, *, in_mwc: bool) -> SavedCube | None:
    if not (found := _first_match(_CUBES, text)):
        return None
    no_double, double_take = _real(found["no_double"]), _real(found["double_take"])
    return SavedCube(no_double, double_take, 1.0, in_mwc, _chances(found), _plies(found))
