import random
from itertools import product

import pytest

from benchmarks.claims import RECOUNTS, false_claims, false_cube_claims
from bgtools import BgtoolsError, Position
from bgtools.coach.explaining.boards import ComparedPlay, advantages
from bgtools.coach.explaining.cube_reasons import cube_reasons
from bgtools.coach.explaining.play_reasons import play_reasons
from bgtools.coach.mistakes import board_after, play_mistake
from bgtools.coach.theory import take_points
from bgtools.model.verdicts import Candidate, Chances, CubeVerdict
from bgtools.rules.board import START, make_board
from bgtools.rules.stakes import CENTRED, LEFT, Situation, Stakes

OPENING = Position.start().roll(3, 1)
HOLDING = {13: 4, 8: 3, 6: 5, 5: 3}
BLITZ = Position("XGID=-bBa--D-C---bD--Ad-e----aA:0:0:1:00:0:0:0:5:10")


def situation(board, dice=None, stakes=Stakes()):  # noqa: B008
    return Situation(board, LEFT, dice, CENTRED, stakes)


def position(mover, opponent, dice=None):
    return Position._of(situation(make_board(mover, opponent), dice))


def candidate(play, chances=None):
    return Candidate(play, 0.0, chances, 1, False)


def assert_replies_average_to_the_equities(explanation):
    replies = explanation.replies
    assert (len(replies), replies["weight"].sum()) == (21, 36)
    for column in ("best_equity", "played_equity"):
        mean = (replies[column] * replies["weight"]).sum() / 36
        assert mean == pytest.approx(explanation.comparison[column][0], abs=0.002)


@pytest.mark.parametrize(
    ("board", "played", "best", "mistake"),
    [
        (START, "24/20", "8/5 6/5", "missed point"),
        (START, "13/9 13/10", "24/21 13/9", "missed split"),
        (START, "13/4", "13/8 13/9", "too bold"),
        (make_board({24: 2, 13: 5}, {7: 1, 6: 5}), "13/7 13/12", "24/18* 13/12", "missed hit"),
        (make_board({20: 2, 13: 3}, HOLDING | {5: 0}), "20/13", "13/6", "broke the anchor"),
        (make_board({6: 3, 2: 2}, {6: 3}), "6/4 6/5", "2/off 6/5", "slow bear-off"),
        (make_board({12: 3, 6: 2}, {6: 3}), "12/9", "12/10 12/11", None),
    ],
)
def test_a_mistake_is_named_from_the_boards(board, played, best, mistake):
    assert play_mistake(board, board_after(board, played), board_after(board, best)) == mistake


def test_every_claim_about_the_board_survives_a_recount():
    chance, measures = random.Random(3), set()
    for _ in range(2):
        now = Position.start()
        while not now.is_over:
            plays = now.roll(chance.randint(1, 6), chance.randint(1, 6)).legal_plays()
            plays.sort(key=lambda play: len(play.after.board.opposing.blots) + 3 * chance.random())
            if len(plays) > 1:
                names, board = (plays[0], chance.choice(plays[1:])), now._situation.board
                boards = [play.after._situation.board.flipped() for play in names]
                for reason in advantages(
                    *(ComparedPlay(name, board, after) for name, after in zip(names, boards, strict=True))
                ):
                    measures.add(reason.measure)
                    assert false_claims(reason, board, *boards, names) == [], reason
            now = plays[0].after
    assert len(measures) > len(RECOUNTS) / 2


def test_the_recount_notices_a_false_claim():
    names = ("8/5 6/5", "24/20")
    boards = [board_after(START, play) for play in names]
    reason = play_reasons(situation(START), candidate(names[1]), candidate(names[0]))[0]
    assert reason.text.startswith("8/5 6/5 makes the 5 point: ") and not false_claims(reason, START, *boards, names)
    changed = (reason.text.replace(*words) for words in (("makes", "gives up"), ("2-point", "3-point")))
    for false in (reason._replace(about=(4,)), *(reason._replace(text=text) for text in changed)):
        assert false_claims(false, START, *boards, names)


def test_gammons_are_a_reason_only_where_they_count():
    played, best = candidate("24/20", Chances(0.5, 0.1, 0, 0.1, 0)), candidate("8/5 6/5", Chances(0.52, 0.2, 0, 0.1, 0))

    def chances(stakes):
        reasons = play_reasons(situation(START, stakes=stakes), played, best)
        return [reason.measure for reason in reasons if reason.measure in Chances._fields]

    assert (chances(Stakes()), chances(Stakes(1))) == (["win_gammon"], ["win"])


