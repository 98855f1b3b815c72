"""The compiled kernel, held to the plain rules and to bgsage."""

import os
import random
import shutil
import subprocess
import sys

import bgbot_cpp
import numpy as np
import pytest

from bgtools.analysis.engines import engine
from bgtools.analysis.engines.lookahead import DICE, EVERY_PLAY, LAST_ROLL, REPLY, as_rows, turned
from bgtools.analysis.engines.pricer import HERE
from bgtools.analysis.engines.protocol import pack
from bgtools.rules.board import BAR, CHECKERS, START, has_finished, make_board
from bgtools.rules.plays import ROLLS, legal_plays
from bgtools.rules.stakes import CENTRED, LEFT, RIGHT, Cube, Situation, Stakes
from tests.support import CLUB, ROOT


def lookahead(stakes=None, cube=CENTRED):
    return engine().lookahead(Situation(START, LEFT, None, cube, stakes or Stakes()))


def scattered(draw):
    """Any board at all: blocked, on the bar, bearing off with contact, or down to a last checker."""
    mover, opponent = {}, {}
    for side, other in ((mover, opponent), (opponent, mover)):
        top = draw.choice([2, 6, 7, 12, BAR, BAR])
        points = [point for point in range(1, top + 1) if BAR - point not in other] or [BAR]
        for point in draw.choices(points, k=draw.choice([1, 2, 4, CHECKERS, CHECKERS])):
            side[point] = side.get(point, 0) + 1
    return make_board(mover, opponent)


@pytest.fixture(scope="module")
def played():
    """The boards of a few games between sensible players."""
    draw, boards = random.Random(1), [START]
    while len(boards) < 200:
        play = engine().plays(Situation(boards[-1], LEFT, None, CENTRED, Stakes()), dice := draw.choice(ROLLS))[0]
        after = next(board for board in legal_plays(boards[-1], dice) if pack(board) == play.board)
        boards.append(START if has_finished(after.mover) else after.flipped())
    return as_rows([*map(pack, boards)])


def test_the_kernel_finds_each_legal_play_once():
    draw = random.Random(0)
    for board in (scattered(draw) for _ in range(150)):
        plays, counts = lookahead().leaders(as_rows([pack(board)]), LEFT, HERE, DICE, EVERY_PLAY)
        for dice, found in zip(ROLLS, np.split(plays, counts.cumsum()), strict=False):
            assert sorted(found.tolist()) == sorted(as_rows([*map(pack, legal_plays(board, dice))]).tolist())


def test_a_turned_board_is_the_opponents_view():
    boards = [scattered(random.Random(seed)) for seed in range(50)]
    assert (turned(as_rows([*map(pack, boards)])) == as_rows([pack(board.flipped()) for board in boards])).all()


@pytest.mark.parametrize("stakes", [Stakes(), Stakes(1), Stakes(7, (5, 6), True), Stakes(7, (6, 5), True)])
def test_the_leaders_hold_nearly_the_best_play_at_every_score(played, stakes):
    boards, places = played[::4], HERE.repeat(len(played[::4]))
    every, replies, last = (
        lookahead(stakes).best_plays(boards, LEFT, places, DICE, breadth)[1][:, 6].mean()
        for breadth in (EVERY_PLAY._replace(width=300), REPLY, LAST_ROLL)
    )
    assert (0 <= every - replies < 0.002, 0 < every - last < 0.007) == (True, True)


@pytest.mark.parametrize(
    ("stakes", "cube"),
    [
        (Stakes(), CENTRED),
        (Stakes(jacoby=True), CENTRED),
        (Stakes(), Cube(2, LEFT)),
        (Stakes(11, (2, 0)), CENTRED),
        (Stakes(7, (5, 3)), CENTRED),
        (Stakes(7, (4, 2)), Cube(2, RIGHT)),
        (Stakes(7, (6, 3), True), CENTRED),
    ],
)
def test_the_cube_is_allowed_for_as_bgsage_does(played, stakes, cube):
    owners = bgbot_cpp.CubeOwner
    owner = {None: owners.CENTERED, LEFT: owners.PLAYER, RIGHT: owners.OPPONENT}[cube.owner]
    rules = (stakes.away(LEFT), stakes.away(RIGHT), stakes.crawford, stakes.jacoby)
    for board, figures in zip(played[:, :26].tolist(), lookahead(stakes, cube).bare(played, LEFT), strict=True):
        efficiency = bgbot_cpp.cube_efficiency(figures[:5], bgbot_cpp.is_race(board), *bgbot_cpp.pip_counts(board))
        theirs = bgbot_cpp.cl2cf(figures[:5], cube.value if stakes.length else 1, owner, efficiency, *rules)
        assert figures[6] == pytest.approx(theirs, abs=0.002)


def test_a_value_does_not_depend_on_the_batch_that_it_is_in(played):
    boards = played[10:16]
    together = lookahead().rolling(boards, LEFT, HERE.repeat(len(boards)), 2)
    assert together.tolist() == [lookahead().rolling(board[None], LEFT, HERE, 2)[0].tolist() for board in boards]


def test_a_play_that_wins_is_worth_its_result_at_any_depth():
    situation = Situation(make_board({1: 2}, {6: 15}), LEFT, None, CENTRED, Stakes())
    won = engine().best_plays(situation, [(2, 1)])
    assert [engine().price(situation, won, plies)[0].equity for plies in (1, 2, 3)] == pytest.approx([2, 2, 2])


def test_the_audit_does_not_load_numba():
    code = f"import sys, bgtools.cli; bgtools.load({str(CLUB)!r}, jobs=1).findings; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="numba finds the user's cache by XDG_CACHE_HOME only on Linux")
def test_processes_that_start_together_compile_once_where_the_package_cannot_be_written_to(tmp_path):
    shutil.copy(ROOT / "bgtools/analysis/engines/kernel.py", tmp_path)
    (tmp_path / "__pycache__").touch()  # in the way of the folder, even for an administrator
    settings = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "home"), "NUMBA_CACHE_DIR": ""}
    command = [sys.executable, "-c", "import kernel; kernel.load()"]
    both = [subprocess.Popen(command, cwd=tmp_path, env=settings, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    assert sorted(process.communicate()[1][:9] for process in both) == ["", "compiling"]
    assert [process.returncode for process in both] == [0, 0]
