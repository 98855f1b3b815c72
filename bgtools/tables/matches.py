"""The table `matches`."""

import datetime
import re
from itertools import takewhile

from bgtools.copies.choosing import Version
from bgtools.copies.fingerprints import fingerprint
from bgtools.copies.sketches import sketch
from bgtools.formats.tags import ambiguous_date, match_date
from bgtools.model.findings import Code
from bgtools.model.replayed import ReplayedMatch
from bgtools.rules.stakes import LEFT, RIGHT
from bgtools.tables.row import InMatch


class MatchRow(InMatch, frozen=True):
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
    guesses: int | None = None
    """How many corrections `--fix` marked as guessed."""
    sketch: str | None = None
    """The hashes by which [copies](methods.md#copies-of-one-match) are recognised."""
    stood: int | None = None
    """How many of its faults are illegal plays that the record says stood at the table."""
    finished_games: int | None = None
    """How many of its games have a result."""
    open_rolls: int | None = None
    """How many rolls follow the last result."""
    ambiguous_date: str | None = None
    """The date as it is written, where that could be either of two days. `date` is then missing."""

    @property
    def version(self) -> Version:
        defects, is_won = self.faults + (self.guesses or 0) - (self.stood or 0), self.winner is not None
        games = self.games - (not is_won) if self.finished_games is None else self.finished_games
        extent = games, is_won, self.open_rolls or 0
        details = sum(map(bool, (self.date, self.event, not re.fullmatch(r"Player\d+|Left", self.left))))
        key = self.file, self.match
        return Version(key, self.fingerprint, self.sketch or "", defects, self.rolls, extent, details=details)


def match_name(file: str, number: int) -> str:
    return f"{file}, match {number}" if number > 1 else file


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
        date=match_date(record),
        event=record.tags.get("Event") or None,
        round=record.tags.get("Round") or None,
        site=record.tags.get("Site") or None,
        variant=record.rules.variant,
        games=len(match.games),
        rolls=sum(len(game.turns) for game in match.games),
        faults=len(match.faults),
        fingerprint=match.stored_fingerprint or fingerprint(match),
        guesses=sum(finding.code is Code.GUESS for game in match.games for finding in game.findings),
        sketch=sketch(match),
        stood=sum(fault.stood for fault in match.faults),
        finished_games=sum(game.winner is not None for game in match.games),
        open_rolls=sum(len(game.turns) for game in takewhile(lambda game: game.winner is None, reversed(match.games))),
        ambiguous_date=ambiguous_date(record),
    )
