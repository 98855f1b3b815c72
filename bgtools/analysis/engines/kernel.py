"""The compiled inner loops: generating plays, ranking them with the small network, and allowing for the cube.

A board is a row of SLOTS counts: a `Packed` board, then the checkers that the mover and the opponent have off.
Single elements are indexed throughout, since slices compile slowly and count references as they run.
"""

import logging
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from numba.core import event
from numpy.typing import NDArray

Boards = NDArray[np.int8]
Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

SLOTS, THEIR_BAR, BAR, OFF, THEIR_OFF = 28, 0, 25, 26, 27
CHECKERS, HOME_TOP = 15, 6
FIRST_LAYER, SECOND_LAYER, CHANCES, LEAK = 128, 32, 5, 0.1
MOST_PLAYS = 3060  # a double moves four of fifteen checkers, perhaps the same ones
_CONTACT_EFFICIENCY = 0.68  # of the cube; this and the figures for races are bgsage's
_KEYS = np.random.default_rng(0).integers(2**63, size=SLOTS)  # tell boards apart, as a weighted sum of their slots
_TAKEN = -1e9  # below any score
_OPTIONS = {"fastmath": True, "error_model": "numpy"}
_log = logging.getLogger(__name__)


def _compiled(function: Function) -> Any:
    try:
        return numba.njit(function, cache=True, **_OPTIONS)
    except RuntimeError:  # neither the package's folder nor the user's cache can be written to
        return numba.njit(function, **_OPTIONS)


def _inner(function: Function) -> Function:
    """Compiles a function that only compiled code calls, without the wrappers that are slow to compile."""
    return cast(Function, numba.njit(function, no_cpython_wrapper=True, no_cfunc_wrapper=True, **_OPTIONS))


@_inner
def _copy(source: Boards, row: int, target: Boards, place: int) -> None:
    for slot in range(SLOTS):
        target[place, slot] = source[row, slot]


@_inner
def _play_die(plays: Boards, tops: Array, first: int, end: int, count: int, die: int, is_double: bool) -> int:
    """Writes what the plays from `first` to `end` lead to from row `count` on, and returns the next free row.

    Equal dice commute, so they are played from the rear: `tops` has the point that each play last moved from.
    """
    for row in range(first, end):
        last = BAR
        while last and plays[row, last] <= 0:
            last -= 1
        if not last:  # the game is won, which counts as playing every die
            _copy(plays, row, plays, count)
            count += 1
        for start in range(min(last, tops[row]), BAR - 1 if last == BAR else 0, -1):
            target = start - die
            is_open = plays[row, target] >= -1 if target > 0 else last <= HOME_TOP and start == min(die, last)
            if plays[row, start] > 0 and is_open:
                _copy(plays, row, plays, count)
                target = target if target > 0 else OFF
                if plays[count, target] < 0:
                    plays[count, target] = 0
                    plays[count, THEIR_BAR] += 1
                plays[count, start] -= 1
                plays[count, target] += 1
                tops[count] = start if is_double else BAR
                count += 1
    return count


@_inner
def _generate(plays: Boards, tops: Array, root: int, high: int, low: int) -> tuple[int, int]:
    """The range of rows that holds the legal plays of the board in row `root`, some perhaps twice."""
    first, end, is_double = root, root + 1, high == low
    if plays[root, THEIR_OFF] == CHECKERS:
        return first, end
    if is_double:
        for _ in range(4):
            further = _play_die(plays, tops, first, end, end, high, is_double)
            if further > end:
                first, end = end, further
        return first, end
    highs = _play_die(plays, tops, first, end, end, high, is_double)
    lows = _play_die(plays, tops, first, end, highs, low, is_double)
    both = _play_die(plays, tops, end, highs, lows, low, is_double)
    both = _play_die(plays, tops, highs, lows, both, high, is_double)
    if both > lows:
        return lows, both
    return (end, highs) if highs > end else (highs, lows) if lows > highs else (first, end)


