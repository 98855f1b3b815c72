"""What each release stored opens whole. The files in tests/data/release-* were written by that release."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

import bgtools
from bgtools.api.draft import Draft
from tests.support import DATA

PINS = sorted(DATA.glob("release-*"))
PRICES = ["loss", "luck", "best", "counted", "equity", "no_double", "double_take", "pr", "decisions", "win", "depth"]


@pytest.fixture(params=PINS, ids=lambda pin: pin.name)
def pin(request, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "pin"))
    shutil.unpack_archive("inputs.zip", "inputs")


def as_stored(table):
    (path,) = Path("archive").glob(f"segments/*/{table}.parquet")
    return [row | {"file": f"archive/{row['file']}"} for row in pq.read_table(path).to_pylist()]


def as_read(table):
    return bgtools.load("archive").sql(f"FROM {table}", arrow=True).to_pylist()


def test_both_earlier_releases_are_pinned():
    assert {"release-526a239", "release-0.2.0"} <= {pin.name for pin in PINS}


@pytest.mark.parametrize(
    "table", ["files", "matches", "games", "findings", "cubes", "players", "alternatives", "rolls"]
)
def test_every_value_in_an_archive_is_read(pin, table):
    stored = as_stored("priced_rolls" if table == "rolls" else table)
    read = as_read(table)[: len(stored) if table == "rolls" else None]
    assert stored and [{name: row[name] for name in stored[0]} for row in read] == stored


def test_an_archives_analysis_is_on_its_turns_and_outlasts_a_refresh(pin):
    losses = [row["loss"] for row in as_stored("priced_rolls")]
    analysed = bgtools.load("archive")[:-1].analyze()
    assert [turn.loss for match in analysed for game in match.games for turn in game.turns] == losses
    assert analysed.decisions["plan"].notna().all()
    tables = [f"{name} WHERE file NOT LIKE '%faulty%'" for name in ("rolls", "cubes", "players", "alternatives")]
    before = {table: pd.DataFrame(as_read(table)) for table in tables}  # a faulty record may be read better now
    archive = bgtools.Archive("archive")
    archive.refresh(jobs=1)
    for table, old in before.items():
        columns = old.columns.intersection(PRICES)
        pd.testing.assert_frame_equal(pd.DataFrame(as_read(table))[columns], old[columns])
    assert (archive.check(), archive.analyze("quick", jobs=1) >= 1) == ([], True)


def test_an_archive_gives_its_originals_back(pin):
    assert bgtools.Archive("archive").export("originals") == len(list(Path("inputs").glob("archived/*/*")))
    for path in Path("originals").iterdir():
        assert path.read_bytes() == next(Path("inputs").glob(f"archived/*/{path.name}")).read_bytes()


def test_fingerprints_never_change(pin):
    pinned = json.loads(Path("fingerprints.json").read_text(encoding="utf-8"))
    found = {f"{row['file']} #{row['match']}": row["fingerprint"] for row in bgtools.load("inputs").rows("matches")}
    assert len(pinned) > 100 and {key: found.get(key) for key in pinned} == pinned


def test_a_json_file_is_read_whole(pin):
    bgtools.convert("matches.json", "again.json")
    again, pinned = (json.loads(Path(name).read_text(encoding="utf-8")) for name in ("again.json", "matches.json"))
    assert again["matches"] == pinned["matches"]


def test_the_marks_of_a_corrected_copy_keep_their_meaning(tmp_path):
    shutil.unpack_archive(DATA / "release-0.2.0" / "inputs.zip", tmp_path)
    marked = bgtools.load(tmp_path / "marked")
    assert marked.matches[["faults", "guesses"]].to_numpy().tolist() == [[0, 0], [0, 1]]
    assert marked.rolls.query("inferred")[["game", "roll"]].to_numpy().tolist() == [[1, 10]]


def test_a_file_from_the_editor_keeps_its_times_and_marks():
    path = DATA / "release-0.3.0" / "edited.mat"
    match = bgtools.load(path)[0]
    assert [turn.dice for turn in match.games[0].turns] == [(3, 1), (4, 2), None]
    assert [fault.stood for fault in match.faults] == [True]
    assert "Video times" in path.read_text(encoding="utf-8")
    assert Draft.of(match).text == path.read_text(encoding="utf-8")
