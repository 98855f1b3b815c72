"""A correction says what to do, and doing that mends the record. A play that stood needs none."""

import pytest

import bgtools
from tests.support import CLUB, FAULTY, OPENING, audited, course_of, faults, findings, run, transcript, write

ROWS = ["1) 31: 8/5 6/5 | 42: 8/4 6/4", "2) 43: 13/9 13/10 | 65: 24/13", "3) 11: 10/9 9/8(2) 5/4 | 21: 13/10"]
STOOD = [OPENING[0], "2) 21: 13/9 | 65: 24/13   ; Illegal play, stood.", "3) 31: 9/5 | 21: 13/10"]


@pytest.mark.parametrize(
    "rows, instruction",
    [
        (
            [ROWS[0], "2) 43: 13/9 | 65: 24/13", ROWS[2]],
            'replace "43: 13/9" with "43: 13/9 13/10" at line 6, column 6',
        ),
        ([ROWS[0], "2) | 65: 24/13", ROWS[2]], 'add "43: 13/9 13/10" for Ada at line 6, column 6'),
        ([*ROWS, ROWS[2]], 'delete "11: 10/9 9/8(2) 5/4" and "21: 13/10" at line 8, column 6'),
        ([*ROWS[:2], "so it goes", ROWS[2]], "delete the unreadable text at line 7, column 3"),
        ([ROWS[0], f"2{ROWS[2][1:]}", f"3{ROWS[1][1:]}"], "swap the rows at lines 6 and 7"),
        ([ROWS[0], "2) 65: 24/13 | 43: 13/9 13/10", ROWS[2]], "swap the two columns at line 6"),
    ],
)
def test_a_correction_is_worded_as_an_edit_that_mends_the_text(rows, instruction):
    text = transcript(*rows)
    (fault,) = bgtools.loads(text)[0].faults
    assert str(fault.correction) == fault.instruction == instruction
    assert fault.correction.edit == fault.edit == instruction.split()[0]
    mended = fault.correction.apply(text)
    assert not faults(mended) and "bgtools mark" not in mended
    assert sorted(map(str, course_of(audited(mended)))) == sorted(map(str, course_of(audited(transcript(*ROWS)))))


def test_the_terminal_gives_the_same_instruction_as_the_table():
    path = FAULTY / "missing-turn.mat"
    (fault,) = bgtools.load(path)[0].faults
    assert (fault.suggestion_line, fault.suggestion_column, fault.sure) == (19, 34, True)
    assert f"fix: {fault.instruction}\n" in run("audit", path).stdout


def test_a_correction_refuses_a_text_that_has_changed():
    text = transcript(ROWS[0], "2) 43: 13/9 | 65: 24/13", ROWS[2])
    with pytest.raises(bgtools.BgtoolsError, match="line 6 is not as it was audited"):
        bgtools.loads(text)[0].faults[0].correction.apply(f"\n{text}")


def test_a_format_without_lines_has_the_words_but_no_text_to_change():
    (match,) = bgtools.loads(bgtools.loads(transcript(ROWS[0], "2) 43: 13/9 | 65: 24/13", ROWS[2]))[0].dumps("json"))
    assert match.faults[0].instruction == 'replace "43: 13/9" with "43: 13/9 13/10"'
    with pytest.raises(bgtools.BgtoolsError, match="only transcripts"):
        match.faults[0].correction.apply("")


def test_every_rival_can_be_typed():
    text = transcript(OPENING[0], "2) | 65: 24/13", "3) 21: 13/10")
    correction = bgtools.loads(text)[0].faults[0].correction
    assert any("??:" in option.new for option in (correction, *correction.rivals))
    assert not any(faults(option.apply(text)) for option in (correction, *correction.rivals))


def test_a_play_with_unknown_dice_is_a_note_if_some_roll_allows_it():
    legal, illegal = (transcript(*OPENING, f"2) ??: {play} | 65: 24/13") for play in ("13/7", "13/1 13/2"))
    assert not faults(legal) and "dice of this play are not known" in findings(legal)[0].message
    assert bgtools.loads(legal).rolls["dice"].isna().tolist() == [False, False, True, False]
    assert faults(illegal)[0].message.startswith("no roll allows this play")


@pytest.mark.parametrize("suffix", ["mat", "json", "sgf"])
def test_a_play_that_stood_keeps_its_mark_when_anonymized(tmp_path, suffix):
    written = bgtools.convert(write(tmp_path / "a.mat", transcript(*STOOD)), tmp_path / f"b.{suffix}", anonymize=True)
    matches = bgtools.load(tmp_path / f"b.{suffix}")
    (fault,) = matches[0].faults
    assert (fault.stood, fault.correction, written["faults"].item()) == (True, None, 0)
    assert not matches.rolls["inferred"].any()


def test_a_play_that_stood_is_not_shown_as_a_slip_to_mend(tmp_path):
    write(tmp_path / "a.mat", transcript(*STOOD))
    said = run("audit", "a.mat", "--fix", "-o", "b.mat", cwd=tmp_path).stdout
    assert "illegal-play, stood" in said and "1 illegal play that stood" in said
    assert "fix:" not in said and "by hand" not in said and "fault" not in said


def test_convert_says_when_it_writes_a_fault(tmp_path):
    assert "written with 2 faults" in run("convert", FAULTY / "two-slips.mat", "-o", tmp_path / "a.sgf").stderr


def test_the_audit_says_when_files_are_copies(tmp_path):
    for name in ("a.mat", "b.mat"):
        write(tmp_path / name, (CLUB / "05-bo-ada.mat").read_text(encoding="utf-8"))
    assert "1 match is a copy of another" in run("audit", ".", cwd=tmp_path).stdout
    assert "b.mat: match 1 is a copy of one in" in run("audit", ".", "--notes", cwd=tmp_path).stdout


def test_a_missing_match_length_is_never_passed_over_in_silence(caplog):
    (match,) = bgtools.loads(transcript(*ROWS).replace(" 7 point match", ""))
    assert [note.code for note in match.findings if "money play" in note.message] == ["assumption"]
    assert "read as money play" in caplog.text
