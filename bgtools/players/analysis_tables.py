"""The tables of an analysis, and what they tell of the players."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from bgtools.analysis.priced import NO_ANALYSER
from bgtools.copies.choosing import Duplicate, duplicates_among
from bgtools.names import known_name
from bgtools.players import leaks, peers, ratings
from bgtools.players.ratings import MATCH
from bgtools.players.remarks import left_out_remarks, slip_remarks
from bgtools.tables.frames import records
from bgtools.tables.matches import MatchRow


class Focus(NamedTuple):
    """The player whom a chart or a page is about."""

    name: str | None  # None where no decision is priced
    decisions: pd.DataFrame
    reason: str = ""  # where nobody was asked for: why it is this player


class AnalysisTables:
    """All that charts and pages need of an analysis. `table` gives each table by its name."""

    def __init__(self, table: Callable[[str], pd.DataFrame]) -> None:
        self.files, self.matches, self.games, self.findings = map(table, ("files", "matches", "games", "findings"))
        self.rolls, self.cubes, self.players = map(table, ("priced_rolls", "cubes", "players"))
        self.alternatives = table("alternatives")

    @cached_property
    def _duplicates(self) -> list[Duplicate]:
        priced = self.players.groupby(MATCH)["rolls"].sum().to_dict()
        return duplicates_among(
            version._replace(priced=priced.get(version.key, 0) / max(version.rolls, 1))
            for version in (MatchRow(**row).version for row in records(self.matches))
        )

    @cached_property
    def decisions(self) -> pd.DataFrame:
        """The checker and cube decisions that count towards PR, with duplicated matches left out."""
        return ratings.counted_decisions(pooled_players(self), self.rolls, self.cubes)

    def standings(self) -> pd.DataFrame:
        """Each player's pooled PR with its 95% interval, and wins beside luck-adjusted wins."""
        return ratings.standings(pooled_players(self), self.decisions, ["player"])

    def head_to_head(self) -> pd.DataFrame:
        """The standings of each player against each opponent, with that opponent's PR in the same matches."""
        return ratings.head_to_head(pooled_players(self), self.decisions)

    def trend(self, period: str | None = None) -> pd.DataFrame:
        """Each player's PR by "day", "week", "month", "quarter" or "year"; by default, whichever suits the dates."""
        return ratings.trend(self.decisions, period)

    def losses(self, by: str = "kind") -> pd.DataFrame:
        """Where each player's equity goes, by "kind", "plan", "mistake", "phase", "type", "cube error" or "score"."""
        return leaks.losses(self.decisions, by)

    def leaks(self, player: str | None = None) -> pd.DataFrame:
        """Each plan and mistake against players of the same strength; `leak` marks where the player is surely worse."""
        return peers.leaks(self._made_by(player))

    def openings(self) -> pd.DataFrame:
        """Each player's opening plays and replies against the best."""
        return leaks.openings(self.decisions)

    def study_list(self, player: str | None = None, count: int = 10, *, about: str | None = None) -> pd.DataFrame:
        """The costliest mistakes, with their XGIDs. `about` keeps those of one plan or mistake."""
        own = self._made_by(player)
        return leaks.study_list(own if about is None else leaks.examples_of(own, about), count)

    def _made_by(self, player: str | None) -> pd.DataFrame:
        return ratings.made_by(self.decisions, None if player is None else known_player(self, player))


def duplicates_in(analysis: AnalysisTables) -> list[Duplicate]:
    return analysis._duplicates


def without_duplicates(analysis: AnalysisTables, table: pd.DataFrame) -> pd.DataFrame:
    """The rows of any of its tables that belong to matches which count in pooled figures."""
    left_out = [duplicate.left_out.key for duplicate in duplicates_in(analysis)]
    return table[~pd.MultiIndex.from_frame(table[MATCH]).isin(left_out)] if left_out else table


def pooled_players(analysis: AnalysisTables) -> pd.DataFrame:
    return without_duplicates(analysis, analysis.players[analysis.players["engine"] != NO_ANALYSER])


def pooled_remarks(analysis: AnalysisTables) -> list[str]:
    """On the matches that count."""
    declined = without_duplicates(analysis, analysis.rolls.dropna(subset="declined"))
    slips = analysis.decisions[analysis.decisions["likely_slip"]]
    used = ratings.analysers(records(pooled_players(analysis)))
    mixed = [f"These figures pool analyses that judge a little differently: {'; '.join(used)}."] * (len(used) > 1)
    return left_out_remarks(records(declined)) + slip_remarks(records(slips)) + mixed


def known_player(analysis: AnalysisTables, player: str) -> str:
    return known_name(player, [*analysis.matches["left"], *analysis.matches["right"]])


def focus_on(analysis: AnalysisTables, player: str | None) -> Focus:
    """On `player`, or on whoever has the most decisions."""
    decisions = analysis.decisions
    if player is not None:
        name, reason = known_player(analysis, player), ""
    elif decisions.empty:
        return Focus(None, decisions)
    else:
        counts = decisions.groupby("player").size()
        name, is_tied = str(counts.idxmax()), (counts == counts.max()).sum() > 1
        reason = "ties for the most decisions" if is_tied else "has the most decisions"
    return Focus(name, ratings.made_by(decisions, name), reason)
