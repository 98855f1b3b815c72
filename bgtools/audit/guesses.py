"""Keeps a corrected copy's guesses as guesses, for as long as their marks stand in it."""

from dataclasses import replace

import msgspec

from bgtools.base.printable import counted
from bgtools.model.findings import Code, Finding
from bgtools.model.marks import Guess, guesses
from bgtools.model.replayed import ReplayedGame
from bgtools.model.written import WrittenMatch


def _line(game: ReplayedGame, roll: int) -> int:
    turns = game.turns[roll - 1 :] or game.turns[-1:]
    return game.record.entries[turns[0].entry].line if turns else game.record.line


def _doubted(game: ReplayedGame, guess: Guess, line: int) -> ReplayedGame:
    spans = [(first, last) for number, first, last in guess.inferred if number == game.number]
    turns = tuple(
        msgspec.structs.replace(turn, check_line=line, has_guessed_dice=(game.number, roll) in guess.unknown_dice)
        if any(first <= roll <= last for first, last in spans) and not turn.has_guessed_dice
        else turn
        for roll, turn in enumerate(game.turns, 1)
    )
    spans += [(roll, roll - 1) for number, roll in guess.cubes if number == game.number]
    cube_actions = tuple(
        action._replace(check_line=line) if any(a <= action.before_roll <= b + 1 for a, b in spans) else action
        for action in game.cube_actions
    )
    return replace(game, turns=turns, cube_actions=cube_actions)


def under_marks(record: WrittenMatch, games: list[ReplayedGame]) -> list[ReplayedGame]:
    for guess in guesses(record.comments):
        index = min(guess.game, len(games)) - 1
        line, rolls = _line(games[index], guess.roll), sum(last - first + 1 for _, first, last in guess.inferred)
        for number in {number for number, *_ in (*guess.inferred, *guess.cubes) if number <= len(games)}:
            games[number - 1] = _doubted(games[number - 1], guess, line)
        left = [counted(count, noun) for count, noun in ((rolls, "roll"), (len(guess.cubes), "double")) if count]
        message = "a correction here is a guess" + (f", which leaves {' and '.join(left)} inferred" if left else "")
        note = Finding(Code.GUESS, f"{message}; once it is checked, delete its mark above the match", line)
        games[index] = replace(
            games[index], findings=tuple(sorted((*games[index].findings, note), key=lambda f: f.line))
        )
    return games
