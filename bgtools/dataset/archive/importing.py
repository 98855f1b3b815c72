"""Adds matches to an archive, each once."""

import logging
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby, product

from bgtools.base import version
from bgtools.base.parallel.executors import Executor
from bgtools.base.parallel.progress import Progress
from bgtools.base.printable import printable
from bgtools.base.saving import name_key, storable_name, unused_name
from bgtools.dataset.archive.disk import MATCH_TABLES
from bgtools.dataset.archive.index import ArchivedFile, ArchivedMatch, Segment, Spare, sha256
from bgtools.dataset.archive.intake import Intake, read
from bgtools.dataset.archive.refresh import change_encodings
from bgtools.dataset.archive.superseding import Contest, contest, replayed, supersede
from bgtools.dataset.archive.writer import Writer
from bgtools.dataset.inputs import Source
from bgtools.dataset.replaying import for_each_file, replay_file
from bgtools.formats import BINARY_FORMATS, RICHNESS
from bgtools.model.replayed import MatchKey, ReplayedMatch
from bgtools.tables.audit import no_rows
from bgtools.tables.columns import Row
from bgtools.tables.outcomes import ImportedRow

_NUMBERED = re.compile(r" \(\d+\)(?=\.\w+$)")  # as a second file of one name is stored
_ROLLS_PER_SEGMENT = 60_000
_IMPORTED_TABLES = ("matches", "games", "findings", "rolls")
_log = logging.getLogger(__name__)


def unreadable(file: str, error: str) -> ImportedRow:
    return ImportedRow(file=file, status="unreadable", error=error, added=0, duplicates=0)


def _richest_first(sources: Iterable[Source]) -> Iterator[Source]:
    """The files, with the richest first among those that differ only in format, so that none need be superseded."""
    for _, twins in groupby(sources, lambda source: os.path.splitext(source.name)[0]):
        yield from sorted(
            twins, key=lambda source: RICHNESS.get(os.path.splitext(source.name)[1].lower(), 0), reverse=True
        )


def _changes_encoding(source: Source, stored: ArchivedFile) -> bool:
    """True if the user names another encoding for a stored text file, or confirms the one assumed."""
    is_news = source.encoding != stored.encoding or stored.is_encoding_assumed
    return source.is_encoding_given and stored.format not in BINARY_FORMATS and is_news


