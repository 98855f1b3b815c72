"""Tests against known chances, exact where samples are small, and Holm's correction."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

ALPHA = 0.05
_POWER = 0.8
_EXACT_BELOW_VARIANCE = 200
_EXACT_BELOW_ROLLS = 300
_FEWEST_FOR_NORMAL = 50
_SMALLEST_EXPECTED_COUNT = 10
_SIMULATIONS = 50_000

Numbers = NDArray[np.float64]


class TestResult(NamedTuple):
    """One test's outcome. `observed` and `expected` are means per trial, or in a chi-square test the statistic's."""

    n: int
    observed: float | None = None
    expected: float | None = None
    p: float | None = None
    standard_error: float | None = None
    interval: tuple[float, float] | tuple[None, None] = (None, None)  # at 95%, around `observed`


def _normal_p(excess: float, variance: float) -> float:
    return float(2 * special.ndtr(-abs(excess) / np.sqrt(variance)))


def _exact_p(distribution: Numbers, total: int) -> float:
    return float(min(1.0, 2 * min(distribution[: total + 1].sum(), distribution[total:].sum())))


def _binomial(n: int, chance: float) -> Numbers:
    k = np.arange(n + 1)
    ways = special.gammaln(n + 1) - special.gammaln(k + 1) - special.gammaln(n - k + 1)
    return np.asarray(np.exp(ways + k * np.log(chance) + (n - k) * np.log1p(-chance)))


def _rate_interval(total: int, n: int) -> tuple[float, float]:
    """Clopper and Pearson's interval of a rate, which agrees with the exact p-value."""
    low = special.betaincinv(total, n - total + 1, ALPHA / 2) if total else 0.0
    high = special.betaincinv(total + 1, n - total, 1 - ALPHA / 2) if total < n else 1.0
    return float(low), float(high)


def _with_normal_interval(n: int, observed: float, expected: float, p: float, standard_error: float) -> TestResult:
    margin = float(special.ndtri(1 - ALPHA / 2) * standard_error)
    return TestResult(n, observed, expected, p, standard_error, (observed - margin, observed + margin))


def rate_test(successes: NDArray[np.bool_], chances: Numbers) -> TestResult:
    """Test the number of successes against the trials' chances, each of which was fixed before the throw."""
    n, total, variance = len(chances), int(successes.sum()), float((chances * (1 - chances)).sum())
    if not n:
        return TestResult(0)
    if variance < _EXACT_BELOW_VARIANCE:
        distribution = np.ones(1)
        for chance, count in zip(*np.unique(chances, return_counts=True), strict=True):
            distribution = np.convolve(distribution, _binomial(int(count), float(chance)))
        p = _exact_p(distribution, total)
    else:
        p = _normal_p(total - chances.sum(), variance)
    return TestResult(n, total / n, float(chances.mean()), p, np.sqrt(variance) / n, _rate_interval(total, n))


def moments_of(distribution: Numbers) -> tuple[float, float]:
    """The mean and variance of a distribution over 0, 1, 2 and so on."""
    values = np.arange(len(distribution))
    mean = float(values @ distribution)
    return mean, float((values - mean) ** 2 @ distribution)


def mean_test(values: NDArray[np.int64], distribution: Numbers) -> TestResult:
    n, (mean, variance) = len(values), moments_of(distribution)
    if not n:
        return TestResult(0)
    if n < _EXACT_BELOW_ROLLS:
        of_sum = np.ones(1)
        for _ in range(n):
            of_sum = np.convolve(of_sum, distribution)
        p = _exact_p(of_sum, int(values.sum()))
    else:
        p = _normal_p(values.sum() - n * mean, n * variance)
    return _with_normal_interval(n, float(values.mean()), mean, p, np.sqrt(variance / n))


def correlation_test(earlier: NDArray[np.int64], later: NDArray[np.int64], distribution: Numbers) -> TestResult:
    """Test whether the slope of each value on the one before it is zero."""
    mean, variance = moments_of(distribution)
    spread = float(((earlier - mean) ** 2).sum())
    if len(later) < _FEWEST_FOR_NORMAL:
        return TestResult(len(later))
    product = float((earlier - mean) @ (later - mean))
    p = _normal_p(product, variance * spread)
    return _with_normal_interval(len(later), product / spread, 0.0, p, np.sqrt(variance / spread))


def shares_test(counts: NDArray[np.int64], shares: Numbers) -> TestResult:
    """Test counts against their shares by chi-square, with a simulated tail where a cell expects too few."""
    n, degrees = int(counts.sum()), len(shares) - 1
    if not n:
        return TestResult(0)
    expected = n * shares
    statistic = float(((counts - expected) ** 2 / expected).sum())
    if expected.min() >= _SMALLEST_EXPECTED_COUNT:
        return TestResult(n, statistic, degrees, float(special.chdtrc(degrees, statistic)))
    simulated = np.random.default_rng(0).multinomial(n, shares, _SIMULATIONS)
    as_extreme = (((simulated - expected) ** 2 / expected).sum(axis=1) >= statistic - 1e-9).sum()
    return TestResult(n, statistic, degrees, (1 + int(as_extreme)) / (1 + _SIMULATIONS))


def holm(p_values: list[float]) -> list[float]:
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(p_values))
    adjusted[order] = np.minimum(1, np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1)))
    return [float(p) for p in adjusted]


def detectable_bias(standard_error: float, family: int) -> float:
    """The smallest bias that would raise an alarm four times in five."""
    return float((special.ndtri(1 - ALPHA / family / 2) + special.ndtri(_POWER)) * standard_error)
