"""A priced game as the frames that a reader steps through."""

from collections import Counter
from collections.abc import Iterator

from bgtools.base.printable import counted, printable, printable_lines
from bgtools.model.priced import Priced, PricedCube, PricedGame, PricedTurn
from bgtools.model.replayed import Ending, ReplayedGame, Status
from bgtools.model.verdicts import JOKER
from bgtools.model.written import Kind
from bgtools.notation.plays import dice_text, short_form
from bgtools.notation.words import describe
from bgtools.render.viewer.shapes import CubeFigures, Frame, diagram_of, options_of, paths_of, question, rounded_or_none
from bgtools.rules.stakes import LEFT, RIGHT, SINGLE, WIN_NAMES

_LONGEST_CELL = 200
_ENDINGS = {
    Ending.BEAR_OFF: "by bearing off",
    Ending.PASS: "as the double is passed",
    Ending.RESIGNATION: "without being played out",
    Ending.FORFEIT: "by forfeit",
}


def step_key(roll: int, cube_action: str | None = None) -> str:
    """A step's address within its game. A cube action goes by the roll that it precedes."""
    return f"{roll}-{cube_action.replace(' ', '-')}" if cube_action else str(roll)


def _remarks(decision: Priced) -> Iterator[str]:
    if decision.declined:
        yield f"Not priced: {decision.declined}."
    ending = decision.resignation if isinstance(decision, PricedTurn) else None
    if ending and ending.declined:
        yield f"The game stops here. No resignation is priced: {ending.declined}."
    elif ending:
        assumed = "The record stops here without saying why. If the game was resigned here, then against"
        yield (
            f"{assumed if ending.assumed else 'A resignation follows. Against'} playing on, the loser gives up "
            f"{ending.resign_loss:.3f} and the winner {ending.accept_loss:.3f}. Neither counts in PR."
        )


def comment_on(decision: Priced) -> str:
    """The file's comment. A decision not to double has none: the one in its place is about the roll."""
    is_written = isinstance(decision, PricedTurn) or decision.is_written
    return printable_lines(decision.comment or "") if is_written else ""


def _frame(kind: str, key: str, action: str, decision: Priced) -> Frame:
    """A frame with the fields that a roll and a cube decision have in common."""
    return Frame(
        kind,
        key,
        action,
        decision.side,
        decision.roll,
        diagram_of(decision.situation) if decision.situation else None,
        line=decision.line or 0,
        comment=comment_on(decision),
        inferred=decision.inferred,
        check_line=decision.check_line or 0,
        best=decision.best if decision.loss else None,
        loss=rounded_or_none(decision.loss, 6) or None,
        grade=decision.grade,
        exact=bool(decision.verdict and decision.verdict.exact),
        likely_slip=bool(decision.likely_slip),
        remarks=tuple(_remarks(decision)),
        question=question(decision.situation) if decision.grade and decision.situation else "",
    )


def _cube_figures(cube: PricedCube) -> CubeFigures | None:
    if not (verdict := cube.verdict) or not cube.situation:
        return None
    beavers = cube.game.stakes.beavers
    answers = {} if cube.situation.offered else {name: round(e, 4) for name, e in verdict.answers(beavers).items()}
    options = options_of([candidate for candidate, _ in cube.alternatives], are_plays=False)
    return CubeFigures(options, answers, verdict.advice(beavers))


def _roll_frame(priced: PricedTurn) -> Frame:
    turn, hops, luck = priced.turn, priced.game.hops(priced.turn), priced.luck or 0.0
    play = "not recorded" if hops is None else short_form(hops) or ("cannot move" if turn.is_legal else "no move")
    frame = _frame("roll", step_key(priced.roll), play, priced)
    frame.dice, frame.paths = dice_text(turn.dice) if turn.has_known_dice else "??", paths_of(hops or ())
    frame.words = describe(turn.before, hops) if turn.before and hops and turn.status is Status.LEGAL else ""
    frame.faulty, frame.mended = turn.is_mended or turn.status in (Status.FAULTY, Status.VOID), turn.is_mended
    frame.stood = frame.faulty and any(found.stood and found.roll == priced.roll for found in priced.game.findings)
    frame.luck, frame.joker = rounded_or_none(priced.luck, 3), (luck > JOKER) - (luck < -JOKER)
    frame.worth = rounded_or_none(priced.worth_to_left, 3)
    frame.options = options_of(priced.candidates, are_plays=True) if priced.candidates[1:] else ()
    return frame


def supplied_frames(game: ReplayedGame) -> Iterator[tuple[int, Frame]]:
    """The actions that the record lacks, each with the entry that it goes before."""
    for number, (entry, side, cell, situation) in enumerate(game.supplied, 1):
        dice = cell.dice if cell.dice and any(cell.dice) else None
        diagram = diagram_of(situation._replace(dice=dice))
        frame = Frame("cube", f"supplied-{number}", cell.kind.value, side, None, diagram, inferred=True, supplied=True)
        if cell.kind is Kind.ROLL:
            frame.kind, frame.action = "roll", short_form(cell.hops or ()) or "cannot move"
            frame.dice, frame.paths = dice_text(dice) if dice else "??", paths_of(cell.hops or ())
        yield entry, frame


def end_frame(game: ReplayedGame) -> Frame:
    last = game.last_situation
    frame = Frame("end", "end", "The record stops here", diagram=diagram_of(last._replace(dice=None)) if last else None)
    if game.winner is None or game.points is None:
        return frame
    frame.side, frame.action = game.winner, f"wins {counted(game.points, 'point')}"
    level = f"with a {WIN_NAMES[game.level]}" if game.level and game.level != SINGLE else ""
    frame.words = ", ".join(filter(None, [level, _ENDINGS[game.ending] if game.ending else ""]))
    frame.inferred = bool(game.turns) and game.turns[-1].inferred
    score, length = list(game.stakes.score), game.stakes.length
    score[game.winner] += min(game.points, game.stakes.away(game.winner) or game.points)
    if frame.diagram:
        frame.diagram.score = score[LEFT], score[RIGHT]
    if not length:
        frame.worth = score[LEFT] - score[RIGHT]
    elif score[game.winner] >= length:
        frame.worth = float(game.winner == LEFT)
    return frame


def frames_of(game: PricedGame) -> Iterator[tuple[Priced, Frame]]:
    """Each decision with its frame, in order. Not doubling has a frame of its own only where it was wrong."""
    times, rightly_waited = Counter[str](), None
    for decision in game.decisions:
        if isinstance(decision, PricedTurn):
            frame = _roll_frame(decision)
            frame.cube, rightly_waited = rightly_waited, None
        elif not decision.is_written and not decision.loss:
            rightly_waited = _cube_figures(decision)
            continue
        else:
            frame = _frame("cube", step_key(decision.roll, decision.action), decision.action, decision)
            frame.cube = _cube_figures(decision)
        times[frame.key] += 1
        if times[frame.key] > 1:  # as with a beaver and a raccoon
            frame.key += f"-{times[frame.key]}"
        if frame.faulty or frame.inferred:
            frame.written = printable(game.replayed.record.entries[decision.entry].cell.text[:_LONGEST_CELL])
        yield decision, frame