class Importer:
    def __init__(self, writer: Writer) -> None:
        self.writer, segments = writer, writer.disk.segments()
        files = [file for segment in segments for file in segment.files]
        self.by_content: dict[str, list[ArchivedFile]] = {}
        self.by_fingerprint: dict[str, ArchivedFile] = {}
        self.by_name: dict[str, list[ArchivedFile]] = {}  # the editions of each file
        for file in files:
            self._note(file)
        self.names = {name_key(file.name) for segment in segments for file in segment.originals}
        self.spares = {spare.sha256: spare for segment in segments for spare in segment.spares}
        self.pending_spares: list[Spare] = []
        self.superseded: dict[MatchKey, MatchKey] = {}  # by the better copy
        self.segment = segments[-1] if segments else Segment(1)
        if self.segment.is_newer:
            self.segment = Segment(self.segment.number + 1)
        self.pending_files: list[ArchivedFile] = []
        self.pending = no_rows()
        self.report: list[ImportedRow] = []
        self.skipped: list[Row] = []
        self.met: set[str] = set()  # the fingerprints of all matches offered
        self.new_encodings: dict[str, str] = {}  # of stored files, by checksum

    def _note(self, file: ArchivedFile) -> None:
        self.by_content.setdefault(file.sha256, []).append(file)
        self.by_name.setdefault(_NUMBERED.sub("", file.name), []).append(file)
        self.by_fingerprint |= {mark: file for match in file.matches for mark in match.fingerprints}

    def unseen(self, sources: Iterable[Source], places: deque[tuple[int, Source]]) -> Iterator[Source]:
        """The files that need an audit, each with a place in the report. Those stored already are reported at once."""
        for source in _richest_first(sources):
            digest = "" if source.error else sha256(source.data)
            known, spare = self.by_content.get(digest, []), self.spares.get(digest)
            if (original := known[0] if known else spare) and self.writer.disk.original(original).error:
                self.writer.keep_original(source.data)
            if source.encoding and any(_changes_encoding(source, file) for file in known):
                if error := replay_file(source).error:
                    self.report.append(unreadable(source.name, error))
                    continue
                self.new_encodings[known[0].sha256] = source.encoding
            elif known:
                source = source._replace(encoding=known[0].encoding, is_encoding_given=known[0].is_encoding_given)
            # Of a file that the archive last read with another version, nothing tells which matches it lacks.
            if any(file.is_whole or file.tables_version != version.TABLES_VERSION for file in known):
                held = [
                    m.fingerprint
                    for file in known
                    for m in file.matches
                    if not source.selected or m.number in source.selected
                ]
                self.met.update(held)
                self.report.append(
                    ImportedRow(
                        file=source.name, status="duplicate", stored_as=known[0].name, added=0, duplicates=len(held)
                    )
                )
            else:
                places.append((len(self.report), source))
                self.report.append(ImportedRow(file=source.name, status="skipped"))
                yield source

    def _contests(self, name: str, source: Source, intake: Intake) -> Iterator[tuple[int, ReplayedMatch, Contest]]:
        """Each match offered, against each one held that has its fingerprint or is from an earlier edition."""
        editions = self.by_name.get(name, [])
        twins = (self.by_fingerprint.get(mark) for mark in intake.fingerprints.values())
        rivals = {file.name: file for file in (*editions, *twins) if file and file.sha256 != sha256(source.data)}
        offered = replay_file(source).matches if rivals else ()
        for file in rivals.values():
            for held, match in product(replayed(self.writer.disk, file), offered):
                is_rival = file in editions or held.archived_fingerprint == intake.fingerprints[match.number]
                if is_rival and (result := contest(match, held, is_new_edition=file in editions)):
                    yield match.number, held, result

    def take(self, source: Source, intake: Intake) -> ImportedRow:
        if intake.error:
            return unreadable(source.name, intake.error)
        found, digest, name = intake.fingerprints, sha256(source.data), storable_name(source.inner_name)
        self.met.update(found.values())
        contests = (
            []
            if digest in self.spares
            else [c for c in self._contests(name, source, intake) if c[1].key not in self.superseded]
        )
        beaten = {held.key: number for number, held, result in contests if result.is_better}
        firsts = {mark: number for number, mark in reversed(found.items()) if mark not in self.by_fingerprint}
        new = set() if digest in self.spares else set(firsts.values()) - {number for number, _, _ in contests}
        if not new and not beaten:
            if any(result.differs for _, _, result in contests):
                self.spares[digest] = Spare(
                    unused_name(name, self.names), digest, [held.archived_fingerprint or "" for _, held, _ in contests]
                )
                self.pending_spares.append(self.spares[digest])
                self.writer.keep_original(source.data)
            marks = [*found.values(), *(self.spares[digest].fingerprints if digest in self.spares else ())]
            twins = [self.by_fingerprint[mark] for mark in marks if mark in self.by_fingerprint]
            stored_as = twins[0].name if twins else self.spares[digest].name
            return ImportedRow(
                file=source.name, status="duplicate", stored_as=stored_as, added=0, duplicates=len(found)
            )
        name, kept = unused_name(name, self.names), sorted(new.union(beaten.values()))
        stored = intake.noted_in(
            ArchivedFile(name, digest, intake.format, False, [ArchivedMatch(n, found[n]) for n in kept])
        )
        self.writer.keep_original(source.data)
        self._note(stored)
        self.pending_files.append(stored)
        self.superseded |= {held: (name, number) for held, number in beaten.items()}
        for table in _IMPORTED_TABLES:
            self.pending[table] += ({**row, "file": name} for row in intake.rows[table] if row["match"] in kept)
        return ImportedRow(
            file=source.name, status="added", stored_as=name, added=len(new), duplicates=len(found) - len(new)
        )

    def commit(self) -> None:
        if not self.pending_files and not self.pending_spares:
            return
        # Small imports join the last segment, so that years of them leave few files.
        if self.segment.revision and len(self.writer.disk.read_table(self.segment, "rolls")) > _ROLLS_PER_SEGMENT / 2:
            self.segment = Segment(self.segment.number + 1)
        tables = self.writer.revised(
            self.segment, _IMPORTED_TABLES if self.segment.revision else MATCH_TABLES, self.pending
        )
        self.segment.spares += self.pending_spares
        self.segment = self.writer.commit(self.segment, self.segment.files + self.pending_files, tables)
        self.pending_files, self.pending_spares, self.pending = [], [], no_rows()

    def run(self, sources: Iterable[Source], executor: Executor, progress: Progress) -> None:
        places = deque[tuple[int, Source]]()
        for intake in for_each_file(read, self.unseen(sources, places), executor):
            place, source = places.popleft()
            if intake.rows["skipped"]:
                self.skipped += intake.rows["skipped"]
            else:
                self.report[place] = self.take(source, intake)
            if len(self.pending["rolls"]) >= _ROLLS_PER_SEGMENT:
                self.commit()
            progress(1)
        self.commit()
        notes = [note for old, new in self.superseded.items() for note in supersede(self.writer, old, new)]
        for note in notes + change_encodings(self.writer, self.new_encodings, executor):
            _log.warning("%s", printable(f"{self.writer.disk.name}: {note}"))
        self.report = [row for row in self.report if row["status"] != "skipped"]
