"""Priced matches, and what can be learnt from them."""

import logging
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from bgtools.analysis.rollouts.settings import RolloutOptions, settings_from
from bgtools.api.match import Match
from bgtools.api.matches import Matches
from bgtools.api.tabled import Table, frame_of
from bgtools.base.names import known_name
from bgtools.base.printable import counted, printable
from bgtools.base.saving import PathLike
from bgtools.dataset.filters import Filters, filter_named
from bgtools.dataset.pool import Pool
from bgtools.errors import BgtoolsError, whole_number
from bgtools.stats.players import leaks, peers, ratings
from bgtools.stats.players.advice import Coaching, advice, cube_habits
from bgtools.stats.players.progress import progress, sentences
from bgtools.tables.audit import ROW_CLASSES
from bgtools.tables.decisions import ActionRow
from bgtools.tables.frames import records
from bgtools.tables.rollouts import RolledErrorRow


class Analysis(Matches):
    """What `Matches.analyze` returns: the same matches, whose turns and cube actions now have their prices.

    Equities are normalised, and seen by the player of each row. Without a name, `verdict`, `advice` and
    `cube_habits` speak of whoever has the most decisions.
    """

    rolls, cubes = Table(ROW_CLASSES["priced_rolls"], "priced_rolls"), Table(ROW_CLASSES["cubes"])
    players, alternatives = Table(ROW_CLASSES["players"]), Table(ROW_CLASSES["alternatives"])

    @cached_property
    def _pool(self) -> Pool:
        return Pool(self._dataset)

    @property
    def decisions(self) -> pd.DataFrame:
        """The checker and cube decisions that count towards PR, with duplicated matches left out."""
        return self._pool.decisions

    @property
    def errors(self) -> pd.DataFrame:
        """The errors of every match, copies included, as rows of `decisions`; the costliest first."""
        return self._pool.errors

    @property
    def remarks(self) -> list[str]:
        """What a reader must know to trust the pooled figures: rolls left out, likely slips, mixed analysers."""
        return self._pool.remarks() + self._pool.alike_names()

    @property
    def remarks_by_match(self) -> dict[tuple[str, int], list[str]]:
        """Such remarks for each match that has any, by its `file` and `match`."""
        return self._pool.remarks_by_match()

    def match(self, number: int | Match = 1, *, file: str | None = None) -> "Analysis":
        """The analysis of one `Match`, or of the one at `number`, counting from 1 through all or those of `file`."""
        if isinstance(number, Match):
            if file is not None:
                raise BgtoolsError("a Match knows its own file; leave out file=")
            copies = [key for key, row in self._dataset.match_rows.items() if row["fingerprint"] == number.fingerprint]
            if not copies:
                raise BgtoolsError(f"{number!r} is not in this analysis")
            return Analysis(self._dataset.only([key if (key := number._replayed.key) in copies else copies[0]]))
        if isinstance(number, str):
            raise BgtoolsError(f"a match is chosen by number, or with file={number!r}")
        keys = [key for key in self._dataset.keys if file in (None, key[0])]
        if file is not None and not keys:
            raise BgtoolsError(f"no match is from {file!r}; name the file as it stands in .matches")
        if not 1 <= number <= len(keys):
            raise BgtoolsError(f"there is no match {number}: {file or 'the analysis'} has {len(keys)}")
        return Analysis(self._dataset.only([keys[number - 1]]))

    def standings(self, *, rough: bool = True) -> pd.DataFrame:
        """Each player's pooled PR with its 95% interval, and wins beside luck-adjusted wins.

        Players with too little play come last, and names that differ only in case are logged. Unless `rough`, the
        adjusted figures are missing where there is too little play for them to mean anything.
        """
        for remark in self._pool.alike_names():
            logging.getLogger(__name__).warning("%s", printable(remark))
        table = ratings.standings(self._pool.players, self.decisions)
        return table if rough else ratings.shown(table)

    def head_to_head(self, *, rough: bool = True) -> pd.DataFrame:
        """The standings of each player against each opponent, with that opponent's PR in the same matches."""
        table = ratings.head_to_head(self._pool.players, self.decisions)
        return table if rough else ratings.shown(table)

    def progress(self, player: str | None = None) -> pd.DataFrame:
        """Whether each player is improving: the `verdict`, and the `change` in PR with its `low` and `high`."""
        return progress(self._pool.timeline, sorted(self._pool.made_by(player)["player"].unique()))

    def verdict(self, player: str | None = None) -> str:
        """Whether a player is improving, overall, at checker play and with the cube: a sentence on a line for each."""
        name = self._pool.focus(player).name
        return "\n".join(sentences(name, self._pool.timeline_of(name))) if name else "No decision is priced."

    def trend(self, period: str | None = None) -> pd.DataFrame:
        """Each player's PR by "day", "week", "month", "quarter" or "year"; by default, whichever suits the dates."""
        return ratings.trend(self.decisions, period)

    def losses(self, by: str = "kind") -> pd.DataFrame:
        """Where each player's equity goes, by "kind", "plan", "mistake", "phase", "type", "cube error" or "score"."""
        return leaks.losses(self.decisions, by)

    def leaks(self, player: str | None = None) -> pd.DataFrame:
        """Each plan and mistake against players of the same strength; `leak` marks where the player is surely worse."""
        return peers.leaks(self._pool.made_by(player))

    def openings(self) -> pd.DataFrame:
        """Each player's opening plays and replies against the best, and how often each roll is misplayed."""
        return leaks.openings(self.decisions)

    def study_list(
        self, player: str | None = None, count: int = 10, *, about: str | None = None, **filters: Any
    ) -> pd.DataFrame:
        """The costliest errors that pass the filters of `search`, with their XGIDs. `about` is a plan or a mistake."""
        own, wanted = self._pool.made_by(player), {**filters, **(filter_named(about) if about is not None else {})}
        if not wanted:
            return leaks.study_list(own, count)
        from bgtools.dataset.decisions import errors_passing  # it loads DuckDB

        place = [*ratings.MATCH, "game", "roll", "player", "play"]
        found = frame_of(ActionRow, errors_passing(self._dataset, wanted | {"player": player}))
        return leaks.study_list(own.merge(found[place].drop_duplicates()), count, min_loss=0)

    def advice(self, player: str | None = None) -> Coaching:
        """The three habits that cost a player most, and any other proven leak: a `summary`, and the `habits`.

        Each habit has its `text`, some `examples`, the `filters` that find all its errors, and whether it is a `leak`.
        """
        return advice(self._pool.focus(player).decisions)

    def cube_habits(self, player: str | None = None) -> Coaching:
        """How a player's doubles, takes and passes err, in the form of `advice`: what to know of an opponent."""
        return cube_habits(self._pool.focus(player).decisions)

    def rollout(
        self,
        count: int = 3,
        *,
        cache: bool = True,
        progress: bool = True,
        jobs: int | None = None,
        scheduler: str | None = None,
        **options: Unpack[RolloutOptions],
    ) -> pd.DataFrame:
        """Each match's `count` largest errors, rolled out against the best choice with `Position.rollout`'s options.

        No figure of the analysis changes.
        """
        from bgtools.dataset.rolling_out import rolled_errors

        dataset = replace(self._dataset, workers=self._dataset.workers.unless_given(jobs, scheduler))
        errors = self.errors.groupby(ratings.MATCH).head(whole_number(count, "count", 1))
        in_order = records(errors.sort_values(ratings.MATCH, kind="stable"))
        rows = rolled_errors(dataset, in_order, settings_from(**options), cache=cache, progress=progress)
        return frame_of(RolledErrorRow, list(rows))

    def review(self) -> Any:
        """The viewer of the first match, as a notebook widget."""
        from bgtools.render.viewer.report import Report
        from bgtools.render.viewer.widget import Viewer

        first = self.match(1)
        if not any(game.decisions for game in first[0].games):
            raise BgtoolsError("this match has no move to review")
        return Viewer(report=Report(first._dataset, comments=True).data())

    def quiz(self, path: PathLike, count: int = 20, *, progress: bool = True, **filters: Unpack[Filters]) -> Path:
        """Write up to `count` errors as an Anki deck (.apkg) or a page (.html), the easiest to avoid first.

        The filters are those of `search`, such as `player`. With `min_loss=0`, right decisions are asked too.
        """
        from bgtools.dataset.decisions import errors_passing, worth_practising
        from bgtools.render.cards.quiz import check_suffix, write_quiz

        path, count = self._dataset.guard.checked(path), whole_number(count, "count", 1)
        check_suffix(path)
        if filters.get("limit") is not None:
            raise BgtoolsError("the length of a quiz is set by count, not by limit")
        if (player := filters.get("player")) is not None:
            known_name(player, self._dataset.players)
        write_quiz(
            path, self._dataset, worth_practising(errors_passing(self._dataset, filters)), count, progress=progress
        )
        return path

    def __repr__(self) -> str:
        counts = f"{counted(len(self), 'match')}, {counted(self.players['decisions'].sum(), 'decision')}"
        parts = [
            f"{counts}, {self.players['unpriced'].sum()} rolls unpriced",
            *ratings.analysers(records(self.players)),
        ]
        return printable(f"<Analysis: {'; '.join(parts)}>")
