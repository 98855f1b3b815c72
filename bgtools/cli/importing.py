"""`bgtools import`."""

from typing import Any

import click

import bgtools
from bgtools.base.printable import counted
from bgtools.cli import loading, options, output
from bgtools.cli.options import Format
from bgtools.errors import BgtoolsError


def _summary(files: "bgtools.Rows", skipped: int) -> str:
    parts = [
        f"{counted(sum(file['added'] for file in files), 'match')} added",
        counted(sum(file["duplicates"] for file in files), "duplicate"),
        counted(sum(bool(file["error"]) for file in files), "unreadable file"),
    ]
    return ", ".join(parts + [f"{counted(skipped, 'other file')} skipped"] * bool(skipped))


@click.command("import")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--into", metavar="ARCHIVE", required=True, help="The archive's folder, made if need be.")
@options.depth("Analyse the matches too; without a PATH, all in the archive.")
@options.reading
@options.printing
def import_(
    paths: tuple[str, ...], into: str, depth: str | None, form: Format, table: str | None, **given: Any
) -> None:
    """Add matches to an archive, each only once.

    Aliases serve the selection only: an archive keeps the names as they are written. A file that is imported
    again with --encoding has its stored names corrected, and keeps its analysis.

    Tables: files, skipped.
    """
    printed, archive = output.chosen_tables(form, table, ("files", "skipped")), bgtools.Archive(into)
    workers, files, skipped = {"jobs": given["jobs"], "scheduler": given["scheduler"]}, bgtools.Rows((), ()), []
    if paths:
        sources = loading.selected(loading.loaded(paths, given), given) if loading.narrows(given) else paths
        added = archive.add(sources, depth=depth, encoding=given["encoding"], **workers)
        files, skipped, analysed = bgtools.Rows.of(added), added.attrs["skipped"], added.attrs["analysed"]
        loading.require_files(len(files), len(skipped))
        output.report_failures(files)
    elif not depth:
        raise BgtoolsError("give a PATH to import, or a --depth to analyse what the archive holds")
    elif loading.narrows(given):
        raise BgtoolsError("a selection chooses among the matches to import, so it needs a PATH")
    else:
        analysed = archive.analyze(depth, **workers)
    if form is Format.TEXT:
        print(
            _summary(files, len(skipped))
            + (f"; {counted(analysed, 'match')} analysed at depth {depth}" if depth else "")
        )
    else:
        output.print_data(
            form, printed, {"files": files, "skipped": bgtools.Rows(("file", "reason"), skipped)}.__getitem__
        )
