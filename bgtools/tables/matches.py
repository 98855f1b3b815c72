"""The tables `matches` and `copies`."""

import datetime
import re
from itertools import takewhile

from bgtools.model.findings import Code
from bgtools.model.fingerprints import fingerprint, sketch
from bgtools.model.replayed import ReplayedMatch
from bgtools.rules.stakes import LEFT, RIGHT
from bgtools.tables.columns import InMatch


class MatchRow(InMatch):
    """A row for each match."""

    left: str
    """The left player's name. An empty name becomes `Left`, and two equal names get `(left)` and `(right)`."""
    right: str
    """The right player's name."""
    length: int
    left_score: int
    """The left player's final points, at most `length`."""
    right_score: int
    """The right player's final points."""
    winner: str | None
    """Missing for an unfinished match and a money session."""
    date: datetime.date | None
    event: str | None
    """The file's `Event` tag."""
    round: str | None
    """Its `Round` tag."""
    site: str | None
    """Its `Site` tag."""
    variant: str
    """`backgammon` or `nackgammon`."""
    games: int
    """How many games it has."""
    rolls: int
    """How many rolls, of both players."""
    faults: int
    """How many of its findings are faults."""
    fingerprint: str
    guesses: int | None
    """How many corrections `--fix` marked as guessed."""
    sketch: str | None
    """The hashes by which [copies](methods.md#copies-of-one-match) are recognised."""
    stood: int | None
    """How many of its faults are illegal plays that the record says stood at the table."""
    finished_games: int | None
    """How many of its games have a result."""
    open_rolls: int | None
    """How many rolls follow the last result."""
    ambiguous_date: str | None
    """The date as it is written, where that could be either of two days. `date` is then missing."""
    time: str | None
    """The time of day in its `EventTime` tag, such as `09:30`."""
    analysed_by: str | None
    """The program whose analysis is saved in the file."""


class CopyRow(InMatch):
    """A row for each match that is [left out as a copy](methods.md#copies-of-one-match)."""

    chosen_file: str
    """The file of the copy that counts."""
    chosen_match: int
    """Its number in that file."""
    reason: str
    """Why that one was chosen."""
    difference: str | None
    """The first place where the two differ, in words."""


def _time_of_day(text: str) -> str | None:
    if not (found := re.match(r"\s*([0-9]{1,2})[.:h]([0-9]{2})[.:0-9]*\s*([ap]m)?", text.lower())):
        return None
    hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
    return f"{hour:02}:{found[2]}"


def match_row(match: ReplayedMatch) -> MatchRow:
    record = match.record
    return MatchRow(
        file=match.file,
        match=match.number,
        left=match.names[LEFT],
        right=match.names[RIGHT],
        length=record.rules.length,
        left_score=match.score[LEFT],
        right_score=match.score[RIGHT],
        winner=match.name(match.winner),
        date=record.date,
        event=record.tags.get("Event") or None,
        round=record.tags.get("Round") or None,
        site=record.tags.get("Site") or None,
        variant=record.rules.variant,
        games=len(match.games),
        rolls=sum(len(game.turns) for game in match.games),
        faults=len(match.faults),
        fingerprint=match.archived_fingerprint or fingerprint(match),
        guesses=sum(finding.code is Code.GUESS for game in match.games for finding in game.findings),
        sketch=sketch(match),
        stood=sum(fault.stood for fault in match.faults),
        finished_games=sum(game.winner is not None for game in match.games),
        open_rolls=sum(len(game.turns) for game in takewhile(lambda game: game.winner is None, reversed(match.games))),
        ambiguous_date=record.ambiguous_date,
        time=_time_of_day(record.tags.get("EventTime", "")),
        analysed_by=record.analysed_by,
    )
