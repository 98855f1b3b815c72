import gzip

import pytest

import bgtools
from bgtools.base import limits
from bgtools.errors import ReadError
from tests.formats import bgf_files as bgf
from tests.formats.bgf_files import DANCE, DOUBLE, DROP, GREEN, RED, TAKE, WIN
from tests.support import audited, course_of, faults, transcript, write

OPENING = bgf.roll(GREEN, (3, 1), (13, 9))
CANDIDATES = [
    {"move": bgf.play((8, 5), (6, 5)), "eq": {"emg": 0.15, "myWins": 0.55}, "ply": 3},
    {"move": bgf.play((13, 9)), "eq": {"emg": -0.05, "myWins": 0.49}, "ply": 2},
]
CUBE = {"emg": 0.0, "matchEquity": 0.5, "cubeDecision": {"eqNoDouble": 0.51, "eqDoubleTake": 0.48, "eqDoublePass": 0.6}}
MATCH = bgf.container(
    bgf.game(
        OPENING | {"moveAnalysis": CANDIDATES, "luck": {"luckWeighted": 0.1}, "pr": {"checkerError": -0.2}},
        bgf.action(RED, DOUBLE, equity=CUBE, pr={"cubeError": -0.3}),
        bgf.action(GREEN, DROP, pr={"cubeError": -1.2}),
        bgf.action(RED, WIN),
        points=1,
    ),
    event="The Fictional Club's Autumn Open Tournament",
)


def test_a_match_reads_like_its_transcript():
    match = audited(MATCH)
    assert course_of(match) == course_of(audited(transcript("1) 31: 13/9 | Doubles => 2", "2) Drops | Wins 1 point")))
    assert (match.names, match.record.tags["Event"]) == (("Zoë", "Bo"), "The Fictional Club's Autumn Open Tournament")


def test_stored_analysis_is_used_and_labelled(tmp_path):
    analysis = bgtools.load(write(tmp_path / "named-wrongly.mat", MATCH)).analyze(stored=True)
    assert list(analysis.players["pr"]) == pytest.approx([500 * (0.2 + 1.2) / 2, 500 * 0.3])
    assert (list(analysis.alternatives["plies"]), list(analysis.alternatives["win"])) == ([3, 2], [0.55, 0.49])
    assert (analysis.rolls["luck"][0], analysis.players["engine"][0], analysis.files["format"][0]) == (
        0.1,
        "BGBlitz",
        "bgf",
    )


def test_doubles_and_dances_need_no_analysis_and_an_unfinished_game_has_no_winner():
    records = [bgf.roll(GREEN, (6, 5), (24, 13)), bgf.roll(RED, (6, 5), (13, 7), (6, 1))]
    records += [bgf.action(GREEN, DOUBLE), bgf.action(RED, TAKE), bgf.action(GREEN, DANCE, (6, 6))]
    match = audited(bgf.container(bgf.game(*records)))
    same = transcript("1) 65: 24/13 | 65: 13/7 6/1*", "2) Doubles => 2 | Takes", "3) 66:")
    assert (course_of(match), match.faults, match.record.analysed_by) == (course_of(audited(same)), [], None)


def test_our_own_replay_judges_the_plays():
    assert [fault.cell for fault in faults(bgf.container(bgf.game(bgf.roll(GREEN, (3, 1), (13, 8)))))] == ["31: 13/8"]


def test_a_set_up_position_and_a_match_without_the_cube():
    start = [-1, *[0] * 17, 2, *[0] * 9]
    match = audited(bgf.container(bgf.game(bgf.roll(GREEN, (2, 1), (6, 3)), start=start), useCube=False))
    before = match.games[0].turns[0].before
    assert (before.mover[6], before.opponent[1], match.record.rules.cube_limit, match.faults) == (2, 1, 1, [])


def test_a_variant_is_refused():
    with pytest.raises(ReadError, match="variant 3 is not supported"):
        audited(bgf.container(bgf.game(OPENING), gameMode=3))


@pytest.mark.parametrize(
    "payload",
    [b":)\n\x00\xfa\x80", b":)\n\x00" + b"\xf8" * 5000, b":)\n\x00\x24" + b"\x7f" * 500_000, b":)\n\x00\x21", b""],
)
def test_data_that_makes_no_sense_is_refused(payload):
    with pytest.raises(ReadError, match=r"damaged|outside the format"):
        audited(bgf.HEADER + gzip.compress(payload))


def test_a_file_cut_anywhere_is_refused():
    for size in range(len(bgf.HEADER) - 5, len(MATCH), 7):
        with pytest.raises(ReadError, match="truncated or damaged BGBlitz file"):
            audited(MATCH[:size])


def test_a_file_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(ReadError, match="unpacks to more than 32 MB"):
        audited(bgf.HEADER + gzip.compress(bytes(limits.FILE_BYTES + 1), compresslevel=1))
