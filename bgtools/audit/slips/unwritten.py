"""Turns and rows that were played, but left out of the record."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from bgtools.audit import edits
from bgtools.audit.edits import Cause, Edit
from bgtools.audit.reading import Reading
from bgtools.audit.script import Misfit, Script
from bgtools.audit.slips.needs import Needs, needs_back_from
from bgtools.audit.slips.plays import awkwardness, may_be_a_wrong_board
from bgtools.errors import NotationError
from bgtools.formats.transcript.cells import play_cell, word_cell
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind
from bgtools.notation.plays import UNSEEN_DICE, parse_play
from bgtools.rules.board import BAR, Board, pips
from bgtools.rules.game import Rule
from bgtools.rules.plays import ROLLS, Dice, Hops, legal_plays, move_as_written, ways
from bgtools.rules.stakes import LEFT, Situation

# How many first plays of a missing row are tried, and how many second plays after each.
_TRIED_AT_A_GAP = 12, 25
_TRIED_WITHOUT_A_GAP = 3, 3
_PLACES_TRIED = 6  # for a row that left no gap
_MOST_MENDED = 10  # shortfalls of one player's checkers, by four hops and two hits
_USUAL_LEAD = 10  # pips, of a player who doubles


class _Turn(NamedTuple):
    after: Board
    dice: Dice
    hops: Hops
    throws: int  # of the 36 that could have made it

    def entry(self, side: int) -> Entry:
        """The turn as an entry, with `??` for dice if others would make the same play."""
        return Entry(play_cell(UNSEEN_DICE if self.throws > ways(self.dice) else self.dice, self.hops), side)

    def tilt(self, before: Board) -> float:
        rarity = edits.ONLY_ONE_THROW if self.throws == 1 else 0.0
        return awkwardness(before, self.after) + rarity + (0.0 if self.hops else edits.NO_MOVE)


def _turns(board: Board, *, is_opening: bool = False) -> list[_Turn]:
    """Every board that some roll can lead to."""
    turns: dict[Board, _Turn] = {}
    for dice in sorted(ROLLS, key=ways, reverse=True)[: 15 if is_opening else None]:
        for after, hops in legal_plays(board, dice).items():
            known = turns.get(after) or _Turn(after, dice, hops, 0)
            turns[after] = known._replace(throws=known.throws + ways(dice))
    return list(turns.values())


def _named_result(board: Board, text: str) -> Board | None:
    """The board that unreadable text leads to, if it is a play that only lacks its dice."""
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
    """Propose a turn before a cell that is out of turn, or in place of one that says nothing."""
    at, now, entry = reading.stop, reading.state.now, script.entry(reading.stop)
    if not entry or now.offered or now.result or at in script.missing_rows(at):
        return
    if reading.trouble is Misfit.OUT_OF_TURN:
        yield from _inserted(Cause.TURN_DROPPED, at, entry, now.board, now.side)
    takes_a_turn = reading.trouble is Misfit.UNREADABLE and script.side_after(at, now.side) != now.side
    if reading.trouble is Rule.MUST_ROLL or takes_a_turn:
        named = _named_result(now.board, entry.cell.text)
        for made in _turns(now.board):
            tilt = (
                edits.THE_PLAY_NAMED if made.after == named else made.tilt(now.board) + edits.ANOTHER_PLAY * bool(named)
            )
            yield Edit(Cause.TURN_DROPPED, at, (entry._replace(cell=made.entry(now.side).cell),), tilt=tilt)


def opening(script: Script, reading: Reading) -> Iterator[Edit]:
    """Propose an opening turn. A game that lacks it looks as if the other player had opened."""
    at = script.entries_of_game(reading.stop).start
    entry, shows = script.entry(at), reading.trouble in (Rule.OPENING_DOUBLE, Rule.DOUBLE_BEFORE_OPENING)
    if entry and entry.side != UNKNOWN_SIDE and entry.line and (shows or may_be_a_wrong_board(script, reading)):
        yield from _inserted(Cause.OPENING_DROPPED, at, entry, reading.state.start, 1 - entry.side, is_opening=True)


def _hit_or_not(checkers: bytes, most_hits: int) -> Iterator[bytes]:
    yield checkers
    for point in range(1, BAR) if most_hits else ():
        if checkers[point] == 1:
            struck = bytearray(checkers)
            struck[point], struck[BAR] = 0, struck[BAR] + 1
            yield from _hit_or_not(bytes(struck), most_hits - 1)


def _likeliest(turns: list[_Turn], board: Board, shortfalls: list[int], *, must_fit: bool) -> list[_Turn]:
    """The turns with the least shortfall, the best plays first."""
    least = 0 if must_fit else min(shortfalls)
    return sorted(
        (t for t, shortfall in zip(turns, shortfalls, strict=True) if shortfall == least), key=lambda t: t.tilt(board)
    )


def _two_turns(cause: Cause, at: int, entry: Entry, now: Situation, needs: tuple[Needs, Needs]) -> Iterator[Edit]:
    """Propose the pairs of turns before `entry` that best meet the needs of the later plays."""
    side, must_fit = LEFT if now.is_opening else now.side, cause is Cause.ROW_SKIPPED
    own, other = needs[side], needs[1 - side]
    most_firsts, most_seconds = _TRIED_WITHOUT_A_GAP if must_fit else _TRIED_AT_A_GAP
    turns = _turns(now.board, is_opening=now.is_opening)
    shortfalls = [min(map(own.shortfall, _hit_or_not(made.after.mover, min(own.most[BAR], 2)))) for made in turns]
    firsts = _likeliest(turns, now.board, shortfalls, must_fit=must_fit)
    firsts.sort(key=lambda made: other.shortfall(made.after.opponent))
    for first in firsts[:most_firsts]:
        board = first.after.flipped()
        turns = _turns(board)
        shortfalls = [other.shortfall(made.after.mover) + own.shortfall(made.after.opponent) for made in turns]
        seconds = _likeliest(turns, board, shortfalls, must_fit=must_fit)
        untried = at if len(firsts) > most_firsts or len(seconds) > most_seconds else None
        for second in seconds[:most_seconds]:
            items, tilt = (first.entry(side), second.entry(1 - side), entry), first.tilt(now.board) + second.tilt(board)
            yield Edit(cause, at, items, inserted=2, tilt=tilt, untried_from=untried)


def _double(now: Situation) -> Entry:
    return Entry(word_cell(Kind.DOUBLE, 2 * now.cube.value), now.side)


def taken_double(script: Script, reading: Reading) -> Iterator[Edit]:
    """Propose a double and its take: where empty cells or a gap show a place, or else before any roll."""
    if reading.trouble not in (Misfit.RESULT, Misfit.CUBE_VALUE, Rule.NOT_OWNER):
        return
    found, gaps = [], script.missing_rows(reading.stop)
    for step in reading.steps_back(script.entries_of_game(reading.stop).start + 1):
        previous, entry, now = script.entry(step.at - 1), script.entry(step.at), step.before.now
        if previous and entry and entry.cell.kind in (Kind.ROLL, Kind.NO_ROLL) and now.cube.owner != 1 - now.side:
            has_room = entry.line - previous.line > (entry.side == LEFT) and previous.side != UNKNOWN_SIDE
            # A double in the right column and its take below leave a gap after the next roll.
            shows = has_room or step.at in gaps or (entry.side != LEFT and step.at + 1 in gaps)
            tilt = edits.TIE_BREAK * min(abs(pips(now.board.opponent) - pips(now.board.mover) - _USUAL_LEAD), 30)
            items = _double(now), Entry(word_cell(Kind.TAKE), 1 - now.side), entry
            cause = Cause.CUBE_DROPPED if shows else Cause.CUBE_SKIPPED
            found.append(Edit(cause, step.at, items, inserted=2, tilt=tilt))
    yield from [edit for edit in found if edit.cause is Cause.CUBE_DROPPED] or found


def _row_with_a_cube_word(cause: Cause, at: int, entry: Entry, now: Situation) -> Iterator[Edit]:
    """A take and the play after it, or a play and the double that `entry` answers."""
    for made in _turns(now.board):
        if now.offered:
            cells = Entry(word_cell(Kind.TAKE), now.actor), made.entry(now.side)
        else:
            cells = made.entry(now.side), _double(now)._replace(side=1 - now.side)
        yield Edit(cause, at, (*cells, entry), inserted=2, tilt=made.tilt(now.board))


def row(script: Script, reading: Reading) -> Iterator[Edit]:
    """Propose a row wherever the numbering skips one."""
    for at in script.missing_rows(reading.stop):
        entry = script.entry(at)
        if not entry or at > reading.stop or at in reading.edits_since(at):
            continue
        previous = next((step for step in reading.steps_back() if step.at < at), None)
        now = previous.after.now if previous else reading.state.now
        if now.offered or entry.cell.kind in (Kind.TAKE, Kind.DROP):
            yield from _row_with_a_cube_word(Cause.ROW_DROPPED, at, entry, now)
        elif not now.result:
            yield from _two_turns(Cause.ROW_DROPPED, at, entry, now, next(needs_back_from(script, at))[1])


def skipped_row(script: Script, reading: Reading) -> Iterator[Edit]:
    """Propose a row where the numbers run on, at places from which two plays can meet the needs of all later ones."""
    stop, entry, start = reading.stop, script.entry(reading.stop), script.board_set_at(reading.stop)
    if not entry or any(at <= stop for at in script.missing_rows(stop)):
        return
    if reading.trouble is Rule.NO_OFFER or (reading.state.now.offered and entry.side == reading.state.now.actor):
        yield from _row_with_a_cube_word(Cause.ROW_SKIPPED, stop, entry, reading.state.now)
    earlier = (other.parent for other in reading.since(start) if other.parent and other.edit and other.edit.is_slip)
    if [r for r in (reading, *earlier) if r.stop >= start and may_be_a_wrong_board(script, r)] != [reading]:
        return  # it would have shown at the first sign of a wrong board
    states = {step.at: step.before.now for step in reading.steps_back(start)} | {stop: reading.state.now}
    places = [
        (at, following, now, needs)
        for at, needs in needs_back_from(script, stop)
        if (following := script.entry(at)) and following.side == LEFT == (now := states[at]).side
        if not (now.offered or now.result) and all(map(_is_within_reach, needs, now.board))
    ]
    for n in {n * (len(places) - 1) // (_PLACES_TRIED - 1) for n in range(_PLACES_TRIED) if places}:
        for edit in _two_turns(Cause.ROW_SKIPPED, *places[n]):
            edit.untried_from, edit.tilt = places[-1][0], edit.tilt * edits.TIE_BREAK
            yield edit


def _is_within_reach(needs: Needs, checkers: bytes) -> bool:
    """A quick test of whether one play might meet the needs. No checker moves backwards unless it is hit."""
    spare = accumulate(n - fewest for n, fewest in zip(checkers[::-1], needs.fewest[::-1], strict=True))
    return needs.shortfall(checkers) <= _MOST_MENDED and min(spare) >= -min(needs.most[BAR] + 1, 2)
