"""Trains the small network that ranks plays, on bgsage's values of the plays in games that bgsage plays against itself.

    python -m scripts.train_ranker bgtools/analysis/engines/ranker.npz

It is seeded, and takes about seven minutes of one core. New weights need a new SEARCH_VERSION.
"""

import argparse
import math
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bgbot_cpp
import bgsage
import numpy as np
from numpy.typing import NDArray

from bgtools.analysis.engines.protocol import pack
from bgtools.rules.board import CHECKERS, VARIANT_STARTS

Array = NDArray[Any]

SLOTS, FIRST, SECOND, CHANCES = 28, 128, 32, 5
LEAK = 0.1  # of the second layer; with plain ReLUs it dies early
KEPT, COMPARED = 12, 6  # plays of one roll: those stored, and those drawn from them for a step
MOST_VALUED = 80
GROUPS_A_STEP = 128
RATE, TEMPERATURE, REGRESSION = 0.003, 0.04, 1.0
# What each chance is worth for money, at double match point, and where gammons count for one player alone.
SCORES = np.array([[2, 1, 1, -1, -1]] * 3 + [[2, 0, 0, 0, 0], [2, 2, 0, 0, 0], [2, 0, 0, -2, 0]], np.float32)

# The inputs of a slot, by its count from -15 to 15: at least 1 to 5 checkers and the excess, for each sign.
_ONE_SIGN = np.array(
    [[*(n >= k for k in range(1, 6)), max(n - 5, 0) / 2] for n in range(-CHECKERS, CHECKERS + 1)], np.float32
)
INPUTS = np.hstack([_ONE_SIGN, _ONE_SIGN[::-1]])


def choices(seed: int) -> Iterator[list[tuple[list[int], list[float]]]]:
    """Plays of one roll with their chances, best first. Spells of wild play lead to back games and other rare kinds."""
    dice, weights, database = random.Random(seed), bgsage.default_weights(), bgbot_cpp.BearoffDB()
    database.load(bgsage.weights.bearoff_db_path())
    networks = bgbot_cpp.create_strategy(weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list)
    evaluate = bgbot_cpp.BearoffStrategy(networks, database).evaluate_board
    while True:
        board = pack(VARIANT_STARTS["nackgammon" if dice.random() < 0.15 else "backgammon"])
        wild_turns, turn = dice.choice([0, 0, 0, 6, 16, 30]), 0
        while not bgbot_cpp.check_game_over(board):
            plays = bgbot_cpp.possible_moves(board, dice.randint(1, 6), dice.randint(1, 6)) or [board]
            if len(plays) > 1:
                plays = dice.sample(plays, min(len(plays), MOST_VALUED))
                valued = sorted(((evaluate(play, play), play) for play in plays), key=lambda pair: -pair[0]["equity"])
                kept = valued[:COMPARED] + dice.sample(valued[COMPARED:], max(0, min(len(plays), KEPT) - COMPARED))
                yield [(play, value["probs"]) for value, play in (kept * KEPT)[:KEPT]]
                is_wild = turn < wild_turns and turn % 2
                plays = [dice.choice(valued if is_wild else valued[: 3 if dice.random() < 0.1 else 1])[1]]
            board, turn = bgbot_cpp.flip_board(plays[0]), turn + 1


def labelled(groups: int, seed: int) -> tuple[Array, Array]:
    """Boards as the kernel holds them, and their chances."""
    boards, chances = np.zeros((groups, KEPT, SLOTS), np.int8), np.zeros((groups, KEPT, CHANCES), np.float32)
    for row, plays in zip(range(groups), choices(seed), strict=False):
        boards[row, :, :26], chances[row] = zip(*plays, strict=True)
    boards[..., 26] = CHECKERS - boards[..., 1:26].clip(min=0).sum(axis=-1)
    boards[..., 27] = CHECKERS + boards[..., 1:25].clip(max=0).sum(axis=-1) - boards[..., 0]
    return boards, chances


