"""Comments that the audit reads: the marks of a corrected copy, and of a play that stood. See docs/findings.md."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bgtools.base.printable import printable

VERSION = 1
STOOD_MARK = "illegal play, stood"
_STOOD = re.compile(r"(?i)\W*(illegal( play| move)?\W+)?((it|that|which|but|the play) )?(stood|stands|condoned)\W*")
_NUMBER = "[1-9][0-9]{0,4}"
_GUESS = re.compile(rf"\s*Guess \(bgtools mark [0-9]+\) at game ({_NUMBER}) roll ({_NUMBER})([^:]*)")
_INFERRED = re.compile(rf"game ({_NUMBER}) rolls ({_NUMBER})-({_NUMBER}) inferred")
_UNKNOWN_DICE = re.compile(rf"game ({_NUMBER}) roll ({_NUMBER}) dice unknown")
_CUBE = re.compile(rf"game ({_NUMBER}) cube before roll ({_NUMBER}) inferred")
_LONGEST_DETAIL = 1_000


class Guess(NamedTuple):
    """Games and rolls count from 1, as in the tables."""

    game: int
    roll: int
    inferred: tuple[tuple[int, int, int], ...]  # a game, and its first and last roll in doubt
    unknown_dice: tuple[tuple[int, int], ...]  # a game and a roll
    cubes: tuple[tuple[int, int], ...]  # a game, and the roll that the cube actions in doubt precede


def says_stood(comment: str) -> bool:
    """Whether a line of the comment says that an illegal play stood at the table."""
    return any(len(line) < 80 and _STOOD.fullmatch(line) for line in comment.splitlines())


def sure_mark(game: int, roll: int, what: str) -> str:
    return f"Corrected (bgtools mark {VERSION}) at game {game} roll {roll}: {printable(what[:_LONGEST_DETAIL])}."


def guess_mark(guess: Guess, what: str = "", rivals: Sequence[str] = ()) -> str:
    parts = [f"Guess (bgtools mark {VERSION}) at game {guess.game} roll {guess.roll}"]
    parts += [f"game {game} rolls {first}-{last} inferred" for game, first, last in guess.inferred]
    parts += [f"game {game} roll {roll} dice unknown" for game, roll in guess.unknown_dice]
    parts += [f"game {game} cube before roll {roll} inferred" for game, roll in guess.cubes]
    detail = f"{what}; or perhaps {' or '.join(dict.fromkeys(rivals))}" if rivals else what or "the record was changed"
    return f"{', '.join(parts)}: {printable(detail[:_LONGEST_DETAIL])}. Check it, then delete this line."


def _rolls(pattern: re.Pattern[str], text: str) -> tuple[tuple[int, int], ...]:
    return tuple((int(game), int(roll)) for game, roll in pattern.findall(text))


def guesses(comments: Iterable[str]) -> Iterator[Guess]:
    for line in (line for comment in comments for line in comment.splitlines()):
        if found := _GUESS.match(line):
            inferred = tuple((int(game), int(a), int(b)) for game, a, b in _INFERRED.findall(found[3]))
            yield Guess(
                int(found[1]), int(found[2]), inferred, _rolls(_UNKNOWN_DICE, found[3]), _rolls(_CUBE, found[3])
            )
