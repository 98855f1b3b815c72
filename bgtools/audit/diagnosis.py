"""Says, in a player's words, which rule a play breaks."""

from bgtools.base.printable import counted
from bgtools.model.findings import Code
from bgtools.model.written import Cell
from bgtools.notation.plays import UNSEEN_DICE, long_form, point_text, short_form
from bgtools.rules.board import BAR, HOME_TOP, Board, rearmost
from bgtools.rules.plays import FACES, Dice, Hops, can_play, dice_to_play, hop_once, legal_plays
from bgtools.rules.routes import Route, plan_routes

_TIMES = {1: "once", 2: "twice", 3: "three times", 4: "four times"}


def _objection(board: Board, start: int, end: int, die: int) -> str | None:
    mover, opponent = board
    if not mover[start]:
        return "there is no checker on the " + ("bar" if start == BAR else f"{start} point") + " to move"
    if mover[BAR] and start != BAR:
        return "a checker on the bar must enter before any other moves"
    if end and opponent[BAR - end] > 1:
        return f"the {end} point is blocked by {opponent[BAR - end]} opposing checkers"
    last = rearmost(mover)
    if not end and last > HOME_TOP:
        return f"no checker may bear off while one is still outside home, on the {last} point"
    if not end and start not in (die, last):
        return f"a {die} bears off from the {start} point only if no checker is higher, and one is on the {last} point"
    return None


def _follow_route(board: Board, route: Route) -> tuple[int, str | None]:
    """How many steps can be made, and what stops the next."""
    for made, (start, end, die) in enumerate(route.steps):
        if objection := _objection(board, start, end, die):
            return made, objection
        board, _ = hop_once(board, start, end)
    return len(route.steps), None


def _misfit(dice: Dice, hops: Hops) -> str:
    roll = f"{dice[0]}{dice[1]}"
    for hop in hops:
        if hop.start <= hop.end:
            return f"{long_form([hop])} " + ("goes nowhere" if hop.start == hop.end else "moves backwards")
    if len(hops) > len(dice_to_play(dice)):
        return f"{len(hops)} hops are written, but {roll} allows only {len(dice_to_play(dice))}"
    for hop in hops:
        if not plan_routes(dice, (hop,)):
            distance = hop.start - hop.end
            return f"{long_form([hop])} moves {counted(distance, 'pip')}, which {roll} cannot do"
    if dice[0] == dice[1]:
        return f"the hops need more than the four {dice[0]}s of {roll}"
    return f"the hops move {' and '.join(str(hop.start - hop.end) for hop in hops)} pips, which {roll} cannot do"


def _left_unplayed(board: Board, dice: Dice, route: Route) -> str:
    example = max(legal_plays(board, dice).values(), key=len)
    if not route.steps:
        return f"no play is written, but the roll can be played, for example {short_form(example)}"
    if dice[0] == dice[1]:
        return f"the {dice[0]} is played {_TIMES[len(route.steps)]}, but must be played {_TIMES[len(example)]} here"
    spare = route.spare[0]
    if len(example) == 1:
        return f"only one die can be played, so it must be the higher, the {spare}"
    if can_play(hop_once(board, *route.steps[0][:2])[0], spare):
        return f"the {spare} is left unplayed, but both dice must be played when they can be"
    return f"this leaves no {spare} to play, but both dice must be played when they can be, as in {short_form(example)}"


def diagnose(board: Board, cell: Cell) -> tuple[Code, str]:
    """Why a roll that is known to be illegal is so."""
    dice, hops = cell.dice or (0, 0), cell.hops or ()
    if cell.dice == UNSEEN_DICE:
        return Code.ILLEGAL_PLAY, "no roll allows this play"
    if dice[0] not in FACES or dice[1] not in FACES:
        return Code.ILLEGAL_PLAY, f"no die shows {next(die for die in dice if die not in FACES)}"
    if cell.board and cell.hops is None:
        return Code.ILLEGAL_PLAY, f"the recorded position cannot be reached with {dice[0]}{dice[1]}"
    routes = plan_routes(dice, hops)
    if not routes:
        return Code.ILLEGAL_PLAY, _misfit(dice, hops)
    attempts = [(_follow_route(board, route), route) for route in routes]
    playable = [route for (_, objection), route in attempts if not objection]
    if playable:
        return Code.MISSED_MOVE, _left_unplayed(board, dice, min(playable, key=lambda route: len(route.spare)))
    start, end, _ = hops[0]
    stops = sorted({route.steps[0][1] for route in routes} - {end}, reverse=True)
    may_start = board.mover[start] and (start == BAR or not board.mover[BAR])
    if len(hops) == 1 and len(stops) == 2 and may_start and all(n and board.opponent[BAR - n] > 1 for n in stops):
        way = f"{point_text(start)}/{point_text(end)}"
        return Code.ILLEGAL_PLAY, f"{way} has no open route: the {stops[0]} and {stops[1]} points are both blocked"
    return Code.ILLEGAL_PLAY, max((attempt for attempt, _ in attempts), key=lambda attempt: attempt[0])[1] or ""
