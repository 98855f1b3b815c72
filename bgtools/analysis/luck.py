"""The luck of a roll: the equity after its best play, less the mean of that over all rolls."""

from statistics import fmean
from typing import TYPE_CHECKING

from bgtools.analysis.depths import Look
from bgtools.rules.plays import ROLLS, Dice, higher_first, ways

if TYPE_CHECKING:
    from bgtools.analysis.outlook import Outlook

_OPENING_ROLLS = [dice for dice in ROLLS if ways(dice) > 1]


def luck(outlook: "Outlook", dice: Dice, plies: int, *, is_opening: bool) -> float:
    if is_opening:  # either player might have won the roll, and it is never a double
        theirs = outlook.at(outlook.situation._replace(side=1 - outlook.situation.side))
        mean = (fmean(outlook.after(_OPENING_ROLLS, plies)) - fmean(theirs.after(_OPENING_ROLLS, plies))) / 2
    else:
        mean = outlook.no_double(Look(plies + 1)).equity
    return outlook.after([higher_first(dice)], plies)[0] - mean
