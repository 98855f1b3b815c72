from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bgtools import BgtoolsError, Position, spell_play
from bgtools.notation.plays import long_form, parse_play, short_form
from bgtools.rules.plays import move_as_written
from tests.support import DATA, audited, random_transcript, read_tsv

START = "XGID=-b----E-C---eE---c-e----B-:0:0:1:{}:0:0:0:7:10"
IDS = read_tsv(DATA / "position_ids.tsv")


@pytest.mark.parametrize(
    "written, short",
    [
        ("24/18 18/13", "24/13"),
        ("18/13 24/18*", "24/18*/13"),
        ("24/18*13", "24/18*/13"),
        ("25/22*", "bar/22*"),
        ("8/4 8/4", "8/4(2)"),
        ("4/2 4/2*", "4/2*(2)"),
        ("4/2(2)*", "4/2*(2)"),
        ("BAR/20 6/Off", "bar/20 6/off"),
        ("6/0, 13-11", "13/11 6/off"),
        ("", ""),
    ],
)
def test_any_spelling_gives_the_short_form(written, short):
    assert spell_play(written) == short


@pytest.mark.parametrize("text", ["8/", "26/20", "8/5 x", "13/8(0)"])
def test_nonsense_is_no_play(text):
    with pytest.raises(BgtoolsError, match="cannot read"):
        spell_play(text)


def test_both_spellings_of_every_play_lead_to_its_position():
    for played in audited(random_transcript(1, 5)).games:
        for turn in played.turns:
            for form in (short_form, long_form):
                assert move_as_written(turn.before, parse_play(form(played.hops(turn)))) == turn.after


@pytest.mark.parametrize("row", IDS, ids=[row["what"] for row in IDS])
def test_ids_convert_as_gnubg_converts_them(row):
    gnu_id = f"{row['gnu_position_id']}:{row['gnu_match_id']}"
    assert (Position(row["xgid"]).gnu_id, Position(row["xgid"]).xgid) == (gnu_id, row["xgid"])
    back, original = Position(gnu_id).xgid.split(":"), row["xgid"].split(":")
    original[4] = "".join(sorted(original[4], reverse=True))
    original[7] = str(int(original[7]) % 2)  # beavers are lost
    assert back[:9] == original[:9]


@pytest.mark.parametrize(
    "text, cause",
    [
        (START.format("71"), "no roll"),
        (START.format("00").replace("-E-C", "-F-C"), "16 checkers"),
        (START.format("00").replace(":0:0:0:7", ":7:0:0:7"), "is over"),
        (START.format("00").replace(":0:7", ":1:7"), "Crawford"),
        (START.format("B"), "beaver"),
        ("XGID=-b--:0:0:1:00:0:0:0:7:10", "26 characters"),
        ("//////////////", "too many checkers"),
        ("hello", "GNU ID reads"),
    ],
)
def test_impossible_ids_say_why(text, cause):
    with pytest.raises(BgtoolsError, match=cause):
        Position(text)


@given(st.from_regex(r"[A-Za-z0-9+/]{14}:[A-Za-z0-9+/]{12}|4HPwATDgc/ABMA:[A-Za-z0-9+/]{12}", fullmatch=True))
def test_any_gnu_id_is_read_or_refused(text):
    try:
        position = Position(text)
    except BgtoolsError:
        return
    assert Position(position.gnu_id).gnu_id == position.gnu_id


@pytest.mark.parametrize(
    "dice, play, words",
    [
        ("61", "13/7 8/7", "makes the bar point"),
        ("44", "24/20(2) 13/9(2)", "makes the golden point and the 9 point"),
        ("65", "24/13", "runs a checker from the opponent's ace point to the midpoint"),
        ("55", "8/3(2) 13/8(2)", "makes the 3 point"),
        ("21", "24/23 13/11", "splits the back checkers to the 23 point and moves a checker from the midpoint"),
    ],
)
def test_plays_in_words(dice, play, words):
    assert Position(START.format(dice)).describe(play).startswith(words)


def test_hitting_entering_and_bearing_off_in_words():
    assert (
        Position("XGID=-a----E-C---eE---c-f-----A:0:0:1:15:0:0:0:7:10")
        .describe("bar/24 6/1*")
        .endswith("hits on the ace point")
    )
    assert (
        Position("XGID=-BB--------------------bb-:0:0:1:65:0:0:0:7:10").describe("2/off(2)") == "bears off two checkers"
    )


def test_a_board_shows_its_state_and_keeps_names_as_text():
    position = Position("XGID=-b----E-C---eE---c-e----B-:2:-1:1:61:3:1:0:7:10", names=("<b>&", "Bo"))
    picture = ElementTree.fromstring(position.svg("13/7 8/7"))
    texts = [element.text for element in picture.iterfind(".//{*}text")]
    assert {"4", "<b>&: 3  ·  167 pips", "Match to 7"} <= set(texts)
    assert len(picture.findall(".//{*}circle")) == 30 + 7 + 2
    assert len(picture.findall(".//{*}path")) == 24 + 2
    assert "Cube 4, owned by Bo" in str(position)


def test_boards_are_saved_as_svg_or_png(tmp_path):
    position = Position(START.format("61"))
    assert position.save(tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert position.save(tmp_path / "a.svg").read_text(encoding="utf-8") == position._repr_svg_()
    with pytest.raises(BgtoolsError, match=r"\.svg or \.png"):
        position.save(tmp_path / "a.gif")