@_inner
def _drop_repeats(plays: Boards, first: int, end: int, keys: Array) -> int:
    """Keeps one of each board in this range of rows, and returns its new end."""
    count = first
    for row in range(first, end):
        key = 0
        for slot in range(SLOTS):
            key += plays[row, slot] * _KEYS[slot]
        other = first
        while other < count and keys[other] != key:
            other += 1
        if other == count:
            _copy(plays, row, plays, count)
            keys[count] = key
            count += 1
    return count


@_inner
def _score(plays: Boards, row: int, worth: Array, board: int, network: tuple[Array, ...], sums: Array) -> float:
    """The small network's equity. `sums[0]` is its first layer for row 0, from which a play differs in few slots."""
    shares, second, second_bias, last, last_bias = network
    for unit in range(FIRST_LAYER):
        sums[1, unit] = sums[0, unit]
    for slot in range(SLOTS):
        old, new = plays[0, slot] + CHECKERS, plays[row, slot] + CHECKERS
        if old != new:
            for unit in range(FIRST_LAYER):
                sums[1, unit] += shares[slot, new, unit] - shares[slot, old, unit]
    for unit in range(FIRST_LAYER):
        sums[2, unit] = max(sums[1, unit], np.float32(0))
    for unit in range(0, SECOND_LAYER, 4):  # four at a time share each signal that is fetched
        a = b = c = d = np.float32(0)
        for source in range(FIRST_LAYER):
            a += second[unit, source] * sums[2, source]
            b += second[unit + 1, source] * sums[2, source]
            c += second[unit + 2, source] * sums[2, source]
            d += second[unit + 3, source] * sums[2, source]
        sums[3, unit], sums[3, unit + 1], sums[3, unit + 2], sums[3, unit + 3] = a, b, c, d
    for unit in range(SECOND_LAYER):
        total = sums[3, unit] + second_bias[unit]
        sums[3, unit] = max(total, np.float32(LEAK) * total)
    equity = 0.0
    for chance in range(CHANCES):
        total = last_bias[chance]
        for source in range(SECOND_LAYER):
            total += last[chance, source] * sums[3, source]
        equity += worth[board, chance] / (1 + (1 - total / 1024) ** 1024)  # a sigmoid, without a slow call of exp
    return equity


@_compiled
def find_leaders(
    boards: Boards, rolls: Array, worth: Array, network: tuple[Array, ...], width: int, window: float, found: Boards
) -> Array:
    """Fills `found` with the likeliest plays of each board for each of its rolls, and returns how many each has.

    They come best first: at most `width`, within `window` of the best. `worth` has each board's value of each chance.
    """
    plays, tops = np.empty((2 * MOST_PLAYS, SLOTS), np.int8), np.empty(2 * MOST_PLAYS, np.int64)
    scores, sums = np.empty(2 * MOST_PLAYS, np.float64), np.empty((4, FIRST_LAYER), np.float32)
    counts, shares, filled = np.empty((len(boards), rolls.shape[1]), np.int64), network[0], 0
    root: Any = np.int64(0)  # for a plain 0, numba would compile each function that takes it once more
    for board in range(len(boards)):
        _copy(boards, board, plays, root)
        for unit in range(FIRST_LAYER):
            sums[0, unit] = 0
        for slot in range(SLOTS):
            for unit in range(FIRST_LAYER):
                sums[0, unit] += shares[slot, boards[board, slot] + CHECKERS, unit]
        for roll in range(rolls.shape[1]):
            tops[root] = BAR
            first, end = _generate(plays, tops, root, rolls[board, roll, 0], rolls[board, roll, 1])
            end = _drop_repeats(plays, first, end, tops)
            for row in range(first, end):
                scores[row] = _score(plays, row, worth, board, network, sums) if end - first > 1 else 0.0
            kept, least = 0, _TAKEN
            while kept < min(width, end - first):
                best = first
                for row in range(first, end):
                    best = row if scores[row] > scores[best] else best
                least = max(least, scores[best] - window)
                if scores[best] < least:
                    break
                _copy(plays, best, found, filled + kept)
                scores[best] = _TAKEN
                kept += 1
            counts[board, roll] = kept
            filled += kept
    return counts


