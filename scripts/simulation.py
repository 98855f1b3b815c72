"""Plays out matches, for the samples, the tests and the benchmarks."""

from collections.abc import Callable
from random import Random

from bgtools.formats.recording import first_stakes
from bgtools.model.written import Rules, WrittenMatch
from bgtools.rules.board import OFF, VARIANT_STARTS, Board, rearmost
from bgtools.rules.game import Action, Double, Drop, Move, Roll, Rule, Take, new_game, stakes_at, step
from bgtools.rules.plays import FACES, Dice, Hop, Hops, can_hop, dice_to_play, hop_once, legal_plays
from bgtools.rules.stakes import LEFT, RIGHT, Result, Situation, Stakes
from scripts.recording import Played, written_game

Thrower = Callable[[Random, Board], Dice]


def fair_dice(random: Random, board: Board) -> Dice:
    return random.randint(1, 6), random.randint(1, 6)


class Player:
    """Plays legally and fast, with no more sense than keeps a game to a usual length."""

    def __init__(self, name: str, random: Random, doubling_rate: float = 0.01) -> None:
        self.name, self.random, self.doubling_rate = name, random, doubling_rate

    def play(self, situation: Situation, dice: Dice) -> Hops:
        board, hops = situation.board, list[Hop]()
        for die in dice_to_play(dice):
            starts = [p for p in range(rearmost(board.mover), OFF, -1) if board.mover[p] and can_hop(board, p, die)]
            if not starts:
                return self.random.choice(list(legal_plays(situation.board, dice).values()))
            safe = [start for start in starts if start <= die or board.mover[start - die]]
            start = self.random.choice(safe if safe and self.random.random() < 0.6 else starts[:2])
            board, hop = hop_once(board, start, max(start - die, OFF))
            hops.append(hop)
        return tuple(hops)

    def doubles(self, situation: Situation) -> bool:
        return self.random.random() < self.doubling_rate

    def takes(self, situation: Situation) -> bool:
        """`situation` is the doubler's, before the offer."""
        return self.random.random() < 0.7


def _chosen_action(player: Player, state: Situation, random: Random, throw: Thrower) -> Action:
    if state.offered:
        return Take() if player.takes(state._replace(offered=False)) else Drop()
    if state.dice:
        return Move(player.play(state._replace(dice=None), state.dice))
    if state.is_opening:
        first, second = random.sample(FACES, 2)
        return Roll((first, second))
    if state.stakes.can_double(state.cube, state.side) and player.doubles(state):
        return Double()
    return Roll(throw(random, state.board))


def next_stakes(stakes: Stakes, result: Result) -> Stakes | None:
    """The stakes of the following game; None once the match is won."""
    score = result.added_to(stakes.score)
    return None if 0 < stakes.length <= max(score) else stakes_at(stakes, score)


def play_match(
    players: tuple[Player, Player], rules: Rules, random: Random, *, money_games: int = 3, throw: Thrower = fair_dice
) -> WrittenMatch:
    match = WrittenMatch((players[LEFT].name, players[RIGHT].name), rules, [])
    stakes: Stakes | None = first_stakes(rules)
    while stakes and (rules.length or len(match.games) < money_games):
        state, course = new_game(stakes, VARIANT_STARTS[rules.variant], random.choice((LEFT, RIGHT))), []
        while not state.result:
            action = _chosen_action(players[state.actor], state, random, throw)
            after = step(state, action)
            if isinstance(after, Rule):
                raise ValueError(f"{players[state.actor].name} breaks a rule: {after.value}")
            course.append(Played(state, action, after))
            state = after
        match.games.append(written_game(len(match.games) + 1, stakes, course))
        stakes = next_stakes(stakes, state.result)
    return match


def random_match(
    seed: int, length: int = 3, names: tuple[str, str] = ("Ada", "Bo"), throw: Thrower = fair_dice
) -> WrittenMatch:
    random = Random(seed)
    return play_match((Player(names[0], random), Player(names[1], random)), Rules(length), random, throw=throw)
