"""From a file's bytes to its replayed matches, here or in batches on an executor."""

import traceback
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from bgtools.audit.match import audit_match
from bgtools.audit.search import Budget
from bgtools.base.parallel.collector import collector_paused
from bgtools.base.parallel.executors import Executor, Failure
from bgtools.dataset.encodings import UsedEncoding, remark_on_names, used_encoding
from bgtools.dataset.inputs import HeldMatch, Source
from bgtools.errors import NotAMatchError, ReadError
from bgtools.formats import read_document
from bgtools.model.findings import Finding
from bgtools.model.fingerprints import OPENING_CHARACTERS, fingerprint
from bgtools.model.replayed import ReplayedMatch
from bgtools.model.written import Document
from bgtools.tables.audit import Tables, audit_rows
from bgtools.tables.files import FileRow, SkippedRow

Product = TypeVar("Product")

BUG = "a bug in bgtools, worth reporting with this file"
_BATCH_BYTES = 256 * 1024
_BATCHES_WORTH_A_POOL = 12


class ReplayedFile(NamedTuple):
    source: Source
    document: Document | None = None
    matches: tuple[ReplayedMatch, ...] = ()  # only those that count
    error: str | None = None
    skipped: bool = False  # plainly no match, and not expected to be one
    encoding: UsedEncoding = UsedEncoding()

    @property
    def faults(self) -> list[Finding]:
        return [fault for match in self.matches for fault in match.faults]

    def only(self, numbers: Collection[int] | None) -> "ReplayedFile":
        return self if numbers is None else self._replace(matches=tuple(m for m in self.matches if m.number in numbers))

    def tables(self, wanted: Collection[str]) -> Tables:
        """Its rows in the `wanted` tables of an audit."""
        tables: Tables = {
            table: [row for match in self.matches for row in audit_rows(match, table)] for table in wanted
        }
        if self.skipped:
            return tables | {"skipped": [SkippedRow(file=self.source.name, reason=self.error)]}
        own = FileRow(
            file=self.source.name,
            error=self.error,
            format=self.document.format if self.document else None,
            matches=len(self.matches),
            encoding=self.encoding.name,
            encoding_assumed=self.encoding.is_assumed,
        )
        return tables | {"files": [own]}


def _is_in_its_place(held: HeldMatch, matches: list[ReplayedMatch]) -> bool:
    """True if the file has as many matches as before; where that is not known, if the match there resembles it."""
    if held.matches_in_file:
        return held.matches_in_file == len(matches)
    there = matches[held.place - 1]
    return len(there.games) == held.games and fingerprint(there).startswith(held.read_as[:OPENING_CHARACTERS])


def _places(kept: dict[int, HeldMatch], matches: list[ReplayedMatch]) -> dict[int, int]:
    """Finds an archive's matches in a file, which may read differently than when they were stored."""
    free, places = dict(enumerate(map(fingerprint, matches), 1)), dict[int, int]()
    for number, held in kept.items():
        if same := [place for place, found in free.items() if found in (held.fingerprint, held.read_as)]:
            places[number] = held.place if held.place in same else same[0]
            del free[places[number]]
    for number in sorted(kept.keys() - places.keys()):
        held = kept[number]
        if held.place not in free or not _is_in_its_place(held, matches):
            raise ReadError(f"this version of bgtools does not find the archive's match {number} in it")
        places[number] = held.place
    return places


def _replayed_matches(source: Source, document: Document) -> list[ReplayedMatch]:
    budget = Budget()
    matches = [
        replace(audit_match(record, budget), file=source.name, number=place, place=place, lines=document.lines)
        for place, record in enumerate(document.matches, 1)
    ]
    if source.kept is None:
        return matches
    return [
        replace(matches[place - 1], number=number, archived_fingerprint=source.kept[number].fingerprint)
        for number, place in sorted(_places(source.kept, matches).items())
    ]


def replay_file(source: Source) -> ReplayedFile:
    if source.error:
        return ReplayedFile(source, error=source.error, skipped=not source.expected)
    try:
        document = read_document(source.data, source.encoding)
        encoding = used_encoding(source, document)
        remark_on_names(document, encoding)
        matches = tuple(_replayed_matches(source, document))
        return ReplayedFile(source, document, matches, encoding=encoding).only(source.selected)
    except ReadError as error:
        return ReplayedFile(source, error=str(error), skipped=isinstance(error, NotAMatchError) and not source.expected)
    except Exception as error:  # a bug must not cost the other files their results
        place = traceback.extract_tb(error.__traceback__)[-1]
        return ReplayedFile(source, error=f"{BUG}: {error!r} in {place.name}, line {place.lineno}")


def _work_on_batch(make: Callable[[ReplayedFile], Product], batch: list[Source]) -> list[Product]:
    with collector_paused():
        return [make(replay_file(source)) for source in batch]


def _batches(sources: Iterable[Source]) -> Iterator[list[Source]]:
    batch: list[Source] = []
    size = 0
    for source in sources:
        batch.append(source)
        size += len(source.data) + 1024
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def for_each_file(
    make: Callable[[ReplayedFile], Product], sources: Iterable[Source], executor: Executor
) -> Iterator[Product]:
    """Replay each file on the executor, and there `make` something of it. Results come in order."""
    work = partial(_work_on_batch, make)
    for batch, products in executor.map(work, _batches(sources), _BATCHES_WORTH_A_POOL):
        if not isinstance(products, Failure):
            yield from products
            continue
        for (source,), alone in executor.map(work, ([source] for source in batch), worth_spreading=0):
            yield make(ReplayedFile(source, error=alone.reason)) if isinstance(alone, Failure) else alone[0]