@_inner
def _efficiency(boards: Boards, row: int) -> float:
    own_last, other_last, pips = 0, BAR, 0
    for point in range(1, BAR + 1):
        count = boards[row, point]
        pips += count * point if count > 0 else count * (point - BAR)
        own_last = point if count > 0 else own_last
        other_last = min(point, other_last) if count < 0 else other_last
    if own_last > other_last or boards[row, THEIR_BAR]:
        return _CONTACT_EFFICIENCY
    return min(max(0.55 + 0.00125 * pips / 2, 0.6), 0.7)


@_inner
def _between(x: float, x0: float, y0: float, x1: float, y1: float) -> float:
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0) if abs(x1 - x0) > 1e-9 else y1


@_compiled
def cubeful(boards: Boards, chances: Array, wins: Array, taken: Array, factor: int, side: int) -> Array:
    """The equities of `side`, who has just moved, at each of the `Cubes`, if the opponent rolls without doubling.

    By Janowski's method, they lie between those of a dead cube and of one that is always turned at the take point.
    """
    places = wins.shape[1]
    equities = np.empty((len(boards), places), np.float64)
    # For each player: a win's mean worth, and the winning chance and the equity at which that player ends the game.
    mean, point, ending = np.empty((2, places)), np.empty((2, places)), np.empty((2, places))
    for row in range(len(boards)):
        win = chances[row, 0]
        for player in range(2):
            share, column = (win, 1) if player == side else (1 - win, 3)
            gammons = min(chances[row, column] / share, 1.0) if share > 1e-7 else 0.0
            backgammons = min(chances[row, column + 1] / share, gammons) if share > 1e-7 else 0.0
            for place in range(places):
                single, gammon = wins[player, place, 0], wins[player, place, 1]
                extra = gammons * (gammon - single) + backgammons * (wins[player, place, 2] - gammon)
                mean[player, place] = ending[player, place] = single + extra
                point[player, place] = 1.0
        for _ in range(1 if factor == 1 else 4):  # money's cubes lead to one another, so their points must converge
            for place in range(places - 1, 0, -1):
                for player in range(2):
                    after, other, cash = taken[player, place], 1 - player, wins[player, place, 0]
                    if after >= 0:
                        low, high = -factor * ending[other, after], factor * mean[player, after]
                        point[player, place] = _between(cash, low, 1 - point[other, after], high, 1.0)
                        ending[player, place] = cash
        efficiency, other = _efficiency(boards, row), 1 - side
        for place in range(places):
            take_point, cash_point = 1 - point[other, place], point[side, place]
            if win < take_point:
                live = _between(win, 0.0, -mean[other, place], take_point, -ending[other, place])
            elif win > cash_point:
                live = _between(win, cash_point, ending[side, place], 1.0, mean[side, place])
            else:
                live = _between(win, take_point, -ending[other, place], cash_point, ending[side, place])
            dead = win * mean[side, place] - (1 - win) * mean[other, place]
            equities[row, place] = dead + efficiency * (live - dead)
    return equities


class _Announcer(event.Listener):  # type: ignore[misc]
    """Logs a message when numba starts to compile, and so not when it loads from its cache."""

    def __init__(self, message: str) -> None:
        self.unsaid = [message]

    def on_start(self, _: object) -> None:
        if self.unsaid:
            _log.warning(self.unsaid.pop())

    def on_end(self, _: object) -> None:
        pass


def load() -> None:
    """Compiles the kernel, or loads it from numba's cache. Of workers that start together, one compiles."""
    network = "Tuple((f4[:,:,::1], f4[:,::1], f4[::1], f4[:,::1], f4[::1]))"
    folder = find_leaders.stats.cache_path
    lock = FileLock(Path(folder, "kernel.lock")) if folder else nullcontext()
    when = "once" if folder else "on every run, until NUMBA_CACHE_DIR names a folder that can be written to"
    announcer = _Announcer(f"compiling the search; this takes some seconds, and is done {when}")
    with lock, event.install_listener("numba:compile", announcer):
        find_leaders.compile(f"(i1[:,::1], i8[:,:,::1], f8[:,::1], {network}, i8, f8, i1[:,::1])")
        cubeful.compile("(i1[:,::1], f8[:,::1], f8[:,:,::1], i8[:,::1], i8, i8)")
