"""The analysis that BGBlitz saves with a record."""

from bgtools.formats.bgblitz import schema
from bgtools.model.saved import SavedChances, SavedCube, SavedPlay, SavedRoll, if_analysed
from bgtools.rules.board import Board

_TOO_CLOSE_TO_DIVIDE = 1e-9


def _chances(of: schema.Evaluation) -> SavedChances | None:
    if of.my_wins is None:
        return None
    return of.my_wins, of.my_gammon, of.my_back_gammon, of.opp_gammon, of.opp_back_gammon


def saved_play(evaluation: schema.Evaluation | None, after: Board | None, plies: int | None) -> SavedPlay | None:
    if not evaluation or not after:
        return None
    cube = evaluation.cube_decision or schema.CubeDecision()
    equity = evaluation.emg if evaluation.has_emg else cube.eq_cube_ful
    return None if equity is None else SavedPlay(after, equity, _chances(evaluation), plies or None)


def saved_roll(record: schema.Record, candidates: list[SavedPlay]) -> SavedRoll:
    luck, error = record.luck or schema.Luck(), if_analysed(record.pr.checker_error if record.pr else None)
    stored = SavedRoll(luck.luck_plain if luck.mode == "Money" else luck.luck_weighted, candidates)
    stored.loss, stored.counted = None if error is None else abs(error), error is not None
    return stored


def _cube_counts(record: schema.Record | None) -> bool:
    return bool(record and record.pr and if_analysed(record.pr.cube_error) is not None)


def _worth_of_one(evaluation: schema.Evaluation, passed: float) -> float | None:
    """What a normalised equity of 1 adds. BGBlitz's table is its own, so it is found from two values on both scales."""
    if not evaluation.has_emg:
        return passed
    emg, worth = if_analysed(evaluation.emg), if_analysed(evaluation.match_equity)
    if emg is None or worth is None or abs(1 - emg) < _TOO_CLOSE_TO_DIVIDE:
        return None
    return (passed - worth) / (1 - emg)


def saved_cube(record: schema.Record, answer: schema.Record | None = None) -> SavedCube | None:
    if not (evaluation := record.equity) or not (cube := evaluation.cube_decision):
        return None
    stay, taken, passed = map(if_analysed, (cube.eq_no_double, cube.eq_double_take, cube.eq_double_pass))
    if stay is None or taken is None or passed is None or not (unit := _worth_of_one(evaluation, passed)):
        return None
    return SavedCube(
        1 + (stay - passed) / unit,
        1 + (taken - passed) / unit,
        1.0,
        chances=_chances(evaluation),
        plies=record.ply or None,
        counted=_cube_counts(record),
        answer_counted=_cube_counts(answer),
    )
