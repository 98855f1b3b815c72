"""Runs SQL on a dataset with DuckDB. Here alone a selection and aliases are applied to tables."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import duckdb
import pyarrow as pa

from bgtools.dataset.read_only import ReadOnlyFiles
from bgtools.dataset.store import Part, Scan
from bgtools.errors import BgtoolsError
from bgtools.model.replayed import MatchKey
from bgtools.tables.audit import ANALYSIS_TABLES, ROW_CLASSES, SUMMARY_TABLES
from bgtools.tables.decisions import ActionRow
from bgtools.tables.frames import arrow_schema

Connection = duckdb.DuckDBPyConnection

_NAME_COLUMNS = ("player", "opponent", "left", "right", "winner")
_SQL_TYPES = {"string": "VARCHAR", "int64": "BIGINT", "double": "DOUBLE", "bool": "BOOLEAN", "date32[day]": "DATE"}
# DuckDB turns a bare IN into a join that may swap its sides, and so the order of the rows.
_IS_AMONG = 'coalesce((file, "match") IN (SELECT file, "match" FROM parts.{}), false)'
_SELECTED_FILES = {"files": "error IS NOT NULL OR file IN (SELECT file FROM parts.selected)", "skipped": "true"}
_ACTION_COLUMNS = ", ".join(f'"{name}"' for name in ActionRow.__annotations__ if name != "distance")
# What a query sees. Each is made of the tables in the schema `parts`, or of the views above it.
_VIEWS = {
    **{table: f"FROM parts.{table}" for table in (*SUMMARY_TABLES, *ANALYSIS_TABLES) if table != "priced_rolls"},
    "rolls": f"FROM parts.priced_rolls UNION ALL BY NAME FROM parts.bare_rolls WHERE NOT {_IS_AMONG.format('players')}",
    "actions": f"""
        SELECT {_ACTION_COLUMNS} FROM (
            SELECT 'checker' AS type, * FROM rolls
            UNION ALL BY NAME SELECT 'cube' AS type, before_roll AS roll, action AS play, * FROM cubes
        ) JOIN (SELECT file, "match", date FROM matches) USING (file, "match")
    """,
}
_TABLES_HINT = f"The tables are {', '.join(_VIEWS)}."


class View(NamedTuple):
    parts: Callable[[str], list[Part]]  # of a table, by its name
    selected: Sequence[MatchKey] | None
    aliases: Mapping[str, str]


def words_in(query: str) -> set[str]:
    return set(re.findall(r"\w+", query.lower()))


def _bound(connection: Connection, name: str, value: object, sql_type: str) -> str:
    """SQL that stands for a value. Views take no parameters, and users' text is never SQL."""
    connection.execute(f"SET VARIABLE {name} = ?::JSON::{sql_type}", [json.dumps(value)])
    return f"getvariable('{name}')"


def _connect(threads: int | None, files: ReadOnlyFiles) -> Connection:
    """A DuckDB connection that sees no extension, no Python variable, and no file but `files`."""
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


def _part_query(connection: Connection, files: ReadOnlyFiles, name: str, part: Part) -> str:
    if not isinstance(part, Scan):
        connection.from_arrow(part).create_view(name)
        return f"FROM parts.{name}"
    paths = _bound(connection, f"{name}_paths", [*map(files.share, part.paths)], "VARCHAR[]")
    prefix = _bound(connection, f"{name}_prefix", [part.prefix], "VARCHAR[]")
    rows = f"read_parquet({paths}, union_by_name = true, hive_partitioning = false)"
    if part.left_out:
        rows += f" WHERE file NOT IN (SELECT unnest({_bound(connection, f'{name}_out', part.left_out, 'VARCHAR[]')}))"
    return f"SELECT * REPLACE ({prefix}[1] || file AS file) FROM {rows}"


def _table_query(connection: Connection, files: ReadOnlyFiles, table: str, view: View) -> str:
    """SQL for a table as selected and renamed, with today's columns whichever its parts were stored with."""
    schema = arrow_schema(ROW_CLASSES[table.removeprefix("bare_")])
    blanks = ", ".join(f'NULL::{_SQL_TYPES[str(field.type)]} AS "{field.name}"' for field in schema)
    parts = [f"SELECT {blanks} WHERE false"]
    parts += (_part_query(connection, files, f"{table}_{n}", part) for n, part in enumerate(view.parts(table)))
    columns = (
        f"""coalesce(getvariable('aliases')["{name}"], "{name}") AS "{name}" """
        if view.aliases and name in _NAME_COLUMNS
        else f'"{name}"'
        for name in schema.names
    )
    selected = "true" if view.selected is None else _SELECTED_FILES.get(table, _IS_AMONG.format("selected"))
    return f"SELECT {', '.join(columns)} FROM ({' UNION ALL BY NAME '.join(parts)}) WHERE {selected}"


def _create_views(connection: Connection, files: ReadOnlyFiles, query: str, view: View) -> None:
    """Create the views that the query names, and no others, since each costs time."""
    words = words_in(re.sub(r"parts\.\w+", "", query))
    words |= words_in(_VIEWS["actions"]) if "actions" in words else set()
    views = {name: sql for name, sql in _VIEWS.items() if name in words or words & {"tables", "information_schema"}}
    connection.execute("CREATE SCHEMA parts; USE parts")
    _bound(connection, "aliases", view.aliases, "MAP(VARCHAR, VARCHAR)")
    keys = [{"file": file, "match": number} for file, number in view.selected or ()]
    selected = _bound(connection, "selected", keys, 'STRUCT(file VARCHAR, "match" BIGINT)[]')
    connection.execute(f"CREATE TABLE selected AS SELECT unnest({selected}, recursive := true)")
    needed = set(re.findall(r"parts\.(\w+)", " ".join([query, *views.values()])))
    for table in needed.intersection([*ROW_CLASSES, "bare_rolls"]):
        connection.execute(f"CREATE VIEW {table} AS {_table_query(connection, files, table, view)}")
    connection.execute("USE main")
    for name, sql in views.items():
        connection.execute(f"CREATE VIEW {name} AS {sql}")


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
    """The table with ordinary numbers in place of DuckDB's decimals, and with repeated column names numbered."""
    names: list[str] = []
    for index, field in enumerate(table.schema):
        numbered = (f"{field.name}_{n}" for n in range(1, index + 1))
        names.append(next(free for free in (field.name, *numbered) if free not in names))
        if pa.types.is_decimal(field.type):
            numbers = table[index].cast(pa.float64() if field.type.scale else pa.int64(), safe=False)
            table = table.set_column(index, field.name, numbers)
    return table.rename_columns(names)


def run_query(query: str, parameters: Sequence[Any], view: View, threads: int | None) -> pa.Table:
    """Run one read-only query, on a connection of its own so that it cannot affect the next."""
    files = ReadOnlyFiles()
    try:
        with _connect(threads, files) as connection:
            if not _is_one_query(connection, query):
                raise BgtoolsError("the SQL must be a single SELECT, PIVOT, UNPIVOT, DESCRIBE or SUMMARIZE")
            _create_views(connection, files, query, view)
            return _plain(connection.sql(query, params=list(parameters)).to_arrow_table())
    except duckdb.PermissionException:
        raise BgtoolsError(f"a query cannot use files. {_TABLES_HINT}") from None
    except duckdb.Error as error:
        hint = f" {_TABLES_HINT}" if isinstance(error, duckdb.CatalogException) else ""
        raise BgtoolsError(f"the query failed: {str(error).splitlines()[0]}{hint}") from None
