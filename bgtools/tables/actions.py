"""The table `actions`, which a search returns."""

import datetime

from bgtools.tables.row import InGame


class ActionRow(InGame, frozen=True):
    """A row for each roll or cube decision that a [search](archives.md#searching) found, seen by its player. In SQL,
    `actions` also has `counted`, `pips` and `opponent_pips`. The result of `--sql` is named `rows`."""

    roll: int
    date: datetime.date | None
    player: str
    type: str
    dice: str | None
    play: str | None
    best: str | None
    loss: float | None
    luck: float | None
    kind: str | None
    length: int | None
    score: int | None
    opponent_score: int | None
    cube: int | None
    xgid: str | None
    inferred: bool
    depth: str | None
    error: str | None
    plan: str | None
    exact: bool | None
    distance: int
    """Only with `--near`: on how many points the board differs from the one given."""
