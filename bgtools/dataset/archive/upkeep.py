"""Takes matches out of an archive: for good, or as copies of the originals."""

from collections.abc import Collection
from pathlib import Path

from bgtools.base.parallel.executors import Executor
from bgtools.base.saving import OverwriteGuard, save_bytes, storable_name, unused_name
from bgtools.dataset.archive.disk import OWN_PARTS, ArchiveDisk
from bgtools.dataset.archive.index import ArchivedFile, Spare
from bgtools.dataset.archive.refresh import refresh_before_writing
from bgtools.dataset.archive.writer import writing
from bgtools.errors import ArchiveError, BgtoolsError
from bgtools.model.replayed import MatchKey


def _chosen(
    disk: ArchiveDisk, files: list[ArchivedFile], names: Collection[str], number: int | None = None
) -> set[MatchKey]:
    """The matches with these file names, with or without the archive's path, or with these fingerprints."""
    keys: set[MatchKey] = set()
    for name in names:
        stored_name = name.removeprefix(disk.name.rstrip("/") + "/")
        found = {
            (file.name, match.number)
            for file in files
            for match in file.matches
            if (file.name in (name, stored_name) or name in match.fingerprints) and number in (None, match.number)
        }
        if not found:
            raise ArchiveError(f"{disk.name} holds no such match as {name}; `bgtools archive list` names them")
        keys |= found
    return keys


def remove(disk: ArchiveDisk, names: Collection[str], number: int | None, executor: Executor) -> int:
    with writing(disk) as writer:
        doomed = _chosen(disk, [file for segment in disk.segments() for file in segment.files], names, number)
        refresh_before_writing(writer, executor)
        segments = disk.segments()
        matches = [(file.name, match) for segment in segments for file in segment.files for match in file.matches]
        staying = {mark for name, match in matches if (name, match.number) not in doomed for mark in match.fingerprints}
        for segment in segments:
            spares = [spare for spare in segment.spares if staying.intersection(spare.fingerprints)]
            writer.drop(segment, doomed, spares)
    return len(doomed)


def _export_names(files: list[ArchivedFile | Spare]) -> dict[str, str]:
    """For each stored name, one that any system takes and tells from the others. Names that are fine choose first."""
    taken: set[str] = set()
    names = sorted((file.name for file in files), key=lambda name: storable_name(name) != name)
    return {name: unused_name(storable_name(name), taken) for name in names}


def export(disk: ArchiveDisk, folder: Path, names: Collection[str], *, force: bool) -> tuple[int, list[str]]:
    """Write the originals to a folder. Returns how many, and why any others were not written."""
    files = [file for segment in disk.segments() for file in segment.originals]
    exported_as = _export_names(files)
    if names:
        spares = {file.name for file in files if isinstance(file, Spare)}.intersection(names)
        held = [file for file in files if isinstance(file, ArchivedFile)]
        wanted = spares | {name for name, _ in _chosen(disk, held, set(names) - spares)}
        files = [file for file in files if file.name in wanted]
    problems, guard = [], OverwriteGuard(str(disk.path / part) for part in OWN_PARTS)
    for file in files:
        original, target = disk.original(file), folder / exported_as[file.name]
        try:
            if original.error:
                problems.append(f"{file.name}: {original.error}")
            elif not target.resolve().is_relative_to(folder.resolve()):
                problems.append(f"{file.name}: its name leads out of {folder}")
            elif target.exists() and not force and target.read_bytes() != original.data:
                problems.append(f"{target}: it exists; --force overwrites it")
            else:
                save_bytes(guard.checked(target), original.data)
        except BgtoolsError as error:
            problems.append(str(error))
        except OSError as error:
            problems.append(f"{target}: {error.strerror}")
    return len(files) - len(problems), problems
