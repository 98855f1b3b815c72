import io
import pickle
import shutil
from collections import Counter

import pandas as pd
import pytest

import bgtools
from bgtools import BgtoolsError, Play
from bgtools.dataset import replaying, store
from tests.support import CLUB, FAULTY, OPENING, random_transcript, transcript, write, write_collection


@pytest.fixture(scope="module")
def samples():
    return bgtools.load(CLUB, FAULTY, jobs=1)


@pytest.fixture
def replays(monkeypatch):
    counts, audit = Counter(), replaying.audit_match

    def counting(record, budget):
        counts["matches"] += 1
        return audit(record, budget)

    monkeypatch.setattr(replaying, "audit_match", counting)
    return counts


def cells(table, columns):
    return [tuple(None if pd.isna(cell) else cell for cell in row) for row in table[columns].itertuples(index=False)]


def test_the_objects_say_what_the_tables_say(samples):
    games = [game for match in samples for game in match.games]
    turns = [turn for game in games for turn in game.turns]
    assert cells(samples.rolls, ["roll", "player", "play", "xgid", "line", "status", "inferred"]) == [
        (t.number, t.player, t.play, t.position and t.position.xgid, t.line, t.status, t.inferred) for t in turns
    ]
    assert all(turn.position.player == turn.player for turn in turns if turn.position)
    columns = ["winner", "points", "cube", "ending", "win_type"]
    assert cells(samples.games, columns) == [tuple(getattr(game, name) for name in columns) for game in games]
    columns = list(samples.findings)
    findings = [finding for match in samples for finding in match.findings]
    assert cells(samples.findings, columns) == [tuple(getattr(row, name) for name in columns) for row in findings]


def test_each_play_leads_to_the_board_of_the_next_turn(samples):
    turns = samples[0].games[0].turns
    assert [turn.play.after.board for turn in turns[:-1]] == [turn.position.board for turn in turns[1:]]


def test_a_faulty_play_is_plain_text():
    turn = bgtools.loads(transcript("1) 31: 8/5 6/4"))[0].games[0].turns[0]
    assert (turn.play, turn.status, isinstance(turn.play, Play)) == ("8/5 6/4", "faulty", False)
    assert turn._repr_svg_() == turn.position.svg()


def test_cube_actions_stand_between_the_turns():
    game = bgtools.loads(transcript(*OPENING, "2) Doubles => 2 | Takes", "3) 65: 24/13"))[0].games[0]
    assert [(action.player, action.action) for action in game.actions[1:]] == [
        ("Bo", "roll"),
        ("Ada", "double"),
        ("Bo", "take"),
        ("Ada", "roll"),
    ]
    _, _, double, take, roll = game.actions
    assert double.position.double() == take.position
    assert take.position.take().roll(6, 5) == roll.position


def test_matches_are_a_sequence(samples):
    everything = list(samples)
    assert len(samples) == len(set(everything)) == 18
    assert (samples[-1], samples.index(everything[5])) == (everything[-1], 5)
    for part in (slice(2, 5), slice(None, None, -3), slice(0, 0)):
        assert list(samples[part]) == everything[part]
        assert list(samples[part][1:]) == everything[part][1:]
        assert set(samples[part].matches["file"]) == {match.file for match in everything[part]}
    with pytest.raises(IndexError, match="no match at index 18"):
        samples[18]


def test_text_bytes_and_open_files_give_the_same_match():
    path = CLUB / "01-bo-ada.mat"
    with path.open(encoding="utf-8") as text, path.open("rb") as binary:
        loaded = [bgtools.load(text), bgtools.load(binary), bgtools.load(io.BytesIO(path.read_bytes()))]
    loaded += [bgtools.loads(path.read_text(encoding="utf-8")), bgtools.loads(path.read_bytes())]
    assert {matches[0].fingerprint for matches in loaded} == {bgtools.load(path)[0].fingerprint}
    with pytest.raises(BgtoolsError, match="`load` reads paths"):
        bgtools.loads(path)


def test_a_mistyped_path_warns_and_leads_the_repr(caplog):
    matches = bgtools.load("no-such-club")
    assert "no-such-club: no such file" in caplog.text
    assert repr(matches).startswith("<Matches: 1 unreadable file (no-such-club")
    assert list(matches) == []


def test_a_pickled_turn_leaves_the_collection_behind(samples):
    turn = samples[0].games[1].turns[3]
    for thing in (samples[0], turn.game, turn, turn.position, turn.play):
        data = pickle.dumps(thing)
        assert pickle.loads(data) in {thing}
        assert b"02-bo-cleo" not in data


def test_matches_pickle_after_any_question(samples):
    part = samples[3:0:-1]
    part.sql("FROM matches")
    assert list(pickle.loads(pickle.dumps(part))) == list(part)


def test_a_match_cannot_be_changed(samples):
    match = samples[0]
    with pytest.raises(TypeError):
        match.tags["Event"] = "another"
    for thing, name in [(match, "games"), (match.games[0], "turns"), (match.games[0].turns[0], "dice")]:
        with pytest.raises(AttributeError):
            setattr(thing, name, ())


