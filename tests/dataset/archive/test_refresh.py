import re
import shutil

import pyarrow.parquet as pq
import pytest

import bgtools
from bgtools import Archive, BgtoolsError
from bgtools.base import version
from bgtools.dataset import replaying as auditing
from bgtools.errors import ReadError
from bgtools.formats import decoding, read_document
from bgtools.tables import players as player_rows
from tests.dataset.archive.format_1 import everything_in, format_of, to_format_1
from tests.dataset.archive.later_release import add_column
from tests.support import DATA, OPENING, contents, random_transcript, run, transcript, write

DOUBLED = (*OPENING, "2) 65: 24/13 | Doubles => 2", "3) Takes | 61: 13/7 8/7", "4) | Wins 2 points")


@pytest.fixture
def upgrade(monkeypatch):
    """Stands for a later release, whose reader first edits the text of each file."""

    def install(edit=lambda text: text):
        def read(data, encoding):
            return read_document(edit(decoding.decode(data, encoding)[0]).encode(), "utf-8")

        monkeypatch.setattr(version, "TABLES_VERSION", version.TABLES_VERSION + 1)
        monkeypatch.setattr(auditing, "read_document", read)

    return install


@pytest.fixture(params=["format 1", "format 2"])
def stored(request, tmp_path):
    """Makes an archive of in/a.mat."""

    def make(text, depth=None, removed=(), encoding=None):
        archive = Archive(tmp_path / "archive")
        archive.add(write(tmp_path / "in" / "a.mat", text), depth=depth, encoding=encoding, jobs=1)
        for number in removed:
            archive.remove("a.mat", match=number)
        return to_format_1(archive) if request.param == "format 1" else archive

    return make


def load(archive):
    return bgtools.load(archive.path, jobs=1)


def analysis_of(archive):
    return {table: load(archive).sql(f"FROM {table}") for table in ("rolls", "cubes", "players", "alternatives")}


def replayed(archive, folder):
    bgtools.convert(archive.path, folder / "replayed.json", force=True)
    return bgtools.load(folder / "replayed.json", jobs=1)


def test_an_old_archive_is_read_without_a_write_and_says_once_how_to_refresh_it(tmp_path, caplog):
    archive = Archive(shutil.copytree(DATA / "archive-v1", tmp_path / "archive"))
    before = everything_in(archive.path)
    assert (len(load(archive).analyze().players), len(load(archive).dice().throws) > 0) == (2, True)
    assert (archive.check(), archive.export(tmp_path / "out")) == ([], 1)
    assert everything_in(archive.path) == before
    assert caplog.text.count("bgtools archive refresh") == 1


def test_the_command_refreshes_a_released_archive_and_keeps_its_analysis(tmp_path):
    archive = Archive(shutil.copytree(DATA / "archive-v1", tmp_path / "archive"))
    before = analysis_of(archive)
    assert run("archive", "refresh", archive.path).stdout == "1 match refreshed from the originals\n"
    assert (format_of(archive), archive.check(), archive.refresh()) == (3, [], [])
    for table, rows in analysis_of(archive).items():
        prices = rows.columns.intersection(["loss", "luck", "depth", "fingerprint"])
        assert rows[prices].equals(before[table][prices])


@pytest.mark.parametrize(
    "write_to",
    [
        lambda archive, folder: archive.refresh(jobs=1),
        lambda archive, folder: archive.add(folder / "a.mat", jobs=1),
        lambda archive, folder: archive.analyze("quick", jobs=1),
        lambda archive, folder: archive.remove("a.mat", match=2),
    ],
)
def test_any_write_brings_the_better_reader_to_old_matches(stored, upgrade, tmp_path, write_to):
    archive = stored(transcript(*OPENING) + transcript("1) 65: 24/13"))
    fingerprint = load(archive).matches["fingerprint"][0]
    upgrade(lambda text: text.replace("Ada", "Adah"))
    assert load(archive).matches["left"][0] == "Ada"
    write_to(archive, tmp_path / "in")
    assert load(archive).matches[["left", "fingerprint"]].iloc[0].tolist() == ["Adah", fingerprint]
    assert load(archive).analyze("quick").players["fingerprint"][0] == fingerprint


