"""Turns the lines of one game into entries, reading from their positions whose they are."""

import re
from typing import NamedTuple

from bgtools.formats.transcript.cells import play_text, read_cell, read_setup
from bgtools.formats.transcript.endings import RESULTS, settle_ending, without_names
from bgtools.formats.transcript.lines import Line
from bgtools.model.written import UNKNOWN_SIDE, Cell, Entry, Kind, WrittenGame, roll_cell
from bgtools.rules.stakes import LEFT, RIGHT

# Left cells start within a few characters of the margin, right cells some thirty further on.
_RIGHT_COLUMN_FROM = 14
_LEFT_COLUMN_WIDTH = 30
_WIDEST_GAP_IN_A_CELL = 2
_HOP = re.compile(r"\d/\d")


class Layout(NamedTuple):
    lines: list[str]
    margin: int  # the column of the match's `Game` line
    flattened: bool  # runs of blanks were squeezed, as by a web page, so that indents mean nothing

    def text_before(self, entry: Entry) -> str:
        return self.lines[entry.line - 1][: entry.column - 1]

    def side_of_lone_cell(self, entry: Entry) -> int:
        cell, indent = entry.cell, self.text_before(entry)
        # Galaxy puts either player's `Losses` at the margin when the row above is full.
        if self.flattened or not indent or (cell.kind is Kind.LOSE and cell.value and entry.column <= self.margin + 1):
            return UNKNOWN_SIDE
        if len(indent.expandtabs()) - self.margin >= _RIGHT_COLUMN_FROM:
            return RIGHT
        # A single tab may lead to either column. The order of turns then tells, for all but a result.
        return UNKNOWN_SIDE if "\t" in indent and cell.kind not in RESULTS else LEFT

    def is_in_column_of(self, first: Entry, later: Entry) -> bool:
        return not self.flattened and (first.side == RIGHT or later.column - self.margin < _LEFT_COLUMN_WIDTH)

    def shares_cell(self, roll: Entry, result: Entry) -> bool:
        """Whether a result stands in the cell of the roll before it, as in `32: Concedes`."""
        if roll.cell.kind is not Kind.ROLL or result.cell.kind not in RESULTS:
            return False
        gap = self.text_before(result)[roll.column - 1 + len(roll.cell.text) :]
        if len(gap) > _WIDEST_GAP_IN_A_CELL or gap.strip(" "):
            return False
        if result.cell.kind is Kind.LOSE and not result.cell.value and _is_bare(roll.cell):
            return True
        return self.is_in_column_of(roll, result)

    def joined(self, first: Entry, later: Entry) -> Cell | None:
        """One cell for two entries that a gap has parted: prose, or a play with a run of blanks between its hops."""
        if later.cell.kind is not Kind.UNREADABLE:
            return None
        text = self.text_before(later)[first.column - 1 :] + later.cell.text
        if first.cell.kind is Kind.UNREADABLE:
            return Cell(Kind.UNREADABLE, text)
        return cell if self.is_in_column_of(first, later) and (cell := read_cell(text)).hops else None


def _is_bare(roll: Cell) -> bool:
    return not play_text(roll.text)


def _with_sides(entries: list[Entry], layout: Layout) -> list[Entry]:
    """The entries of one row, each with its side. A third cell starts a new row, whose line break was lost."""
    placed = [entries[0]._replace(side=layout.side_of_lone_cell(entries[0]))]
    cell_start = 0  # where in `placed` the latest cell starts
    for entry in entries[1:]:
        last = placed[-1]
        if cell := layout.joined(last, entry):
            placed[-1] = last._replace(cell=cell)
        elif layout.shares_cell(last, entry):
            if last.cell.dice and _is_bare(last.cell):
                placed[-1] = last._replace(cell=roll_cell(last.cell.text, last.cell.dice, None))
            placed.append(entry._replace(side=last.side))
        else:
            answers = entry.cell.kind is Kind.WIN and placed[cell_start].cell.kind is Kind.LOSE
            if answers or cell_start == 0:
                placed[cell_start:] = [earlier._replace(side=LEFT) for earlier in placed[cell_start:]]
            cell_start = len(placed)
            placed.append(entry._replace(side=1 - placed[-1].side))
    return placed


def _row_entries(row: Line, layout: Layout, names: tuple[str, str]) -> list[Entry]:
    """A row's entries with their sides. A result that names its player is that player's, in either column."""
    entries, named_sides = without_names(row.entries, names)
    placed = _with_sides(entries, layout)
    if not named_sides:
        return placed
    return [entry._replace(side=named_sides.get(entry.column, entry.side)) for entry in placed]


def _stands_outside_game(game: WrittenGame, row: Line, layout: Layout, cells_follow: bool) -> bool:
    """Whether prose is a signature or a title, not a bad row: it follows the result, or stands apart at the end."""
    if row.row_number is not None or row.entries[0].cell.kind is not Kind.UNREADABLE:
        return False
    if _HOP.search(layout.lines[row.number - 1]) or any(entry.cell.dice for entry in row.entries):
        return False
    if any(entry.cell.kind is Kind.WIN for entry in game.entries[-2:]):
        return True
    last_line = game.entries[-1].line if game.entries else max(game.line, game.score_line)
    return not cells_follow and row.number > last_line + 1


def read_entries(game: WrittenGame, lines: list[Line], layout: Layout, names: tuple[str, str]) -> None:
    """Fill a game with the entries, comments and missing rows of its lines."""
    entries = game.entries
    last_cells = next((line.number for line in reversed(lines) if line.rule == "row"), 0)
    expected_row, skipped_rows = 1, {}
    for line in lines:
        if line.row_number is not None:
            if line.row_number > expected_row:
                skipped_rows[len(entries)] = expected_row
            expected_row = line.row_number + 1
        if line.has_sides:
            entries += line.entries
        elif line.kind == "setup":
            entries.append(Entry(read_setup(line.text, line.parts), LEFT, line.number, line.column))
        elif line.kind in ("comment", "tag"):
            game.add_comment(line.text.lstrip(";#").strip())
        elif line.entries and not _stands_outside_game(game, line, layout, cells_follow=line.number < last_cells):
            entries += _row_entries(line, layout, names)
    settle_ending(entries, layout.lines)

    if len(entries) > 1 and entries[0].side == UNKNOWN_SIDE and entries[1].side != UNKNOWN_SIDE:
        entries[0] = entries[0]._replace(side=1 - entries[1].side if entries[1].cell.kind is not Kind.WIN else RIGHT)
    if skipped_rows:
        # A row that is merely out of place is not missing, and programs misnumber the row of the result.
        written = {line.row_number for line in lines}
        game.missing_rows = {
            index: number
            for index, number in skipped_rows.items()
            if number not in written and any(entry.cell.kind not in RESULTS for entry in entries[index:])
        }