@pytest.mark.parametrize("stakes", [Stakes(), Stakes(7), Stakes(7, (5, 3)), Stakes(7, (5, 6))])
@pytest.mark.parametrize("wins", [0.1, 0.24, 0.28, 0.62])
@pytest.mark.parametrize("double_take", [0.3, 1.2])
def test_a_take_point_is_one_of_the_theory_and_bears_out_the_verdict(stakes, wins, double_take):
    verdict = CubeVerdict(0.7, double_take, 1.0, Chances(1 - wins, 0.1, 0, 0, 0), 2)
    offered = situation(START, stakes=stakes)._replace(offered=True)
    (reason,) = (reason for reason in cube_reasons(offered, verdict) if reason.measure in ("take point", "answer"))
    assert (reason.best > reason.played) == (double_take < 1)
    assert false_cube_claims(reason, START, double_take < 1) == []
    if reason.measure == "take point":
        assert reason.played in take_points(stakes, 1 - LEFT, 1, verdict.chances.flipped())


def test_perfect_redoubles_never_raise_a_take_point():
    for away, other, gammons in product(range(2, 12), range(2, 12), (0, 0.1, 0.25)):
        points = take_points(Stakes(11, (11 - away, 11 - other)), LEFT, 1, Chances(0.3, gammons, 0, 0.1, 0))
        assert points.live <= points.dead


def answer_to(verdict, stakes=Stakes()):  # noqa: B008
    return " ".join(r.text for r in cube_reasons(situation(START, stakes=stakes)._replace(offered=True), verdict))


def test_a_take_worth_a_pass_is_not_called_a_pass():
    assert "are worth the same" in answer_to(CubeVerdict(0.9, 1.0002, 1.0, Chances(0.79, 0, 0, 0, 0), 2))


def test_a_right_beaver_is_explained_as_a_beaver():
    text = answer_to(CubeVerdict(0.1, -0.17, 1.0, Chances(0.52, 0, 0, 0, 0), 2), Stakes(beavers=True))
    assert "the favourite: a take is worth +0.170, and a beaver doubles that to +0.340" in text


def test_the_race_is_given_only_where_it_speaks_for_the_right_action():
    leading = situation(make_board({24: 2, 8: 6, 6: 7}, {24: 2, 13: 5, 8: 3, 6: 5}))
    for double_take, is_given in ((0.9, True), (0.1, False)):
        reasons = cube_reasons(leading, CubeVerdict(0.5, double_take, 1.0, None, 2))
        assert any("leads the race" in reason.text for reason in reasons) == is_given


def test_pointing_on_the_bar_point_counts_as_an_attack():
    why = Position("XGID=--C-aBB-C-a-bD-b---d-c-b-A:0:0:1:61:5:4:0:7:10", ("Ada", "{Bo}")).explain("bar/24 13/7")
    attacks = why.reasons.set_index("measure").loc["attacks"]
    assert attacks["best_value"] == 4 and "{Bo}, with 11 checkers in the zone" in attacks["text"]  # 63, 33 and 66


def test_the_replies_that_make_a_play_lose_are_named():
    why = Position("XGID=-aaB--D-B---dD---d-cb-A-AA:0:0:1:11:0:0:0:5:10").explain("bar/24 22/21 6/5(2)")
    threat = why.reasons.set_index("measure").loc["threat"]
    assert {"22", "44", "42"} <= set(threat["about"].split()) and "point on the blot on the 21 point" in threat["text"]


def test_closing_the_board_is_said_once():
    board = make_board({13: 2, 7: 2, 6: 2, 5: 1, 4: 2, 3: 2, 2: 2, 1: 2}, {25: 1, 6: 14})
    reasons = play_reasons(situation(board), candidate("13/11 13/12"), candidate("13/12 7/5"))
    assert "closes the board" in reasons[0].text
    assert not any("in a row" in reason.text or "makes the" in reason.text for reason in reasons)


def test_a_play_that_is_right_only_at_the_score_says_so():
    at_score = Position("XGID=-aa---F-D---dD---c-d--b-A-:1:1:-1:21:2:1:0:3:10")
    for_money = at_score.at(length=0).advice().best
    text = repr(at_score.explain(for_money))
    assert f"for money {for_money} would be better, but at 2-away to 1-away, this game decides the match" in text
    assert "score" not in repr(at_score.at(length=0).explain(depth="quick"))


def test_a_tie_goes_to_the_play_that_is_best_without_the_cube():
    lost = Position("XGID=---BCCC-AA-B-----aacccbb--:0:0:1:62:0:0:0:0:10")
    hint = lost.hint("quick", play="9/1")
    assert hint["win"][0] == hint["win"].max() and not hint["played"][0]
    why = lost.explain("9/1", depth="quick")
    assert why.comparison["played"][0] == "9/1" and '"double, pass" after either' in repr(why)