def test_a_new_column_is_missing_until_a_refresh_fills_it(stored, upgrade, monkeypatch):
    archive = stored(transcript(*OPENING), "quick")
    upgrade()
    add_column(monkeypatch, "games", 7)
    add_column(monkeypatch, "players")
    assert load(archive).games["later"].isna().all()
    archive.refresh(jobs=1)
    assert (load(archive).games["later"].tolist(), load(archive).analyze().players["later"].count()) == ([7], 0)


def test_a_file_that_reads_differently_stays_a_duplicate_and_so_does_its_twin(stored, upgrade, tmp_path):
    archive = stored(transcript(*OPENING))
    upgrade(lambda text: text.replace("8/4 6/4", "24/20 13/11"))
    bgtools.convert(tmp_path / "in" / "a.mat", tmp_path / "in" / "twin.sgf")
    assert archive.add(tmp_path / "in", jobs=1)["status"].tolist() == ["duplicate"] * 2
    assert load(archive).rolls["play"].tolist() == ["8/5 6/5", "24/20 13/11"]


def refuse(text):
    raise ReadError("it is refused")


@pytest.mark.parametrize("edit", [refuse, lambda text: transcript(*OPENING)])
def test_matches_that_the_reader_refuses_or_misses_keep_their_rows(stored, upgrade, tmp_path, edit):
    archive = stored(transcript(*OPENING) + transcript("1) 65: 24/13"), "quick")
    before = analysis_of(archive)
    upgrade(edit)
    assert "a.mat keeps its old rows" in archive.refresh(jobs=1)[0]
    assert archive.add(tmp_path / "in", jobs=1)["status"].tolist() == ["duplicate"]
    assert all(rows.equals(before[table]) for table, rows in analysis_of(archive).items())
    with pytest.raises(BgtoolsError, match=r"refused|does not find"):
        load(archive).position(roll=1)


def test_a_damaged_original_keeps_its_rows_until_it_is_mended(stored, upgrade, tmp_path):
    archive = stored(transcript(*OPENING))
    next(archive.path.glob("originals/*/*")).write_bytes(b"rot")
    upgrade(lambda text: text.replace("Ada", "Adah"))
    assert "keeps its old rows" in archive.refresh(jobs=1)[0]
    assert load(archive).matches["left"].tolist() == ["Ada"]
    archive.add(tmp_path / "in", jobs=1)
    assert (load(archive).matches["left"].tolist(), archive.check()) == (["Adah"], [])


@pytest.mark.parametrize("seeds", [(9, 1, 2, 3), (2, 3), (3, 2, 1)])
def test_tables_and_replays_pick_the_same_matches_when_their_places_shift(stored, upgrade, tmp_path, seeds):
    archive = stored("".join(random_transcript(seed, 1) for seed in (1, 2, 3)), removed=[1])
    before, position = load(archive).matches, load(archive).position(roll=9, match=3)
    upgrade(lambda text: text if text.startswith("{") else "".join(random_transcript(seed, 1) for seed in seeds))
    for _ in ("before the refresh", "after it"):
        assert load(archive).matches.equals(before)
        assert replayed(archive, tmp_path).matches["fingerprint"].equals(before["fingerprint"])
        assert load(archive).position(roll=9, match=3) == position
        assert not any("old rows" in note for note in archive.refresh(jobs=1))


def test_a_match_that_the_reader_cuts_in_two_loses_no_games(stored, upgrade):
    archive = stored(random_transcript(1, 5) + random_transcript(2, 1), removed=[2])
    before = load(archive).games
    upgrade(lambda text: text.replace(" Game 2\n", " 5 point match\n\n Game 1\n"))
    assert "keeps its old rows" in archive.refresh(jobs=1)[0]
    assert load(archive).games.equals(before)


def test_a_match_that_is_newly_found_is_added_by_importing_its_file_again(stored, upgrade, tmp_path):
    archive = stored(random_transcript(1, 1))
    upgrade(lambda text: random_transcript(2, 1) + text)
    assert "more matches are found" in archive.refresh(jobs=1)[0]
    assert [archive.add(tmp_path / "in", jobs=1)["added"].item() for _ in range(2)] == [1, 0]
    assert load(archive).matches["fingerprint"].value_counts().tolist() == [1, 1]


