import pytest

import bgtools
from benchmarks import mistakes, slips
from bgtools.audit.match import audit_match
from bgtools.audit.search import Budget
from bgtools.formats import read_document
from tests.support import (
    DATA,
    OPENING,
    audited,
    fault_places,
    faults,
    findings,
    game,
    random_transcript,
    read_tsv,
    transcript,
    write_collection,
)

CASES = read_tsv(DATA / "cases" / "expected.tsv")
RULES = {
    "half-played.mat": "the 4 is left unplayed",
    "three-of-four.mat": "must be played four times",
    "lower-die.mat": "must be the higher",
    "wrong-order.mat": "leaves no 6 to play",
    "blocked-point.mat": "the 20 point is blocked",
    "blocked-route.mat": "no open route",
    "ignores-bar.mat": "on the bar must enter",
    "early-bear-off.mat": "still outside home",
    "over-bear-off.mat": "only if no checker is higher",
    "empty-point.mat": "no checker on the 7 point",
    "extra-hop.mat": "3 hops are written",
}
# Every checker moved early is moved again, so the game itself says what was played.
GAME = [
    "1) 31: 8/5 6/5 | 42: 8/4 6/4",
    "2) 43: 13/9 13/10 | 53: 13/8 13/10",
    "3) 32: 10/7 9/7 | 61: 10/4 8/7",
    "4) 11: 5/4(2) 7/6(2) | 21: 7/5 6/5",
    "5) 62: 24/18 13/11 | 33: 13/10(3) 8/5",
]


