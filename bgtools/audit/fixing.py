"""Writes corrections into a copy of a transcript, each with its mark, and leaves every other byte alone."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, groupby

from bgtools.audit.follow import CUBE_ACTIONS
from bgtools.formats.transcript.reader import read_transcript
from bgtools.model.corrections import CellChange, Correction, EditedText
from bgtools.model.findings import Finding
from bgtools.model.marks import Guess, guess_mark, sure_mark
from bgtools.model.replayed import ReplayedMatch
from bgtools.model.written import WrittenMatch


def _guess(match: WrittenMatch, correction: Correction, doubtful_lines: frozenset[int], numbers: list[int]) -> Guess:
    """What a guess leaves in doubt, in the corrected `match`. That is whole rows, as a correction may move cells."""
    changed = {change.line for change in correction._changes}
    # An added row or cell is in doubt itself; a score or heading has no rolls on its line.
    spans = [(numbers[line], numbers[line + 1] - 1) for line in sorted(doubtful_lines | changed)]
    first = numbers[min(changed)]
    column = min(change.column if isinstance(change, CellChange) else 0 for change in correction._changes)
    inferred, cubes, place = [], [], (1, 1)
    for number, game in enumerate(match.games, 1):
        rolls = [entry for entry in game.entries if entry.cell.dice]
        lines, places = [entry.line for entry in rolls], [(e.line, e.column + len(e.cell.text) - 1) for e in rolls]
        doubtful = sorted({n + 1 for a, b in spans for n in range(bisect_left(lines, a), bisect_right(lines, b))})
        for _, run in groupby(enumerate(doubtful), lambda pair: pair[1] - pair[0]):
            run_of_rolls = [roll for _, roll in run]
            inferred.append((number, run_of_rolls[0], run_of_rolls[-1]))
        for entry in game.entries:
            if entry.cell.kind in CUBE_ACTIONS and any(a <= entry.line <= b for a, b in spans):
                roll = bisect_left(places, (entry.line, entry.column)) + 1
                if {roll - 1, roll}.isdisjoint(doubtful):  # beside a roll in doubt, it needs no mention
                    cubes.append((number, roll))
        if game.line <= first:
            place = number, bisect_left(places, (first, column)) + 1
    return Guess(*place, tuple(inferred), (), tuple(dict.fromkeys(cubes)))


def _mark(match: WrittenMatch, fault: Finding, numbers: list[int]) -> str:
    correction = fault.correction
    assert correction
    guess, old, new = _guess(match, correction, fault.doubtful_lines, numbers), correction.old, correction.new
    done = {"add": f'"{new}" was added', "delete": f'"{old}" was removed', "replace": f'"{old}" became "{new}"'}
    what = done.get(correction.edit, f'"{old}" changed places')
    described = zip(fault.rivals, correction.rivals, strict=True)  # without line numbers, which the copy changes
    rivals = [text if text == rival.new else f"{rival.new or rival.edit} elsewhere" for text, rival in described]
    return sure_mark(guess.game, guess.roll, what) if correction.is_sure else guess_mark(guess, what, rivals)


def mendable(match: ReplayedMatch, *, only_sure: bool) -> list[Finding]:
    """The faults whose corrections `--fix` makes."""
    return [f for f in match.faults if f.is_fixable and f.correction and (f.correction.is_sure or not only_sure)]


def apply_corrections(text: str, matches: Sequence[ReplayedMatch], *, only_sure: bool = False) -> str:
    faults = [mendable(match, only_sure=only_sure) for match in matches]
    changes = [change for own in faults for fault in own if fault.correction for change in fault.correction._changes]
    if not changes:
        return text
    copy = EditedText(text, changes)
    numbers = [0, *accumulate(map(len, copy.lines), initial=1)]  # by old line: the new number of the first in its place
    corrected = read_transcript(str(copy))[0]
    for match, own in zip(matches, faults, strict=True):
        # GNU Backgammon warns of a comment inside a game, so the marks stand above the match.
        record, heading = corrected[match.place - 1], match.record.heading
        shares_a_heading = match.place > 1 and corrected[match.place - 2].heading == record.heading
        line = heading[0] if heading and not shares_a_heading else match.record.games[0].line
        marks = [f"; {_mark(record, fault, numbers)}" for fault in own]
        is_set_apart = line == 1 or "".join(copy.lines[line - 2]).strip()[:1] in ("", ";")
        copy.lines[line - 1][:0] = marks if is_set_apart or not marks else ["", *marks]
    return str(copy)
