"""A single match."""

import datetime
import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from bgtools.api.game import Finding, Game
from bgtools.audit.resolved import resolved_record
from bgtools.base.printable import counted, printable
from bgtools.base.saving import OverwriteGuard, PathLike, save_text
from bgtools.dataset.correcting import corrected
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.opening import alone
from bgtools.dataset.replaying import ReplayedFile
from bgtools.errors import BgtoolsError
from bgtools.formats.writing import WRITERS, writable_format, write_matches
from bgtools.model.priced import PricedMatch
from bgtools.model.replayed import MatchKey, ReplayedMatch
from bgtools.tables.matches import MatchRow, match_row

if TYPE_CHECKING:
    from bgtools.api.analysis import Analysis
    from bgtools.editor.widget import MatchEditor

_log = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False, repr=False)
class Match:
    """An audited match or money session, which never changes. Pairs have the left player first.

    Two are equal if they were loaded from the same place. Copies in other files or formats share a `fingerprint`.
    """

    _dataset: Dataset
    _file: ReplayedFile  # with this match alone

    @classmethod
    def _in(cls, dataset: Dataset, key: MatchKey) -> "Match":
        return cls(dataset, dataset.file_of(key))

    @property
    def _replayed(self) -> ReplayedMatch:
        return self._file.matches[0]

    @cached_property
    def _priced(self) -> PricedMatch:
        return self._dataset.priced(self._file)

    @property
    def _guard(self) -> OverwriteGuard:
        return self._dataset.guard

    @cached_property
    def _row(self) -> MatchRow:
        return match_row(self._replayed)

    @property
    def players(self) -> tuple[str, str]:
        return self._replayed.names

    @property
    def length(self) -> int:
        """The points that win the match; 0 for money play."""
        return self._replayed.record.rules.length

    @property
    def score(self) -> tuple[int, int]:
        """The score after the last game."""
        return self._replayed.score

    @property
    def winner(self) -> str | None:
        """The winner's name; None for money play, and for an unfinished match."""
        return self._row["winner"]

    @property
    def date(self) -> datetime.date | None:
        return self._row["date"]

    @property
    def event(self) -> str | None:
        return self._row["event"]

    @property
    def variant(self) -> str:
        return self._row["variant"]

    @property
    def tags(self) -> Mapping[str, str]:
        """What the file says of the match, under the names that transcripts use: Event, EventDate, Site."""
        return MappingProxyType(self._replayed.record.tags)

    @property
    def file(self) -> str:
        return self._replayed.file

    @property
    def number(self) -> int:
        """Its place in its file, from 1: the `match` of the tables."""
        return self._replayed.number

    @property
    def fingerprint(self) -> str:
        """A code that every copy of the match shares, whatever its file, format or seats."""
        return self._row["fingerprint"]

    @cached_property
    def games(self) -> tuple[Game, ...]:
        return tuple(Game(self, number) for number in range(1, len(self._replayed.games) + 1))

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
        text, losses = write_matches([resolved_record(self._replayed)], name)
        for loss in losses:
            _log.warning("%s", printable(f"{self.file}: {loss}"))
        return text

    def save(self, path: PathLike, *, force: bool = False) -> Path:
        """Write the format that the extension names. A file is replaced only with `force`, and an input never."""
        target = self._guard.checked(path, force=force)
        if target.suffix[1:].lower() not in WRITERS:
            raise BgtoolsError(f"{target}: a match is written as {', '.join(f'.{name}' for name in WRITERS)}")
        return save_text(target, self.dumps(target.suffix))

    def fixed(self, *, only_sure: bool = False) -> "Match":
        """The match with the audit's corrections applied and marked, as by `bgtools audit --fix`. No file is changed.

        The rolls that rest on a guess stay `inferred`; `only_sure` applies no guess. Guesses and faults that remain
        are logged, and are among its findings. Only a transcript's faults can be corrected.
        """
        if not self._replayed.faults:
            return self
        outcome, place = corrected(self._file, only_sure=only_sure), self._replayed.place
        if not outcome.is_settled:
            _log.warning("%s", printable(f"{self.file}: {outcome.summary()}"))
        return Match._in(alone(self._dataset, outcome.file.source, place), (self.file, place))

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
        from bgtools.api.matches import Matches

        itself = Matches(self._dataset.only([self._replayed.key]))
        return itself.analyze(depth, stored=stored, cache=cache, progress=progress, jobs=jobs, scheduler=scheduler)

    def edit(self) -> "MatchEditor":
        """The editor as a notebook widget, whose `match` is the match as edited so far. No file is changed."""
        from bgtools.editor.widget import MatchEditor

        return MatchEditor(self)

    def _identity(self) -> object:
        return self._replayed.key, self.players, self._file.source.data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Match) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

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
        key, prices = self._replayed.key, self._dataset.prices
        return Match._in, (
            replace(alone(self._dataset, self._file.source, self.number), prices=prices and prices.only(key)),
            key,
        )
