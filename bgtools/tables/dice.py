"""The tables `tests` and `throws`, which `bgtools.dice` fills."""

from typing import TypedDict

from bgtools.tables.columns import (
    Chance,
    Count,
    Measured,
)


class DiceTestRow(TypedDict):
    """A row for each [dice test](methods.md#dice-tests) of each player."""

    player: str
    """Whose rolls were tested; `(all)` for everybody's."""
    test: str
    """The test's name."""
    n: int
    """How many rolls or occasions it had."""
    observed: Measured | None
    """The rate or mean that was found; in a chi-square test, the statistic."""
    expected: Measured | None
    """What fair dice would give; in a chi-square test, the degrees of freedom."""
    p: Chance | None
    """How often fair dice stray this far."""
    p_adjusted: Chance | None
    """The same, allowing for the number of tests."""
    low: Measured | None
    """The lower end of the 95% interval of `observed`."""
    high: Measured | None
    """Its upper end."""
    detectable: Measured | None
    """The smallest bias that would raise an alarm four times in five."""
    alarm: bool
    """`p_adjusted` is below 0.05."""
    question: str
    """What the test asks, in words."""


class ThrowRow(TypedDict):
    """A row for each of the 21 rolls of each player. Opening rolls are left out."""

    player: str
    high: int
    """The higher die."""
    low: int
    """The lower die."""
    count: int
    """How often it was rolled."""
    expected: Count
    """How often fair dice would roll it."""