def test_analysis_is_kept_with_the_new_names_and_lines(stored, upgrade, monkeypatch):
    archive = stored(transcript(*DOUBLED), "quick")
    before = analysis_of(archive)
    assert {"no double", "double", "take"} == set(before["cubes"]["action"])
    upgrade(lambda text: "\n" + text.replace("Ada", "Eve"))
    monkeypatch.setattr(player_rows, "fingerprint", lambda match: "another")
    assert archive.refresh(jobs=1) == ["1 match refreshed from the originals"]
    before["rolls"]["line"] += 1
    before["cubes"]["line"] += 1
    for table, rows in analysis_of(archive).items():
        assert rows.equals(before[table].replace("Ada", "Eve")), table
    assert archive.analyze("quick", jobs=1) == 0


@pytest.mark.parametrize("change", [("13/7 8/7", "24/18 24/23"), ("61: 13/7 8/7", "62: 13/7 13/11")])
def test_only_the_match_whose_rolls_changed_needs_analysis_again(stored, upgrade, change):
    archive = stored(transcript(*DOUBLED) + transcript(*OPENING), "quick")
    upgrade(lambda text: re.sub(*change, text))
    assert "match 1: its rolls or cube read differently" in archive.refresh(jobs=1)[0]
    query = "SELECT DISTINCT match FROM (FROM rolls UNION ALL BY NAME FROM cubes) WHERE declined LIKE '%differently%'"
    assert load(archive).sql(query)["match"].tolist() == [1]
    assert archive.analyze("quick", jobs=1) == 1


def test_a_result_that_reads_differently_is_priced_from_the_kept_figures(stored, upgrade):
    archive = stored(transcript(*DOUBLED), "quick")
    before = analysis_of(archive)["players"]
    upgrade(lambda text: text.replace("Wins 2", "Wins 4"))
    archive.refresh(jobs=1)
    players = analysis_of(archive)["players"]
    assert players["loss"].equals(before["loss"]) and players["result"].abs().min() > before["result"].abs().max()
    assert archive.analyze("quick", jobs=1) == 0


@pytest.mark.parametrize(
    "name, event, encoding",
    [
        ("山田太郎", "Open", "cp932"),
        ("Ada", "名人戦", "cp932"),
        ("Иван", "Open", "cp1251"),
        ("Zoë", "Œuvre", "cp1252"),
        ("Zoë", "Open", "utf-16-be"),
        ("Zoë", "Open", "utf-8"),
    ],
)
def test_another_guesser_garbles_no_stored_name(stored, upgrade, monkeypatch, tmp_path, name, event, encoding):
    archive = stored(
        transcript(*OPENING, names=(name, "Bo"), tags=f'; [Event "{event}"]\n').encode(encoding), encoding=encoding
    )
    monkeypatch.setattr(decoding, "_guess_encoding", lambda data: "utf-8" if data.startswith(b"{") else "cp437")
    upgrade()
    for _ in ("before the refresh", "after it"):
        for matches in (load(archive).matches, replayed(archive, tmp_path).matches):
            assert matches[["left", "event"]].iloc[0].tolist() == [name, event]
        assert archive.add(tmp_path / "in", jobs=1)["status"].tolist() == ["duplicate"]


@pytest.mark.parametrize("victim", ["matches.parquet", "index*.json"])
def test_a_repair_garbles_no_stored_name(stored, monkeypatch, victim):
    archive = stored(transcript(*OPENING, names=("山田太郎", "Bo")).encode("cp932"), encoding="cp932")
    monkeypatch.setattr(decoding, "_guess_encoding", lambda data: "cp437")
    for path in archive.path.glob(f"segments/*/{victim}"):
        path.write_bytes(b"rot")
    archive.repair()
    assert (load(archive).matches["left"].tolist(), archive.check()) == (["山田太郎"], [])


def test_tables_from_a_newer_release_are_neither_remade_nor_stripped(tmp_path, inputs, monkeypatch):
    archive = Archive(tmp_path / "archive")
    with monkeypatch.context() as later:
        later.setattr(version, "TABLES_VERSION", version.TABLES_VERSION + 1)
        add_column(later, "games", 7)
        archive.add(sorted(inputs.iterdir())[:3], jobs=1)
    assert (archive.refresh(), archive.add(inputs, jobs=1)["added"].sum()) == ([], 3)
    assert contents(archive.path).equals(contents(inputs))
    archive.remove("0001.mat", "0003.mat", "0004.mat", "0005.mat")
    with pytest.raises(BgtoolsError, match="newer bgtools"):
        archive.analyze("quick", jobs=1)
    assert pq.read_table(next(archive.path.glob("segments/000001-*/games.parquet")))["later"].to_pylist() == [7, 7]
