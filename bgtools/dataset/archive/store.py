"""The store for an archive, as it stood when it was opened."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import groupby

from bgtools.base.printable import printable
from bgtools.dataset.archive.disk import OWN_PARTS, ArchiveDisk
from bgtools.dataset.archive.index import ArchivedFile, Segment
from bgtools.dataset.archive.old_tables import completed, lacks_columns
from bgtools.dataset.archive.originals import replayable
from bgtools.dataset.inputs import Source
from bgtools.dataset.store import Part, Scan, Store
from bgtools.errors import ArchiveError
from bgtools.model.replayed import MatchKey
from bgtools.tables.audit import ANALYSIS_TABLES

_TYPICAL_FILE_BYTES = 4096
_log = logging.getLogger(__name__)


@cache
def _say_once(note: str) -> None:
    _log.warning("%s", printable(note))


def _contents(file: ArchivedFile, table: str) -> object:
    """What a file's rows in a table depend on."""
    return file.sha256, [(m.number, (m.depth, m.engine) if table in ANALYSIS_TABLES else None) for m in file.matches]


def _has_rows(file: ArchivedFile, table: str) -> bool:
    if table == "bare_rolls":
        return not all(match.depth for match in file.matches)
    return any(match.depth for match in file.matches) if table in ANALYSIS_TABLES else table != "skipped"


class ArchiveStore(Store):
    """The whole archive, or `only` one of its files. A file's name is the archive's path joined with its own."""

    def __init__(self, disk: ArchiveDisk, only: str | None = None) -> None:
        super().__init__()
        segments = disk.segments(verified=True)
        self.disk, self.only, self.prefix = disk, only, disk.name.rstrip("/") + "/"
        self.files = {self.prefix + f.name: (s, f) for s in segments for f in s.files if only in (None, f.name)}
        self.size, self._paths = (
            len(self.files) * _TYPICAL_FILE_BYTES,
            [str(disk.path.absolute() / p) for p in OWN_PARTS],
        )
        if only and not self.files:
            raise ArchiveError(f"it holds no file {only}; `bgtools archive list` names them")
        if any(segment.is_outdated for segment in segments):
            _say_once(
                f"{disk.name} has tables from an earlier bgtools; `bgtools archive refresh {disk.name}` updates them"
            )

    @property
    def names(self) -> Sequence[str]:
        return list(self.files)

    @cached_property
    def depths(self) -> dict[MatchKey, str | None]:
        """Each match with the depth of its analysis; None if it has none, or one that lacks some rolls."""
        return {(name, m.number): m.engine and m.depth for name, (_, file) in self.files.items() for m in file.matches}

    def paths(self, names: Iterable[str]) -> list[str]:
        return self._paths

    def _by_segment(self, names: Iterable[str]) -> Iterator[tuple[Segment, list[ArchivedFile]]]:
        for _, run in groupby(map(self.files.__getitem__, names), lambda home: home[0].number):
            homes = list(run)
            yield homes[0][0], [file for _, file in homes]

    def sources(self, names: Iterable[str]) -> Iterator[Source]:
        for segment, files in self._by_segment(names):
            for source in replayable(self.disk, segment.number, files):
                yield source._replace(name=self.prefix + source.name)

    def state(self) -> object:
        return self.disk.revisions()

    def _current(self, segment: Segment, files: list[ArchivedFile], table: str, newest: int) -> Segment:
        """The newest revision of a segment, as long as it has the same rows for these files."""
        if newest == segment.revision:
            return segment
        later = self.disk.read_index(segment.number, newest)
        still_there = {file.name: _contents(file, table) for file in later.files}
        if any(still_there.get(file.name) != _contents(file, table) for file in files):
            raise ArchiveError(f"{self.disk.name} has had matches removed or analysed anew; load it again")
        return later

    def _parts(self, table: str) -> list[Part]:
        parts, revisions, stored_as = list[Part](), self.disk.revisions(), table.removeprefix("bare_")
        for opened, files in self._by_segment(name for name, (_, file) in self.files.items() if _has_rows(file, table)):
            segment = self._current(opened, files, table, revisions.get(opened.number, opened.revision))
            if lacks_columns(segment, stored_as):
                parts.append(completed(self.disk, segment, stored_as, {f.name: self.prefix + f.name for f in files}))
                continue
            if not parts or not isinstance(parts[-1], Scan):
                parts.append(Scan([], self.prefix, []))
            scan = parts[-1]
            scan.paths.append(self.disk.verified_path(segment, stored_as))
            ours = {file.name for file in (opened.files if segment is opened and not self.only else files)}
            scan.left_out.extend(file.name for file in segment.files if file.name not in ours)
        return parts

    def parts(self, table: str) -> list[Part]:
        return self.disk.steadily(partial(self._parts, table))
