import datetime
import pickle
from random import Random

import pytest

import bgtools
from bgtools import BgtoolsError, Recorder, evaluate

PLAYERS = ("Ada", "Bo")
OPENED = [("roll", 3, 1), ("play", "8/5 6/5")]
# Ada closes her board on two checkers of Bo's.
CLOSING = "53 8/3 6/3, 21 24/23 6/4, 44 8/4(2) 6/2*(2), 66, 66 13/1*(2), 21, 44 13/5(2)"


def recorded(*calls, length=3, **options):
    recorder = Recorder(PLAYERS, length, **options)
    for name, *arguments in calls:
        getattr(recorder, name)(*arguments)
    return recorder


def course(match):
    games = [([(t.player, t.position, t.play) for t in game.turns], game.winner, game.points) for game in match.games]
    return match.players, match.length, match.score, games


def assert_legal_in_every_format(recorder):
    match = recorder.match
    assert match.score == recorder.score
    for copy in [match, *(bgtools.loads(match.dumps(name))[0] for name in ("mat", "sgf", "json"))]:
        assert [finding.message for finding in copy.findings if finding.severity == "fault"] == []
        assert course(copy) == course(match)


def closed_out():
    recorder = recorded()
    for turn in CLOSING.split(", "):
        recorder.roll(int(turn[0]), int(turn[1]))
        recorder.play(turn[2:])
    return recorder


@pytest.mark.parametrize(("dice", "starter"), [((3, 1), "Ada"), ((1, 3), "Bo")])
def test_the_higher_opening_die_starts(dice, starter):
    recorder = recorded(("roll", *dice))
    assert recorder.player == starter
    recorder.play("6/5, 8/5")
    assert [(turn.player, turn.play) for turn in recorder.match.games[0].turns] == [(starter, "8/5 6/5")]


@pytest.mark.parametrize(
    ("before", "call", "message"),
    [
        ([], ("roll", 2, 2), "cannot open with a double"),
        ([], ("roll", 7, 2), "1 to 6"),
        ([], ("roll", "3", 1), "whole number"),
        ([], ("roll", 3.0, 1), "whole number"),
        ([], ("play", "8/5 6/5"), "must be rolled"),
        ([], ("double",), "before the opening roll"),
        ([], ("resign",), "say who resigns"),
        ([], ("undo",), "nothing to undo"),
        (OPENED[:1], ("roll", 1, 3), "must be played first"),
        (OPENED[:1], ("play", "8/5"), "the 1 is left unplayed"),
        (OPENED[:1], ("play", ""), "can be played"),
        (OPENED[:1], ("play", "13/12 8/5"), "12 point is blocked"),
        (OPENED[:1], ("play", "pardon"), "cannot read"),
        (OPENED[:1], ("play", None), "a play is text"),
        (OPENED, ("play", ""), "leave the dice unrolled"),
        (OPENED, ("take",), "no double"),
        (OPENED, ("resign", "all"), "single game, a gammon or"),
        (OPENED, ("undo", 3), "0 to 2 steps"),
        (OPENED, ("undo", -1), "from 0 up"),
        ([*OPENED, ("double",)], ("beaver",), "money play"),
        ([*OPENED, ("double",)], ("roll", 2, 1), "answered first"),
        ([*OPENED, ("resign", "gammon"), *OPENED], ("double",), "Crawford"),
        ([*OPENED, ("resign", 3)], ("roll", 2, 1), "match is over"),
        ([*OPENED[:1], ("resign", 3)], ("play", "8/5"), "match is over"),
    ],
)
def test_an_illegal_call_names_the_rule_and_changes_nothing(before, call, message):
    recorder = recorded(*before)
    was = dict(vars(recorder))
    with pytest.raises(BgtoolsError, match=message):
        getattr(recorder, call[0])(*call[1:])
    assert vars(recorder) == was


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"players": names}, "two different names") for names in ("AB", ("Ada",), ("Ada", " Ada"), ("", "Bo"), None)),
        ({"length": -1}, "length"),
        ({"length": "3"}, "whole number"),
        ({"jacoby": True}, "money play"),
        ({"crawford": "off"}, "True or False"),
        ({"variant": "tavli"}, "not supported"),
        ({"date": "01/02/2025"}, "as a date"),
        ({"tags": {"jacoby": "On"}}, "cannot be a tag"),
        ({"tags": "club"}, "a dict"),
    ],
)
def test_bad_conditions_are_refused(options, message):
    with pytest.raises(BgtoolsError, match=message):
        Recorder(**{"players": PLAYERS, "length": 3} | options)


@pytest.mark.parametrize(
    "calls",
    [
        [],
        [("roll", 1, 3)],
        [*OPENED, ("roll", 6, 6)],
        [*OPENED, *OPENED, ("resign",)],
        [*OPENED, ("double",)],
        [*OPENED, ("double",), ("take",)],
        [*OPENED, ("double",), ("drop",)],
        [*OPENED, ("double",), ("beaver",)],
        [*OPENED, ("double",), ("beaver",), ("take",)],
        [*OPENED, ("double",), ("beaver",), ("drop",)],
        [*OPENED, ("double",), ("beaver",), ("beaver",), ("take",), ("resign",)],
        [*OPENED, ("roll", 6, 6), ("resign", "gammon"), ("roll", 1, 2)],
    ],
)
def test_a_match_is_legal_wherever_it_stops(calls):
    assert_legal_in_every_format(recorded(*calls, length=0, jacoby=True, beavers=any("beaver" in c for c in calls)))


