"""The proposers: each offers edits that might explain a reading's trouble. The search finds out which do."""

from collections.abc import Iterator

from bgtools.audit.edits import Cause, Edit
from bgtools.audit.reading import Reading
from bgtools.audit.script import Script
from bgtools.audit.slips import plays, rows, stakes, unwritten

OF_ROWS = (Cause.REPEATED, Cause.WRONG_COLUMN, Cause.ROW_DROPPED)  # such a cell says nothing against the board

_EXCUSES = (plays.other_routes, plays.unrecorded_play, stakes.unstated_rules)
_NEAR = (
    plays.other_dice,
    plays.other_plays,
    rows.repeated_cells,
    rows.wrong_column,
    rows.swaps,
    rows.stray_cell,
    rows.misspelt_word,
    stakes.cube_words,
    unwritten.taken_double,
    stakes.results,
    stakes.scores,
    stakes.lengths,
    stakes.as_written,
)
_FAR = (plays.earlier_plays, unwritten.turn, unwritten.opening, unwritten.row, unwritten.skipped_row)


def excuses(script: Script, reading: Reading) -> Iterator[Edit]:
    return (edit for propose in _EXCUSES for edit in propose(script, reading))


def confirmed(script: Script, reading: Reading) -> Iterator[Edit]:
    """An illegal play that the transcriber has checked, and so needs no other explanation."""
    edits = stakes.as_written(script, reading) if script.is_said_to_have_stood(reading.stop) else ()
    return (edit for edit in edits if edit.cause is Cause.PLAY_STOOD)


def near(script: Script, reading: Reading) -> Iterator[Edit]:
    return (edit for propose in _NEAR for edit in propose(script, reading))


def far(script: Script, reading: Reading) -> Iterator[Edit]:
    return (edit for propose in _FAR for edit in propose(script, reading))
