"""The matches that were given together, as selected and renamed, and everything that is asked of them."""

import copy
import os
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import groupby
from typing import TYPE_CHECKING, Self, Unpack

from bgtools.archive.snapshot import Snapshot
from bgtools.archive.store import OWN_PARTS
from bgtools.collection.aliases import Aliases, chained, read_aliases
from bgtools.collection.inputs import Input, Inputs, KeptInputs, open_inputs
from bgtools.collection.loaded import LoadedMatch, Origin
from bgtools.collection.selection import Selection, selected
from bgtools.errors import ArchiveError, BgtoolsError
from bgtools.model.replayed import MatchKey, ReplayedMatch
from bgtools.parallel.executors import Executor
from bgtools.parallel.workers import Workers
from bgtools.saving import anchored
from bgtools.sources.finding import Given, Source
from bgtools.sources.replaying import Product, ReplayedFile
from bgtools.tables.files import FileRow
from bgtools.tables.matches import MatchRow
from bgtools.tables.schema import AUDIT_TABLES, ROW_CLASSES, Tables

if TYPE_CHECKING:
    import pyarrow as pa


def _stored_parts(archive: Snapshot, wanted: Collection[str]) -> Iterator["Tables | dict[str, pa.Table]"]:
    stored = [table for table in wanted if table != "skipped"]
    try:
        for parts in zip(*map(archive.table_parts, stored), strict=True):
            yield dict(zip(stored, parts, strict=True))
    except ArchiveError as error:
        if "files" not in wanted:
            raise
        yield Tables(files=[FileRow(archive.store.name, str(error), None, 0)])


def _own_paths(item: Input) -> list[str]:
    return [str(item.store.path / part) for part in OWN_PARTS] if isinstance(item, Snapshot) else [item.name]


