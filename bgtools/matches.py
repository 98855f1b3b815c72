"""Loading and auditing matches."""

import io
import logging
import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, overload

import pandas as pd

from bgtools.analysed import Analysis, analysis_of
from bgtools.collection.aliases import Aliases
from bgtools.collection.collection import MatchCollection
from bgtools.collection.copies import copy_row
from bgtools.collection.joining import joined
from bgtools.collection.selection import Selection
from bgtools.copies.choosing import duplicates_among
from bgtools.errors import BgtoolsError
from bgtools.match import Match
from bgtools.model.replayed import MatchKey
from bgtools.parallel.workers import Workers
from bgtools.position import Position
from bgtools.printable import counted, printable
from bgtools.search.searchable import Searchable
from bgtools.sources.finding import Given, PathLike, flattened
from bgtools.tables.copies import CopyRow
from bgtools.tables.frames import from_arrow, to_frame

if TYPE_CHECKING:
    from bgtools.dice.results import DiceTests

_log = logging.getLogger(__name__)


class Matches(Searchable, Sequence[Match]):
    """Audited matches, as `load` returns them: a sequence of `Match`, with tables that are plain DataFrames."""

    def __init__(self, collection: MatchCollection, order: Sequence[MatchKey] | None = None) -> None:
        self._collection, self._order = collection, order  # without an order, that of the tables

    @cached_property
    def _keys(self) -> Sequence[MatchKey]:
        return self._order or [(row.file, row.match) for row in self._collection.match_rows]

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, index: int) -> Match: ...

    @overload
    def __getitem__(self, index: slice) -> "Matches": ...

    def __getitem__(self, index: int | slice) -> "Match | Matches":
        if isinstance(index, slice):
            keys = self._keys[index]
            is_in_table_order = self._order is None and (index.step or 1) > 0
            return Matches(self._collection.only(keys), None if is_in_table_order else keys)
        try:
            key = self._keys[index]
        except IndexError:
            raise IndexError(f"there is no match at index {index} of {self!r}") from None
        return Match(self._collection.match(key))

    def __iter__(self) -> Iterator[Match]:
        return map(Match, map(self._collection.match, self._order) if self._order else self._collection.matches())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matches) and self._keys == other._keys and all(map(operator.eq, self, other))

    def __hash__(self) -> int:
        return hash(tuple(self._keys))

    def __reduce__(self) -> tuple[Any, ...]:
        return Matches, (self._collection, self._order)

    @cached_property
    def files(self) -> pd.DataFrame:
        """Each input file, with the `error` that kept it from being read."""
        return from_arrow(self._collection.table("files"))

    @cached_property
    def skipped(self) -> pd.DataFrame:
        """Files found in a folder or zip that are plainly not matches."""
        return from_arrow(self._collection.table("skipped"))

    @cached_property
    def matches(self) -> pd.DataFrame:
        return from_arrow(self._collection.table("matches"))

    @cached_property
    def games(self) -> pd.DataFrame:
        return from_arrow(self._collection.table("games"))

    @cached_property
    def findings(self) -> pd.DataFrame:
        return from_arrow(self._collection.table("findings"))

    @cached_property
    def rolls(self) -> pd.DataFrame:
        """Every written roll with its position. It is built on first use."""
        return from_arrow(self._collection.table("rolls"))

    @cached_property
    def copies(self) -> pd.DataFrame:
        """Each match that the dice tests leave out, with the copy that counts instead and where they differ."""
        duplicates = duplicates_among(row.version for row in self._collection.match_rows)
        return to_frame(CopyRow, [copy_row(self._collection, duplicate) for duplicate in duplicates])

    def select(self, **selection: Unpack[Selection]) -> "Matches":
        """The matches that pass all of since, until, length, player, opponent and event; or the `last` so many."""
        selected = self._collection.select(**selection)
        return Matches(selected, self._order and [key for key in self._order if selected.includes(*key)])

    def with_aliases(self, aliases: Aliases) -> "Matches":
        """The same matches with names replaced, by a mapping from old to new or a file of OLD=NEW lines."""
        return Matches(self._collection.with_aliases(aliases), self._order)

    def analyze(
        self,
        depth: str | None = None,
        *,
        stored: bool = False,
        cache: bool = True,
        progress: bool = True,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> Analysis:
        """Price every roll and decision at depth "quick", "standard" or "deep".

        Without a depth, an archive gives whatever analysis it holds, and everything else gets "standard".
        With `stored`, the analysis that another program left in the files is used instead of the engine.
        """
        workers = self._collection.workers.unless_given(jobs, scheduler)
        return analysis_of(self._collection, depth, workers, stored=stored, cache=cache, progress=progress)

    def dice(self, player: str | None = None, *, aliases: Aliases | None = None) -> "DiceTests":
        """Test the dice of everybody and of each regular player, or of one `player`. It needs no engine."""
        from bgtools.collection.dice import dice_sample
        from bgtools.dice.results import DiceTests, dice_rows

        sample, _ = dice_sample(self._collection, aliases or {})
        return DiceTests(dice_rows(sample, player), len(sample.duplicates))

    def report(self, path: PathLike, *, title: str | None = None, comments: bool = False) -> Path:
        """Write the viewer with the moves and the faults alone, as `Analysis.report` does. It needs no engine."""
        from bgtools.render.viewer.report import Report

        return Report(self._collection, title=title, comments=comments).save(path)

    def position(
        self, game: int = 1, roll: int | None = None, *, match: int = 1, file: str | None = None, cube: bool = False
    ) -> Position:
        """The position at a roll, or without one where the game stops. `file` chooses among several.

        With `cube`, it is the position at the cube decision before that roll.
        """
        names = [name for name in self.files["file"] if file in (None, name)]
        if len(names) != 1:
            raise BgtoolsError("name one of the loaded files with file=..., as it stands in the tables")
        return Match(self._collection.match((names[0], match)))._position_at(game, roll, cube=cube)[0]

    def __repr__(self) -> str:
        faults, unread = self.matches["faults"].sum(), self.files.dropna(subset="error")
        counts = {"match": len(self.matches), "game": len(self.games), "fault": faults}
        counts["note"] = len(self.findings) - faults
        read = ", ".join(counted(count, noun) for noun, count in counts.items())
        if unread.empty:
            return f"<Matches: {read}>"
        first = printable(f"{unread['file'].iloc[0]}: {unread['error'].iloc[0]}")
        failure = f"{counted(len(unread), 'unreadable file')} ({first}{', ...' if len(unread) > 1 else ''})"
        return f"<Matches: {failure}; {read if len(self.matches) else 'no match was read'}>"


def load(
    *paths: Given | Match | Iterable[Given | Match],
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Matches:
    """Read and audit files, folders, globs, zips, archives and open files, and join any `Match` or `Matches` to them.

    A file that cannot be read is logged and listed in `.files`, and costs the others nothing. `jobs` limits the
    cores used, and `scheduler` sends the work to a Dask cluster. `encoding` is that of the text files, and is
    guessed for each by default.
    """
    given = flattened(paths, Match)
    held = [item._loaded for item in given if isinstance(item, Match)]
    others = [item for item in given if not isinstance(item, Match)]
    files = MatchCollection.loaded(others, Workers(jobs, scheduler), encoding)
    matches = Matches(*joined(files, held)) if held else Matches(files)
    for file, error in matches.files[["file", "error"]].dropna().itertuples(index=False):
        _log.warning("%s", printable(f"{file}: {error}"))
    return matches


def loads(content: str | bytes, *, encoding: str | None = None) -> Matches:
    """Read and audit the text or the bytes of a file in any format, as `load` does. Its `file` is "<memory>"."""
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise BgtoolsError(f"expected text or bytes, not {type(content).__name__}; `load` reads paths and open files")
    return load(io.StringIO(content) if isinstance(content, str) else io.BytesIO(content), encoding=encoding)
