"""Which decisions make a card, and what a card says."""

from dataclasses import replace

import pytest

import bgtools
from bgtools.coach.cards import asked, card_for
from bgtools.model.priced import STORED
from bgtools.model.verdicts import Verdict
from bgtools.notation.xgid import to_xgid
from bgtools.render.viewer.shapes import question
from tests.support import transcript


def priced(*lines):
    dataset = bgtools.loads(transcript(*lines)).analyze("quick", jobs=1)._dataset
    match = dataset.readable(dataset.keys[0])
    return match, match.games[0].decisions


def card(match, decision):
    return card_for(match, decision, asked(decision.situation))


def test_a_position_without_one_clear_answer_makes_no_card():
    match, (close,) = priced("1) 43: 6/2 6/3 |")
    assert card(match, close) is None


def test_the_closer_look_must_agree_with_the_analysis():
    match, (clear,) = priced("1) 31: 6/3 3/2 |")
    assert card(match, clear).rival.play == "6/2"
    reversed_verdict = clear.verdict._replace(candidates=clear.candidates[::-1])
    assert card(match, replace(clear, verdict=reversed_verdict)) is None


def test_a_stored_analysis_keeps_its_figures():
    match, (turn,) = priced("1) 31: 6/3 3/2 |")
    theirs = tuple(choice._replace(equity=choice.equity + 0.25) for choice in turn.candidates)
    made = card(
        match._replace(engine="XG", depth=STORED), replace(turn, verdict=turn.verdict._replace(candidates=theirs))
    )
    assert (made.choices, made.priced_by) == (list(theirs), "as XG priced it")


def test_a_cube_card_says_so_if_its_figures_are_from_a_rollout(monkeypatch):
    match, (_, double, _) = priced("1) 31: 8/5 6/5 | Doubles => 2", "2) Drops |")
    monkeypatch.setattr("bgtools.coach.cards.answer", lambda *_: Verdict(cube=double.verdict._replace(plies=None)))
    assert card(match, double).priced_by == "as the engine estimates by a short rollout"


@pytest.mark.parametrize(
    ("action", "best", "asks"), [("double", "no double", "Do you double?"), ("pass", "take", "You are doubled to 2.")]
)
def test_a_cube_card_seats_the_player_who_decides_at_the_bottom(action, best, asks):
    match, (_, *cubes) = priced("1) 31: 8/5 6/5 | Doubles => 2", "2) Drops |")
    made = card(match, next(cube for cube in cubes if cube.action == action))
    assert question(made.situation).startswith(asks)
    assert ([choice.play for choice in made.choices], made.rival.played) == ([best, action], True)
    assert to_xgid(made.situation).split(":")[3] == ("1" if action == "double" else "-1")
    assert "{" not in "".join(made.why_not(made.rival).reasons)
