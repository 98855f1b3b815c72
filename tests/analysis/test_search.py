"""Where the search looks deeper, on an engine whose figures are made up."""

import math

import numpy as np
import pytest

from bgtools.analysis.depths import DEPTHS, PLAY_MOVES, Look
from bgtools.analysis.doubt import expected_change
from bgtools.analysis.engines.protocol import Evaluation
from bgtools.analysis.search import _price_cube, deepen
from bgtools.model.verdicts import CubeVerdict
from bgtools.rules.board import START
from bgtools.rules.stakes import CENTRED, LEFT, Situation, Stakes

MADE = [0]


class Scripted:
    """Each figure is given by ply, and the last one holds from there on. Play 0 is the one made."""

    situation = Situation(START, LEFT, None, CENTRED, Stakes())
    is_far_from_double = False

    def __init__(self, *scripts):
        self.scripts, self.looks = scripts, []

    def figure(self, number, look):
        self.looks.append(look)
        return self.scripts[number][: look.plies][-1]

    def price(self, board, look):
        return Evaluation(self.figure(board[0], look), board, None, look.plies)

    def cube(self, look):
        return CubeVerdict(self.figure(0, look), self.figure(1, look), 1.0, None, look.plies)

    def loss(self, depth):
        plays = sorted((self.price([n], Look(1)) for n in range(len(self.scripts))), reverse=True)
        plays = deepen(self, plays, MADE, DEPTHS[depth].stages)
        return plays[0].equity - next(play.equity for play in plays if play.board == MADE)


@pytest.mark.parametrize("lead", [-0.05, -0.01, 0.0, 0.01, 0.05])
def test_the_expected_change_is_that_of_a_lead_that_moves_either_way(lead):
    moved = lead + np.random.default_rng(0).laplace(scale=0.02 + 0.05 * abs(lead), size=200_000)
    changes = abs(np.maximum(0, -moved) - max(0, -lead))
    assert expected_change(lead, lead, 0.02) == pytest.approx(changes.mean(), rel=0.05)


def test_a_play_that_seems_right_can_be_convicted():
    assert Scripted([0.0], [-0.02, -0.02, 0.03]).loss("standard") == pytest.approx(0.03)


def test_a_play_that_seems_wrong_can_be_acquitted():
    assert Scripted([0.0], [0.02, 0.02, -0.03]).loss("standard") == 0


def test_a_blunder_takes_its_size_from_the_deeper_look():
    assert Scripted([0.0], [0.3, 0.3, 0.2]).loss("standard") == pytest.approx(0.2)


def test_a_rival_that_trails_at_first_can_become_the_best_play():
    assert Scripted([0.0], [0.01], [-0.07, 0.0, 0.05]).loss("standard") == pytest.approx(0.05)


@pytest.mark.parametrize(("rival", "plies"), [([-0.3], 1), ([-0.05], 2), ([0.05, -0.05], 3)])
def test_a_clear_lead_is_left_alone_unless_it_has_just_moved(rival, plies):
    engine = Scripted([0.0], rival)
    assert (engine.loss("standard"), max(engine.looks).plies) == (0, plies)


@pytest.mark.parametrize("depth", DEPTHS)
def test_every_look_of_a_depth_has_its_typical_move(depth):
    assert {stage.look for stage in DEPTHS[depth].stages} <= set(PLAY_MOVES)
    assert all(math.isfinite(doubt) for doubt in DEPTHS[depth].cube_doubts)


@pytest.mark.parametrize(
    ("action", "double_take", "last_look"),
    [
        ("double", [0.9], Look(2)),
        ("double", [0.66, 0.66, 0.65], Look(3)),
        ("double", [0.66, 0.66, 0.55], Look(3, batches=1)),
        ("pass", [0.85], Look(3, batches=1)),
        ("no double", [0.45], Look(2)),
        ("no double", [0.41], Look(3)),  # nearly too obvious to count
    ],
)
def test_a_cube_decision_is_looked_at_while_its_loss_or_its_counting_is_in_doubt(action, double_take, last_look):
    engine = Scripted([0.6], double_take)
    _price_cube(engine, action, DEPTHS["standard"])
    assert engine.looks[-1] == last_look
