"""How often the verdict claims a change that is not there, and how often it finds one that is.

    python -m benchmarks.progress PATH

It draws seasons from the matches of the player who has most, and deals their dates out at random. A change is then
planted by scaling the losses along the season.
"""

import sys

import numpy as np
import pandas as pd

import bgtools
from bgtools.stats.players.progress import progress

_TRIALS = 1000
_SEASONS = (10, 50, 150)  # in matches
_FALLS = (1 / 3, 1 / 2)  # of the PR at the start
_PRS = ["pr", "checker_pr", "cube_pr"]


def shuffled_seasons(own: pd.DataFrame, matches: int, trials: int) -> pd.DataFrame:
    """A timeline in which each trial is a player."""
    random = np.random.default_rng(matches)
    played, days = (np.concatenate([random.permutation(len(own))[:matches] for _ in range(trials)]) for _ in range(2))
    return own.iloc[played].assign(
        when=own["when"].to_numpy()[days], player=np.arange(trials).repeat(matches).astype(str)
    )


def with_fall(seasons: pd.DataFrame, fall: float) -> pd.DataFrame:
    elapsed = seasons["when"] - seasons.groupby("player")["when"].transform("min")
    scale = 1 - fall * elapsed / elapsed.groupby(seasons["player"]).transform("max")
    return seasons.assign(**{column: seasons[column] * scale / (1 - fall / 2) for column in _PRS})


def verdicts(seasons: pd.DataFrame) -> pd.DataFrame:
    return progress(seasons, list(seasons["player"].unique())).filter(like="verdict")


def main(path: str) -> None:
    pool = bgtools.load(path).analyze()._pool
    own = pool.timeline_of(pool.focus(None).name).filter(regex="^(when|(checker_|cube_)?(pr|decisions))$")
    print(f"{len(own)} matches, {_TRIALS} trials each\nMatches  Any false claim  Found: a fall by a third, by half")
    for matches in (count for count in _SEASONS if count <= len(own)):
        seasons = shuffled_seasons(own, matches, _TRIALS)
        claimed = verdicts(seasons).isin(["improving", "worsening"]).any(axis=1).mean()
        third, half = ((verdicts(with_fall(seasons, fall))["verdict"] == "improving").mean() for fall in _FALLS)
        print(f"{matches:7}  {claimed:15.1%}  {third:24.0%}  {half:7.0%}")


if __name__ == "__main__":
    main(sys.argv[1])
