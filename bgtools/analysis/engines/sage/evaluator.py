"""The only module that speaks to bgsage. Its methods are described in `protocol.Engine`."""

import threading
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from bgtools.analysis.cubeless import cubeless_equity, won_against
from bgtools.analysis.engines.protocol import BATCH, Batch, Evaluation, Packed, pack, unpack
from bgtools.analysis.engines.sage.availability import cannot_run, require_engine
from bgtools.analysis.engines.sage.native_paths import openable
from bgtools.model.verdicts import Chances
from bgtools.rules import match_equity
from bgtools.rules.plays import Dice
from bgtools.rules.stakes import Cube, Situation

_TURNS_ROLLED = 5
_ROLLS_AT_FULL_DEPTH = 2
_ALL_GAME = 9999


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
        self._kept_rollout = lru_cache(maxsize=64)(self._new_rollout)
        self._native, self._weights = bgbot_cpp, weights
        self._strategy = bgbot_cpp.BearoffStrategy(networks, self._bearoff)

    def _terms(self, situation: Situation, side: int) -> dict[str, Any]:
        """The cube and the score. bgsage never doubles in a Crawford game, which so stands for a cube at its limit."""
        stakes, cube, owners = situation.stakes, situation.cube, self._native.CubeOwner
        owner = owners.CENTERED if cube.owner is None else owners.PLAYER if cube.owner == side else owners.OPPONENT
        return {
            "cube_value": cube.value,
            "owner": owner,
            "away1": stakes.away(side),
            "away2": stakes.away(1 - side),
            "is_crawford": stakes.crawford or (stakes.length > 0 and stakes.at_limit(cube)),
        }

    def _terms_without_limit(self, situation: Situation, side: int) -> dict[str, Any]:
        """For the calls that take no cube limit. Money play with a dead cube is most like a long match."""
        terms = self._terms(situation, side)
        if not situation.stakes.length:
            terms["cube_value"] = 1
            if situation.stakes.at_limit(situation.cube):
                terms.update(away1=match_equity.MOST_AWAY, away2=match_equity.MOST_AWAY, is_crawford=True)
        return terms

    def _batch(self, situation: Situation, rolls: Sequence[Dice]) -> list[list[dict[str, Any]]]:
        terms = self._terms_without_limit(situation, situation.side)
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
                    move["equity"] = cubeless_equity(situation, situation.side, Chances(*move["probs"]))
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
            **self._terms_without_limit(situation, side),
        )
        chances, is_dead = Chances(*result["probs"]), situation.stakes.at_limit(situation.cube)
        equity = cubeless_equity(situation, side, chances) if is_dead else result["equity"]
        return Evaluation(equity, board, chances, plies)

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

    def _new_rollout(self, thread: int, **settings: int) -> Any:
        """It loads networks of its own. It also holds its seed, so the threads of a Dask worker must not share one."""
        weights = self._weights
        with openable(weights.weight_paths_list) as paths:
            rollout = self._native.create_rollout(
                weights.strategy_type, paths, weights.hidden_sizes_list, n_trials=BATCH, n_threads=1, **settings
            )
        self._native.rollout_set_bearoff_db(rollout, self._bearoff)
        return rollout

    def _seeded_rollout(self, seed: int, **settings: int) -> Any:
        rollout = self._kept_rollout(threading.get_ident(), **settings)
        rollout.set_seed(seed)
        return rollout

    def roll_out_cube(self, situation: Situation, batch: int) -> tuple[float, float, Chances]:
        board = pack(situation.board)
        # With the same dice for every position, their luck would tilt all cube decisions one way.
        seed = zlib.crc32(repr((board, batch)).encode()) >> 1
        result = self._seeded_rollout(seed, truncation_depth=_TURNS_ROLLED).cube_decision(
            board,
            jacoby=situation.stakes.jacoby,
            beaver=situation.stakes.beavers,
            **self._terms_without_limit(situation, situation.side),
        )
        taken = result["equity_dt"] / (2 if result["is_beaver"] else 1)
        return result["equity_nd"], taken, Chances(*result["probs"])

    def roll_out(self, situation: Situation, seed: int, plies: int, truncate: int) -> Batch:
        """Only the no-double half of bgsage's cube rollout is used.

        The other half moves the checkers as suits the unturned cube, and its rollout of a play picks the opponent's
        cube action anew in every batch, which favours the opponent.
        """
        stakes, is_dead = situation.stakes, situation.stakes.at_limit(situation.cube)
        rollout = self._seeded_rollout(
            seed,
            decision_ply=plies,
            late_ply=min(plies, 2),
            late_threshold=_ROLLS_AT_FULL_DEPTH,
            ultra_late_threshold=_ALL_GAME,  # past it, plays drop to 1-ply and ignore the cube and the score
            truncation_depth=truncate,
            truncation_ply=2,  # 1-ply overlooks a double at the last position, and the cube limit
        )
        highest_cube = 1 << stakes.cube_limit.bit_length() >> 1
        result = rollout.cube_decision(
            pack(situation.board),
            jacoby=stakes.jacoby,
            beaver=stakes.beavers and not stakes.at_limit(Cube(2 * situation.cube.value)),
            # A cube that starts at its limit would make bgsage play a match for money.
            max_cube_value=0 if stakes.length and is_dead else highest_cube,
            **self._terms(situation, situation.side),
        )
        chances = Chances(*result["probs"])
        return Batch(cubeless_equity(situation, situation.side, chances) if is_dead else result["equity_nd"], chances)

    def price(self, situation: Situation, boards: list[Packed], plies: int) -> list[Evaluation]:
        root, opponent, priced = pack(situation.board), 1 - situation.side, []
        needs_cube_action = plies == 1 and situation.stakes.can_double(situation.cube, opponent)
        for board in boards:
            if max(board[1:]) <= 0:
                won = won_against(unpack(board).opponent)
                priced.append(Evaluation(cubeless_equity(situation, situation.side, won), board, won, plies))
                continue
            flipped = self._native.flip_board(board)
            theirs, _, chances, _ = self._before_roll(situation, opponent, flipped, plies, root)
            if needs_cube_action:
                theirs = max(theirs, min(self._taken(situation, opponent, flipped, plies, root), 1.0))
            priced.append(Evaluation(-theirs, board, chances.flipped(), plies))
        return priced
