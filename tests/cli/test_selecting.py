import datetime
import json
from collections import Counter
from pathlib import Path

import pytest

import bgtools
from bgtools.dataset import replaying
from tests.support import transcript, write

QUICK = ("--depth", "quick", "-j1")
MATCHES = {
    "a": ("Ada", "Bo", 3, "2025.01.10", "Spring Open", "65: 24/13"),
    "b": ("Bo", "Cy", 5, "2025.03.01", "Spring Open Final", "64: 24/14"),
    "c": ("Cy", "ada_1", 0, "2025.02.01", "Club night", "63: 24/15"),
    "d": ("Ada", "Cy", 3, None, "Club night", "62: 24/16"),
}


def text_of(key):
    left, right, length, date, event, play = MATCHES[key]
    tags = f'; [Event "{event}"]\n' + (f'; [EventDate "{date}"]\n' if date else "")
    return transcript(f"1) {play} | 42: 8/4 6/4", length=length, tags=tags, names=(left, right))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("four")
    for key in MATCHES:
        write(folder / f"{key}.mat", text_of(key))
    return folder


@pytest.fixture(scope="module", params=["folder", "one file", "archive", "analysed archive"])
def source(request, folder, tmp_path_factory):
    if request.param == "folder":
        return folder
    together = tmp_path_factory.mktemp("together") / "all.json"
    bgtools.convert(folder, together)
    if request.param == "one file":
        return together
    archive = bgtools.Archive(together.parent / "archive")
    archive.add(together, depth="quick" if request.param == "analysed archive" else None, jobs=1)
    return archive.path


def keys(matches):
    by_names = {match[:2]: key for key, match in MATCHES.items()}
    return "".join(by_names[match["left"], match["right"]] for match in matches)


def tables(command, *arguments):
    return json.JSONDecoder().raw_decode(command(*arguments, "--format", "json"))[0]


@pytest.mark.parametrize(
    "selection, expected",
    [
        ({"since": "2025-02-01"}, "bc"),
        ({"until": datetime.date(2025, 2, 1)}, "ac"),
        ({"last": 2}, "bc"),
        ({"last": 9}, "abcd"),
        ({"length": 0}, "c"),
        ({"player": "Ada"}, "ad"),
        ({"player": "Ada", "last": 1}, "a"),
        ({"player": "Cy", "opponent": "Bo"}, "b"),
        ({"event": "spring open"}, "a"),
        ({"event": "spring"}, "ab"),
    ],
    ids=str,
)
def test_matches_an_analysis_and_a_command_select_alike(command, source, selection, expected):
    matches = bgtools.load(source, jobs=1)
    chosen, analysis = matches.select(**selection), matches.analyze("quick").select(**selection)
    options = [word for name, value in selection.items() for word in (f"--{name}", value)]
    audited, analysed = tables(command, "audit", source, *options), tables(command, "analyze", source, *options, *QUICK)
    found = (chosen.matches.to_dict("records"), analysis.matches.to_dict("records"), audited["matches"])
    assert [keys(rows) for rows in (*found, analysed["matches"])] == [expected] * 4
    assert {len(rows) for rows in (chosen.rolls, analysis.rolls, analysed["rolls"])} == {2 * len(expected)}


def test_aliases_apply_before_the_selection(command, source):
    names = write(Path("names.txt"), "# screen names\r\n\r\n ada_1 = Ada \r\nAbsent=Ada\r\n".encode("utf-16"))
    for aliases in (("--alias", "ada_1=Ada"), ("--aliases", names)):
        (standing,) = tables(command, "players", source, *aliases, "--player", "Ada", *QUICK)["standings"]
        assert (standing["player"], standing["matches"]) == ("Ada", 3)
    renamed = bgtools.load(source, jobs=1).with_aliases(names).select(player="Ada", length=0)
    assert list(renamed.rolls["player"]) == ["Cy", "Ada"]


@pytest.mark.parametrize("more", [(), ("--last", 4)])
def test_an_alias_option_applies_after_the_file(command, folder, more):
    aliases = ("--aliases", write(Path("names.txt"), "ada_1=Ada"), "--alias", "Ada=Di")
    tested = tables(command, "dice", folder, *aliases, *more)["tests"]
    assert {test["player"] for test in tested} == {"(all)", "Di", "Bo", "Cy"}


@pytest.mark.parametrize(
    "text, cause", [("Ada=Di\nBo", "line 2: write each alias as OLD=NEW"), ("Bo=A\nBo=B", "line 2: 'Bo' is already")]
)
def test_a_bad_line_of_aliases_is_named(command, folder, text, cause):
    assert f"names.txt: {cause}" in command("audit", folder, "--aliases", write(Path("names.txt"), text))


COMMANDS = [
    ("audit",),
    ("analyze", *QUICK),
    ("players", *QUICK),
    ("dice",),
    ("report", "-o", "page.html", *QUICK),
    ("import", "--into", "archive"),
]


