"""Finds the position that a user points at: as text, in a file of such text, or at a place in a match."""

import logging
import os
from collections.abc import Sequence
from typing import NamedTuple, TypeVar, Unpack

from bgtools.api.actions import CubeAction, Turn
from bgtools.api.game import Game
from bgtools.api.match import Match
from bgtools.api.position import Play, Position
from bgtools.base.parallel.workers import Workers
from bgtools.base.printable import printable
from bgtools.base.saving import OverwriteGuard, PathLike
from bgtools.dataset.opening import opened
from bgtools.dataset.replaying import ReplayedFile
from bgtools.errors import BgtoolsError, NotationError, ReadError, whole_number
from bgtools.formats.decoding import decode
from bgtools.model.priced import NO_DOUBLE
from bgtools.notation.conditions import Conditions
from bgtools.notation.positions import holds_position
from bgtools.notation.xgid import check_possible

_Item = TypeVar("_Item")
_log = logging.getLogger(__name__)


class Place(NamedTuple):
    """A position, with what a match file surely records there: a play, "no double", or a double and its answer."""

    position: Position
    played: tuple[str, ...] = ()
    stored: Turn | CubeAction | None = None  # with `stored=True`: the decision, as the file's own analysis priced it

    def at(self, **conditions: Unpack[Conditions]) -> "Place":
        """The place with these conditions of `Position.at`. What was played is kept while it is among the choices."""
        if not conditions:
            return self
        old, new = self.position, self.position.at(**conditions)
        is_same_choice = (old.turn, old.dice, old.can_double) == (new.turn, new.dice, new.can_double)
        return Place(new, self.played if is_same_choice else ())


def _numbered(match: Match, items: Sequence[_Item], number: int, what: str) -> _Item:
    if not 1 <= number <= len(items):
        raise BgtoolsError(f"{match.file}: there is no {what} {number}; the last is {len(items)}")
    return items[number - 1]


def _warn_of_doubt(match: Match, action: Turn | CubeAction, *, shows_the_play: bool) -> None:
    if action.inferred:
        line = action._priced.check_line
        place = f"line {line}" if line else f"game {action.game.number}"
        doubt = "this position is inferred: its board, roll or play rests on a guess"
        _log.warning("%s", printable(f"{match.file}: {doubt}; check {place}"))
    elif shows_the_play and isinstance(action, Turn) and action._turn.turn.is_mended:
        note = f"game {action.game.number}, roll {action.number} is shown as corrected, not as written"
        _log.warning("%s", printable(f"{match.file}: {note}; `bgtools audit` says why"))


def _cube_decision(match: Match, game: Game, roll: int) -> tuple[Turn | CubeAction, tuple[str, ...]]:
    made = [action for action in game.actions if isinstance(action, CubeAction) and action.before_roll == roll][:2]
    if not made:
        return _numbered(match, game.turns, roll, "roll"), (NO_DOUBLE,)
    return made[0], tuple(action.action for action in made if not action.inferred)


def place_in(match: Match, game: int, roll: int | None, *, cube: bool) -> Place:
    """The position at a roll, or at the cube decision before it; without a `roll`, where the game stops."""
    chosen, played = _numbered(match, match.games, game, "game"), tuple[str, ...]()
    if roll is None and cube:
        raise BgtoolsError(f"{match.file}: say which roll the cube decision comes before")
    if roll is None:
        action, position = next(reversed(chosen.actions), None), chosen.position
    elif cube:
        action, played = _cube_decision(match, chosen, roll)
        position = chosen._as_seated(action._priced.situation and action._priced.situation._replace(dice=None))
    else:
        action = turn = _numbered(match, chosen.turns, roll, "roll")
        position = chosen._as_seated(turn._priced.situation)
        played = (play,) if isinstance(play := turn.play, Play) and play.hops and not turn.inferred else ()
    if position is None:
        raise BgtoolsError(f"{match.file}: that position is not known; `bgtools audit` says why")
    check_possible(position._situation)
    if action:
        _warn_of_doubt(match, action, shows_the_play=roll is not None and not cube)
    return Place(position, played)


def _saved_decision(match: Match, game: int, roll: int | None, *, cube: bool) -> Turn | CubeAction:
    """The decision here as the file's analysis priced it; of a double and its answer, the costlier."""
    if roll is None:
        raise BgtoolsError(f"{match.file}: say which roll's stored analysis you want")
    decisions = match.analyze(stored=True, progress=False, jobs=1)[0].games[game - 1].decisions
    here = [one for one in decisions if one._priced.roll == roll and isinstance(one, CubeAction) == cube]
    if not (priced := [one for one in here if one.alternatives]):
        raise BgtoolsError(f"{match.file}: the file's analysis prices no choice here; leave out --stored")
    return max(priced, key=lambda decision: decision.loss or 0)


def _pasted(text: str, name: str, *, is_placed: bool) -> Position:
    if is_placed:
        raise BgtoolsError(f"{name}: it is one position; only a match file has games, rolls and a stored analysis")
    try:
        return Position(text)
    except NotationError as error:
        raise BgtoolsError(f"{name}: {error}") from None


def _position_text(file: ReplayedFile) -> str | None:
    """The file's text if it holds a position and is no match, which might quote IDs in its comments."""
    if not file.error:
        return None
    try:
        text, _ = decode(file.source.data, file.source.encoding)
    except ReadError:
        return None
    is_one_word = len(text.split()) == 1
    return text if is_one_word or holds_position(text) else None


def locate(
    target: PathLike,
    game: int | None = None,
    roll: int | None = None,
    *,
    before_roll: int | None = None,
    match: int | None = None,
    encoding: str | None = None,
    stored: bool = False,
) -> Place:
    """The position in a text that `Position` takes, in a file of such text, or at a place in a match file.

    `before_roll` is the cube decision before that roll. Without either roll, it is where the game stops.
    """
    for name, number in (("game", game), ("roll", roll), ("before_roll", before_roll), ("match", match)):
        if number is not None:
            whole_number(number, name, 1)
    text, is_placed = os.fspath(target), any((game, roll, before_roll, match, stored))
    if roll and before_roll:
        raise BgtoolsError("give a roll, or the roll that a cube decision comes before, but not both")
    is_file = text == "-" or os.path.exists(text)
    if not is_file and (holds_position(text) or "\n" in text or ("." not in text and not is_placed)):
        return Place(_pasted(text, "the position" if len(text.split()) > 1 else text, is_placed=is_placed))
    dataset = opened([text], Workers(1), encoding)
    if sum(len(store.names) for store in dataset.stores) != 1:
        raise BgtoolsError(f"{text}: give one file, or a position as an ID, a point list or a diagram")
    (file,) = dataset.files()
    if content := _position_text(file):
        position = _pasted(content, text, is_placed=is_placed)
        return Place(Position._of(position._situation, position._names, OverwriteGuard([os.path.abspath(text), text])))
    found = Match._in(dataset, (file.source.name, match or 1))
    game, roll, cube = game or 1, roll or before_roll, bool(before_roll)
    place = place_in(found, game, roll, cube=cube)
    return place._replace(stored=_saved_decision(found, game, roll, cube=cube)) if stored else place
