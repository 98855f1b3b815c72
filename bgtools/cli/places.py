"""From the argument of a command to a position: an ID, copied text, a file of such text, or a place in a match."""

import os
from typing import NamedTuple

from bgtools.collection.collection import MatchCollection
from bgtools.collection.loaded import Origin
from bgtools.errors import BgtoolsError, NotationError, ReadError
from bgtools.formats.decoding import decode
from bgtools.game import CubeAction
from bgtools.match import Match
from bgtools.notation.ids import holds_id
from bgtools.parallel.workers import Workers
from bgtools.position import Position
from bgtools.sources.replaying import ReplayedFile


class Place(NamedTuple):
    """In a match file."""

    match: int | None
    game: int | None
    roll: int | None
    cube: bool


def _pasted(text: str, name: str, place: Place) -> Position:
    if any(place):
        raise BgtoolsError(f"{name}: it is one position; --match, --game, --roll and --cube are for match files")
    try:
        return Position(text)
    except NotationError as error:
        raise BgtoolsError(f"{name}: {error}") from None


def _position_text(file: ReplayedFile) -> str | None:
    """A match may quote IDs in its comments, so only a file that is no match counts."""
    if not file.error:
        return None
    try:
        text, _ = decode(file.source.data, file.source.encoding)
    except ReadError:
        return None
    is_one_word = len(text.split()) == 1
    return text if is_one_word or holds_id(text) else None


def decision_in(target: str, place: Place, encoding: str | None) -> tuple[Position, list[str]]:
    """With what a match file records there: a play, "no double", or a double and its answer."""
    is_file = target == "-" or os.path.exists(target)
    if not is_file and (holds_id(target) or "\n" in target or ("." not in target and not any(place))):
        return _pasted(target, "the text" if "\n" in target else target, place), []
    collection = MatchCollection.kept([target], Workers(1), encoding)
    sources = list(collection.sources())
    if len(sources) != 1:
        raise BgtoolsError(f"{target}: give one file, or an XGID, GNU ID or OGID")
    if text := _position_text(collection.inputs.replayed(sources[0])):
        position = _pasted(text, target, place)
        return Position._of(position._situation, position._names, Origin(collection.input_paths)), []
    match = Match(collection.match((sources[0].name, place.match or 1)))
    position, play = match._position_at(place.game or 1, place.roll, cube=place.cube)
    if not place.cube:
        return position, [play] if play else []
    actions = match.games[(place.game or 1) - 1].actions
    made = [action for action in actions if isinstance(action, CubeAction) and action.before_roll == place.roll]
    return position, [action.action for action in made[:2] if not action.inferred] if made else ["no double"]


def position_in(target: str, place: Place, encoding: str | None) -> tuple[Position, str | None]:
    """With the play that a match file records there."""
    position, made = decision_in(target, place, encoding)
    return position, made[0] if made and position.dice else None
