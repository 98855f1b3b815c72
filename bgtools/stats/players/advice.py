"""What to tell a player about leaks, in words."""

from typing import Any, NamedTuple

import pandas as pd

from bgtools.base.printable import counted
from bgtools.stats.players import leaks, peers
from bgtools.tables.frames import records

_EXAMPLES = 3


class Habit(NamedTuple):
    text: str
    examples: list[dict[str, Any]]  # rows of the study list


class Coaching(NamedTuple):
    summary: str
    habits: list[Habit]


def summary(own: pd.DataFrame, table: pd.DataFrame) -> str:
    """On `table`, the leaks of one player's decisions `own`."""
    if table.empty and own["expected_loss"].isna().all():
        return "Leaks need the difficulty of each decision, which this analysis lacks"
    if table.empty:
        return f"Leaks need errors from at least {peers.FEWEST_GAMES} games"
    found = table.loc[table["leak"], "name"]
    if found.empty:
        return f"No leak stands out from chance in {counted(len(own), 'decision')}"
    return f"{counted(len(found), 'leak')}: {', '.join(found)}"


def _in_words(row: dict[str, Any]) -> str:
    return (
        f"{row['name'].capitalize()}: {counted(row['errors'], 'error')}. The loss is {row['ratio']:.1f} times "
        f"({row['ratio_low']:.1f} to {row['ratio_high']:.1f}) that of players of the same strength in equally hard "
        f"decisions, which adds {row['excess_pr']:.2f} to the PR."
    )


def advice(own: pd.DataFrame) -> Coaching:
    """For one player's decisions, under one analyser."""
    table = peers.leaks(own)
    found = [
        Habit(_in_words(row), records(leaks.study_list(leaks.examples_of(own, row["name"]), _EXAMPLES)))
        for row in records(table[table["leak"]])
    ]
    return Coaching(summary(own, table), found)
