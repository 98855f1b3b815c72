"""A game while it is being written down: replayed exactly as entered, with a mark wherever it does not fit."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bgtools.audit.diagnosis import diagnose
from bgtools.audit.follow import CUBE_ACTIONS
from bgtools.audit.typed_plays import hop_for_each_die
from bgtools.base import limits
from bgtools.errors import BgtoolsError, NotationError
from bgtools.formats.transcript.cells import word_cell
from bgtools.model.written import Cell, Kind
from bgtools.notation.plays import UNSEEN_DICE, checker_stops, short_form
from bgtools.rules.board import Board
from bgtools.rules.game import Roll, Rule, Take, handed_over, step
from bgtools.rules.plays import ROLLS, Dice, Hops, is_shut_out, move_as_written
from bgtools.rules.routes import readings
from bgtools.rules.stakes import BACKGAMMON, LEFT, RIGHT, Result, Situation, seen_by

_ROLLS = (Kind.ROLL, Kind.NO_ROLL)


class Act(NamedTuple):
    """One cell of the score sheet, with what the transcriber has attached to it."""

    cell: Cell
    side: int
    comment: str = ""
    stood: bool = False  # it is an illegal play that stood at the table
    time: float | None = None  # in the video, in seconds
    missing_row: int | None = None  # the number of a row that the file skips just before this act

    @property
    def paths(self) -> tuple[tuple[int, ...], ...]:
        return tuple(checker_stops(self.cell.hops or ()))

    @property
    def is_unplayed(self) -> bool:
        return self.cell.kind is Kind.ROLL and self.cell.hops is None and not self.cell.board


Acts = tuple[Act, ...]


class Course(NamedTuple):
    """What a game's acts lead to."""

    states: list[Situation]  # before each act, and after the last
    misfits: dict[int, str]  # the rule that an act breaks, by its index
    earned: Result | None  # by a pass or the last checker, whatever result is written


def facing(now: Situation, side: int) -> Situation:
    """The situation in which `side` is about to roll. The take of a beaver goes unwritten."""
    if now.offered and isinstance(taken := step(now, Take()), Situation):
        now = taken
    return now if side == now.side else now._replace(board=now.board.flipped(), side=side)


def typed_play(board: Board, dice: Dice, typed: Hops, *, stood: bool, advice: str = "") -> tuple[Hops, bool]:
    """The hops to write down, and whether they are illegal. An illegal play raises, unless it `stood`."""
    try:
        return hop_for_each_die(board, dice, typed, advice=advice), False
    except NotationError:
        if not stood:
            raise
    if not move_as_written(board, typed):
        raise NotationError(f"{short_form(typed)} needs a checker that is not there, or lands on a blocked point")
    return typed, True


def _wrong_turn(now: Situation, act: Act) -> str | None:
    if now.offered and not now.redoubles:
        return Rule.UNANSWERED.value
    if act.side != now.side and not now.is_opening and not is_shut_out(now.board):
        return "it is the other player's turn"
    return None


def _after_roll(now: Situation, cell: Cell) -> tuple[Situation, str | None]:
    literal = cell.board or move_as_written(now.board, cell.hops or ())
    as_written = handed_over(now, literal or now.board)
    if cell.dice is None or cell.dice == UNSEEN_DICE:
        fits = not cell.hops or any(readings(now.board, dice, cell.hops) for dice in ROLLS)
        return as_written, None if fits else "no roll allows this play"
    if cell.hops is None and not cell.board:
        return as_written, "the play is not recorded"
    if not (results := cell.results(now.board)):
        return as_written, diagnose(now.board, cell)[1]
    rolled = step(now, Roll(cell.dice))
    return handed_over(now, results[0]), rolled.value if isinstance(rolled, Rule) else None


