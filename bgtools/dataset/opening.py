"""Makes a dataset of the inputs that a user gives, or of matches from other datasets."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from bgtools.base.parallel.workers import Workers
from bgtools.base.printable import printable
from bgtools.base.saving import unused_name
from bgtools.dataset.archive.disk import ArchiveDisk
from bgtools.dataset.archive.store import ArchiveStore
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.inputs import ArchiveFolder, Given, Source, find_sources
from bgtools.dataset.memory import MemoryStore
from bgtools.dataset.store import Store
from bgtools.errors import ArchiveError, BgtoolsError
from bgtools.formats.decoding import encoding_named
from bgtools.model.replayed import MatchKey

_log = logging.getLogger(__name__)


def _archive(folder: ArchiveFolder, encoding: str | None) -> Store | Source:
    if encoding:
        _log.warning("%s keeps its files' encodings; to change one, import that file again", printable(folder.name))
    try:
        return ArchiveStore(ArchiveDisk(folder.path, folder.name), folder.only)
    except (ArchiveError, OSError) as error:
        return Source(folder.name, error=str(error))


def _found(given: Iterable[Given], encoding: str | None) -> Iterator[Store | Source]:
    for found in find_sources(given):
        if isinstance(found, ArchiveFolder):
            yield _archive(found, encoding)
        elif encoding and not found.encoding:  # what came as text has its encoding already
            yield found._replace(encoding=encoding, is_encoding_given=True)
        else:
            yield found


def opened(given: Iterable[Given], workers: Workers, encoding: str | None = None) -> Dataset:
    """A dataset of these inputs. The files are read now, and audited when they are first asked about."""
    encoding, stores = None if encoding is None else encoding_named(encoding), list[Store]()
    for are_files, items in groupby(_found(given, encoding), lambda item: isinstance(item, Source)):
        if are_files:
            stores.append(MemoryStore((item for item in items if isinstance(item, Source)), workers))
        else:
            stores += (item for item in items if isinstance(item, Store))
    return Dataset(tuple(stores), workers, encoding)


def report_files(dataset: Dataset) -> None:
    """Log each file that cannot be read, and in a line each those whose encoding or meaning is assumed."""
    summaries = [store.summary for store in dataset.stores if isinstance(store, MemoryStore)]
    files = [row for summary in summaries for row in summary["files"]]
    for file in files:
        if file["error"]:
            _log.error("%s", printable(f"{file['file']}: {file['error']}"))
    if assumed := [file for file in files if file["encoding_assumed"]]:
        which = printable(assumed[0]["file"]) if len(assumed) == 1 else f"{len(assumed):,} files"
        encodings = " or ".join(sorted({file["encoding"] for file in assumed}))
        _log.warning("%s: the encoding %s is assumed; if a name looks wrong, give --encoding", which, encodings)
    if notes := [row for summary in summaries for row in summary["findings"] if row["code"] == "assumption"]:
        more = f" (and {len(notes) - 1:,} more; `bgtools audit --notes` shows each assumption)" if notes[1:] else ""
        _log.warning("%s", printable(f"{notes[0]['file']}:{notes[0]['line']}: {notes[0]['message']}{more}"))


def alone(dataset: Dataset, source: Source, number: int) -> Dataset:
    """One match of `source`, which is a file of the dataset or a new edition of one, without the other files."""
    paths = dataset.home_of(source.name).paths([source.name])
    store = MemoryStore([source._replace(selected=None)], Workers(1), paths)
    return replace(dataset, stores=(store,), selected=((source.name, number),), prices=None)


def joined(files: Dataset, matches: Sequence[tuple[Dataset, MatchKey]]) -> Dataset:
    """The matches of `files` and then `matches`, each once. Different files of one name are numbered."""
    archives: dict[str, ArchiveStore] = {}  # by their prefix
    sources: dict[tuple[str, bytes], Source] = {}
    taken, paths, players = set[str](), list[str](), dict[MatchKey, tuple[str, str]]()

    def add(dataset: Dataset, name: str) -> str:
        store = dataset.home_of(name)
        if isinstance(store, ArchiveStore):
            if store.prefix not in archives:
                archives[store.prefix] = ArchiveStore(store.disk) if store.only else store
            return name
        source = next(store.sources([name]))
        if (name, source.data) not in sources:
            sources[name, source.data] = source._replace(name=unused_name(name, taken))
            paths.extend(store.paths([name]))
        return sources[name, source.data].name

    for name in (name for store in files.stores for name in store.names):
        add(files, name)
    for dataset, key in [*((files, key) for key in files.keys), *matches]:
        players[add(dataset, key[0]), key[1]] = dataset.match_rows[key]["left"], dataset.match_rows[key]["right"]
    stores = MemoryStore(sources.values(), files.workers, paths), *archives.values()
    aliases = {old: new for dataset, _ in matches for old, new in dataset.aliases.items()}
    whole = Dataset(stores, files.workers, files.encoding, tuple(players), aliases)
    if {key: (row["left"], row["right"]) for key, row in whole.match_rows.items()} != players:
        raise BgtoolsError("these matches differ in their aliases or encodings; give those after joining them")
    return whole