def test_names_stay_text_in_a_notebook():
    match = bgtools.loads(transcript(*OPENING, names=("<b>Ada", "Bo")))[0]
    for drawing in (match._repr_html_(), match.games[0]._repr_svg_(), match.games[0].turns[0]._repr_svg_()):
        assert "&lt;b&gt;Ada" in drawing
        assert "<b>" not in drawing


@pytest.mark.parametrize("format", ["mat", "sgf", "json"])
def test_a_dumped_match_reads_back(samples, format):
    assert bgtools.loads(samples[0].dumps(format))[0].fingerprint == samples[0].fingerprint


def test_what_a_format_cannot_hold_is_logged(caplog):
    bgtools.loads(transcript(*OPENING, "3) 65: 24/13"))[0].dumps("sgf")
    assert "row numbers are not kept" in caplog.text


def test_saving_replaces_a_file_only_by_force_and_an_input_never(tmp_path):
    folder = write_collection(tmp_path / "in", range(2))
    match = bgtools.load(folder)[0]
    for saved, name in [
        (match, "0001.mat"),
        (match.fixed(), "0000.mat"),
        (pickle.loads(pickle.dumps(match)), "0000.mat"),
    ]:
        with pytest.raises(BgtoolsError, match="is an input"):
            saved.save(folder / name, force=True)
    other = write(tmp_path / "other.sgf", "mine")
    with pytest.raises(BgtoolsError, match="force=True"):
        match.save(other)
    assert match.save(other, force=True).read_text(encoding="utf-8") == match.dumps("sgf")
    with pytest.raises(BgtoolsError, match="is written as"):
        match.save(tmp_path / "m.xg")


def test_fixing_gives_another_match_from_anywhere_in_a_file():
    text = random_transcript(1, 1) + (FAULTY / "two-slips.mat").read_text(encoding="utf-8")
    match = bgtools.loads(text)[1]
    fixed = match.fixed()
    assert (len(match.faults), fixed.faults, fixed.number, fixed.players) == (2, (), 2, match.players)
    assert "2 faults" in repr(match)
    assert fixed != match


def test_fixing_says_what_it_cannot_do(caplog):
    match = bgtools.loads(transcript(*OPENING, "2) what was this"))[0]
    assert len(match.fixed().faults) == 1
    assert "1 fault left to correct by hand (line 6)" in caplog.text
    with pytest.raises(BgtoolsError, match="only transcripts"):
        bgtools.loads(match.dumps("json"))[0].fixed()


def test_a_match_is_replayed_once_whatever_it_is_asked(replays, monkeypatch):
    match = bgtools.loads(transcript(*OPENING)).with_aliases({"Ada": "Bo", "Bo": "Ada"})[0]
    assert (match.findings[0].code, match.games[0].turns[0].player) == ("incomplete", "Bo")
    assert match.dumps("sgf").startswith("(;")
    for copy in (match, pickle.loads(pickle.dumps(match))):
        analysis = copy.analyze("quick", jobs=1, progress=False)
        assert list(analysis.rolls["player"]) == ["Bo", "Ada"]
    assert replays["matches"] == 2  # once more where it is unpickled


def test_a_loop_over_many_files_replays_each_once_and_keeps_few(tmp_path, replays, monkeypatch):
    monkeypatch.setattr(store, "_REMEMBERED_BYTES", 1)
    matches = bgtools.load(write_collection(tmp_path, range(5)), jobs=1)
    replays.clear()
    assert sum(len(match.games) + len(match.faults) for match in matches) == 5
    assert (replays["matches"], len(matches._dataset.stores[0]._replayed)) == (5, 1)


def test_an_archive_gives_its_matches_with_their_stored_analysis(tmp_path):
    write(tmp_path / "in" / "a.mat", transcript(*OPENING) + transcript("1) 65: 24/13"))
    write(tmp_path / "in" / "b.mat", transcript("1) 61: 13/7 8/7"))
    bgtools.Archive(tmp_path / "archive").add(tmp_path / "in", depth="quick", jobs=1)
    shutil.rmtree(tmp_path / "in")
    matches = bgtools.load(tmp_path / "archive", jobs=1)
    assert [match.games[0].turns[0].play for match in matches] == ["8/5 6/5", "24/13", "13/7 8/7"]
    assert list(pickle.loads(pickle.dumps(matches))) == [matches[0], matches[1], matches[2]]
    rolls = matches[1].analyze(progress=False).rolls
    assert cells(rolls, ["match", "play", "depth"]) == [(2, "24/13", "quick")]


def test_an_action_has_the_word_that_the_tables_use():
    game = bgtools.loads(transcript(*OPENING, "2) Doubles => 2 | Drops"))[0].games[0]
    assert [action.action for action in game.actions[-3:]] == ["roll", "double", "pass"]


def test_a_selection_keeps_the_order_of_its_sequence():
    backwards = bgtools.load(CLUB)[::-1]
    assert list(backwards.select(length=5)) == [match for match in backwards if match.length == 5]


def test_a_loop_over_checkers_sees_the_occupied_points():
    own = bgtools.Position.start().board.own
    assert (list(own), 6 in own, 5 in own) == ([6, 8, 13, 24], True, False)
