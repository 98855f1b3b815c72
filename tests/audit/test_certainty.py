"""Which rolls of a faulty game are trusted, and that a corrected copy keeps its guesses as guesses."""

import re

import pytest

import bgtools
from benchmarks import certainty
from bgtools.audit.fixing import apply_corrections
from bgtools.dataset.inputs import Source
from bgtools.dataset.replaying import replay_file
from tests.formats.test_convert import gnubg, needs_gnubg
from tests.support import (
    audited,
    course_of,
    faults,
    findings,
    random_transcript,
    run,
    transcript,
    write,
    write_collection,
)

# Only 8/5 6/5 leaves the two checkers that row 3 moves on.
SURE_ROWS = ["1) 31: 8/5 6/4 | 42: 8/4 6/4", "2) 65: 24/13 | 65: 24/13", "3) 11: 5/4(2) 4/3(2) | 21: 13/10"]
SURE = transcript(*SURE_ROWS)
# No later play tells where the checker went.
OPEN_ROWS = ["1) 65: 24/13 | 65: 24/13", "2) 21: 13/9 | 31: 8/5 6/5", "3) 31: 8/5 6/5 | 42: 8/4 6/4"]
OPEN = transcript(*OPEN_ROWS)


def inferred(text):
    return [[turn.inferred for turn in game.turns] for game in audited(text).games]


def fixed(text, **options):
    return apply_corrections(text, [audited(text)], **options)


def without_marks(text):
    return "".join(line for line in text.splitlines(keepends=True) if "bgtools mark" not in line)


def test_a_correction_without_rivals_leaves_every_roll_trusted():
    (fault,) = faults(SURE)
    assert (fault.suggestion, fault.correction.is_sure) == ("31: 8/5 6/5", True)
    assert inferred(SURE) == [[False] * 6]


def test_rolls_on_which_readings_differ_are_inferred_and_name_the_line_to_check():
    rolls = bgtools.loads(OPEN).rolls
    assert rolls["inferred"].tolist() == [False] * 2 + [True] * 4
    assert rolls["check_line"].dropna().tolist() == [6] * 4


def test_trust_returns_where_the_readings_meet_again():
    # The checker went to the 10 or the 9 point; either way, both end on the 6 point.
    text = transcript("1) 65: 24/13 | 65: 24/13", "2) 21: 13/9 | 31: 8/5 6/5", "3) 31: 9/6 6/5 | 42: 8/4 6/4")
    assert inferred(text)[0][:2] == [False, False] and not inferred(text)[0][-1]


def test_rolls_before_the_fault_are_inferred_when_the_slip_may_lie_there():
    # Bo has no checkers on the 11 point, unless an earlier play put them there.
    text = transcript("1) 65: 24/13 | 21: 13/10", "2) 65: 24/13 | 65: 24/13", "3) 21: 13/10 | 43: 11/7 11/8")
    assert faults(text)[0].line == 7 and inferred(text)[0][1]


def test_planted_slips_leave_no_wrong_board_trusted(tmp_path):
    total = certainty.score(write_collection(tmp_path, range(30)), games=30, seed=1)[0]["all"]
    assert total["found"] >= 25 and total["wrong"] == total["wrong_after"] == 0
    assert min(total["right"], total["right_after"]) > 0.7 * total["rolls"]


def test_a_copy_records_what_stood_there():
    assert "31: 8/5 6/4" in fixed(SURE).splitlines()[0]
    assert "21: 13/9" in fixed(OPEN).splitlines()[0]


def test_a_guess_stays_inferred_in_the_copy_until_its_mark_is_deleted():
    copy = fixed(OPEN)
    assert not faults(copy) and inferred(copy) == inferred(OPEN)
    assert [finding.code for finding in findings(copy)].count("guess") == 1
    assert inferred(without_marks(copy)) == [[False] * 6]


def test_correcting_a_copy_again_launders_nothing():
    assert fixed(fixed(OPEN)) == fixed(OPEN)


@pytest.mark.parametrize("suffix", ["mat", "json", "sgf"])
@pytest.mark.parametrize("anonymize", [False, True])
def test_a_guess_survives_conversion(tmp_path, suffix, anonymize):
    source, target = write(tmp_path / "a.mat", fixed(OPEN)), tmp_path / f"b.{suffix}"
    bgtools.convert(source, target, anonymize=anonymize)
    assert inferred(target.read_bytes()) == inferred(OPEN)


def test_each_match_of_a_file_keeps_its_own_marks():
    text = transcript(*OPEN_ROWS[:1]) + OPEN + transcript(*OPEN_ROWS[:1])
    copy = apply_corrections(text, replay_file(Source("three", text.encode())).matches)
    assert bgtools.loads(copy).rolls.groupby("match")["inferred"].sum().tolist() == [0, 4, 0]


def test_the_sure_corrections_can_be_applied_alone():
    assert fixed(SURE, only_sure=True) == fixed(SURE) != SURE
    assert fixed(OPEN, only_sure=True) == OPEN


def test_the_summary_never_says_no_faults_of_a_guess(tmp_path):
    write(tmp_path / "in" / "sure.mat", SURE)
    write(tmp_path / "in" / "open.mat", OPEN)
    said = [
        line for line in run("audit", "in", "--fix", "-o", "out", cwd=tmp_path).stdout.splitlines() if "Wrote" in line
    ]
    assert "1 guess to check" in said[0] and "no faults" not in said[0]
    assert "1 sure correction; it has no faults" in said[1]
    again = run("audit", "out/open.mat", cwd=tmp_path).stdout
    assert "guess" in again and "no faults" not in again.lower()


