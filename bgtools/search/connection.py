"""A DuckDB connection that runs one query, and can reach nothing but the tables."""

import json
from collections.abc import Sequence
from typing import Any

import duckdb
import pyarrow as pa

from bgtools.errors import BgtoolsError
from bgtools.search.read_only import ReadOnlyFiles

Connection = duckdb.DuckDBPyConnection


def bound(connection: Connection, name: str, value: object, sql_type: str) -> str:
    """SQL that stands for a value. Views and settings take no parameters, and users' text is never SQL."""
    connection.execute(f"SET VARIABLE {name} = ?::JSON::{sql_type}", [json.dumps(value)])
    return f"getvariable('{name}')"


def connect(threads: int | None, files: ReadOnlyFiles) -> Connection:
    """It sees no extension, no Python variable, and no file but `files`."""
    settings: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "python_enable_replacements": False,
        "temp_directory": "",
    }
    connection = duckdb.connect(config=settings | ({"threads": threads} if threads else {}))
    connection.execute("SET enable_progress_bar = false")
    connection.execute("SET enable_external_file_cache = false")  # it would keep all that is scanned in memory
    connection.register_filesystem(files)
    connection.execute(f"SET allowed_directories = ['{files.protocol}://']")
    connection.execute("SET enable_external_access = false")
    connection.execute("SET lock_configuration = true")
    return connection


def _is_one_query(connection: Connection, query: str) -> bool:
    if [statement.type for statement in connection.extract_statements(query)] == [duckdb.StatementType.SELECT]:
        return True
    # DuckDB counts a PIVOT as several statements, but like any query, and nothing else, it can stand as a subquery.
    body = query.strip().rstrip(";")
    try:
        connection.extract_statements(f"FROM ({body}\n)")
    except duckdb.ParserException:
        return False
    return True


def _plain(table: pa.Table) -> pa.Table:
    """With ordinary numbers for DuckDB's decimals, which its sums are, and no column name twice."""
    names: list[str] = []
    for index, field in enumerate(table.schema):
        numbered = (f"{field.name}_{n}" for n in range(1, index + 1))
        names.append(next(free for free in (field.name, *numbered) if free not in names))
        if pa.types.is_decimal(field.type):
            numbers = table[index].cast(pa.float64() if field.type.scale else pa.int64(), safe=False)
            table = table.set_column(index, field.name, numbers)
    return table.rename_columns(names)


def run_query(connection: Connection, query: str, parameters: Sequence[Any]) -> pa.Table:
    if not _is_one_query(connection, query):
        raise BgtoolsError("the SQL must be a single SELECT, PIVOT, UNPIVOT, DESCRIBE or SUMMARIZE")
    return _plain(connection.sql(query, params=list(parameters)).to_arrow_table())
