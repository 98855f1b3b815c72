"""Loading and auditing matches."""

import io
import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack, overload

from bgtools.api.tabled import Rows, Table, Tabled
from bgtools.base.names import known_name
from bgtools.base.parallel.workers import Workers
from bgtools.base.printable import counted, printable
from bgtools.base.saving import PathLike
from bgtools.dataset.aliases import Aliases, with_aliases
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.differences import copy_remarks, copy_row
from bgtools.dataset.inputs import Given, flattened
from bgtools.dataset.opening import joined, opened, report_files
from bgtools.dataset.selection import Selection, selected
from bgtools.errors import BgtoolsError
from bgtools.tables.audit import ROW_CLASSES
from bgtools.tables.columns import Row
from bgtools.tables.matches import CopyRow

if TYPE_CHECKING:  # an audit waits for none of these
    import pandas as pd

    from bgtools.api.analysis import Analysis
    from bgtools.api.dice import DiceTests
    from bgtools.api.match import Match
    from bgtools.api.position import Position
    from bgtools.dataset.filters import Filters


class Matches(Tabled, Sequence["Match"]):
    """Audited matches, as `load` returns them: a sequence of `Match`, with tables that are plain DataFrames."""

    files, skipped = Table(ROW_CLASSES["files"]), Table(ROW_CLASSES["skipped"])
    matches, games = Table(ROW_CLASSES["matches"]), Table(ROW_CLASSES["games"])
    findings, rolls = Table(ROW_CLASSES["findings"]), Table(ROW_CLASSES["rolls"])
    copies = Table(CopyRow)

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset

    def _rows(self, source: str) -> Sequence[Row]:
        dataset = self._dataset
        return [copy_row(dataset, copy) for copy in dataset.duplicates] if source == "copies" else dataset.rows(source)

    def _frame(self, table: Table) -> "pd.DataFrame":
        return self._dataset.frame(table.source) if table.source in ROW_CLASSES else super()._frame(table)

    @property
    def copy_count(self) -> int:
        """How many rows `copies` has, without the work of comparing them."""
        return len(self._dataset.duplicates)

    @property
    def copy_remarks(self) -> list[str]:
        """A sentence on each of the first few rows of `copies`."""
        return copy_remarks(self._dataset)

    def __len__(self) -> int:
        return len(self._dataset.keys)

    @overload
    def __getitem__(self, index: int) -> "Match": ...

    @overload
    def __getitem__(self, index: slice) -> Self: ...

    def __getitem__(self, index: int | slice) -> "Match | Self":
        from bgtools.api.match import Match

        if isinstance(index, slice):
            return type(self)(self._dataset.only(self._dataset.keys[index]))
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no match at index {index} of {self!r}")
        return Match._in(self._dataset, self._dataset.keys[index])

    def __iter__(self) -> Iterator["Match"]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Matches)
            and self._dataset.keys == other._dataset.keys
            and all(map(operator.eq, self, other))
        )

    def __hash__(self) -> int:
        return hash(self._dataset.keys)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._dataset,)

    def select(self, **selection: Unpack[Selection]) -> Self:
        """The matches that pass all of since, until, length, player, opponent and event; or the `last` so many."""
        return type(self)(selected(self._dataset, **selection))

    def with_aliases(self, aliases: Aliases) -> Self:
        """The same matches with names replaced, by a mapping from old to new or a file of OLD=NEW lines."""
        return type(self)(with_aliases(self._dataset, aliases))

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
        """Price every roll and decision at depth "quick", "standard" or "deep".

        Without a depth, an archive gives whatever analysis it holds, and everything else gets "standard".
        With `stored`, the analysis that another program left in the files is used instead of the engine.
        """
        from bgtools.api.analysis import Analysis
        from bgtools.dataset.analysing import analysed

        dataset = replace(self._dataset, workers=self._dataset.workers.unless_given(jobs, scheduler))
        done = analysed(dataset, depth, stored=stored, cache=cache, progress=progress)
        return Analysis(replace(done, workers=self._dataset.workers))

    def dice(self, player: str | None = None, *, aliases: Aliases | None = None) -> "DiceTests":
        """Test the dice of everybody and of each regular player, or of one `player`. It needs no engine."""
        from bgtools.api.dice import DiceTests

        return DiceTests(with_aliases(self._dataset, aliases) if aliases else self._dataset, player)

    def report(
        self, path: PathLike, player: str | None = None, *, title: str | None = None, comments: bool = False
    ) -> Path:
        """Write the viewer as one self-contained HTML page, or as a page for each match if `path` is a folder.

        A new folder's name ends in a slash. A collection opens on `player`'s page. The files' `comments` stay out
        unless they are asked for. Returns the page to open.
        """
        from bgtools.render.viewer.report import Report

        name = known_name(player, self._dataset.players) if player is not None and len(self) else None
        return Report(self._dataset, title, name, comments, progress=True).save(path)

    def fix(self, output: PathLike, *, only_sure: bool = False, force: bool = False) -> Rows:
        """Write a copy of each file with its corrections applied and marked, and say what changed.

        `output` is a folder, or the one file's copy. `only_sure` applies no guess.
        """
        from bgtools.dataset.correcting import write_corrections
        from bgtools.tables.outcomes import FixedRow

        return Rows(
            FixedRow.__annotations__, write_corrections(self._dataset, output, only_sure=only_sure, force=force)
        )

    def position(
        self, game: int = 1, roll: int | None = None, *, match: int = 1, file: str | None = None, cube: bool = False
    ) -> "Position":
        """The position at a roll, or without one where the game stops. `file` chooses among several.

        With `cube`, it is the position at the cube decision before that roll.
        """
        from bgtools.api.match import Match
        from bgtools.api.places import place_in

        names = [row["file"] for row in self._dataset.rows("files") if file in (None, row["file"])]
        if len(names) != 1:
            raise BgtoolsError("name one of the loaded files with file=..., as it stands in the tables")
        return place_in(Match._in(self._dataset, (names[0], match)), game, roll, cube=cube).position

    def search(self, *, arrow: bool = False, **filters: "Unpack[Filters]") -> Any:
        """The rolls and cube decisions that pass every filter, as a DataFrame or with `arrow` as an Arrow table.

        The filters are those of `select`, where `player` is also who decides and `opponent` who does not, and mistake,
        plan, kind, phase, type, error, min_loss, max_loss, score, away, crawford, cube, dice, position, pattern, near
        and limit.
        """
        from bgtools.dataset.searching import search
        from bgtools.tables.frames import from_arrow

        found = search(self._dataset, filters)
        return found if arrow else from_arrow(found)

    def sql(self, query: str, parameters: Sequence[Any] = (), *, arrow: bool = False) -> Any:
        """One DuckDB query over files, skipped, matches, games, findings, rolls, cubes, players, alternatives, actions.

        It can touch no other file. Each `?` in the query takes the next of `parameters`.
        """
        from bgtools.dataset.searching import sql
        from bgtools.tables.frames import from_arrow

        found = sql(self._dataset, query, parameters)
        return found if arrow else from_arrow(found)

    def __repr__(self) -> str:
        matches, unread = self._dataset.rows("matches"), [file for file in self._dataset.rows("files") if file["error"]]
        counts = {
            "match": len(matches),
            "game": sum(m["games"] for m in matches),
            "fault": sum(m["faults"] for m in matches),
        }
        counts["note"] = len(self._dataset.rows("findings")) - counts["fault"]
        read = ", ".join(counted(count, noun) for noun, count in counts.items())
        if not unread:
            return f"<Matches: {read}>"
        first = printable(f"{unread[0]['file']}: {unread[0]['error']}")
        failure = f"{counted(len(unread), 'unreadable file')} ({first}{', ...' if len(unread) > 1 else ''})"
        return f"<Matches: {failure}; {read if matches else 'no match was read'}>"


