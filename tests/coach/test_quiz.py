import sqlite3
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

import bgtools
from bgtools import BgtoolsError, Position
from bgtools.cli.app import app
from bgtools.dataset.decisions import worth_practising
from tests.support import report_data, transcript, write

TWO_BLUNDERS = "1) 31: 6/3 6/5 | 42: 6/2 8/6"
START = Position.start()


def notes(deck):
    """The fields of each, by its identity."""
    with zipfile.ZipFile(deck) as package:
        collection = package.extract("collection.anki2", deck.with_suffix(""))
    with closing(sqlite3.connect(collection)) as database:
        return {guid: fields.split("\x1f") for guid, fields in database.execute("SELECT guid, flds FROM notes")}


def analysed(*lines, **options):
    return bgtools.loads(transcript(*lines, **options)).analyze("quick", jobs=1)


def test_a_card_has_the_board_in_front_and_the_answer_with_its_why_behind(tmp_path):
    match = write(tmp_path / "m.mat", transcript(TWO_BLUNDERS))
    arguments = ["quiz", str(match), "--player", "Ada", "--depth", "quick", "-j1", "-o", str(tmp_path / "a.apkg")]
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert (done.exit_code, done.output.split(" to ")[0]) == (0, "Wrote 1 card")
    ((xgid, question, board, answer, answer_board),) = notes(tmp_path / "a.apkg").values()
    assert (Position(xgid), question) == (START.at(length=7).roll(3, 1), "How do you play 31?")
    assert board == Position(xgid, ("You", "Opponent")).svg() != answer_board
    assert "8/5 6/5" in answer and "In the game: 6/5 6/3" in answer and "5 point" in answer


def test_a_card_keeps_its_identity_whoever_sits_where_and_whatever_was_played(tmp_path):
    first = notes(analysed(TWO_BLUNDERS).quiz(tmp_path / "a.apkg"))
    second = notes(analysed("1) | 13: 6/2", names=("Cy", "Di")).quiz(tmp_path / "b.apkg"))
    ((guid, fields),) = second.items()
    assert len(first) == 2
    assert (fields[:3], fields[3] == first[guid][3]) == (first[guid][:3], False)


def test_one_position_gives_one_card(tmp_path):
    texts = [transcript("1) 31: 6/3 6/5 |"), transcript("1) 31: 6/2 |", names=("Cy", "Di"))]
    files = [write(tmp_path / f"{number}.mat", text) for number, text in enumerate(texts)]
    page = bgtools.load(*files, jobs=1).analyze("quick").quiz(tmp_path / "q.html").read_text(encoding="utf-8")
    assert page.count('"question":') == 1


def test_right_decisions_are_asked_only_on_request(tmp_path):
    analysis = analysed("1) 31: 8/5 6/5 | 42: 8/4 6/4")
    with pytest.raises(BgtoolsError, match="nothing to ask"):
        analysis.quiz(tmp_path / "a.apkg")
    assert not list(tmp_path.iterdir())
    assert [fields[1] for fields in notes(analysis.quiz(tmp_path / "a.apkg", min_loss=0, dice="42")).values()] == [
        "How do you play 42?"
    ]
    assert len(notes(analysis.quiz(tmp_path / "b.apkg", 1, min_loss=0))) == 1


PLACE = {"file": "a.mat", "match": 1, "game": 1, "roll": 1, "type": "checker", "player": "Bo", "cube": 1}


def test_a_cube_decision_repeated_turn_after_turn_gets_one_card():
    missed = PLACE | {"type": "cube", "best": "double", "counted": True, "expected_loss": None}
    turns = [missed | {"roll": roll, "loss": loss} for roll, loss in ((5, 0.05), (7, 0.2), (9, 0.1))]
    others = [
        missed | other | {"loss": 0.03}
        for other in ({"cube": 2}, {"game": 2}, {"player": "Ada"}, {"best": "take"}, {"type": "checker", "roll": 7})
    ]
    assert worth_practising(turns + others) == [turns[1], *others]


def test_errors_that_were_easy_to_avoid_come_first_and_doubtful_ones_never():
    rows = [
        ("hard", 0.20, 0.08, False, False),
        ("easy", 0.10, 0.005, False, False),
        ("tiny", 0.02, 0.0, False, False),
        ("guessed", 0.50, 0.005, True, False),
        ("slip", 1.60, 0.005, False, True),
        ("forced", 0.0, 0.0, False, False),
    ]
    found = [
        PLACE | {"file": file, "loss": loss, "expected_loss": expected, "counted": not guessed and loss > 0}
        for file, loss, expected, guessed, _ in rows
    ]
    assert [row["file"] for row in worth_practising(found)] == ["easy", "hard", "tiny"]


def test_names_stay_text(tmp_path):
    analysis = analysed(TWO_BLUNDERS, names=("<b>Ada</b>", "[latex]Bo"))
    text = "".join(field for fields in notes(analysis.quiz(tmp_path / "a.apkg")).values() for field in fields)
    assert "&lt;b&gt;Ada" in text and "&#91;latex]Bo" in text
    assert "<b>" not in text and "[" not in text


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [("a.pdf", {}, r"\.apkg or \.html"), ("a.apkg", {"player": "Adda"}, "Ada"), ("a.apkg", {"count": 0}, "count")],
)
def test_a_wrong_call_is_named(tmp_path, name, options, message):
    with pytest.raises(BgtoolsError, match=message):
        analysed(TWO_BLUNDERS).quiz(tmp_path / name, **options)


def test_a_card_from_a_match_without_a_cube_has_that_matchs_equities(tmp_path):
    analysis = analysed("1) 31: 6/3 6/5 |", tags='; [CubeLimit "1"]\n')
    (card,) = report_data(analysis.quiz(tmp_path / "a.html"))["cards"]
    assert card["options"][0]["equity"] == pytest.approx(analysis.alternatives["equity"][0], abs=0.01)
