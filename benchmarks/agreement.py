"""Each depth, and GNU Backgammon at its defaults, against the analysis that eXtreme Gammon stored.

    python -m benchmarks.agreement FOLDER... [--analysers gnubg quick standard deep] [--keep FOLDER]

The folders hold .xg files, each with a .mat file of the same name.
"""

import argparse
from pathlib import Path

import pandas as pd

from benchmarks.figures import ANALYSERS, GNUBG, Analysed, analyse, print_agreement, print_cost, remainder_text
from bgtools.model.verdicts import BLUNDER, ERROR


def by_seat(analysed: Analysed) -> pd.DataFrame:
    """Programs spell names and seat players differently, so the player who rolled first comes first."""
    opener = analysed.rolls.groupby("file")["player"].first()
    players = analysed.players
    return players.assign(opens=players["player"] == players["file"].map(opener)).set_index(["file", "opens"])


def report(ours: Analysed, xg: Analysed) -> None:
    print_agreement(by_seat(ours).join(by_seat(xg).add_prefix("true_")).droplevel("opens"))
    rolls = ours.rolls.merge(xg.rolls, on=["file", "game", "roll"], suffixes=("", "_xg"))
    blunders = rolls[rolls["loss_xg"] >= BLUNDER]
    print(f"  XG's checker blunders marked as errors: {(blunders['loss'] >= ERROR).sum()} of {len(blunders)}")
    print(f"  luck correlation {rolls['luck'].corr(rolls['luck_xg']):.4f}, over {len(rolls)} rolls")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--analysers", nargs="+", default=ANALYSERS, choices=ANALYSERS)
    parser.add_argument("--keep", type=Path, help="keeps each result, so that a stopped run can go on")
    options = parser.parse_args()
    stored = [path for folder in options.folders for path in sorted(folder.glob("*.xg"))]
    xg = analyse(["stored"], stored, options.keep)["stored"]
    results = analyse(options.analysers, [path.with_suffix(".mat") for path in stored], options.keep)
    print(f"{len(stored)} matches, with 95% intervals\n\nXG\n  {remainder_text(xg.players.set_index('file'))}")
    for analyser, analysed in results.items():
        print(f"\n{analyser}")
        report(analysed, xg)
        print_cost(analysed, results.get(GNUBG))


if __name__ == "__main__":
    main()
