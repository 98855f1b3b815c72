"""Copies of one match count once."""

import re
from pathlib import Path

import pytest

import bgtools
from bgtools.dataset.copies import Version, duplicates_among
from tests.support import CLUB, FAULTY, OPENING, random_transcript, report_data, run, transcript, write

WHOLE = random_transcript(1, 1)
LINES = WHOLE.splitlines()
ROWS = [index for index, line in enumerate(LINES) if re.match(r" *\d+\)", line)]


def with_another_die(row):
    slipped = re.sub(r"(\d)(\d):", lambda dice: f"{int(dice[1]) % 6 + 1}{dice[2]}:", LINES[row], count=1)
    return "\n".join([*LINES[:row], slipped, *LINES[row + 1 :]])


def chosen_of(tmp_path, **texts):
    for name, text in texts.items():
        write(tmp_path / f"{name}.mat", text)
    copies = bgtools.load(tmp_path, jobs=1).copies
    return {(Path(file).stem, reason) for file, reason in zip(copies["chosen_file"], copies["reason"], strict=True)}


@pytest.mark.parametrize(
    "text",
    [
        with_another_die(ROWS[1]),
        with_another_die(ROWS[len(ROWS) // 2]),
        "\n".join(LINES[: ROWS[2]] + LINES[ROWS[3] :]),
        "\n".join(LINES[: ROWS[8]]),
        "\n".join(LINES[: ROWS[0]] + LINES[ROWS[-12] :]),
    ],
    ids=["early die", "later die", "missing row", "saved midway", "starts late"],
)
def test_a_flawed_copy_is_left_out_for_the_whole_one(tmp_path, text):
    write(tmp_path / "a.mat", text)
    whole = write(tmp_path / "b.mat", WHOLE)
    both = bgtools.load(tmp_path, jobs=1)
    assert (len(both), both.copies["chosen_file"].tolist()) == (2, [str(whole)])
    assert both.dice().throws.equals(bgtools.load(whole).dice().throws)


def test_matches_that_only_open_alike_are_no_copies(tmp_path):
    for name in ("Ada", "Cy"):
        write(tmp_path / f"{name}.mat", transcript(*OPENING, names=(name, "Bo")))
    assert bgtools.load(tmp_path, CLUB, jobs=1).copies.empty


@pytest.mark.parametrize("stop", [" Game 3", "  9) "], ids=["between games", "within a game"])
def test_a_whole_match_with_a_fault_beats_a_clean_draft(tmp_path, stop):
    clean = (CLUB / "01-bo-ada.mat").read_text()
    draft, whole = clean[: clean.rindex(stop)], (FAULTY / "wrong-die.mat").read_text()
    assert chosen_of(tmp_path, draft=draft, whole=whole) == {("whole", "holds more of the match")}
    assert bgtools.load(tmp_path, jobs=1).analyze("quick").standings()["finished"].tolist() == [1, 1]


def test_of_two_drafts_the_longer_counts_despite_a_fault(tmp_path):
    longer = "\n".join(with_another_die(ROWS[1]).splitlines()[: ROWS[-2]])
    assert chosen_of(tmp_path, a="\n".join(LINES[: ROWS[-3]]), b=longer) == {("b", "holds more of the match")}


def test_faults_decide_between_copies_of_one_extent(tmp_path):
    texts = {"a": (FAULTY / "two-slips.mat").read_text(), "b": (FAULTY / "missing-turn.mat").read_text()}
    assert chosen_of(tmp_path, **texts) == {("b", "has fewer faults or guessed corrections")}


def test_a_play_that_stood_is_no_defect(tmp_path):
    lines = with_another_die(ROWS[7]).splitlines()
    lines[ROWS[7]] += "  ; stood"
    assert chosen_of(tmp_path, a="\n".join(lines), b=WHOLE) == {("a", "comes first")}
    assert bgtools.load(tmp_path).matches["stood"].tolist() == [1, 0]


def test_a_guessed_correction_weighs_as_a_fault(tmp_path):
    guessed = bgtools.load(FAULTY / "wrong-die.mat")[0].fixed().dumps()
    clean = (CLUB / "01-bo-ada.mat").read_text()
    assert chosen_of(tmp_path, a=guessed, b=clean) == {("b", "has fewer faults or guessed corrections")}


def test_an_anonymized_copy_does_not_displace_its_original(tmp_path):
    bgtools.convert(write(tmp_path / "b.mat", WHOLE), tmp_path / "a.mat", anonymize=True)
    assert chosen_of(tmp_path) == {("b", "says more of the players and the occasion")}


def test_two_parts_are_not_joined_through_a_third():
    def part(name, sketch, games):
        return Version((name, 1), name, sketch, 0, 50, (games, False, 0), 0, 0)

    found = duplicates_among([part("middle", "a b", 1), part("first", "a", 2), part("second", "b", 2)])
    assert [duplicate.left_out.key[0] for duplicate in found] == ["middle"]


def test_a_match_counts_once_and_a_player_stands_once_whoever_analysed_it(twins):
    one, other = sorted(twins.glob("[3b]*.xg"))
    analysis = bgtools.load(one.with_suffix(".bgf"), one, other.with_suffix(".bgf"), jobs=1).analyze(stored=True)
    standings = analysis.standings().set_index("player")
    assert standings["matches"].to_dict() == {"Jade1": 2, "Iris09": 1, "Amberdice01": 1}
    assert standings.loc[["Iris09", "Jade1"], "engine"].tolist() == ["eXtreme Gammon", "BGBlitz + eXtreme Gammon"]
    assert not analysis.losses("type").duplicated(["player", "type"]).any()


def test_dice_says_which_copy_counts_and_where_they_differ(tmp_path):
    write(tmp_path / "a.mat", with_another_die(ROWS[1]))
    write(tmp_path / "b.mat", WHOLE)
    said = run("dice", tmp_path).stdout.splitlines()[-1]
    assert "b.mat, which has fewer faults or guessed corrections" in said
    assert said.count(f"(line {ROWS[1] + 1})") == 2


def test_pooled_figures_and_the_page_count_one_copy_and_match_tables_both(tmp_path, caplog):
    write(tmp_path / "in" / "a.mat", "\n".join(LINES[: ROWS[6]]))
    write(tmp_path / "in" / "b.mat", "\n".join(LINES[: ROWS[8]]))
    write(tmp_path / "in" / "c.mat", "")
    analysis = bgtools.load(tmp_path / "in", jobs=1).analyze("quick")
    assert (len(analysis.players), analysis.standings()["matches"].tolist()) == (4, [1, 1])
    assert set(analysis.decisions["file"]) == set(analysis.copies["chosen_file"]) == {str(tmp_path / "in" / "b.mat")}
    page = analysis.report(tmp_path / "page.html").read_text()
    assert ('"duplicates":1' in page, "which holds more of the match" in page) == (True, False)
    assert "which holds more of the match" in caplog.text
    assert (report_data(tmp_path / "page.html")["unreadable"], "c.mat" in page) == (1, False)


def test_the_finished_copy_of_a_real_match_counts(corpus):
    analysis = bgtools.load(sorted((corpus / "club").glob("izm*")), jobs=1).analyze("quick")
    assert analysis.standings()["pr"].min() == pytest.approx(4, abs=1)
    assert analysis.cubes.query("likely_slip")[["action", "line"]].to_numpy().tolist() == [["pass", 34]] * 2
