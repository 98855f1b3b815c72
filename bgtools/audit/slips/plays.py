"""Slips in a roll's dice or hops."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import islice

from bgtools.audit import edits
from bgtools.audit.edits import Cause, Edit
from bgtools.audit.reading import Reading
from bgtools.audit.script import Grip, Misfit, Script, Step
from bgtools.formats.transcript.cells import play_cell
from bgtools.model.written import Cell, Entry, Kind
from bgtools.notation.plays import UNSEEN_DICE, roll_text, short_form
from bgtools.rules.board import BAR, HOME_TOP, OFF, Board, has_finished, is_race
from bgtools.rules.game import Rule
from bgtools.rules.plays import FACES, ROLLS, Dice, Hops, legal_plays
from bgtools.rules.routes import plan_routes, readings

_TURNS_TO_LOOK_BACK = 80
_OF_A_PLAY = (Rule.ILLEGAL_PLAY, Rule.NO_SUCH_DIE, Rule.OPENING_DOUBLE, Misfit.NO_PLAY)


def awkwardness(before: Board, after: Board) -> float:
    """A crude dislike of blots and love of points, hits and bearing off; well under the cost of any slip."""

    def merit(board: Board) -> float:
        mover = board.mover
        if is_race(before):
            return 2.0 * mover[OFF] - sum(n * (1 + point // 7) for point, n in enumerate(mover) if point > HOME_TOP)
        points = sum(1.5 if 3 < point < 9 else 1.0 for point in range(1, BAR) if mover[point] > 1)
        return points - 0.7 * mover[1:BAR].count(1) + 2.0 * board.opponent[BAR] + 0.5 * mover[OFF]

    return max(-edits.MOST_FOR_MERIT, min(edits.MOST_FOR_MERIT, edits.PER_MERIT * (merit(before) - merit(after))))


def _slip(board: Board, cell: Cell, meant: Board, meant_hops: Hops) -> tuple[Cause, float]:
    """What turns the play that reaches `meant` into this cell, with its tilt."""
    if cell.garbled and cell.dice:
        spellings = (roll_text(cell.dice, meant_hops), f"{cell.text[:3]} {short_form(meant_hops)}")
        likeness = max(SequenceMatcher(None, cell.text.lower()[:80], text).ratio() for text in spellings)
        return Cause.PLAY_GARBLED, edits.UNLIKE_THE_TEXT * (1 - likeness)
    if not cell.hops:
        return Cause.PLAY_DROPPED if cell.text.rstrip().endswith(":") else Cause.PLAY_CALLED_IMPOSSIBLE, 0.0
    change = [a - b for a, b in zip(meant.mover, board.mover, strict=True)]
    for start, end, _ in cell.hops:
        change[start] += 1
        change[end] -= 1
    sources, targets = [p for p, n in enumerate(change) if n < 0], [p for p, n in enumerate(change) if n > 0]
    moved, spans = sum(n for n in change if n > 0), [hop[:2] for hop in cell.hops]
    is_unfinished = any(route.spare for route in cell.routes)
    if len(sources) == len(targets) == 1:
        (source,), (target,) = sources, targets
        if (target, source) in spans and source > target and moved % 2 == 0:
            return Cause.HOP_BACKWARDS, 0.0
        if is_unfinished and source > target:
            return Cause.HOP_DROPPED, edits.PER_CHECKER_MOVED * (moved - 1)
        if (target, source) in spans:
            return Cause.HOP_ADDED, 0.0
        if any(source == end or target == start for start, end in spans):
            distance = min(abs(source - target) - 1, 3)
            return Cause.POINT_MISTYPED, edits.PER_POINT_OFF * distance + edits.PER_CHECKER_MISTYPED * (moved - 1)
    # A hop that was misread leaves two points with a checker too many, or four if it is one of a pair.
    is_pair = len(sources) <= 2 and len(targets) <= 2 and 1 not in map(abs, change)
    if meant_hops and (moved <= 2 or is_pair):
        return Cause.HOP_MISREAD, edits.PER_CHECKER_MOVED * max(moved - 2, 0)
    return Cause.PLAY_MISREAD, edits.PER_CHECKER_MISREAD * max(moved - 3, 0)


def _replaced(cause: Cause, at: int, entry: Entry, dice: Dice, hops: Hops, tilt: float = 0.0) -> Edit:
    return Edit(cause, at, (entry._replace(cell=play_cell(dice, hops)),), tilt=tilt)


def _troubled_roll(script: Script, reading: Reading) -> tuple[Entry, Dice] | None:
    entry = script.entry(reading.stop)
    if not entry or not entry.cell.dice or entry.cell.board or reading.trouble not in _OF_A_PLAY:
        return None
    return None if is_cut_off(script, reading.stop) else (entry, entry.cell.dice)


def is_cut_off(script: Script, at: int) -> bool:
    """A record that stops in a half-written play was cut off, and no correction can supply what is lost."""
    entry = script.entry(at)
    return bool(entry and entry.cell.garbled and script.entry(at + 1) is None and not script.next_score(at))


def other_dice(script: Script, reading: Reading) -> Iterator[Edit]:
    if not (troubled := _troubled_roll(script, reading)) or (hops := troubled[0].cell.hops) is None:
        return
    entry, written = troubled
    for roll in ROLLS:
        dice = max(roll, roll[::-1], key=lambda dice: (dice[0] == written[0]) + (dice[1] == written[1]))
        if plan_routes(dice, hops) and readings(reading.state.now.board, dice, hops):
            cause = Cause.DIE_MISTYPED if set(dice) & set(written) else Cause.DICE_MISTYPED
            yield _replaced(cause, reading.stop, entry, dice, hops)


def _plays_of_troubled_roll(script: Script, reading: Reading) -> Iterator[tuple[Entry, Dice, Board, Hops]]:
    if not (troubled := _troubled_roll(script, reading)):
        return
    rolls = ROLLS if troubled[1] == UNSEEN_DICE else [troubled[1]] * all(die in FACES for die in troubled[1])
    plays = {after: hops for dice in rolls for after, hops in legal_plays(reading.state.now.board, dice).items()}
    yield from ((*troubled, *play) for play in plays.items())


def _is_unrecorded(cell: Cell) -> bool:
    return cell.hops is None and not cell.garbled and not cell.is_marked_illegal


def other_plays(script: Script, reading: Reading) -> Iterator[Edit]:
    board = reading.state.now.board
    for entry, dice, after, hops in _plays_of_troubled_roll(script, reading):
        if not _is_unrecorded(entry.cell):
            cause, tilt = _slip(board, entry.cell, after, hops)
            yield _replaced(cause, reading.stop, entry, dice, hops, tilt + awkwardness(board, after))


def unrecorded_play(script: Script, reading: Reading) -> Iterator[Edit]:
    board = reading.state.now.board
    for entry, dice, after, hops in (
        _plays_of_troubled_roll(script, reading) if reading.trouble is Misfit.NO_PLAY else ()
    ):
        if _is_unrecorded(entry.cell):
            yield _replaced(Cause.UNRECORDED_PLAY, reading.stop, entry, dice, hops, awkwardness(board, after))


def may_be_a_wrong_board(script: Script, reading: Reading) -> bool:
    """True for a trouble that other checkers might cure."""
    entry, now = script.entry(reading.stop), reading.state.now
    if entry is None or reading.state.grip is Grip.LOST:
        return False
    if reading.trouble is Rule.GAME_OVER:
        return has_finished(now.board.opponent) and not reading.state.ending
    if reading.trouble is Misfit.OUT_OF_TURN:  # the other player may have been shut out
        return bool(now.board.mover[BAR]) and not now.offered
    return reading.trouble is Rule.MUST_ROLL or (reading.trouble is Rule.ILLEGAL_PLAY and bool(entry.cell.routes))


def fits_only_its_dice(script: Script, reading: Reading) -> bool:
    """True for a trouble with a play that is whole in itself, which makes it a strong sign of a wrong board."""
    entry = script.entry(reading.stop)
    return bool(entry and reading.trouble is Rule.ILLEGAL_PLAY and any(not route.spare for route in entry.cell.routes))


def _earlier_rolls(script: Script, reading: Reading) -> Iterator[tuple[Step, Entry]]:
    if not may_be_a_wrong_board(script, reading):
        return
    for step in islice(reading.steps_back(script.entries_of_game(reading.stop).start), _TURNS_TO_LOOK_BACK):
        entry = step.item
        if not isinstance(entry, Entry) or entry.cell.kind is Kind.SETUP:
            return
        if entry.cell.roll and step.after is not step.before:
            yield step, entry


def other_routes(script: Script, reading: Reading) -> Iterator[Edit]:
    """Earlier plays that can be read another way."""
    for step, entry in _earlier_rolls(script, reading):
        if (dice := entry.cell.dice) and len(entry.cell.routes) > 1 and len(entry.cell.hops or ()) == 1:
            board = step.before.now.board
            for after in entry.cell.results(board)[1:]:
                yield _replaced(Cause.OTHER_ROUTE, step.at, entry, dice, legal_plays(board, dice)[after])


def _cannot_help(script: Script, reading: Reading, side: int, change: dict[int, int]) -> bool:
    """Whether the play in trouble would still be illegal with this change to `side`'s checkers."""
    now, entry = reading.state.now, script.entry(reading.stop)
    if reading.trouble is not Rule.ILLEGAL_PLAY or entry is None:
        return False
    checkers = [n + change.get(point, 0) for point, n in enumerate(now.board[side != now.side])]
    if min(checkers) < 0:
        return True
    board = now.board._replace(**{"mover" if side == now.side else "opponent": bytes(checkers)})
    return not entry.cell.results(board)


