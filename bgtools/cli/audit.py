"""`bgtools audit`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from bgtools.base.printable import counted, printable
from bgtools.cli import loading, options, output
from bgtools.cli.findings_text import finding_text, is_fault
from bgtools.cli.options import Format
from bgtools.errors import BgtoolsError

if TYPE_CHECKING:
    from bgtools import Matches

_TABLES = ("findings", "files", "matches", "games", "skipped")
_DIFF_COLOURS = {"-": "red", "+": "green"}


def _sort(finding: Mapping[str, Any]) -> str:
    """Which count of the summary a finding adds to. All but a `note` are printed unasked."""
    if finding["code"] in ("guess", "doubt"):
        return str(finding["code"])
    return "stood" if finding["stood"] else str(finding["severity"])


def _summary(matches: "Matches", findings: Sequence[Mapping[str, Any]], *, notes_shown: bool) -> str:
    files, rows = Counter(bool(file["error"]) for file in matches.rows("files")), matches.rows("matches")
    counts = {
        "file": files[False],
        "match": len(rows),
        **{noun: sum(m[f"{noun}s"] for m in rows) for noun in ("game", "roll")},
    }
    sorts = Counter(map(_sort, findings))
    found = [
        output.styled(text, "red" if sort == "fault" else "yellow")
        for sort, text in (
            ("fault", counted(sorts["fault"], "fault")),
            ("stood", f"{counted(sorts['stood'], 'illegal play')} that stood"),
            ("guess", f"{counted(sorts['guess'], 'guessed correction')} to check"),
            ("doubt", f"{counted(sorts['doubt'], 'whole game')} in doubt"),
        )
        if sorts[sort]
    ]
    summary = ", ".join(counted(count, noun) for noun, count in counts.items())
    summary += f": {', '.join(found) or output.styled('no faults', 'green')}"
    if sorts["note"]:
        summary += f", {counted(sorts['note'], 'note')}" + ("" if notes_shown else " (--notes shows them)")
    if files[True]:
        summary += f"; {counted(files[True], 'file')} could not be read"
    if skipped := len(matches.rows("skipped")):
        summary += f"; {counted(skipped, 'other file')} skipped" + ("" if notes_shown else " (--notes names them)")
    if copies := matches.copy_count:
        summary += f"; {counted(copies, 'match')} {'is a copy of another' if copies == 1 else 'are copies of others'}"
        summary += "" if notes_shown else " (--notes names them)"
    return summary


def _print_text(matches: "Matches", findings: Sequence[Mapping[str, Any]], *, notes: bool, boards: bool) -> None:
    for skipped in matches.rows("skipped") if notes else ():
        print(printable(f"{skipped['file']}: skipped: {skipped['reason']}"))
    for copy in matches.rows("copies") if notes else ():
        differs = f", though it has {copy['difference']}" if copy["difference"] else ""
        print(printable(f"{copy['file']}: match {copy['match']} is a copy of one in {copy['chosen_file']}{differs}"))
    names = {(m["file"], m["match"]): (m["left"], m["right"]) for m in matches.rows("matches") if boards}
    for finding in findings:
        if notes or _sort(finding) != "note":
            print(finding_text(finding, board_of=names.get((finding["file"], finding["match"]))))
    if matches:
        print(_summary(matches, findings, notes_shown=notes))


def _print_copy(copy: Mapping[str, Any], *, as_text: bool) -> None:
    for line in copy["difference"].splitlines():
        click.echo(output.styled(line, colour) if (colour := _DIFF_COLOURS.get(line[:1])) else line, err=not as_text)
    click.echo(printable(f"Wrote {copy['output']}: {copy['summary']}"), err=not as_text)


@click.command()
@options.paths
@options.flag("--notes", "Show notes as well as faults.")
@options.flag("--explain", "Draw the board at each fault.")
@options.flag("--fix", "Write a copy with the corrections applied and marked; needs -o.")
@options.flag("--only-sure", "With --fix, apply no correction that is a guess.")
@options.out("OUT", "The corrected file, or a folder for several.", required=False)
@options.force
@options.reading
@options.printing
def audit(
    paths: tuple[str, ...],
    notes: bool,
    explain: bool,
    fix: bool,
    out: str | None,
    form: Format,
    table: str | None,
    **given: Any,
) -> int:
    """Replay every game, and report illegal plays and other faults.

    Tables: findings, files, matches, games, skipped, rolls, copies.
    """
    if fix != bool(out):
        raise BgtoolsError("--fix and -o OUT go together: the corrected copy is written to OUT")
    if given["only_sure"] and not fix:
        raise BgtoolsError("--only-sure goes with --fix")
    printed = output.chosen_tables(form, table, _TABLES, ("rolls", "copies"))
    matches = loading.selected(loading.loaded(paths, given), given)
    findings = matches.rows("findings")
    if form is Format.TEXT:
        _print_text(matches, findings, notes=notes, boards=explain)
    else:
        output.print_data(form, printed, matches.rows)
    for copy in matches.fix(out, only_sure=given["only_sure"], force=given["force"]) if out else ():
        if copy["output"]:
            _print_copy(copy, as_text=form is Format.TEXT)
    return output.FAULTS_FOUND if any(map(is_fault, findings)) else 0
