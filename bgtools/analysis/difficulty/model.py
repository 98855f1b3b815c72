"""The fitted model, which is plain data in model.json, and how it turns a glance into an expected loss."""

import math
from collections.abc import Iterable
from functools import cache
from operator import mul
from pathlib import Path

import msgspec

from bgtools.analysis.difficulty.glance import PlayGlance

MODEL_FILE = Path(__file__).with_name("model.json")
_SMALL_LOSS = 0.001


def _dot(weights: Iterable[float], values: Iterable[float]) -> float:
    return float(sum(map(mul, weights, values)))


class Taste(msgspec.Struct, frozen=True):
    """Which plays appeal to people. Each is chosen in proportion to the exponential of its appeal."""

    layout: list[float]
    traits: list[list[float]]  # for each trait, a weight for each number of the setting

    def appeals(self, glance: PlayGlance) -> list[float]:
        weights = [_dot(by_setting, glance.setting) for by_setting in self.traits]
        return [_dot(self.layout, play.layout) + _dot(weights, play.traits) for play in glance.plays]

    def temptation(self, glance: PlayGlance) -> list[float]:
        """What the choice is likely to cost at 1-ply, and how likely the best play is."""
        appeals = self.appeals(glance)
        most = max(appeals)
        odds = [math.exp(appeal - most) for appeal in appeals]
        cost = _dot(odds, (play.gap for play in glance.plays)) / sum(odds)
        return [math.log(_SMALL_LOSS + cost), odds[0] / sum(odds)]


class Unit(msgspec.Struct, frozen=True):
    weights: list[float]
    bias: float
    output: float


class Network(msgspec.Struct, frozen=True):
    """One hidden layer, whose sum is the logarithm of the loss. It is bounded, however strange the position."""

    units: list[Unit]
    bias: float

    def expected_loss(self, numbers: list[float]) -> float:
        hidden = (unit.output * math.tanh(unit.bias + _dot(unit.weights, numbers)) for unit in self.units)
        return round(math.exp(self.bias + sum(hidden)), 6)


class Model(msgspec.Struct, frozen=True):
    version: int
    credit: str
    mean_loss: float  # of the collection's counted decisions
    taste: Taste
    play: Network
    double: Network
    answer: Network

    def expected_play_loss(self, glance: PlayGlance | None) -> float:
        return self.play.expected_loss(self.taste.temptation(glance) + glance.summary) if glance else 0.0


@cache
def model() -> Model:
    return msgspec.json.decode(MODEL_FILE.read_bytes(), type=Model)
