"""Measures how far the lead of a play moves from each look to the next, which the search's doubt rests on.

    python -m benchmarks.tuning TABLE FOLDER [--matches 20] [--depth standard]

The arguments are those of `benchmarks.reference`, whose matches for tuning it takes. The lead is that of the play
made over its best rival at 1-ply, where the two are close.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.reference import halves
from bgtools.analysis.depths import DEPTHS, PLAY_MOVES, Look
from bgtools.analysis.engines import engine
from bgtools.analysis.engines.protocol import pack
from bgtools.analysis.outlook import Outlook
from bgtools.analysis.questions import Question, questions
from bgtools.audit.match import audit_match
from bgtools.formats import read_document

_CLOSE = 0.1


def leads(path: Path, looks: list[Look]) -> Iterator[list[float]]:
    """For each close play of the match, its lead at every look."""
    match = audit_match(read_document(path.read_bytes()).matches[0])
    for question in (question for game in match.games for question in questions(game).values()):
        if not (isinstance(question, Question) and question.played and question.situation.dice):
            continue
        outlook, made = Outlook(engine(), question.situation._replace(dice=None)), pack(question.played)
        plays = engine().plays(outlook.situation, question.situation.dice)
        bare = {tuple(play.board): play.equity for play in plays}
        rivals = [play for play in plays if play.board != made]
        if rivals and (lead := bare[tuple(made)] - rivals[0].equity) < _CLOSE:
            deeper = (
                outlook.price(made, look).equity - outlook.price(rivals[0].board, look).equity for look in looks[1:]
            )
            yield [lead, *deeper]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--depth", default="standard", choices=list(DEPTHS))
    options = parser.parse_args()
    files = halves(pd.read_csv(options.table, sep="\t"))[0][: options.matches]
    looks = [Look(1), *(stage.look for stage in DEPTHS[options.depth].stages)]
    by_look = np.array([row for file in files for row in leads(options.folder / file, looks)]).T
    print(f"{by_look.shape[1]} plays of {len(files)} matches")
    for look, before, lead, after in zip(looks[1:], [by_look[0], *by_look], by_look, by_look[1:], strict=False):
        terms = np.column_stack([np.ones_like(lead), abs(lead - before), abs(lead)])
        steady, of_last_move, of_lead = np.linalg.lstsq(terms, abs(after - lead))[0]
        print(
            f"{look.plies}-ply on {look.rolls:2} rolls: {steady:.4f} (the search takes {PLAY_MOVES[look]})"
            f" + {of_last_move:.2f} of the last move + {of_lead:.2f} of the lead"
        )


if __name__ == "__main__":
    main()
