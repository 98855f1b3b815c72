"""Selecting by date, where a file's date could be either of two days."""

import pytest

import bgtools
from tests.support import random_transcript, run, write


@pytest.fixture
def folder(tmp_path):
    for seed, date in enumerate(["2024.06.01", "2025.01.20", "01/02/2025"]):
        write(tmp_path / f"{seed}.mat", f'; [EventDate "{date}"]\n{random_transcript(seed, 1)}')
    return tmp_path


@pytest.mark.parametrize(
    ("selection", "wanted"), [({"last": 2}, "12"), ({"since": "2025-01-01"}, "12"), ({"until": "2024-12-31"}, "0")]
)
def test_it_is_placed_where_both_days_give_the_same(folder, caplog, selection, wanted):
    assert "".join(match.file[-5] for match in bgtools.load(folder).select(**selection)) == wanted
    assert not caplog.records


@pytest.mark.parametrize("option", [("--last", 1), ("--since", "2025-01-10")])
def test_it_is_reported_where_the_day_decides(folder, option):
    done = run("audit", folder, *option, "--format", "csv", "--table", "matches")
    assert '2.mat is left out: its date "01/02/2025" could be 2025-02-01 or 2025-01-02' in done.stderr
    assert (done.returncode, "1.mat" in done.stdout, "2.mat" in done.stdout) == (2, True, False)


def test_dates_the_wrong_way_round_are_refused(both):
    with pytest.raises(bgtools.BgtoolsError, match="earlier date"):
        bgtools.load(both).select(since="2025-02-01", until="2025-01-01")