def earlier_plays(script: Script, reading: Reading) -> Iterator[Edit]:
    """Earlier plays that were legal as written, but not what was played."""
    landed_on: tuple[set[int], set[int]] = (set(), set())  # each side's points, by the other's later plays
    for step, entry in _earlier_rolls(script, reading):
        board, side, written = step.before.now.board, step.before.now.side, step.after.now.board.flipped()
        landed_on[1 - side].update(BAR - end for route in entry.cell.routes for _, end, _ in route.steps)
        if entry is not script.items[step.at] or not (dice := entry.cell.dice):
            continue
        for after, hops in legal_plays(board, dice).items():
            change = {
                point: a - b for point, (a, b) in enumerate(zip(after.mover, written.mover, strict=True)) if a != b
            }
            if after == written or sum(map(abs, change.values())) > 8:
                continue
            is_lasting = after.opponent == written.opponent and landed_on[side].isdisjoint(change)
            if not (is_lasting and _cannot_help(script, reading, side, change)):
                cause, tilt = _slip(board, entry.cell, after, hops)
                cause = Cause.PLAY_MISREAD if cause is Cause.PLAY_MISREAD else Cause.HOP_MISREAD
                tilt += awkwardness(written, after) + edits.TIE_BREAK * (reading.stop - step.at)
                yield _replaced(cause, step.at, entry, dice, hops, tilt)
