"""Audit, analyse and explore backgammon matches.

The names in `__all__` are the public interface, and every other module is internal. They load on first use, so that
importing bgtools brings in neither pandas, matplotlib nor the engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bgtools.errors import BgtoolsError
from bgtools.version import __version__

if TYPE_CHECKING:
    from bgtools import plots
    from bgtools.analysed import Analysis
    from bgtools.archiving import Archive
    from bgtools.board import Board, Checkers
    from bgtools.converting import convert
    from bgtools.dice.results import DiceTests
    from bgtools.evaluating import evaluate
    from bgtools.explained import Explanation
    from bgtools.game import CubeAction, Game, Turn
    from bgtools.match import Finding, Match
    from bgtools.matches import Matches, load, loads
    from bgtools.position import Play, Position, spell_play
    from bgtools.recorder import Recorder
    from bgtools.resources import sample_matches
    from bgtools.score_theory import Theory

__all__ = [
    "Analysis",
    "Archive",
    "BgtoolsError",
    "Board",
    "Checkers",
    "CubeAction",
    "DiceTests",
    "Explanation",
    "Finding",
    "Game",
    "Match",
    "Matches",
    "Play",
    "Position",
    "Recorder",
    "Theory",
    "Turn",
    "__version__",
    "convert",
    "evaluate",
    "load",
    "loads",
    "plots",
    "sample_matches",
    "spell_play",
]

_HOMES = {
    "Analysis": "analysed",
    "Archive": "archiving",
    "Board": "board",
    "Checkers": "board",
    "CubeAction": "game",
    "DiceTests": "dice.results",
    "Explanation": "explained",
    "Finding": "match",
    "Game": "game",
    "Match": "match",
    "Matches": "matches",
    "Play": "position",
    "Position": "position",
    "Recorder": "recorder",
    "Theory": "score_theory",
    "Turn": "game",
    "convert": "converting",
    "evaluate": "evaluating",
    "load": "matches",
    "loads": "matches",
    "sample_matches": "resources",
    "spell_play": "position",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name == "plots":
            return import_module("bgtools.plots")
        if name in _HOMES:
            return getattr(import_module(f"bgtools.{_HOMES[name]}"), name)
        raise AttributeError(f"module 'bgtools' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
