import datetime

import pytest

from bgtools.dataset.chronology import in_order_played


def played(*matches):
    """The order of matches that are given in reverse, as (day, time, event, round)."""
    rows = {
        (str(n), 1): {"date": day and datetime.date(2025, 3, day), "time": time, "event": event, "round": name}
        for n, (day, time, event, name) in reversed(list(enumerate(matches)))
    }
    return [int(file) for file, _ in in_order_played(rows)]


@pytest.mark.parametrize(
    "rounds",
    [
        ["1", "Round 2", "R10", "Playoff", "Last 32", "Round of 16", "Quarter-final", "Semi Final", "Final"],
        ["1/16", "1/8 finale", "QF", "SF", "3rd place", "Finals"],
        ["Runde 3", "Achtelfinale", "Viertelfinale", "Halbfinale", "Finale"],
    ],
)
def test_rounds_of_one_day_are_in_the_order_of_the_tournament(rounds):
    assert played(*((1, None, "Open", name) for name in rounds)) == list(range(len(rounds)))


def test_the_clock_orders_events_and_matches_without_a_round():
    assert played(
        (None, None, None, None),
        (1, "08:00", "Online", "Round 0"),
        (1, "11:00", "Open", "Semifinal"),
        (1, "09:00", "Open", "Final"),
        (1, "15:00", "Jackpot", "1"),
        (1, "20:00", "Online", "Round 0"),
        (2, "07:00", "Open", "1"),
    ) == list(range(7))
