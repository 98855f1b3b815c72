"""What a player should work on, and how their cube play errs, in words."""

from collections import defaultdict
from typing import Any, NamedTuple

import pandas as pd

from bgtools.analysis.scorecard import PR_PER_EQUITY
from bgtools.base.printable import counted
from bgtools.stats.players import leaks, peers
from bgtools.tables.frames import records

_HABITS = _EXAMPLES = 3
# Each cube error is counted among the decisions that have this value in this column.
_OCCASIONS = {
    ("best", "double", "right double"): ("missed double", "missed cash"),
    ("play", "double", "double"): ("early double", "too good to double"),
    ("play", "take", "take"): ("wrong take",),
    ("play", "pass", "pass"): ("wrong pass",),
    ("play", "beaver", "beaver"): ("wrong beaver",),
    ("best", "beaver", "right beaver"): ("missed beaver",),
}


class Habit(NamedTuple):
    text: str
    examples: list[dict[str, Any]]  # its costliest errors, as rows of the study list
    filters: dict[str, str]  # they find all its errors, as in {"mistake": "missed hit"}
    leak: bool = False  # it surely costs more than it costs players of the same strength


class Coaching(NamedTuple):
    summary: str
    habits: list[Habit]

    def __str__(self) -> str:
        return "\n".join([f"{self.summary}.", *(habit.text for habit in self.habits)])


def leak_summary(own: pd.DataFrame, table: pd.DataFrame) -> str:
    """Which leaks are in `table`, the leaks of one player's decisions `own`, or why none could be looked for."""
    if table.empty and own["expected_loss"].isna().all():
        return "Leaks cannot be told without the difficulty of each decision, which this analysis lacks"
    if table.empty:
        return f"It takes at least {peers.FEWEST_GAMES} games to tell a leak from chance"
    found = table.loc[table["leak"], "name"]
    return f"{counted(len(found), 'proven leak')}: {', '.join(found)}" if len(found) else "No habit is a proven leak"


class _Errors:
    """One player's errors, the costliest first, by the habit that they belong to."""

    def __init__(self, own: pd.DataFrame) -> None:
        self._decisions = len(own)
        self.by_habit = defaultdict[tuple[str, str], list[dict[str, Any]]](list)
        for row in records(leaks.study_list(own, len(own))):
            for by in ("mistake", "plan"):
                self.by_habit[by, row[by]].append(row)

    def cost(self, by: str, *names: str) -> float:
        """What the errors of these mistakes or plans add to the PR."""
        loss: float = sum(row["loss"] for name in names for row in self.by_habit.get((by, name), ()))
        return loss and PR_PER_EQUITY * loss / self._decisions

    def habit(self, by: str, name: str, *, among: str = "", compared: dict[str, Any] | None = None) -> Habit:
        """One mistake or plan in words. `compared` is its row of the table `leaks`."""
        rows = self.by_habit[by, name]
        text = f"{name.capitalize()}: {counted(len(rows), 'error')}{among}, adding {self.cost(by, name):.2f} to the PR."
        if compared and compared["ratio_low"] is not None:
            text += (
                f" That is {compared['ratio']:.1f} times ({compared['ratio_low']:.1f} to {compared['ratio_high']:.1f}) "
                f"what players of this strength lose by it: {'a' if compared['leak'] else 'no'} proven leak."
            )
        return Habit(text, rows[:_EXAMPLES], {by: name}, bool(compared and compared["leak"]))


def advice(own: pd.DataFrame) -> Coaching:
    """The three mistakes that cost most in one player's decisions, and then any other proven leak."""
    errors, table = _Errors(own), peers.leaks(own)
    compared = {(row["by"], row["name"]): row for row in records(table)}
    mistakes = [(by, name) for by, name in errors.by_habit if by == "mistake" and name]
    costliest = sorted(mistakes, key=lambda habit: -errors.cost(*habit))[:_HABITS]
    if not (named := dict.fromkeys([*costliest, *(habit for habit, row in compared.items() if row["leak"])])):
        return Coaching(f"No habit shows in {counted(len(own), 'decision')}", [])
    cost, pr = sum(errors.cost(*habit) for habit in costliest), PR_PER_EQUITY * own["loss"].mean()
    summary = f"The costliest habits make up {cost:.1f} of a PR of {pr:.1f}. {leak_summary(own, table)}"
    return Coaching(summary, [errors.habit(*habit, compared=compared.get(habit)) for habit in named])


def cube_habits(own: pd.DataFrame) -> Coaching:
    """How one player's doubles, takes and passes err: a habit for each sort of cube error that they made."""
    errors, cubes = _Errors(own), own.loc[own["type"] == "cube", ["best", "play"]]
    habits = [
        errors.habit("mistake", name, among=f" in {counted(list(cubes[column]).count(action), noun)}")
        for (column, action, noun), mistakes in _OCCASIONS.items()
        for name in mistakes
        if errors.cost("mistake", name)
    ]
    if not habits:
        return Coaching(f"No error in {counted(len(cubes), 'cube decision')}", [])
    missed, wrong, takes, passes, *_ = (errors.cost("mistake", *mistakes) for mistakes in _OCCASIONS.values())
    summary = (
        f"In {counted(len(cubes), 'cube decision')}, missed doubles add {missed:.2f} to the PR and wrong doubles "
        f"{wrong:.2f}; wrong takes add {takes:.2f} and wrong passes {passes:.2f}"
    )
    return Coaching(summary, habits)
