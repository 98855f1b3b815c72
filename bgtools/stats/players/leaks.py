"""Where a player's equity goes, and what to study."""

import pandas as pd

from bgtools.analysis.scorecard import PR_PER_EQUITY
from bgtools.errors import BgtoolsError
from bgtools.model.verdicts import ERROR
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
    "score": ["away", "opponent_away", "crawford"],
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
    answered = first[game].assign(reply_to=first["dice"] + ": " + first["play"])
    both = pd.concat([first, plays[plays["roll"] == 2].merge(answered, on=game)], ignore_index=True)
    same_roll = both.assign(is_error=both["loss"] >= ERROR).groupby(["player", "dice", "reply_to"], dropna=False)
    both = both.assign(faced=same_roll["loss"].transform("size"), misplayed=same_roll["is_error"].transform("mean"))
    table = both.groupby(["player", "dice", "play", "reply_to"], as_index=False, dropna=False).agg(
        times=("loss", "size"),
        best=("best", lambda plays: plays.mode().iloc[0]),
        mean_loss=("loss", "mean"),
        loss=("loss", "sum"),
        faced=("faced", "first"),
        misplayed=("misplayed", "first"),
    )
    table = with_analysers(table, decisions)
    return as_declared(OpeningRow, table).sort_values(["player", "loss"], ascending=[True, False], ignore_index=True)


def study_list(decisions: pd.DataFrame, count: int, min_loss: float = ERROR) -> pd.DataFrame:
    worst = decisions[decisions["loss"] >= min_loss].sort_values("loss", ascending=False, kind="stable").head(count)
    return worst.reset_index(drop=True)
