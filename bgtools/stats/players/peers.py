"""Leaks: where a player loses more than players of the same strength do in equally hard decisions."""

from functools import cache
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd

from bgtools.analysis.scorecard import PR_PER_EQUITY
from bgtools.model.replayed import ANSWERS
from bgtools.model.verdicts import ERROR
from bgtools.stats.players.ratings import MATCH, with_analysers
from bgtools.tables.frames import as_declared, to_frame
from bgtools.tables.pooled import LeakRow

PEERS_FILE = Path(__file__).with_name("peers.json")
FEWEST_GAMES = 10
_LEAST_SPREAD = 4
_FALSE_ALARMS = 0.05  # the chance that any of one player's intervals misses


class Peers(msgspec.Struct, frozen=True):
    """What the players of the reference collection lose for each unit of expected loss, by `task_of`."""

    version: int
    credit: str
    rates: dict[str, float]
    mistake_rates: dict[str, dict[str, float]]  # by mistake, and then by task
    doubts: dict[str, float]  # for each plan and mistake, the relative standard error of its rates


@cache
def reference_peers() -> Peers:
    return msgspec.json.decode(PEERS_FILE.read_bytes(), type=Peers)


def task_of(decisions: pd.DataFrame) -> "pd.Series[str]":
    """The plan of a checker play; for the cube, "double" or "answer"."""
    cube_task = np.where(decisions["play"].isin(ANSWERS.values()), "answer", "double")
    return decisions["plan"].where(decisions["type"] == "checker", cube_task)


def _as_columns(labels: "pd.Series[str]", values: "pd.Series[float]") -> pd.DataFrame:
    return pd.get_dummies(labels, dtype=float).mul(values, axis=0)


def compared(own: pd.DataFrame, peers: Peers, units: list[str]) -> pd.DataFrame:
    """A row for each plan and mistake that could arise. `peer_loss` is scaled so that the peers lose as much in all.

    `spread` is the number of equal, independent `units` that the chances to go wrong amount to. `doubt` is the relative
    standard error of `loss / peer_loss`; it is missing without a loss, or where a few units hold all the chances.
    """
    tasks, loss, hardness = task_of(own), own["loss"].astype(float), own["expected_loss"].astype(float)
    usual = hardness * tasks.map(peers.rates).astype(float)
    by_mistake = pd.DataFrame(peers.mistake_rates).reindex(tasks).fillna(0).set_axis(own.index).mul(hardness, axis=0)
    theirs = pd.concat({"plan": _as_columns(own["plan"], usual), "mistake": by_mistake}, axis=1, names=["by", "name"])
    theirs = theirs.loc[:, theirs.sum() > 0]
    ours = pd.concat({by: _as_columns(own[by], loss) for by in ("plan", "mistake")}, axis=1)
    ours = ours.reindex(columns=theirs.columns, fill_value=0.0)
    # How far each unit pulls the logarithm of each ratio.
    pulls = (ours / ours.sum() - theirs / theirs.sum()).sub(loss / loss.sum() - usual / usual.sum(), axis=0)
    unit = own.groupby(units).ngroup()
    spread = 1 / ((theirs / theirs.sum()).groupby(unit).sum() ** 2).sum()
    square = (pulls.groupby(unit).sum(min_count=1) ** 2).sum(min_count=1)
    table = {
        "errors": (ours >= ERROR).sum(),
        "loss": ours.sum(),
        "peer_loss": theirs.sum() * loss.sum() / usual.sum(),
        "spread": spread,
        "doubt": (square * spread / (spread.where(spread >= _LEAST_SPREAD) - 1)) ** 0.5,
    }
    return pd.DataFrame(table).reset_index()


def _leaks_of(own: pd.DataFrame, peers: Peers) -> pd.DataFrame:
    from scipy import special  # slow to import

    table = compared(own, peers, [*MATCH, "game"])
    doubt = np.hypot(table["doubt"], table["name"].map(peers.doubts).astype(float))
    # A sum of a few losses is skewed, but its cube root is close to normal.
    margin = special.stdtrit(table["spread"] - 1, 1 - _FALSE_ALARMS / 2 / len(table)) * doubt / 3
    ratio = table["loss"] / table["peer_loss"]
    low = ratio * np.maximum(1 - margin, 0) ** 3
    return table.assign(
        player=own["player"].iloc[0],
        excess_pr=PR_PER_EQUITY * (table["loss"] - table["peer_loss"]) / len(own),
        ratio=ratio,
        ratio_low=low,
        ratio_high=ratio * (1 + margin) ** 3,
        leak=low > 1,
    )


def leaks(decisions: pd.DataFrame, peers: Peers | None = None) -> pd.DataFrame:
    """The table `leaks`, the proven ones first. Players with no loss or few games of known difficulty have no rows."""
    tables = [
        _leaks_of(own, peers or reference_peers())
        for _, own in decisions.dropna(subset=["expected_loss", "plan"]).groupby("player")
        if own.groupby([*MATCH, "game"]).ngroups >= FEWEST_GAMES and own["loss"].sum() > 0
    ]
    table = as_declared(LeakRow, with_analysers(pd.concat(tables), decisions)) if tables else to_frame(LeakRow, [])
    return table.sort_values(["player", "leak", "excess_pr"], ascending=[True, False, False], ignore_index=True)
