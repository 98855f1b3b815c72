"""Turns an edit of the search into a correction: its words, and the changes that put it into a transcript."""

import re
from collections.abc import Iterator

from bgtools.audit.edits import Cause, Edit
from bgtools.audit.script import Heading, ScoreLine, Script
from bgtools.formats.transcript.cells import play_text
from bgtools.model.corrections import CellChange, Change, Correction, NewRow, ScoreChange, Verb
from bgtools.model.written import Cell, Entry, Kind
from bgtools.notation.plays import roll_text
from bgtools.rules.board import BAR
from bgtools.rules.stakes import LEFT, RIGHT

_NUMBERED_BAR_OR_OFF = re.compile(r"\b25/|/0\b")
_NAMED_BAR_OR_OFF = re.compile(r"bar/|/off", re.I)
_USUAL_COLUMNS = (6, 34)
_BETWEEN_CELLS = "   "


def _spelt_like(script: Script, at: int, cell: Cell, written: Cell | None = None) -> str:
    """The cell in the game's own style. Hops that were written keep their order, so that it differs least."""
    if not cell.dice or cell.hops is None:
        return cell.text
    if written and written.hops == cell.hops:
        return f"{cell.text[:2]}: {play_text(written.text)}".rstrip()
    spans = enumerate((written.hops or ()) if written else ())
    order = {key: n for n, hop in spans for key in (max(hop[:2]), -min(hop[:2]) - 1)}
    hops = sorted(cell.hops, key=lambda hop: order.get(hop.start, order.get(-hop.end - 1, len(order))))
    if any(later.end == hop.start for n, hop in enumerate(hops) for later in hops[n + 1 :]):
        hops = list(cell.hops)
    texts = " ".join(entry.cell.text for entry in script.game(at).entries)
    numbers = bool(_NUMBERED_BAR_OR_OFF.search(texts)) and not _NAMED_BAR_OR_OFF.search(texts)
    return roll_text(cell.dice, sorted(hops, key=lambda hop: hop.start != BAR), numbers=numbers)


def _column(script: Script, at: int, side: int) -> int:
    columns = (entry.column for entry in script.game(at).entries[1:] if entry.side == side and entry.cell.dice)
    return next(columns, _USUAL_COLUMNS[side])


def _cells_in_words(entries: list[Entry]) -> str:
    """Text that is no notation may be a private note, so an instruction does not repeat it."""
    return " and ".join(
        "the unreadable text" if cell.garbled or cell.kind is Kind.UNREADABLE else f'"{cell.text}"'
        for cell in (entry.cell for entry in entries)
    )


def _place(line: int, column: int = 0) -> str:
    return f" at line {line}" + (f", column {column}" if column else "") if line else ""


def _correction(verb: Verb, words: str, old: list[Entry], new: list[str], changes: list[Change]) -> Correction:
    line, column = changes[0].line, changes[0].column if isinstance(changes[0], CellChange) else 0
    old_text, new_text = _BETWEEN_CELLS.join(entry.cell.text for entry in old), _BETWEEN_CELLS.join(new)
    return Correction(verb, f"{verb} {words}", line, column, old_text, new_text, tuple(changes) if line else ())


def _replacement(entry: Entry, text: str) -> Correction:
    words = f'{_cells_in_words([entry])} with "{text}"{_place(entry.line, entry.column)}'
    change = CellChange(entry.line, entry.column, entry.cell.text, text)
    return _correction(Verb.REPLACE, words, [entry], [text], [change])


def _insertions(script: Script, at: int, cells: dict[int, str], following: Entry) -> Iterator[Change]:
    """Put `cells`, by side, into the empty cells beside their neighbours, or else on a row of their own."""
    previous, line, row = script.entry(at - 1), following.line, dict(cells)
    left, right = (_column(script, at, side) for side in (LEFT, RIGHT))
    if previous and previous.line == line and RIGHT in row:  # the following cell moves down a row
        yield CellChange(line, following.column, following.cell.text, row[RIGHT])
        line, row[RIGHT] = line + 1, following.cell.text
    else:
        if next(iter(cells)) == RIGHT and previous and previous.side == LEFT:
            yield CellChange(previous.line, right, "", row.pop(RIGHT))
        if [*cells][-1] == LEFT and following.side == RIGHT:
            yield CellChange(line, left, "", row.pop(LEFT))
    if row:
        label = f"{number}) " if (number := script.missing_rows(at).get(at)) else ""
        text = f"{label.rjust(left - 1)}{row.get(LEFT, '').ljust(right - left - 1)} {row.get(RIGHT, '')}"
        yield NewRow(line, text.rstrip())


