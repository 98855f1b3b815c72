"""Finds a row of `decisions` in its game, since an XGID cannot hold every rule of a match."""

from collections.abc import Mapping
from typing import Any

from bgtools.collection.collection import MatchCollection
from bgtools.model.replayed import ReplayedGame
from bgtools.rules.stakes import Situation


def game_of(collection: MatchCollection, decision: Mapping[str, Any]) -> ReplayedGame:
    return collection.match((decision["file"], decision["match"])).replayed.games[int(decision["game"]) - 1]


def situation_of(game: ReplayedGame, decision: Mapping[str, Any]) -> Situation:
    for action in game.cube_actions:
        if (action.before_roll, action.name) == (decision["roll"], decision["play"]):
            situation = game.cube_situation(action)
            break
    else:
        situation = game.situation(game.turns[decision["roll"] - 1])
    assert situation, "a decision counts only where the position is known"
    return situation if decision["dice"] else situation._replace(dice=None)
