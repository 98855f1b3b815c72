"""Turns and rows that were played, but left out of the record."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import takewhile
from typing import NamedTuple

from bgtools.audit.edits import Cause, Edit
from bgtools.audit.reading import Reading
from bgtools.audit.script import Misfit, Script
from bgtools.audit.slips.plays import awkwardness, may_be_a_wrong_board
from bgtools.errors import NotationError
from bgtools.formats.transcript.cells import play_cell, word_cell
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind
from bgtools.notation.plays import UNSEEN_DICE, parse_play
from bgtools.rules.board import BAR, OFF, Board
from bgtools.rules.game import Rule
from bgtools.rules.plays import ROLLS, Dice, Hops, legal_plays, move_as_written, ways
from bgtools.rules.stakes import LEFT, Situation

_FIRST_PLAYS_TRIED = 12  # of a missing row
_SECOND_PLAYS_TRIED = 25


class _Turn(NamedTuple):
    after: Board
    dice: Dice
    hops: Hops
    throws: int  # of the 36 that could have made it

    def entry(self, side: int) -> Entry:
        """Where other dice would make the same play, it has none."""
        return Entry(play_cell(UNSEEN_DICE if self.throws > ways(self.dice) else self.dice, self.hops), side)

    def tilt(self, before: Board) -> float:
        return awkwardness(before, self.after) + (0.5 if self.throws == 1 else 0.0) - (0.0 if self.hops else 1.0)


def _turns(board: Board, *, is_opening: bool = False) -> list[_Turn]:
    """Every board that some roll can lead to."""
    turns: dict[Board, _Turn] = {}
    for dice in sorted(ROLLS, key=ways, reverse=True)[: 15 if is_opening else None]:
        for after, hops in legal_plays(board, dice).items():
            known = turns.get(after) or _Turn(after, dice, hops, 0)
            turns[after] = known._replace(throws=known.throws + ways(dice))
    return list(turns.values())


def _named_result(board: Board, text: str) -> Board | None:
    """Where unreadable text is a play that only lacks its dice, the board it leads to."""
    try:
        return move_as_written(board, parse_play(text.rpartition(":")[2])) if "/" in text else None
    except NotationError:
        return None


def _inserted(
    cause: Cause, at: int, entry: Entry, board: Board, side: int, *, is_opening: bool = False
) -> Iterator[Edit]:
    for made in _turns(board, is_opening=is_opening):
        yield Edit(cause, at, (made.entry(side), entry), inserted=1, tilt=made.tilt(board))


def turn(script: Script, reading: Reading) -> Iterator[Edit]:
    """Before a cell that is out of turn, or in place of one that says nothing."""
    at, now, entry = reading.stop, reading.state.now, script.entry(reading.stop)
    if not entry or now.offered or now.result or at in script.missing_rows(at):
        return
    if reading.trouble is Misfit.OUT_OF_TURN:
        yield from _inserted(Cause.TURN_DROPPED, at, entry, now.board, now.side)
    takes_a_turn = reading.trouble is Misfit.UNREADABLE and script.side_after(at, now.side) != now.side
    if reading.trouble is Rule.MUST_ROLL or takes_a_turn:
        named = _named_result(now.board, entry.cell.text)
        for made in _turns(now.board):
            tilt = -1.0 if made.after == named else made.tilt(now.board) + (4.0 if named else 0.0)
            cell = made.entry(now.side).cell
            yield Edit(Cause.TURN_DROPPED, at, (entry._replace(cell=cell),), tilt=tilt)


def opening(script: Script, reading: Reading) -> Iterator[Edit]:
    """A game that lacks its first turn looks as if the other player had opened it."""
    at = script.entries_of_game(reading.stop).start
    entry, shows = script.entry(at), reading.trouble in (Rule.OPENING_DOUBLE, Rule.DOUBLE_BEFORE_OPENING)
    if entry and entry.side != UNKNOWN_SIDE and entry.line and (shows or may_be_a_wrong_board(script, reading)):
        yield from _inserted(Cause.OPENING_DROPPED, at, entry, reading.state.start, 1 - entry.side, is_opening=True)


def _own_reach(entries: list[Entry], side: int, checkers: bytes) -> int:
    """How many of the entries fit one player's checkers, whatever the other's are."""
    counts = bytearray(checkers)
    for index, entry in enumerate(entries):
        for start, end, _ in sorted(entry.cell.hops or (), reverse=True):
            if entry.side == side:
                if not counts[start] or (counts[BAR] and start != BAR):
                    return index
                counts[start] -= 1
                counts[end] += 1
            elif OFF < end < BAR and counts[BAR - end]:
                if counts[BAR - end] > 1:
                    return index
                counts[BAR - end] = 0
                counts[BAR] += 1
    return len(entries) + (counts[OFF] == sum(counts))


def _hit_or_not(checkers: bytes, most_hits: int) -> Iterator[bytes]:
    yield checkers
    for point in range(1, BAR) if most_hits else ():
        if checkers[point] == 1:
            struck = bytearray(checkers)
            struck[point], struck[BAR] = 0, struck[BAR] + 1
            yield from _hit_or_not(bytes(struck), most_hits - 1)


def _likeliest(turns: list[_Turn], board: Board, reaches: list[int], count: int) -> tuple[list[_Turn], bool]:
    """Those that fit the most entries, and whether any as good are left out."""
    furthest = max(reaches)
    best = sorted(
        (t for t, reach in zip(turns, reaches, strict=True) if reach == furthest), key=lambda t: t.tilt(board)
    )
    return best[:count], len(best) > count


def _two_turns(at: int, later: list[Entry], now: Situation, side: int) -> Iterator[Edit]:
    """There are too many pairs to try, but each player's own later plays tell much of what that player did."""
    first_reach, second_reach = (cache(partial(_own_reach, later, player)) for player in (side, 1 - side))
    entering = next((e.cell.hops for e in later if e.side == side and e.cell.dice), None) or ()
    entered = sum(hop.start == BAR for hop in entering)
    hits = 2 if entered == len(entering) else min(2, entered)  # a play that only enters may leave more on the bar
    turns = _turns(now.board, is_opening=now.is_opening)
    reaches = [max(map(first_reach, _hit_or_not(made.after.mover, hits))) for made in turns]
    firsts, are_more = _likeliest(turns, now.board, reaches, _FIRST_PLAYS_TRIED)
    for first in firsts:
        board = first.after.flipped()
        turns = _turns(board)
        reaches = [second_reach(made.after.mover) + first_reach(made.after.opponent) for made in turns]
        seconds, are_more_seconds = _likeliest(turns, board, reaches, _SECOND_PLAYS_TRIED)
        for second in seconds:
            yield Edit(
                Cause.ROW_DROPPED,
                at,
                (first.entry(side), second.entry(1 - side), later[0]),
                inserted=2,
                tilt=first.tilt(now.board) + second.tilt(board),
                is_one_of_many=are_more or are_more_seconds,
            )