def _preferences(chances: Array, worth: Array) -> Array:
    equities = (chances * worth).sum(axis=-1, keepdims=True) / TEMPERATURE
    shares: Array = np.exp(equities - equities.max(axis=1, keepdims=True))
    shares /= shares.sum(axis=1, keepdims=True)
    return shares


def gradients(layers: list[Array], boards: Array, true: Array, worth: Array) -> list[Array]:
    """Of the cross-entropy of the choice within each group of plays, plus that of the chances themselves."""
    w1, b1, w2, b2, w3, b3 = layers
    inputs = INPUTS.take(boards + CHECKERS, axis=0).reshape(-1, len(w1))
    first = np.maximum(inputs @ w1 + b1, 0)
    summed = first @ w2 + b2
    slope = np.where(summed > 0, np.float32(1), np.float32(LEAK))
    second = summed * slope
    chances = (1 / (1 + np.exp(-(second @ w3 + b3).clip(-20, 20)))).reshape(true.shape)
    ranking = (_preferences(chances, worth) - _preferences(true, worth)) * worth / TEMPERATURE
    d3 = (ranking * chances * (1 - chances) + REGRESSION * (chances - true)).reshape(-1, CHANCES)
    d2 = d3 @ w3.T * slope
    d1 = d2 @ w2.T * (first > 0)
    return [inputs.T @ d1, d1.sum(axis=0), first.T @ d2, d2.sum(axis=0), second.T @ d3, d3.sum(axis=0)]


def train(boards: Array, chances: Array, epochs: int, seed: int) -> Iterator[list[Array]]:
    """The layers after each epoch of Adam, whose rate falls to nothing along a cosine."""
    draw = np.random.default_rng(seed)
    layers: list[Array] = []
    for size, width, spread in ((SLOTS * INPUTS.shape[1], FIRST, 0.1), (FIRST, SECOND, 0.1), (SECOND, CHANCES, 0.02)):
        layers += [draw.normal(0, spread, (size, width)).astype(np.float32), np.zeros(width, np.float32)]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = len(boards) // GROUPS_A_STEP
    for epoch in range(epochs):
        order = draw.permutation(len(boards))[: steps * GROUPS_A_STEP].reshape(steps, GROUPS_A_STEP, 1)
        for step, groups in enumerate(order, epoch * steps + 1):
            plays = [0, *(1 + draw.permutation(KEPT - 1)[: COMPARED - 1])]
            worth = SCORES[draw.integers(len(SCORES), size=groups.shape)]
            rate = RATE * min(step / 500, 1) * (1 + math.cos(math.pi * step / (epochs * steps))) / 2
            slopes = gradients(layers, boards[groups, plays], chances[groups, plays], worth)
            for layer, mean, square, slope in zip(layers, means, squares, slopes, strict=True):
                slope += 1e-12  # keeps the means of unused inputs from becoming subnormal, which is slow
                mean += 0.1 * (slope - mean)
                square += 0.005 * (slope * slope - square)
                layer -= rate * mean / (np.sqrt(square) + 1e-4)
        yield layers


def save(layers: list[Array], path: Path) -> None:
    """The first layer becomes a table of what each slot adds to its units, by the slot's count."""
    w1, b1, w2, b2, w3, b3 = layers
    shares = INPUTS @ w1.reshape(SLOTS, -1, FIRST)
    shares[0] += b1
    np.savez_compressed(path, shares=shares.astype(np.float16), second=w2.T, second_bias=b2, last=w3.T, last_bias=b3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--groups", type=int, default=700_000)
    parser.add_argument("--epochs", type=int, default=14)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for epoch, layers in enumerate(train(*labelled(options.groups, options.seed), options.epochs, options.seed), 1):
        save(layers, options.output)
        print(f"epoch {epoch} of {options.epochs}", flush=True)


if __name__ == "__main__":
    main()
