"""Files as sites write them and as people paste them. data/inputs/expected.tsv gives the audit of each."""

import pytest

import bgtools
from bgtools.errors import ReadError
from tests.support import DATA, audited, read_tsv

INPUTS = DATA / "inputs"
AUDITS = [row for row in read_tsv(INPUTS / "expected.tsv") if row["command"] == "audit"]


@pytest.mark.parametrize("row", AUDITS, ids=lambda row: row["file"])
def test_a_file_is_audited_as_expected(row):
    expected = dict(pair.split("=") for pair in row["expect"].split("; "))
    says, path = expected.pop("says", ""), INPUTS / row["file"]
    if row["exit"] == "2":
        with pytest.raises(ReadError) as refusal:
            audited(path.read_bytes())
        assert says in str(refusal.value)
        return
    matches = bgtools.load(path, jobs=1)
    found = matches.rows("matches")
    assert {name: str(found[0][name]) for name in expected} == expected
    assert says in str([found, matches.rows("findings")])


def test_a_declared_encoding_is_no_guess_and_yields_to_utf_8():
    path = INPUTS / "declared-charset.sgf"
    assert "assumed" not in str(bgtools.load(path, jobs=1).rows("findings"))
    assert audited(path.read_text("iso-8859-2")).names == ("Łucja Żak", "Bo")


def test_a_cube_of_one_in_the_header_is_no_set_up():
    assert audited((INPUTS / "empty-first-turn.sgf").read_bytes()).games[0].from_opening


def test_a_variant_in_su_is_refused_by_name():
    with pytest.raises(ReadError, match="Hyper"):
        audited((INPUTS / "variant-in-su.sgf").read_text().replace("Nackgammon", "Hyper"))
