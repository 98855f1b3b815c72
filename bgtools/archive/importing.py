"""Adds matches to an archive, each once, and analyses them."""

import copy
import logging
import os
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import groupby

from bgtools.analysis.depths import DEPTHS
from bgtools.analysis.engine import engine_name
from bgtools.archive.store import AUDITED_TABLES, TABLES, Segment, StoredFile, StoredMatch, sha256
from bgtools.archive.writer import Writer
from bgtools.printable import printable
from bgtools.saving import storable_name, unused_name
from bgtools.tables.schema import ANALYSIS_TABLES, Row, Rows, named
from bgtools.work.auditing import audit_file, audit_rows, for_each_file
from bgtools.work.executors import Executor
from bgtools.work.progress import Progress
from bgtools.work.sources import Source

_ROLLS_PER_SEGMENT = 60_000
_FILES_PER_ANALYSIS_COMMIT = 25
_RICHNESS = {".xg": 2, ".sgf": 1}
_log = logging.getLogger(__name__)


def _richest_first(sources: Iterable[Source]) -> Iterator[Source]:
    """Of one match saved in several formats the first is kept, so that should be the one with analysis in it."""
    for _, twins in groupby(sources, lambda source: os.path.splitext(source.name)[0]):
        yield from sorted(
            twins, key=lambda source: _RICHNESS.get(os.path.splitext(source.name)[1].lower(), 0), reverse=True
        )


class Importer:
    def __init__(self, writer: Writer) -> None:
        self.writer, segments = writer, writer.store.segments()
        files = [file for segment in segments for file in segment.files]
        self.by_content = {file.sha256: file for file in files}
        self.by_fingerprint = {match.fingerprint: file for file in files for match in file.matches}
        self.names = {file.name.casefold() for file in files}
        self.segment = segments[-1] if segments else Segment(1)
        self.pending_files: list[StoredFile] = []
        self.pending: Rows = {table: [] for table in AUDITED_TABLES}
        self.report: list[Row] = []
        self.skipped: list[Row] = []
        self.met: set[str] = set()  # the fingerprints of all matches offered

    def unseen(self, sources: Iterable[Source], places: deque[int]) -> Iterator[Source]:
        """Files whose bytes are stored already need no audit. The others get a place in the report."""
        for source in _richest_first(sources):
            known = None if source.error else self.by_content.get(sha256(source.data))
            if known and self.writer.store.original(known).error:
                self.writer.keep_original(source.data)
            if known and known.is_whole:
                self.met.update(match.fingerprint for match in known.matches)
                self.report.append((source.name, "duplicate", None, known.name, 0, len(known.matches)))
            else:
                places.append(len(self.report))
                self.report.append(())
                yield source

    def take(self, source: Source, rows: Rows) -> Row:
        file = named("files", rows["files"][0])
        if file["error"]:
            return source.name, "unreadable", file["error"], None, 0, 0
        found = {row["match"]: row["fingerprint"] for row in map(partial(named, "matches"), rows["matches"])}
        self.met.update(found.values())
        first_numbers = {fingerprint: number for number, fingerprint in reversed(found.items())}
        new = sorted(number for fingerprint, number in first_numbers.items() if fingerprint not in self.by_fingerprint)
        if not new:
            twin = self.by_fingerprint[next(iter(found.values()))]
            if file["format"] == "xg" and twin.format != "xg":
                _log.warning(
                    "%s is a duplicate of %s, so any analysis by XG in it is not kept, unless that is removed first",
                    printable(source.name),
                    printable(twin.name),
                )
            return source.name, "duplicate", None, twin.name, 0, len(found)
        name = unused_name(storable_name(source.inner_name), self.names)
        is_whole = len(new) == len(found) and source.kept is None
        matches = [StoredMatch(number, found[number]) for number in new]
        stored = StoredFile(name, sha256(source.data), file["format"], is_whole, matches)
        self.writer.keep_original(source.data)
        self.by_content[stored.sha256] = stored
        self.by_fingerprint |= {match.fingerprint: stored for match in matches}
        self.pending_files.append(stored)
        for table in AUDITED_TABLES[1:]:
            self.pending[table] += [(name, *row[1:]) for row in rows[table] if row[1] in new]
        return source.name, "added", None, name, len(new), len(found) - len(new)

    def commit(self) -> None:
        if not self.pending_files:
            return
        # Small imports join the last segment, so that years of them leave few files.
        if self.segment.revision and len(self.writer.store.read_table(self.segment, "rolls")) > _ROLLS_PER_SEGMENT / 2:
            self.segment = Segment(self.segment.number + 1)
        tables = self.writer.revised(self.segment, AUDITED_TABLES if self.segment.revision else TABLES, self.pending)
        self.segment = self.writer.commit(self.segment, self.segment.files + self.pending_files, tables)
        self.pending_files, self.pending = [], {table: [] for table in AUDITED_TABLES}

    def run(self, sources: Iterable[Source], executor: Executor, progress: Progress) -> None:
        places = deque[int]()
        for source, rows in for_each_file(partial(audit_rows, with_rolls=True), self.unseen(sources, places), executor):
            place = places.popleft()
            if "skipped" in rows:
                self.skipped += rows["skipped"]
            else:
                self.report[place] = self.take(source, rows)
            if len(self.pending["rolls"]) >= _ROLLS_PER_SEGMENT:
                self.commit()
            progress(1)
        self.commit()
        self.report = [row for row in self.report if row]


