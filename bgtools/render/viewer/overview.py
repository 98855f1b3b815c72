"""What a report says of its matches together: who played how well, the dice, and what was left out."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from bgtools.dataset.dataset import Dataset
from bgtools.dataset.dice import dice_tests
from bgtools.dataset.pool import Pool
from bgtools.model.replayed import MatchKey
from bgtools.render.viewer.steps import step_key
from bgtools.stats.dice.verdict import figure
from bgtools.stats.players import leaks, ratings
from bgtools.stats.players.advice import advice
from bgtools.tables.frames import records

_GROUPINGS = ("mistake", "plan", "type")


def _with_analyser(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows, with `engine` and `depth` as one text."""
    named = table.assign(analyser=table["engine"].astype("string") + ", " + table["depth"].astype("string"))
    return records(named.drop(columns=["engine", "depth"]))


def _advice(pool: Pool, ids: Mapping[MatchKey, str]) -> Iterator[dict[str, Any]]:
    def place(row: dict[str, Any]) -> dict[str, Any]:
        move = step_key(row["roll"], row["play"] if row["type"] == "cube" else None)
        return {"match": ids.get((row["file"], row["match"])), "game": row["game"], "move": move}

    for player, own in pool.decisions.groupby("player"):
        summary, found = advice(own)
        told = [{"text": leak.text, "examples": [place(row) for row in leak.examples]} for leak in found]
        yield {"player": player, "summary": summary, "leaks": told}


def player_tables(pool: Pool, ids: Mapping[MatchKey, str]) -> dict[str, Any]:
    losses = [
        row
        for by in _GROUPINGS
        for row in _with_analyser(leaks.losses(pool.decisions, by).rename(columns={by: "group"}).assign(by=by))
    ]
    return {
        "standings": _with_analyser(ratings.shown(ratings.standings(pool.players, pool.decisions))),
        "meetings": _with_analyser(ratings.shown(ratings.head_to_head(pool.players, pool.decisions))),
        "trend": _with_analyser(ratings.trend(pool.decisions)),
        "leaks": losses,
        "advice": list(_advice(pool, ids)),
    }


def dice_summary(dataset: Dataset) -> dict[str, Any]:
    """Everybody's dice together."""
    dice = dice_tests(dataset, None)
    tests = [
        {
            "question": test["question"],
            "trials": test["n"],
            "seen": figure(test, test["observed"]),
            "expected": figure(test, test["expected"]),
            "p": None if test["p_adjusted"] is None else f"{test['p_adjusted']:.2g}",
            "alarm": test["alarm"],
        }
        for test in dice.tests
        if test["player"] == dice.tests[0]["player"]
    ]
    return {"verdict": dice.verdict, "tests": tests}
