"""Finds damage in an archive, and mends what the originals allow."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bgtools.base.parallel.executors import Executor
from bgtools.dataset.archive.disk import ADDING, AUDITED_TABLES, INDEXES, MATCH_TABLES, ArchiveDisk
from bgtools.dataset.archive.importing import Importer
from bgtools.dataset.archive.index import Segment, sha256
from bgtools.dataset.archive.originals import encoding_holding, stored_words
from bgtools.dataset.archive.refresh import Renewal, refresh_before_writing
from bgtools.dataset.archive.strays import unlisted_originals
from bgtools.dataset.archive.writer import Writer, writing
from bgtools.dataset.inputs import ARCHIVE_MANIFEST, Source
from bgtools.dataset.replaying import replay_file
from bgtools.errors import DamagedArchiveError
from bgtools.model.fingerprints import fingerprint
from bgtools.tables.audit import ANALYSIS_TABLES, no_rows


def _damage(disk: ArchiveDisk, count: int) -> Iterator[str]:
    revisions = disk.revisions()
    for number in range(1, max([count, *revisions]) + 1):
        indexes = disk.sound_indexes(number, revisions.get(number, 0))
        if len(indexes) < len(INDEXES):
            yield f"segment {number}: its index is missing or damaged"
        for segment in indexes[:1]:
            for table in sorted(disk.damaged_tables(segment)):
                yield f"segments/{segment.name}/{table}.parquet is missing or damaged"
            yield from (f"{file.name}: {error}" for file in segment.originals if (error := disk.original(file).error))
    for path in _leftovers(disk):
        yield f"{path.relative_to(disk.path).as_posix()} is left over from a removal; a repair deletes it"


def _leftovers(disk: ArchiveDisk) -> list[Path]:
    """Originals that belong to no match, and not to an import that is under way either."""
    try:
        adding = disk.noted(ADDING)
        return [path for path in unlisted_originals(disk) if path.name not in adding]
    except DamagedArchiveError:
        return []  # a lost index may have listed them


def _segment_count(disk: ArchiveDisk) -> int | None:
    """How many segments the manifest lists; None if it is damaged."""
    try:
        return disk.read_manifest().segments
    except DamagedArchiveError:
        return None


def check(disk: ArchiveDisk) -> list[str]:
    """Everything that is wrong. It takes the writers' lock only if a change got in its way."""
    count, before = _segment_count(disk), disk.revisions()
    found = list(_damage(disk, count or 0))
    if found and disk.revisions() != before:
        with writing(disk, check_version=False):
            found = list(_damage(disk, count or 0))
    return [f"{ARCHIVE_MANIFEST} is missing or damaged"] * (count is None) + found


def _rebuild(writer: Writer, segment: Segment) -> Iterator[str]:
    """Rebuild what is damaged. Rows of a match whose original is lost are kept as long as they can be read."""
    disk, damaged = writer.disk, writer.disk.damaged_tables(segment)
    if not damaged:
        writer.commit(segment, segment.files, {})
        yield f"segment {segment.number}: index restored from its copy"
        return
    if segment.is_newer:
        yield f"segment {segment.number}: its tables were made by a newer bgtools, which is needed to rebuild them"
        return
    if damaged.intersection(ANALYSIS_TABLES):
        analysed = sum(match.depth is not None for file in segment.files for match in file.matches)
        yield f"segment {segment.number}: analysis tables emptied; {analysed} matches need `import --depth` again"
        files = [replace(f, matches=[replace(m, depth=None, engine=None) for m in f.matches]) for f in segment.files]
        segment, damaged = replace(segment, files=files), damaged.union(ANALYSIS_TABLES)
    renewal, lacks_rows = Renewal(disk, segment, damaged), bool(damaged.intersection(AUDITED_TABLES))
    for file in segment.files:
        if lacks_rows and disk.original(file).error:
            renewal.forget(file)
            yield f"{file.name} is lost; import it again"
    renewal.read_again([file for file in renewal.files.values() if lacks_rows or file.is_outdated], Executor())
    renewal.publish(writer)
    yield from renewal.notes
    if lacks_rows:
        yield f"segment {segment.number}: tables rebuilt from the originals"


def _go_back(writer: Writer, number: int, broken: int) -> bool:
    """Publish the last whole revision again, if there is one."""
    disk = writer.disk
    for segment, revision in reversed(disk.all_revisions()):
        if segment == number and disk.is_whole(number, revision):
            whole = disk.read_index(number, revision)
            writer.commit(whole, whole.files, {}, after=broken)
            return True
    return False


def _unlisted_originals(disk: ArchiveDisk, names: dict[str, str], words: set[str], given: set[str]) -> Iterator[Source]:
    """The originals that no index lists, named and decoded by what their tables still tell."""
    for path in unlisted_originals(disk):
        if sha256(data := path.read_bytes()) == path.name:
            encoding = encoding_holding(data, words, sorted(given)) if words else None
            file = replay_file(Source(path.name, data, encoding=encoding, is_encoding_given=encoding in given))
            known = [names[mark] for mark in map(fingerprint, file.matches) if mark in names]
            made_up = f"recovered/{path.name[:16]}.{file.document and file.document.format}"
            yield file.source._replace(inner_name=known[0] if known else made_up)


def repair(disk: ArchiveDisk) -> list[str]:
    """Mend what the originals allow, and say what was done."""
    done, count = [], _segment_count(disk)
    with writing(disk, check_version=False) as writer:
        if count is None:
            writer.write_manifest(max(disk.revisions(), default=0))
            done.append(f"{ARCHIVE_MANIFEST} written anew")
        revisions, index_was_lost, leftovers = disk.revisions(), False, _leftovers(disk)
        names, words, given = dict[str, str](), set[str](), set[str]()
        for number in range(1, max([count or 0, *revisions]) + 1):
            revision = revisions.get(number, 0)
            if disk.is_whole(number, revision):
                continue
            if _go_back(writer, number, revision):
                done.append(f"segment {number}: gone back to its last whole revision")
                index_was_lost = True
            elif indexes := disk.sound_indexes(number, revision):
                done += _rebuild(writer, indexes[0])
            else:
                index_was_lost = True
                names |= dict(disk.salvaged(number, "matches", ("fingerprint", "file")))
                words.update(*stored_words(disk, number).values())
                encodings = disk.salvaged(number, "files", ("encoding", "encoding_assumed"))
                given.update(encoding for encoding, is_assumed in encodings if encoding and not is_assumed)
                writer.commit(Segment(number, revision), [], writer.revised(Segment(number), MATCH_TABLES, no_rows()))
        if index_was_lost:
            refresh_before_writing(writer, Executor())
            importer = Importer(writer)
            importer.run(_unlisted_originals(disk, names, words, given), Executor(), lambda _: None)
            if importer.report:
                done.append(f"{len(importer.report)} files recovered from the originals, without their analysis")
        for path in set(leftovers).intersection(_leftovers(disk)):
            path.unlink()
            done.append(f"{path.relative_to(disk.path).as_posix()} deleted, as no match needs it")
    return done
