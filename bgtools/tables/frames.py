"""Rows to Arrow tables and DataFrames and back, with the types that their class declares."""

import datetime
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, cast, get_args

import pyarrow as pa
from msgspec.structs import astuple, fields

from bgtools.tables.row import AnyRow, Row

if TYPE_CHECKING:
    import pandas as pd

_ARROW_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_(), datetime.date: pa.date32()}


def plain_type(hint: Any) -> type:
    """Without its unit, and without None: any column may be missing in a stored table."""
    return plain_type(arguments[0]) if (arguments := get_args(hint)) else cast(type, hint)


@cache
def arrow_schema(row_class: type[Row]) -> pa.Schema:
    return pa.schema([(f.name, _ARROW_TYPES[plain_type(f.type)]) for f in fields(row_class)])


def to_arrow(row_class: type[AnyRow], rows: Sequence[AnyRow]) -> pa.Table:
    schema = arrow_schema(row_class)
    if not rows:
        return schema.empty_table()
    columns = zip(*map(astuple, rows), strict=True)
    return pa.table([pa.array(values, f.type) for values, f in zip(columns, schema, strict=True)], schema=schema)


def conformed(row_class: type[Row], table: pa.Table) -> pa.Table:
    """With exactly the declared columns. A table stored by an earlier release lacks those added since."""
    schema, present = arrow_schema(row_class), set(table.column_names)
    columns = [table[f.name].cast(f.type) if f.name in present else pa.nulls(len(table), f.type) for f in schema]
    return pa.table(columns, schema=schema)


def to_rows(row_class: type[AnyRow], table: pa.Table) -> list[AnyRow]:
    return [row_class(**values) for values in conformed(row_class, table).to_pylist()]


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


def to_frame(row_class: type[AnyRow], rows: Sequence[AnyRow]) -> "pd.DataFrame":
    return from_arrow(to_arrow(row_class, rows))


def as_declared(row_class: type[Row], frame: "pd.DataFrame") -> "pd.DataFrame":
    """Those of the class's columns that the frame has, in their order and with their types."""
    schema = pa.schema([field for field in arrow_schema(row_class) if field.name in frame])
    return from_arrow(pa.Table.from_pandas(frame[schema.names], preserve_index=False).cast(schema))


def with_plain_dates(table: pa.Table) -> pa.Table:
    """pandas and SQL's date_trunc give the column `date` a time of day."""
    for index, field in enumerate(table.schema):
        if field.name == "date" and pa.types.is_timestamp(field.type):
            table = table.set_column(index, field.name, table[index].cast(pa.date32(), safe=False))
    return table


def records(frame: "pd.DataFrame") -> list[dict[str, Any]]:
    """Rows of plain Python values, with None for the missing ones."""
    rows: list[dict[str, Any]] = with_plain_dates(pa.Table.from_pandas(frame, preserve_index=False)).to_pylist()
    return rows
