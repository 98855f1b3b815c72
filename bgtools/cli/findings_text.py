"""A finding as a compiler would print it."""

import textwrap
from collections.abc import Mapping
from typing import Any

import bgtools
from bgtools.base.printable import printable
from bgtools.cli.output import styled, text_width

Finding = Mapping[str, Any]

_LONGEST_QUOTE = 160


def is_fault(finding: Finding) -> bool:
    return bool(finding["severity"] == "fault")


def _headline(finding: Finding) -> str:
    place = ":".join(str(part) for part in (finding["file"], finding["line"], finding["column"]) if part)
    colour = "red" if is_fault(finding) and not finding["stood"] else "yellow"
    code = styled(finding["code"] + (", stood" if finding["stood"] else ""), colour)
    context = [f"match {finding['match']}"] if finding["match"] > 1 else []
    context.append(f"game {finding['game']}")
    if finding["roll"]:
        context.append(f"roll {finding['roll']}")
    if finding["player"]:
        context.append(finding["player"])
    return f"{styled(printable(place), 'bold')}: {code}: " + printable(f"{finding['message']} ({', '.join(context)})")


def _quotation(finding: Finding) -> list[str]:
    """The line with the cell at fault marked, or else the cell alone."""
    source, start = finding["source"], (finding["column"] or 1) - 1
    if not source or (not finding["column"] and len(source) > _LONGEST_QUOTE):
        return [f"      | {printable(finding['cell'][:_LONGEST_QUOTE])}"] if finding["cell"] else []
    skipped = start - 20 if start > _LONGEST_QUOTE - 40 else 0
    shown, before = (printable(text[skipped:].expandtabs()) for text in (source, source[:start]))
    if len(shown) > _LONGEST_QUOTE:
        shown = f"{shown[:_LONGEST_QUOTE]}..."
    number = f"{finding['line']:>5}"
    lines = [f"{number} | {shown}"]
    if finding["column"] and finding["cell"]:
        marks = "^" * min(text_width(finding["cell"]), _LONGEST_QUOTE - len(before))
        lines.append(f"{'':{len(number)}} | {' ' * text_width(before)}{styled(marks, 'red')}")
    return lines


def _board(finding: Finding, names: tuple[str, str]) -> str:
    try:
        drawn = f"{bgtools.Position(finding['xgid'], names[::-1] if finding['player'] == names[1] else names)}\n"
    except bgtools.BgtoolsError:  # the fault may be that no game can reach it
        drawn = ""
    return textwrap.indent(f"\n{drawn}{finding['xgid']}", " " * 8)


def finding_text(finding: Finding, *, board_of: tuple[str, str] | None = None) -> str:
    """The lines to print; with the players' names in `board_of`, a fault's board too."""
    lines = [_headline(finding)]
    if is_fault(finding):
        lines += _quotation(finding)
    if instruction := finding["instruction"]:
        lines.append(f"      {'fix' if finding['sure'] else 'probable fix'}: {styled(printable(instruction), 'green')}")
    if finding["rivals"]:
        lines.append(f"      or perhaps: {printable(finding['rivals'])}")
    if "??:" in f"{finding['suggestion']} {finding['rivals']}":
        lines.append("      (?? stands for dice that the rest of the game does not tell)")
    if is_fault(finding) and board_of and finding["xgid"]:
        lines.append(_board(finding, board_of))
    if is_fault(finding):
        lines.append("")
    return "\n".join(lines)