def after_act(now: Situation, act: Act) -> tuple[Situation, str | None]:
    """The next situation, and the rule that the act breaks. Even so, it is carried out as far as it can be."""
    cell = act.cell
    if cell.kind is Kind.WIN:
        return now._replace(result=Result(act.side, cell.value), offered=False), None
    if now.result:
        return now, Rule.GAME_OVER.value
    if cell.kind is Kind.SETUP and cell.board:
        return Situation(seen_by(cell.board, act.side), act.side, None, cell.cube or now.cube, now.stakes), None
    if cell.kind in _ROLLS:
        after, misfit = _after_roll(facing(now, act.side), cell)
        return after, _wrong_turn(now, act) or misfit
    if cell.kind not in CUBE_ACTIONS:
        return now, "this cannot be read"
    is_offer = cell.kind is Kind.DOUBLE and not now.offered
    stepped = step(facing(now, act.side) if is_offer else now, CUBE_ACTIONS[cell.kind])
    if isinstance(stepped, Rule):
        return facing(now, act.side)._replace(offered=True) if is_offer else now, stepped.value
    if is_offer:
        return stepped, _wrong_turn(now, act)
    return stepped, None if act.side == now.actor else "it is the other player's turn"


def roller(now: Situation, dice: Dice, side: int) -> int:
    """Who throws these dice: `side`, unless they open the game, where they are the left and the right player's."""
    if not now.is_opening or dice == UNSEEN_DICE:
        return side
    if dice[0] == dice[1]:
        raise NotationError(Rule.OPENING_DOUBLE.value)
    return LEFT if dice[0] > dice[1] else RIGHT


def cube_cell(kind: Kind, after: Situation) -> Cell:
    """A cube action that leads to `after`, with the value that it offers. Raises if no file could hold the score."""
    offered = 2 * after.cube.value if after.offered else 0
    if (0 if after.stakes.length else max(after.stakes.score)) + BACKGAMMON * offered > limits.POINTS:
        raise BgtoolsError(f"this cube could take the score past {limits.POINTS}, the limit")
    return word_cell(kind, offered)


@lru_cache(maxsize=256)
def replay(start: Situation, acts: Acts) -> Course:
    states, misfits, earned = [start], {}, None
    for index, act in enumerate(acts):
        after, misfit = after_act(states[-1], act)
        is_last_roll = act.is_unplayed and all(later.cell.kind is Kind.WIN for later in acts[index + 1 :])
        if misfit and not is_last_roll:
            misfits[index] = misfit
        if act.cell.kind is not Kind.WIN and not states[-1].result:
            earned = after.result
        states.append(after)
    return Course(states, misfits, earned)


def written_result(acts: Acts) -> Result | None:
    return next((Result(act.side, act.cell.value) for act in acts if act.cell.kind is Kind.WIN), None)


def _with_cube_values(start: Situation, old: Acts, new: Acts) -> Iterator[Act]:
    """Doubles and resignations follow the cube, if a change has turned it more or less often."""
    was, now = replay(start, old), replay(start, new)
    factor = now.states[-1].cube.value / was.states[-1].cube.value
    for act, before, after in zip(new, now.states, now.states[1:], strict=False):
        if act.cell.kind in (Kind.DOUBLE, Kind.BEAVER) and after.offered and factor != 1:
            yield act._replace(cell=word_cell(act.cell.kind, 2 * after.cube.value))
        elif act.cell.kind is Kind.WIN and not before.result and factor != 1 and act in old:
            yield act._replace(cell=word_cell(Kind.WIN, max(1, int(act.cell.value * factor))))
        else:
            yield act


def with_due_result(start: Situation, old: Acts, new: Acts) -> Acts:
    """The `new` acts of a game, with its written result brought in line if the change has altered the true one."""
    was, earned = replay(start, old).earned, replay(start, new).earned
    new = tuple(_with_cube_values(start, old, new))
    played, results = ([act for act in new if (act.cell.kind is Kind.WIN) is wanted] for wanted in (False, True))
    if earned and (earned != was or not results):
        cell = word_cell(Kind.WIN, earned.points)
        return *played, (results[0] if results else Act(cell, 0))._replace(cell=cell, side=earned.winner)
    has_lost_its_end = was and not earned and played[-1:] != [act for act in old if act.cell.kind is not Kind.WIN][-1:]
    return tuple(played) if has_lost_its_end else new
