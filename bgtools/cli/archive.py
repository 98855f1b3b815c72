"""The `bgtools archive` commands."""

from pathlib import Path
from typing import Any

import click

import bgtools
from bgtools.base.printable import counted, printable
from bgtools.cli import loading, options, output
from bgtools.cli.options import Format
from bgtools.errors import BgtoolsError

_LISTED = {
    name.capitalize(): (name, "d" if name == "match" else "s")
    for name in ("file", "match", "left", "right", "date", "depth")
}


@click.group()
def archive() -> None:
    """List, check, refresh, export or remove an archive's matches."""


@archive.command("list")
@click.argument("path", metavar="ARCHIVE", type=Path)
@options.selection
@options.output_format
def list_(path: Path, form: Format, **given: Any) -> None:
    """List the stored matches, with the depth of their analysis."""
    among = loading.selected(loading.loaded([str(path)], given), given) if loading.narrows(given) else None
    rows = bgtools.Archive(path).contents(among)
    if form is Format.TEXT:
        output.print_table(rows, _LISTED)
    else:
        output.print_data(form, ["stored"], lambda _: rows)


@archive.command()
@click.argument("path", metavar="ARCHIVE", type=Path)
@options.flag("--repair", "Rebuild damaged tables from the originals.")
def check(path: Path, repair: bool) -> None:
    """Verify every original and table. Exits with 2 if damage remains."""
    kept = bgtools.Archive(path)
    done, problems = kept.repair() if repair else [], kept.check()
    for line in done + kept.strays():
        print(printable(line))
    if problems:
        advice = [] if repair else ["--repair rebuilds the tables from the originals"]
        raise BgtoolsError("\n".join(problems + advice))
    print("The archive is sound")


@archive.command()
@click.argument("path", metavar="ARCHIVE", type=Path)
@options.jobs
def refresh(path: Path, jobs: int | None) -> None:
    """Make tables from an earlier bgtools anew from the originals."""
    for line in bgtools.Archive(path).refresh(jobs=jobs) or ["Nothing needs refreshing"]:
        print(printable(line))


@archive.command()
@click.argument("path", metavar="ARCHIVE", type=Path)
@click.argument("names", metavar="[FILE]...", nargs=-1)
@options.out("FOLDER", "Where the files go.")
@options.force
def export(path: Path, names: tuple[str, ...], out: str, force: bool) -> None:
    """Write the original files, byte for byte."""
    print(printable(f"Wrote {counted(bgtools.Archive(path).export(out, *names, force=force), 'file')} to {out}"))


@archive.command()
@click.argument("path", metavar="ARCHIVE", type=Path)
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@options.number("--match", "Only this match of a file.")
def remove(path: Path, names: tuple[str, ...], match: int | None) -> None:
    """Remove matches by file name or fingerprint, with their originals and analysis."""
    print(f"Removed {counted(bgtools.Archive(path).remove(*names, match=match), 'match')}")
