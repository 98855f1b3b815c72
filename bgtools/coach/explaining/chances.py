"""Wins against gammons, each weighed by what it is worth at the score."""

from bgtools.coach.explaining.reasons import Reason, largest_first
from bgtools.model.verdicts import Chances

_LEAST_EQUITY = 0.008
_LEAST_SHARE = 0.25  # of the largest difference
_PHRASES = {
    "win": "wins {} games",
    "win_gammon": "wins {} gammons",
    "win_backgammon": "wins {} backgammons",
    "lose_gammon": "loses {} gammons",
    "lose_backgammon": "loses {} backgammons",
}


def chance_reasons(name: str, best: Chances, played: Chances, worth: Chances) -> list[Reason]:
    """`name` is the best play's. A size is in equity without the cube."""
    reasons = []
    for (measure, phrase), own, other, per_chance in zip(_PHRASES.items(), best, played, worth, strict=True):
        size = (own - other) * per_chance
        claim = f"{name} {phrase.format('more' if own > other else 'fewer')}: {own:.1%} against {other:.1%}."
        reasons.append(Reason(measure, claim if size > 0 else f"Against that, {claim}", own, other, size=size))
    least = max(_LEAST_EQUITY, _LEAST_SHARE * max(abs(reason.size) for reason in reasons))
    return largest_first(reason for reason in reasons if abs(reason.size) >= least)
