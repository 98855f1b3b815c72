import pytest

import bgtools


def recorded(name, side):
    recorder = bgtools.Recorder((name, "Ada")[::side], 3)
    recorder.roll(3, 1)
    recorder.play("8/5 6/5")
    return recorder.match


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize("name", ["# Bo", "> Bo", "Bo, 1850", "Bo: the; best", "Bo" * 70, '"Bo"', "1) 31: Bo", ";-)"])
def test_a_transcript_keeps_any_name(name, side, caplog):
    match = recorded(name, side)
    again = bgtools.loads(match.dumps())[0]
    assert (again.players, again.tags.keys() & {"LeftName", "RightName"}, caplog.text) == (match.players, set(), "")


def test_a_name_corrected_in_the_score_line_overrides_the_tag():
    assert bgtools.loads(recorded("# Bo", 1).dumps().replace(" Bo :", " Rob :"))[0].players == ("Rob", "Ada")


def test_a_name_that_cannot_be_kept_is_reported(caplog):
    recorded("Bo: &quot;]", 1).dumps()
    assert "cannot hold the names" in caplog.text
