"""Where a player's equity goes, and what to study."""

import pandas as pd

from bgtools.analysis.scorecard import PR_PER_EQUITY
from bgtools.coach.mistakes import Mistake
from bgtools.errors import BgtoolsError
from bgtools.model.verdicts import ERROR
from bgtools.rules.game_plans import PLANS
from bgtools.stats.players.ratings import MATCH, with_analysers
from bgtools.tables.frames import as_declared
from bgtools.tables.pooled import LossRow, OpeningRow

_GROUPINGS = {
    "kind": ["kind"],
    "plan": ["plan"],
    "mistake": ["mistake"],
    "phase": ["phase"],
    "type": ["type"],
    "cube error": ["error"],
    "score": ["away", "opponent_away"],
}


def with_points_to_go(decisions: pd.DataFrame) -> pd.DataFrame:
    """Adds `away` and `opponent_away`, which are missing in money play."""
    length = decisions["length"].where(decisions["length"] > 0)
    return decisions.assign(away=length - decisions["score"], opponent_away=length - decisions["opponent_score"])


def losses(decisions: pd.DataFrame, by: str) -> pd.DataFrame:
    if by not in _GROUPINGS:
        raise BgtoolsError(f"losses are grouped by one of {', '.join(_GROUPINGS)}")
    whole = decisions.groupby("player")["loss"]
    parts = with_points_to_go(decisions).assign(
        errors=decisions["loss"] >= ERROR,
        share=(decisions["loss"] / whole.transform("sum")).fillna(0),
        pr_points=PR_PER_EQUITY * decisions["loss"] / whole.transform("size"),
        decisions=1,
    )
    sums = ["decisions", "errors", "loss", "share", "pr_points"]
    table = parts.groupby(["player", *_GROUPINGS[by]], as_index=False)[sums].sum()
    if by not in ("cube error", "mistake"):  # whose groups hold only the errors
        table["pr"] = PR_PER_EQUITY * table["loss"] / table["decisions"]
    table = with_analysers(table, decisions)
    return as_declared(LossRow, table).sort_values(["player", "loss"], ascending=[True, False], ignore_index=True)


def openings(decisions: pd.DataFrame) -> pd.DataFrame:
    plays, game = decisions[(decisions["kind"] == "opening") & (decisions["type"] == "checker")], [*MATCH, "game"]
    first = plays[plays["roll"] == 1]
    faced = first[game].assign(reply_to=first["dice"] + ": " + first["play"])
    both = pd.concat([first, plays[plays["roll"] == 2].merge(faced, on=game)])
    table = both.groupby(["player", "dice", "play", "reply_to"], as_index=False, dropna=False).agg(
        times=("loss", "size"),
        best=("best", lambda plays: plays.mode().iloc[0]),
        mean_loss=("loss", "mean"),
        loss=("loss", "sum"),
    )
    table = with_analysers(table, decisions)
    return as_declared(OpeningRow, table).sort_values(["player", "loss"], ascending=[True, False], ignore_index=True)


def examples_of(decisions: pd.DataFrame, name: str) -> pd.DataFrame:
    """The decisions with this plan or this mistake."""
    if name not in (names := (*PLANS, *Mistake)):
        raise BgtoolsError(f"there is no plan or mistake {name!r}; choose from {', '.join(names)}")
    return decisions[decisions["plan" if name in PLANS else "mistake"].isin([name])]


def study_list(decisions: pd.DataFrame, count: int) -> pd.DataFrame:
    worst = decisions[decisions["loss"] >= ERROR].sort_values("loss", ascending=False, kind="stable").head(count)
    return worst.reset_index(drop=True)
