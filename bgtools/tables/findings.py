"""The table `findings`."""

from collections.abc import Iterator

from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.notation.xgid import to_xgid
from bgtools.tables.columns import InGame


class FindingRow(InGame):
    """A row for each fault or note."""

    line: int | None
    player: str | None
    severity: str
    """`fault` or `note`."""
    code: str
    """The [sort of finding](findings.md)."""
    message: str
    """The finding in words."""
    suggestion: str | None
    """The text that the correction puts in. `instruction` says how."""
    suggestion_line: int | None
    """The line that the correction changes."""
    roll: int | None
    column: int | None
    """Where `cell` begins in its line, from 1."""
    rivals: str | None
    """Other corrections that fit as well."""
    cell: str | None
    """The text at fault."""
    source: str | None
    """The whole line that holds it."""
    xgid: str | None
    sure: bool | None
    """The correction has no rival; missing where there is no correction."""
    edit: str | None
    """What the correction does: `add`, `delete`, `replace` or `swap`."""
    instruction: str | None
    """The correction in words, with its line and column."""
    suggestion_column: int | None
    """Where the correction begins in `suggestion_line`, from 1; missing for a whole line."""
    stood: bool | None
    """It is an illegal play that the record says stood at the table, so there is nothing to mend."""


def finding_rows(match: ReplayedMatch, game: ReplayedGame) -> Iterator[FindingRow]:
    for finding in game.findings:
        correction = finding.correction
        yield FindingRow(
            file=match.file,
            match=match.number,
            game=game.number,
            line=finding.line or None,
            player=match.name(finding.side),
            severity="fault" if finding.is_fault else "note",
            code=finding.code.value,
            message=finding.message,
            suggestion=finding.suggestion,
            suggestion_line=finding.suggestion_line or None,
            roll=finding.roll,
            column=finding.column or None,
            rivals="; ".join(finding.rivals) or None,
            cell=finding.cell or None,
            source=match.lines[finding.line - 1].rstrip() if finding.line else None,
            xgid=to_xgid(finding.situation, from_bottom=True) if finding.situation else None,
            sure=correction.is_sure if correction else None,
            edit=correction.edit.value if correction else None,
            instruction=correction.instruction if correction else None,
            suggestion_column=(correction.column or None) if correction else None,
            stood=finding.stood,
        )
