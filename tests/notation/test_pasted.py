"""Positions as people paste them."""

from urllib.parse import quote

import pytest

import bgtools
from bgtools import BgtoolsError, Position
from tests.support import DATA, read_tsv

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:7:10"
GNU_ID = "4HPwATDgc/ABMA:cAnnAAAAAAAE"
OGID = "11ccccchhhjjjjj:66666888dddddoo:N0N:16:B:R:0:0:7:0"
BGBLITZ = f""" +13-14-15-16-17-18------19-20-21-22-23-24-+   O: Bo Blot  167
 +12-11-10--9--8--7-------6--5--4--3--2--1-+   X: Ada  167

 Position-ID: 4HPwATDgc/ABMA    Match-ID: cAnnAAAAAAAE
 {XGID}

 Bo Blot - 0 Ada - 0 in a 7 point match.
"""
GNU_BACKGAMMON = """ GNU Backgammon  Position ID: 4HPwATDgc/ABMA
                 Match ID   : cAnnAAAAAAAE
 +13-14-15-16-17-18------19-20-21-22-23-24-+     O: Bo
"""
WRAPPINGS = [
    '"{}"',
    "\u201c{}\u201d",
    "[code]{}[/code]",
    "`{}`",
    "What now? {}.",
    "<b>{}</b>",
    "({})",
    "**{}**",
    "__{}__",
    "\ufeff{}\r\n",
]


@pytest.mark.parametrize("id", [XGID, XGID[5:], GNU_ID, OGID, f"OGID={OGID}", f"OGID:{OGID}"])
def test_an_id_is_found_however_it_is_wrapped(id):
    links = [f"https://example.org/p?id={id}&x=1", f"https://example.org/p/{quote(id, safe='')}#top"]
    for text in (*links, *(wrapping.format(id) for wrapping in WRAPPINGS)):
        assert Position(text).xgid == XGID, text


@pytest.mark.parametrize(
    "text, names",
    [
        ((DATA / "inputs" / "xg-position.txt").read_text(), ("Ada", "Bo")),
        (BGBLITZ, ("Ada", "Bo Blot")),
        (BGBLITZ.replace("Ada  167", "Ada  160"), ("X", "O")),
        (GNU_BACKGAMMON, ("X", "O")),
    ],
)
def test_copied_text_gives_its_position_and_its_plain_names(text, names):
    position = Position(text)
    assert (position.xgid, position.player, position.opponent) == (XGID, *names)


@pytest.mark.parametrize(
    "layout",
    [
        "Match ID: {match}\nPosition ID: {position}",
        "**Position ID:** {position} **Match ID:** {match}",
        "What now?\n**Match ID**: `{match}`\n**Position ID**: `{position}`",
        "[b]Match ID:[/b] {match} [b]Position ID:[/b] {position}",
        "Position ID: {position}\n" + "a long line of words\n" * 20 + "Match ID: {match}",
        "`{position}`:`{match}`",
        "{match}:{position}",
        "{match}\n{position}",
    ],
)
def test_gnu_backgammons_two_ids_belong_together(layout):
    position, match = GNU_ID.split(":")
    assert Position(layout.format(position=position, match=match)).xgid == XGID


def test_a_second_match_id_is_not_dropped():
    with pytest.raises(BgtoolsError, match="different positions"):
        Position(f"{GNU_BACKGAMMON}\nMatch ID: MIFlAAAAAAAE")


@pytest.mark.parametrize("fields, dice", [(3, None), (4, (6, 1)), (5, (6, 1))])
def test_an_ogid_may_stop_after_its_third_field(fields, dice):
    position = Position(f"see {':'.join(OGID.split(':')[:fields])} here")
    assert (position.xgid[:37], position.dice, position.length) == (XGID[:37], dice, 0)


def test_xg_calls_the_player_on_turn_x():
    assert Position(XGID.replace(":1:61", ":-1:61") + "\n\nX:Bo   O:Ada\n").player == "Bo"


@pytest.mark.parametrize("other", [XGID.replace(":61:", ":62:"), OGID.replace(":16:", ":26:")])
def test_two_different_ids_are_named(other):
    with pytest.raises(BgtoolsError, match="different positions") as refusal:
        Position(f"{XGID}\nor\n{other}")
    assert XGID in str(refusal.value) and other in str(refusal.value)


@pytest.mark.parametrize(
    "text, reason",
    [
        (f"see {XGID[:-9]} here", "an XGID reads"),
        (f"see {XGID}x here", "an XGID reads"),
        (GNU_BACKGAMMON.replace("cAnnAAAAAAAE", "cAnnAAAA"), "a GNU ID reads"),
        ("some words that have nothing at all to do with it", "holds no"),
        (OGID.replace(":7:", ":seven:"), "an OGID reads"),
        (OGID.replace(":0:0:7", ":7:0:7"), "is over"),
        (OGID.replace(":16:", ":17:"), "impossible"),
        (OGID.replace("11c", "16c"), "both players"),
        ("1" + OGID, "impossible"),
        (OGID + ":3", "variant"),
        (OGID.replace("N0N:16:B:R", "N0P::B:G"), "given up"),
    ],
)
def test_a_damaged_id_is_refused_and_never_read_in_part(text, reason):
    with pytest.raises(BgtoolsError, match=reason):
        Position(text)


def test_an_ogid_keeps_the_position_and_the_seats():
    assert Position(XGID).ogid == OGID
    for row in read_tsv(DATA / "position_ids.tsv"):
        position = Position(row["xgid"])
        position = position if position.length else position.at(jacoby=False, beavers=False)
        assert Position(position.ogid).gnu_id == position.gnu_id


def test_an_ogid_names_the_doubler_as_the_last_to_act():
    doubled = Position.start().roll(3, 1).after("8/5 6/5").double()
    assert doubled.ogid == "11ccccchhjjjjkk:66666888dddddoo:N0O::B:D:0:0:0:0"
    assert Position(doubled.ogid).xgid == doubled.xgid


def test_copied_text_serves_evaluate_and_search():
    assert bgtools.evaluate([BGBLITZ, OGID], depth="quick", jobs=1)["best"].tolist() == ["13/7 8/7"] * 2
    matches = bgtools.load(DATA / "inputs" / "name-windows-1252.mat", jobs=1)
    assert (
        matches.search(position=BGBLITZ)["roll"].tolist() == matches.search(near=OGID, limit=1)["roll"].tolist() == [1]
    )


@pytest.mark.parametrize("play", ["13/7 8/7", "8/2 6/5"])
def test_a_hint_prices_a_given_play_as_deeply_as_the_best(play):
    hints = Position(XGID).hint(play=play)
    (given,) = hints[hints["played"]].itertuples()
    assert (given.action, given.plies) == (play, Position(XGID).hint()["plies"][0])
    assert (given.plies, given.loss > 0.2) == (hints["plies"][0], play == "8/2 6/5")
