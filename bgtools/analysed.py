"""Priced matches, and what can be learnt from them."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, Unpack, cast, runtime_checkable

import pandas as pd
import pyarrow as pa

from bgtools.analysis.depths import depth_named
from bgtools.analysis.rollouts.settings import RolloutOptions, settings_from
from bgtools.analysis.verdicts import ERROR
from bgtools.collection.aliases import Aliases
from bgtools.collection.analysing import Analysed, analyse, read_stored_analysis
from bgtools.collection.collection import MatchCollection
from bgtools.collection.copies import copy_row
from bgtools.collection.selection import Selection
from bgtools.errors import BgtoolsError, whole_number
from bgtools.parallel.workers import Workers
from bgtools.players import ratings
from bgtools.players.analysis_tables import AnalysisTables, duplicates_in, known_player
from bgtools.players.practice import worth_practising
from bgtools.printable import counted, printable
from bgtools.saving import OverwriteGuard
from bgtools.search.filters import Filters
from bgtools.search.searchable import Searchable
from bgtools.sources.finding import PathLike
from bgtools.tables.copies import CopyRow
from bgtools.tables.frames import from_arrow, records, to_frame
from bgtools.tables.rollouts import RolledErrorRow


@runtime_checkable
class _Match(Protocol):
    """A `Match`, which lies in a layer above."""

    @property
    def fingerprint(self) -> str: ...
    @property
    def file(self) -> str: ...
    @property
    def number(self) -> int: ...


class Analysis(AnalysisTables, Searchable):
    """What `Matches.analyze` returns. Equities are normalised, and seen by the player of each row."""

    def __init__(self, collection: MatchCollection, analysed: Analysed) -> None:
        self._collection, self._analysed = collection, analysed
        super().__init__(lambda name: from_arrow(self._search_table(name)))

    @cached_property
    def copies(self) -> pd.DataFrame:
        """Each match that pooled figures leave out, with the copy that counts instead and where they differ."""
        return to_frame(CopyRow, [copy_row(self._collection, duplicate) for duplicate in duplicates_in(self)])

    def match(self, number: int | _Match = 1, *, file: str | None = None) -> "Analysis":
        """The analysis of one `Match`, or of the one at `number`, counting from 1 through all or those of `file`."""
        if isinstance(number, _Match):
            if file is not None:
                raise BgtoolsError("a Match knows its own file; leave out file=")
            copies = [(r.file, r.match) for r in self._collection.match_rows if r.fingerprint == number.fingerprint]
            if not copies:
                raise BgtoolsError(f"{number!r} is not in this analysis")
            key = (number.file, number.number)
            return Analysis(self._collection.only([key if key in copies else copies[0]]), self._analysed)
        if isinstance(number, str):
            raise BgtoolsError(f"a match is chosen by number, or with file={number!r}")
        matches = self.matches if file is None else self.matches[self.matches["file"] == file]
        if file is not None and matches.empty:
            raise BgtoolsError(f"no match is from {file!r}; name the file as it stands in .matches")
        if not 1 <= number <= len(matches):
            raise BgtoolsError(f"there is no match {number}: {file or 'the analysis'} has {len(matches)}")
        row = matches.iloc[number - 1]
        return Analysis(self._collection.only([(row["file"], int(row["match"]))]), self._analysed)

    def select(self, **selection: Unpack[Selection]) -> "Analysis":
        """The analysis of some of the matches, chosen as by `Matches.select`."""
        return Analysis(self._collection.select(**selection), self._analysed)

    def with_aliases(self, aliases: Aliases) -> "Analysis":
        """The same analysis with names replaced, by a mapping from old to new or a file of OLD=NEW lines."""
        return Analysis(self._collection.with_aliases(aliases), self._analysed)

    def rollout(
        self,
        count: int = 3,
        *,
        cache: bool = True,
        progress: bool = True,
        jobs: int | None = None,
        scheduler: str | None = None,
        **options: Unpack[RolloutOptions],
    ) -> pd.DataFrame:
        """Each match's `count` largest errors, rolled out against the best choice with `Position.rollout`'s options.

        No figure of the analysis changes.
        """
        from bgtools.collection.rolling_out import largest_errors, rolled_errors

        workers = self._collection.workers.unless_given(jobs, scheduler)
        decisions = ratings.counted_decisions(self.players, self.rolls, self.cubes)
        errors, settings = largest_errors(decisions, whole_number(count, "count", 1)), settings_from(**options)
        rows = rolled_errors(self._collection, errors, settings, workers, cache=cache, progress=progress)
        return to_frame(RolledErrorRow, rows)

    def review(self) -> Any:
        """The viewer of the first match, as a notebook widget."""
        from bgtools.render.viewer.report import Report
        from bgtools.render.viewer.widget import Viewer

        first = self.match(1)
        if first.rolls.empty and first.cubes.empty:
            raise BgtoolsError("this match has no move to review")
        return Viewer(report=Report(first._collection, first, cache=self._analysed.cache, comments=True).data())

    def report(
        self, path: PathLike, player: str | None = None, *, title: str | None = None, comments: bool = False
    ) -> Path:
        """Write the viewer as one self-contained HTML page, or as a page for each match if `path` is a folder.

        A new folder's name ends in a slash. A collection opens on `player`'s page.
        The result is the page to open.
        """
        from bgtools.render.viewer.report import Report

        name = None if player is None or self.matches.empty else known_player(self, player)
        return Report(self._collection, self, title, name, cache=self._analysed.cache, comments=comments).save(path)

    def quiz(self, path: PathLike, count: int = 20, *, progress: bool = True, **filters: Unpack[Filters]) -> Path:
        """Write up to `count` errors as an Anki deck (.apkg) or a page (.html), the easiest to avoid first.

        The filters are those of `search`, such as `player`. With `min_loss=0`, right decisions are asked too.
        """
        path = OverwriteGuard(self._collection.input_paths).checked(path)
        self._quiz(path, whole_number(count, "count", 1), filters, progress=progress)
        return path

    def _quiz(self, path: Path, count: int, filters: Mapping[str, Any], *, progress: bool) -> int:
        from bgtools.render.cards.quiz import check_suffix, write_quiz

        check_suffix(path)
        if filters.get("limit") is not None:
            raise BgtoolsError("the length of a quiz is set by count, not by limit")
        if filters.get("player") is not None:
            known_player(self, filters["player"])
        of_errors = {"min_loss": ERROR} | {name: value for name, value in filters.items() if value is not None}
        found = self.search(**cast(Filters, of_errors))
        decisions = records(worth_practising(found, self.decisions))
        return write_quiz(path, self._collection, decisions, count, progress=progress)

    def _search_table(self, table: str) -> pa.Table:
        tables = self._analysed.tables
        return self._collection.view(tables[table]) if table in tables else self._collection.table(table)

    def __repr__(self) -> str:
        counts = f"{counted(len(self.matches), 'match')}, {counted(self.players['decisions'].sum(), 'decision')}"
        parts = [
            f"{counts}, {self.players['unpriced'].sum()} rolls unpriced",
            *ratings.analysers(records(self.players)),
        ]
        return printable(f"<Analysis: {'; '.join(parts)}>")


def analysis_of(
    collection: MatchCollection, depth: str | None, workers: Workers, *, stored: bool, cache: bool, progress: bool
) -> Analysis:
    if depth is not None:
        depth_named(depth)
    if stored and depth:
        raise BgtoolsError("stored analysis has no depth to choose; ask for one or the other")
    if stored:
        return Analysis(collection, read_stored_analysis(collection))
    return Analysis(collection, analyse(collection, depth, workers, cache=cache, progress=progress))
