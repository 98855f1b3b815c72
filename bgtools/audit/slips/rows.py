"""Cells and rows that are repeated, out of place, or no notation."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import takewhile

from bgtools.audit import edits
from bgtools.audit.edits import Cause, Edit
from bgtools.audit.reading import Reading
from bgtools.audit.script import Misfit, Script
from bgtools.audit.slips.plays import may_be_a_wrong_board
from bgtools.formats.transcript.cells import read_cell
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind
from bgtools.rules.game import Rule

_WORDS = ("Doubles", "Takes", "Drops", "Beavers", "Wins", "Passes", "Accepts", "Resigns")
_NEARBY = 3  # entries: where the board is not at fault, a misplaced cell shows at once
_ROWS_APART = 3  # at most, for two that are swapped
_LONGEST_RUN = 12  # rows with their columns swapped, unless they reach the end of the game
_NO_TURNS = (Kind.WIN, Kind.LOSE, Kind.SETUP)

_Row = list[tuple[int, Entry]]  # its entries, each with its place


def _repeats(script: Script, at: int, count: int) -> bool:
    pairs = [(script.entry(at + n - count), script.entry(at + n)) for n in range(count)]
    return all(a and b and a.cell.text == b.cell.text and a.side == b.side for a, b in pairs)


def _moved(cause: Cause, rows: list[_Row], tilt: float) -> Edit:
    origins, entries = zip(*(cell for row in rows for cell in row), strict=True)
    return Edit(cause, min(origins), entries, len(entries), tilt=tilt, origins=origins)


def _in_other_columns(row: _Row) -> _Row:
    return [(at, entry._replace(side=1 - entry.side)) for at, entry in reversed(row)]


def _on_line_of(row: _Row, other: _Row) -> _Row:
    return [(at, entry._replace(line=other[0][1].line)) for at, entry in row]


def _rows(script: Script, at: int) -> list[_Row]:
    """The rows of play since the board was set, as far as sides are known. Without columns, turns pair up as rows."""
    rows: list[_Row] = []
    for place in range(script.board_set_at(at), script.entries_of_game(at).stop):
        if not (entry := script.entry(place)) or entry.side == UNKNOWN_SIDE or entry.cell.kind in _NO_TURNS:
            break
        left = rows[-1][-1][1] if rows else entry
        if left.side < entry.side and (left.line == entry.line or not entry.column):
            rows[-1].append((place, entry))
        else:
            rows.append([(place, entry)])
    return rows


def _first_suspect(script: Script, reading: Reading) -> int:
    start = script.entries_of_game(reading.stop).start
    return start if may_be_a_wrong_board(script, reading) else max(start, reading.stop - _NEARBY)


def repeated_cells(script: Script, reading: Reading) -> Iterator[Edit]:
    for at in range(_first_suspect(script, reading), reading.stop + 1):
        yield from (Edit(Cause.REPEATED, at, (), count) for count in (1, 2) if _repeats(script, at, count))


def wrong_column(script: Script, reading: Reading) -> Iterator[Edit]:
    """The opening play is legal in either column, so its slip shows only in the next."""
    start = script.entries_of_game(reading.stop).start
    for at in {reading.stop, start if reading.stop == start + 1 else reading.stop}:
        if reading.trouble is Misfit.OUT_OF_TURN and (entry := script.entry(at)) and entry.side != UNKNOWN_SIDE:
            yield _moved(Cause.WRONG_COLUMN, [_in_other_columns([(at, entry)])], -edits.TIE_BREAK * (at == start))


def _swapped_columns(rows: list[_Row], *, may_run_on: bool) -> Iterator[Edit]:
    """Propose swapping the columns of the first row, and of runs of full rows that start with it."""
    run = rows if may_run_on else rows[:1]
    swapped = [_in_other_columns(row) for row in takewhile(lambda row: len(row) == 2, run)]
    for count, ((_, left), (_, right)) in enumerate(swapped, 1):
        if left.cell.text != right.cell.text and (count <= _LONGEST_RUN or count == len(swapped)):
            of_one = 0.0 if left.cell.dice and right.cell.dice else edits.CUBE_WORD_FITS
            tilt = of_one if count == 1 else edits.SEVERAL_ROWS_FIT + edits.TIE_BREAK * count
            yield _moved(Cause.COLUMNS_SWAPPED, swapped[:count], tilt)


def swaps(script: Script, reading: Reading) -> Iterator[Edit]:
    """Two rows that have changed places, and rows whose two cells have."""
    first, rows = _first_suspect(script, reading), _rows(script, reading.stop)
    for n, row in enumerate(rows):
        at = row[0][0]
        if not (first <= row[-1][0] and at <= reading.stop):
            continue
        is_near = reading.stop - at <= 2 * _ROWS_APART + 1
        yield from _swapped_columns(rows[n:], may_run_on=is_near)
        for between, other in enumerate(rows[n + 1 : n + 1 + (_ROWS_APART if is_near else 1)]):
            order = [_on_line_of(other, row), *rows[n + 1 : n + 1 + between], _on_line_of(row, other)]
            if len(row) == 2 and (len(other) == 2 or n == 0):  # any other half row is likelier to lack a turn
                yield _moved(Cause.ROWS_SWAPPED, order, edits.ROWS_APART * between)


def stray_cell(script: Script, reading: Reading) -> Iterator[Edit]:
    if reading.trouble is Misfit.UNREADABLE:
        yield Edit(Cause.STRAY_TEXT, reading.stop, ())
    elif reading.trouble in (Misfit.OUT_OF_TURN, Rule.NO_OFFER) and not _repeats(script, reading.stop, 1):
        yield Edit(Cause.STRAY_CELL, reading.stop, ())


def misspelt_word(script: Script, reading: Reading) -> Iterator[Edit]:
    if reading.trouble is Misfit.UNREADABLE and (entry := script.entry(reading.stop)):
        word, _, rest = entry.cell.text[:100].partition(" ")
        for known in get_close_matches(word.capitalize(), _WORDS, 1, 0.7):
            if (cell := read_cell(f"{known} {rest}".strip())).kind is not Kind.UNREADABLE:
                yield Edit(Cause.WORD_MISSPELT, reading.stop, (entry._replace(cell=cell),))