def test_a_match_object_is_corrected_in_the_same_way():
    (match,) = bgtools.loads(OPEN)
    assert [turn.inferred for turn in match.fixed().games[0].turns] == inferred(OPEN)[0]
    assert len(match.fixed(only_sure=True).faults) == 1
    assert inferred(match.fixed().dumps()) == inferred(OPEN)


@pytest.mark.parametrize("seed", range(12))
def test_a_missing_row_is_restored_with_any_dice_that_it_leaves_open_unknown(seed):
    text = random_transcript(seed, 1)
    copy = fixed("".join(line for line in text.splitlines(keepends=True) if not line.strip().startswith("4)")))
    (true,), (restored,) = audited(text).games, audited(copy).games
    assert [turn.after for turn in restored.turns] == [turn.after for turn in true.turns]
    for was, turn in zip(true.turns, restored.turns, strict=True):
        assert sorted(turn.dice) == sorted(was.dice) or not turn.has_known_dice


def test_unknown_dice_are_null_and_kept_out_of_the_dice_tests():
    text = random_transcript(4, 1)
    copy = fixed("".join(line for line in text.splitlines(keepends=True) if not line.strip().startswith("4)")))
    assert "??: 25/23 24/20" in copy and not faults(copy)
    assert bgtools.loads(copy).rolls["dice"].isna().sum() == 1
    assert bgtools.loads(copy).dice().throws["count"].sum() < bgtools.loads(text).dice().throws["count"].sum()


def test_a_mark_of_version_1_still_makes_dice_unknown():
    mark = "; Guess (bgtools mark 1) at game 1 roll 2, game 1 rolls 2-2 inferred, game 1 roll 2 dice unknown: added.\n"
    rolls = bgtools.loads(transcript(OPEN_ROWS[0], tags=mark)).rolls
    assert rolls["dice"].isna().tolist() == rolls["inferred"].tolist() == [False, True]


@needs_gnubg
def test_gnu_backgammon_imports_a_marked_copy(tmp_path):
    write(tmp_path / "copy.mat", fixed(OPEN))
    assert "WARNING" not in gnubg(tmp_path, "import mat copy.mat", "export match mat back.mat")
    assert course_of(audited((tmp_path / "back.mat").read_bytes()))[0][0] == course_of(audited(fixed(OPEN)))[0][0]


def test_a_guessed_answer_to_a_double_stays_inferred_in_the_copy():
    text = transcript(OPEN_ROWS[0], "2) Doubles => 2 | Takes", "3) Wins 1 point")
    assert faults(text)[0].suggestion == "Drops"
    assert all(action.inferred for action in audited(fixed(text)).games[0].cube_actions)
    assert not any(action.inferred for action in audited(without_marks(fixed(text))).games[0].cube_actions)


def test_a_double_and_take_left_out_are_put_into_their_empty_cells():
    rows = [
        "1) 65: 24/13 | 65: 24/13",
        "2) 21: 13/10 | Doubles => 2",
        "3) Takes | 21: 13/10",
        "4) Doubles => 4 | Drops",
    ]
    whole = transcript(*rows, "Wins 2 points")
    text = whole.replace("Doubles => 2", "").replace("Takes", "     ")
    assert len(faults(text)) == 1 and course_of(audited(fixed(text))) == course_of(audited(whole))


def test_a_pass_written_for_a_take_hides_no_later_fault():
    lines = random_transcript(3, 25).splitlines()
    at = next(
        n for n, line in enumerate(lines) if "Takes" in line and all("/" in later for later in lines[n + 1 : n + 9])
    )
    lines[at], lines[at + 2] = lines[at].replace("Takes", "Drops"), lines[at + 2].replace("/", "/99", 1)
    assert [fault.code for fault in faults("\n".join(lines))] == ["after-end", "unreadable-line"]


def test_a_play_said_to_have_stood_leaves_no_roll_in_doubt():
    rows = [OPEN_ROWS[0], OPEN_ROWS[1] + "   ; Stood", OPEN_ROWS[2]]
    for text in (transcript(*rows), bgtools.loads(transcript(*rows))[0].dumps()):
        (fault,) = faults(text)
        assert (fault.code, fault.suggestion, inferred(text)) == ("illegal-play", None, [[False] * 6])
    assert any(inferred(OPEN)[0])


def test_a_mark_names_the_roll_of_the_right_column():
    assert "at game 1 roll 2" in fixed(transcript("1) 65: 24/13 | 21: 13/9", OPEN_ROWS[2]))


def test_a_row_that_left_no_gap_is_one_fault_and_no_wrong_board_is_trusted():
    text = random_transcript(3, 1)
    lines = re.sub(r"(?m)^ *\d+\)", lambda number: " " * len(number[0]), text).split("\n")
    true = {turn.before for turn in audited(text).games[0].turns}
    for index in [n for n, line in enumerate(lines) if len(re.findall(r"\d\d: \d", line)) == 2][1:12:3]:
        (game,) = audited("\n".join(lines[:index] + lines[index + 1 :])).games
        assert ["a row seems to be missing" in fault.message for fault in game.faults] == [True]
        assert {turn.before for turn in game.turns if not turn.inferred} <= true
