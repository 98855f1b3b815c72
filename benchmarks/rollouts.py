"""Are a rollout's standard errors true, and its equities right? It takes about ten minutes on one core.

python -m benchmarks.rollouts [errors] [exact] [gnubg] [--scale 4]
"""

import argparse
import math
import os
import random
import re
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

import bgtools
from bgtools import Position
from bgtools.analysis.engines import engine
from bgtools.analysis.exact.answers import exact_answer
from bgtools.analysis.exact.reach import is_solvable
from bgtools.analysis.questions import Question
from bgtools.model.verdicts import CubeVerdict
from bgtools.notation.xgid import to_xgid
from bgtools.rules.board import make_board
from bgtools.rules.stakes import CENTRED, LEFT, Situation, Stakes

_LAST_DIGIT = 0.0003  # the error of a figure that is rounded to three decimals
_TAKE = "double, take"


class Case(NamedTuple):
    name: str
    xgid: str
    trials: int
    seeds: int = 1
    plays: tuple[str, ...] = ()


# Stopping could mislead where two choices are all but equal, and where some seeds stop early and some do not.
_SEEDED = (
    Case("race, play", "XGID=--BBBBAA-----------cbbbb--:0:0:1:21:0:0:0:0:10", 648, 30, ("7/5 2/1", "7/6 2/off")),
    Case("race, cube at a score", "XGID=--BBBBA------------abbbb--:0:0:1:00:1:3:0:7:10", 648, 30),
    Case("contact, play", "XGID=-BBBBBAa--A--------cccbba-:1:-1:1:21:0:0:0:0:10", 648, 15, ("10/8 6/5", "10/8 4/3")),
)
_WITH_GNUBG = 20  # cube decisions of the sample matches, taken from each game plan in turn


def _rms(values: pd.Series) -> float:
    return math.sqrt((values**2).mean())


def _by_seed(case: Case, seeds: int, trials: int, *, stop: bool) -> pd.DataFrame:
    """For each seed, the first action's equity and its lead over the second."""
    first, second = case.plays or ("no double", _TAKE)
    rows = []
    for seed in range(seeds):
        table = Position(case.xgid).rollout(
            case.plays, trials=trials, seed=seed, depth="quick", stop=stop, jobs=1, progress=False
        )
        pair = {row["action"]: row for row in table.to_dict("records") if row["action"] in (first, second)}
        own, (ahead, behind) = pair[first], pair.values()
        row = {"trials": own["trials"], "equity": own["equity"], "equity_se": own["se"], "equity_margin": own["margin"]}
        if ahead["rank"] == 1:  # errors are paired only with the leader
            lead = own["equity"] - pair[second]["equity"]
            row |= {"lead": lead, "lead_se": behind["loss_se"], "lead_margin": behind["loss_margin"]}
        rows.append(row)
    return pd.DataFrame(rows, dtype=float)


def true_errors(scale: float) -> None:
    print("Over seeds: the RMS miss against the RMS standard error, and how often the 95% interval holds.")
    print("The truth is the mean of all seeds at the most trials.")
    for case in _SEEDED:
        seeds = max(2, round(case.seeds * scale))
        whole = _by_seed(case, seeds, case.trials, stop=False)
        runs = {
            "144 trials": _by_seed(case, seeds, 144, stop=False),
            f"{case.trials} trials": whole,
            "stopping": _by_seed(case, seeds, case.trials, stop=True),
        }
        early = runs["stopping"]["trials"] < case.trials
        wrong = early & (runs["stopping"]["lead"] * whole["lead"].mean() < 0)
        print(f"{case.name}, {seeds} seeds; {early.sum()} stopped early, {wrong.sum()} of them on the wrong leader")
        for name, run in runs.items():
            for figure in ("equity", "lead"):
                miss, claimed = (run[figure] - whole[figure].mean()).dropna(), _rms(run[f"{figure}_se"])
                held = (miss.abs() <= run[f"{figure}_margin"].dropna()).sum()
                print(
                    f"  {name:12} {figure:7} miss {_rms(miss):.4f}  SE {claimed:.4f}  ratio {_rms(miss) / claimed:.2f}"
                    f"  bias {miss.mean():+.4f}  held {held}/{len(miss)}"
                )


def _cube(xgid: str, trials: int, depth: str, seed: int = 1) -> pd.DataFrame:
    table = Position(xgid).rollout(trials=trials, seed=seed, depth=depth, jobs=1, progress=False)
    return table.set_index("action").loc[["no double", _TAKE]]


