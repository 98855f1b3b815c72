"""A replayed game as the steps that a reader goes through."""

from collections import Counter
from collections.abc import Iterator

from bgtools.model.replayed import Ending, ReplayedCubeAction, ReplayedGame, ReplayedTurn, Status
from bgtools.notation.plays import dice_text, short_form
from bgtools.notation.words import describe
from bgtools.printable import counted, printable, printable_lines
from bgtools.render.viewer.prices import GamePrices
from bgtools.render.viewer.shapes import Step, diagram_of, paths_of
from bgtools.rules.stakes import LEFT, RIGHT, SINGLE, WIN_NAMES, Situation

_LONGEST_CELL = 200
_ENDINGS = {
    Ending.BEAR_OFF: "by bearing off",
    Ending.PASS: "as the double is passed",
    Ending.RESIGNATION: "without being played out",
    Ending.FORFEIT: "by forfeit",
}


def _from_the_record(step: Step, game: ReplayedGame, action: ReplayedTurn | ReplayedCubeAction) -> Step:
    entry = game.record.entries[action.entry]
    step.line, step.inferred, step.check_line = entry.line, action.inferred, action.check_line or 0
    step.comment = printable_lines(game.record.comments.get(action.entry, ""))
    if step.faulty or step.inferred:
        step.written = printable(entry.cell.text[:_LONGEST_CELL])
    return step


def step_key(roll: int, cube_action: str | None = None) -> str:
    """A step's address within its game. A cube action goes by the roll that it precedes."""
    return f"{roll}-{cube_action.replace(' ', '-')}" if cube_action else str(roll)


def _cube_step(action: str, side: int, roll: int, situation: Situation | None, prices: GamePrices) -> Step:
    step = Step("cube", step_key(roll, action), action, side, roll, diagram_of(situation) if situation else None)
    prices.price_cube(step, situation)
    return step


def _roll_steps(game: ReplayedGame, roll: int, turn: ReplayedTurn, prices: GamePrices) -> Iterator[Step]:
    """A decision not to double is a step of its own only where it was wrong."""
    situation, hops = game.situation(turn), game.hops(turn)
    play = None if hops is None else short_form(hops)
    step = Step(
        "roll",
        step_key(roll),
        "not recorded" if play is None else play or ("cannot move" if turn.is_legal else "no move"),
        turn.side,
        roll,
        diagram_of(situation) if situation else None,
        dice=dice_text(turn.dice) if turn.has_known_dice else "??",
        paths=paths_of(hops or ()),
        words=describe(situation.board, hops) if situation and hops and turn.status is Status.LEGAL else "",
        faulty=turn.is_mended or turn.status in (Status.FAULTY, Status.VOID),
        mended=turn.is_mended,
    )
    if situation and prices.has_cubes:
        waiting = _cube_step("no double", turn.side, roll, situation._replace(dice=None), prices)
        if waiting.loss:
            yield waiting
        else:
            step.cube = waiting.cube
    prices.price_roll(step, situation, play)
    yield _from_the_record(step, game, turn)


def _end(game: ReplayedGame) -> Step:
    last = game.last_situation
    step = Step("end", "end", "The record stops here", diagram=diagram_of(last._replace(dice=None)) if last else None)
    if game.winner is None or game.points is None:
        return step
    step.side, step.action = game.winner, f"wins {counted(game.points, 'point')}"
    level = f"with a {WIN_NAMES[game.level]}" if game.level and game.level != SINGLE else ""
    step.words = ", ".join(filter(None, [level, _ENDINGS[game.ending] if game.ending else ""]))
    step.inferred = bool(game.turns) and game.turns[-1].inferred
    score, length = list(game.stakes.score), game.stakes.length
    score[game.winner] += min(game.points, game.stakes.away(game.winner) or game.points)
    if step.diagram:
        step.diagram.score = score[LEFT], score[RIGHT]
    if not length:
        step.worth = score[LEFT] - score[RIGHT]
    elif score[game.winner] >= length:
        step.worth = float(game.winner == LEFT)
    return step


def game_steps(game: ReplayedGame, prices: GamePrices) -> dict[int, list[Step]]:
    """In the order of play, under the entry of the record that each belongs to. The end comes after the last."""
    steps = {turn.entry: list(_roll_steps(game, roll, turn, prices)) for roll, turn in enumerate(game.turns, 1)}
    times = Counter[str]()
    for action in game.cube_actions:
        step = _cube_step(action.name, action.side, action.before_roll, game.cube_situation(action), prices)
        times[step.key] += 1
        if times[step.key] > 1:  # as with a beaver and a raccoon
            step.key += f"-{times[step.key]}"
        steps[action.entry] = [_from_the_record(step, game, action)]
    steps[len(game.record.entries)] = [_end(game)]
    return dict(sorted(steps.items()))
