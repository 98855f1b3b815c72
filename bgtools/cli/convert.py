"""`bgtools convert`."""

from typing import Any

import click

import bgtools
from bgtools.base.printable import counted, printable
from bgtools.cli import loading, options, output


@click.command()
@options.paths
@options.out("OUT", "A file ending in .mat, .sgf or .json, or a folder.")
@click.option("--to", type=click.Choice(["mat", "sgf", "json"]), help="The format of a folder's files; mat by default.")
@options.flag("--anonymize", "Replace names; drop tags and comments.")
@options.force
@options.encoding
@options.selection
def convert(paths: tuple[str, ...], out: str, to: str | None, anonymize: bool, force: bool, **given: Any) -> None:
    """Write matches as .mat, .sgf or JSON."""
    matches = loading.selected(loading.loaded(paths, given | {"jobs": 1}), given)
    results = bgtools.Rows.of(bgtools.convert(matches, out, to=to, anonymize=anonymize, force=force))
    for losses in dict.fromkeys(filter(None, (result["losses"] for result in results))):
        files = [result["file"] for result in results if result["losses"] == losses]
        output.complain(f"{files[0] if len(files) == 1 else counted(len(files), 'file')}: {losses}")
    if faulty := [result for result in results if result["faults"]]:
        which = faulty[0]["file"] if len(faulty) == 1 else counted(len(faulty), "file")
        faults = counted(sum(result["faults"] for result in faulty), "fault")
        output.complain(f"{which}: written with {faults}, uncorrected; see `bgtools audit`, and its --fix")
    output.report_failures(results)
    if written := {result["output"] for result in results if result["output"]}:
        print(
            printable(f"Wrote {written.pop() if len(written) == 1 else counted(len(written), 'file') + ' to ' + out}")
        )
