"""Whole rows that are repeated, swapped or left out."""

import pytest

import bgtools
from benchmarks import row_slips
from bgtools.audit.fixing import apply_corrections
from bgtools.formats import read_document
from bgtools.formats.transcript.writer import write_mat
from bgtools.model.written import Kind
from tests.support import (
    CLUB,
    OPENING,
    audited,
    fault_places,
    faults,
    findings,
    random_transcript,
    run,
    set_position,
    transcript,
    write,
    write_collection,
)


def uncommented(text):
    return "\n".join(line for line in text.splitlines() if not line.startswith(";"))


def test_a_repeated_row_with_a_take_is_one_fault():
    taken = "3) Takes | 21: 13/10"
    lines = ["2) 21: 13/10 | Doubles => 2", taken, taken, "4) Doubles => 4 | Drops", "Wins 2 points"]
    assert fault_places(transcript(*OPENING, *lines)) == [(8, "illegal-cube")]


def test_a_missing_row_with_a_double_is_one_fault():
    assert fault_places(transcript(*OPENING, "3) Takes | 21: 13/10", "4) 21: 13/10")) == [(6, "out-of-turn")]


DOUBLED = ["2) 21: 13/10 | Doubles => 2", "3) Takes | 21: 13/10", "4) 21: 5/3 5/4 | 65: 24/13", "Wins 2 points"]


@pytest.mark.parametrize(
    "lines, line, cause",
    [
        ([DOUBLED[0], *DOUBLED], 7, "repeats the row"),
        ([*DOUBLED[:2], *DOUBLED[1:]], 8, "repeats the row"),
        (["2) Doubles => 2 | 21: 13/10", *DOUBLED[1:]], 6, "changed places"),
        ([DOUBLED[0], "3) 21: 13/10 | Takes", *DOUBLED[2:]], 7, "changed places"),
    ],
)
def test_a_repeated_or_swapped_cube_row_is_one_fault_and_is_mended(lines, line, cause):
    text = transcript(*OPENING, *lines)
    (fault,) = faults(text)
    assert (fault.line, cause in fault.message) == (line, True)
    assert uncommented(apply_corrections(text, [audited(text)])).split() == transcript(*OPENING, *DOUBLED).split()
    assert fault.correction.is_sure and not any(turn.inferred for turn in audited(text).games[0].turns)


# Without row 2, the 5 and 4 points are never made, which shows only in row 4.
GAPPED = ["1) 65: 24/13 | 65: 24/13", "3) 21: 13/10 | 21: 13/10", "4) 21: 5/4 5/3 | 21: 4/2 4/3"]


def test_plays_after_a_missing_row_are_not_priced(tmp_path):
    rolls = bgtools.load(write(tmp_path / "a.mat", transcript(*GAPPED))).analyze(depth="quick", jobs=1).rolls
    assert rolls["luck"].notna().tolist() == [True] * 2 + [False] * 4


def test_a_repeated_row_does_not_hide_a_missing_one():
    found = faults(transcript("1) 21: 13/10 | 21: 13/10", "1) 21: 13/10 | 21: 13/10", *GAPPED[1:]))
    assert "row 2 is missing" in found[-1].message


def test_a_row_out_of_place_is_not_called_missing():
    text = transcript(GAPPED[0], "2) 21: 13/10 | 21: 13/10", "1) 43: 13/6 | 43: 13/6", *GAPPED[1:])
    assert faults(text) and not any("is missing" in fault.message for fault in faults(text))


def test_a_skipped_row_number_alone_is_a_note():
    note, *_ = findings(transcript(*GAPPED[:2], "Wins 1 point"))
    assert (note.line, note.is_fault, "skips row 2" in note.message) == (6, False, True)


def test_converting_says_that_a_gap_in_the_rows_is_lost(tmp_path):
    converted = bgtools.convert(write(tmp_path / "a.mat", transcript(*GAPPED)), tmp_path / "b.mat")
    assert "game 1 lacks row 2" in converted["losses"].item()


def test_points_that_contradict_the_losers_cell_are_mended_from_it():
    (fault,) = faults(transcript(*OPENING, "2) Losses 5 point | Wins 6 point and the match", length=5))
    assert fault.suggestion == "Wins 5 points"


@pytest.mark.parametrize("seed", range(6))
def test_two_missing_rows_get_no_legal_play_accused(seed):
    lines = random_transcript(seed, 1).splitlines()
    found = faults("\n".join(line for line in lines if not line.strip().startswith(("4)", "5)"))))
    assert ["row 4 is missing" in fault.message for fault in found] == [True]


def test_a_game_is_given_up_afresh_after_each_set_up():
    hopeless = [f"{row}) 21: 3/1 3/2 | 21: 3/1 3/2" for row in range(2, 6)]
    start = set_position(*[{24: 2, 13: 5, 8: 3, 6: 5}] * 2)
    found = faults(transcript(*OPENING, *hopeless, start, *hopeless))
    assert ["cannot be checked" in fault.message for fault in found] == [True, True]


def test_planted_slips_of_rows_are_never_mended_falsely_and_swaps_are_undone(tmp_path):
    for kind, total in row_slips.score(write_collection(tmp_path, range(20), length=5), games=3, seed=1).items():
        assert (total["found"], total["falsely_sure"], total["wrong"], total["wrong_after"]) == (3, 0, 0, 0), kind
        assert "swapped" not in kind or total["restored"] == 3


def test_a_half_row_before_the_last_lacks_a_turn_and_is_not_swapped():
    (fault,) = faults(transcript(*OPENING, "2) 61: 13/7 8/7", "3) 54: 13/8 13/9 | 53: 8/3 6/3"))
    assert fault.correction.edit == "add"


def club_match(name):
    return (CLUB / name).read_text(encoding="utf-8-sig")


def test_swapped_rows_are_put_back_byte_for_byte_and_replayed_in_their_true_order():
    true = club_match("10-bo-cleo.txt")
    lines = true.split("\n")
    lines[96], lines[97] = lines[96][:5] + lines[97][5:], lines[97][:5] + lines[96][5:]
    (match,) = bgtools.loads(text := "\n".join(lines))
    assert match.faults[0].sure and match.faults[0].correction.apply(text) == true
    turns, true_turns = (read.games[3].turns for read in (match, bgtools.loads(true)[0]))
    assert [turn.position for turn in turns] == [turn.position for turn in true_turns]


def without_its_double(text):
    """A one-game match without its `Doubles` and `Takes`, and with nothing in the layout to show where they were."""
    match = read_document(text.encode()).matches[0]
    (game,) = match.games
    game.entries = [entry for entry in game.entries if entry.cell.kind not in (Kind.DOUBLE, Kind.TAKE)]
    return write_mat([match])


def test_a_double_that_left_no_gap_makes_the_cube_uncertain_but_not_the_dice(tmp_path):
    true = club_match("05-bo-ada.mat")
    matches = bgtools.load(path := write(tmp_path / "a.mat", without_its_double(true)))
    (fault,) = matches[0].faults
    assert (fault.edit, fault.sure) == ("add", False) and matches.rolls["inferred"][1:].all()
    assert "at line" not in apply_corrections(path.read_text(encoding="utf-8"), [audited(path.read_bytes())])
    assert matches.dice().tests.equals(bgtools.loads(true).dice().tests)
    assert "1 whole game in doubt" in run("audit", path).stdout


def test_a_row_that_is_no_notation_before_the_first_roll_leaves_the_game_readable():
    assert "unreadable-line" in [fault.code for fault in faults(transcript("1) so it | goes", *GAPPED[1:]))]
