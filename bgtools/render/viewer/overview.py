"""What a report says of its matches together: who played how well, the dice, and what was left out."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from bgtools.collection.collection import MatchCollection
from bgtools.collection.dice import dice_sample
from bgtools.dice.results import dice_rows
from bgtools.dice.verdict import figure
from bgtools.model.replayed import MatchKey
from bgtools.players.advice import advice
from bgtools.players.analysis_tables import AnalysisTables
from bgtools.players.ratings import shown
from bgtools.render.viewer.steps import step_key
from bgtools.tables.frames import records

_GROUPINGS = ("mistake", "plan", "type")


def _with_analyser(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows, with `engine` and `depth` as one text."""
    named = table.assign(analyser=table["engine"].astype("string") + ", " + table["depth"].astype("string"))
    return records(named.drop(columns=["engine", "depth"]))


def _advice(analysis: AnalysisTables, ids: Mapping[MatchKey, str]) -> Iterator[dict[str, Any]]:
    def place(row: dict[str, Any]) -> dict[str, Any]:
        move = step_key(row["roll"], row["play"] if row["type"] == "cube" else None)
        return {"match": ids.get((row["file"], row["match"])), "game": row["game"], "move": move}

    for player, own in analysis.decisions.groupby("player"):
        summary, leaks = advice(own)
        told = [{"text": leak.text, "examples": [place(row) for row in leak.examples]} for leak in leaks]
        yield {"player": player, "summary": summary, "leaks": told}


def player_tables(analysis: AnalysisTables, ids: Mapping[MatchKey, str]) -> dict[str, Any]:
    leaks = [
        row
        for by in _GROUPINGS
        for row in _with_analyser(analysis.losses(by).rename(columns={by: "group"}).assign(by=by))
    ]
    return {
        "standings": _with_analyser(shown(analysis.standings())),
        "meetings": _with_analyser(shown(analysis.head_to_head())),
        "trend": _with_analyser(analysis.trend()),
        "leaks": leaks,
        "advice": list(_advice(analysis, ids)),
    }


def dice_summary(collection: MatchCollection) -> dict[str, Any]:
    """Everybody's dice together."""
    dice = dice_rows(dice_sample(collection, {})[0], None)
    tests = [
        {
            "question": test.question,
            "trials": test.n,
            "seen": figure(test, test.observed),
            "expected": figure(test, test.expected),
            "p": None if test.p_adjusted is None else f"{test.p_adjusted:.2g}",
            "alarm": test.alarm,
        }
        for test in dice.tests
        if test.player == dice.tests[0].player
    ]
    return {"verdict": dice.verdict, "tests": tests}
