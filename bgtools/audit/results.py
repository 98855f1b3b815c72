"""Judges the written result of a game against its board and cube."""

from typing import NamedTuple

from bgtools.audit.script import Grip, Script, State, capped
from bgtools.base.printable import counted
from bgtools.model.findings import Code, Ruling
from bgtools.model.replayed import Ending
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind
from bgtools.rules.board import has_finished, pips
from bgtools.rules.stakes import LEFT, RIGHT, WIN_NAMES, Result, win_level, worst_loss

_AUTOMATIC_HINT = '; if automatic doubles were played, add the tag ; [AutoDouble "On"]'


class Scored(NamedTuple):
    """A game's result, how it ended, and any fault or note about that."""

    result: Result | None
    ending: Ending | None = None
    ruling: Ruling | None = None


class GameEnd:
    """Judges the result of a game whose play stops at the item `at`, in this state."""

    def __init__(self, script: Script, at: int, state: State) -> None:
        self.script, self.at, self.state = script, at, state
        self.now, self.stakes, self.cap = state.now, state.now.stakes, script.record.rules.points_cap
        self.was_borne_off = state.grip is not Grip.LOST and has_finished(self.now.board.opponent)

    def forced(self) -> Scored:
        """What a pass or the last checker settles, if anything."""
        if not (result := self.now.result):
            return Scored(None)
        points = min(result.points, self.cap or result.points)
        return Scored(Result(result.winner, points), Ending.BEAR_OFF if self.was_borne_off else Ending.PASS)

    def resignation_values(self) -> list[int]:
        return [min(points := level * self.now.cube.value, self.cap or points) for level in WIN_NAMES]

    def _told_by_next_score(self) -> Result | None:
        if not (written := self.script.next_score(self.at)):
            return None
        length = self.stakes.length
        possible = (Result(side, points) for side in (LEFT, RIGHT) for points in self.resignation_values())
        return next(
            (r for r in possible if capped(r.added_to(self.stakes.score), length) == capped(written, length)), None
        )

    def _likeliest_winner(self, entry: Entry) -> int:
        """The winner of a result whose column is lost: by the next score, the points needed, or the race."""
        written, (own, other) = self.script.next_score(self.at), self.now.board
        gainers = [side for side in (LEFT, RIGHT) if written and written[side] > self.stakes.score[side]]
        if not gainers and "match" in entry.cell.text.lower():
            gainers = [side for side in (LEFT, RIGHT) if 0 < self.stakes.away(side) <= entry.cell.value]
        lead = {self.now.side: pips(other) - pips(own), 1 - self.now.side: pips(own) - pips(other)}
        return max(gainers or (LEFT, RIGHT), key=lead.__getitem__)

    def _site_habit(self, written: Result, due: int) -> Ruling | None:
        needed = self.stakes.away(written.winner)
        if 0 < needed <= due and written.points == needed:
            return Ruling(Code.CONVENTION, f"{counted(due, 'point')} are cut to the {needed} still needed")
        if 0 < needed <= due and written.points == self.stakes.length:
            return Ruling(Code.CONVENTION, f"the match length is written for the {counted(due, 'point')} won")
        return None

    def _reason(self, due: Result) -> str:
        cube = self.now.cube.value
        if not self.was_borne_off:
            return f"passing costs the cube's value before the offer, {cube}"
        level = win_level(self.now.board.mover)
        jacoby = " under the Jacoby rule" if self.stakes.points(self.now.cube, level) < level * cube else ""
        return f"a {WIN_NAMES[level]} with the cube at {cube} scores {due.points}{jacoby}"

    def _judge_forced(self, written: Result, due: Result) -> Ruling | None:
        names = self.script.names
        if written.winner != due.winner:
            how = "bore off first" if self.was_borne_off else "doubled and was passed"
            return Ruling(Code.WRONG_RESULT, f"the points go to {names[written.winner]}, but {names[due.winner]} {how}")
        if written.points == due.points:
            return None
        hint = _AUTOMATIC_HINT if not self.stakes.length and not self.cap and written.points == 2 * due.points else ""
        wrong = Ruling(Code.WRONG_RESULT, f"{self._reason(due)}, not {written.points}{hint}")
        return self._site_habit(written, due.points) or wrong

    def _judge_resignation(self, written: Result) -> Scored:
        values, needed = self.resignation_values(), self.stakes.away(written.winner)
        forfeit = Result(written.winner, min(written.points, needed or written.points))
        if written.points in values:
            level, board = values.index(written.points) + 1, self.now.board
            losers_board = board.flipped() if self.now.side == written.winner else board
            if self.state.grip is Grip.LOST or level <= worst_loss(losers_board):
                return Scored(written, Ending.RESIGNATION)
            if 0 < needed <= written.points:
                return Scored(forfeit, Ending.FORFEIT, Ruling(Code.CONVENTION, "the match is given up"))
            message = f"a {WIN_NAMES[level]} is resigned, though none was possible any more"
            return Scored(written, Ending.RESIGNATION, Ruling(Code.CONVENTION, message))
        if habit := next(filter(None, (self._site_habit(written, value) for value in values)), None):
            return Scored(written, Ending.RESIGNATION, habit)
        if 0 < (needed or self.cap) <= written.points:
            message = f"the match is given up, written as {counted(written.points, 'point')}"
            return Scored(forfeit, Ending.FORFEIT, Ruling(Code.CONVENTION, message))
        message = f"a resignation with the cube at {self.now.cube.value} scores {values[0]}, {values[1]} or {values[2]}"
        return Scored(written, Ending.RESIGNATION, Ruling(Code.WRONG_RESULT, f"{message}, not {written.points}"))

    def _contradiction(self, win: Entry) -> Ruling | None:
        """The fault, if the last game's `Wins` disagrees with the `Losses` cell before it."""
        lose = self.script.entry(self.at - 1)
        if self.script.next_score(self.at) or not lose or lose.cell.kind is not Kind.LOSE or not lose.cell.value:
            return None
        if lose.side == win.side != UNKNOWN_SIDE:
            return Ruling(Code.WRONG_RESULT, f"{self.script.names[win.side]} is said both to lose and to win this game")
        if win.cell.value not in (0, lose.cell.value):
            message = f"the loser gives {counted(lose.cell.value, 'point')}, not {win.cell.value}"
            return Ruling(Code.WRONG_RESULT, message)
        return None

    def judge(self, entry: Entry) -> Scored:
        """The result that a `Wins` or a resignation states, judged against the board and cube."""
        due, ending, _ = self.forced()
        if entry.side == UNKNOWN_SIDE:
            winner = due.winner if due else self._likeliest_winner(entry)
        else:
            winner = entry.side if entry.cell.kind is Kind.WIN else 1 - entry.side
        points = entry.cell.value or (due or self._told_by_next_score() or Result(winner, self.now.cube.value)).points
        if due:
            return Scored(Result(winner, points), ending, self._judge_forced(Result(winner, points), due))
        outcome = self._judge_resignation(Result(winner, points))
        is_wrong = outcome.ruling and outcome.ruling.code is Code.WRONG_RESULT
        if entry.side == UNKNOWN_SIDE and not self.script.next_score(self.at) and not is_wrong:
            message = (
                f"no column shows whose result this is; by the score and the race it is {self.script.names[winner]}'s"
            )
            outcome = outcome._replace(ruling=Ruling(Code.ASSUMPTION, message))
        return outcome._replace(ruling=self._contradiction(entry) or outcome.ruling)

    def final(self) -> Scored:
        """The game's result once all its items are followed, whether or not one is written."""
        if self.state.ending:
            return Scored(self.now.result, self.state.ending)
        result, ending, _ = self.forced()
        result = result or self._told_by_next_score()
        if result is None:
            return Scored(None, None, Ruling(Code.INCOMPLETE, "the game is unfinished"))
        return Scored(result, ending or Ending.RESIGNATION, Ruling(Code.INCOMPLETE, "the result is not written"))