def _addition(script: Script, at: int, added: list[Entry], following: Entry) -> Correction:
    cells = {entry.side: _spelt_like(script, at, entry.cell) for entry in added}
    what = " and ".join(f'"{text}" for {script.names[side]}' for side, text in cells.items())
    if not following.line:
        texts = _BETWEEN_CELLS.join(cells.values())
        return Correction(Verb.ADD, f"add {what} before {_cells_in_words([following])}", 0, 0, "", texts, ())
    first, *_ = changes = list(_insertions(script, at, cells, following))
    if isinstance(first, CellChange):
        where = (f" before {_cells_in_words([following])}" if first.old else "") + _place(first.line, first.column)
    else:
        where = f" as a new row above line {first.line}"
    return _correction(Verb.ADD, what + where, [], [*cells.values()], changes)


def _swap(script: Script, edit: Edit, old: list[Entry], new: list[Entry]) -> Correction:
    """`new` has the cells of `old`, each with the line and side that it moves to."""
    written, meant = ({(entry.line, entry.side): entry for entry in entries} for entries in (old, new))
    changes: list[Change] = []
    for line, side in sorted(written.keys() | meant.keys()):
        was, text = written.get((line, side)), meant[line, side].cell.text if (line, side) in meant else ""
        changes.append(
            CellChange(line, was.column if was else _column(script, edit.at, side), was.cell.text if was else "", text)
        )
    first, last = old[0].line, old[-1].line
    if edit.cause is Cause.ROWS_SWAPPED:
        words = (
            f"the rows at lines {first} and {last}"
            if old[0].column
            else f"the rows of {_cells_in_words([old[0], old[-1]])}"
        )
    elif not old[0].column:
        words = "the players of " + " through ".join(
            dict.fromkeys(_cells_in_words([entry]) for entry in (old[0], old[-1]))
        )
    else:
        words = "the two columns" + (_place(first) if first == last else f" from line {first} to line {last}")
    texts = [entry.cell.text for entry in new] if len(new) == 2 else []
    return _correction(Verb.SWAP, words, old, texts, changes)


def _of_a_heading(script: Script, old: Heading | ScoreLine, new: Heading | ScoreLine) -> Correction | None:
    if isinstance(new, Heading):
        line, column, text = script.record.heading or (0, 0, f"{script.record.rules.length} point match")
        return _replacement(Entry(Cell(Kind.SETUP, text), LEFT, line, column), f"{new.rules.length} point match")
    if not (isinstance(old, ScoreLine) and old.score and new.score and new.game):
        return None
    was, due, line = *(f"the score {a}-{b}" for a, b in (old.score, new.score)), new.game.score_line
    changes = (ScoreChange(line, new.score),) if line else ()
    return Correction(Verb.REPLACE, f"replace {was} with {due}{_place(line)}", line, 0, was, due, changes)


def correction_for(script: Script, edit: Edit) -> Correction | None:
    written = script.items[edit.at : edit.at + edit.replaced]
    old, new = ([item for item in items if isinstance(item, Entry)] for items in (written, edit.items))
    if not isinstance(written[0], Entry):
        return None if isinstance(edit.items[0], Entry) else _of_a_heading(script, written[0], edit.items[0])
    if edit.inserted:
        return _addition(script, edit.at, new[: edit.inserted], old[0])
    if not new:
        changes: list[Change] = [CellChange(entry.line, entry.column, entry.cell.text, "") for entry in old]
        return _correction(Verb.DELETE, _cells_in_words(old) + _place(old[0].line, old[0].column), old, [], changes)
    if not edit.origins:
        return _replacement(old[0], _spelt_like(script, edit.at, new[0].cell, old[0].cell))
    swap, neighbours = _swap(script, edit, old, new), (script.entry(edit.at - 1), script.entry(edit.at + 1))
    has_no_room = len(old) == 1 and any(other and other.line == old[0].line != 0 for other in neighbours)
    return None if has_no_room else swap
