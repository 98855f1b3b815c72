"""What the two stores, files in memory and an archive, have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from bgtools.base.limits import MEGABYTE
from bgtools.base.parallel.collector import collector_paused
from bgtools.base.parallel.executors import Executor
from bgtools.dataset.inputs import Source
from bgtools.dataset.replaying import Product, ReplayedFile, for_each_file, replay_file
from bgtools.model.replayed import MatchKey

if TYPE_CHECKING:
    import pyarrow as pa

_REMEMBERED_BYTES = 3 * MEGABYTE  # of files; replayed, they take about twenty times as much


class Scan(NamedTuple):
    """A table's Parquet files in one archive."""

    paths: list[Path]
    prefix: str  # of each `file`
    left_out: list[str]  # files whose rows do not count


Part: TypeAlias = "Scan | pa.Table"


class Store(ABC):
    """Some files and their tables, under the names that the files have. It remembers the latest files replayed."""

    size: int  # of its files, in bytes

    def __init__(self) -> None:
        self._replayed: dict[str, ReplayedFile] = {}  # the oldest first
        self._replayed_bytes = 0

    @property
    @abstractmethod
    def names(self) -> Sequence[str]:
        """The names of its files."""

    @property
    @abstractmethod
    def depths(self) -> dict[MatchKey, str | None]:
        """Each of its matches, with the depth of the analysis that it holds of that match."""

    @abstractmethod
    def paths(self, names: Iterable[str]) -> list[str]:
        """Where these files are on the disk, which no output may overwrite."""

    @abstractmethod
    def sources(self, names: Iterable[str]) -> Iterator[Source]:
        """These files, with their bytes."""

    @abstractmethod
    def parts(self, table: str) -> list[Part]:
        """The rows of a table. `bare_rolls` is `rolls`, which may lack the matches that are analysed."""

    def state(self) -> object:
        """A value that changes whenever `parts` would give other files."""
        return None

    def replayed(self, source: Source) -> ReplayedFile:
        if not (file := self._replayed.get(source.name)):
            with collector_paused():
                file = self._replayed[source.name] = replay_file(source._replace(selected=None))
            self._replayed_bytes += len(source.data)
            while self._replayed_bytes > _REMEMBERED_BYTES and len(self._replayed) > 1:
                self._replayed_bytes -= len(self._replayed.pop(next(iter(self._replayed))).source.data)
        return file.only(source.selected)

    def each_file(
        self, make: Callable[[ReplayedFile], Product], sources: Iterable[Source], executor: Executor
    ) -> Iterator[Product]:
        """What `make` makes of each file: here if all can be remembered, and otherwise on the executor."""
        if self.size <= _REMEMBERED_BYTES and executor.is_local:
            return (make(self.replayed(source)) for source in sources)
        return for_each_file(make, sources, executor)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_replayed": {}, "_replayed_bytes": 0}
