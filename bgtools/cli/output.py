"""Prints tables as text, JSON and CSV. Results go to standard output, and complaints to standard error."""

import csv
import json
import logging
import math
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TextIO

import click

from bgtools.base.printable import printable, spreadsheet_safe
from bgtools.cli.options import Format
from bgtools.errors import BgtoolsError

if TYPE_CHECKING:
    from bgtools import Rows

FAULTS_FOUND, UNUSABLE = 1, 2
_WIDEST_PROSE = 100
_GUTTER = "  "
_MOST_WRAPPED = 500  # rows; Rich takes over half a second for a thousand


def complain(message: str) -> None:
    print(f"bgtools: {printable(message)}", file=sys.stderr)


@cache
def _shows_colour(stream: TextIO) -> bool:
    if not stream.isatty():
        return False
    from rich.console import Console

    console = Console(file=stream)
    # An old Windows console would print the codes as they are.
    return console.color_system is not None and not console.no_color and not console.legacy_windows


def styled(text: str, style: str) -> str:
    if not _shows_colour(sys.stdout):
        return text
    return click.style(text, bold=True) if style == "bold" else click.style(text, fg=style)


def _line_width(most: int = sys.maxsize) -> int:
    """The terminal's width, up to `most`; no limit in a pipe or a file."""
    return min(shutil.get_terminal_size().columns, most) if sys.stdout.isatty() else sys.maxsize


def print_prose(text: str) -> None:
    width = _line_width(_WIDEST_PROSE)
    for paragraph in text.split("\n"):
        print(textwrap.fill(printable(paragraph), width))


def text_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


class _Column(NamedTuple):
    cells: list[str]  # the heading first
    is_text: bool

    @property
    def width(self) -> int:
        return max(map(text_width, self.cells))

    @property
    def least_width(self) -> int:
        """The width when text is wrapped between words, which keeps a number or an XGID whole."""
        words = (word for cell in self.cells for word in cell.split())
        return max(map(text_width, words), default=0) if self.is_text else self.width

    def padded(self) -> list[str]:
        width = self.width
        gaps = (" " * (width - text_width(cell)) for cell in self.cells)
        return [cell + gap if self.is_text else gap + cell for cell, gap in zip(self.cells, gaps, strict=True)]


def _table_width(widths: Sequence[int]) -> int:
    return sum(widths) + len(_GUTTER) * (len(widths) - 1)


def _print_wrapped(columns: Sequence[_Column], indent: str, room: int) -> None:
    from rich.console import Console, JustifyMethod
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    spare = room - _table_width([column.least_width for column in columns])
    for column in columns:  # left to itself, Rich would narrow a column below its longest word
        width = min(column.width, column.least_width + spare)
        spare -= width - column.least_width
        justify: JustifyMethod = "left" if column.is_text else "right"
        table.add_column(Text(column.cells[0]), justify=justify, width=width, overflow="fold")
    for cells in zip(*(column.cells[1:] for column in columns), strict=True):
        table.add_row(*map(Text, cells))  # Text, so that a name is never read as markup
    console = Console(width=len(indent) + room, color_system="auto" if _shows_colour(sys.stdout) else None)
    console.print(Padding.indent(table, len(indent)))


def print_table(rows: Sequence[Mapping[str, Any]], columns: Mapping[str, tuple[str, str]], indent: str = "") -> None:
    """Print rows as a table. `columns` maps each heading to a key and a format, where "s" is text set to the left.

    Rich wraps the cells of a table where that makes it fit the terminal. Any other table has a line for each row.
    """
    table = []
    for heading, (key, style) in columns.items():
        cells = ("-" if row[key] is None else format(row[key], style.rstrip("s")) for row in rows)
        table.append(_Column([printable(cell) for cell in (heading, *cells)], is_text=style == "s"))
    room = _line_width() - len(indent)
    is_too_wide = _table_width([column.width for column in table]) > room
    if is_too_wide and len(rows) <= _MOST_WRAPPED and _table_width([column.least_width for column in table]) <= room:
        _print_wrapped(table, indent, room)
        return
    for number, padded in enumerate(zip(*(column.padded() for column in table), strict=True)):
        line = indent + _GUTTER.join(padded).rstrip()
        print(line if number else styled(line, "bold"))


def chosen_tables(output: Format, table: str | None, usual: Sequence[str], others: Sequence[str] = ()) -> list[str]:
    """Which tables to print; the first of `usual` is the CSV's by default."""
    if table and table not in (*usual, *others):
        raise BgtoolsError(f"there is no table {table!r} here; choose from {', '.join((*usual, *others))}")
    if table and output is Format.TEXT:
        raise BgtoolsError("--table needs --format csv or --format json")
    return [table] if table else [usual[0]] if output is Format.CSV else list(usual)


def _json_value(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_data(output: Format, tables: Iterable[str], rows_of: Callable[[str], "Rows"]) -> None:
    if output is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        for rows in map(rows_of, tables):
            writer.writerow(map(spreadsheet_safe, rows.columns))
            writer.writerows(map(spreadsheet_safe, row.values()) for row in rows)
        return
    encode, write = json.JSONEncoder(default=str).encode, sys.stdout.write
    write("{")
    for number, table in enumerate(tables):
        write(f"{',' if number else ''}\n{encode(table)}: [")
        for index, row in enumerate(rows_of(table)):
            write(f"{',' if index else ''}\n{encode({column: _json_value(value) for column, value in row.items()})}")
        write("\n]")
    write("\n}\n")


def report_failures(files: Iterable[Mapping[str, Any]]) -> None:
    """Complain of each file that has an error, which makes the exit status 2."""
    for file in files:
        if file["error"]:
            logging.getLogger(__name__).error("%s: %s", file["file"], file["error"])


def print_heading(text: str) -> None:
    print(styled(printable(text), "bold"))
