"""Chooses what to roll out in a position, and goes on until the trials are played or the answer is clear."""

from collections.abc import Iterator, Sequence

from bgtools.analysis.cubeless import cubeless_equity, won_against
from bgtools.analysis.depths import DEFAULT_DEPTH, depth_named
from bgtools.analysis.exact.answers import exact_answer
from bgtools.analysis.exact.reach import is_solvable
from bgtools.analysis.hints import thorough
from bgtools.analysis.pricing import answers
from bgtools.analysis.questions import Question, about_position
from bgtools.analysis.rollouts.batches import Batch, batches
from bgtools.analysis.rollouts.decisions import Answering, Doubling, Plays, Rolling, RolloutPlan
from bgtools.analysis.rollouts.estimates import Rollout
from bgtools.analysis.rollouts.settings import Settings
from bgtools.base.parallel.executors import Executor, Failure
from bgtools.base.parallel.progress import Progress
from bgtools.errors import EngineError
from bgtools.model.verdicts import BLUNDER, OBVIOUS_CUBE, Declined, Verdict
from bgtools.notation.plays import CANNOT_MOVE, short_form
from bgtools.rules.board import Board, has_finished
from bgtools.rules.plays import legal_plays
from bgtools.rules.stakes import LEFT, RIGHT, Situation

CLEAR = 0.999
_FIRST_LOOK = 9  # batches
_FEWEST_PLAYS, _MOST_PLAYS = 2, 4


def _looks(settings: Settings) -> Iterator[int]:
    """The counts of batches at which to stop. They are few and late, since each is a chance to stop on a fluke."""
    count = _FIRST_LOOK
    while settings.stop and count < settings.batches:
        yield count
        count *= 2
    yield settings.batches


def _known_result(start: Situation) -> Batch | None:
    """The true result of a start at which the game is over, or which can be solved."""
    if has_finished(start.board.opponent):
        lost = won_against(start.board.mover).flipped()
        return Batch([cubeless_equity(start, start.side, lost)], lost)
    if not is_solvable(start.board):
        return None
    roll = exact_answer(Question(start)).roll
    assert roll and roll.candidates[0].chances
    return Batch([roll.candidates[0].equity], roll.candidates[0].chances)


def spelling(situation: Situation, after: Board) -> str:
    """The one name of a legal play, of all the routes that leave the board as `after`."""
    assert situation.dice
    return short_form(legal_plays(situation.board, situation.dice)[after])


class Rollouts:
    def __init__(self, settings: Settings, executor: Executor, *, use_cache: bool) -> None:
        self._settings, self._executor, self._use_cache = settings, executor, use_cache

    def _verdicts(self, questions: Sequence[Question], depth: str) -> Iterator[Verdict]:
        tasks = [[question] for question in questions]
        for result in answers(tasks, thorough(depth_named(depth)), self._executor, use_cache=self._use_cache):
            if isinstance(result, Failure):
                raise EngineError(f"no rollout: {result.reason}")
            yield result[0]

    def _contenders(self, question: Question) -> list[str]:
        (verdict,) = self._verdicts([question], DEFAULT_DEPTH)
        assert verdict.roll
        return [
            candidate.play
            for rank, candidate in enumerate(verdict.roll.candidates[:_MOST_PLAYS])
            if rank < _FEWEST_PLAYS or verdict.roll.loss_of(candidate) < BLUNDER
        ]

    def _near_a_double(self, positions: Sequence[Situation]) -> set[Situation]:
        """The positions in which a double may be right. Only there is it played out, which costs as much again."""
        asked = {p: q for p in positions if isinstance(q := about_position(p), Question) and q.cube_action}
        return {
            position
            for position, verdict in zip(asked, self._verdicts(list(asked.values()), "quick"), strict=True)
            if verdict.cube and verdict.cube.gain_from_doubling(position.stakes.beavers) > -OBVIOUS_CUBE
        }

    def decision(self, situation: Situation, plays: Sequence[str] = (), made: str | None = None) -> RolloutPlan:
        """What to roll out: these `plays`, spelt as by `spelling`, or else the likeliest and the one `made`."""
        question = about_position(situation)
        if isinstance(question, Declined):
            raise EngineError(f"no rollout: {question}")
        position = situation._replace(dice=None, offered=False, is_opening=False).seated(LEFT)
        if situation.offered:
            return Answering(position)
        if not situation.dice:
            return Doubling(position) if question.cube_action else Rolling(position)
        boards = {short_form(hops): board for board, hops in legal_plays(situation.board, situation.dice).items()}
        after = {
            play or CANNOT_MOVE: position._replace(board=boards[play].flipped(), side=RIGHT).seated(LEFT)
            for play in plays or [*self._contenders(question), *filter(None, [made])]
        }
        return Plays(after, self._near_a_double(list(after.values())))

    def run(self, decision: RolloutPlan, progress: Progress) -> Rollout:
        """Plays the games. After each batch, `progress` gets its share of the whole, and may raise to stop."""
        known = {start: result for start in decision.starts if (result := _known_result(start))}
        played: dict[Situation, list[Batch]] = {start: [] for start in decision.starts if start not in known}
        done, most = 0, self._settings.batches
        for count in _looks(self._settings) if played else [0]:
            for start, batch in batches(
                list(played), range(done, count), self._settings, self._executor, use_cache=self._use_cache
            ):
                played[start].append(batch)
                progress(1 / most / len(played))
            done, rollout = count, Rollout(decision, played, known)
            if (rollout.options[0].chance_best or 0) >= CLEAR:
                break
        progress(1 - done / most)
        return rollout
