"""Names what went wrong in a priced error, without the engine. The first rule that fits decides."""

from enum import StrEnum

from bgtools.coach.features import ANCHORS, KEY_POINTS, Features, features
from bgtools.model.priced import Priced, PricedCube
from bgtools.model.verdicts import Chances, Grade
from bgtools.notation.plays import parse_play
from bgtools.rules.board import Board, is_race
from bgtools.rules.plays import move_as_written

CLEARLY_MORE_SHOTS = 4
_CLEARLY_MORE_GAMMONS = 0.01


class Mistake(StrEnum):
    MISSED_HIT = "missed hit"
    NEEDLESS_HIT = "needless hit"
    WRONG_HIT = "wrong hit"
    BROKE_ANCHOR = "broke the anchor"
    MISSED_ANCHOR = "missed anchor"
    RAN_TOO_SOON = "ran too soon"
    STAYED_TOO_LONG = "stayed too long"
    BROKE_POINT = "broke a point"
    MISSED_POINT = "missed point"
    TOO_BOLD = "too bold"
    TOO_SAFE = "too safe"
    MISSED_SPLIT = "missed split"
    NEEDLESS_SPLIT = "needless split"
    BURIED_CHECKERS = "buried checkers"
    RISKED_GAMMON = "risked the gammon"
    SLOW_BEAR_OFF = "slow bear-off"
    # The rest are the cube errors that `Grade.error` names.
    MISSED_DOUBLE = "missed double"
    MISSED_CASH = "missed cash"
    EARLY_DOUBLE = "early double"
    TOO_GOOD = "too good to double"
    WRONG_TAKE = "wrong take"
    WRONG_PASS = "wrong pass"
    MISSED_BEAVER = "missed beaver"
    WRONG_BEAVER = "wrong beaver"


CUBE_ERRORS = tuple(Mistake)[tuple(Mistake).index(Mistake.MISSED_DOUBLE) :]


def _rank(points: list[int], by_value: tuple[int, ...]) -> int:
    """The place in `by_value` of the most valuable of these points; lower is better."""
    return min(map(by_value.index, points), default=len(by_value))


def _about_hitting(played: Features, best: Features) -> Mistake | None:
    if len(played.hits) != len(best.hits):
        return Mistake.MISSED_HIT if len(played.hits) < len(best.hits) else Mistake.NEEDLESS_HIT
    return Mistake.WRONG_HIT if played.hits != best.hits else None


def _about_staying(before: Board, played: Features, best: Features) -> Mistake | None:
    if played.has_contact != best.has_contact:
        return Mistake.STAYED_TOO_LONG if played.has_contact else Mistake.RAN_TOO_SOON
    if _rank(best.anchors, ANCHORS) < _rank(played.anchors, ANCHORS):
        return Mistake.BROKE_ANCHOR if before.mover[best.anchors[0]] > 1 else Mistake.MISSED_ANCHOR
    return None


def _about_points(before: Board, played: Features, best: Features) -> Mistake | None:
    only_best = [point for point in best.points if point not in played.points]
    only_played = [point for point in played.points if point not in best.points]
    if _rank(only_best, KEY_POINTS) < _rank(only_played, KEY_POINTS):
        return Mistake.BROKE_POINT if before.mover[only_best[0]] > 1 else Mistake.MISSED_POINT
    return None


def _about_placing(before: Board, played: Features, best: Features) -> Mistake | None:
    if len(played.back) != len(best.back):
        return Mistake.STAYED_TOO_LONG if len(played.back) > len(best.back) else Mistake.RAN_TOO_SOON
    if played.is_split != best.is_split and not features(before, before).is_split:
        return Mistake.NEEDLESS_SPLIT if played.is_split else Mistake.MISSED_SPLIT
    if abs(played.shots - best.shots) >= CLEARLY_MORE_SHOTS:
        return Mistake.TOO_BOLD if played.shots > best.shots else Mistake.TOO_SAFE
    return Mistake.BURIED_CHECKERS if played.deep > best.deep and best.pips_to_home and not best.off else None


def play_mistake(
    before: Board,
    played: Board,
    best: Board,
    played_chances: Chances | None = None,
    best_chances: Chances | None = None,
) -> Mistake | None:
    """The name of what the play got wrong, or None where nothing stands out. All is seen by the mover."""
    made, right = features(before, played), features(before, best)
    if not is_race(before) and (
        mistake := _about_hitting(made, right)
        or _about_staying(before, made, right)
        or _about_points(before, made, right)
        or _about_placing(before, made, right)
    ):
        return mistake
    if played_chances and best_chances:
        gammons, wins = played_chances.lose_gammon - best_chances.lose_gammon, best_chances.win - played_chances.win
        if gammons >= max(_CLEARLY_MORE_GAMMONS, 2 * wins):  # a win is worth two gammons
            return Mistake.RISKED_GAMMON
    return Mistake.SLOW_BEAR_OFF if made.off < right.off else None


def board_after(before: Board, play: str) -> Board | None:
    """The board that a play leaves, given the play as a verdict spells it."""
    return move_as_written(before, parse_play(play))


def cube_mistake(grade: Grade) -> Mistake | None:
    return Mistake(grade.error) if grade.error else None


def mistake_of(decision: Priced) -> Mistake | None:
    """The name of the decision's mistake; None unless it is an error, and one thing stands out."""
    if not decision.grade or not decision.situation:
        return None
    if isinstance(decision, PricedCube):
        return decision.choice and cube_mistake(decision.choice)
    if not (made := next((candidate for candidate in decision.candidates if candidate.played), None)):
        return None
    before, right = decision.situation.board, decision.candidates[0]
    played, best = board_after(before, made.play), board_after(before, right.play)
    return play_mistake(before, played, best, made.chances, right.chances) if played and best else None
