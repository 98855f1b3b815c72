"""The family of dice tests, run for everybody together and for each player."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bgtools.base.names import known_name
from bgtools.rules.plays import CHANCES_OF_ROLLS, ROLLS
from bgtools.stats.dice import significance
from bgtools.stats.dice.significance import TestResult, correlation_test, mean_test, rate_test, shares_test
from bgtools.stats.dice.throws import FIELDS, MatchThrows
from bgtools.tables.dice import DiceTestRow, ThrowRow

EVERYBODY = "(all)"
# Every test added to the family blunts the others, so in a crowd only regulars get their own.
_FEW_PLAYERS = 20
_REGULAR_ROLLS = 500

QUESTIONS = {
    "faces": "Does each face come up equally often?",
    "rolls": "Does each of the 21 rolls come up as often as it should?",
    "opening rolls": "Are the 15 opening rolls equally common?",
    "doubles": "Is one roll in six a double?",
    "pips": "Is the average roll 8.17 pips?",
    "runs of doubles": "Is a player's double followed by another too often?",
    "repeats": "Does a roll repeat the one before it too often?",
    "serial pips": "Does the size of a roll depend on the one before it?",
    "entering": "Do checkers enter from the bar as often as the open points allow?",
    "shots": "Are shots hit as often as they should be?",
    "doubles in races": "Do doubles come too often once contact is broken?",
    "pips when ahead": "Does the leader in the race roll normally?",
    "pips when behind": "Does the trailer in the race roll normally?",
}
PIP_TESTS = frozenset({"pips", "pips when ahead", "pips when behind"})

Throws = NDArray[np.void]
_LAYOUT = np.dtype([(name, np.uint8) for name in FIELDS])
_SHARES = np.array(CHANCES_OF_ROLLS)
_MIXED = np.array([high != low for high, low in ROLLS])


def _pips(high: NDArray[np.uint8], low: NDArray[np.uint8]) -> NDArray[np.int64]:
    return np.asarray((high.astype(np.int64) + low) * (1 + (high == low)))


_PIP_CHANCES = np.bincount(_pips(*np.array(ROLLS, dtype=np.uint8).T), _SHARES).astype(np.float64)


def _roll_counts(throws: Throws) -> NDArray[np.int64]:
    high, low = throws["high"].astype(np.int64), throws["low"]
    return np.bincount(high * (high - 1) // 2 + low - 1, minlength=len(ROLLS))


def _doubles_test(throws: Throws) -> TestResult:
    return rate_test(throws["high"] == throws["low"], np.full(len(throws), 1 / 6))


def _chance_test(throws: Throws, chance: str, success: str) -> TestResult:
    trials = throws[(throws[chance] > 0) & (throws[chance] < 36)]
    return rate_test(trials[success] > 0, trials[chance] / 36)


def _outcomes(everything: Throws) -> dict[str, TestResult]:
    openings, throws = everything[everything["opening"] > 0], everything[everything["opening"] == 0]
    pips, later = _pips(throws["high"], throws["low"]), throws[throws["previous_high"] > 0]
    before = later["previous_high"], later["previous_low"]
    faces = np.bincount(np.concatenate([throws["high"], throws["low"]]), minlength=7)[1:]
    return {
        "faces": shares_test(faces, np.full(6, 1 / 6)),
        "rolls": shares_test(_roll_counts(throws), _SHARES),
        "opening rolls": shares_test(_roll_counts(openings)[_MIXED], np.full(15, 1 / 15)),
        "doubles": _doubles_test(throws),
        "pips": mean_test(pips, _PIP_CHANCES),
        "runs of doubles": _doubles_test(throws[throws["follows_own_double"] > 0]),
        "repeats": rate_test(
            (later["high"] == before[0]) & (later["low"] == before[1]), np.where(before[0] == before[1], 1, 2) / 36
        ),
        "serial pips": correlation_test(_pips(*before), _pips(later["high"], later["low"]), _PIP_CHANCES),
        "entering": _chance_test(throws, "entry_chance", "entered"),
        "shots": _chance_test(throws, "shot_chance", "could_hit"),
        "doubles in races": _doubles_test(throws[throws["race"] > 0]),
        "pips when ahead": mean_test(pips[throws["ahead"] > 0], _PIP_CHANCES),
        "pips when behind": mean_test(pips[throws["behind"] > 0], _PIP_CHANCES),
    }


class Sample(NamedTuple):
    by_player: dict[str, Throws]
    matches: int
    duplicates: int  # matches left out as copies
    with_stock_dances: int  # matches left out for that


def gather(matches: list[MatchThrows], duplicates: int) -> Sample:
    tested = [match for match in matches if not match.has_stock_dances]
    parts: dict[str, list[Throws]] = {}
    for match in tested:
        throws = np.frombuffer(match.packed, _LAYOUT)
        for side, name in enumerate(match.names):
            parts.setdefault(name, []).append(throws[throws["side"] == side])
    by_player = {name: np.concatenate(part) for name, part in parts.items()}
    return Sample(by_player, len(tested), duplicates, len(matches) - len(tested))


def groups_to_test(sample: Sample, player: str | None) -> dict[str, Throws]:
    players = dict(sorted(sample.by_player.items(), key=lambda item: (-len(item[1]), item[0])))
    if player is not None:
        player = known_name(player, players)
        return {player: players[player]}
    tested = {
        name: throws
        for name, throws in players.items()
        if len(players) <= _FEW_PLAYERS or len(throws) >= _REGULAR_ROLLS
    }
    return {EVERYBODY: np.concatenate([np.empty(0, _LAYOUT), *players.values()])} | tested


def run_tests(groups: dict[str, Throws]) -> Iterator[DiceTestRow]:
    results = [(player, *test) for player, throws in groups.items() for test in _outcomes(throws).items()]
    p_values = [outcome.p for _, _, outcome in results if outcome.p is not None]
    adjusted = iter(significance.holm(p_values))
    for player, test, outcome in results:
        p_adjusted = None if outcome.p is None else next(adjusted)
        (low, high), error = outcome.interval, outcome.standard_error
        yield DiceTestRow(
            player=player,
            test=test,
            n=outcome.n,
            observed=outcome.observed,
            expected=outcome.expected,
            p=outcome.p,
            p_adjusted=p_adjusted,
            low=low,
            high=high,
            detectable=None if error is None else significance.detectable_bias(error, len(p_values)),
            alarm=p_adjusted is not None and p_adjusted < significance.ALPHA,
            question=QUESTIONS[test],
        )


def count_throws(groups: dict[str, Throws]) -> Iterator[ThrowRow]:
    for player, throws in groups.items():
        counts = _roll_counts(throws[throws["opening"] == 0])
        for (high, low), count, share in zip(ROLLS, counts, _SHARES, strict=True):
            yield ThrowRow(player=player, high=high, low=low, count=int(count), expected=float(share * counts.sum()))