def miswritten(*changes):
    text = "\n".join(GAME)
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return transcript(*text.split("\n"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_case_gives_its_one_fault(case):
    data = (DATA / "cases" / case["file"]).read_bytes()
    assert fault_places(data) == ([(int(case["line"]), case["code"])] if case["line"] else [])
    assert all(RULES.get(case["file"], "") in fault.message for fault in faults(data))


@pytest.mark.parametrize("seed", range(20))
def test_no_legal_match_is_accused(seed):
    assert not faults(random_transcript(seed, 5))


@pytest.mark.parametrize(
    "slip, code",
    [
        ("43: 13/9", "missed-move"),
        ("43:", "missed-move"),
        ("43: 13/9 13/11", "illegal-play"),
        ("43: 13/9 10/13", "illegal-play"),
        ("43: 13/9 13/10 6/3", "illegal-play"),
        ("53: 13/9 13/10", "illegal-play"),
        ("73: 13/9 13/10", "illegal-play"),
        ("43: 13/9 13/1O", "unreadable-line"),
    ],
)
def test_one_slip_gives_one_fault_and_the_cell_that_was_meant(slip, code):
    (fault,) = faults(miswritten(("43: 13/9 13/10", slip)))
    assert (fault.line, fault.column, fault.code, fault.suggestion) == (6, 6, code, "43: 13/9 13/10")


def test_a_later_mistake_in_the_same_game_is_still_found():
    text = miswritten(("43: 13/9 13/10", "43: 13/9"), ("21: 7/5 6/5", "21: 7/5 6/3"))
    assert fault_places(text) == [(6, "missed-move"), (8, "illegal-play")]


def test_a_legal_slip_is_named_where_it_surfaces():
    text = miswritten(("13/9 13/10", "13/9 6/3"))
    (fault,) = faults(text)
    assert (fault.line, fault.suggestion_line, fault.suggestion) == (7, 6, "43: 13/9 13/10")
    assert "line 6" in fault.message
    assert [turn.inferred for turn in audited(text).games[0].turns[:5]] == [False] * 5  # only one play fits


def test_an_illegal_play_that_stood_is_followed_as_written():
    text = miswritten(("43: 13/9 13/10", "43: 13/9 13/11"), ("32: 10/7", "42: 11/7"))
    (fault,) = faults(text)
    assert (fault.line, fault.suggestion) == (6, "42: 13/9 13/11")
    assert [turn.inferred for turn in audited(text).games[0].turns[1:5]] == [False, True, False, False]


def test_rivals_are_given_where_several_cells_fit():
    (fault,) = faults(transcript(*OPENING, "2) 43: 13/9"))
    assert len({fault.suggestion, *fault.rivals}) == 4


def test_a_missing_turn_is_reconstructed():
    (fault,) = faults(miswritten(("43: 13/9 13/10", "")))
    assert (fault.line, fault.code, fault.suggestion) == (6, "out-of-turn", "43: 13/9 13/10")


@pytest.mark.parametrize(
    "change, line",
    [
        (("3) 32:", "2) 43: 13/9 13/10 | 53: 13/8 13/10\n3) 32:"), 7),
        (("2) 43: 13/9 13/10 | 53: 13/8 13/10\n", ""), 6),
        (("2) 43: 13/9 13/10 | 53: 13/8 13/10", ""), 7),
        (("3) 32:", "| 53: 13/8 13/10\n3) 32:"), 7),
        (("| 33: 13/10(3) 8/5", "\n6) 33: 13/10(3) 8/5"), 10),
    ],
    ids=["repeated row", "missing row", "blank row", "repeated cell", "wrong column"],
)
def test_rows_out_of_order_give_one_fault(change, line):
    assert fault_places(miswritten(change)) == [(line, "out-of-turn")]


def test_an_opening_play_in_the_wrong_column_is_reported_where_it_stands():
    assert fault_places(transcript("1) 31: 8/5 6/5", "2) 42: 8/4 6/4 | 11: 5/4(2) 6/5(2)")) == [(5, "out-of-turn")]


def test_a_play_without_its_dice_gets_them_back():
    (fault,) = faults(miswritten(("53: 13/8 13/10", "13/8 13/10")))
    assert (fault.line, fault.code, fault.suggestion) == (6, "unreadable-line", "53: 13/8 13/10")


def test_a_file_that_is_cut_off_is_not_mended_by_invention():
    (fault,) = faults(transcript(*OPENING, "2) 44: 24/20 24"))
    assert ("cut off" in fault.message, fault.correction) == (True, None)


@pytest.mark.parametrize("cells", ["Doubles => 2 | Taeks", "Dubles => 2 | Takes"])
def test_a_misspelt_cube_word_gives_one_fault(cells):
    (fault,) = faults(transcript(*OPENING, f"2) {cells}", "3) 21: 13/10", "Wins 2 points"))
    assert (fault.code, fault.suggestion in ("Takes", "Doubles => 2")) == ("unreadable-line", True)


@pytest.mark.parametrize(
    "lines, place",
    [
        (["2) Doubles => 2", "3) 21: 13/10", "Wins 2 points"], (7, "out-of-turn")),
        (["2) | Takes", "3) 21: 13/10", "Wins 2 points"], (6, "illegal-cube")),
        (["2) Doubles => 4 | Takes", "3) 21: 13/10 | Doubles => 8", "4) Drops | Wins 4 points"], (6, "illegal-cube")),
        (["2) | Doubles => 2", "3) Takes | 21: 13/10"], (6, "out-of-turn")),
        (["Wins 1 point", "2) 21: 13/10 | 21: 13/10"], (7, "after-end")),
    ],
)
def test_one_cube_mistake_gives_one_fault(lines, place):
    assert fault_places(transcript(*OPENING, *lines)) == [place]


def test_nobody_doubles_before_the_opening_roll():
    assert fault_places(transcript("1) Doubles => 2 | Drops", "Wins 1 point")) == [(5, "illegal-cube")]


@pytest.mark.parametrize("third", [(2, 0), (3, 0)])
def test_a_wrong_score_is_one_fault_whether_or_not_it_is_carried_on(third):
    won = [*OPENING, "Wins 1 point"]
    assert fault_places(transcript(*won) + game(2, (2, 0), *won) + game(3, third, *won)) == [(9, "wrong-score")]


def test_a_game_after_the_match_is_one_fault():
    won = [*OPENING, "Wins 1 point"]
    assert fault_places(transcript(*won, length=1) + game(2, (1, 0), *won) + game(3, (2, 0), *won)) == [
        (8, "after-end")
    ]


def test_a_hopeless_game_is_given_up_once_and_the_next_is_audited():
    ours, other = (random_transcript(seed, 1).splitlines() for seed in (1, 2))
    text = "\n".join(ours[:12] + other[12:25]).replace(" 1 point", " 7 point") + "\n" + game(2, (0, 0), "1) 31: 8/5")
    first, second = audited(text).games
    assert sum(finding.is_fault for finding in first.findings) == 1
    assert ["cannot be checked" in finding.message for finding in first.findings if finding.is_fault] == [True]
    assert first.turns[-1].status == "unchecked"
    assert second.findings[0].code == "missed-move"


@pytest.mark.parametrize("seed", [0, 1, 7])
def test_a_repeated_row_is_not_accused_when_the_game_is_given_up_later(seed):
    ours, other = (random_transcript(n, 1).splitlines() for n in (seed, seed + 1))
    repeat, *_, last = faults("\n".join(ours[:9] + ours[8:11] + other[11:22]))
    assert (repeat.line, repeat.message) == (10, "this repeats the row before it")
    assert last.line > 12 and "cannot be checked" in last.message


@pytest.mark.parametrize("seed", [2, 4, 15])
def test_a_game_given_up_keeps_its_earlier_plays_as_written_but_trusts_none(seed):
    ours, other = (random_transcript(n, 1).splitlines() for n in (seed, seed + 1))
    sound, spliced = (audited("\n".join(lines)).games[0] for lines in (ours[:8], ours[:8] + other[8:20]))
    assert "cannot be checked" in spliced.faults[-1].message
    assert [turn.after for turn in spliced.turns[: len(sound.turns)]] == [turn.after for turn in sound.turns]
    assert all(turn.inferred for turn in spliced.turns)


def test_the_search_stops_when_its_budget_is_spent():
    record = read_document(miswritten(("43: 13/9 13/10", "43:")).encode()).matches[0]
    found = audit_match(record, Budget(0)).games[0].findings
    assert [(finding.code, finding.suggestion) for finding in found[:2]] == [
        ("missed-move", None),
        ("incomplete", None),
    ]


def test_a_resigned_gammon_that_was_impossible_is_noted():
    lines = random_transcript(3, 1).replace(" 1 point match", " 7 point match").rstrip().splitlines()
    text = "\n".join([*lines[:-3], "      Wins 3 points"])
    assert "none was possible" in findings(text)[-1].message


def test_planted_slips_are_found_and_mended(tmp_path):
    total = slips.score(write_collection(tmp_path, range(80)), games=80, seed=1)["all"]
    assert total["n"] == total["on_line"] == total["single"] > 70
    assert total["restored"] >= 0.85 * total["n"]


def test_planted_mistakes_of_every_kind_give_one_fault_that_can_be_mended(tmp_path):
    for kind, total in mistakes.score(write_collection(tmp_path, range(40), length=5), matches=6, seed=1).items():
        assert total["single"] == total["found"] >= 3, kind
        assert total["mended"] >= total["found"] - 1 or kind == "a row left out", kind


def test_swapped_cells_are_put_back():
    text = miswritten(("32: 10/7 9/7 | 61: 10/4 8/7", "61: 10/4 8/7 | 32: 10/7 9/7"))
    (fault,) = faults(text)
    assert [(turn.status, turn.inferred) for turn in audited(text).games[0].turns[3:7]] == [
        ("legal", False),
        ("faulty", False),
        ("faulty", False),
        ("legal", False),
    ]
    assert (fault.line, fault.suggestion) == (7, "32: 10/7 9/7   61: 10/4 8/7")


@pytest.mark.parametrize(
    "lines, line, meant",
    [
        (["2) Doubles => 2 | Takes", "Wins 1 point"], 7, "Drops"),
        (["2) Doubles => 2 | Drops", "3) 21: 13/10", "Wins 2 points"], 7, "Takes"),
        (["2) Doubles => 2", "3) 21: 13/10", "Wins 2 points"], 7, "Takes"),
    ],
)
def test_a_wrong_or_missing_answer_is_named(lines, line, meant):
    (fault,) = faults(transcript(*OPENING, *lines))
    assert (fault.line, fault.suggestion_line, fault.suggestion) == (line, 6, meant)


@pytest.mark.parametrize(
    "first, points, line, meant", [((1, 0), 1, 4, "the score 0-0"), ((0, 0), 2, 6, "Wins 1 point")]
)
def test_a_score_that_later_games_confirm_points_back(first, points, line, meant):
    won = [*OPENING, "Wins 1 point"]
    text = transcript(*OPENING, f"Wins {points} point", score=first) + game(2, (1, 0), *won) + game(3, (2, 0), *won)
    (fault,) = faults(text)
    assert (fault.line, fault.suggestion_line, fault.suggestion) == (9, line, meant)


def test_a_wrong_match_length_is_one_fault():
    doubled = [*OPENING, "2) Doubles => 2 | Takes", "3) 21: 13/10 | Doubles => 4", "4) Takes", "Wins 4 points"]
    (fault,) = faults(transcript(*OPENING, "Wins 2 points", length=3) + game(2, (2, 0), *doubled))
    assert (fault.code, fault.suggestion_line, fault.suggestion) == ("illegal-cube", 1, "5 point match")


def test_real_games_have_the_expected_rolls_and_faults(corpus):
    matches = bgtools.load(corpus, jobs=1)
    found = matches.findings.query("severity == 'fault'")
    first = found.query("code in ['illegal-play', 'missed-move']").groupby(["file", "game"])[["line", "code"]].first()
    firsts, rolls = (
        dict(zip(first.index, first.itertuples(index=False), strict=True)),
        matches.games.set_index(["file", "game"])["rolls"].to_dict(),
    )
    expected = read_tsv(corpus / "expected.tsv")
    assert len(rolls) == len(expected)
    for row in expected:
        key = (f"{corpus}/{row['file']}", int(row["game"]))
        assert rolls[key] == int(row["rolls"]), key
        assert row["code"] == "open" or firsts.get(key) == ((int(row["line"]), row["code"]) if row["code"] else None), (
            key
        )
    assert not found["file"].str.contains("/online/").any()
