"""The only module that speaks to bgsage. Its methods are described in `protocol.Engine`."""

import threading
import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from bgtools.analysis.engines.protocol import Evaluation, Packed, pack, unpack
from bgtools.analysis.engines.sage.availability import cannot_run, require_engine
from bgtools.analysis.engines.sage.native_paths import openable
from bgtools.analysis.verdicts import Chances
from bgtools.rules import match_equity
from bgtools.rules.plays import Dice
from bgtools.rules.stakes import BACKGAMMON, GAMMON, SINGLE, Cube, Situation, win_level

_TRIALS = 36  # every first roll has its exact share, which takes out most of the noise
_TURNS_ROLLED = 5


class SageEngine:
    def __init__(self) -> None:
        require_engine()
        try:
            import bgbot_cpp
            import bgsage

            weights = bgsage.default_weights()
            with openable(weights.weight_paths_list) as paths:
                networks = bgbot_cpp.create_strategy(weights.strategy_type, paths, weights.hidden_sizes_list)
            self._bearoff = bgbot_cpp.BearoffDB()
            database = bgsage.weights.bearoff_db_path()
            if database is None:
                raise OSError("its bear-off database is missing")
            with openable([database]) as (path,):
                if not self._bearoff.load(path):
                    raise OSError("its bear-off database cannot be read")
        except (ImportError, OSError, RuntimeError, AttributeError, TypeError) as error:
            raise cannot_run(f"it fails to load ({error})") from None
        self._rolling_out = threading.Lock()  # a cluster's threads share one engine, and so one seed
        self._native, self._weights = bgbot_cpp, weights
        self._strategy = bgbot_cpp.BearoffStrategy(networks, self._bearoff)

    def _terms(self, situation: Situation, side: int) -> dict[str, Any]:
        stakes, cube, owners = situation.stakes, situation.cube, self._native.CubeOwner
        owner = owners.CENTERED if cube.owner is None else owners.PLAYER if cube.owner == side else owners.OPPONENT
        # bgsage has no cube limit, but never doubles in a Crawford game. Money play is most like a long match.
        is_dead = stakes.at_limit(cube)
        money_away = match_equity.MOST_AWAY if is_dead else 0
        return {
            "cube_value": cube.value if stakes.length else 1,
            "owner": owner,
            "away1": stakes.away(side) or money_away,
            "away2": stakes.away(1 - side) or money_away,
            "is_crawford": stakes.crawford or is_dead,
        }

    def _batch(self, situation: Situation, rolls: Sequence[Dice]) -> list[list[dict[str, Any]]]:
        terms = self._terms(situation, situation.side)
        terms |= {"board": pack(situation.board), "cube_owner": terms.pop("owner")}
        results = self._native.batch_checker_play(
            [{"die1": dice[0], "die2": dice[1], **terms} for dice in rolls],
            self._strategy,
            n_threads=1,
            jacoby=situation.stakes.jacoby,
            beaver=situation.stakes.beavers,
        )
        plays = [result["moves"] for result in results]
        if situation.stakes.at_limit(situation.cube):
            for moves in plays:
                for move in moves:
                    move["equity"] = _cubeless(situation, situation.side, Chances(*move["probs"]))
                moves.sort(key=lambda move: -move["equity"])
        return plays

    def plays(self, situation: Situation, dice: Dice) -> list[Evaluation]:
        return [
            Evaluation(m["equity"], m["board"], Chances(*m["probs"]), 1) for m in self._batch(situation, (dice,))[0]
        ]

    def best_plays(self, situation: Situation, rolls: Sequence[Dice]) -> list[Packed]:
        return [moves[0]["board"] for moves in self._batch(situation, rolls)]

    def _before_roll(self, situation: Situation, side: int, board: Packed, plies: int, root: Packed) -> Evaluation:
        """`root` is the position of the decision at hand, by which the engine chooses its network."""
        result = self._native.cubeful_probs_and_equity_nply(
            board,
            strategy=self._strategy,
            n_plies=plies,
            n_threads=1,
            jacoby=situation.stakes.jacoby,
            beaver=situation.stakes.beavers,
            bearoff_db=self._bearoff,
            root_board=root,
            **self._terms(situation, side),
        )
        chances, is_dead = Chances(*result["probs"]), situation.stakes.at_limit(situation.cube)
        return Evaluation(_cubeless(situation, side, chances) if is_dead else result["equity"], board, chances, plies)

    def on_roll(self, situation: Situation, plies: int) -> Evaluation:
        board = pack(situation.board)
        return self._before_roll(situation, situation.side, board, plies, root=board)

    def _taken(self, situation: Situation, side: int, board: Packed, plies: int, root: Packed) -> float:
        stakes, value = situation.stakes, situation.cube.value
        taken = self._before_roll(situation._replace(cube=Cube(2 * value, 1 - side)), side, board, plies, root)
        return match_equity.scale(stakes, side, value).equity(
            match_equity.scale(stakes, side, 2 * value).worth(taken.equity)
        )

    def double_take(self, situation: Situation, plies: int) -> float:
        board = pack(situation.board)
        return self._taken(situation, situation.side, board, plies, root=board)

    @cached_property
    def _rollout(self) -> Any:
        """It loads networks of its own."""
        weights = self._weights
        with openable(weights.weight_paths_list) as paths:
            rollout = self._native.create_rollout(
                weights.strategy_type,
                paths,
                weights.hidden_sizes_list,
                n_trials=_TRIALS,
                truncation_depth=_TURNS_ROLLED,
                n_threads=1,
            )
        self._native.rollout_set_bearoff_db(rollout, self._bearoff)
        return rollout

    def roll_out_cube(self, situation: Situation, batch: int) -> tuple[float, float, Chances]:
        board = pack(situation.board)
        # With the same dice for every position, their luck would tilt all cube decisions one way.
        seed = zlib.crc32(repr((board, batch)).encode()) >> 1
        with self._rolling_out:
            self._rollout.set_seed(seed)
            result = self._rollout.cube_decision(
                board,
                jacoby=situation.stakes.jacoby,
                beaver=situation.stakes.beavers,
                **self._terms(situation, situation.side),
            )
        taken = result["equity_dt"] / (2 if result["is_beaver"] else 1)
        return result["equity_nd"], taken, Chances(*result["probs"])

    def price(self, situation: Situation, boards: list[Packed], plies: int) -> list[Evaluation]:
        root, opponent, priced = pack(situation.board), 1 - situation.side, []
        needs_cube_action = plies == 1 and situation.stakes.can_double(situation.cube, opponent)
        for board in boards:
            if max(board[1:]) <= 0:
                priced.append(_finished(situation, board, plies))
                continue
            flipped = self._native.flip_board(board)
            theirs, _, chances, _ = self._before_roll(situation, opponent, flipped, plies, root)
            if needs_cube_action:
                theirs = max(theirs, min(self._taken(situation, opponent, flipped, plies, root), 1.0))
            priced.append(Evaluation(-theirs, board, chances.flipped(), plies))
        return priced


def _cubeless(situation: Situation, side: int, chances: Chances) -> float:
    """The equity of `side`'s chances if the cube stays as it is."""
    stakes, cube = situation.stakes, situation.cube
    worth = 0.0
    for sign, (wins, gammons, backgammons, _, _) in ((1, chances), (-1, chances.flipped())):
        for level, share in ((SINGLE, wins - gammons), (GAMMON, gammons - backgammons), (BACKGAMMON, backgammons)):
            worth += share * match_equity.worth_after(stakes, side, sign * stakes.points(cube, level))
    return match_equity.scale(stakes, side, cube.value).equity(worth)


def _finished(situation: Situation, packed: Packed, plies: int) -> Evaluation:
    level = win_level(unpack(packed).opponent)
    chances = Chances(1.0, float(level > SINGLE), float(level > GAMMON), 0.0, 0.0)
    return Evaluation(_cubeless(situation, situation.side, chances), packed, chances, plies)
