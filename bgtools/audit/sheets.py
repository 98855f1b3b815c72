"""A game while it is being written down: replayed exactly as entered, with a mark wherever it does not fit."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bgtools.audit.diagnosis import diagnose
from bgtools.audit.typed_plays import hop_for_each_die
from bgtools.errors import NotationError
from bgtools.formats.transcript.cells import play_cell, word_cell
from bgtools.model.written import Cell, Kind
from bgtools.notation.plays import UNSEEN_DICE, checker_stops, short_form
from bgtools.rules.board import BAR, OFF, Board, pips
from bgtools.rules.game import Beaver, Double, Drop, Roll, Rule, Take, handed_over, step
from bgtools.rules.plays import ROLLS, Dice, Hops, dice_to_play, is_shut_out, legal_plays, move_as_written
from bgtools.rules.stakes import Result, Situation, seen_by

CUBE_ACTIONS = {Kind.DOUBLE: Double(), Kind.BEAVER: Beaver(), Kind.TAKE: Take(), Kind.DROP: Drop()}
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
        return as_written, None if literal else "these checkers cannot be moved so"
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


def settled(start: Situation, old: Acts, new: Acts) -> Acts:
    """The `new` acts of a game, with its written result brought in line if the change has altered the true one."""
    was, earned = replay(start, old).earned, replay(start, new).earned
    new = tuple(_with_cube_values(start, old, new))
    played, results = ([act for act in new if (act.cell.kind is Kind.WIN) is wanted] for wanted in (False, True))
    if earned and (earned != was or not results):
        cell = word_cell(Kind.WIN, earned.points)
        return *played, (results[0] if results else Act(cell, 0))._replace(cell=cell, side=earned.winner)
    has_lost_its_end = was and not earned and played[-1:] != [act for act in old if act.cell.kind is not Kind.WIN][-1:]
    return tuple(played) if has_lost_its_end else new


def _shifted(board: Board, shown: Board, real: Board) -> Board | None:
    """`board`, with the difference between the other two added to it."""
    sides = [[n + r - s for n, s, r in zip(*counts, strict=True)] for counts in zip(board, shown, real, strict=True)]
    return Board(*map(bytes, sides)) if min(map(min, sides)) >= 0 else None


def _plays_between(before: Board, after: Board) -> Iterator[Cell]:
    moved = pips(before.mover) - pips(after.mover)
    for dice in ROLLS:
        may_fit = moved == sum(dice_to_play(dice)) or after.mover[OFF] or before.mover[BAR]
        if may_fit and (hops := legal_plays(before, dice).get(after)):
            yield play_cell(dice, hops)


def explanations(start: Situation, acts: Acts, real: Board) -> Iterator[tuple[int, Act]]:
    """Each change to one play after which `acts` leave the `real` board, seen by LEFT, and no more of them misfit.

    Other plays of the same dice come first, then plays of other dice; within each kind, the latest first.
    """
    course = replay(start, acts)
    shown = seen_by(course.states[-1].board, course.states[-1].side)

    def explains(index: int, changed: Act) -> bool:
        now = course.states[index]
        for later, act in enumerate((changed, *acts[index + 1 :]), index):
            now, misfit = after_act(now, act)
            if misfit and later not in course.misfits:
                return False
        return seen_by(now.board, now.side) == real

    with_other_dice = []
    for index, act in reversed([*enumerate(acts)] if shown != real else []):
        if not (dice := act.cell.dice):
            continue
        board = facing(course.states[index], act.side).board
        plays = legal_plays(board, dice).values() if max(dice) <= 6 and min(dice) >= 1 else ()
        same_dice = [act._replace(cell=play_cell(dice, hops), stood=False) for hops in plays]
        if found := [(index, changed) for changed in same_dice if explains(index, changed)]:
            yield from found
            continue
        after = course.states[index + 1]
        if wanted := _shifted(seen_by(after.board, after.side), shown, real):
            plays_of_any_dice = _plays_between(board, seen_by(wanted, act.side))
            with_other_dice += [(index, act._replace(cell=cell, stood=False)) for cell in plays_of_any_dice]
    yield from (found for found in with_other_dice if explains(*found))
