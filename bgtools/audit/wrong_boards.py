"""Finds the earlier play that would explain why the real board differs from the recorded one."""

from collections.abc import Iterator

from bgtools.audit.acts import Act, Acts, after_act, facing, replay
from bgtools.formats.transcript.cells import play_cell
from bgtools.model.written import Cell
from bgtools.rules.board import BAR, OFF, Board, pips
from bgtools.rules.plays import ROLLS, dice_to_play, legal_plays
from bgtools.rules.stakes import Situation, seen_by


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


def plays_leading_to(start: Situation, acts: Acts, real: Board) -> Iterator[tuple[int, Act]]:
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