def dataset_of(given: Sequence[object], workers: Workers, encoding: str | None) -> Dataset:
    """The dataset of these paths and open files, with any `Match` or `Matches` joined to them."""
    if all(isinstance(item, str | os.PathLike) for item in given):
        return opened(flattened(given), workers, encoding)
    if len(given) == 1 and isinstance(given[0], Matches):
        return replace(given[0]._dataset, workers=workers, prices=None)
    from bgtools.api.match import Match

    items = flattened(given, Match)
    files = opened([item for item in items if not isinstance(item, Match)], workers, encoding)
    held = [(item._dataset, item._replayed.key) for item in items if isinstance(item, Match)]
    return joined(files, held) if held else files


def load(
    *paths: "Given | Match | Iterable[Given | Match]",
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Matches:
    """Read and audit files, folders, globs, zips, archives and open files, and join any `Match` or `Matches` to them.

    A file that cannot be read is logged and listed in `.files`, and costs the others nothing. `jobs` limits the
    cores used, and `scheduler` sends the work to a Dask cluster. `encoding` is that of the text files, and is
    guessed for each by default.
    """
    dataset = dataset_of(paths, Workers(jobs, scheduler), encoding)
    report_files(dataset)
    return Matches(dataset)


def loads(content: str | bytes, *, encoding: str | None = None) -> Matches:
    """Read and audit the text or the bytes of a file in any format, as `load` does. Its `file` is "<memory>"."""
    if not isinstance(content, str | bytes | bytearray | memoryview):
        raise BgtoolsError(f"expected text or bytes, not {type(content).__name__}; `load` reads paths and open files")
    return load(io.StringIO(content) if isinstance(content, str) else io.BytesIO(content), encoding=encoding)
