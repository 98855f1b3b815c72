"""Writes corrections into a copy of a transcript, each with its mark, and leaves every other byte alone."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from bgtools.audit.follow import CUBE_ACTIONS
from bgtools.formats.transcript.reader import read_transcript
from bgtools.model.findings import CellChange, Change, Correction, Finding, NewRow, ScoreChange
from bgtools.model.marks import Guess, guess_mark, sure_mark
from bgtools.model.replayed import ReplayedMatch
from bgtools.model.written import WrittenMatch

_LINE_WITH_END = re.compile(r"([^\r\n]*)(\r\n|\r|\n|$)")
_EMPTY_ROW = re.compile(r"[\s>]*(?:\d+\))?\s*")
_SCORES = re.compile(r"(.*:\s*)\d+(.*:\s*)\d+(\s*)")
_BYTE_ORDER_MARK = "\ufeff"


def _with_cell(line: str, change: CellChange) -> str:
    """The next cell keeps its column where there is room."""
    start = change.column - 1
    line = line.ljust(start)
    rest = line[start + len(change.old) :]
    following = rest.lstrip(" ")
    if following.strip() and not following.startswith("\t"):
        rest = " " * max(1, len(rest) - len(following) + len(change.old) - len(change.new)) + following
    return (line[:start] + change.new + rest) if rest.strip() or change.new else line[:start].rstrip()


class _Copy:
    """The lines of a text, under their old numbers, with any that are added above each."""

    def __init__(self, text: str) -> None:
        found = _LINE_WITH_END.findall(text)
        self.ends, self.newline = [end for _, end in found], found[0][1] or "\n"
        self.lines: list[list[str]] = [[body] for body, _ in found]

    def apply(self, change: Change) -> None:
        lines = self.lines[change.line - 1]
        if isinstance(change, NewRow):
            lines.insert(-1, change.text)
            if change.line > 1 and not "".join(self.lines[change.line - 2]).strip():
                self.lines[change.line - 2].clear()  # the row was blanked out, not removed
        elif isinstance(change, ScoreChange):
            lines[-1] = _SCORES.sub(rf"\g<1>{change.new[0]}\g<2>{change.new[1]}\3", lines[-1])
        else:
            lines[-1] = _with_cell(lines[-1], change)

    def drop_if_empty(self, line: int) -> None:
        if self.lines[line - 1] and _EMPTY_ROW.fullmatch(self.lines[line - 1][-1]):
            self.lines[line - 1].pop()

    def new_numbers(self) -> list[int]:
        """For each old line, and one more, the new number of the first line in its place."""
        numbers = [0, 1]
        for lines in self.lines:
            numbers.append(numbers[-1] + len(lines))
        return numbers

    def text(self) -> str:
        return "".join(
            self.newline.join(lines) + end for lines, end in zip(self.lines, self.ends, strict=True) if lines
        )


def _guess(match: WrittenMatch, correction: Correction, numbers: list[int]) -> Guess:
    """`match` is the corrected one. Whole rows are in doubt, as a correction may move their cells."""
    changed = {change.line for change in correction.changes}
    # An added row or cell is in doubt itself; a score or heading has no rolls on its line.
    spans = [(numbers[line], numbers[line + 1] - 1) for line in sorted(correction.doubtful_lines | changed)]
    first, last = numbers[min(changed)], numbers[max(changed) + 1] - 1
    column = min(change.column if isinstance(change, CellChange) else 0 for change in correction.changes)
    inferred, unknown, cubes, place = [], [], [], (1, 1)
    for number, game in enumerate(match.games, 1):
        rolls = [entry for entry in game.entries if entry.cell.dice]
        lines = [entry.line for entry in rolls]
        doubtful = sorted({n + 1 for a, b in spans for n in range(bisect_left(lines, a), bisect_right(lines, b))})
        for _, run in groupby(enumerate(doubtful), lambda pair: pair[1] - pair[0]):
            run_of_rolls = [roll for _, roll in run]
            inferred.append((number, run_of_rolls[0], run_of_rolls[-1]))
        for index, entry in enumerate(game.entries):
            if entry.cell.kind in CUBE_ACTIONS and any(a <= entry.line <= b for a, b in spans):
                roll = 1 + sum(bool(earlier.cell.dice) for earlier in game.entries[:index])
                cubes += (
                    [] if {roll - 1, roll} & {*doubtful} else [(number, roll)]
                )  # beside a roll, it shares its doubt
        if game.line <= first:
            places = [(entry.line, entry.column + len(entry.cell.text)) for entry in rolls]
            place = number, bisect_left(places, (first, column)) + 1
        for side in correction.sides_with_open_dice:
            own = [n for n, entry in enumerate(rolls, 1) if first <= entry.line <= last and entry.side == side]
            unknown += [(number, roll) for roll in own[:1]]
    return Guess(*place, tuple(inferred), tuple(unknown), tuple(dict.fromkeys(cubes)))


def _marks(match: WrittenMatch, faults: Sequence[Finding], numbers: list[int]) -> Iterator[str]:
    for fault in faults:
        assert fault.correction
        guess, changes = _guess(match, fault.correction, numbers), fault.correction.changes
        what = "; ".join(change.in_words for change in changes)
        yield (
            sure_mark(guess.game, guess.roll, what)
            if fault.correction.is_sure
            else guess_mark(guess, what, fault.rivals)
        )


def mendable(match: ReplayedMatch, *, only_sure: bool) -> list[Finding]:
    return [fault for fault in match.faults if fault.correction and (fault.correction.is_sure or not only_sure)]


def apply_corrections(text: str, matches: Sequence[ReplayedMatch], *, only_sure: bool = False) -> str:
    start = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
    copy, faults = _Copy(text[len(start) :]), [mendable(match, only_sure=only_sure) for match in matches]
    changes = [change for own in faults for fault in own if fault.correction for change in fault.correction.changes]
    if not changes:
        return text
    # Cells are taken out first and then changed from right to left, so that none moves the column of one to come.
    for change in sorted(changes, key=lambda c: (bool(c.new), -c.column) if isinstance(c, CellChange) else (True, 0)):
        copy.apply(change)
    for change in changes:
        copy.drop_if_empty(change.line)
    numbers, corrected = copy.new_numbers(), read_transcript(copy.text())[0]
    for match, own in zip(matches, faults, strict=True):
        # GNU Backgammon warns of a comment inside a game, so the marks stand above the match.
        record, heading = corrected[match.place - 1], match.record.heading
        shares_a_heading = match.place > 1 and corrected[match.place - 2].heading == record.heading
        line = heading[0] if heading and not shares_a_heading else match.record.games[0].line
        marks = [f"; {mark}" for mark in _marks(record, own, numbers)]
        is_set_apart = line == 1 or "".join(copy.lines[line - 2]).strip()[:1] in ("", ";")
        copy.lines[line - 1][:0] = marks if is_set_apart or not marks else ["", *marks]
    return start + copy.text()
