"""How much a deeper look may change the loss of a decision, upwards or downwards.

A `lead` is how far the action made is ahead of an alternative, so the loss is `max(0, -lead)`. A deeper look moves
the lead by an amount that is taken to follow a Laplace distribution, whose long tails fit the engine's surprises.
"""

import math

# Fitted on real decisions, and much the same at every look.
_OF_LAST_MOVE = 0.2
_OF_LEAD = 0.05


def chance_of_crossing(lead: float, move: float) -> float:
    """The chance that a lead changes sign, if it typically moves by `move`."""
    return math.exp(-abs(lead) / move) / 2


def expected_change(lead: float, lead_before: float, steady_move: float) -> float:
    """The mean size of the change in the loss. Large leads move further, as do those that moved at the last look."""
    move = steady_move + _OF_LAST_MOVE * abs(lead - lead_before) + _OF_LEAD * abs(lead)
    crossing = chance_of_crossing(lead, move)
    return move * (crossing if lead > 0 else 1 - crossing)


def threshold(doubt: float, steady_move: float) -> float:
    """The expected change for a steady lead of `doubt`."""
    return 0.0 if doubt == math.inf else expected_change(doubt, doubt, steady_move)
