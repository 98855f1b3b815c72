"""Everything that the viewer shows inside one match: its steps, its findings, and why its errors are errors."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from bgtools.coach.explaining.priced import Comparison, Why, comparison_of
from bgtools.coach.mistakes import mistake_of
from bgtools.model.findings import Code, Finding
from bgtools.model.priced import Priced, PricedGame, PricedMatch
from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.model.written import Kind
from bgtools.render.viewer.packing import packed, plain
from bgtools.render.viewer.shapes import Frame, GameView, diagram_of
from bgtools.render.viewer.steps import end_frame, frames_of, supplied_frames
from bgtools.tables.decisions import position_columns

Explain = Callable[[Sequence[list[Comparison]]], Iterator[list[Why]]]
_LONGEST_QUOTE = 200
_GAMES_IN_A_PART = 25  # a long session is never in memory whole


class Moves(NamedTuple):
    parts: list[str]  # packed
    error_parts: list[str]  # the same with only the errors' steps, for a folder's index
    errors: list[dict[str, Any]]  # for the lists that lead into the match


def _step_at(game: ReplayedGame, steps: dict[int, Frame], line: int, column: int) -> Frame | None:
    """The step written at this place, or the next one if the cell is no step of its own, such as a result."""
    for index, entry in enumerate(game.record.entries):
        if line and (entry.line, entry.column) == (line, column):
            return steps[min(place for place in steps if place >= index)]
    return None


def _free_text(game: ReplayedGame) -> set[int]:
    """The lines with text that is no notation, which may be somebody's note."""
    return {entry.line for entry in game.record.entries if entry.cell.garbled or entry.cell.kind is Kind.UNREADABLE}


def _finding(
    match: ReplayedMatch, game: ReplayedGame, steps: dict[int, Frame], finding: Finding, comments: bool
) -> object:
    def quoted(line: int) -> str | None:
        if not 0 < line <= len(match.lines) or (not comments and line in _free_text(game)):
            return None
        source = match.lines[line - 1] if comments else re.split("[;#]", match.lines[line - 1])[0]
        return source.rstrip().expandtabs()[:_LONGEST_QUOTE]

    if finding.code is Code.UNREADABLE_LINE and not comments:
        finding = finding._replace(message="this line holds text that is no roll, cube action or result", cell="")
    step = _step_at(game, steps, finding.line, finding.column)
    if step is None and finding.roll and finding.roll <= len(game.turns):
        step = steps[game.turns[finding.roll - 1].entry]
    correction = finding.correction
    slip = correction and _step_at(game, steps, correction.line, correction.column)
    suggestion_line = finding.suggestion_line or finding.line
    return plain(
        {
            "game": game.number,
            "move": step and step.key,
            "is_fault": finding.is_fault,
            "code": finding.code.value,
            "message": finding.message,
            "side": finding.side,
            "line": finding.line,
            "source": quoted(finding.line),
            "cell": finding.cell[:_LONGEST_QUOTE],
            "column": finding.column,
            "diagram": diagram_of(finding.situation) if finding.situation else None,
            "instruction": correction and correction.instruction,
            "stood": finding.stood,
            "suggestion_line": suggestion_line,
            "suggestion_source": quoted(suggestion_line),
            "suggestion_move": slip and slip.key,
            "is_sure": bool(correction and correction.is_sure),
            "rivals": finding.rivals,
        }
    )


def _listed(decision: Priced, step: Frame) -> dict[str, Any]:
    """An error as a row of the page's lists, with all that they can be filtered by."""
    stakes, side = decision.game.stakes, decision.side
    return {
        "game": decision.game.number,
        "move": step.key,
        "roll": step.roll,
        "side": side,
        "action": f"{step.dice}: {step.action}" if step.dice else step.action,
        "best": step.best,
        "loss": step.loss,
        "grade": step.grade,
        "likely_slip": step.likely_slip,
        "mistake": mistake_of(decision),
        "plan": position_columns(decision.game, decision.situation, side, decision.roll).get("plan"),
        "type": "cube" if step.kind == "cube" else "checker",
        "away": f"{stakes.away(side)}-{stakes.away(1 - side)}" if stakes.length else None,
        "crawford": stakes.crawford,
    }


def _game_view(game: PricedGame, comments: bool) -> tuple[GameView, dict[int, Frame], list[tuple[Priced, Frame]]]:
    """The game's steps, the step of each entry of its record, and its errors."""
    replayed, frames, free_text = game.replayed, list(frames_of(game)), _free_text(game.replayed)
    end = end_frame(replayed)
    by_entry = {decision.entry: frame for decision, frame in frames} | {len(replayed.record.entries): end}
    for _, frame in () if comments else frames:
        frame.comment, frame.written = "", "" if frame.line in free_text else frame.written
    placed = [*supplied_frames(replayed), *((replayed.order_of(made.entry), frame) for made, frame in frames)]
    steps = [frame for _, frame in sorted(placed, key=lambda pair: pair[0])]
    view = GameView(replayed.number, replayed.stakes.score, [*steps, end], replayed.stakes.crawford)
    return view, by_entry, [(decision, frame) for decision, frame in frames if decision.grade]


def moves_of(match: PricedMatch, explain: Explain, *, comments: bool) -> Moves:
    moves, names = Moves([], [], []), match.replayed.names
    for first in range(0, len(match.games), _GAMES_IN_A_PART):
        games, findings, compared = [], [], []
        for game in match.games[first : first + _GAMES_IN_A_PART]:
            view, by_entry, errors = _game_view(game, comments)
            games.append(view)
            findings += [_finding(match.replayed, game.replayed, by_entry, f, comments) for f in game.replayed.findings]
            moves.errors.extend(_listed(decision, frame) for decision, frame in errors if decision.counted)
            if pairs := [(frame, found) for decision, frame in errors if (found := comparison_of(decision, names))]:
                compared.append(pairs)
        for pairs, whys in zip(compared, explain([[found for _, found in pairs] for pairs in compared]), strict=True):
            for (frame, _), why in zip(pairs, whys, strict=True):
                frame.why = why._asdict()
        moves.parts.append(packed({"games": games, "findings": findings}))
        only_errors = [replace(view, steps=[step for step in view.steps if step.grade]) for view in games]
        moves.error_parts.append(packed({"games": only_errors, "findings": []}))
    return moves
