from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bgtools.base import limits
from bgtools.errors import NotAMatchError, ReadError
from bgtools.formats import read_document
from scripts import fuzz
from tests.formats import xg_files
from tests.support import OPENING, game, rows, transcript

SEEDS = fuzz.seeds([])


@pytest.mark.parametrize(
    "data", [b"", b" \n", b"Dear Bo,\nsee you at 7:30.", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", b'{"a": 1}']
)
def test_foreign_files_are_not_matches(data):
    with pytest.raises(NotAMatchError):
        read_document(data)


@pytest.mark.parametrize(
    "text, cause",
    [
        (
            game(1, (0, 0), *OPENING) + game(2, (1, 0), *OPENING),
            "line 3 starts a game, but no line like '7 point match'",
        ),
        (rows("9) 52: | 43:", *OPENING) + transcript(), "line 2 starts a game, but no line like '7 point match'"),
        (" 7 point match\n", "no game follows"),
        (transcript(*OPENING * 3).replace(" 6/4", "\n6/4"), "line 6 continues the row above"),
        ("Move number 1:  Bo to play 54\nPosition ID: 4HPwATDgc/ABMA\n 5 points match", "export match mat"),
        (transcript(*OPENING, "x" * 30_000), "line 6 has 30,002 characters"),
        (transcript(*OPENING * 1001), "more than 2,000 entries"),
        (transcript() + "; note\n" * 2001, "more than 2,000 entries"),
        (transcript() + " Game 2\n" * limits.GAMES_PER_FILE, "more than 10,000 games"),
        (transcript() + " " * limits.FILE_BYTES, "larger than 32 MB"),
        ("(;GM[6]" * 5000 + ")" * 5000, "more than 2,000 entries"),
    ],
    ids=range(11),
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(ReadError, match=cause):
        read_document(text.encode())


def is_readable(data):
    """A refusal must give its cause."""
    try:
        return bool(read_document(data).matches)
    except ReadError as error:
        cause = str(error)
    assert len(cause.split()) > 1
    return False


@settings(max_examples=30)
@given(st.sampled_from(SEEDS), st.integers(0, 2**32))
def test_a_mutated_file_is_audited_unless_the_reader_refuses_it(seed, randomness):
    data = fuzz.mutated(seed, Random(randomness))
    assert fuzz.exercise(data) == is_readable(data)


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from([*fuzz.FRAGMENTS[:12], b"31: 8/5 6/5", b"42: 8/4 6/4", b"\n", b"\n" + b" " * 30]), max_size=12
    )
)
def test_any_jumble_of_cells_is_audited(cells):
    assert fuzz.exercise(transcript().encode() + b"  1) " + b"  ".join(cells))


@given(st.integers(0, 4), st.integers(8, 2559), st.binary(min_size=1, max_size=8))
def test_damaged_xg_records_are_audited_unless_the_reader_refuses_them(index, offset, junk):
    start = xg_files.START
    records = [xg_files.match_header(), xg_files.game_header(), xg_files.cube(1, doubled=1, taken=1)]
    records += [xg_files.move(1, start, (3, 1), start, candidates=[(start, 0, 0)]), xg_files.game_end(1, 2)]
    records[index] = (records[index][:offset] + junk + records[index][offset + len(junk) :])[:2560]
    data = xg_files.container(records)
    assert fuzz.exercise(data) == is_readable(data)
