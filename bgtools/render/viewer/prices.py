"""Finds what an analysis says of a step of a replayed game, and puts it on the step."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import pandas as pd
import pyarrow as pa

from bgtools.analysis.verdicts import JOKER, Candidate, Chances, CubeVerdict
from bgtools.coach.explaining.errors import CubeError, Error, PlayError
from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.players.analysis_tables import AnalysisTables
from bgtools.render.viewer.shapes import CubeFigures, Option, Step, main_chances, paths_of_play, rounded
from bgtools.rules.stakes import LEFT, RIGHT, Situation

Record = dict[str, Any]
_PLAYS_SHOWN = 5


class _ByGame:
    """Only one game's rows are Python objects at a time."""

    def __init__(self, frame: pd.DataFrame) -> None:
        self._table = pa.Table.from_pandas(frame, preserve_index=False)
        self._places = frame.groupby(["file", "match", "game"]).indices

    def rows(self, match: ReplayedMatch, game: ReplayedGame) -> list[Record]:
        places = self._places.get((*match.key, game.number))
        if places is None:
            return []
        stretch = self._table[places[0] : places[-1] + 1]  # `take` on the whole would copy it each time
        return list(stretch.take([place - places[0] for place in places]).to_pylist())


def _chances(row: Record) -> Chances | None:
    return None if row["win"] is None else Chances(*(row[name] for name in Chances._fields))


def _cube_verdict(row: Record) -> CubeVerdict | None:
    if row["no_double"] is None:
        return None
    equities = row["no_double"], row["double_take"], row["double_pass"]
    return CubeVerdict(*equities, _chances(row), row["plies"], exact=bool(row["exact"]))


def _cube_figures(verdict: CubeVerdict, beavers: bool) -> CubeFigures:
    equities = {"no double": verdict.no_double} | {f"double, {name}": e for name, e in verdict.answers(beavers).items()}
    options = [Option(action, round(equity, 6)) for action, equity in equities.items()]
    return CubeFigures(options, verdict.advice(beavers), verdict.plies, main_chances(verdict.chances))


def _remarks(row: Record) -> Iterable[str]:
    if row["declined"]:
        yield f"Not priced: {row['declined']}."
    if row.get("resign_loss") is not None:
        assumed = "The record stops here without saying why. If the game was resigned here, then against"
        opening = assumed if row["resignation_assumed"] else "A resignation follows. Against"
        yield (
            f"{opening} playing on, the loser gives up {row['resign_loss']:.3f} and the winner "
            f"{row['accept_loss']:.3f}. Neither counts in PR."
        )
    if row.get("resignation_declined"):
        yield f"The game stops here. No resignation is priced: {row['resignation_declined']}."


def _grade(step: Step, row: Record) -> None:
    step.loss, step.grade, step.counted = rounded(row["loss"], 6) or None, row["grade"], row["counted"]
    step.best = row["best"] if row["loss"] else None
    step.exact, step.likely_slip, step.remarks = bool(row["exact"]), bool(row["likely_slip"]), tuple(_remarks(row))


def _worth_to_left(row: Record, situation: Situation) -> float | None:
    if situation.stakes.length:
        chance: float | None = row["mwc"]
        return chance if chance is None or situation.side == LEFT else 1 - chance
    if row["equity"] is None:
        return None
    score, points = situation.stakes.score, float(row["equity"]) * situation.cube.value
    return score[LEFT] - score[RIGHT] + (points if situation.side == LEFT else -points)


class GamePrices:
    """Rows are found by what they say, not by number: an archive's tables may stem from an older reading."""

    def __init__(
        self, names: tuple[str, str], rolls: list[Record], cubes: list[Record], alternatives: list[Record]
    ) -> None:
        self._rolls = {(names.index(row["player"]), row["xgid"], row["play"]): row for row in rolls}
        self._cubes = {(names.index(row["player"]), row["xgid"], row["action"]): row for row in cubes}
        self._candidates = defaultdict[int, list[Candidate]](list)
        for row in alternatives:
            if row["rank"] <= _PLAYS_SHOWN or row["played"]:
                candidate = Candidate(row["play"], row["equity"], _chances(row), row["plies"], row["played"])
                self._candidates[row["roll"]].append(candidate)
        self.errors: list[tuple[Step, Error]] = []  # those met so far, to be explained

    def price_roll(self, step: Step, situation: Situation | None, play: str | None) -> None:
        row = self._rolls.get((step.side or 0, step.diagram and step.diagram.xgid, play))
        if row is None:
            return
        _grade(step, row)
        step.luck = rounded(row["luck"], 3)
        if abs(row["luck"] or 0) > JOKER:
            step.joker = 1 if row["luck"] > 0 else -1
        if situation is None:
            return
        step.worth = rounded(_worth_to_left(row, situation), 3)
        candidates = self._candidates[row["roll"]]
        step.options = tuple(
            Option(c.play, round(c.equity, 4), paths_of_play(c.play), c.plies, main_chances(c.chances), c.played)
            for c in candidates
        )
        if step.grade and (played := next((c for c in candidates if c.played), None)):
            self.errors.append((step, PlayError(situation, played, candidates[0], step.exact)))

    def price_cube(self, step: Step, situation: Situation | None) -> None:
        row = self._cubes.get((step.side or 0, step.diagram and step.diagram.xgid, step.action))
        if row is None:
            return
        _grade(step, row)
        if situation and (verdict := _cube_verdict(row)):
            step.cube = _cube_figures(verdict, situation.stakes.beavers)
            if step.grade:
                self.errors.append((step, CubeError(situation, verdict, step.action)))

    @property
    def has_cubes(self) -> bool:
        return bool(self._cubes)


class Prices:
    """Of every game of an analysis. Without one, nothing has a price."""

    def __init__(self, analysis: AnalysisTables | None) -> None:
        frames = (analysis.rolls, analysis.cubes, analysis.alternatives) if analysis else ()
        self._tables = [_ByGame(frame) for frame in frames]

    def of(self, match: ReplayedMatch, game: ReplayedGame) -> GamePrices:
        rolls, cubes, alternatives = [table.rows(match, game) for table in self._tables] or ([], [], [])
        return GamePrices(match.names, rolls, cubes, alternatives)
