"""Rows to Arrow tables and DataFrames and back, with the types that their class declares."""

import datetime
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, cast, get_args, get_type_hints

import pyarrow as pa

from bgtools.tables.columns import Row

if TYPE_CHECKING:
    import pandas as pd

_ARROW_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_(), datetime.date: pa.date32()}


def plain_type(hint: Any) -> type:
    """A column's type without its unit and without None, as any column may be missing in a stored table."""
    return plain_type(arguments[0]) if (arguments := get_args(hint)) else cast(type, hint)


@cache
def arrow_schema(row_class: type) -> pa.Schema:
    return pa.schema([(name, _ARROW_TYPES[plain_type(hint)]) for name, hint in get_type_hints(row_class).items()])


def to_arrow(row_class: type, rows: Sequence[Row]) -> pa.Table:
    return pa.Table.from_pylist(rows, schema=arrow_schema(row_class))


def joined(row_class: type, parts: Iterable[pa.Table]) -> pa.Table:
    return pa.concat_tables([arrow_schema(row_class).empty_table(), *parts]).combine_chunks()


def conformed(row_class: type, table: pa.Table) -> pa.Table:
    """The table with exactly the declared columns; those that an earlier release did not store are missing values."""
    schema, present = arrow_schema(row_class), set(table.column_names)
    columns = [table[f.name].cast(f.type) if f.name in present else pa.nulls(len(table), f.type) for f in schema]
    return pa.table(columns, schema=schema)


def from_arrow(table: pa.Table) -> "pd.DataFrame":
    import pandas as pd

    nullable = {
        pa.string(): pd.StringDtype(),
        pa.large_string(): pd.StringDtype(),
        pa.int64(): pd.Int64Dtype(),
        pa.float64(): pd.Float64Dtype(),
        pa.bool_(): pd.BooleanDtype(),
    }
    frame: pd.DataFrame = table.to_pandas(
        types_mapper=nullable.get, date_as_object=False, coerce_temporal_nanoseconds=True
    )
    return frame


def to_frame(row_class: type, rows: Sequence[Row]) -> "pd.DataFrame":
    return from_arrow(to_arrow(row_class, rows))


def as_declared(row_class: type, frame: "pd.DataFrame") -> "pd.DataFrame":
    """Those of the class's columns that the frame has, in their order and with their types."""
    schema = pa.schema([field for field in arrow_schema(row_class) if field.name in frame])
    return from_arrow(pa.Table.from_pandas(frame[schema.names], preserve_index=False).cast(schema))


def records(table: "pd.DataFrame | pa.Table") -> list[dict[str, Any]]:
    """Rows of plain Python values, with None for the missing ones."""
    arrow = table if isinstance(table, pa.Table) else pa.Table.from_pandas(table, preserve_index=False)
    for index, field in enumerate(arrow.schema):
        if field.name == "date" and pa.types.is_timestamp(field.type):  # pandas and SQL give it a time of day
            arrow = arrow.set_column(index, field.name, arrow[index].cast(pa.date32(), safe=False))
    return list(arrow.to_pylist())
