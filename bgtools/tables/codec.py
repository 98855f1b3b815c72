"""A priced match to the rows of an analysis, and back."""

from collections import defaultdict, deque
from collections.abc import Sequence

from bgtools.analysis.priced import priced_game
from bgtools.analysis.questions import Question, nothing_at_stake, questions
from bgtools.coach.mistakes import board_after
from bgtools.model.priced import STORED, PricedMatch
from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.model.verdicts import Candidate, Chances, CubeVerdict, Declined, RollVerdict, Verdict
from bgtools.notation.xgid import to_xgid
from bgtools.rules.stakes import LEFT, RIGHT, Situation
from bgtools.tables.audit import Tables
from bgtools.tables.columns import Row
from bgtools.tables.decisions import alternative_rows, cube_row, priced_roll_row
from bgtools.tables.players import player_row

_REASONS = {reason.value: reason for reason in Declined}


def encoded(match: PricedMatch) -> Tables:
    turns = [turn for game in match.games for turn in game.turns]
    return {
        "priced_rolls": [priced_roll_row(match, turn) for turn in turns],
        "cubes": [cube_row(match, cube) for game in match.games for cube in game.cubes],
        "players": [player_row(match, LEFT), player_row(match, RIGHT)],
        "alternatives": [row for turn in turns for row in alternative_rows(match.replayed, turn)],
    }


def _chances(row: Row) -> Chances | None:
    return None if row.get("win") is None else Chances(*(row[name] for name in Chances._fields))


def _roll_verdict(row: Row, alternatives: list[Row]) -> RollVerdict | None:
    if row["exact"] is None and row["luck"] is None and row["loss"] is None and row["best"] is None:
        return None
    plays = [Candidate(a["play"], a["equity"], _chances(a), a["plies"], a["played"]) for a in alternatives]
    if not plays and row["best"] is not None:
        equity = row["equity"] + (row["loss"] or 0.0)
        plays = [Candidate(row["best"], equity, None, row["plies"], row["play"] == row["best"])]
    is_stored, exact = row["depth"] == STORED, bool(row["exact"])
    return RollVerdict(
        row["luck"], tuple(plays), row["loss"], 0.0, row["counted"], is_stored, exact, row["expected_loss"]
    )


def _cube_verdict(row: Row | None, answer: Row | None = None) -> CubeVerdict | None:
    if row is None or row["no_double"] is None:
        return None
    return CubeVerdict(
        *(row["no_double"], row["double_take"], row["double_pass"], _chances(row), row["plies"]),
        counted=row["counted"],
        answer_counted=answer["counted"] if answer else None,
        exact=bool(row["exact"]),
        expected_loss=row["expected_loss"],
        expected_answer_loss=answer["expected_loss"] if answer else None,
    )


class _Rows:
    """One match's rows, found by their positions, since the match may be seated or read otherwise than they were."""

    def __init__(self, rolls: Sequence[Row], cubes: Sequence[Row], alternatives: Sequence[Row]) -> None:
        self._waiting = defaultdict[tuple[int, str], deque[Row]](deque)
        for row in (*rolls, *cubes):
            if row["xgid"] and not row["inferred"]:
                self._waiting[row["game"], row["xgid"].rpartition(":")[0]].append(row)
        self._alternatives = defaultdict[tuple[int, int], list[Row]](list)
        for row in alternatives:
            self._alternatives[row["game"], row["roll"]].append(row)

    def _take(self, game: ReplayedGame, situation: Situation) -> Row | None:
        """Take out the row for a position, whatever the cube limit that ends its XGID, as few formats state it."""
        waiting = self._waiting[game.number, to_xgid(situation, from_bottom=True).rpartition(":")[0]]
        return waiting.popleft() if waiting else None

    def verdict(self, game: ReplayedGame, question: Question) -> Verdict | Declined:
        situation, played, action = question
        if not (row := self._take(game, situation)):
            return Declined.READS_DIFFERENTLY
        if situation.dice:
            if played and board_after(situation.board, row["play"] or "") != played:
                return Declined.READS_DIFFERENTLY
            roll = _roll_verdict(row, self._alternatives[game.number, row["roll"]])
            verdict = Verdict(roll, _cube_verdict(self._take(game, situation._replace(dice=None))) if action else None)
        else:
            verdict = Verdict(cube=_cube_verdict(row, self._take(game, situation._replace(offered=True))))
        return verdict if any(verdict) else _REASONS.get(row["declined"], Declined.NOT_STORED)


def decoded(match: ReplayedMatch, tables: Tables) -> PricedMatch:
    """The match with the prices in `tables`, which holds the rows of its analysis or of a copy's."""
    rows, games = _Rows(tables["priced_rolls"], tables["cubes"], tables["alternatives"]), []
    for game in match.games:
        asked = questions(game, nothing_at_stake).items()
        games.append(priced_game(game, {n: rows.verdict(game, q) if isinstance(q, Question) else q for n, q in asked}))
    return PricedMatch(match, games, tables["players"][0]["engine"], tables["players"][0]["depth"])
