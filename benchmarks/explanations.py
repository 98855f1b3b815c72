"""Checks the explanations of real errors: each claim against the board, the replies' mean, and the time taken.

    python -m benchmarks.explanations TABLE FOLDER [--plays 3000] [--whole 40] [--show]

TABLE has a row for each decision of the matches in FOLDER: file, game, roll, action, loss and best. The errors of a
fixed shuffle of its matches are explained from 1-ply chances, and the first blunders also whole, at `standard`.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

import bgtools
from benchmarks.claims import RECOUNTS, false_claims, false_cube_claims
from bgtools.analysis.answering import answer
from bgtools.analysis.depths import Depth
from bgtools.analysis.engines import engine
from bgtools.analysis.engines.protocol import pack
from bgtools.analysis.questions import Question
from bgtools.api.places import place_in
from bgtools.coach.explaining.cube_reasons import cube_reasons
from bgtools.coach.explaining.play_reasons import play_reasons
from bgtools.coach.mistakes import play_mistake
from bgtools.model.verdicts import BLUNDER, ERROR, Candidate


class Error(NamedTuple):
    position: bgtools.Position
    played: str
    best: str
    loss: float


def errors(table: pd.DataFrame, folder: Path, seed: int) -> Iterator[Error]:
    files = sorted(set(table["file"]))
    random.Random(seed).shuffle(files)
    table = table[table["loss"] >= ERROR]
    for file in files:
        match = bgtools.load(folder / file, jobs=1)[0]
        for row in table[table["file"] == file].to_dict("records"):
            is_cube = row["action"] != "play"
            position, made, _ = place_in(match, row["game"], row["roll"], cube=is_cube)
            play = made[0] if made and not is_cube else None
            if is_cube or play:
                yield Error(position, play or row["action"], row["best"], row["loss"])


def check_claims(sample: list[Error]) -> None:
    claims, false, mistakes, silent, seconds = Counter[str](), 0, Counter[str | None](), 0, 0.0
    for position, played, best, _ in sample:
        situation, names = position._situation, (position.play(best), position.play(played))
        boards = [name.after._situation.board.flipped() for name in names]
        priced = engine().price(situation, list(map(pack, boards)), 1)
        right, made = (Candidate(name, p.equity, p.chances, 1, False) for name, p in zip(names, priced, strict=True))
        start = time.process_time()
        reasons = play_reasons(situation, made, right)
        seconds += time.process_time() - start
        mistakes[play_mistake(situation.board, boards[1], boards[0], made.chances, right.chances)] += 1
        silent += reasons[0].measure == "nothing"
        for reason in reasons:
            if reason.measure in RECOUNTS or reason.measure == "temptation":
                claims[reason.measure] += 1
                if faults := false_claims(reason, situation.board, boards[0], boards[1], names):
                    false += 1
                    print(f"FALSE {position.xgid}: {reason.text} {faults}")
    print(f"{len(sample):,} errors, {claims.total():,} claims about the board, {false} false")
    print(f"Nothing stands out on the board in {silent / len(sample):.1%}; {1000 * seconds / len(sample):.1f} ms each")
    print("Claims:", ", ".join(f"{measure} {count}" for measure, count in claims.most_common()))
    print("Mistakes:", ", ".join(f"{name} {count / len(sample):.1%}" for name, count in mistakes.most_common()))


def check_cube_claims(sample: list[Error]) -> None:
    """From 2-ply verdicts."""
    claims = false = 0
    for position, *_ in sample:
        situation = position._situation
        verdict = answer(Question(situation, cube_action="double"), Depth((), ())).cube
        assert verdict
        for reason in cube_reasons(situation._replace(offered=True), verdict):
            claims += 1
            if faults := false_cube_claims(reason, situation.board, verdict.double_take <= verdict.double_pass):
                false += 1
                print(f"FALSE {position.xgid}: {reason.text} {faults}")
    print(f"{len(sample):,} cube errors, {claims:,} claims about the board and the take point, {false} false")


def check_whole(sample: list[Error], kind: str, *, show: bool) -> None:
    seconds, gaps = [], []
    for position, played, _, loss in sample:
        start = time.process_time()
        explanation = position.explain(played)
        seconds.append(time.process_time() - start)
        replies = explanation.replies
        for column in ("best_equity", "played_equity"):
            gaps.append(abs((replies[column] * replies["weight"]).sum() / 36 - explanation.comparison[column][0]))
        if show:
            print(position, f"{position.xgid} loses {loss} in the table", explanation, "", sep="\n")
    print(
        f"{len(sample)} {kind}: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s of CPU; the mean "
        f"of the replies is {statistics.mean(gaps):.4f} from the equity, and {max(gaps):.4f} at most"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--plays", type=int, default=3000)
    parser.add_argument("--whole", type=int, default=40, help="so many plays, and a third as many cube actions")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="print the whole explanations")
    options = parser.parse_args()
    table = pd.read_csv(options.table, sep="\t")
    plays, cubes = (table[(table["action"] == "play") == is_play] for is_play in (True, False))
    if options.plays:
        check_claims(list(islice(errors(plays, options.folder, options.seed), options.plays)))
        check_cube_claims(list(islice(errors(cubes, options.folder, options.seed), options.plays // 10)))
    for kind, rows, count in (("plays", plays, options.whole), ("cube actions", cubes, options.whole // 3)):
        if sample := list(islice(errors(rows[rows["loss"] >= BLUNDER], options.folder, options.seed), count)):
            check_whole(sample, kind, show=options.show)


if __name__ == "__main__":
    main()
