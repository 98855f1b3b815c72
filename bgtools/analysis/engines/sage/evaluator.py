"""The only module that speaks to bgsage, whose large networks value positions."""

import struct
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bgtools.analysis.cubeless import won_against
from bgtools.analysis.engines.protocol import unpack
from bgtools.analysis.engines.sage.availability import cannot_run
from bgtools.analysis.engines.sage.native_paths import openable
from bgtools.rules.board import CHECKERS

_POSITIONS_KEPT = 2**16
_BOARD, _CHANCES = struct.Struct("26b2x"), struct.Struct("5d")


class SageNetworks:
    def __init__(self) -> None:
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
        self._evaluate = bgbot_cpp.BearoffStrategy(networks, self._bearoff).evaluate_board
        self._remembered = lru_cache(maxsize=_POSITIONS_KEPT)(self._chances)

    def _chances(self, row: bytes, before: bytes | None = None) -> bytes:
        board = _BOARD.unpack(row)
        if row[-1] == CHECKERS:  # the opponent has already won, and bgsage would overlook a gammon
            return _CHANCES.pack(*won_against(unpack(list(board)).mover).flipped())
        return _CHANCES.pack(*self._evaluate(board, _BOARD.unpack(before) if before else board)["probs"])

    def chances(self, boards: NDArray[np.int8], before: NDArray[np.int8] | None = None) -> NDArray[np.float64]:
        """The five chances of the player who has just moved, for each of the kernel's boards.

        Each is valued by the network for its own kind of position, or else all by the one for the board `before`.
        """
        rows = boards.view(f"V{_BOARD.size}").ravel().tolist()
        found = map(self._remembered, rows) if before is None else (self._chances(r, before.tobytes()) for r in rows)
        return np.frombuffer(bytearray().join(found)).reshape(-1, 5)
