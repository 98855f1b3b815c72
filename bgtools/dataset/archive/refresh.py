"""Makes a segment's tables anew from its originals, so that a better reader and new columns reach old matches."""

import logging
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import tee
from typing import Any

from bgtools.base.parallel.executors import Executor
from bgtools.base.parallel.progress import progress_bar
from bgtools.base.printable import counted, printable
from bgtools.dataset.archive.disk import MATCH_TABLES, ArchiveDisk
from bgtools.dataset.archive.index import ArchivedFile, ArchivedMatch, Segment
from bgtools.dataset.archive.intake import Intake, read
from bgtools.dataset.archive.originals import replayable
from bgtools.dataset.archive.writer import Writer, revised_table
from bgtools.dataset.inputs import Source
from bgtools.dataset.replaying import for_each_file, replay_file
from bgtools.model.replayed import MatchKey, ReplayedMatch
from bgtools.model.verdicts import Declined
from bgtools.tables.audit import ANALYSIS_TABLES, ROW_CLASSES, Tables, extend, no_rows
from bgtools.tables.codec import decoded, encoded

_log = logging.getLogger(__name__)


def _in_order(rows: Any, files: list[ArchivedFile]) -> Any:
    import pyarrow as pa
    import pyarrow.compute as pc

    return rows.take(pc.sort_indices(pc.index_in(rows["file"], pa.array([file.name for file in files], pa.string()))))


def _keys(file: ArchivedFile) -> set[MatchKey]:
    return {(file.name, match.number) for match in file.matches}


class Renewal:
    """The next revision of a segment. Its `damaged` tables are taken to be empty."""

    def __init__(self, disk: ArchiveDisk, segment: Segment, damaged: Collection[str] = ()) -> None:
        from bgtools.tables.frames import to_arrow

        self.disk, self.segment = disk, segment
        self.files = {file.name: file for file in segment.files}
        self.old = {
            t: to_arrow(ROW_CLASSES[t], []) if t in damaged else disk.read_table(segment, t) for t in MATCH_TABLES
        }
        self.new = no_rows()
        self.superseded: dict[str, set[MatchKey]] = {table: set() for table in MATCH_TABLES}
        self.notes: list[str] = []

    def forget(self, file: ArchivedFile) -> None:
        del self.files[file.name]
        for keys in self.superseded.values():
            keys |= _keys(file)

    def carry_analysis(self, file: ArchivedFile, match: ReplayedMatch, rows: Tables, stored: ArchivedMatch) -> None:
        """Put the analysis in `rows`, which `stored` describes, on a match of `file` as it reads today."""
        priced = decoded(match, rows)
        is_whole = Declined.READS_DIFFERENTLY not in priced.declined
        extend(self.new, encoded(priced))
        for table in ANALYSIS_TABLES:
            self.superseded[table].add(match.key)
        engine = stored.engine if is_whole else None
        matches = [
            replace(m, depth=stored.depth, engine=engine) if m.number == match.number else m for m in file.matches
        ]
        self.files[file.name] = replace(file, matches=matches)
        if not is_whole:
            self.notes.append(
                f"{file.name}, match {match.number}: its rolls or cube read differently; analyse it again"
            )

    def analysis_of(self, match: MatchKey) -> Tables:
        import pyarrow.compute as pc

        is_wanted = (pc.field("file") == match[0]) & (pc.field("match") == match[1])
        return {table: self.old[table].filter(is_wanted).to_pylist() for table in ANALYSIS_TABLES}

    def _take(self, source: Source, intake: Intake) -> None:
        before = self.files[source.name]
        file = self.files[source.name] = intake.noted_in(before)
        for table in set(MATCH_TABLES) - set(ANALYSIS_TABLES):
            self.new[table].extend(intake.rows[table])
            self.superseded[table] |= _keys(file)
        analysed = {match.number: match for match in file.matches if match.depth}
        for match in replay_file(source).only(analysed).matches if analysed else ():
            self.carry_analysis(self.files[file.name], match, self.analysis_of(match.key), analysed[match.number])
        if before.is_whole and not file.is_whole:
            self.notes.append(f"{file.name}: more matches are found in it; import it again to add them")

    def read_again(self, files: list[ArchivedFile], executor: Executor) -> None:
        sources, to_read = tee(replayable(self.disk, self.segment.number, files))
        for source, intake in zip(sources, for_each_file(read, to_read, executor), strict=True):
            if intake.error:
                file = self.files[source.name]
                self.files[file.name] = replace(file, encoding=source.encoding, tables_version=0)
                self.notes.append(f"{file.name} keeps its old rows: {intake.error}")
            else:
                self._take(source, intake)

    def publish(self, writer: Writer) -> None:
        files = list(self.files.values())
        tables = {t: revised_table(t, self.old[t], self.superseded[t], self.new[t]) for t in MATCH_TABLES}
        writer.commit(self.segment, files, {table: _in_order(rows, files) for table, rows in tables.items()})


def refresh(writer: Writer, executor: Executor, *, repeat_notes: bool = True) -> list[str]:
    """Refresh what is outdated, and say what was done. A file that kept its old rows is tried again each time."""
    plan = [(s, [file for file in s.files if file.is_outdated]) for s in writer.disk.segments() if not s.is_newer]
    plan = [(segment, files) for segment, files in plan if files or segment.is_outdated]
    notes, refreshed = [], 0
    with progress_bar("Refreshing", sum(len(files) for _, files in plan)) as advance:
        for segment, files in plan:
            renewal = Renewal(writer.disk, segment)
            renewal.read_again(files, executor)
            done = sum(len(file.matches) for file in files if not renewal.files[file.name].is_outdated)
            if done or segment.is_outdated:
                renewal.publish(writer)
            if done or segment.is_outdated or repeat_notes:
                notes += renewal.notes
            refreshed += done
            advance(len(files))
    return [*notes, f"{counted(refreshed, 'match')} refreshed from the originals"] if refreshed else notes


def change_encodings(writer: Writer, encodings: Mapping[str, str], executor: Executor) -> list[str]:
    """Read stored files again in these `encodings`, by checksum, and say what was done. Their analysis is kept."""
    notes = []
    for segment in writer.disk.segments() if encodings else ():
        files = [
            replace(file, encoding=encodings[file.sha256], is_encoding_given=True)
            for file in segment.files
            if file.sha256 in encodings
        ]
        if segment.is_newer:
            notes += [f"{file.name} keeps its encoding: its tables were made by a newer bgtools" for file in files]
        elif files:
            renewal = Renewal(writer.disk, segment)
            renewal.read_again(files, executor)
            renewal.publish(writer)
            notes += [*(f"{file.name} is read again as {file.encoding}" for file in files), *renewal.notes]
    return notes


def refresh_before_writing(writer: Writer, executor: Executor) -> None:
    """Refresh what is outdated and log it, so that rows of different versions never share a table."""
    for note in refresh(writer, executor, repeat_notes=False):
        _log.warning("%s", printable(f"{writer.disk.name}: {note}"))
