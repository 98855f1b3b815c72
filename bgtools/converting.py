"""Writes matches in another format."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from bgtools.audit.resolved import resolved_record
from bgtools.collection.collection import MatchCollection
from bgtools.errors import BgtoolsError
from bgtools.formats import FILE_SUFFIXES
from bgtools.formats.writing import WRITERS, Anonymizer, writable_format, write_matches
from bgtools.parallel.workers import Workers
from bgtools.saving import OverwriteGuard, name_key, names_a_folder, output_path, save_text, storable_name, unused_name
from bgtools.sources.finding import Given, PathLike, Source, flattened
from bgtools.sources.replaying import ReplayedFile
from bgtools.tables.outcomes import ConvertedRow

if TYPE_CHECKING:
    import pandas as pd


class Converted(NamedTuple):
    """What became of one input file."""

    file: str
    output: Path | None
    error: str | None = None
    losses: tuple[str, ...] = ()  # what the new format cannot hold


class _Converter:
    def __init__(self, format_name: str, anonymize: bool, guard: OverwriteGuard) -> None:
        self.format, self.guard = writable_format(format_name), guard
        self.anonymizer = Anonymizer() if anonymize else None
        self.names: set[str] = set()

    def write(self, files: list[ReplayedFile], target: Path) -> list[Converted]:
        target = self.guard.checked(target)
        records = [resolved_record(match) for file in files for match in file.matches]
        text, losses = write_matches([*map(self.anonymizer, records)] if self.anonymizer else records, self.format)
        save_text(target, text)
        return [Converted(file.source.name, target, None, tuple(losses) if file is files[0] else ()) for file in files]

    def name_in_folder(self, file: ReplayedFile) -> str:
        """File names often hold the players' names, so anonymized files are numbered."""
        path = PurePosixPath(
            f"match-{len(self.names) + 1:04}" if self.anonymizer else storable_name(file.source.inner_name)
        )
        name = str(path.with_suffix(f".{self.format}"))
        if name_key(name) in self.names and name_key(name) != name_key(str(path)):
            name = f"{path}.{self.format}"  # the old extension tells twins apart better than a number
        return unused_name(name, self.names)


def _is_folder(output: PathLike, sources: Iterable[Source]) -> bool:
    suffix = Path(output).suffix[1:].lower()
    if str(output) == "-":
        raise BgtoolsError("name a file or a folder to write to")
    if names_a_folder(output) or not suffix:
        return True
    return f".{suffix}" not in FILE_SUFFIXES and any(source.in_folder for source in sources)


def convert_files(
    collection: MatchCollection, output: PathLike, to: str | None, *, anonymize: bool, force: bool
) -> list[Converted]:
    """`collection` is a kept one, so that files written into the source folder are not read back."""
    target, is_folder = output_path(output), _is_folder(output, collection.sources())
    if is_folder and target.is_file():
        raise BgtoolsError(f"{target} is a file, so it cannot be the folder to write into; choose another name")
    suffix = target.suffix[1:].lower()
    if not is_folder and to and WRITERS.get(to) != WRITERS.get(suffix):
        raise BgtoolsError(f"{output} does not end in .{to}")
    guard = OverwriteGuard(collection.input_paths, force=force)
    converter = _Converter((to or "mat") if is_folder else suffix, anonymize, guard)
    results, together = [], []
    for file in collection.files():
        if file.error:
            results += [] if file.skipped else [Converted(file.source.name, None, file.error)]
        elif not is_folder:
            together.append(file)
        else:
            try:
                results += converter.write([file], target / converter.name_in_folder(file))
            except BgtoolsError as error:
                results.append(Converted(file.source.name, None, str(error)))
    results += converter.write(together, target) if together else []
    if not results:
        raise BgtoolsError("no match was found")
    return results


def convert(
    source: Given | Iterable[Given],
    output: PathLike,
    *,
    to: str | None = None,
    anonymize: bool = False,
    force: bool = False,
    encoding: str | None = None,
) -> "pd.DataFrame":
    """Write the matches in `source` as "mat", "sgf" or "json", and say what became of each file.

    If `output` has one of these extensions, it is a single file that takes them all. Otherwise it is a folder with
    a file for each input, in the format `to` ("mat" by default). Nothing is overwritten without `force`.
    `encoding` is that of the text files read; what is written is UTF-8.
    """
    from bgtools.tables.frames import to_frame

    results = convert_files(
        MatchCollection.kept(flattened([source]), Workers(1), encoding), output, to, anonymize=anonymize, force=force
    )
    rows = [
        ConvertedRow(r.file, str(r.output) if r.output else None, r.error, "; ".join(r.losses) or None) for r in results
    ]
    return to_frame(ConvertedRow, rows)
