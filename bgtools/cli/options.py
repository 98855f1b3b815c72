"""Arguments and options that several commands share."""

import datetime
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Any

import click

from bgtools.api.choices import DEPTHS
from bgtools.base.dates import as_date
from bgtools.base.names import canonical_name, parse_alias
from bgtools.base.saving import names_a_folder
from bgtools.errors import BgtoolsError

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


def _date(text: str) -> datetime.date:
    try:
        return as_date(text)
    except BgtoolsError as error:
        raise click.BadParameter(str(error)) from None


def _alias_map(context: click.Context, parameter: click.Parameter, aliases: tuple[str, ...]) -> dict[str, str]:
    try:
        return dict(map(parse_alias, aliases))
    except BgtoolsError as error:
        raise click.BadParameter(str(error)) from None


def together(*options: Decorator) -> Decorator:
    def decorated(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorated


def flag(name: str, meaning: str) -> Decorator:
    return click.option(name, is_flag=True, help=meaning)


def number(name: str, meaning: str, *, least: int = 1, default: int | None = None) -> Decorator:
    return click.option(name, type=click.IntRange(min=least), default=default, metavar="N", help=meaning)


def depth(meaning: str = "How deep the engine looks; by default standard, or whatever an archive holds.") -> Decorator:
    return click.option("--depth", type=click.Choice(list(DEPTHS)), help=meaning)


def player(meaning: str = "Only this player.") -> Decorator:
    return click.option("--player", metavar="NAME", type=canonical_name, help=meaning)


def out(metavar: str, meaning: str, *suffixes: str, required: bool = True) -> Decorator:
    """A name with none of the `suffixes` is refused at once, and not after the wait for an analysis."""

    def checked(name: str) -> str:
        if suffixes and Path(name).suffix.lower() not in suffixes and not names_a_folder(name):
            raise click.BadParameter(f"{name}: the name must end in {' or '.join(filter(None, suffixes))}")
        return name

    return click.option("--output", "-o", "out", metavar=metavar, type=checked, required=required, help=meaning)


paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
output_format = click.option(
    "--format",
    "form",
    type=click.Choice([choice.value for choice in Format]),
    default=Format.TEXT.value,
    callback=lambda _, __, value: Format(value),
    help="How results are printed.",
)
table = click.option("--table", metavar="NAME", help="The table to print as CSV, or alone as JSON.")
jobs = click.option("--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="Cores to use; all by default.")
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
stored = flag("--stored", "Use the analysis saved in the files, not the engine.")
no_cache = flag("--no-cache", "Neither read nor write the cache of results.")
encoding = click.option(
    "--encoding", metavar="NAME", help="That of the text files, such as cp1250; guessed by default."
)
force = flag("--force", "Overwrite files that exist.")
aliases = click.option(
    "--alias",
    "aliases",
    multiple=True,
    callback=_alias_map,
    metavar="OLD=NEW",
    help="Count OLD as NEW. May be repeated.",
)
selection = together(
    click.option("--since", type=_date, metavar="DATE", help="Matches on or after this day, such as 2025-03-31."),
    click.option("--until", type=_date, metavar="DATE", help="Matches on or before this day."),
    number("--last", "The latest N of the matches that pass the rest."),
    number("--length", "Matches of this length; 0 for money play.", least=0),
    player("This player's matches."),
    click.option("--opponent", type=canonical_name, metavar="NAME", help="Matches against this player."),
    click.option("--event", metavar="TEXT", help="Matches of this event; part of its name will do."),
    aliases,
    click.option("--aliases", "alias_file", metavar="FILE", help="A file of OLD=NEW lines."),
)

printing = together(output_format, table)
reading = together(encoding, selection, jobs, scheduler)
analysing = together(paths, reading, depth(), stored, no_cache)
