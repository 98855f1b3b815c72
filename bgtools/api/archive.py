"""Keeping matches in an archive."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from bgtools.analysis.depths import DEFAULT_DEPTH, depth_named
from bgtools.api.matches import Matches, dataset_of
from bgtools.api.tabled import Rows, frame_of
from bgtools.base.parallel.progress import progress_bar
from bgtools.base.parallel.workers import Workers
from bgtools.base.saving import PathLike
from bgtools.dataset.archive import repair, upkeep
from bgtools.dataset.archive.analysing import analyse_archive
from bgtools.dataset.archive.disk import ArchiveDisk
from bgtools.dataset.archive.importing import Importer, unreadable
from bgtools.dataset.archive.refresh import refresh, refresh_before_writing
from bgtools.dataset.archive.store import ArchiveStore
from bgtools.dataset.archive.strays import spent_folders, strays
from bgtools.dataset.archive.writer import writing
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.inputs import Given
from bgtools.errors import ArchiveError
from bgtools.tables.outcomes import ArchivedRow, ImportedRow

if TYPE_CHECKING:
    import pandas as pd


class Archive:
    """A folder that keeps matches and their analysis for good. Read it with `bgtools.load(path)`."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(path)

    def add(
        self,
        *paths: Given | Matches | Iterable[Given],
        depth: str | None = None,
        encoding: str | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
    ) -> "pd.DataFrame":
        """Import matches, making the archive if need be. Says of each file whether it was added or a duplicate.

        With a `depth`, the matches are analysed too, unless their stored analysis is as deep. With an `encoding`, a
        file that the archive holds already is read again in it, and keeps its analysis. The table's `attrs` hold the
        rows of the files `skipped`, and how many matches were `analysed`.
        """
        workers = Workers(jobs, scheduler)
        dataset, disk = dataset_of(paths, workers, encoding), ArchiveDisk(self.path)
        if depth is not None:
            depth_named(depth)
        with workers.start() as executor, writing(disk, create=True) as writer:
            refresh_before_writing(writer, executor)
            importer = Importer(writer)
            with progress_bar("Importing", None) as advance:
                importer.run((s for store in dataset.stores for s in dataset.sources(store)), executor, advance)
            refresh_before_writing(writer, executor)  # the import may have mended an original
            analysed, problems = analyse_archive(writer, depth, importer.met, executor) if depth else (0, {})
        failures = (unreadable(name, why) | ImportedRow(stored_as=name) for name, why in problems.items())
        table = frame_of(ImportedRow, [*importer.report, *failures])
        table.attrs.update(skipped=importer.skipped, analysed=analysed)
        return table

    def analyze(self, depth: str = DEFAULT_DEPTH, *, jobs: int | None = None, scheduler: str | None = None) -> int:
        """Analyse every stored match whose analysis is absent, shallower or outdated. Returns how many."""
        depth_named(depth)
        with Workers(jobs, scheduler).start() as executor, writing(ArchiveDisk(self.path)) as writer:
            refresh_before_writing(writer, executor)
            analysed, problems = analyse_archive(writer, depth, None, executor)
        if problems:
            raise ArchiveError("\n".join(f"{name}: {why}" for name, why in problems.items()))
        return analysed

    def contents(self, among: Matches | None = None) -> Rows:
        """The table `stored`: each match with the depth of its analysis, or those `among` some loaded from here."""
        store = ArchiveStore(ArchiveDisk(self.path))
        rows = (Dataset((store,)) if among is None else among._dataset).match_rows
        held = ((name, file, match) for name, (_, file) in store.files.items() for match in file.matches)
        return Rows(
            ArchivedRow.__annotations__,
            (
                {**rows[name, match.number], "file": file.name, "depth": match.depth, "engine": match.engine}
                for name, file, match in held
                if (name, match.number) in rows
            ),
        )

    def strays(self) -> list[str]:
        """A sentence on each thing in the folder that is no part of the archive."""
        disk = ArchiveDisk(self.path)
        return [f"{name} is not part of the archive, and is left alone" for name in strays(disk)] + [
            f"{name} is superseded and holds nothing of the archive's, so it is safe to delete"
            for name in spent_folders(disk)
        ]

    def remove(self, *names: str, match: int | None = None) -> int:
        """Remove matches by `file` name or fingerprint; `match` picks one in a file of several. Returns how many."""
        with Workers().start() as executor:
            return upkeep.remove(ArchiveDisk(self.path), names, match, executor)

    def refresh(self, *, jobs: int | None = None) -> list[str]:
        """Make tables from an earlier bgtools anew from the originals, and say what was done."""
        with Workers(jobs).start() as executor, writing(ArchiveDisk(self.path)) as writer:
            return refresh(writer, executor)

    def export(self, folder: PathLike, *names: str, force: bool = False) -> int:
        """Write the original files, or the named ones, byte for byte. Returns how many."""
        written, problems = upkeep.export(ArchiveDisk(self.path), Path(folder), names, force=force)
        if problems:
            raise ArchiveError("\n".join([*problems, f"{written} other files were written"]))
        return written

    def check(self) -> list[str]:
        """Everything that is damaged; empty if the archive is sound."""
        return repair.check(ArchiveDisk(self.path))

    def repair(self) -> list[str]:
        """Rebuild damaged tables from the originals, and say what was done."""
        return repair.repair(ArchiveDisk(self.path))

    def __repr__(self) -> str:
        return f"Archive({str(self.path)!r})"
