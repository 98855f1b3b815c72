"""Finds damage in an archive, and mends what the originals allow."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bgtools.archive.importing import Importer
from bgtools.archive.store import AUDITED_TABLES, INDEXES, TABLES, Segment, Store, sha256
from bgtools.archive.writer import Writer, writing
from bgtools.audit.identity import fingerprint
from bgtools.errors import DamagedArchiveError
from bgtools.tables.schema import ANALYSIS_TABLES, Rows
from bgtools.work.auditing import audit_file, audit_rows
from bgtools.work.executors import Executor
from bgtools.work.sources import ARCHIVE_MANIFEST, Source


def _originals_on_disk(store: Store) -> list[Path]:
    return sorted(path for path in (store.path / "originals").glob("??/*") if path.is_file())


def _damage(store: Store, count: int) -> Iterator[str]:
    revisions = store.revisions()
    for number in range(1, max([count, *revisions]) + 1):
        indexes = store.sound_indexes(number, revisions.get(number, 0))
        if len(indexes) < len(INDEXES):
            yield f"segment {number}: its index is missing or damaged"
        for segment in indexes[:1]:
            for table in sorted(store.damaged_tables(segment)):
                yield f"segments/{segment.name}/{table}.parquet is missing or damaged"
            yield from (f"{file.name}: {error}" for file in segment.files if (error := store.original(file).error))


def _segment_count(store: Store) -> int | None:
    """None if the manifest is damaged."""
    try:
        return store.read_manifest()
    except DamagedArchiveError:
        return None


def check(store: Store) -> list[str]:
    """Everything that is wrong. It takes the writers' lock only if a change got in its way."""
    count, before = _segment_count(store), store.revisions()
    found = list(_damage(store, count or 0))
    if found and store.revisions() != before:
        with writing(store, check_version=False):
            found = list(_damage(store, count or 0))
    return [f"{ARCHIVE_MANIFEST} is missing or damaged"] * (count is None) + found


def _rebuild(writer: Writer, segment: Segment) -> Iterator[str]:
    """Rebuild what is damaged. Rows of a match whose original is lost are kept as long as they can be read."""
    damaged = writer.store.damaged_tables(segment)
    files, tables, fresh = segment.files, {}, Segment(segment.number)
    if damaged.intersection(AUDITED_TABLES):
        rows: Rows = {table: [] for table in AUDITED_TABLES}
        files = []
        for file in segment.files:
            audited = audit_file(writer.store.original(file))
            if audited.error:
                yield f"{file.name} is lost; import it again"
                continue
            files.append(file)
            for table, more in audit_rows(audited, with_rolls=True).items():
                rows[table] += more
        tables = writer.revised(fresh, AUDITED_TABLES, rows)
        yield f"segment {segment.number}: tables rebuilt from the originals"
    if damaged.intersection(ANALYSIS_TABLES):
        analysed = sum(match.depth is not None for file in files for match in file.matches)
        yield f"segment {segment.number}: analysis tables emptied; {analysed} matches need `import --depth` again"
        files = [replace(f, matches=[replace(m, depth=None, engine=None) for m in f.matches]) for f in files]
        tables |= writer.revised(fresh, ANALYSIS_TABLES, {})
    elif tables:
        lost = {(f.name, m.number) for f in segment.files if f not in files for m in f.matches}
        tables |= writer.revised(segment, ANALYSIS_TABLES, {}, lost)
    writer.commit(segment, files, tables)
    if not tables:
        yield f"segment {segment.number}: index restored from its copy"


def _names_by_fingerprint(store: Store, segment: Segment) -> dict[str, str]:
    """What the table of matches remembers of a segment whose index is lost."""
    import pyarrow.parquet as pq

    try:
        table = pq.ParquetFile(store.table_path(segment, "matches")).read().to_pydict()
        return dict(zip(table["fingerprint"], table["file"], strict=True))
    except (OSError, ValueError, LookupError):
        return {}


def _unlisted_originals(store: Store, names: dict[str, str]) -> Iterator[Source]:
    listed = {file.sha256 for segment in store.segments() for file in segment.files}
    for path in _originals_on_disk(store):
        if path.name not in listed and sha256(data := path.read_bytes()) == path.name:
            file = audit_file(Source(path.name, data))
            known = [names[mark] for mark in map(fingerprint, file.matches) if mark in names]
            made_up = f"recovered/{path.name[:16]}.{file.document and file.document.format}"
            yield file.source._replace(inner_name=known[0] if known else made_up)


def repair(store: Store) -> list[str]:
    """Mend what the originals allow, and say what was done."""
    done, count = [], _segment_count(store)
    with writing(store, check_version=False) as writer:
        if count is None:
            writer.write_manifest()
            done.append(f"{ARCHIVE_MANIFEST} written anew")
        for number, revision in store.revisions().items():
            folders = store.revision_folders(number)
            if (
                len(folders) > 1
                and not store.is_whole(number, revision)
                and store.is_whole(number, int(folders[-2].name.partition("-")[2]))
            ):
                shutil.rmtree(folders[-1])
                done.append(f"segment {number}: gone back to its last whole revision")
        revisions, names, index_was_lost = store.revisions(), dict[str, str](), False
        for number in range(1, max([count or 0, *revisions]) + 1):
            if store.is_whole(number, revisions.get(number, 0)):
                continue
            if indexes := store.sound_indexes(number, revisions.get(number, 0)):
                done += _rebuild(writer, indexes[0])
            else:
                lost, index_was_lost = Segment(number, revisions.get(number, 0)), True
                names |= _names_by_fingerprint(store, lost)
                writer.commit(lost, [], writer.revised(Segment(number), TABLES, {}))
        if index_was_lost:
            importer = Importer(writer)
            importer.run(_unlisted_originals(store, names), Executor(), lambda _: None)
            done.append(f"{len(importer.report)} files recovered from the originals, without their analysis")
    return done
