"""A finding as a compiler would print it."""

import textwrap
from collections.abc import Mapping
from typing import Any

from bgtools.cli.output import styled, text_width
from bgtools.errors import NotationError
from bgtools.notation.diagram import diagram
from bgtools.notation.xgid import from_xgid
from bgtools.printable import printable

_LONGEST_QUOTE = 160


def _quoted_source(finding: Mapping[str, Any]) -> list[str]:
    source, start = finding["source"], (finding["column"] or 1) - 1
    skipped = start - 20 if start > _LONGEST_QUOTE - 40 else 0
    shown, before = (printable(text[skipped:].expandtabs()) for text in (source, source[:start]))
    number = f"{finding['line']:>5}"
    lines = [f"{number} | {shown[:_LONGEST_QUOTE]}{'...' * (len(shown) > _LONGEST_QUOTE)}"]
    if finding["column"] and finding["cell"]:
        marks = "^" * min(text_width(finding["cell"]), _LONGEST_QUOTE - len(before))
        lines.append(f"{'':{len(number)}} | {' ' * text_width(before)}{styled(marks, 'red')}")
    return lines


def _board(finding: Mapping[str, Any]) -> list[str]:
    try:
        situation = from_xgid(finding["xgid"] or "")
    except NotationError:
        return []
    return [
        "",
        textwrap.indent(diagram(situation, (printable(finding["player"] or "X"), "O")), " " * 8),
        f"{'':8}{finding['xgid']}",
    ]


def finding_text(finding: Mapping[str, Any], *, with_board: bool = False) -> str:
    place = ":".join(str(finding[key]) for key in ("file", "line", "column") if finding[key])
    is_fault = finding["severity"] == "fault"
    code = styled(finding["code"], "red" if is_fault else "yellow")
    context = [f"match {finding['match']}"] * (finding["match"] > 1) + [f"game {finding['game']}"]
    context += [f"roll {finding['roll']}"] * bool(finding["roll"]) + [finding["player"]] * bool(finding["player"])
    lines = [
        f"{styled(printable(place), 'bold')}: {code}: {printable(finding['message'])} ({printable(', '.join(context))})"
    ]
    if is_fault and finding["source"] and (finding["column"] or len(finding["source"]) <= _LONGEST_QUOTE):
        lines += _quoted_source(finding)
    elif is_fault and finding["cell"]:
        lines.append(f"      | {printable(finding['cell'][:_LONGEST_QUOTE])}")
    if finding["suggestion"]:
        elsewhere = f" on line {finding['suggestion_line']}" * (
            finding["suggestion_line"] not in (None, finding["line"])
        )
        lines.append(f"      probably meant{elsewhere}: {styled(printable(finding['suggestion']), 'green')}")
    if finding["rivals"]:
        lines.append(f"      or perhaps: {printable(finding['rivals'])}")
    return "\n".join(lines + (_board(finding) if with_board and is_fault else []) + [""] * is_fault)