@pytest.mark.parametrize(
    ("subject", "play"),
    [
        (OPENING, "24/20"),
        (OPENING.at(length=5, score=(4, 1), crawford=False), "24/20"),  # doubled and taken
        (position({13: 2, 6: 13}, {3: 8, 2: 7}, (2, 1)), "6/3"),  # doubled and passed
        (position({6: 1, 3: 1, 1: 1}, {4: 1, 2: 2}, (2, 1)), "6/3"),  # solved
        (position({6: 1, 1: 1}, {1: 15}, (6, 1)), "6/5 5/off"),  # the best play ends the game
        (position({25: 1, 6: 14}, dict.fromkeys(range(1, 7), 2), (2, 1)), None),  # a dance
        (BLITZ, "double"),
        (BLITZ.double(), "pass"),
        (Position.start().at(beavers=True), "take"),
    ],
)
def test_the_replies_average_to_the_equities(subject, play):
    assert_replies_average_to_the_equities(subject.explain(play, depth="quick"))


def test_a_play_is_priced_as_a_hint_prices_it():
    hint, explanation = OPENING.hint("quick", play="24/20").set_index("action"), OPENING.explain("24/20", depth="quick")
    row = explanation.comparison.iloc[0]
    assert (row["best"], row["mistake"]) == ("8/5 6/5", "missed point")
    assert row["loss"] == pytest.approx(hint["loss"]["24/20"], abs=1e-5)
    assert explanation.race.empty and explanation.scores.empty


def test_the_best_play_is_set_against_the_next_best():
    assert "That was played. Next best: " in repr(OPENING.explain("8/5 6/5", depth="quick"))


def test_equal_plays_get_no_reason():
    reasons = position({6: 2, 5: 2}, {1: 1}, (2, 1)).explain(depth="quick").reasons
    assert list(reasons["text"]) == ['The two plays are equal, as O has "double, pass" after either.']


def test_on_the_last_roll_every_winning_roll_loses_the_market():
    explanation = position({5: 1, 2: 1}, {1: 1}).explain("no double", depth="quick")
    reasons = explanation.reasons.set_index("measure")
    assert reasons["best_value"]["market losers"] == pytest.approx(19 / 36, abs=1e-6)
    assert explanation.comparison[["best", "mistake", "exact"]].iloc[0].tolist() == ["double", "missed double", True]
    assert explanation.race["pips"].tolist() == [7, 1]
    assert_replies_average_to_the_equities(explanation)


def test_the_map_of_scores_agrees_with_the_position_at_that_score():
    race = position({6: 1, 5: 1, 2: 1}, {6: 1, 5: 1, 4: 1})
    scores = race.explain(depth="quick").scores
    assert scores["actual"].tolist() == scores["away"].isna().tolist() and scores["actual"].sum() == 1
    scores = scores.dropna(subset="away").set_index(["away", "opponent_away"])
    for away in ((2, 5), (5, 2)):
        hint = race.at(length=5, score=(5 - away[0], 5 - away[1])).hint("quick").set_index("action")
        assert scores["double_take"][away] == hint["equity"]["double, take"]


@pytest.mark.parametrize(
    ("subject", "play", "message"),
    [
        (OPENING, "24/18", "illegal"),
        (BLITZ, "8/5 6/5", "no dice to play here"),
        (BLITZ, "beaver", "the actions are no double, double, take and pass"),
        (BLITZ.double().take(), None, "cannot double"),
        (BLITZ.double().drop(), None, "the game is over"),
    ],
)
def test_what_cannot_be_explained_says_why(subject, play, message):
    with pytest.raises(BgtoolsError, match=message):
        subject.explain(play, depth="quick")


def test_a_point_that_is_still_to_be_cleared_is_no_merit():
    paying = Position("XGID=-CDbDB----B-------abbbbbb-:1:-1:1:32:0:0:0:7:10")._situation
    names = ("10/5", "4/2 4/1")
    reasons = play_reasons(paying, candidate(names[1]), candidate(names[0]))
    assert reasons[0].text.startswith("10/5 starts to clear the 10 point, the rearmost, and pays now")
    assert false_claims(reasons[0], paying.board, *(board_after(paying.board, play) for play in names), names) == []
    assert not any(reason.measure == "points" for reason in reasons)


def test_a_cube_is_explained_with_the_figures_of_its_hint():
    position = Position("XGID=-a----EaC---eE---c-e----B-:0:0:1:00:0:1:0:3:10")
    why, hint = position.explain("double"), position.hint().set_index("action")["equity"]
    figures = why.comparison.loc[0, ["best_equity", "played_equity"]].tolist()
    assert figures == pytest.approx([hint["no double"], hint["double, take"]], abs=1e-6)
    assert "short rollout" in repr(why) and why.comparison["plies"].isna().all()
