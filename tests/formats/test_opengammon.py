import json

import gvformat
import pytest

import bgtools
from bgtools.base import limits
from bgtools.errors import ReadError
from bgtools.model.fingerprints import fingerprint
from tests.conftest import real_matches
from tests.support import audited, course_of, faults, random_transcript, transcript, write

WRITERS = {
    "gva": lambda document: json.dumps(document).encode(),
    "gvab": gvformat.write_gvab,
    "first gvab": gvformat.write_gvab_v1,
}
in_each_form = pytest.mark.parametrize("written", WRITERS.values(), ids=WRITERS)


def document(*plies, game=(), **fields):
    games = [{"game_index": 0, "winner": 255, "points_won": 0, "plies": list(plies), **dict(game)}]
    return {"match_length": 0, "player_white": "Ada", "player_black": "Bo", "games": games, **fields}


def three_one(*steps):
    return {
        "color": 1,
        "action_id": 2,
        "d1": 1,
        "d2": 3,
        "moves": [{"from": 25 - at, "pips": pips} for at, pips in steps],
    }


def analysed_document():
    chances = {"win": 0.55, "gammon_win": 0.17, "bg_win": 0.02, "gammon_loss": 0.12, "bg_loss": 0.01}
    best, made = three_one((8, 3), (6, 1)), three_one((13, 3), (10, 1))
    plays = [
        {"move": play["moves"], "equity": equity, "is_played": play is made, "eval": chances, "eval_level": "3ply"}
        for play, equity in ((best, 0.15), (made, -0.05))
    ]
    made["analysis"] = {"best_equity": 0.15, "equity_loss": 0.2, "decision": True, "alternatives": plays, "luck": 0.1}
    cube = {"no_double_equity": 0.1, "double_take_equity": -0.2, "double_pass_equity": 1.0, "decision": True}
    double, drop = {"color": 0, "action_id": 21, "analysis": cube}, {"color": 1, "action_id": 23, "analysis": cube}
    return document(made, double, drop, game={"winner": 1, "points_won": 1}, analysis_info={"model_id": "xg", "ply": 3})


ANALYSED = analysed_document()


def by_name(match):
    """What twins agree on, whoever sits where."""
    names = [name.replace("_", " ") for name in match.names]
    rolls = [[(names[t.side], sorted(t.dice), t.before, t.after, t.cube.value) for t in g.turns] for g in match.games]
    return rolls, dict(zip(names, match.score, strict=True)), fingerprint(match), [fault.code for fault in match.faults]


@in_each_form
def test_a_match_reads_like_its_transcript(written):
    text = random_transcript(3)
    assert by_name(audited(written(gvformat.mat_to_ogxm(text)))) == by_name(audited(text))


@pytest.mark.parametrize("form", ["gva", "gvab"])
def test_stored_analysis_is_used_and_labelled(tmp_path, form):
    analysis = bgtools.load(write(tmp_path / "named-wrongly.mat", WRITERS[form](ANALYSED))).analyze(stored=True)
    players = analysis.players.set_index("player")
    assert dict(players["pr"]) == pytest.approx({"Ada": 500 * (0.2 + 1.2) / 2, "Bo": 500 * 0.3})
    assert (analysis.files["format"][0], set(players["engine"])) == (form, {"OpenGammon (xg)"})
    assert (list(analysis.alternatives["plies"]), analysis.alternatives["win"][0]) == ([3, 3], 0.55)


@in_each_form
def test_our_own_replay_judges_the_plays(written):
    assert [fault.code for fault in faults(written(document(three_one((13, 5)))))] == ["illegal-play"]


def test_a_beaver_and_a_raccoon():
    cube = [{"color": color, "action_id": action} for color, action in ((0, 21), (1, 32), (0, 33))]
    reply = {"color": 0, "action_id": 2, "d1": 1, "d2": 3, "moves": [{"from": 8, "pips": 3}, {"from": 6, "pips": 1}]}
    match = audited(json.dumps(document(three_one((8, 3), (6, 1)), *cube, reply, beaver=True)))
    rows = ["1) 31: 8/5 6/5 | Doubles => 2", "2) Beavers => 4 | Raccoons => 8", "3) | 31: 8/5 6/5"]
    assert (course_of(match), match.faults) == (course_of(audited(transcript(*rows, length=0))), [])


def test_a_game_from_a_set_up_position_at_a_score():
    game = {"initial_board": [0, -1, *[0] * 17, 2, *[0] * 6], "initial_cube_value": 2, "initial_cube_owner": 1}
    match = audited(json.dumps(document(three_one((6, 3), (6, 1)), game=game, match_length=7, score_start=[2, 1])))
    (turn,) = match.games[0].turns
    assert (turn.before.mover[6], turn.before.opponent[1], turn.cube, match.score, match.faults) == (
        2,
        1,
        (2, 1),
        (2, 1),
        [],
    )


