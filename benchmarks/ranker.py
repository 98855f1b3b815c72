"""What the small network's choice of plays loses by bgsage's values, by game plan and by score.

    python -m benchmarks.ranker TABLE FOLDER [--matches 100]

The arguments are those of `benchmarks.reference`. Each position is taken with the roll that it had.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.reference import halves
from bgtools.analysis.cubes import AS_IT_STANDS
from bgtools.analysis.engines import engine
from bgtools.analysis.engines.kernel import CHANCES
from bgtools.analysis.engines.lookahead import EVERY_PLAY, LAST_ROLL, REPLY, Breadth, as_rows
from bgtools.analysis.engines.pricer import HERE
from bgtools.analysis.engines.protocol import pack
from bgtools.analysis.questions import Question, questions
from bgtools.audit.match import audit_match
from bgtools.formats import read_document
from bgtools.rules.game_plans import OPENING_ROLLS, kind_of
from bgtools.rules.plays import higher_first
from bgtools.rules.stakes import Situation

_BREADTHS = {"every play": EVERY_PLAY, "first play": Breadth(1, 0.0), "last roll": LAST_ROLL, "reply": REPLY}


def _score(situation: Situation) -> str:
    """Whose gammons still count."""
    own, other = (not situation.stakes.is_dead(situation.cube, side) for side in (situation.side, 1 - situation.side))
    return "both" if own and other else "the mover's" if own else "the opponent's" if other else "neither"


def best_equities(path: Path) -> Iterator[dict[str, object]]:
    match = audit_match(read_document(path.read_bytes()).matches[0])
    for question in (question for game in match.games for question in questions(game).values()):
        if isinstance(question, Question) and (dice := (situation := question.situation).dice):
            asked = (as_rows([pack(situation.board)]), situation.side, HERE, np.array([higher_first(dice)]))
            yield {"plan": kind_of(situation.board, OPENING_ROLLS + 1), "gammons": _score(situation)} | {
                name: engine().lookahead(situation).best_plays(*asked, breadth)[1][0, CHANCES + AS_IT_STANDS]
                for name, breadth in _BREADTHS.items()
            }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=100)
    options = parser.parse_args()
    files = halves(pd.read_csv(options.table, sep="\t"))[1][: options.matches]
    rolls = pd.DataFrame(row for file in files for row in best_equities(options.folder / file)).assign(all="rolls")
    losses = rolls[list(_BREADTHS)[1:]].rsub(rolls["every play"], axis=0)
    for by in ("all", "plan", "gammons"):
        groups = losses.groupby(rolls[by])
        print(groups.mean().round(4).assign(rolls=groups.size()), end="\n\n")


if __name__ == "__main__":
    main()
