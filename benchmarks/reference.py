"""Each depth, and GNU Backgammon at its defaults, against GNU Backgammon's losses at 5-ply.

    python -m benchmarks.reference TABLE FOLDER [--matches 100] [--analysers standard] [--keep FOLDER]

TABLE has a row for each decision of the matches in FOLDER: file, game, roll, action, loss, no_double and double_take.
In the order of their names, every other match is for tuning. This takes the rest, in a fixed shuffled order.
"""

import argparse
import random
from pathlib import Path

import pandas as pd

from benchmarks.figures import ANALYSERS, GNUBG, Analysed, analyse, print_agreement, print_cost
from bgtools.analysis.scorecard import PR_PER_EQUITY
from bgtools.model.verdicts import BLUNDER, ERROR, CubeVerdict


def halves(table: pd.DataFrame) -> tuple[list[str], list[str]]:
    """The matches for tuning, and those for measuring."""
    files = sorted(set(table["file"]))
    tuning, measuring = files[0::2], files[1::2]
    random.Random(1).shuffle(tuning)
    random.Random(1).shuffle(measuring)
    return tuning, measuring


def _counts(action: str, no_double: float, double_take: float) -> bool:
    return CubeVerdict(no_double, double_take, 1.0, None, None).grade(action, beavers=False).counts


def _decisions(ours: Analysed, table: pd.DataFrame) -> pd.DataFrame:
    """Those that both priced. The table does not say which count: a play does if ours does, a cube by our rule."""
    keys = ["file", "game", "roll", "action"]
    plays, cubes = ours.rolls.assign(action="play"), ours.cubes.rename(columns={"before_roll": "roll"})
    both = pd.concat([part[[*keys, "player", "plan", "loss", "counted"]] for part in (plays, cubes)]).dropna()
    true = table.assign(file=[Path(file).stem for file in table["file"]]).rename(columns={"loss": "true_loss"})
    both = both.merge(true, on=keys)
    both["true_counted"] = [
        row["counted"] or row["true_loss"] > 0
        if row["action"] == "play"
        else _counts(row["action"], row["no_double"], row["double_take"])
        for row in both.to_dict("records")
    ]
    return both


def _players(ours: Analysed, table: pd.DataFrame) -> pd.DataFrame:
    decisions = _decisions(ours, table).set_index(["file", "player"])
    players = ours.players.set_index(["file", "player"])[["unit", "remainder", "resigned"]]
    for prefix in ("", "true_"):
        counted = decisions[decisions[f"{prefix}counted"]]
        loss, is_play = counted[f"{prefix}loss"], counted["action"] == "play"
        players[f"{prefix}pr"] = PR_PER_EQUITY * loss.groupby(level=[0, 1]).mean()
        players[f"{prefix}checker_loss"] = (loss * is_play).groupby(level=[0, 1]).sum()
        players[f"{prefix}cube_loss"] = (loss * ~is_play).groupby(level=[0, 1]).sum()
    return players.droplevel("player")


def print_blunders(ours: Analysed, table: pd.DataFrame) -> None:
    blunders = _decisions(ours, table).query(f"true_loss >= {BLUNDER}")
    found = (blunders["loss"] >= ERROR).groupby(blunders["plan"]).agg(["sum", "size"])
    by_plan = ", ".join(f"{plan} {marked}/{count}" for plan, marked, count in found.itertuples())
    print(f"  its blunders marked as errors: {found['sum'].sum()}/{len(blunders)} ({by_plan})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--tuning", action="store_true", help="take the matches for tuning instead")
    parser.add_argument("--analysers", nargs="+", default=ANALYSERS, choices=ANALYSERS)
    parser.add_argument("--keep", type=Path, help="keeps each result, so that a stopped run can go on")
    options = parser.parse_args()
    table = pd.read_csv(options.table, sep="\t")
    tuning, measuring = halves(table)
    files = (tuning if options.tuning else measuring)[: options.matches]
    results = analyse(options.analysers, [options.folder / file for file in files], options.keep)
    print(f"{len(files)} matches, with 95% intervals")
    for analyser, analysed in results.items():
        print(f"\n{analyser}")
        print_agreement(_players(analysed, table))
        print_blunders(analysed, table)
        print_cost(analysed, results.get(GNUBG))


if __name__ == "__main__":
    main()