def _needs_analysis(match: StoredMatch, depth: str, among: Collection[str] | None) -> bool:
    depths = [None, *DEPTHS]
    is_outdated = match.depth == depth and match.engine != engine_name()
    is_wanted = among is None or match.fingerprint in among
    return is_wanted and (is_outdated or depths.index(match.depth) < depths.index(depth))


def files_to_analyse(segment: Segment, depth: str, among: Collection[str] | None) -> dict[str, tuple[int, ...]]:
    """The matches, by file, whose stored analysis is absent, too shallow or outdated."""
    wanted = {f.name: tuple(m.number for m in f.matches if _needs_analysis(m, depth, among)) for f in segment.files}
    return {name: numbers for name, numbers in wanted.items() if numbers}


def _store_analysis(writer: Writer, segment: Segment, rows: Rows) -> Segment:
    done = {(row["file"], row["match"]): row for row in map(partial(named, "players"), rows["players"])}
    files = copy.deepcopy(segment.files)
    for file in files:
        for match in file.matches:
            if row := done.get((file.name, match.number)):
                match.depth, match.engine = row["depth"], row["engine"]
    return writer.commit(segment, files, writer.revised(segment, ANALYSIS_TABLES, rows, dropped=done))


def analyse_segment(
    writer: Writer,
    segment: Segment,
    wanted: dict[str, tuple[int, ...]],
    depth: str,
    executor: Executor,
    progress: Progress,
) -> list[Row]:
    """Returns report rows for the files that could not be analysed."""
    from bgtools.work.analysing import CRASHED, analyse_files

    originals = (
        writer.store.original(file)._replace(kept=wanted[file.name]) for file in segment.files if file.name in wanted
    )
    analysed = analyse_files(map(audit_file, originals), depth, executor, use_cache=True, progress=progress)
    pending: Rows = {table: [] for table in ANALYSIS_TABLES}
    problems: list[Row] = []
    for count, (file, rows) in enumerate(analysed, 1):
        crashed = any(CRASHED in (named("players", row)["declined"] or "") for row in rows["players"])
        if error := file.error or (crashed and CRASHED):
            problems.append((file.source.name, "unreadable", error, file.source.name, 0, 0))
        else:
            for table, more in rows.items():
                pending[table] += more
        if pending["players"] and (count % _FILES_PER_ANALYSIS_COMMIT == 0 or count == len(wanted)):
            segment, pending = _store_analysis(writer, segment, pending), {table: [] for table in ANALYSIS_TABLES}
    return problems
