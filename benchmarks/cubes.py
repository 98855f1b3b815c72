"""Each analyser's disputed cube decisions against long rollouts.

    python -m benchmarks.cubes TABLE FOLDER [--matches 25] [--decisions 40] [--trials 648] [--keep FOLDER]

TABLE and FOLDER are as for benchmarks.reference, and so are the matches. A decision is disputed if, by the table, the
action made is wrong or leads by under 0.05. Its lead is how far that action is ahead of the other.
"""

import argparse
from pathlib import Path

import pandas as pd

import bgtools
from benchmarks.figures import ANALYSERS, analyse, mean, ratio
from benchmarks.reference import halves

_KEYS = ["file", "game", "roll", "action"]
_DISPUTED = 0.05


def _leads(cubes: pd.DataFrame) -> pd.Series:
    cubes = cubes.set_index(_KEYS)
    by_doubling, by_taking = cubes["double_take"].clip(upper=1) - cubes["no_double"], 1 - cubes["double_take"]
    leads = {"double": by_doubling, "no double": -by_doubling, "take": by_taking, "pass": -by_taking}
    made = [lead[lead.index.isin([action], level="action")] for action, lead in leads.items()]
    return pd.Series(pd.concat(made)).dropna()


def _rolled_out(xgid: str, trials: int) -> dict[str, float]:
    position = bgtools.Position(xgid)
    equities = position.rollout(depth="quick", trials=trials).set_index("action")["equity"]
    if position.is_doubled:
        return {"double_take": -equities["take"]}
    return {"no_double": equities["no double"], "double_take": equities["double, take"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=25)
    parser.add_argument("--decisions", type=int, default=40)
    parser.add_argument("--trials", type=int, default=648)
    parser.add_argument("--keep", type=Path, help="keeps each result, so that a stopped run can go on")
    options = parser.parse_args()
    table = pd.read_csv(options.table, sep="\t")
    files = halves(table)[1][: options.matches]
    results = analyse(ANALYSERS, [options.folder / file for file in files], options.keep)
    cubes = {name: analysed.cubes.rename(columns={"before_roll": "roll"}) for name, analysed in results.items()}
    cubes["5-ply"] = table.assign(file=[Path(file).stem for file in table["file"]])
    leads = pd.DataFrame({name: _leads(rows) for name, rows in cubes.items()}).dropna().sort_index()
    positions = cubes["standard"].set_index(_KEYS).loc[leads.index]
    disputed = leads[(leads["5-ply"] < _DISPUTED) & ~positions["exact"].astype(bool)]  # a rollout is worse than exact
    chosen = disputed.sample(min(options.decisions, len(disputed)), random_state=1)
    rolled = [_rolled_out(xgid, options.trials) for xgid in positions.loc[chosen.index, "xgid"]]
    true = _leads(pd.DataFrame(rolled, chosen.index).reset_index()).loc[chosen.index]
    true_loss = (-true).clip(lower=0)
    print(f"{len(chosen)} of {len(disputed)} disputed decisions, which lose {true_loss.sum():.2f}; 95% intervals")
    for name, lead in chosen.items():
        excess = ratio((-lead).clip(lower=0) - true_loss, true_loss, "+.1%")
        print(f"{name:9} mean miss in the lead {mean((lead - true).abs(), '.3f')}, summed loss {excess}")


if __name__ == "__main__":
    main()
