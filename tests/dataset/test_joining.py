import pickle

import pytest

import bgtools
from tests.support import FIRST, SECOND


def test_matches_are_joined_once_each_in_the_order_given(both, tmp_path):
    matches = bgtools.load(both)
    again = bgtools.load(matches[1], [matches[0]], matches[1:])
    assert list(again) == [matches[1], matches[0]] and len(again.rolls) == 3
    assert pickle.loads(pickle.dumps(again)) == again == matches[::-1] != matches
    mixed = bgtools.load(tmp_path / "absent.mat", bgtools.loads(FIRST), bgtools.loads(SECOND))
    assert [match.players[0] for match in mixed] == ["Ada", "Cyrus"] and mixed.files["error"].count() == 1


def test_joined_matches_keep_their_archive_and_their_names(both, tmp_path):
    bgtools.Archive(tmp_path / "kept").add(both)
    matches = bgtools.load(tmp_path / "kept")
    renamed = matches.with_aliases({"Bo": "Di"})
    assert list(bgtools.load(renamed[1]).matches["right"]) == ["Di"]
    with pytest.raises(bgtools.BgtoolsError, match="aliases"):
        bgtools.load(matches[0], renamed[1])


def test_an_analysis_finds_a_match_object(both):
    matches = bgtools.load(both)
    analysis = matches.analyze(stored=True)
    assert list(analysis.match(matches[1]).matches["left"]) == ["Cyrus"]
    with pytest.raises(bgtools.BgtoolsError, match="not in this analysis"):
        analysis.match(1).match(matches[1])
    assert repr(analysis.select(length=1)).endswith("unpriced>")