class MatchCollection:
    """Never changed: selecting and renaming give another, which shares the inputs and what was made of them."""

    def __init__(self, inputs: Inputs, workers: Workers, encoding: str | None = None) -> None:
        self.inputs, self.workers, self.encoding = inputs, workers, encoding
        self._folder = os.getcwd()
        self.aliases: dict[str, str] = {}
        self._selected: dict[str, frozenset[int]] | None = None  # the numbers of the matches, by file
        self._whole_tables: dict[str, pa.Table] = {}

    @classmethod
    def kept(cls, given: Iterable[Given], workers: Workers, encoding: str | None = None) -> Self:
        return cls(KeptInputs(open_inputs(given, encoding)), workers, encoding)

    @classmethod
    def loaded(cls, given: Iterable[Given], workers: Workers, encoding: str | None = None) -> Self:
        """Kept, and audited at once."""
        collection = cls.kept(given, workers, encoding)
        collection.table("files")
        return collection

    @classmethod
    def streamed(cls, given: Iterable[Given], workers: Workers, encoding: str | None = None) -> Self:
        """For a single question, in memory that does not grow with the input."""
        return cls(Inputs(open_inputs(given, encoding)), workers, encoding)

    @classmethod
    def around(cls, match: LoadedMatch, workers: Workers) -> Self:
        """Of one match, which is not replayed again."""
        file, origin = match.file, match.origin
        collection = cls(KeptInputs([origin.archive or file.source], [file]), workers)
        collection.aliases = match.aliases
        collection.input_paths = origin.input_paths
        return collection.only([match.replayed.key])

    def _derived(self) -> Self:
        derived = copy.copy(self)
        vars(derived).pop("match_rows", None)
        return derived

    def only(self, matches: Iterable[MatchKey], other_files: Iterable[str] = ()) -> Self:
        numbers = defaultdict[str, set[int]](set, {file: set() for file in other_files})
        for file, number in matches:
            numbers[file].add(number)
        derived = self._derived()
        derived._selected = {file: frozenset(chosen) for file, chosen in numbers.items()}
        return derived

    def files_without_matches(self) -> list[str]:
        """These stay in a selection, so that they are still reported."""
        unread = [row["file"] for row in self.table("files").to_pylist() if row["error"]]
        return [*unread, *self.table("skipped")["file"].to_pylist()]

    def select(self, **selection: Unpack[Selection]) -> Self:
        matches = [(match.file, match.match) for match in selected(self.match_rows, self.aliases, **selection)]
        return self.only(matches, self.files_without_matches())

    def with_aliases(self, aliases: Aliases) -> Self:
        if self._whole_tables or not all(isinstance(item, Snapshot) for item in self.inputs):
            matches = self.table("matches")
        else:  # a search leaves an archive's other tables on the disk
            matches = self.gather(("files", "matches"))["matches"]
        files, lefts, rights = (matches[column].to_pylist() for column in ("file", "left", "right"))
        new, derived = read_aliases(aliases, lefts + rights, self.encoding), self._derived()
        derived.aliases = chained(self.aliases, new)
        for file, left, right in zip(files, lefts, rights, strict=True):
            if new.get(left, left) == new.get(right, right):
                raise BgtoolsError(f"the aliases give both players of {file} one name")
        return derived

    def includes(self, file: str, number: int | None = None) -> bool:
        return self._selected is None or (file in self._selected and number in (None, *self._selected[file]))

    def view(self, table: "pa.Table") -> "pa.Table":
        """The selected rows of any table, under the aliases."""
        from bgtools.collection.arrow_tables import of_files, of_matches, renamed

        if self._selected is not None and "match" in table.column_names:
            table = of_matches(table, [(file, n) for file, numbers in self._selected.items() for n in numbers])
        elif self._selected is not None:
            table = of_files(table, self._selected)
        return renamed(table, self.aliases) if self.aliases else table

    def runs(self) -> Iterator[Snapshot | Iterator[Source]]:
        """Each archive, and each stretch of selected files between them."""
        for are_files, items in groupby(self.inputs, lambda item: isinstance(item, Source)):
            if are_files:
                yield self.sources(items)
            else:
                yield from (item for item in items if isinstance(item, Snapshot))

    def sources(self, items: Iterable[Input] | None = None) -> Iterator[Source]:
        """The selected files, with an archive's originals in its place. `inputs.read` gives their bytes."""
        for item in self.inputs if items is None else items:
            if isinstance(item, Snapshot):
                files = [file for file in item.stored_files if self.includes(item.prefix + file.name)]
                yield from self.sources(item.originals(files))
            elif self._selected is None:
                yield item
            elif item.name in self._selected:
                yield item._replace(selected=self._selected[item.name])

    def each_file(self, make: Callable[[ReplayedFile], Product]) -> Iterator[Product]:
        """What `make` makes of each selected file, on the workers."""
        with self.workers.start() as executor:
            yield from self.inputs.each_file(make, self.sources(), executor)

    def files(self) -> Iterator[ReplayedFile]:
        """The selected files, under the aliases."""
        return (self._under_aliases(self.inputs.replayed(source)) for source in self.sources())

    def _under_aliases(self, file: ReplayedFile) -> ReplayedFile:
        return file._replace(matches=tuple(map(self.renamed, file.matches)))

    def renamed(self, match: ReplayedMatch) -> ReplayedMatch:
        left, right = (self.aliases.get(name, name) for name in match.names)
        return replace(match, names=(left, right))

    def _readable(self, source: Source) -> ReplayedFile:
        file = self.inputs.replayed(source)
        if file.error:
            raise BgtoolsError(f"{source.name}: {file.error}")
        return file

    def _loaded(self, file: ReplayedFile, match: ReplayedMatch) -> LoadedMatch:
        archive = self.inputs.archive_of(file.source.name)
        own_paths = anchored(_own_paths(archive or file.source), self._folder)
        origin = Origin(own_paths, self.input_paths, archive, self.workers)
        return LoadedMatch.cut_from(file, match, self.renamed(match).names, origin)

    def match(self, key: MatchKey) -> LoadedMatch:
        name, number = key
        file = self._readable(self.inputs.named(name))
        for match in file.only([number]).matches:
            return self._loaded(file, match)
        if file.source.kept is not None:
            raise BgtoolsError(f"{name}: the archive does not hold its match {number}")
        raise BgtoolsError(f"{name}: there is no match {number}; the last is {len(file.matches)}")

    def matches(self) -> Iterator[LoadedMatch]:
        """One for each of `match_rows`, reading a file at a time."""
        with_matches = {row.file for row in self.match_rows}
        for source in self.sources():
            if source.name in with_matches:
                file = self._readable(source)
                yield from (self._loaded(file, match) for match in file.matches)

    def _parts(self, wanted: Collection[str], executor: Executor) -> Iterator["Tables | dict[str, pa.Table]"]:
        for run in self.runs():
            if isinstance(run, Snapshot):
                yield from _stored_parts(run, wanted)
            else:
                yield from self.inputs.each_file(partial(ReplayedFile.tables, wanted=wanted), run, executor)

    def gather(self, wanted: Collection[str]) -> dict[str, "pa.Table"]:
        """These tables of an audit, made anew."""
        from bgtools.collection.arrow_tables import gathered

        with self.workers.start() as executor:
            tables = gathered(self._parts(wanted, executor), wanted)
        return {name: self.view(table) for name, table in tables.items()}

    def table(self, name: str) -> "pa.Table":
        """Any table of an audit. All but `rolls` are made together, once."""
        if name not in AUDIT_TABLES:
            return self.gather([name])[name]
        if not self._whole_tables:
            self._whole_tables |= MatchCollection(self.inputs, self.workers).gather(AUDIT_TABLES)
        return self.view(self._whole_tables[name])

    @cached_property
    def match_rows(self) -> list[MatchRow]:
        from bgtools.tables.frames import to_rows

        return to_rows(MatchRow, self.table("matches"))

    def _as_rows(self, part: Mapping[str, "pa.Table"]) -> Tables:
        from bgtools.tables.frames import to_rows

        tables = Tables()
        for name, table in part.items():
            tables[name].extend(to_rows(ROW_CLASSES[name], table))
        return tables

    def audit(self, wanted: Collection[str]) -> Iterator[Tables]:
        """The rows of these tables, as they come. Plain files need no Arrow for this."""
        if self._whole_tables:
            yield self._as_rows({name: self.table(name) for name in wanted})
            return
        with self.workers.start() as executor:
            for part in self._parts(wanted, executor):
                yield part if isinstance(part, Tables) else self._as_rows(part)

    @cached_property
    def input_paths(self) -> list[str]:
        """What no output may overwrite. A file known to be skipped only lay in a folder, and is no input."""
        skipped = set(self._whole_tables["skipped"]["file"].to_pylist()) if self._whole_tables else set()
        names = [path for item in self.inputs for path in _own_paths(item) if path not in skipped]
        return anchored(names, self._folder)
