import pytest

import bgtools
from bgtools import BgtoolsError, Position
from bgtools.dataset.filters import CUBE_ERRORS
from bgtools.notation.xgid import from_xgid
from tests.support import CLUB, OPENING, run, run_json, set_position, transcript, write


@pytest.fixture(scope="module")
def archive(tmp_path_factory, club):
    archive = bgtools.Archive(tmp_path_factory.mktemp("search") / "archive")
    archive.add(CLUB, depth="quick", jobs=1)
    return archive.path


@pytest.fixture(scope="module")
def stored(archive):
    return bgtools.load(archive)


@pytest.mark.parametrize(
    "filters, query",
    [
        ({"player": "Dédé Dice", "dice": "16"}, "player == 'Dédé Dice' and dice == '61'"),
        ({"score": "2-0", "cube": 2}, "score == 2 and opponent_score == 0 and cube == 2"),
        ({"away": "2-3"}, "length - score == 2 and length - opponent_score == 3"),
        ({"kind": "back-game"}, "kind == 'back game'"),
        ({"min_loss": 0.02, "max_loss": 0.08}, "0.02 <= loss <= 0.08"),
        ({"length": 0}, "length == 0"),
        ({"since": "2025-02-12", "until": "12.03.2025"}, "file.str.contains('/0[23]-')"),
    ],
)
def test_filters_agree_with_pandas(stored, club, filters, query):
    expected = sorted(club.rolls.query(query, engine="python")["xgid"])
    assert expected
    for searched in (stored, club):
        assert sorted(searched.search(type="checker", **filters)["xgid"]) == expected


def test_a_pattern_counts_checkers_from_each_sides_view(stored, club):
    boards = {xgid: from_xgid(xgid).board for xgid in club.rolls["xgid"]}
    expected = {
        xgid for xgid, (own, other) in boards.items() if own[5] >= 2 and other[25] > 0 and other[20] < 1 and not own[24]
    }
    assert set(stored.search(pattern="5>=2 obar>0 o20<1 24=0", type="checker")["xgid"]) == expected != set()


def test_a_position_is_found_by_either_id_and_is_its_own_nearest(stored, club):
    position = Position(club.rolls["xgid"][20])
    assert list(stored.search(position=position.gnu_id, type="checker")["xgid"]) == [position.xgid]
    nearest = stored.search(near=position.xgid, type="checker", limit=3)
    assert (nearest["xgid"][0], nearest["distance"][0], nearest["distance"].is_monotonic_increasing) == (
        position.xgid,
        0,
        True,
    )


def test_text_is_never_sql(tmp_path):
    name = "x' OR '1'='1"
    matches = bgtools.load(write(tmp_path / "a.mat", transcript(*OPENING, names=(name, "Bo"))))
    assert list(matches.search(player=name)["player"]) == [name]


@pytest.mark.parametrize(
    "query, cause", [("DROP VIEW actions", "single SELECT"), ("SELECT nothing FROM rolls", "query failed")]
)
def test_bad_sql_is_refused(stored, query, cause):
    with pytest.raises(BgtoolsError, match=cause):
        stored.sql(query)


def test_sql_gives_plain_numbers_and_distinct_names(archive, club):
    query = "SELECT sum(a.errors) AS n, sum(b.errors) AS n FROM players a JOIN players b USING (file, player)"
    errors = club.players["errors"].sum()
    assert run_json("search", archive, "--sql", query)["rows"] == [{"n": errors, "n_1": errors}]


def test_a_question_about_missing_analysis_is_not_answered_in_silence():
    assert "12 matches without analysis" in run("search", CLUB, "--sql", "SELECT avg(luck) FROM rolls").stderr


def test_the_command_lists_the_worst_first_and_explains_bad_filters(archive, club):
    (worst,) = run_json("search", archive, "--min-loss", 0.08, "--limit", 1)["actions"]
    assert worst["loss"] == club.decisions["loss"].max()
    done = run("search", archive, "--dice", "77")
    assert (done.returncode, "write it like 65" in done.stderr) == (2, True)


def test_a_pattern_sees_a_take_from_the_takers_side(tmp_path):
    text = transcript(set_position({6: 2}, {5: 3}), "1) 21: 6/3 | Doubles => 2", "2) Takes")
    analysis = bgtools.load(write(tmp_path / "a.mat", text)).analyze("quick")
    assert list(analysis.search(type="cube", pattern="3=1 o5=3")["play"]) == ["take"]
    assert list(analysis.search(type="cube", pattern="5=3 o3=1")["play"]) == ["double"]


@pytest.mark.parametrize("filters", [{"player": ["Ada"]}, {"since": 2024}, {"cube": 3}])
def test_a_filter_of_the_wrong_sort_is_explained(stored, filters):
    with pytest.raises(BgtoolsError, match=r"one name|no date|never at"):
        stored.search(**filters)


