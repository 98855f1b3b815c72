"""Tabulates where the players of a reference collection lose, which is what leaks are held against.

    python -m scripts.fit_peers TABLE FOLDER [--keep FILE]

The arguments are those of fit_difficulty. Run it after that, and after a change to the rules for plans or mistakes.
It also prints how often leaks are reported, on matches left out of a table made from half of them.
"""

from typing import Any

import msgspec
import pandas as pd
from msgspec.structs import replace

from bgtools.analysis.difficulty.model import model
from bgtools.analysis.engines import engine
from bgtools.analysis.engines.protocol import pack
from bgtools.coach.mistakes import Mistake, board_after, cube_mistake, play_mistake
from bgtools.model.verdicts import ERROR
from bgtools.rules.game_plans import PLANS, kind_of, plan_of
from bgtools.stats.players.peers import PEERS_FILE, Peers, compared, leaks, task_of
from scripts.fit_difficulty import with_expected_loss
from scripts.reference_decisions import CREDIT, decisions_from_arguments

VERSION = 1
_MOST_MATCHES = 10  # of any one player, whose habits must not become the norm
_PRIOR = 1.0  # a plan's rates lean on those of all plays, as if that much more loss had been expected
_CUBE_TASKS = ["double", "answer"]
_UNKNOWN = 1.0  # the doubt about a plan or mistake that was too rare to measure
_DECIMALS = 5
_MATCHES_EACH, _TRIALS = 30, 100
_PLANTED = "missed hit"


def _mistake(row: dict[Any, Any]) -> Mistake | None:
    if row["loss"] < ERROR:
        return None
    if row["model"] != "play":
        return cube_mistake(row["grade"])
    situation, played = row["question"].situation, row["question"].played
    if not (best := board_after(situation.board, row["best"])):
        return None
    made, right = engine().price(situation, [pack(played), pack(best)], 1)
    return play_mistake(situation.board, played, best, made.chances, right.chances)


def _plan(row: dict[Any, Any]) -> str:
    board = row["question"].situation.board
    return plan_of(board.flipped() if row["model"] == "answer" else board, kind_of(board, row["roll"]))


def as_analysed(reference: pd.DataFrame) -> pd.DataFrame:
    """With the columns of an analysis' `decisions`."""
    counted = with_expected_loss(reference, model())
    rows = counted.to_dict("records")
    return counted[["file", "game", "player", "loss", "expected_loss"]].assign(
        match=1,
        engine="reference",
        depth="stored",
        play=counted["action"],
        type=["checker" if row["model"] == "play" else "cube" for row in rows],
        plan=[*map(_plan, rows)],
        mistake=pd.array([*map(_mistake, rows)], "string"),
    )


def _rates(decisions: pd.DataFrame, loss: "pd.Series[float]") -> dict[str, float]:
    sums = decisions.assign(loss=loss).groupby(task_of(decisions))[["loss", "expected_loss"]].sum()
    plays, cubes = sums.reindex(PLANS, fill_value=0), sums.loc[_CUBE_TASKS]
    overall = plays["loss"].sum() / plays["expected_loss"].sum()
    by_plan = (plays["loss"] + _PRIOR * overall) / (plays["expected_loss"] + _PRIOR)
    rates = pd.concat([by_plan, cubes["loss"] / cubes["expected_loss"]]).round(_DECIMALS)
    return {str(task): rate for task, rate in rates.items() if rate}


def fit(decisions: pd.DataFrame) -> Peers:
    decisions = decisions[decisions.groupby("player")["file"].rank(method="dense") <= _MOST_MATCHES]
    loss, mistakes = decisions["loss"], decisions["mistake"].fillna("")
    by_mistake = {name: _rates(decisions, loss.where(mistakes == name, 0)) for name in sorted(set(mistakes) - {""})}
    peers = Peers(VERSION, CREDIT, _rates(decisions, loss), by_mistake, {})
    doubts = compared(decisions, peers, ["player"]).set_index("name")["doubt"].dropna().round(_DECIMALS)
    return replace(
        peers,
        doubts=dict.fromkeys((*PLANS, *by_mistake), _UNKNOWN) | {str(name): doubt for name, doubt in doubts.items()},
    )


def _print_found(title: str, decisions: pd.DataFrame, peers: Peers) -> None:
    table = leaks(decisions, peers)
    found = table[table["leak"]]
    print(
        f"{title}: {found['player'].nunique()} of {table['player'].nunique()}", found["name"].value_counts().to_dict()
    )


def _with_leak(decisions: pd.DataFrame) -> pd.DataFrame:
    """Makes one mistake three times as common, in plays that lost nothing."""
    losses = decisions.loc[decisions["mistake"].isin([_PLANTED]), "loss"]
    flawless = decisions[(decisions["loss"] == 0) & (decisions["type"] == "checker")]
    places = flawless.sample(2 * len(losses), random_state=1).index
    planted = decisions.copy()
    planted.loc[places, "loss"], planted.loc[places, "mistake"] = [*losses, *losses], _PLANTED
    return planted


def print_trials(decisions: pd.DataFrame) -> None:
    is_left_out = decisions["file"].isin(sorted(set(decisions["file"]))[1::2])
    peers, measured = fit(decisions[~is_left_out]), decisions[is_left_out]
    _print_found("Real players with a leak", measured, peers)
    is_regular = measured["player"] == measured["player"].mode()[0]
    regular, others = measured[is_regular], measured[~is_regular]
    runs = regular.groupby("file").ngroup() // _MATCHES_EACH
    _print_found(f"The regular player, {_MATCHES_EACH} matches at a time", regular.assign(player=runs), peers)
    files = others["file"].drop_duplicates()
    draws = (files.sample(_MATCHES_EACH, random_state=trial) for trial in range(_TRIALS))
    mixed = pd.concat(others[others["file"].isin(draw)].assign(player=trial) for trial, draw in enumerate(draws))
    mixed = mixed.reset_index(drop=True)
    _print_found(f"Mixtures of {_MATCHES_EACH} matches by different players", mixed, peers)
    _print_found(f'The same with "{_PLANTED}" planted', _with_leak(mixed), peers)


def main() -> None:
    decisions = as_analysed(decisions_from_arguments(__doc__))
    print_trials(decisions)
    PEERS_FILE.write_bytes(msgspec.json.encode(fit(decisions)) + b"\n")


if __name__ == "__main__":
    main()