@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_an_empty_selection_says_so_and_writes_nothing(command, folder, arguments):
    assert command(*arguments, folder, "--length", 9) == (
        "bgtools: no match is selected: --length 9 leaves none of 4 matches\n"
    )
    assert not list(Path().iterdir())


@pytest.mark.parametrize("option", ["--player", "--opponent"])
@pytest.mark.parametrize("arguments", COMMANDS, ids=lambda arguments: arguments[0])
def test_an_unknown_name_gets_the_nearest_known_ones(command, folder, arguments, option):
    assert "nobody is called 'Adda'; did you mean 'Ada'" in command(*arguments, folder, option, "Adda")


@pytest.mark.parametrize("others", [False, True])
def test_a_selection_does_not_hide_an_unreadable_file(command, folder, others):
    assert "absent.mat" in command("audit", "absent.mat", *([folder] if others else []), "--player", "Nobody")


@pytest.mark.parametrize("arguments", [("players", *QUICK), ("dice",), ("dice", "--last", 1)])
def test_the_files_of_one_players_results_are_all_the_inputs(command, folder, arguments):
    assert len(tables(command, *arguments, folder, "--player", "Ada")["files"]) == 4


def test_a_report_keeps_everybody_if_only_a_player_is_named(command, folder):
    for more, has_others in (((), True), (("--last", 9), False)):
        command("report", folder, "-o", "page.html", "--player", "Bo", *more, *QUICK)
        assert ("ada_1" in Path("page.html").read_text(encoding="utf-8")) == has_others


def test_matches_left_out_of_one_import_can_come_with_the_next(command, source):
    assert "2 matches added" in command("import", source, "--into", "new", "--player", "Bo", "-j1")
    assert keys(bgtools.load("new").matches.to_dict("records")) == "ab"
    assert "2 matches added" in command("import", source, "--into", "new", "-j1")
    assert bgtools.Archive("new").check() == []


def test_a_board_is_drawn_for_a_selected_fault_under_its_alias(command):
    write(Path("a.mat"), transcript("1) 31: 8/5 6/5 | 42: 8/4 6/3"))
    command("import", "a.mat", "--into", "archive", "-j1")
    for path in ("a.mat", "archive"):
        shown = command("audit", path, "--explain", "--alias", "Bo=Ada2", "--player", "Ada2")
        assert "X Ada2: score 0" in shown
        assert "Ada2 to play 42" in shown


@pytest.fixture
def replays(monkeypatch):
    counts, audit = Counter(), replaying.audit_match

    def counting(record, *rest):
        counts[record.names] += 1
        return audit(record, *rest)

    monkeypatch.setattr(replaying, "audit_match", counting)
    return counts


@pytest.mark.parametrize("selection", [(), ("--player", "Ada"), ("--last", 2, "--alias", "ada_1=Di")], ids=str)
@pytest.mark.parametrize(
    "arguments",
    [
        ("audit", "-j1"),
        ("audit", "--explain", "-j1"),
        ("audit", "--format", "json", "--table", "rolls", "-j1"),
        ("analyze", "--errors", *QUICK),
        ("analyze", "--stored", "-j1"),
        ("players", *QUICK),
        ("dice", "-j1"),
        ("report", "-o", "page.html", *QUICK),
    ],
    ids=lambda arguments: " ".join(arguments[:2]),
)
def test_a_command_replays_each_match_once(command, folder, replays, arguments, selection):
    command(*arguments, folder, *selection)
    assert list(replays.values()) == [1] * 4


@pytest.mark.parametrize(
    "arguments", [("import", "--into", "archive", "-j1"), ("convert", "-o", "out"), ("search", *QUICK)], ids=str
)
def test_storing_and_searching_replay_each_match_once(command, folder, replays, arguments):
    command(*arguments, folder)
    assert list(replays.values()) == [1] * 4


def test_only_the_selected_matches_reach_the_engine(command, source, monkeypatch):
    from bgtools.dataset import analysing

    priced, price = [], analysing.price_matches

    def noting(matches, *rest, **options):
        matches = list(matches)
        priced.extend(match.names for match in matches)
        return price(matches, *rest, **options)

    is_stored = source.name == "archive" and "quick" in command("archive", "list", source)
    monkeypatch.setattr(analysing, "price_matches", noting)
    command("analyze", source, "--length", 5, *QUICK)
    assert priced == ([] if is_stored else [("Bo", "Cy")])


def test_convert_writes_the_aliases(command, both, tmp_path):
    command("convert", both, "-o", tmp_path / "new.mat", "--alias", "Cyrus=Cy")
    assert bgtools.load(tmp_path / "new.mat")[1].players == ("Cy", "Bo")


def test_an_import_analyses_and_a_list_shows_only_the_selection(command, both, tmp_path):
    kept = tmp_path / "kept"
    command("import", both, "--into", kept)
    assert "--depth" in command("search", kept, "--error", "missed double")
    assert "1 match analysed" in command("import", both, "--into", kept, "--player", "Ada", "--depth", "quick", "-j1")
    listed = command("archive", "list", kept, "--player", "Ada")
    assert "quick" in listed and "Cyrus" not in listed