def test_a_search_for_errors_analyses_loose_files_but_not_an_archive(tmp_path):
    path = write(tmp_path / "a.mat", transcript("1) 31: 6/2"))
    assert bgtools.load(path).search(min_loss=0.08)["play"].tolist() == ["6/2"]
    bgtools.Archive(tmp_path / "archive").add(path)
    with pytest.raises(BgtoolsError, match="need analysis"):
        bgtools.load(tmp_path / "archive").search(min_loss=0.08)


@pytest.mark.parametrize("source", ["read_csv('{}')", "read_text('{}')", "glob('{}')", "'{}'"])
def test_a_query_reads_no_file(stored, tmp_path, source):
    path = write(tmp_path / "private.csv", "a,b\n1,2\n")
    with pytest.raises(BgtoolsError, match="cannot use files"):
        stored.sql(f"SELECT * FROM {source.format(path)}")


@pytest.mark.parametrize(
    "query",
    [
        "SELECT 1; SELECT 2",
        "CREATE TYPE t AS ENUM ('a'); SELECT 1",
        "PIVOT games ON winner; DROP VIEW games",
        "COPY games TO 'out.csv'",
        "COPY (PIVOT games ON winner) TO 'out.csv'",
        "CREATE TABLE t AS PIVOT games ON winner",
        "ATTACH 'out.db'",
        "SET threads = 1",
        "PRAGMA enable_profiling",
        "LOAD json",
        " ",
    ],
)
def test_only_one_query_is_run(stored, tmp_path, monkeypatch, query):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BgtoolsError, match="single SELECT"):
        stored.sql(query)
    assert not list(tmp_path.iterdir())


def test_a_query_writes_no_file_and_leaves_nothing_for_the_next(stored, tmp_path):
    with pytest.raises(BgtoolsError):
        stored.sql(f"FROM enable_logging(storage = 'file', storage_path = '{tmp_path}/log')")
    assert not list(tmp_path.iterdir())
    draws = [(stored.sql("SELECT setseed(0.5)"), stored.sql("SELECT random() AS r"))[1]["r"][0] for _ in range(2)]
    assert draws[0] != draws[1]


def test_a_query_sees_no_python_variable(stored):
    with pytest.raises(BgtoolsError, match="The tables are"):
        stored.sql("FROM parameters")


def test_tables_can_be_pivoted_described_and_summarized(stored):
    wins = stored.sql("PIVOT (SELECT winner FROM games) ON winner USING count(*);")
    assert wins.iloc[0].to_dict() == stored.games["winner"].value_counts().to_dict()
    scores = stored.sql("UNPIVOT matches ON left_score, right_score INTO NAME side VALUE final")
    assert len(scores) == 2 * len(stored.matches)
    assert list(stored.sql("DESCRIBE games")["column_name"]) == list(stored.games)
    assert set(stored.sql("SUMMARIZE games")["count"]) == {len(stored.games)}


def test_each_cube_error_is_found_by_its_name(stored, club):
    errors = club.cubes.dropna(subset="error")
    assert set() < set(errors["error"]) <= set(CUBE_ERRORS)
    for error, expected in errors.groupby("error"):
        found = stored.search(error=error.upper().replace(" ", "-"))
        assert list(found["loss"]) == sorted(expected["loss"], reverse=True)
    with pytest.raises(BgtoolsError, match="not one of: missed double"):
        stored.search(error="blunder")


def test_matches_are_selected_as_everywhere_and_the_player_is_who_decides(stored, club):
    player, opponent = club.matches[["left", "right"]].iloc[0]
    selection = {"player": player, "opponent": opponent, "last": 1}
    rolls = club.select(**selection).rolls
    for searched in (stored, club):
        assert list(searched.search(type="checker", **selection)["xgid"]) == list(rolls.query("player == @player").xgid)
        assert list(searched.select(**selection).sql("FROM rolls")["xgid"]) == list(rolls["xgid"])


def test_an_unknown_player_gets_the_nearest_names_and_no_rows(archive):
    done = run("search", archive, "--player", "dede dice")
    assert (done.returncode, done.stdout, "did you mean 'Dédé Dice'" in done.stderr) == (0, "0 rows\n", True)


def test_the_command_joins_names_and_selects_for_sql(archive, club, tmp_path):
    aliases = write(tmp_path / "aliases.txt", "Dédé Dice=Dee\n")
    query = "SELECT count(*) AS n FROM rolls WHERE player = 'Dee'"
    found = run_json("search", archive, "--aliases", aliases, "--player", "Dee", "--last", 2, "--sql", query)
    assert found["rows"] == [{"n": (club.select(player="Dédé Dice", last=2).rolls["player"] == "Dédé Dice").sum()}]


def test_the_command_analyses_the_selected_files_for_a_cube_error(club):
    found = run_json("search", CLUB, "--depth", "quick", "--last", 3, "--type", "cube", "--min-loss", 1e-6)["actions"]
    assert sorted(row["error"] for row in found) == sorted(club.select(last=3).cubes["error"].dropna()) != []
