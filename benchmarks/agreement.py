"""Each depth against eXtreme Gammon's figures, and its cost beside gammonview's.

    python -m benchmarks.agreement FOLDER [--depths quick standard deep] [--no-peer]

FOLDER holds .mat files, and XG's figures for them as players.tsv and rolls.tsv.
"""

import argparse
import json
import sys
from pathlib import Path

import pandas as pd

from benchmarks.timing import BGTOOLS, measure
from bgtools.analysis.depths import DEPTHS
from bgtools.analysis.verdicts import BLUNDER, ERROR

PEER = """
import json, sys, gvanalysis, gvformat
rows = []
for path in sys.argv[2:]:
    match = gvanalysis.analyze_file(path, preset=sys.argv[1], jobs=1, threads=1, quiet=True, show_progress=False)
    totals = gvformat.compute_aggregates(match)["match"]
    rows += [{"file": path, "player": match[f"player_{side}"], "pr": totals[side]["pr"]} for side in ("white", "black")]
print(json.dumps({"players": rows}))
"""
PEER_PRESETS = {"quick": "very_quick", "standard": "fast", "deep": "fast"}


def beside_xg(output: str, table: str, folder: Path, keys: list[str]) -> pd.DataFrame:
    ours, theirs = pd.DataFrame(json.loads(output)[table]), pd.read_csv(folder / f"{table}.tsv", sep="\t")
    ours["file"] = [Path(file).stem for file in ours["file"]]
    both = ours.merge(theirs, on=["file", *keys], suffixes=("", "_xg"))
    if len(both) != len(theirs):
        raise SystemExit(f"only {len(both)} of XG's {len(theirs)} {table} were matched")
    return both


def gap_text(players: pd.DataFrame) -> str:
    gaps = players["pr"] - players["pr_xg"]
    return f"mean abs. PR gap {gaps.abs().mean():.3f}, bias {gaps.mean():+.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--depths", nargs="+", default=list(DEPTHS), choices=list(DEPTHS))
    parser.add_argument("--no-peer", action="store_true")
    options = parser.parse_args()
    files, peer_cpu = sorted(options.folder.glob("*.mat")), {}
    for preset in () if options.no_peer else dict.fromkeys(PEER_PRESETS[depth] for depth in options.depths):
        run = measure([sys.executable, "-c", PEER, preset, *files])
        peer_cpu[preset] = run.cpu
        players = beside_xg(run.output, "players", options.folder, ["player"])
        print(f"gammonview {preset}: {gap_text(players)}, {run.cpu:.1f} s CPU", flush=True)
    for depth in options.depths:
        run = measure([*BGTOOLS, "analyze", *files, "--depth", depth, "--jobs", 1, "--format", "json"])
        players = beside_xg(run.output, "players", options.folder, ["player"])
        rolls = beside_xg(run.output, "rolls", options.folder, ["game", "roll"])
        blunders, preset = rolls[rolls["loss_xg"] >= BLUNDER], PEER_PRESETS[depth]
        share = f" (1/{peer_cpu[preset] / run.cpu:.2f} of {preset})" if peer_cpu else ""
        print(f"\nbgtools {depth}: {gap_text(players)}, {run.cpu:.1f} s CPU{share}")
        print(f"  {len(rolls)} rolls, {run.megabytes:.0f} MB")
        print(f"  luck correlation {rolls['luck'].corr(rolls['luck_xg']):.4f}")
        print(f"  XG's checker blunders marked as errors: {(blunders['loss'] >= ERROR).sum()} of {len(blunders)}")
        print(f"  mean abs. remainder {players['remainder'].abs().mean():.1%} of a match")
        print(players[["player", "pr", "pr_xg", "luck", "luck_xg"]].round(2).to_string(index=False), flush=True)


if __name__ == "__main__":
    main()
