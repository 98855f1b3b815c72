"""Writes down what was played by the rule book, as a file would have it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bgtools.formats.transcript.cells import play_cell, word_cell
from bgtools.model.written import Entry, Kind, WrittenGame
from bgtools.rules.game import Action, Beaver, Double, Drop, Move, Resign, Roll, Take
from bgtools.rules.stakes import Situation, Stakes


class Played(NamedTuple):
    """An action that the rule book allowed."""

    before: Situation
    action: Action
    after: Situation


def _entries(played: Played, *, is_last: bool) -> Iterator[Entry]:
    """A skipped turn is not written: the closed board accounts for it in every format."""
    before, action, after = played
    match action:
        case Move() if before.dice:
            yield Entry(play_cell(before.dice, action.hops), before.actor)
        case Roll() if is_last:  # otherwise it is written with whatever follows it
            yield Entry(play_cell(action.dice, None), before.actor)
        case Resign() if before.dice:
            yield Entry(play_cell(before.dice, None), before.actor)
        case Double():
            yield Entry(word_cell(Kind.DOUBLE, 2 * after.cube.value), before.actor)
        case Beaver():
            yield Entry(word_cell(Kind.BEAVER, 2 * after.cube.value), before.actor)
        case Take():
            yield Entry(word_cell(Kind.TAKE), before.actor)
        case Drop():
            yield Entry(word_cell(Kind.DROP), before.actor)
    if after.result:
        yield Entry(word_cell(Kind.WIN, after.result.points), after.result.winner)


def written_game(number: int, stakes: Stakes, course: Sequence[Played]) -> WrittenGame:
    """`course` is the game so far, and may stop anywhere."""
    entries = [entry for n, played in enumerate(course, 1) for entry in _entries(played, is_last=n == len(course))]
    return WrittenGame(number, stakes.score, stakes.crawford, entries=entries)