@in_each_form
def test_a_file_cut_anywhere_is_refused(written):
    data = written(ANALYSED)
    for size in range(60, len(data), 23):
        with pytest.raises(ReadError, match="truncated or damaged"):
            audited(data[:size])


@pytest.mark.parametrize(
    "wrong, cause",
    [
        (document(three_one((40, 1))), r"\$.games\[0\].plies\[0\].moves\[0\].from"),
        (document({"color": 0, "action_id": 2}), "game 1: .* no dice"),
        (document(variant=2), "'Hypergammon' is not supported"),
        (document(*[{"color": 0, "action_id": 21}] * (limits.ENTRIES_PER_GAME + 1)), "the limit"),
    ],
)
def test_what_is_wrong_is_named(wrong, cause):
    with pytest.raises(ReadError, match=cause):
        audited(json.dumps(wrong))


def test_real_files_equal_their_transcripts():
    twins = [path for path in real_matches("twins").iterdir() if path.suffix in (".bgf", ".gva", ".gvab", ".xg")]
    assert twins
    for path in twins:
        assert by_name(audited(path.read_bytes())) == by_name(audited(path.with_suffix(".mat").read_bytes())), path


@pytest.mark.parametrize("suffix, convert", [("bgf", gvformat.convert_bgf), ("gvab", gvformat.read_gvab)])
def test_stored_figures_of_real_files_are_gammonviews(suffix, convert):
    for path in real_matches("twins").glob(f"*.{suffix}"):
        theirs, ours = convert(path.read_bytes()), bgtools.load(path).analyze(stored=True).players.set_index("player")
        for colour in ("white", "black"):
            row, figures = ours.loc[theirs[f"player_{colour}"]], gvformat.compute_aggregates(theirs)["match"][colour]
            assert row["pr"] == pytest.approx(figures["pr"], abs=0.01), path
            if not row["unpriced"]:  # the dice of an illegal play may be in doubt, and so have no luck
                assert row["luck"] == pytest.approx(figures["total_luck"], abs=0.01), path


def test_winning_chances_become_equities_or_are_left_out(tmp_path):
    def priced(anchors):
        best, made = three_one((8, 3), (6, 1)), three_one((13, 3), (10, 1))
        plays = [{"move": best["moves"], "equity": 0.52}, {"move": made["moves"], "equity": 0.5}]
        made["analysis"] = {"alternatives": plays, "equity_loss": 0.02, "roll": {"luck": 0.01}, "emg_anchors": anchors}
        match = document(made, {"action_id": 26}, match_length=5, analysis_info={"currency": "cubeful_match"})
        return audited(json.dumps(match)).record.games[0].saved_rolls

    (roll,) = priced([0.4, 0.6]).values()
    assert (roll.candidates[0].equity, roll.loss, roll.luck) == pytest.approx((0.2, 0.2, 0.1))
    assert priced(None) == {}


def test_the_reference_codec_spells_the_start_of_a_game_in_words():
    game = {"initial_cube_value": 2, "initial_cube_owner": "black"}
    fields = {"match_length": 7, "white_score_start": 2, "variant": "backgammon"}
    match = audited(json.dumps(document(three_one((8, 3), (6, 1)), game=game, **fields)))
    assert (match.games[0].turns[0].cube, match.score) == ((2, 1), (2, 0))


@pytest.mark.parametrize("action, kinds", [(27, ["lose", "win"]), (26, ["win"])])
def test_a_stated_resignation_is_kept(action, kinds):
    plies = three_one((8, 3), (6, 1)), {"color": 0, "action_id": action}
    match = audited(gvformat.write_gvab(document(*plies, game={"winner": 0, "points_won": 1})))
    assert ([entry.cell.kind for entry in match.record.games[0].entries[1:]], match.score) == (kinds, (1, 0))


def test_a_settlement_without_a_winner_is_noted():
    plies = three_one((8, 3), (6, 1)), {"color": 1, "action_id": 34, "settle_value": 0.4}
    assert "settled" in audited(json.dumps(document(*plies))).record.remarks[0][1]


def test_a_stream_names_its_damaged_match():
    whole = gvformat.write_gvab(ANALYSED)
    assert len(bgtools.loads(whole * 3)) == 3
    with pytest.raises(ReadError, match="match 3: a truncated"):
        audited(whole * 2 + whole[:-5])


@pytest.mark.parametrize("color, fields", [(1, {}), (0, {"ogxm": {"major": 2, "minor": 0}})])
def test_a_play_known_by_its_board_is_the_rollers(color, fields):
    board = [0, 2, 0, 0, 0, 0, -5, 0, -3, 0, 0, 0, 5, -5, 0, 0, 0, 2, 0, 4, 2, 0, 0, 0, -2, 0]
    play = {"color": color, "action_id": 31, "d1": 1, "d2": 3, "set_position": board}
    match = audited(json.dumps(document(play, **fields)))
    assert (match.games[0].turns[0].side, match.faults) == (0, [])
