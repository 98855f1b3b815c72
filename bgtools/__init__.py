"""Audit, analyse and explore backgammon matches.

The names in `__all__` are the public interface, and every other module is internal. They load on first use, so that
importing bgtools brings in neither pandas, matplotlib nor the engine.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bgtools.base.resources import sample_matches as sample_matches
from bgtools.base.version import __version__ as __version__
from bgtools.errors import BgtoolsError as BgtoolsError

if TYPE_CHECKING:
    from bgtools import plots as plots
    from bgtools.api.actions import Alternative as Alternative
    from bgtools.api.actions import CubeAction as CubeAction
    from bgtools.api.actions import Turn as Turn
    from bgtools.api.advice import Advice as Advice
    from bgtools.api.analysis import Analysis as Analysis
    from bgtools.api.archive import Archive as Archive
    from bgtools.api.board import Board as Board
    from bgtools.api.board import Checkers as Checkers
    from bgtools.api.converting import convert as convert
    from bgtools.api.dice import DiceTests as DiceTests
    from bgtools.api.evaluating import evaluate as evaluate
    from bgtools.api.explanation import Explanation as Explanation
    from bgtools.api.game import Finding as Finding
    from bgtools.api.game import Game as Game
    from bgtools.api.lab import lab as lab
    from bgtools.api.match import Match as Match
    from bgtools.api.matches import Matches as Matches
    from bgtools.api.matches import load as load
    from bgtools.api.matches import loads as loads
    from bgtools.api.places import Place as Place
    from bgtools.api.places import locate as locate
    from bgtools.api.position import Play as Play
    from bgtools.api.position import Position as Position
    from bgtools.api.position import spell_play as spell_play
    from bgtools.api.recorder import Recorder as Recorder
    from bgtools.api.tabled import Rows as Rows
    from bgtools.api.theory import Theory as Theory
    from bgtools.model.corrections import Correction as Correction

_HOMES = {
    "actions": "Alternative CubeAction Turn",
    "advice": "Advice",
    "analysis": "Analysis",
    "archive": "Archive",
    "board": "Board Checkers",
    "converting": "convert",
    "dice": "DiceTests",
    "evaluating": "evaluate",
    "explanation": "Explanation",
    "game": "Correction Finding Game",
    "lab": "lab",
    "match": "Match",
    "matches": "Matches load loads",
    "places": "Place locate",
    "position": "Play Position spell_play",
    "recorder": "Recorder",
    "tabled": "Rows",
    "theory": "Theory",
}
_MODULES = {name: f"bgtools.api.{home}" for home, names in _HOMES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = ["BgtoolsError", "__version__", "plots", "sample_matches", *_MODULES]

    def __getattr__(name: str) -> Any:
        if name == "plots":
            return import_module("bgtools.plots")
        if name in _MODULES:
            return getattr(import_module(_MODULES[name]), name)
        raise AttributeError(f"module 'bgtools' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
