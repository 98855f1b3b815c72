"""How results offer their tables: as DataFrames, or as plain rows for those who would not wait for pandas."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

from bgtools.errors import BgtoolsError
from bgtools.tables.columns import Row

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


class Rows(list[dict[str, Any]]):
    """A table as a list of dicts, which have None where a value is missing."""

    def __init__(self, columns: Iterable[str], rows: Iterable[Row]) -> None:
        self.columns = list(columns)
        super().__init__({column: row.get(column) for column in self.columns} for row in rows)

    @classmethod
    def of(cls, table: "pd.DataFrame | pa.Table") -> Self:
        """The rows of a DataFrame or an Arrow table."""
        from bgtools.tables.frames import records

        return cls(getattr(table, "column_names", table.columns), records(table))


def frame_of(row_class: type, rows: Sequence[Row]) -> "pd.DataFrame":
    from bgtools.tables.frames import to_frame

    return to_frame(row_class, rows)


class Table:
    """An attribute that is a DataFrame, made on first use. `source` names the table for its owner, if that differs."""

    def __init__(self, row_class: type, source: str = "") -> None:
        self.row_class, self.source, self.__doc__ = row_class, source, row_class.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self.name, self.source = name, self.source or name

    def __get__(self, tabled: "Tabled | None", owner: type) -> "pd.DataFrame":
        if tabled is None:
            return self  # type: ignore[return-value]
        frame = vars(tabled)[self.name] = tabled._frame(self)
        return frame


class Tabled(ABC):
    @abstractmethod
    def _rows(self, source: str) -> Sequence[Row]: ...

    def _frame(self, table: Table) -> "pd.DataFrame":
        return frame_of(table.row_class, self._rows(table.source))

    def rows(self, table: str) -> Rows:
        """The table of that name, without pandas."""
        found: object = getattr(type(self), table, None)
        if not isinstance(found, Table):
            names = (name for name in dir(self) if isinstance(getattr(type(self), name, None), Table))
            raise BgtoolsError(f"there is no table {table!r} here; choose from {', '.join(names)}")
        return Rows(found.row_class.__annotations__, self._rows(found.source))
