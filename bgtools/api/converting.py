"""Writes matches in another format."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from bgtools.api.matches import Matches, dataset_of
from bgtools.api.tabled import frame_of
from bgtools.audit.resolved import resolved_record
from bgtools.base.parallel.workers import Workers
from bgtools.base.saving import (
    PathLike,
    name_key,
    names_a_folder,
    output_path,
    save_text,
    storable_name,
    unused_name,
)
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.inputs import Given, Source
from bgtools.dataset.replaying import ReplayedFile
from bgtools.errors import BgtoolsError
from bgtools.formats import FILE_SUFFIXES
from bgtools.formats.writing import WRITERS, Anonymizer, writable_format, write_matches
from bgtools.tables.outcomes import ConvertedRow

if TYPE_CHECKING:
    import pandas as pd


class _Converter:
    def __init__(self, format_name: str, anonymize: bool, guard: Callable[[Path], Path]) -> None:
        self.format, self.guard = writable_format(format_name), guard
        self.anonymizer = Anonymizer() if anonymize else None
        self.names: set[str] = set()

    def write(self, files: list[ReplayedFile], target: Path) -> Iterator[ConvertedRow]:
        records = [resolved_record(match) for file in files for match in file.matches]
        text, losses = write_matches([*map(self.anonymizer, records)] if self.anonymizer else records, self.format)
        save_text(self.guard(target), text)
        for file in files:
            lost = "; ".join(losses) if file is files[0] else ""
            faults = sum(not fault.stood for fault in file.faults)
            yield ConvertedRow(
                file=file.source.name, output=str(target), error=None, losses=lost or None, faults=faults
            )

    def name_in_folder(self, file: ReplayedFile) -> str:
        """File names often hold the players' names, so anonymized files are numbered."""
        path = PurePosixPath(
            f"match-{len(self.names) + 1:04}" if self.anonymizer else storable_name(file.source.inner_name)
        )
        name = str(path.with_suffix(f".{self.format}"))
        if name_key(name) in self.names and name_key(name) != name_key(str(path)):
            name = f"{path}.{self.format}"  # the old extension tells twins apart better than a number
        return unused_name(name, self.names)


def _failed(file: ReplayedFile, error: str) -> ConvertedRow:
    return ConvertedRow(file=file.source.name, output=None, error=error, losses=None, faults=0)


def _is_folder(output: PathLike, sources: Iterable[Source]) -> bool:
    suffix = Path(output).suffix[1:].lower()
    if str(output) == "-":
        raise BgtoolsError("name a file or a folder to write to")
    if names_a_folder(output) or not suffix:
        return True
    return f".{suffix}" not in FILE_SUFFIXES and any(source.in_folder for source in sources)


def _converted(dataset: Dataset, output: PathLike, to: str | None, anonymize: bool, force: bool) -> list[ConvertedRow]:
    sources = (source for store in dataset.stores for source in dataset.sources(store))
    target, is_folder = output_path(output), _is_folder(output, sources)
    if is_folder and target.is_file():
        raise BgtoolsError(f"{target} is a file, so it cannot be the folder to write into; choose another name")
    suffix = target.suffix[1:].lower()
    if not is_folder and to and WRITERS.get(to) != WRITERS.get(suffix):
        raise BgtoolsError(f"{output} does not end in .{to}")
    guard = partial(dataset.guard.checked, force=force)
    converter = _Converter((to or "mat") if is_folder else suffix, anonymize, guard)
    results, together = [], []
    for file in dataset.files():
        if file.error:
            results += [] if file.skipped else [_failed(file, file.error)]
        elif not is_folder:
            together.append(file)
        else:
            try:
                results += converter.write([file], target / converter.name_in_folder(file))
            except BgtoolsError as error:
                results.append(_failed(file, str(error)))
    results += converter.write(together, target) if together else []
    if not results:
        raise BgtoolsError("no match was found")
    return results


def convert(
    source: Given | Matches | Iterable[Given],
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
    return frame_of(ConvertedRow, _converted(dataset_of([source], Workers(1), encoding), output, to, anonymize, force))
