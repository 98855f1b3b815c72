"""Rows to Arrow tables and DataFrames, with the declared types."""

from typing import TYPE_CHECKING, Any

import pyarrow as pa

from bgtools.tables.schema import COLUMNS, DATE, FLAG, REAL, TEXT, WHOLE, Row

if TYPE_CHECKING:
    import pandas as pd

_ARROW_TYPES = {TEXT: pa.string(), WHOLE: pa.int64(), REAL: pa.float64(), FLAG: pa.bool_(), DATE: pa.date32()}
_REPETITIVE = {"file", "player", "play", "written", "kind", "status"}


def arrow_schema(table: str) -> Any:
    return pa.schema([(name, _ARROW_TYPES[dtype]) for name, dtype in COLUMNS[table].items()])


def to_arrow(table: str, rows: list[Row]) -> Any:
    schema = arrow_schema(table)
    columns = zip(*rows, strict=True) if rows else [()] * len(schema)
    return pa.table(
        [pa.array(values, field.type) for values, field in zip(columns, schema, strict=True)], schema=schema
    )


def conformed(table: str, rows: Any) -> Any:
    """An Arrow table with exactly the declared columns. One stored by an earlier release lacks those added since."""
    schema, present = arrow_schema(table), set(rows.column_names)
    blanks = {kind: pa.nulls(len(rows), kind) for kind in {f.type for f in schema if f.name not in present}}
    return pa.table([rows[f.name].cast(f.type) if f.name in present else blanks[f.type] for f in schema], schema=schema)


def compacted(table: str, rows: Any) -> Any:
    """Conformed, with the text that repeats most held only once."""
    rows = conformed(table, rows)
    columns = [rows[name].dictionary_encode() if name in _REPETITIVE else rows[name] for name in rows.column_names]
    return pa.table(columns, names=rows.column_names)


def from_arrow(table: Any) -> "pd.DataFrame":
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


def to_frame(table: str, rows: list[Row]) -> "pd.DataFrame":
    return from_arrow(to_arrow(table, rows))


def records(frame: "pd.DataFrame") -> list[dict[str, Any]]:
    """Rows of plain Python values, with None for the missing ones and dates without a time."""
    table = pa.Table.from_pandas(frame, preserve_index=False)
    for index, field in enumerate(table.schema):
        if field.name == "date" and pa.types.is_timestamp(field.type):
            table = table.set_column(index, field.name, table[index].cast(pa.date32(), safe=False))
    rows: list[dict[str, Any]] = table.to_pylist()
    return rows