def taken_double(script: Script, reading: Reading) -> Iterator[Edit]:
    """Where two cells running are empty, and the cube later proves to have been turned."""
    if reading.trouble not in (Misfit.RESULT, Misfit.CUBE_VALUE, Rule.NOT_OWNER):
        return
    for step in reading.steps_back(script.entries_of_game(reading.stop).start + 1):
        previous, entry, now = script.entry(step.at - 1), script.entry(step.at), step.before.now
        if previous and entry and entry.cell.dice and entry.line - previous.line > (entry.side == LEFT):
            double, take = word_cell(Kind.DOUBLE, 2 * now.cube.value), word_cell(Kind.TAKE)
            items = Entry(double, now.side), Entry(take, 1 - now.side), entry
            yield Edit(Cause.CUBE_WORD_DROPPED, step.at, items, inserted=2)


def _row_with_cube(at: int, entry: Entry, now: Situation, side: int) -> Iterator[Edit]:
    take, double = word_cell(Kind.TAKE), word_cell(Kind.DOUBLE, 2 * now.cube.value)
    is_answer = entry.cell.kind in (Kind.TAKE, Kind.DROP)
    if not now.offered and not is_answer:
        yield Edit(Cause.ROW_DROPPED, at, (Entry(double, side), Entry(take, 1 - side), entry), inserted=2)
        return
    for made in _turns(now.board):
        cells = (
            (Entry(take, side), made.entry(1 - side)) if now.offered else (made.entry(side), Entry(double, 1 - side))
        )
        yield Edit(Cause.ROW_DROPPED, at, (*cells, entry), inserted=2, tilt=made.tilt(now.board))


def row(script: Script, reading: Reading) -> Iterator[Edit]:
    """Where the row numbers skip one."""
    for at in script.missing_rows(reading.stop):
        entry = script.entry(at)
        if not entry or at > reading.stop or at in reading.edits_since(at):
            continue
        previous = next((step for step in reading.steps_back() if step.at < at), None)
        now = previous.after.now if previous else reading.state.now
        if now.result:
            continue
        side = LEFT if now.is_opening else now.actor
        yield from _row_with_cube(at, entry, now, side)
        if not now.offered and entry.cell.kind not in (Kind.TAKE, Kind.DROP):
            later = list(takewhile(bool, map(script.entry, range(at, len(script.items)))))
            yield from _two_turns(at, [e for e in later if e], now, side)
