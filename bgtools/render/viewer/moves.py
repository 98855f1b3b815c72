"""Everything that the viewer shows inside one match: its steps, its findings, and why its errors are errors."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from bgtools.coach.explaining.priced import Comparison, Why, comparison_of
from bgtools.model.findings import CellChange, Code, Finding
from bgtools.model.priced import PricedGame, PricedMatch
from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.model.written import Kind
from bgtools.render.viewer.packing import packed, plain
from bgtools.render.viewer.shapes import Frame, GameView, diagram_of
from bgtools.render.viewer.steps import end_frame, frames_of

Explain = Callable[[Sequence[list[Comparison]]], Iterator[list[Why]]]
_LONGEST_QUOTE = 200
_GAMES_IN_A_PART = 25  # a long session is never in memory whole


class Moves(NamedTuple):
    parts: list[str]  # packed
    errors: list[dict[str, Any]]  # for the lists that lead into the match


def _step_at(game: ReplayedGame, steps: dict[int, Frame], line: int, column: int) -> Frame | None:
    """For a cell that is no step of its own, such as a result, the next step."""
    for index, entry in enumerate(game.record.entries):
        if line and (entry.line, entry.column) == (line, column):
            return next(step for place, step in steps.items() if place >= index)
    return None


def _free_text(game: ReplayedGame) -> set[int]:
    """The lines with text that is no notation, which may be somebody's note."""
    return {entry.line for entry in game.record.entries if entry.cell.garbled or entry.cell.kind is Kind.UNREADABLE}


def _without_free_text(finding: Finding) -> Finding:
    if finding.code is not Code.UNREADABLE_LINE:
        return finding
    return finding._replace(message="this line holds text that is no roll, cube action or result", cell="")


def _finding(
    match: ReplayedMatch, game: ReplayedGame, steps: dict[int, Frame], finding: Finding, comments: bool
) -> object:
    def quoted(line: int) -> str | None:
        if not 0 < line <= len(match.lines) or (not comments and line in _free_text(game)):
            return None
        source = match.lines[line - 1] if comments else re.split("[;#]", match.lines[line - 1])[0]
        return source.rstrip().expandtabs()[:_LONGEST_QUOTE]

    finding = finding if comments else _without_free_text(finding)
    step = _step_at(game, steps, finding.line, finding.column)
    if step is None and finding.roll and finding.roll <= len(game.turns):
        step = steps[game.turns[finding.roll - 1].entry]
    change = finding.correction.changes[0] if finding.correction and finding.correction.changes else None
    slip = _step_at(game, steps, change.line, change.column) if isinstance(change, CellChange) else None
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
            "suggestion": finding.suggestion,
            "suggestion_line": suggestion_line,
            "suggestion_source": quoted(suggestion_line),
            "suggestion_move": slip and slip.key,
            "is_sure": bool(finding.correction and finding.correction.is_sure),
            "rivals": finding.rivals,
        }
    )


def _error(game: GameView, step: Frame) -> dict[str, Any]:
    return {
        "game": game.number,
        "move": step.key,
        "roll": step.roll,
        "side": step.side,
        "action": f"{step.dice}: {step.action}" if step.dice else step.action,
        "best": step.best,
        "loss": step.loss,
        "grade": step.grade,
        "mistake": "likely a slip of the pen" if step.likely_slip else step.why and step.why["mistake"],
    }


def _game_view(game: PricedGame, comments: bool) -> tuple[GameView, dict[int, Frame], list[tuple[Frame, Comparison]]]:
    """With the frame of each entry of the record, and the errors to explain."""
    replayed, frames, free_text = game.replayed, list(frames_of(game)), _free_text(game.replayed)
    by_entry = {decision.entry: frame for decision, frame in frames} | {
        len(replayed.record.entries): end_frame(replayed)
    }
    for _, frame in () if comments else frames:
        frame.comment, frame.written = "", "" if frame.line in free_text else frame.written
    errors = [(frame, found) for decision, frame in frames if decision.grade and (found := comparison_of(decision))]
    steps = [*(frame for _, frame in frames), by_entry[len(replayed.record.entries)]]
    return GameView(replayed.number, replayed.stakes.score, steps, replayed.stakes.crawford), by_entry, errors


def moves_of(match: PricedMatch, explain: Explain, *, comments: bool) -> Moves:
    parts, listed = [], []
    for first in range(0, len(match.games), _GAMES_IN_A_PART):
        games, findings, errors = [], [], []
        for game in match.games[first : first + _GAMES_IN_A_PART]:
            view, by_entry, of_game = _game_view(game, comments)
            games.append(view)
            findings += [_finding(match.replayed, game.replayed, by_entry, f, comments) for f in game.replayed.findings]
            errors += [of_game] if of_game else []
        for of_game, whys in zip(errors, explain([[found for _, found in pairs] for pairs in errors]), strict=True):
            for (frame, _), why in zip(of_game, whys, strict=True):
                frame.why = why._asdict()
        listed += [_error(view, step) for view in games for step in view.steps if step.grade and step.counted]
        parts.append(packed({"games": games, "findings": findings}))
    return Moves(parts, listed)
