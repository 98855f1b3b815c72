"""The tables as a query sees them: views that join their parts, under the selection and the aliases."""

import re
from collections.abc import Collection, Mapping

import pyarrow as pa

from bgtools.collection.arrow_tables import NAME_COLUMNS
from bgtools.model.replayed import MatchKey
from bgtools.search.connection import Connection, bound
from bgtools.search.read_only import ReadOnlyFiles
from bgtools.search.tables import Part, Scan
from bgtools.tables.frames import arrow_schema
from bgtools.tables.schema import ANALYSIS_TABLES, AUDIT_TABLES, ROW_CLASSES

VIEWS = (*(table.removeprefix("priced_") for table in (*AUDIT_TABLES, *ANALYSIS_TABLES)), "actions")
_CATALOGUE_WORDS = {"tables", "information_schema"}
_SQL_TYPES = {
    pa.string(): "VARCHAR",
    pa.int64(): "BIGINT",
    pa.float64(): "DOUBLE",
    pa.bool_(): "BOOLEAN",
    pa.date32(): "DATE",
}
# DuckDB turns a bare IN into a join that may swap its sides, and so the order of the rows.
_IS_AMONG = 'coalesce((file, "match") IN (SELECT file, "match" FROM parts.{}), false)'
_ROLLS = f"""
    FROM parts.priced_rolls
    UNION ALL BY NAME
    FROM parts.rolls WHERE NOT {_IS_AMONG.format("players")}
"""
_SHARED = """
    file, "match", game, player, best, loss, counted, kind, length, score, opponent_score, cube, pips, opponent_pips,
    xgid, inferred, depth, plan, exact
"""
_ACTIONS = f"""
    SELECT d.* EXCLUDE (error, plan, exact), m.date, d.error, d.plan, d.exact
    FROM (
        SELECT 'checker' AS type, roll, dice, play, luck, NULL AS error, {_SHARED} FROM main.rolls
        UNION ALL
        SELECT 'cube', before_roll, NULL, action, NULL, error, {_SHARED} FROM main.cubes
    ) d JOIN main.matches m USING (file, "match")
"""
_SELECTED_MATCHES = f"WHERE {_IS_AMONG.format('selected')}"
_SELECTED_FILES = {"files": "WHERE error IS NOT NULL OR file IN (SELECT file FROM parts.selected)", "skipped": ""}


def words_in(query: str) -> set[str]:
    return set(re.findall(r"\w+", query.lower()))


def views_for(query: str) -> list[str]:
    """Only those that it names, since each costs time to set up."""
    words = words_in(query)
    if "actions" in words:
        words |= {"rolls", "cubes", "matches"}
    return [view for view in VIEWS if view in words or words & _CATALOGUE_WORDS]


def _scan_query(connection: Connection, files: ReadOnlyFiles, name: str, scan: Scan, renamed: Collection[str]) -> str:
    paths = bound(connection, f"{name}_paths", [*map(files.share, scan.paths)], "VARCHAR[]")
    prefix = bound(connection, f"{name}_prefix", [scan.prefix], "VARCHAR[]")
    rows = f"read_parquet({paths}, union_by_name = true, hive_partitioning = false)"
    if scan.left_out:
        rows += f" WHERE file NOT IN (SELECT unnest({bound(connection, f'{name}_out', scan.left_out, 'VARCHAR[]')}))"
    changes = [f"{prefix}[1] || file AS file"]
    changes += (f"""coalesce(getvariable('aliases')["{column}"], "{column}") AS "{column}" """ for column in renamed)
    return f"SELECT * REPLACE ({', '.join(changes)}) FROM {rows}"


def _table_query(
    connection: Connection, files: ReadOnlyFiles, table: str, parts: list[Part], *, has_aliases: bool
) -> str:
    """With exactly today's columns, whichever the parts were stored with."""
    schema = arrow_schema(ROW_CLASSES[table])
    blanks = ", ".join(f'NULL::{_SQL_TYPES[field.type]} AS "{field.name}"' for field in schema)
    queries = [f"SELECT {blanks} WHERE false"]
    renamed = [column for column in schema.names if has_aliases and column in NAME_COLUMNS]
    for number, part in enumerate(parts):
        name = f"{table}_{number}"
        if isinstance(part, Scan):
            queries.append(_scan_query(connection, files, name, part, renamed))
        else:
            connection.from_arrow(part).create_view(name)
            queries.append(f"FROM parts.{name}")
    columns = ", ".join(f'"{name}"' for name in schema.names)
    return f"SELECT {columns} FROM ({' UNION ALL BY NAME '.join(queries)})"


def create_views(
    connection: Connection,
    files: ReadOnlyFiles,
    views: Collection[str],
    tables: Mapping[str, list[Part]],
    aliases: Mapping[str, str],
    selected: Collection[MatchKey] | None,
) -> None:
    """What they are made of goes into the schema `parts`, so that SHOW TABLES lists the views alone."""
    connection.execute("CREATE SCHEMA parts; USE parts")
    bound(connection, "aliases", aliases, "MAP(VARCHAR, VARCHAR)")
    if selected is not None:
        keys = [{"file": file, "match": number} for file, number in selected]
        rows = bound(connection, "selected", keys, 'STRUCT(file VARCHAR, "match" BIGINT)[]')
        connection.execute(f"CREATE TABLE selected AS SELECT unnest({rows}, recursive := true)")
    for table, parts in tables.items():
        query = _table_query(connection, files, table, parts, has_aliases=bool(aliases))
        connection.execute(f"CREATE VIEW {table} AS {query}")
    connection.execute("USE main")
    for view in views:
        if view == "actions":
            query = _ACTIONS
        else:
            query = f"FROM ({_ROLLS})" if view == "rolls" else f"FROM parts.{view}"
            query += "" if selected is None else f" {_SELECTED_FILES.get(view, _SELECTED_MATCHES)}"
        connection.execute(f"CREATE VIEW {view} AS {query}")
