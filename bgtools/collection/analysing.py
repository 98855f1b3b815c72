"""Analysis of a collection: an archive's stored results where they fit, the engine for the rest."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pyarrow as pa

from bgtools.analysis.depths import DEFAULT_DEPTH
from bgtools.analysis.pricing import price_matches
from bgtools.analysis.stored import priced_as_stored
from bgtools.archive.index import StoredFile
from bgtools.archive.snapshot import Snapshot
from bgtools.collection.arrow_tables import gathered
from bgtools.collection.collection import MatchCollection
from bgtools.model.replayed import ReplayedMatch
from bgtools.parallel.progress import progress_bar
from bgtools.parallel.workers import Workers
from bgtools.printable import printable
from bgtools.sources.finding import Source
from bgtools.sources.replaying import ReplayedFile
from bgtools.tables.schema import ANALYSIS_TABLES, Tables, analysis_tables

_log = logging.getLogger(__name__)


class Analysed(NamedTuple):
    tables: dict[str, pa.Table]  # under the players' own names
    has_crashed: bool = False
    cache: bool = True  # whether what is later worked out from it may be kept


class _Job(NamedTuple):
    """Files for the engine, after any that an archive answers."""

    depth: str
    sources: Iterable[Source]
    archive: Snapshot | None = None
    answered: tuple[StoredFile, ...] = ()


def _archive_job(collection: MatchCollection, archive: Snapshot, depth: str | None) -> _Job:
    depths = Counter(match.depth for file in archive.stored_files for match in file.matches if match.depth)
    answered: list[StoredFile] = []
    missing: list[StoredFile] = []
    for file in archive.stored_files:
        if collection.includes(archive.prefix + file.name):
            fits = all(match.engine and depth in (None, match.depth) for match in file.matches)
            (answered if fits else missing).append(file)
    usual = depths.most_common(1)[0][0] if depths else DEFAULT_DEPTH
    return _Job(depth or usual, collection.sources(archive.originals(missing)), archive, tuple(answered))


def _matches(files: Iterable[ReplayedFile]) -> Iterator[ReplayedMatch]:
    for file in files:
        if file.error and file.source.kept:  # any other was reported when it was loaded
            _log.error("%s", printable(f"{file.source.name} is not analysed: {file.error}"))
        yield from file.matches


def analyse(
    collection: MatchCollection, depth: str | None, workers: Workers, *, cache: bool, progress: bool
) -> Analysed:
    jobs = [
        _archive_job(collection, run, depth) if isinstance(run, Snapshot) else _Job(depth or DEFAULT_DEPTH, list(run))
        for run in collection.runs()
    ]
    answered = {job.archive.prefix + file.name for job in jobs if job.archive for file in job.answered}
    count, has_crashed = sum(match.file not in answered for match in collection.match_rows), False

    def parts() -> Iterator[Tables | dict[str, pa.Table]]:
        nonlocal has_crashed
        with workers.start() as executor, progress_bar("Analysing", count, wanted=progress) as advance:
            for job in jobs:
                for table in ANALYSIS_TABLES if job.archive else ():
                    assert job.archive
                    yield from ({table: part} for part in job.archive.table_parts(table, list(job.answered)))
                matches = _matches(map(collection.inputs.replayed, job.sources))
                for match in price_matches(matches, job.depth, executor, use_cache=cache, progress=advance):
                    has_crashed |= match.has_crashed
                    yield analysis_tables([match])

    return Analysed(gathered(parts(), ANALYSIS_TABLES), has_crashed, cache)


def _stored_tables(file: ReplayedFile) -> Tables:
    return analysis_tables(map(priced_as_stored, file.matches))


def read_stored_analysis(collection: MatchCollection) -> Analysed:
    """What other programs left in the files."""
    return Analysed(gathered(collection.each_file(_stored_tables), ANALYSIS_TABLES))
