"""A single match."""

import datetime
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar

from bgtools.audit.match import audit_match
from bgtools.audit.resolved import resolved_record
from bgtools.collection.collection import MatchCollection
from bgtools.collection.loaded import LoadedMatch
from bgtools.errors import BgtoolsError
from bgtools.formats.writing import WRITERS, writable_format, write_matches
from bgtools.game import CubeAction, Game, Turn
from bgtools.model.written import Document, WrittenMatch
from bgtools.notation.xgid import check_possible
from bgtools.position import Play, Position
from bgtools.printable import counted, printable
from bgtools.saving import save_text
from bgtools.sources.correcting import corrected
from bgtools.sources.finding import PathLike, Source
from bgtools.sources.replaying import ReplayedFile
from bgtools.tables.findings import FindingRow
from bgtools.tables.matches import MatchRow, match_row

if TYPE_CHECKING:
    from bgtools.analysed import Analysis

Finding = FindingRow
_Item = TypeVar("_Item")
_NO_FILE = "<memory>"
_log = logging.getLogger(__name__)


@dataclass(frozen=True, repr=False)
class Match:
    """An audited match or money session, which never changes. Pairs have the left player first.

    Two are equal if they were loaded from the same place. Copies in other files or formats share a `fingerprint`.
    """

    _loaded: LoadedMatch

    @classmethod
    def _of_record(cls, written: WrittenMatch) -> "Match":
        """A match that never was a file. The record is copied, so that its maker may go on writing it."""
        games = [replace(game, entries=list(game.entries), comments=dict(game.comments)) for game in written.games]
        replayed = replace(audit_match(replace(written, games=games, tags=dict(written.tags))), file=_NO_FILE)
        text, _ = write_matches([resolved_record(replayed)], "json")  # for workers, which are sent bytes
        source = Source(_NO_FILE, text.encode(errors="replace"), encoding="utf-8")
        return cls(LoadedMatch(ReplayedFile(source, Document("json", [replayed.record]), (replayed,)), replayed.names))

    @cached_property
    def _row(self) -> MatchRow:
        return match_row(self._loaded.replayed)

    @property
    def players(self) -> tuple[str, str]:
        return self._loaded.names

    @property
    def length(self) -> int:
        """0 for money play."""
        return self._loaded.replayed.record.rules.length

    @property
    def score(self) -> tuple[int, int]:
        """After the last game."""
        return self._loaded.replayed.score

    @property
    def winner(self) -> str | None:
        """None for money play, and for an unfinished match."""
        return self._row.winner

    @property
    def date(self) -> datetime.date | None:
        return self._row.date

    @property
    def event(self) -> str | None:
        return self._row.event

    @property
    def variant(self) -> str:
        return self._row.variant

    @property
    def tags(self) -> Mapping[str, str]:
        """What the file says of the match, under the names that transcripts use: Event, EventDate, Site."""
        return MappingProxyType(self._loaded.replayed.record.tags)

    @property
    def file(self) -> str:
        return self._loaded.replayed.file

    @property
    def number(self) -> int:
        """Within its file, from 1: the `match` of the tables."""
        return self._loaded.replayed.number

    @property
    def fingerprint(self) -> str:
        """The same for every copy of the match, whatever its file, format or seats."""
        return self._row.fingerprint

    @cached_property
    def games(self) -> tuple[Game, ...]:
        return tuple(Game(self._loaded, number) for number in range(1, len(self._loaded.replayed.games) + 1))

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """Faults and notes, with the columns of the table `findings` as attributes."""
        return tuple(finding for game in self.games for finding in game.findings)

    @property
    def faults(self) -> tuple[Finding, ...]:
        """The findings where the record breaks a rule."""
        return tuple(finding for finding in self.findings if finding.is_fault)

    def dumps(self, format: str = "mat") -> str:
        """The match as "mat", "sgf" or "json". What the format cannot hold is logged."""
        name = writable_format(format.lower().removeprefix("."))
        text, losses = write_matches([resolved_record(self._loaded.replayed)], name)
        for loss in losses:
            _log.warning("%s", printable(f"{self.file}: {loss}"))
        return text

    def save(self, path: PathLike, *, force: bool = False) -> Path:
        """Write the format that the extension names. A file is replaced only with `force`, and an input never."""
        target = self._loaded.origin.guard().checked(path)
        if target.suffix[1:].lower() not in WRITERS:
            raise BgtoolsError(f"{target}: a match is written as {', '.join(f'.{name}' for name in WRITERS)}")
        if target.is_file() and not force:
            raise BgtoolsError(f"{target} exists; force=True overwrites it")
        return save_text(target, self.dumps(target.suffix))

    def fixed(self, *, only_sure: bool = False) -> "Match":
        """The match with the audit's corrections applied and marked, as by `bgtools audit --fix`. No file is changed.

        The rolls that rest on a guess stay `inferred`; `only_sure` applies no guess. Guesses and faults that remain
        are logged, and are among its findings. Only a transcript's faults can be corrected.
        """
        old = self._loaded
        if not old.replayed.faults:
            return self
        outcome = corrected(old.file, only_sure=only_sure)
        if not outcome.is_settled:
            _log.warning("%s", printable(f"{self.file}: {outcome.summary()}"))
        file, origin = outcome.file, replace(old.origin, archive=None)
        return Match(LoadedMatch.cut_from(file, file.matches[old.replayed.place - 1], old.names, origin))

    def analyze(
        self,
        depth: str | None = None,
        *,
        stored: bool = False,
        cache: bool = True,
        progress: bool = True,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> "Analysis":
        """Price every roll and decision, as `Matches.analyze` does."""
        from bgtools.analysed import analysis_of

        workers = self._loaded.origin.workers.unless_given(jobs, scheduler)
        collection = MatchCollection.around(self._loaded, workers)
        return analysis_of(collection, depth, workers, stored=stored, cache=cache, progress=progress)

    def _numbered(self, items: Sequence[_Item], number: int, what: str) -> _Item:
        if not 1 <= number <= len(items):
            raise BgtoolsError(f"{self.file}: there is no {what} {number}; the last is {len(items)}")
        return items[number - 1]

    def _cube_decision(self, game: Game, roll: int) -> Turn | CubeAction:
        """The double before a roll, or else the turn that was taken without one."""
        for action in game.actions:
            if isinstance(action, CubeAction) and (action.action, action.before_roll) == ("double", roll):
                return action
        return self._numbered(game.turns, roll, "roll")

    def _warn_if_inferred(self, action: Turn | CubeAction) -> None:
        if action.inferred:
            line = action._replayed.check_line
            place = f"line {line}" if line else f"game {action.game.number}"
            doubt = "this position is inferred: its board, roll or play rests on a guess"
            _log.warning("%s", printable(f"{self.file}: {doubt}; check {place}"))

    def _warn_if_corrected(self, turn: Turn, roll: int) -> None:
        if turn._replayed.is_mended and not turn.inferred:
            note = f"game {turn.game.number}, roll {roll} is shown as corrected, not as written"
            _log.warning("%s", printable(f"{self.file}: {note}; `bgtools audit` says why"))

    def _position_at(self, game: int, roll: int | None, *, cube: bool) -> tuple[Position, Play | None]:
        """With the left player at the bottom; and the play made there, if it is legal, certain and moves."""
        if cube and roll is None:
            raise BgtoolsError(f"{self.file}: say which roll the cube decision comes before")
        chosen, play = self._numbered(self.games, game, "game"), None
        if roll is None:
            action, position = next(reversed(chosen.actions), None), chosen.position
        elif cube:
            action = self._cube_decision(chosen, roll)
            position = chosen._as_seated(action._situation and action._situation._replace(dice=None))
        else:
            action = turn = self._numbered(chosen.turns, roll, "roll")
            position = chosen._as_seated(turn._situation)
            self._warn_if_corrected(turn, roll)
            if isinstance(made := turn.play, Play) and made.hops and not turn.inferred:
                play = made
        if position is None:
            raise BgtoolsError(f"{self.file}: that position is not known; `bgtools audit` says why")
        check_possible(position._situation)
        if action:
            self._warn_if_inferred(action)
        return position, play

    def _summary(self) -> str:
        (left, right), length = self.players, f"to {self.length}" if self.length else "for money"
        counts = {"game": len(self.games), "fault": len(self.faults), "note": len(self.findings) - len(self.faults)}
        contents = ", ".join(counted(count, noun) for noun, count in counts.items())
        return printable(f"{left} {self.score[0]}-{self.score[1]} {right}, {length}; {contents}")

    def __repr__(self) -> str:
        return f"<Match: {self._summary()}>"

    def _repr_html_(self) -> str:
        def row(tag: str, *values: object) -> str:
            texts = ("" if value is None else escape(printable(str(value))) for value in values)
            return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

        rows = [row("th", "Game", *self.players, "Winner", "Points", "Ending", "Faults")]
        for game in self.games:
            faults = "; ".join(finding.message for finding in game.findings if finding.is_fault)
            rows.append(row("td", game.number, *game.score, game.winner, game.points, game.ending, faults))
        board = self.games[-1]._repr_svg_() if self.games else None
        # The classes keep a notebook from typesetting whatever stands between two dollar signs.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self._summary())}</p>'
            f"<table>{''.join(rows)}</table>{board or ''}</div>"
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Match, (self._loaded,)
