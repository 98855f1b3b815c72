import datetime
import re
import textwrap

import pytest

from bgtools.base.dates import parse_date
from bgtools.errors import ReadError
from bgtools.formats import read_document
from bgtools.rules.board import BAR, VARIANT_STARTS
from bgtools.rules.stakes import LEFT, RIGHT, Cube
from tests.support import (
    OPENING,
    audited,
    course_of,
    fault_places,
    faults,
    findings,
    game,
    random_transcript,
    rows,
    set_position,
    transcript,
)

TEXT = random_transcript(4, names=("Zoë Müller", "Bo"))
SAVED_AS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "Latin-1": lambda text: text.encode("latin-1"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no final newline": str.rstrip,
    "tabs": lambda text: re.sub(r"(?<=\S) {2,}| {8}", "\t", text),
    "no-break spaces": lambda text: text.replace("  ", "\u00a0 "),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "squeezed blanks": lambda text: re.sub(" +", " ", text),
    "lower case": lambda text: re.sub("Game|Wins|Doubles|Takes|Drops", lambda word: word[0].lower(), text),
    "upper case": lambda text: re.sub("Game|Wins|Takes|points?|match", lambda word: word[0].upper(), text),
    "named bar and off": lambda text: re.sub(r"/0\b", "/OFF", text.replace(" 25/", " Bar/")),
    "no stars": lambda text: text.replace("*", " "),
    "e-mail": lambda text: (
        f"From: Bo\nDate: 12 May 10:30\nSubject: who wins?\n\n{text}\n\nRegards,\nBo wins again at 19:30\n"
    ),
    "quoted": lambda text: "Bo wrote:\n" + "".join(f"> {line}\n" for line in text.splitlines()),
    "comments": lambda text: "; note\n" * 300 + text.replace("\n  3)", "\n; 31: 8/5 was better\n  3)"),
    "bare row numbers": lambda text: re.sub(r"(\d)\) (?=\d\d: )", r"\1  ", text),
    "ratings": lambda text: text.replace("Bo :", "Bo,1723 :"),
    "no colons after the dice": lambda text: re.sub(r"(\d\d): (?=\d+/)", r"\1 ", text),
    "another heading": lambda text: text.replace("3 point match", "Match to 3"),
    "rich text": lambda text: (
        "{\\rtf1\\ansi " + text.replace("\n", "\\\n").replace("ë", "\\'eb").replace("ü", "\\'fc") + "}"
    ),
    "one space between columns": lambda text: re.sub(r"(?<=[\d*]) {2,}(?=\d\d:)", " ", text),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_reads_the_same_however_it_is_saved(save):
    match = audited(save(TEXT))
    assert (match.names, course_of(match)) == (("Zoë Müller", "Bo"), course_of(audited(TEXT)))
    assert not faults(save(TEXT))


@pytest.mark.parametrize("name, encoding", [("山田太郎", "shift_jis"), ("Zoë Müller", "cp1252"), ("Иван", "cp1251")])
def test_names_in_legacy_encodings(name, encoding):
    assert audited(transcript(*OPENING, names=(name, "Bo")).encode(encoding)).names == (name, "Bo")


@pytest.mark.parametrize(
    "line, names",
    [
        (" Ada van Dam : 0     Bo Blot : 0", ("Ada van Dam", "Bo Blot")),
        (" 42 : 0     1999 : 0", ("42", "1999")),
        (" Ada: 0 Bo: 0", ("Ada", "Bo")),
        (" Ada : 0Bo : 0", ("Ada", "Bo")),
        ("  : 0          Bo : 0", ("Left", "Bo")),
        (" Bo : 0          Bo : 0", ("Bo (left)", "Bo (right)")),
    ],
)
def test_score_lines(line, names):
    assert audited(re.sub(r" Ada : .*", line, transcript(*OPENING))).names == names


def test_tags_are_kept_but_sides_come_from_the_score_line():
    match = audited(transcript(*OPENING, tags='; [Player 1 "Bo"]\n; [Event "Club night"]\n;[Round 3]\n; free text\n'))
    assert match.record.tags == {"Player 1": "Bo", "Event": "Club night", "Round": "3"}
    assert (match.names, match.record.comments) == (("Ada", "Bo"), ["free text"])


@pytest.mark.parametrize(
    "text", ["2025.03.31", "2025-3-31 10:00", "31.03.2025", "03/31/2025", "March 31, 2025", "31st Mar 2025", "20250331"]
)
def test_dates(text):
    assert parse_date(text) == datetime.date(2025, 3, 31)


@pytest.mark.parametrize("text", ["01/02/2025", "2025.13.45", "????.??.??", "Marc v Bo, round 3, 2024"])
def test_a_doubtful_date_is_not_guessed(text):
    assert parse_date(text) is None


def test_every_match_in_a_file_is_read():
    first, second = transcript(*OPENING, tags='; [Event "A"]\n'), transcript(*OPENING, length=3, tags='; [Event "B"]\n')
    matches = read_document((first + second).encode()).matches
    assert [(match.rules.length, match.tags) for match in matches] == [(7, {"Event": "A"}), (3, {"Event": "B"})]


def test_files_may_be_joined_without_a_line_break():
    text = transcript(*OPENING, "Wins 1 point").rstrip() + transcript(*OPENING, tags='; [Event "B"]\n')
    assert (faults(text), read_document(text.encode()).matches[1].tags) == ([], {"Event": "B"})


def test_a_second_match_may_lack_its_heading():
    text = transcript(*OPENING, "Wins 1 point") + game(1, (0, 0), *OPENING, names=("Cleo", "Bo"))
    assert [match.names for match in read_document(text.encode()).matches] == [("Ada", "Bo"), ("Cleo", "Bo")]


def test_another_name_in_a_later_game_is_noted():
    text = transcript(*OPENING, "Wins 1 point") + game(2, (1, 0), *OPENING, "Wins 1 point", names=("Cleo", "Bo"))
    assert [(note.code, "Cleo" in note.message) for note in findings(text)] == [("convention", True)]


@pytest.mark.parametrize("comment, day", [("Started on 2005-03-31 at 10:00", 31), ("Typed up on 2026-01-05", None)])
def test_only_a_comment_about_the_match_dates_it(comment, day):
    date = audited(transcript(*OPENING, tags=f"; {comment}\n")).record.date
    assert (date and date.day) == day


def test_nackgammon_starts_from_its_own_position():
    text = transcript("1) 21: 23/21 23/22", tags='; [Variation "NackGammon"]\n')
    assert not faults(text)
    assert audited(text).games[0].turns[0].before == VARIANT_STARTS["nackgammon"]


def test_hypergammon_is_refused_by_name():
    with pytest.raises(ReadError, match="HyperGammon"):
        audited(transcript(*OPENING, tags='; [Variation "HyperGammon (3)"]\n'))


def test_a_late_start_an_empty_row_and_an_unfinished_game_are_notes():
    text = transcript(*OPENING, "2)", "3)", score=(2, 1))
    assert [finding.code for finding in findings(text)] == ["incomplete", "incomplete"]


def test_the_indent_says_whose_a_lone_cell_is():
    played = audited(transcript("1) | 31: 8/5 6/5", "2) 42: 8/4 6/4", "| Wins 1 point")).games[0]
    assert ([turn.side for turn in played.turns], played.winner) == ([RIGHT, LEFT], RIGHT)


def test_a_row_number_may_recur_in_mid_line():
    text = transcript("1) 31: 8/5 6/5 | 42: 8/4 6/4  2)  Losses 1 point     Wins 1 point")
    assert (faults(text), audited(text).score) == ([], (0, 1))


@pytest.mark.parametrize(
    "play", ["33: 8/5(2) 6/3(2)", "33: 6/3 8/5 6/3 8/5", "3-3: 8-5(2), 6-3(2)", "33: 8/5(2) 6/3(2)!"]
)
def test_spellings_of_one_play(play):
    after = audited(transcript(*OPENING, f"2) {play}")).games[0].turns[-1].after
    assert [after.mover[point] for point in (8, 6, 5, 3)] == [0, 2, 4, 2]


@pytest.mark.parametrize(
    "opponent, play, hits",
    [
        ({7: 1}, "24/13", 0),
        ({7: 1}, "24/18*/13", 1),
        ({7: 1}, "24/13*", 1),
        ({7: 1, 6: 2}, "24/13", 1),
        ({12: 1}, "24/13", 1),
    ],
)
def test_a_combined_move_hits_on_the_way_only_if_starred_or_forced(opponent, play, hits):
    text = transcript(set_position({24: 1}, opponent), f"1) 65: {play}")
    assert (faults(text), audited(text).games[0].turns[0].after.opponent[BAR]) == ([], hits)


def test_later_turns_decide_which_route_was_taken():
    assert not faults(transcript(set_position({24: 1}, {7: 1}), "1) 65: 24/13 | 21: bar/22"))


@pytest.mark.parametrize("cell", ["65:", "65: Cannot Move"])
def test_a_pass_is_a_fault_only_if_a_play_exists(cell):
    assert not faults(transcript(set_position({BAR: 1}, {6: 2, 5: 2}), f"1) {cell} | 21: 6/3"))
    assert fault_places(transcript(set_position({BAR: 1}, {6: 2}), f"1) {cell} | 21: 6/3")) == [(6, "missed-move")]


@pytest.mark.parametrize("cell", ["65:", "65: ???", "65: ????"])
def test_a_roll_before_a_resignation_needs_no_play(cell):
    text = transcript(*OPENING, f"2) {cell} | Wins 1 point")
    assert (faults(text), len(audited(text).games[0].turns)) == ([], 3)


def test_an_unrecorded_play_in_mid_game_is_a_note():
    text = transcript("1) 31: ??? | 42: 8/4 6/4", "2) 11: 8/7(2) 24/23(2)")
    assert not faults(text)
    assert [turn.inferred for turn in audited(text).games[0].turns] == [True, True, True]


def test_no_roll_is_needed_against_a_closed_board():
    closed = dict.fromkeys(range(1, 7), 2) | {13: 1}
    assert not faults(transcript(set_position(closed, {BAR: 1}), "1) 21: 13/10", "2) 21: 10/7"))


def test_a_roll_is_needed_against_a_board_with_an_open_point():
    nearly = dict.fromkeys(range(1, 6), 2) | {13: 1}
    assert fault_places(transcript(set_position(nearly, {BAR: 1}), "1) 21: 13/10", "2) 21: 10/7")) == [
        (7, "out-of-turn")
    ]


def test_a_blank_last_roll_is_a_fault_if_the_game_ends_by_a_pass():
    assert fault_places(transcript(*OPENING, "2) 65: | Doubles => 2", "3) Drops | Wins 1 point")) == [
        (6, "missed-move")
    ]


def test_play_goes_on_from_snowies_position_after_an_illegal_play():
    board = "0;-2;0;0;0;0;5;0;3;0;0;0;-5;5;0;0;0;-2;0;-5;0;0;-1;0;2;0"
    text = transcript(f"1) 31: Illegal play (7;0;1;0;0;Ada;Bo;0;0;0;1;0;{board};4;2;) | 42: 8/4 6/4", "2) 21: 3/2 6/4")
    assert fault_places(text) == [(5, "illegal-play")]


def test_a_backward_hop_is_a_fault():
    assert "8/13 moves backwards" in faults(transcript("1) 52: 8/13 24/22"))[0].message


@pytest.mark.parametrize("answer, points", [("Takes", 2), ("ACCEPTS", 2), ("Drops", 1), ("passes", 1), ("Rejects", 1)])
def test_answers_to_a_double(answer, points):
    assert not faults(transcript(*OPENING, f"2) Doubles => 2 | {answer}", f"Wins {points} point"))


@pytest.mark.parametrize(
    "lines, cube",
    [
        (["2) Doubles => 2 | Beavers => 4", "3) 21: 13/10"], 4),
        (["2) Doubles => 2 | Doubles => 4", "3) Takes", "4) 21: 13/10"], 4),
        (["2) Doubles => 2 | Beavers => 4", "3) Beavers => 8", "4) 21: 13/10"], 8),
        (["2) Doubles => 2 | Beavers", "3) Raccoons | Takes", "4) 21: 13/10"], 8),
    ],
)
def test_beavers_and_raccoons_leave_the_cube_with_the_beaverer(lines, cube):
    text = transcript(*OPENING, *lines, length=0)
    assert (faults(text), audited(text).games[0].turns[-1].cube) == ([], Cube(cube, RIGHT))
    assert {fault.code for fault in faults(transcript(*OPENING, *lines))} == {"illegal-cube"}


def test_passing_a_beaver_costs_the_value_before_it():
    assert not faults(transcript(*OPENING, "2) Doubles => 2 | Beavers => 4", "3) Drops | Wins 2 points", length=0))


def test_tags_set_the_rules():
    beaver = [*OPENING, "2) Doubles => 2 | Beavers => 4"]
    assert "without beavers" in faults(transcript(*beaver, length=0, tags='; [Beaver "Off"]\n'))[0].message
    assert "limited to 1" in faults(transcript(*beaver[:1], "2) Doubles => 2", tags='; [CubeLimit "1"]\n'))[0].message
    games = transcript(*OPENING, "Wins 1 point", length=2) + game(2, (1, 0), "1) 31: 8/5 6/5 | Doubles => 2")
    assert [fault.code for fault in faults(games)] == ["illegal-cube"]
    assert not faults('; [Crawford "Off"]\n' + games)


def gammon(points, **options):
    return transcript(set_position({1: 1}, {6: 15}), "1) 21: 1/off", f"Wins {points} point", **options)


@pytest.mark.parametrize(
    "tag, points, wrong", [("On", 1, 0), ("On", 2, 1), ("Off", 1, 1), ("Off", 2, 0), ("", 1, 0), ("", 2, 0)]
)
def test_the_jacoby_rule(tag, points, wrong):
    assert len(faults(gammon(points, length=0, tags=f'; [Jacoby "{tag}"]\n'))) == wrong


def test_automatic_doubles_need_their_tag():
    lines = [*OPENING, "2) Doubles => 4 | Drops", "Wins 2 points"]
    tagged = transcript(*lines, length=0, tags='; [AutoDouble "On"]\n')
    assert (faults(tagged), audited(tagged).games[0].turns[0].cube) == ([], Cube(2))
    assert fault_places(transcript(*lines, length=0)) == [(6, "illegal-cube")]
    assert "AutoDouble" in faults(gammon(4, length=0))[0].message


@pytest.mark.parametrize("length", [8, 16])
def test_galaxys_single_game_to_an_even_length_is_for_money(length):
    text = gammon(1, length=length, tags='; [Site "BackgammonGalaxy"]\n')
    assert (faults(text), audited(text).record.rules.length) == ([], 0)
    assert faults(gammon(1, length=16))


@pytest.mark.parametrize("points", [1, 7])
def test_points_may_be_cut_or_written_as_the_match_length(points):
    text = gammon(points, score=(6, 0))
    assert (faults(text), findings(text)[-1].code, audited(text).score) == ([], "convention", (7, 0))


@pytest.mark.parametrize("points", [3, 7])
def test_a_win_that_falls_short_of_the_match_may_not_claim_it(points):
    assert fault_places(gammon(points, score=(4, 0))) == [(7, "wrong-result")]


@pytest.mark.parametrize("points", [7, 100, 4016])
def test_a_forfeit_stops_at_the_match_length(points):
    text = transcript(*OPENING, f"Wins {points} point")
    assert ([finding.code for finding in findings(text)], audited(text).score) == (["convention"], (7, 0))


@pytest.mark.parametrize(
    "ending, score",
    [("2) Resigns | Wins 3 points", (0, 3)), ("2) Resign", (0, 1)), ("Wins 2 point and the match", (2, 0))],
)
def test_resignations(ending, score):
    text = transcript(*OPENING, ending)
    assert (faults(text), audited(text).score) == ([], score)


@pytest.mark.parametrize(
    "ending, wrong",
    [
        ("Losses 1 point", False),  # at the margin, where Galaxy puts either player's
        ("2) Losses 1 point", True),
        ("2) 21: 13/10 | Losses 1 point", False),
        ("2) 21: 13/10 | Losses 2 point", True),
    ],
)
@pytest.mark.parametrize("indent", ["", "> "])
def test_a_loss_must_agree_with_the_win(ending, wrong, indent):
    text = textwrap.indent(transcript(*OPENING, ending, "    Wins 1 point"), indent)
    assert [fault.code for fault in faults(text)] == ["wrong-result"] * wrong


def test_a_resignation_scores_at_most_three_times_the_cube():
    assert fault_places(transcript(*OPENING, "Wins 4 points")) == [(6, "wrong-result")]


@pytest.mark.parametrize("left", [{1: 2}, {1: 3}])
def test_the_winners_last_play_may_be_repeated(left):
    text = transcript(set_position(left, {13: 14}), "1) 21: 1/0 1/0 | 21: 1/0 1/0", "Wins 1 point")
    assert [finding.code for finding in findings(text)] == ["convention"]
    assert [turn.status for turn in audited(text).games[0].turns] == ["legal", "void"]


def test_a_double_with_a_dead_cube_is_a_note():
    text = transcript(*OPENING, "2) Doubles => 2 | Takes", "Wins 2 points", length=1)
    assert [finding.code for finding in findings(text)] == ["convention"]


def test_a_skipped_game_is_named():
    (fault,) = faults(transcript(*OPENING, "Wins 1 point") + game(3, (1, 2), *OPENING))
    assert (fault.code, fault.message[:17]) == ("wrong-score", "game 2 is missing")


def test_cells_keep_their_lines_and_columns_through_a_long_run_of_plain_rows():
    text = transcript(*(f"{row}) 52: 13/8 13/11 | 43: Cannot Move" for row in range(1, 251)), "Wins 1 point")
    document = read_document(text.encode())
    actions = document.matches[0].games[0].entries
    assert [(action.line, action.side) for action in actions] == [(5 + n // 2, n % 2) for n in range(501)]
    assert all(document.lines[a.line - 1][a.column - 1 :].startswith(a.cell.text) for a in actions)


def test_a_comment_under_the_last_row_stays_with_its_match():
    text = transcript(*OPENING, "2) 65: 24/13 | 65: 24/13", "; adjourned") + "; Friday\n" + transcript(*OPENING)
    first, second = read_document(text.encode()).matches
    assert (first.games[0].comments, second.comments) == ({3: "adjourned"}, ["Friday"])


def test_the_plays_tell_untagged_nackgammon():
    text = transcript("1) 43: 24/20 23/20 | 32: 24/21 23/21", "2) 65: 23/18 24/18 | 21: 13/11 11/10")
    assert (faults(text), audited(text).record.rules.variant) == ([], "nackgammon")


@pytest.mark.parametrize(
    "line, length",
    [
        ("5 point match (club final)", 5),
        ("5-point match, round 2", 5),
        ("Match to 5 points, no clocks", 5),
        ("Unlimited game", 0),
        ("Money game (Jacoby)", 0),
        ("5 point match\nUnlimited coffee", 5),
    ],
)
def test_lines_that_state_a_length(line, length):
    record = audited(transcript(*OPENING).replace("7 point match", line)).record
    assert (record.rules.length, record.states_length) == (length, True)


def test_a_length_amid_a_game_drops_no_rows():
    text = transcript(*OPENING, "7 point match resumes after lunch", "2) 65: 24/13 | 65: 24/13", "Wins 1 point")
    (match,) = read_document((text + game(2, (1, 0), *OPENING)).encode()).matches
    assert [len(played.entries) for played in match.games] == [5, 2]


@pytest.mark.parametrize("play", ["8/5 ???? 6/5", "???? 8/5 6/5", "8/5      6/5", "8/5         6/5"])
def test_a_play_goes_on_after_a_mark_or_a_gap(play):
    text = transcript(f"1) 31: {play} | 31: {play}", "2) 65: 24/13")
    assert (faults(text), [turn.side for turn in audited(text).games[0].turns]) == ([], [LEFT, RIGHT, LEFT])


def test_the_players_of_a_session_keep_their_sides():
    first, second = (f" {names}\n" + rows(*OPENING, "Wins 1 point") for names in ("Ada     Bo", "Bo     Ada"))
    match = audited(first + second)
    assert (match.names, match.score) == (("Ada", "Bo"), (1, 1))


def test_lost_indents_give_the_same_winners_or_a_message(corpus):
    for path in sorted(corpus.glob("*/*.txt")) + sorted(corpus.glob("*/*.mat")):
        data = path.read_bytes()
        whole, stripped = audited(data), audited(re.sub(rb"(?m)^[ \t]+", b"", data))
        said = any("no column shows" in finding.message for finding in stripped.games[-1].findings)
        assert said or [game.winner for game in stripped.games] == [game.winner for game in whole.games], path
