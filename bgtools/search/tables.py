"""Where the rows of each table are: in an archive's Parquet files, or in memory."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

import pyarrow as pa

from bgtools.archive.index import StoredMatch
from bgtools.archive.snapshot import Snapshot
from bgtools.collection.arrow_tables import gathered
from bgtools.collection.collection import MatchCollection
from bgtools.model.replayed import MatchKey
from bgtools.sources.finding import Source
from bgtools.sources.replaying import ReplayedFile
from bgtools.tables.schema import ANALYSIS_TABLES, AUDIT_TABLES

HeldTables = Callable[[str], pa.Table | None]  # those that are whole in memory already, as selected and renamed


class Scan(NamedTuple):
    """A table's Parquet files in one archive."""

    paths: list[Path]
    prefix: str  # of each `file`
    left_out: list[str]  # stored files whose rows do not count


Part: TypeAlias = Scan | pa.Table


def _is_read_from(table: str, match: StoredMatch) -> bool:
    """An analysed match has its rolls in `priced_rolls`."""
    return table != "rolls" if match.depth else table not in ANALYSIS_TABLES


class TableParts:
    """The parts of a collection's tables. Only those of files outside an archive are made and kept."""

    def __init__(self, collection: MatchCollection, held: HeldTables) -> None:
        self.collection, self._held = collection, held
        self._runs = [run if isinstance(run, Snapshot) else list(run) for run in collection.runs()]
        self._archives = [run for run in self._runs if isinstance(run, Snapshot)]
        self._made: dict[tuple[int, str], pa.Table] = {}  # by run and table

    def selected_matches(self) -> list[MatchKey] | None:
        """None if the scans give no match that the collection leaves out."""
        stored = ((a.prefix + f.name, m.number) for a in self._archives for f in a.stored_files for m in f.matches)
        if all(self.collection.includes(*match) for match in stored):
            return None
        return [(row.file, row.match) for row in self.collection.match_rows]

    def revisions(self) -> list[dict[int, int]]:
        return [archive.store.revisions() for archive in self._archives]

    def _of_archive(self, archive: Snapshot, table: str) -> list[Part]:
        if table == "skipped":
            return []
        files = archive.table_files(table, partial(_is_read_from, table))
        return [Scan(files.paths, archive.prefix, files.left_out)] if files.paths else []

    def _make(self, sources: Iterable[Source], wanted: Collection[str]) -> dict[str, pa.Table]:
        with self.collection.workers.start() as executor:
            rows = self.collection.inputs.each_file(partial(ReplayedFile.tables, wanted=wanted), sources, executor)
            return gathered(rows, wanted)

    def of(self, table: str) -> list[Part]:
        """In the order of the inputs. A file outside an archive has no stored analysis."""
        if (held := self._held(table)) is not None:
            return [held]
        parts: list[Part] = []
        for number, run in enumerate(self._runs):
            if isinstance(run, Snapshot):
                parts += self._of_archive(run, table)
            elif table not in ANALYSIS_TABLES:
                if (number, table) not in self._made:
                    made = self._make(run, AUDIT_TABLES if table in AUDIT_TABLES else [table])
                    self._made |= {(number, name): self.collection.view(rows) for name, rows in made.items()}
                parts.append(self._made[number, table])
        return parts

    def for_views(self, views: Collection[str]) -> dict[str, list[Part]]:
        """By table. The view `rolls` has the priced rolls, and the audit's of each match without `players`."""
        tables = {view: self.of(view) for view in views if view not in ("rolls", "actions")}
        if "rolls" in views:
            tables["priced_rolls"], tables["players"] = self.of("priced_rolls"), self.of("players")
            tables["rolls"] = self.of("rolls") if self._held("priced_rolls") is None else []
        return tables