def _bear_offs(count: int) -> Iterator[tuple[Position, CubeVerdict]]:
    """With 7 or 8 checkers a side, too large for the analysis to solve, and near a double; half are at a score."""
    draw = random.Random(1)
    while count:
        board = make_board(*(Counter(draw.choices(range(1, 7), k=draw.choice([7, 8]))) for _ in range(2)))
        stakes = Stakes(7, (draw.randrange(6), draw.randrange(6))) if count % 2 else Stakes()
        situation = Situation(board, LEFT, None, CENTRED, stakes)
        if not is_solvable(board) and 0.6 < engine().on_roll(situation, 1).chances.win < 0.85:
            exact = exact_answer(Question(situation, cube_action="double")).cube
            assert exact
            yield Position(to_xgid(situation)), exact
            count -= 1


def against_exact(scale: float) -> None:
    cases = list(_bear_offs(round(30 * scale)))
    print(f"Against {len(cases)} bear-offs solved for the purpose: no double and double/take, 1,296 trials each.")
    for depth in ("quick", "standard"):
        rolled = pd.concat(_cube(position.xgid, 1296, depth, seed) for seed, (position, _) in enumerate(cases))
        miss = (rolled["equity"] - [equity for _, exact in cases for equity in exact[:2]]).abs()
        held = (miss <= rolled["margin"] + 2e-6).sum()  # each figure is rounded to six decimals
        print(
            f"  {depth:9} RMS miss {_rms(miss):.5f}, at most {miss.max():.5f}; RMS SE {_rms(rolled['se']):.5f}; "
            f"held {held}/{len(miss)}"
        )


def _by_gnubg(xgid: str, trials: int) -> list[tuple[float, float]]:
    """The equity and standard error of no double and of double/take, played by its bare network."""
    program = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if not program:
        raise SystemExit("GNU Backgammon is not installed")
    settings = ("seed 1", f"trials {trials}", "chequerplay plies 0", "cubedecision plies 0", "truncation enable off")
    commands = ["set threads 1", *(f"set rollout {setting}" for setting in settings), "new game", f"set xgid {xgid}"]
    commands += ["hint", "cmark cube set rollout", "analyse rollout cube", "hint"]
    done = subprocess.run([program, "-t", "-q", "-r"], input="\n".join(commands) + "\n", capture_output=True, text=True)
    summary, _, details = done.stdout.rpartition("Cube analysis")[2].partition("Rollout details")
    equities = [re.findall(rf"{action} +([-+][\d.]+)", summary)[0] for action in ("No double", "Double, take")]
    errors = re.findall(r"CF +([\d.]+)\]", details)
    return [(float(equity), float(se)) for equity, se in zip(equities, errors, strict=True)]


def _varied() -> pd.DataFrame:
    cubes = bgtools.load(bgtools.sample_matches(), jobs=1).analyze("quick", progress=False).cubes
    near = (cubes["double_take"] - cubes["no_double"]).between(-0.15, 0.6) & (cubes["no_double"] > 0.3)
    cubes = cubes[near & cubes["action"].isin(["double", "no double"]) & ~cubes["exact"]].sample(frac=1, random_state=1)
    return cubes.iloc[cubes.groupby("plan").cumcount().argsort(kind="stable")].head(_WITH_GNUBG)


def against_gnubg(scale: float) -> None:
    print("Against GNU Backgammon's full cubeful rollouts, both played at 1-ply. z is the gap in standard errors.")
    trials, gaps = 36 * round(9 * scale), []
    for xgid, plan in _varied()[["xgid", "plan"]].itertuples(index=False):
        start, ours, theirs, end = os.times(), _cube(xgid, trials, "quick"), _by_gnubg(xgid, trials), os.times()
        cpu = f"{end.user - start.user:.0f} s against {end.children_user - start.children_user:.0f} s"
        print(f"{xgid} ({plan}), {trials} trials, CPU {cpu}")
        for (action, row), (equity, se) in zip(ours.iterrows(), theirs, strict=True):
            gap = row["equity"] - equity
            gaps.append((gap, z := gap / math.hypot(row["se"], se, _LAST_DIGIT)))
            print(f"  {action!s:13} {row['equity']:+.3f} ({row['se']:.3f})  {equity:+.3f} ({se:.3f})  z {z:+.1f}")
    table = pd.DataFrame(gaps, columns=["gap", "z"])
    within = (table["z"].abs() < 1.96).sum()
    print(f"mean gap {table['gap'].mean():+.4f}, RMS {_rms(table['gap']):.4f}; {within}/{len(table)} within 1.96")


def main() -> None:
    parts = {"errors": true_errors, "exact": against_exact, "gnubg": against_gnubg}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of {', '.join(parts)}; all by default")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the seeds or the trials")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        os.environ["BGTOOLS_CACHE"] = cache  # so that a seed's shorter rollouts cost nothing more
        for part in arguments.parts or parts:
            parts[part](arguments.scale)
    print(f"{time.process_time() + os.times().children_user:.0f} s of CPU")


if __name__ == "__main__":
    main()
