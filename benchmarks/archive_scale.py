"""What importing costs, how it and searching scale, and what a second worker gains.

python -m benchmarks.archive_scale FOLDER [--matches 14000]
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import bgtools
from benchmarks.timing import BGTOOLS, Run, in_turn, measure
from bgtools.base.parallel.workers import Workers
from bgtools.formats.transcript.writer import write_mat
from scripts.cluster import local_cluster
from scripts.simulation import random_match

ROUNDS = 3
POSITION = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:7:10"
SEARCHES: dict[str, dict[str, Any]] = {
    "player and dice": {"player": "Player 7", "dice": "66"},
    "score and kind": {"away": "2-2", "kind": "back game", "limit": 100},
    "exact position": {"position": POSITION},
    "pattern": {"pattern": "5>=2 4>=2 20>=2 obar>=1"},
    "nearest": {"near": POSITION},
}
COMMANDS = {
    "nearest": ("--near", POSITION),
    "player and dice": ("--player", "Player 7", "--dice", "66"),
    "SQL": ("--sql", "SELECT player, count(*) FROM rolls GROUP BY player"),
}


def _write_match(folder: Path, seed: int) -> None:
    match = random_match(seed, 3, (f"Player {seed % 50}", f"Player {50 + seed % 37}"))
    (folder / f"{seed}.mat").write_text(write_mat([match]), encoding="utf-8")


def import_cost(folder: Path, scratch: Path) -> None:
    def import_into(archive: Path | str) -> Run:
        return measure([*BGTOOLS, "import", folder, "--into", archive, "--jobs", 1])

    import_into(scratch / "full")
    audit, first, again = in_turn(
        lambda: measure([*BGTOOLS, "audit", folder, "--jobs", 1]),
        lambda: import_into(tempfile.mkdtemp(dir=scratch)),
        lambda: import_into(scratch / "full"),
    )
    print(f"import: {first.cpu:.1f} s CPU, {first.cpu / audit.cpu:.1f} times the audit. {first.output.strip()}")
    print(f"import again: {again.cpu:.2f} s CPU, 1/{first.cpu / again.cpu:.0f} of the first")


def search_cost(archives: dict[int, Path]) -> None:
    """The whole command on archives of several sizes, to show whether its memory stays level."""
    for name, arguments in COMMANDS.items():
        runs = in_turn(*(partial(measure, [*BGTOOLS, "search", path, *arguments]) for path in archives.values()))
        for count, run in zip(archives, runs, strict=True):
            cost = f"{run.wall:.1f} s, {run.cpu:.1f} s CPU, {run.megabytes:.0f} MB"
            print(f"the whole search command, {name}, {count:,} matches: {cost}", flush=True)


def growth(count: int, scratch: Path) -> None:
    tenth, whole = scratch / "generated" / "tenth", scratch / "generated"
    tenth.mkdir(parents=True)
    with Workers().start() as executor:
        for folder, seeds in ((tenth, range(count // 10)), (whole, range(count // 10, count))):
            list(executor.map(partial(_write_match, folder), seeds))
    small, large = (
        measure([*BGTOOLS, "import", f, "--into", scratch / f"{f.name}-archive", "-j", 1]) for f in (tenth, whole)
    )
    size = sum(path.stat().st_size for path in (scratch / "generated-archive").rglob("*")) / 1e6
    print(f"{large.output.strip()}: {large.cpu:.0f} s CPU, {large.cpu / small.cpu:.1f} times a tenth of them")
    print(f"  {large.megabytes:.0f} MB of memory, {size:.0f} MB on disk")
    search_cost({count // 10: scratch / "tenth-archive", count: scratch / "generated-archive"})
    archive = bgtools.load(scratch / "generated-archive")
    print(f"searches over {archive.sql('SELECT count(*) AS n FROM rolls')['n'].item():,} rolls, once open:")
    for name, filters in SEARCHES.items():
        start = time.perf_counter()
        found = len(archive.search(**filters))
        print(f"  {name}: {time.perf_counter() - start:.2f} s, {found:,} rows")


def _on_cluster(command: list[object], scratch: Path, workers: int) -> Run:
    with local_cluster(Path(tempfile.mkdtemp(dir=scratch), "cluster"), workers) as cluster:
        return measure([*command, "--scheduler", cluster.address])


def speed_up(scratch: Path) -> None:
    """One worker and two take turns, since a shared machine's speed drifts."""
    analyse: list[object] = [*BGTOOLS, "analyze", bgtools.sample_matches()]
    ways: dict[str, Callable[[int], Run]] = {
        "local pool": lambda workers: measure([*analyse, "--jobs", workers]),
        "Dask": partial(_on_cluster, analyse, scratch),
    }
    for name, run in ways.items():
        rounds = [(run(1).wall, run(2).wall) for _ in range(ROUNDS)]
        alone, paired = map(sum, zip(*rounds, strict=True))
        each = ", ".join(f"{one:.0f} s / {two:.0f} s = {one / two:.2f}" for one, two in rounds)
        print(f"{name}: two workers are {alone / paired:.2f} times as fast as one in all ({each})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=14_000)
    parser.add_argument(
        "--parts", nargs="+", default=["cost", "growth", "workers"], choices=["cost", "growth", "workers"]
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if "cost" in options.parts:
            import_cost(options.folder, Path(scratch))
        if "growth" in options.parts:
            growth(options.matches, Path(scratch))
        if "workers" in options.parts:
            speed_up(Path(scratch))


if __name__ == "__main__":
    main()
