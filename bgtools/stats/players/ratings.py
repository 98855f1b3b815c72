"""Ratings over many matches: standings, head to head and by period."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from bgtools.analysis.difficulty.model import model
from bgtools.analysis.scorecard import PR_PER_EQUITY
from bgtools.errors import BgtoolsError
from bgtools.model.priced import NO_ANALYSER
from bgtools.rules.game_plans import phase_of
from bgtools.tables.decisions import DecisionRow
from bgtools.tables.frames import as_declared
from bgtools.tables.pooled import StandingRow, TrendRow

ANALYSED_PLAYER = ["player", "engine", "depth"]
MATCH = ["file", "match"]
_FEWEST_MATCHES_AS_CLUSTERS = 5
_FEWEST_UNITS = 5  # with fewer, an interval is too wide to mean anything
_FEWEST_ADJUSTED_DECISIONS, _FEWEST_ADJUSTED_MATCHES = 500, 10
_MOST_PERIODS = 30
_FEWEST_RANKED_DECISIONS = 100
_PERIODS = {"day": "D", "week": "W", "month": "M", "quarter": "Q", "year": "Y"}


def student_t(degrees: Any, confidence: float = 0.95) -> Any:
    """How many standard errors make half an interval."""
    from scipy import special  # slow to import, and a single match needs no interval

    return special.stdtrit(degrees, (1 + confidence) / 2)


def analysers(rows: Iterable[Mapping[str, Any]]) -> list[str]:
    return sorted({f"{row['engine']}, {row['depth']}" for row in rows if row["engine"] != NO_ANALYSER})


def counted_decisions(
    players: pd.DataFrame, games: pd.DataFrame, rolls: pd.DataFrame, cubes: pd.DataFrame
) -> pd.DataFrame:
    """Checker and cube decisions in one table, for the matches in `players`."""
    checker = rolls[rolls["counted"]].assign(type="checker")
    cube = cubes[cubes["counted"]].rename(columns={"before_roll": "roll", "action": "play"}).assign(type="cube")
    context = players[[*MATCH, "player", "opponent", "date"]].drop_duplicates([*MATCH, "player"])
    both = pd.concat([checker, cube]).merge(context, on=[*MATCH, "player"]).merge(games[[*MATCH, "game", "crawford"]])
    phases = both["kind"].map({kind: phase_of(kind) for kind in both["kind"].unique()})
    return as_declared(DecisionRow, both.assign(phase=phases))


def _joined(names: "pd.Series[str]") -> str:
    return " + ".join(sorted(set(names)))


def with_analysers(table: pd.DataFrame, decisions: pd.DataFrame) -> pd.DataFrame:
    """The table with each player's `engine` and `depth`. Several are joined by a plus sign."""
    used = decisions[ANALYSED_PLAYER].drop_duplicates().groupby("player", as_index=False)
    return table.merge(used.agg(_joined), on="player")


def shown(standings: pd.DataFrame) -> pd.DataFrame:
    """The standings without the adjusted figures of players who have too little play for them to mean anything."""
    has_played = (standings["decisions"] >= _FEWEST_ADJUSTED_DECISIONS) & (standings["matches"] > 1)
    wins, finished = standings["adjusted_wins"], standings["finished"]
    are_telling = (finished >= _FEWEST_ADJUSTED_MATCHES) & (wins >= 0) & (wins <= finished)
    return standings.assign(
        adjusted_pr=standings["adjusted_pr"].where(has_played),
        adjusted_points=standings["adjusted_points"].where(has_played),
        adjusted_wins=wins.where(are_telling.fillna(False)),
    )


