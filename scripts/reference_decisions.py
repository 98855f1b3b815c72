"""The decisions of a reference collection: each with its glance, and its loss as another analyser gave it."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from bgtools.analysis.difficulty import glance
from bgtools.analysis.engines import engine
from bgtools.analysis.engines.protocol import pack
from bgtools.analysis.questions import Question, doubles, questions
from bgtools.audit.match import audit_match
from bgtools.formats import read_document
from bgtools.model.replayed import ReplayedGame
from bgtools.model.verdicts import SPAN_OVER, CubeVerdict, RollVerdict

CREDIT = (
    "Fitted to 400 online matches from github.com/lassehjorthmadsen/bglab "
    "(MIT licence, copyright 2023 backgammon authors), "
    "with the losses of GNU Backgammon 1.07 at 5-ply that are published there."
)
_ANSWERS = ("take", "pass")
_PLACE = ["file", "game", "roll", "action"]


def _in_game(game: ReplayedGame) -> Iterator[dict[str, Any]]:
    rolls = {turn.entry: roll for roll, turn in enumerate(game.turns, 1)}
    rolls |= {double.entry: double.before_roll for double, _ in doubles(game)}
    for entry, question in questions(game).items():
        if not isinstance(question, Question):
            continue
        situation, action = question.situation, question.cube_action
        row = {"game": game.number, "roll": rolls[entry], "side": situation.side, "question": question}
        if situation.dice and question.played and (seen := glance.at_play(engine(), situation, situation.dice)):
            plays = engine().plays(situation, situation.dice)
            rank = [play.board for play in plays].index(pack(question.played))
            span = plays[0].equity - plays[:SPAN_OVER][-1].equity
            yield row | {"model": "play", "action": "play", "glance": seen, "rank": rank, "span": span}
        if action:
            row["glance"] = glance.at_cube(engine(), situation)
            yield row | {"model": "double", "action": action if situation.dice else "double"}
            if action in _ANSWERS:
                yield row | {"model": "answer", "action": action, "side": 1 - situation.side}


def _in_match(folder: Path, file: str) -> Iterator[dict[str, Any]]:
    match = audit_match(read_document((folder / file).read_bytes()).matches[0])
    for game in match.games:
        for row in _in_game(game):
            yield row | {"file": file, "player": match.names[row["side"]]}


def _judged(row: dict[str, Any]) -> dict[str, Any]:
    """The table does not say which decisions count: a cube does by our rule, and a play unless all are alike."""
    if row["model"] == "play":
        return row | {"counted": row["loss"] > 0 or RollVerdict(None, (), 0.0, row["span"]).counts}
    cube, action = CubeVerdict(row["no_double"], row["double_take"], 1.0, None, None), row["action"]
    grade = cube.grade(action, beavers=False)
    return row | {"counted": grade.counts, "grade": grade}


def reference_decisions(table: Path, folder: Path) -> pd.DataFrame:
    """`table` has a row for each decision of the matches in `folder`, with the columns that `_judged` reads."""
    losses = pd.read_csv(table, sep="\t")
    rows = pd.DataFrame(row for file in sorted(set(losses["file"])) for row in _in_match(folder, file))
    both = rows.merge(losses.dropna(subset="loss").drop_duplicates(_PLACE, keep=False), on=_PLACE)
    return pd.DataFrame(map(_judged, both.to_dict("records")))  # type: ignore[arg-type]


def decisions_from_arguments(description: str | None) -> pd.DataFrame:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("table", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--keep", type=Path, help="a file that keeps the glances for the next run")
    options = parser.parse_args()
    if options.keep and options.keep.exists():
        return pd.DataFrame(pd.read_pickle(options.keep))
    decisions = reference_decisions(options.table, options.folder)
    if options.keep:
        decisions.to_pickle(options.keep)
    return decisions
