"""The ways to end a game that a cell alone does not explain: `Bo resigns`, a `Wins` in no column, bare dice."""

import re
from collections.abc import Sequence

from bgtools.formats.transcript.cells import read_cell, read_last_dice
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind

RESULTS = (Kind.WIN, Kind.LOSE)


def _named_at_end(text: str, names: Sequence[str]) -> tuple[int, str] | None:
    """The side of the one player whose name, or else first or last name, ends a text; and what precedes the name."""
    for words in (slice(None), slice(1), slice(-1, None)):
        found = [
            (side, text[: name.start()].rstrip())
            for side, full_name in enumerate(names)
            if full_name and (name := re.search(rf"(?i)(?<!\S){re.escape(' '.join(full_name.split()[words]))}$", text))
        ]
        if found:
            return found[0] if len(found) == 1 else None
    return None


def without_names(row: Sequence[Entry], names: Sequence[str]) -> tuple[list[Entry], dict[int, int]]:
    """A row without the players' names before its results; and the side that each named, by the result's column."""
    entries: list[Entry] = []
    sides = {}
    for entry in row:
        before = entries[-1].cell if entries and entry.cell.kind in RESULTS else None
        is_spoilt = before and (before.kind is Kind.UNREADABLE or before.garbled)
        if before and is_spoilt and (named := _named_at_end(before.text, names)):
            sides[entry.column], rest = named
            spoilt = entries.pop()
            if rest:
                entries.append(Entry(read_cell(rest), spoilt.side, spoilt.line, spoilt.column))
        entries.append(entry)
    return entries, sides


def settle_ending(entries: list[Entry], lines: Sequence[str]) -> None:
    """Read a game's last cell as dice if it can be, and give a `Wins` in no column to the player who did not lose."""
    if [entry.cell.kind for entry in entries[-2:]] == [Kind.LOSE, Kind.WIN]:
        loss, win = entries[-2:]
        if win.side == UNKNOWN_SIDE != loss.side:
            entries[-1] = win._replace(side=1 - loss.side)
    for index in reversed(range(len(entries))):
        last = entries[index]
        if last.cell.kind in RESULTS:
            continue
        # Two digits alone on a line may be a page number.
        is_doubtful = last.cell.kind is Kind.UNREADABLE and lines[last.line - 1].strip() != last.cell.text
        if is_doubtful and (roll := read_last_dice(last.cell.text)):
            entries[index] = last._replace(cell=roll)
        return
