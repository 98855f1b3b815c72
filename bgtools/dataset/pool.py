"""A dataset's matches added up, with each counted once."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import pandas as pd

from bgtools.base.names import alike_names, known_name
from bgtools.dataset.chronology import in_order_played
from bgtools.dataset.dataset import Dataset
from bgtools.errors import BgtoolsError
from bgtools.model.priced import NO_ANALYSER
from bgtools.model.replayed import MatchKey
from bgtools.stats.players import ratings, remarks
from bgtools.tables.frames import records


class Focus(NamedTuple):
    """The player whom a chart or a page is about."""

    name: str | None  # None where no decision is priced
    decisions: pd.DataFrame
    reason: str = ""  # where nobody was asked for: why it is this player


def _of_matches(table: pd.DataFrame, keys: Collection[MatchKey]) -> pd.DataFrame:
    return table[pd.MultiIndex.from_frame(table[ratings.MATCH]).isin(keys)] if keys else table.head(0)


class Pool:
    """The rows of an analysed dataset that statistics are drawn from."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset

    @cached_property
    def players(self) -> pd.DataFrame:
        players = self.dataset.frame("players")
        return _of_matches(players[players["engine"] != NO_ANALYSER], self.dataset.counted)

    def _decisions_of(self, players: pd.DataFrame) -> pd.DataFrame:
        return ratings.counted_decisions(players, *map(self.dataset.frame, ("games", "priced_rolls", "cubes")))

    @cached_property
    def timeline(self) -> pd.DataFrame:
        """The dated rows of `players` in the order played. `when` spreads a player's matches of one day over it."""
        places = {key: place for place, key in enumerate(in_order_played(self.dataset.match_rows))}
        dated = self.players.dropna(subset=["date", "pr"])
        dated = dated.iloc[pd.MultiIndex.from_frame(dated[ratings.MATCH]).map(places).argsort()]
        day = dated.groupby(["player", "date"])["date"]
        return dated.assign(when=dated["date"] + pd.to_timedelta(day.cumcount() / day.transform("size"), unit="D"))

    def timeline_of(self, player: str | None) -> pd.DataFrame:
        return self.timeline[self.timeline["player"].isin([player])]

    @cached_property
    def decisions(self) -> pd.DataFrame:
        return self._decisions_of(self.players)

    @cached_property
    def errors(self) -> pd.DataFrame:
        """The errors of every match, copies included, the costliest first."""
        decisions = self._decisions_of(self.dataset.frame("players"))
        return decisions[decisions["grade"].notna()].sort_values(
            "loss", ascending=False, kind="stable", ignore_index=True
        )

    def made_by(self, player: str | None) -> pd.DataFrame:
        """The decisions of `player`, or everybody's. Raises for a player who has none."""
        if player is None:
            return self.decisions
        own = self.decisions[self.decisions["player"] == known_name(player, self.dataset.players)]
        if own.empty:
            raise BgtoolsError(
                f"{player!r} has no priced decision: the matches are declined, copies or without a choice"
            )
        return own

    def focus(self, player: str | None) -> Focus:
        """`player`, or else whoever has the most decisions, with their decisions."""
        if player is not None:
            return Focus(known_name(player, self.dataset.players), self.made_by(player))
        if self.decisions.empty:
            return Focus(None, self.decisions)
        counts = self.decisions.groupby("player").size()
        name, is_tied = str(counts.idxmax()), (counts == counts.max()).sum() > 1
        return Focus(name, self.made_by(name), "ties for the most decisions" if is_tied else "has the most decisions")

    def remarks(self) -> list[str]:
        """What a reader must know to trust the pooled figures: rolls left out, likely slips, mixed analysers."""
        declined = _of_matches(self.dataset.frame("priced_rolls").dropna(subset="declined"), self.dataset.counted)
        found = remarks.left_out_remarks(records(declined))
        found += remarks.slip_remarks(records(self.decisions[self.decisions["likely_slip"]]))
        if len(used := ratings.analysers(records(self.players))) > 1:
            found.append(f"These figures pool analyses that judge a little differently: {'; '.join(used)}.")
        return found

    def alike_names(self) -> list[str]:
        """A remark on names that differ only in case, here or among the matches that were not selected, if any do."""
        return alike_names(replace(self.dataset, selected=None).players, self.dataset.players)

    def remarks_by_match(self) -> dict[MatchKey, list[str]]:
        """Remarks on rolls left out, likely slips and resignations, for each match that has any, copies included."""
        rolls = self.dataset.frame("priced_rolls")
        resigned = rolls.dropna(subset="resign_loss").merge(
            self.dataset.frame("games")[[*ratings.MATCH, "game", "winner"]]
        )
        found: dict[MatchKey, list[str]] = {}
        for table, in_words in (
            (rolls.dropna(subset="declined"), remarks.left_out_remarks),
            (self.errors[self.errors["likely_slip"]], remarks.slip_remarks),
            (resigned, remarks.resignation_remarks),
        ):
            for _, of_match in table.groupby(ratings.MATCH):
                rows = records(of_match)
                found.setdefault((rows[0]["file"], rows[0]["match"]), []).extend(in_words(rows))
        return found
