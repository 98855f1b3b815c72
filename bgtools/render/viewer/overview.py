"""What a report says of its matches together: who played how well, the dice, and what was left out."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from bgtools.dataset.dataset import Dataset
from bgtools.dataset.dice import dice_tests
from bgtools.dataset.pool import Pool
from bgtools.model.replayed import MatchKey
from bgtools.stats.dice.verdict import figure
from bgtools.stats.players import leaks, progress, ratings
from bgtools.stats.players.advice import Coaching, advice, cube_habits
from bgtools.tables.frames import records

_GROUPINGS = ("mistake", "plan", "type", "score")
_LOSS_COLUMNS = ("player", "errors", "share", "pr_points")


def _with_analyser(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows, with `engine` and `depth` as one text."""
    named = table.assign(analyser=table["engine"].astype("string") + ", " + table["depth"].astype("string"))
    return records(named.drop(columns=["engine", "depth"]))


def _told(coaching: Coaching) -> dict[str, Any]:
    habits = [{"text": habit.text, "filters": habit.filters, "leak": habit.leak} for habit in coaching.habits]
    return {"summary": coaching.summary, "habits": habits}


def _in_seconds(points: pd.DataFrame) -> list[dict[str, Any]]:
    return [point | {"when": pd.Timestamp(point["when"]).timestamp()} for point in records(points)]


def _profile(player: str, own: pd.DataFrame, timeline: pd.DataFrame, ids: Mapping[MatchKey, str]) -> dict[str, Any]:
    """A player's verdict, the dots and the band of their trend, and the advice."""
    dots = _in_seconds(timeline[[*ratings.MATCH, "when", "pr"]])
    return {
        "player": player,
        "verdict": progress.sentences(player, timeline),
        "dots": [{"match": ids[dot["file"], dot["match"]], "when": dot["when"], "pr": dot["pr"]} for dot in dots],
        "band": _in_seconds(progress.band(timeline)),
        "advice": _told(advice(own)),
        "cube": _told(cube_habits(own)),
    }


def _losses(decisions: pd.DataFrame, by: str) -> list[dict[str, Any]]:
    """The groups that hold errors, each with the filters that find them."""

    def filters(row: dict[str, Any]) -> dict[str, str]:
        if by != "score":
            return {by: row[by]}
        aways = row["away"], row["opponent_away"]
        return {"away": "{}-{}".format(*aways)} | ({"crawford": str(row["crawford"]).lower()} if 1 in aways else {})

    rows = (row for row in records(leaks.losses(decisions, by)) if row["errors"])
    return [{"by": by, "filters": filters(row)} | {name: row[name] for name in _LOSS_COLUMNS} for row in rows]


def _with_days(row: dict[str, Any]) -> dict[str, Any]:
    """A dated row of the trend gains its period's first and last day."""
    if row["date"] is None:
        return row
    period = pd.Period(row["period"])
    return row | {"since": period.start_time.date(), "until": period.end_time.date()}


def player_tables(pool: Pool, ids: Mapping[MatchKey, str]) -> dict[str, Any]:
    by_player = pool.decisions.groupby("player")
    return {
        "standings": _with_analyser(ratings.shown(ratings.standings(pool.players, pool.decisions))),
        "meetings": _with_analyser(ratings.shown(ratings.head_to_head(pool.players, pool.decisions))),
        "periods": [_with_days(row) for row in records(ratings.trend(pool.decisions))],
        "losses": [row for by in _GROUPINGS for row in _losses(pool.decisions, by)],
        "profiles": [_profile(str(name), own, pool.timeline_of(str(name)), ids) for name, own in by_player],
    }


def dice_summary(dataset: Dataset) -> dict[str, Any]:
    """The verdict and the tests on everybody's dice together."""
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
