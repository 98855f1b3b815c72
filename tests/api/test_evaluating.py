import pandas as pd
import pytest

from bgtools import BgtoolsError, Position, evaluate
from bgtools.analysis import pricing
from bgtools.base.parallel.executors import Executor, Failure
from bgtools.rules.plays import ROLLS, ways

BOARD = "XGID=-a--B-DBC---cC--ac-e-b--A-"
TO_PLAY, TO_DOUBLE, TO_ANSWER = (f"{BOARD}:0:0:1:{dice}:2:1:0:7:10" for dice in ("52", "00", "D"))
NO_CUBE = {
    "the opponent's cube": f"{BOARD}:1:-1:1:00:0:0:0:0:10",
    "Crawford": f"{BOARD}:0:0:1:00:2:6:1:7:10",
    "dead cube": f"{BOARD}:0:0:1:00:6:2:0:7:10",
}
CHANCES = ["win", "win_gammon", "win_backgammon", "lose_gammon", "lose_backgammon"]
CUBE = ["no_double", "double_take", "double_pass"]


def quick(positions, **options):
    return evaluate(positions, depth="quick", **{"jobs": 1} | options)


@pytest.mark.parametrize("xgid", [TO_PLAY, TO_DOUBLE, TO_ANSWER, NO_CUBE["Crawford"]])
def test_a_row_is_the_first_of_the_hint(xgid):
    row, hint = quick(xgid).iloc[0], Position(xgid).hint("quick").iloc[0]
    figures = ["equity", "plies", *CHANCES]
    assert [row["xgid"], row["best"], *row[figures]] == [xgid, hint["action"], *hint[figures]]


def test_a_pending_double_is_seen_by_the_player_who_answers():
    doubler, taker, mover = (row for _, row in quick([TO_DOUBLE, TO_ANSWER, TO_PLAY]).iterrows())
    assert list(taker[CUBE]) == [-equity for equity in doubler[CUBE]]
    assert (taker["equity"], taker["win"]) == pytest.approx((max(taker["double_take"], -1), 1 - doubler["win"]))
    assert mover[CUBE].isna().all()


@pytest.mark.parametrize("xgid", NO_CUBE.values(), ids=NO_CUBE)
def test_with_no_cube_to_offer_a_position_is_worth_the_mean_of_its_rolls(xgid):
    row = quick(xgid).iloc[0]
    rolled = quick(xgid.replace(":00:", f":{high}{low}:") for high, low in ROLLS)
    weights = [ways(dice) / 36 for dice in ROLLS]
    assert (row["best"], row[CUBE].isna().all()) == ("roll", True)
    assert row["equity"] == pytest.approx((rolled["equity"] * weights).sum(), abs=0.02)
    assert row["win"] == pytest.approx((rolled["win"] * weights).sum(), abs=0.01)


def test_a_position_without_a_price_says_why_and_costs_the_others_nothing():
    declined = {
        f"{BOARD}:0:0:1:00:0:0:0:99:10": "match equity table",
        f"{BOARD}:0:0:1:D:6:2:0:7:10": "the cube is dead",
        "XGID=nonsense": "cannot be read",
        None: "not known",
    }
    table = quick([*declined, TO_PLAY])
    assert all(reason in given for reason, given in zip(declined.values(), table["declined"], strict=False))
    assert list(table["equity"].isna()) == list(table["declined"].notna()) == [True] * 4 + [False]


def test_a_crash_is_a_reason(monkeypatch):
    monkeypatch.setattr(
        Executor, "map", lambda _, function, tasks, *more: ((task, Failure("killed")) for task in tasks)
    )
    assert list(quick(TO_PLAY, cache=False)["declined"]) == ["the engine crashed"]


def test_equal_positions_are_priced_once_and_each_is_cached(empty_cache, monkeypatch):
    asked, answer = [], pricing.answer
    monkeypatch.setattr(pricing, "answer", lambda question, depth: asked.append(question) or answer(question, depth))
    start = "XGID=-b----E-C---eE---c-e----B-:0:0:{}:0:0:0:0:10"
    same = [start.format("1:31"), Position(start.format("-1:13")), Position(start.format("1:31")).gnu_id]
    assert (list(quick(same)["best"]), len(asked)) == (["8/5 6/5"] * 3, 1)
    quick([TO_PLAY, same[1]])
    assert len(asked) == 2
    quick(TO_PLAY, cache=False)
    assert len(asked) == 3


def test_several_cores_give_the_same_table():
    positions = [TO_PLAY, TO_ANSWER, TO_DOUBLE]
    pd.testing.assert_frame_equal(quick(positions, jobs=2, cache=False), quick(positions))


def test_a_series_keeps_its_index_and_no_positions_keep_the_columns():
    table = quick(pd.Series([TO_PLAY, None], index=[7, 3], dtype="string"))
    assert (list(table.index), list(table["best"].isna())) == ([7, 3], [False, True])
    assert quick([]).dtypes.equals(table.dtypes)


@pytest.mark.parametrize("wrong", [3, [TO_PLAY, 3], [[TO_PLAY]], pd.DataFrame({"xgid": [TO_PLAY]})])
def test_what_is_no_position_is_refused(wrong):
    with pytest.raises(BgtoolsError, match="evaluate takes"):
        quick(wrong)
