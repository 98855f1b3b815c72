"""Prices many positions at once."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from bgtools.analysis.depths import DEFAULT_DEPTH, Depth, depth_named
from bgtools.analysis.hints import thorough
from bgtools.analysis.questions import Question, about_position
from bgtools.api.position import Position
from bgtools.base.parallel.executors import Failure
from bgtools.base.parallel.progress import progress_bar
from bgtools.base.parallel.workers import Workers
from bgtools.errors import BgtoolsError, NotationError
from bgtools.model.verdicts import Declined, Verdict
from bgtools.tables.evaluations import EvaluationRow, evaluation_row

if TYPE_CHECKING:
    import pandas as pd


class _Asked(NamedTuple):
    xgid: str | None
    question: Question | str  # or the reason that there is none


def _asked(given: Any) -> _Asked:
    import pandas as pd

    if isinstance(given, str):
        try:
            given = Position(given)
        except NotationError as error:
            return _Asked(given, f"the ID cannot be read: {error}")
    if isinstance(given, Position):
        return _Asked(given.xgid, about_position(given._situation))
    if pd.isna(given) is True:  # as the tables have it where a position is not known
        return _Asked(None, Declined.UNKNOWN)
    raise BgtoolsError(f"evaluate takes positions or their IDs, not {type(given).__name__}")


def _verdicts(
    questions: list[Question], depth: Depth, workers: Workers, *, cache: bool, progress: bool
) -> dict[Question, Verdict]:
    """The verdict on each question, leaving out those that crashed the engine."""
    from bgtools.analysis.pricing import answers

    verdicts = {}
    with workers.start() as executor, progress_bar("Evaluating", len(questions), wanted=progress) as advance:
        results = answers([[question] for question in questions], depth, executor, use_cache=cache)
        for question, result in zip(questions, results, strict=True):
            if not isinstance(result, Failure):
                verdicts[question] = result[0]
            advance(1)
    return verdicts


def _row(asked: _Asked, verdicts: Mapping[Question, Verdict]) -> EvaluationRow:
    xgid, question = asked
    if isinstance(question, str):
        return EvaluationRow(xgid=xgid, declined=question)
    if question not in verdicts:
        return EvaluationRow(xgid=xgid, declined=Declined.CRASHED)
    return evaluation_row(xgid, question.situation, verdicts[question])


def evaluate(
    positions: Position | str | Iterable[Position | str],
    *,
    depth: str = DEFAULT_DEPTH,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: bool = True,
    progress: bool = True,
) -> "pd.DataFrame":
    """A row for each position or ID, in order: the first row of its `hint`, and the equities of its cube decision.

    Figures are those of the player who decides, which for a pending double is the one who answers. A position that
    cannot be priced has missing values, and the reason in `declined`. A Series keeps its index.
    """
    import pandas as pd

    from bgtools.tables.frames import to_frame

    search = thorough(depth_named(depth))
    if isinstance(positions, pd.DataFrame):
        raise BgtoolsError('evaluate takes one column of a table, such as table["xgid"]')
    if isinstance(positions, str) or not isinstance(positions, Iterable):
        positions = [positions]
    asked = [_asked(given) for given in positions]
    distinct = dict.fromkeys(one.question for one in asked if isinstance(one.question, Question))
    verdicts = _verdicts(list(distinct), search, Workers(jobs, scheduler), cache=cache, progress=progress)
    frame = to_frame(EvaluationRow, [_row(one, verdicts) for one in asked])
    return frame.set_axis(positions.index) if isinstance(positions, pd.Series) else frame