def pooled_pr(decisions: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """PR with a 95% interval that treats whole matches, or games where matches are few, as the independent units."""
    games = decisions.groupby([*by, *MATCH, "game"], as_index=False).agg(loss=("loss", "sum"), n=("loss", "size"))
    games["played"] = games.groupby(MATCH).ngroup()
    few = games.groupby(by)["played"].transform("nunique") < _FEWEST_MATCHES_AS_CLUSTERS
    games["unit"] = games["game"].where(few, 0)
    units = games.groupby([*by, "played", "unit"], as_index=False)[["loss", "n"]].sum()
    totals = units.groupby(by)[["loss", "n"]].transform("sum")
    units["square"] = (units["loss"] - totals["loss"] / totals["n"] * units["n"]) ** 2
    pooled = units.groupby(by, as_index=False).agg(
        matches=("played", "nunique"),
        decisions=("n", "sum"),
        loss=("loss", "sum"),
        square=("square", "sum"),
        units=("n", "size"),
    )
    count, square = pooled.pop("units").to_numpy(float), pooled.pop("square").to_numpy(float)
    degrees = np.where((count >= _FEWEST_UNITS) & (pooled["matches"].to_numpy(int) > 1), count - 1, np.nan)
    margin = student_t(degrees) * np.sqrt(count / degrees * square)
    loss, scale = pooled["loss"].to_numpy(float), PR_PER_EQUITY / pooled["decisions"].to_numpy(float)
    for column, values in {"pr": loss, "pr_low": np.maximum(loss - margin, 0), "pr_high": loss + margin}.items():
        pooled[column] = pd.Series(values * scale, index=pooled.index).astype("Float64")
    return pooled.astype({"matches": "Int64", "decisions": "Int64"})


def _results(players: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Wins beside the wins that remain once the dice are taken out. Both count finished matches only."""
    finished = players["won"].notna() & (players["unit"] == "mwc")
    won = players["won"].astype("Float64").where(finished)
    in_points = players["unit"] == "points"
    results = players.assign(
        wins=won,
        adjusted_wins=(0.5 + players["adjusted_result"]).where(finished),
        points=players["result"].where(in_points),
        adjusted_points=players["adjusted_result"].where(in_points),
        finished=finished,
        without_luck=finished & players["net_luck"].isna(),
    )
    sums = ["errors", "blunders", "luck", "jokers", "finished", "wins", "adjusted_wins"]
    sums += ["points", "adjusted_points", "unpriced"]
    totals = results.groupby(by, as_index=False)[[*sums, "without_luck"]].sum(min_count=1)
    totals["adjusted_wins"] = totals["adjusted_wins"].where(totals.pop("without_luck") == 0)
    return totals


def _adjusted(decisions: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Each group's adjusted PR, which is missing unless every decision has an expected loss."""
    groups = decisions.groupby(by)
    expected = groups["expected_loss"].mean().where(groups["expected_loss"].count() == groups.size())
    return (PR_PER_EQUITY * (groups["loss"].mean() - expected + model().mean_loss)).reset_index(name="adjusted_pr")


def standings(players: pd.DataFrame, decisions: pd.DataFrame, *also_by: str) -> pd.DataFrame:
    by = ["player", *also_by]
    table = pooled_pr(decisions, by).merge(_results(players, by), on=by)
    table["ranked"] = table["pr_low"].notna() & (table["decisions"] >= _FEWEST_RANKED_DECISIONS)
    table = as_declared(StandingRow, with_analysers(table.merge(_adjusted(decisions, by), on=by), decisions))
    return table.sort_values(["ranked", "pr", "matches"], ascending=[False, True, False], ignore_index=True)


def head_to_head(players: pd.DataFrame, decisions: pd.DataFrame) -> pd.DataFrame:
    by = ["player", "opponent"]
    table = standings(players, decisions, "opponent")
    theirs = table[[*by, "pr"]].rename(columns={"player": "opponent", "opponent": "player", "pr": "opponent_pr"})
    table = table.merge(theirs, on=by, how="left")
    return table.sort_values(["matches", "pr"], ascending=[False, True], ignore_index=True)


def trend(decisions: pd.DataFrame, period: str | None = None) -> pd.DataFrame:
    """PR by period, by default the finest that pools a few matches into each. The last period is "undated"."""
    dated = decisions[decisions["date"].notna()]
    if period is None:
        days, matches = dated["date"].drop_duplicates(), dated.drop_duplicates([*MATCH, "player"])["player"]
        most = min(_MOST_PERIODS, max(2, matches.value_counts().to_numpy().max(initial=0) // 2))
        period = next((name for name, code in _PERIODS.items() if days.dt.to_period(code).nunique() <= most), "year")
    elif period not in _PERIODS:
        raise BgtoolsError(f"period must be one of {', '.join(_PERIODS)}")
    periods = dated["date"].dt.to_period(_PERIODS[period])
    middles = dated.groupby(["player", periods])["date"].transform("median").dt.normalize()
    grouped = dated.assign(date=middles, period=periods.astype("string"))
    table = pooled_pr(grouped, ["player", "period", "date"])
    undated = pooled_pr(decisions[decisions["date"].isna()], ["player"]).assign(period="undated")
    both = as_declared(TrendRow, with_analysers(pd.concat([table, undated]), decisions))
    return both.sort_values("player", kind="stable", ignore_index=True)
