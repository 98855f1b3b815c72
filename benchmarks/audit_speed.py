"""The audit's speed beside gammonview's parse and replay, its start-up, its growth, and the dice tests' cost.

python -m benchmarks.audit_speed FOLDER
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import BGTOOLS, in_turn, measure

PEER = """
import sys, gvformat
for path in sys.argv[1:]:
    try:
        gvformat.convert_mat(path)
    except Exception:
        print(path)
"""
COPIES = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    matches = json.loads(measure([*BGTOOLS, "audit", folder, "--format", "json"]).output)["matches"]
    turns = sum(match["rolls"] for match in matches)

    peer, alone, spread, dice = in_turn(
        lambda: measure([sys.executable, "-c", PEER, *(match["file"] for match in matches)]),
        lambda: measure([*BGTOOLS, "audit", folder, "--jobs", 1]),
        lambda: measure([*BGTOOLS, "audit", folder]),
        lambda: measure([*BGTOOLS, "dice", folder, "--jobs", 1]),
    )
    refused = peer.output.splitlines()
    peer_rate = sum(match["rolls"] for match in matches if match["file"] not in refused) / peer.cpu
    print(f"gammonview: {peer_rate:,.0f} turns per CPU-second ({len(refused)} files refused)")
    for label, run in (("one core", alone), ("all cores", spread)):
        rate = turns / run.cpu
        print(f"audit, {label}: {rate:,.0f} turns per CPU-second, {rate / peer_rate:.1f} times; {run.wall:.1f} s")
    print(f"dice: {dice.cpu:.1f} s CPU, {dice.cpu / alone.cpu:.1f} times the audit")

    typical = sorted(matches, key=lambda match: match["rolls"])[len(matches) * 9 // 10]
    (single,) = in_turn(lambda: measure([*BGTOOLS, "audit", typical["file"]]))
    print(f"one match of {typical['rolls']} rolls from start-up: {single.wall:.2f} s")
    with tempfile.TemporaryDirectory() as larger:
        for copy in range(COPIES):
            shutil.copytree(folder, Path(larger, str(copy)))
        run = measure([*BGTOOLS, "audit", larger, "--jobs", 1])
    print(f"{COPIES} times the files: {run.cpu / alone.cpu:.1f} times the CPU, {run.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
