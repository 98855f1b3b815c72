"""What reports say about rolls that are left out, and about absurd losses."""

import bgtools
from bgtools.model.verdicts import Declined
from bgtools.stats.players.remarks import left_out_remarks
from tests.support import set_position, transcript, write


def test_an_absurd_pass_is_flagged_with_its_line_and_still_counts(tmp_path):
    hopeless_for_left = set_position({6: 5, 5: 5, 4: 5}, {1: 2})
    text = transcript(hopeless_for_left, "1) Doubles => 2 | Drops", "Wins 1 point")
    analysis = bgtools.load(write(tmp_path / "a.mat", text)).analyze("quick")
    (slip,) = analysis.decisions.query("likely_slip").itertuples()
    assert (slip.play, "Drops" in text.splitlines()[slip.line - 1]) == ("pass", True)
    assert analysis.standings().set_index("player").loc["Bo", "loss"] == slip.loss
    assert f"Likely a slip of the pen, at line {slip.line} of" in analysis.report(tmp_path / "a.html").read_text()


def test_rolls_left_out_name_the_lines_that_win_back_most():
    def roll(declined, check_line=None):
        return {"file": "a.mat", "declined": declined, "inferred": bool(check_line), "check_line": check_line}

    rolls = [roll(Declined.GUESSED, line) for line in (7, 20, 20)] + [roll(Declined.UNKNOWN), roll(Declined.VOID)]
    (remark,) = left_out_remarks(rolls)
    assert remark.startswith("4 rolls left out")
    assert remark.endswith("To win 3 of them back, check line 20 of a.mat, line 7 of a.mat.")
    assert left_out_remarks(rolls[1:3]) == [
        "2 rolls left out of these figures: the position rests on a guess. To win them back, check line 20 of a.mat."
    ]
    assert left_out_remarks([roll(Declined.VOID)]) == []