def test_either_player_resigns_even_before_the_opening_roll():
    recorder = recorded(*OPENED, length=5)
    recorder.resign("gammon", player="Ada")
    recorder.resign(player="Bo")
    assert [(game.winner, game.points) for game in recorder.match.games] == [("Bo", 2), ("Ada", 1)]
    assert_legal_in_every_format(recorder)
    with pytest.raises(BgtoolsError, match="did you mean 'Ada'"):
        recorder.resign(player="ada")


def test_against_a_closed_board_a_player_may_roll_or_be_skipped():
    rolled, skipped = closed_out(), closed_out()
    rolled.roll(6, 5)
    with pytest.raises(BgtoolsError, match="skip this turn"):
        rolled.play("13/2")
    for recorder in (rolled, skipped):
        recorder.play("")
        assert_legal_in_every_format(recorder)
        recorder.roll(2, 1)
        recorder.play("13/10")
        assert_legal_in_every_format(recorder)
    assert rolled.position == skipped.position
    assert len(rolled.match.games[0].turns) == len(skipped.match.games[0].turns) + 1


@pytest.mark.parametrize("calls", [("double", "take", "skip"), ("skip", "double", "take"), ("skip", "double", "drop")])
def test_the_cube_is_turned_around_a_skipped_turn(calls):
    recorder = closed_out()
    for name in calls:
        recorder.play("") if name == "skip" else getattr(recorder, name)()
    assert_legal_in_every_format(recorder)
    recorder.roll(2, 1)
    recorder.play("13/10")
    assert_legal_in_every_format(recorder)


def test_undo_goes_back_from_the_end_across_games():
    calls = [*OPENED, ("double",), ("drop",), ("roll", 1, 2), ("resign", 3)]
    recorder = recorded(*calls)
    whole = recorder.match
    assert (recorder.finished, recorder.score) == (True, (3, 1))
    for made in reversed(range(len(calls))):
        recorder.undo()
        fresh = recorded(*calls[:made])
        assert (repr(recorder), recorder.position, recorder.match) == (repr(fresh), fresh.position, fresh.match)
    assert (recorder.finished, whole.score, len(whole.games)) == (False, (3, 1), 2)


def test_the_cube_stays_within_what_a_file_can_hold():
    with pytest.raises(BgtoolsError, match="the limit"):
        recorded(*OPENED, ("double",), *[("beaver",)] * 20, length=0, beavers=True)


def test_tags_are_kept_under_their_usual_names():
    match = recorded(*OPENED, event="Club night", date=datetime.date(2025, 3, 1), tags={"site": "Attic"}).match
    assert dict(match.tags) == {"Event": "Club night", "EventDate": "2025.03.01", "Site": "Attic"}


def test_a_recorder_is_pickled_printed_and_drawn():
    recorder = pickle.loads(pickle.dumps(recorded(*OPENED, ("double",))))
    assert repr(recorder) == "<Recorder: 'Ada' 0-0 'Bo' to 3, 'Ada' to take or drop>"
    recorder.drop()
    assert (recorder.score, "<svg" in recorder._repr_svg_()) == ((0, 1), True)


def test_a_pending_beaver_and_a_finished_game_have_no_price():
    beavered = recorded(*OPENED, ("double",), ("beaver",), length=0, beavers=True)
    table = evaluate([beavered.position, recorded(*OPENED, ("resign", 3)).position], depth="quick", jobs=1)
    assert list(table["declined"]) == ["answers to a beaver are not priced", "the game is over"]


@pytest.mark.parametrize("seed", range(8))
def test_whatever_the_recorder_accepts_the_audit_finds_legal(seed):
    random = Random(seed)
    conditions = [{}, {"crawford": False}, {"length": 0, "jacoby": True}, {"length": 5, "variant": "nackgammon"}]
    recorder = recorded(**conditions[seed % len(conditions)])
    for count in range(1, 1201):
        position = recorder.position
        play = random.choice(position.legal_plays()) if position.dice and not recorder.finished else ""
        dice = random.randint(1, 6), random.randint(1, 6)
        calls = [("roll", *dice), ("play", play), ("take",), ("drop",), ("undo",), ("double",), ("resign", dice[0])]
        name, *arguments = random.choices(calls, [60, 60, 20, 10, 3, 1, 0.5])[0]
        try:
            getattr(recorder, name)(*arguments)
        except BgtoolsError:
            assert recorder.position == position
        if count % 200 == 0 or recorder.finished:
            assert_legal_in_every_format(recorder)
        if recorder.finished:
            break


def test_an_illegal_play_that_stood_is_played_on_from():
    recorder = recorded(("roll", 3, 1))
    with pytest.raises(BgtoolsError, match="not there"):
        recorder.play("9/5", stood=True)
    recorder.play("8/5 6/4", stood=True)
    assert recorder.position.pips == (167, 162)
    assert [fault.stood for fault in bgtools.loads(recorder.match.dumps())[0].faults] == [True]
    assert Recorder.resume(recorder.match).position == recorder.position


def test_a_resumed_recorder_is_where_the_first_one_was():
    calls = [*OPENED, ("double",), ("drop",), ("roll", 1, 2), ("play", "13/10"), ("double",), ("take",), ("resign", 3)]
    whole = Recorder.resume(recorded(*calls).match)
    for made in reversed(range(len(calls))):
        first = recorded(*calls[:made])
        whole.undo()
        for other in (whole, Recorder.resume(first.match)):
            assert (repr(other), other.position, course(other.match)) == (
                repr(first),
                first.position,
                course(first.match),
            )


def test_a_game_with_a_fault_is_not_resumed():
    text = recorded(*OPENED).match.dumps().replace("6/5", "6/4")
    with pytest.raises(BgtoolsError, match="corrected"):
        Recorder.resume(bgtools.loads(text)[0])
