"""The rule book: what each action does to a game, or which rule it breaks."""

from enum import Enum

from bgtools.rules.board import CHECKERS, OFF, START, Board
from bgtools.rules.plays import Dice, Hops, is_shut_out
from bgtools.rules.routes import Route, result_of, walk
from bgtools.rules.stakes import CENTRED, LEFT, SINGLE, WIN_NAMES, Cube, Result, Situation, Stakes, win_level
from bgtools.rules.value import Value


class Rule(Enum):
    GAME_OVER = "the game is over"
    UNANSWERED = "the double must be answered first"
    ALREADY_ROLLED = "the dice are rolled, and must be played first"
    NOT_ROLLED = "the dice must be rolled before a play"
    NO_SUCH_DIE = "a die shows 1 to 6"
    OPENING_DOUBLE = "a game cannot open with a double: equal dice are thrown again"
    ILLEGAL_PLAY = "the roll does not allow this play"
    MUST_ROLL = "only a player who cannot move with any roll may leave the dice unrolled"
    DOUBLE_BEFORE_OPENING = "nobody may double before the opening roll is played"
    CRAWFORD = "nobody may double in the Crawford game"
    NOT_OWNER = "only the cube's owner may redouble"
    CUBE_LIMIT = "the cube is at its limit"
    NO_OFFER = "no double is offered"
    BEAVER_IN_MATCH = "beavers belong to money play, not to a match"
    NO_BEAVERS = "this session is played without beavers"
    NO_SUCH_RESIGNATION = "a player resigns a single game, a gammon or a backgammon"


class Action(Value, frozen=True):
    """Something that the situation's `actor` does."""


class Roll(Action, frozen=True):
    """Throw the dice, and with `hops` play them at once."""

    dice: Dice
    hops: Hops | None = None
    routes: tuple[Route, ...] = ()  # of the hops, if they are known already


class Move(Action, frozen=True):
    """Play the dice. No hops is a roll that cannot be played."""

    hops: Hops


class Skip(Action, frozen=True):
    """Leave the dice unrolled, as against a closed board."""


class Double(Action, frozen=True):
    pass


class Beaver(Action, frozen=True):
    """Take, and turn the cube again. A raccoon is a second beaver."""


class Take(Action, frozen=True):
    pass


class Drop(Action, frozen=True):
    pass


class Resign(Action, frozen=True):
    """Either player may, whoever is on turn."""

    loser: int
    level: int = SINGLE


def new_game(stakes: Stakes, board: Board = START, side: int = LEFT) -> Situation:
    """The situation before the opening roll, which `side` wins."""
    return Situation(board, side, None, CENTRED, stakes, is_opening=True)


def stakes_at(stakes: Stakes, score: tuple[int, int]) -> Stakes:
    """The stakes of the following game, if it starts at this score."""
    match_point = stakes.length - 1
    crawford = stakes.crawford_rule and score.count(match_point) == 1 and match_point not in stakes.score
    return stakes._replace(score=score, crawford=crawford)


def handed_over(state: Situation, after: Board) -> Situation:
    """Once the player on turn has left the checkers as `after`, whether or not that was allowed."""
    side, cube, stakes = state.side, state.cube, state.stakes
    handed = Situation(after.flipped(), 1 - side, None, cube, stakes)
    if after.mover[OFF] < CHECKERS:
        return handed
    return handed._replace(result=Result(side, stakes.points(cube, win_level(after.opponent))))


def _roll(state: Situation, roll: Roll) -> Situation | Rule:
    first, second = roll.dice
    if not (0 < first < 7 and 0 < second < 7):
        return Rule.NO_SUCH_DIE
    if state.is_opening and first == second:
        return Rule.OPENING_DOUBLE
    if roll.hops is None:
        return state._replace(dice=roll.dice)
    after = walk(state.board, roll.routes) or result_of(state.board, roll.dice, roll.hops)
    return handed_over(state, after) if after else Rule.ILLEGAL_PLAY


def _double(state: Situation) -> Situation | Rule:
    """A double with a dead cube is pointless, but breaks no rule."""
    if state.is_opening:
        return Rule.DOUBLE_BEFORE_OPENING
    if state.stakes.crawford:
        return Rule.CRAWFORD
    if state.cube.owner == 1 - state.side:
        return Rule.NOT_OWNER
    if state.stakes.at_limit(state.cube):
        return Rule.CUBE_LIMIT
    return state._replace(offered=True)


def _answer(state: Situation, action: Action) -> Situation | Rule:
    taken = Cube(2 * state.cube.value, 1 - state.side)  # whoever was doubled first keeps it, through a raccoon too
    match action:
        case Take():
            return state._replace(cube=taken, offered=False, redoubles=0)
        case Drop():
            return state._replace(offered=False, redoubles=0, result=Result(1 - state.actor, state.cube.value))
        case Beaver() if state.stakes.length:
            return Rule.BEAVER_IN_MATCH
        case Beaver() if not state.stakes.beavers:
            return Rule.NO_BEAVERS
        case Beaver() if state.stakes.at_limit(taken):
            return Rule.CUBE_LIMIT
        case Beaver():
            return state._replace(cube=taken, redoubles=state.redoubles + 1)
    return Rule.UNANSWERED


def step(state: Situation, action: Action) -> Situation | Rule:
    """The next state, or the rule that forbids the action."""
    if state.result:
        return Rule.GAME_OVER
    if state.offered:
        return _answer(state, action)
    match action:
        case Roll() if not state.dice:
            return _roll(state, action)
        case Move():
            return _roll(state, Roll(state.dice, action.hops)) if state.dice else Rule.NOT_ROLLED
        case Roll() | Skip() | Double() if state.dice:
            return Rule.ALREADY_ROLLED
        case Skip():
            return handed_over(state, state.board) if is_shut_out(state.board) else Rule.MUST_ROLL
        case Double():
            return _double(state)
        case Resign() if action.level not in WIN_NAMES:
            return Rule.NO_SUCH_RESIGNATION
        case Resign():
            return state._replace(result=Result(1 - action.loser, state.stakes.points(state.cube, action.level)))
    return Rule.NO_OFFER
