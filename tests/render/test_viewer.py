"""The viewer and the quiz, as a reader uses them in Chromium."""

import re
import shutil
from random import Random

import pytest

import bgtools
from bgtools.formats.transcript.writer import write_mat
from bgtools.model.written import Rules
from scripts.simulation import Player, play_match
from tests.support import CLUB, OPENING, transcript, write

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
MARKUP = "</script><img src=x onerror=alert(1)>"
PHONE = {"width": 360, "height": 700}
FAULTY = bgtools.sample_matches("faulty")
BLUNDERS = "1) 31: 6/3 6/5 | 42: 6/2 8/6"


@pytest.fixture(scope="module")
def tab():
    if not BROWSER:
        pytest.skip("Chromium is not installed")
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=["--disable-background-networking"])
        yield browser.new_page(viewport=PHONE, has_touch=True, permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def visit(tab):
    """Opens a page on a phone. It must fit, raise no error, and ask nothing of the network."""
    troubles = []
    listeners = {
        "pageerror": lambda error: troubles.append(error),
        "request": lambda request: request.url.startswith(("file:", "data:")) or troubles.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def visit(path, address=""):
        tab.goto("about:blank")
        tab.goto(path.as_uri() + address)
        tab.wait_for_selector("h1")
        assert tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        return tab

    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.emulate_media(media="screen", color_scheme="light")
    assert troubles == []


@pytest.fixture(scope="module")
def match():
    return bgtools.load(CLUB / "02-bo-cleo.txt", jobs=1).analyze("quick")


@pytest.fixture(scope="module")
def match_page(match, tmp_path_factory):
    return match.report(tmp_path_factory.mktemp("match") / "match.html")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_roll(page, row):
    expect(page.locator(".at-detail")).to_contain_text(f"Game {row['game']}, roll {row['roll']},")
    expect(page.locator(".at-detail h3")).to_contain_text(f"{row['player']} \u00b7 {row['dice']}: {row['play']}")


def test_a_move_has_an_address_that_outlasts_a_reload_and_back(visit, match, match_page):
    page = visit(match_page)
    page.keyboard.press("ArrowRight")
    page.locator('.sheet [data-move="5"]').click()
    page.reload()
    expect_roll(page, match.rolls.iloc[4])
    page.go_back()
    expect_roll(page, match.rolls.iloc[1])
    button(page, "Copy XGID").click()
    assert page.evaluate("navigator.clipboard.readText()") == match.rolls["xgid"][1]
    button(page, "Copy link").click()
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    assert "not in this report" not in page.inner_text("main")
    astray = visit(match_page, "#game=99&move=x&play=77")
    expect_roll(astray, match.rolls.iloc[0])
    assert "not in this report" in astray.inner_text("main")


def test_the_next_error_is_chosen_by_player_and_size(visit, match, match_page):
    page, worst = visit(match_page), match.study_list("Bo Blot", 999).sort_values(["game", "roll"])
    page.get_by_label("Whose errors").select_option("Bo Blot")
    page.get_by_label("Which errors").select_option("blunder")
    for _, row in worst[worst["loss"] >= 0.08].head(2).iterrows():
        button(page, "Next error").click()
        expect(page.locator(".at-detail")).to_contain_text(f"It loses {row['loss']:.3f}. Best is {row['best']}.")
        expect(page.locator(".at-detail .heat")).to_have_count(2)
        expect(page.locator('.sheet [aria-current="true"]')).to_contain_text("??")


def test_a_candidate_is_drawn_on_a_board_that_flips_and_mirrors(visit, tmp_path):
    page = visit(bgtools.loads(transcript(BLUNDERS)).analyze("quick", jobs=1).report(tmp_path / "a.html"))

    def landings():
        return page.evaluate(
            """() => [...document.querySelectorAll(".at-board .landing")].map(spot => {
                const middle = spot.cx.baseVal.value, isTop = spot.cy.baseVal.value < 200;
                const number = [...document.querySelectorAll(".at-board .number")].find(text =>
                    +text.getAttribute("x") === middle && +text.getAttribute("y") < 200 === isTop);
                return [+number.textContent, isTop, middle > 266];
            }).sort()"""
        )

    assert landings() == [[3, False, True], [5, False, True]]
    button(page, "8/5 6/5").click()
    assert landings() == [[5, False, True]] * 2
    page.keyboard.press("f")
    page.keyboard.press("m")
    page.reload()
    page.wait_for_selector(".landing")
    assert landings() == [[5, True, False]] * 2


def test_a_swipe_steps_and_the_chart_jumps(visit, match, match_page):
    page = visit(match_page)
    for event, x in (("pointerdown", 300), ("pointerup", 100)):
        page.dispatch_event(".table-top", event, {"pointerType": "touch", "isPrimary": True, "clientX": x})
    expect_roll(page, match.rolls.iloc[1])
    page.locator(".course [data-stop]").first.dispatch_event("click")
    expect(page.locator(".at-detail")).to_contain_text(f"It loses {match.decisions['loss'].max():.3f}")


def test_a_cube_decision_has_three_equities_and_a_game_its_result(visit, match, match_page):
    double, game = match.cubes.query("action == 'double'").iloc[0], match.games.iloc[0]
    page = visit(match_page, f"#game={double['game']}&move={double['before_roll']}-double")
    for column in ("no_double", "double_take", "double_pass"):
        expect(page.locator(".at-detail .options")).to_contain_text(f"{abs(double[column]):.3f}")
    page = visit(match_page, "#game=1&move=end")
    expect(page.locator(".at-detail h3")).to_contain_text(f"{game['winner']} wins {game['points']} point")


def test_paper_gets_every_sheet_and_blunder_in_dark_ink(visit, match, match_page):
    page = visit(match_page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("h1")).to_have_css("color", "rgb(232, 234, 237)")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("h1")).to_have_css("color", "rgb(32, 36, 42)")
    expect(page.locator(".sheet:visible")).to_have_count(len(match.games))
    expect(page.locator(".board:visible")).to_have_count(int(match.players["blunders"].sum()))


@pytest.mark.parametrize("folder", [False, True])
def test_a_collection_leads_through_a_player_to_the_move_and_back(visit, tmp_path, folder):
    analysis = bgtools.load(CLUB / "02-bo-cleo.txt", CLUB / "05-bo-ada.mat", jobs=1).analyze("quick")
    page = visit(analysis.report(f"{tmp_path}/{'out/' if folder else 'a.html'}", title="Autumn Open"))
    expect(page.locator("main")).to_contain_text(f"{analysis.standings()['pr'][0]:.2f}")
    page.get_by_role("link", name="Bo Blot", exact=True).click()
    worst = analysis.study_list("Bo Blot").iloc[0]
    page.locator("section", has_text="Every error").get_by_role("link").first.click()
    expect(page.locator(".at-detail")).to_contain_text(f"It loses {worst['loss']:.3f}")
    expect(page.locator(".at-board .board")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Bo Blot")
    page.get_by_role("link", name="Autumn Open").click()
    expect(page.locator("h1")).to_have_text("Autumn Open")


def test_a_collection_goes_by_round_sorts_and_tells_what_it_left_out(visit, tmp_path):
    for name, play in {"Final": "31: 8/5 6/5", "10": "42: 8/4 6/4", "2": "61: 13/7 8/7"}.items():
        write(
            tmp_path / "in" / f"{name}.mat",
            transcript(f"1) {play} |", names=(f"P{name}", "Bo"), tags=f'; [Round "{name}"]\n'),
        )
    shutil.copy(tmp_path / "in" / "2.mat", tmp_path / "in" / "copy.mat")
    write(tmp_path / "in" / "empty.mat", "")
    page = visit(bgtools.load(tmp_path / "in", jobs=1).report(tmp_path / "a.html"))
    expect(page.locator("h1")).to_have_text("3 backgammon matches")
    expect(page.locator("h3")).to_have_text(["Round 2", "Round 10", "Final"])
    for told in ("1 duplicate left out", "not every file could be"):
        expect(page.locator("main")).to_contain_text(told)
    button(page, "By round").click()
    for _ in range(2):
        page.locator("th button").first.click()
    expect(page.locator("td a")).to_contain_text(["PFinal", "P10", "P2"])


@pytest.mark.parametrize("name", ["wrong-points.mat", "missing-turn.mat"])
def test_faults_come_first_with_the_suggestion_at_its_own_line(visit, tmp_path, name):
    matches = bgtools.load(FAULTY / name, jobs=1)
    fault = matches.findings.query("severity == 'fault'").iloc[0]
    page = visit(matches.report(tmp_path / "a.html"))
    expect(page.locator(".faults h2")).to_be_in_viewport()
    expect(page.locator(".faults .board")).to_have_count(1)
    expect(page.locator(".faults .suggestion")).to_contain_text(fault["suggestion"])
    expect(page.locator(".faults pre").last).to_contain_text(f"{fault['suggestion_line']} \u2502")
    page.locator(".faults a").first.click()
    expect(page.locator(".at-detail")).to_contain_text(fault["message"][1:])


def test_rivals_and_inferred_moves_are_plain_to_see(visit, tmp_path):
    matches = bgtools.loads(transcript("1) 31: 8/5 6/4 | 42: 8/4 6/4", "2) 65: 24/13 |"))
    page, inferred = visit(matches.report(tmp_path / "a.html")), matches.rolls.query("inferred")
    expect(page.locator(".faults li")).to_have_text(matches.findings["rivals"][0].split("; "))
    expect(page.locator(".sheet a.inferred:not(.event)")).to_contain_text(["\u2248"] * len(inferred))
    assert len(inferred) > 1


def test_a_long_session_has_all_its_games(visit, tmp_path):
    session = play_match((Player("Ada", Random(1)), Player("Bo", Random(2))), Rules(0), Random(3), money_games=27)
    page = visit(bgtools.loads(write_mat([session])).report(tmp_path / "a.html"), "#game=25&move=end")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".at-detail")).to_contain_text("Game 26, roll 1,")
    expect(page.get_by_label("Game", exact=True).locator("option")).to_have_count(27)


def test_names_titles_and_comments_stay_text(visit, tmp_path):
    tags = f'; [Event "{MARKUP}"]\n'
    text = "".join(
        transcript(f"1) {play} |", f"; {MARKUP}", names=(MARKUP, "Bo"), tags=tags)
        for play in ("31: 6/2", "65: 8/2 8/3")
    )
    page = visit(
        bgtools.loads(text).analyze("quick", jobs=1).report(tmp_path / "a.html", MARKUP, title=MARKUP, comments=True)
    )
    expect(page.locator("h1")).to_have_text(MARKUP)
    page.locator("section", has_text="Every error").get_by_role("link").first.click()
    expect(page.locator("blockquote")).to_have_text(MARKUP)
    assert (page.locator("img").count(), page.evaluate("document.documentElement.scrollWidth")) == (0, PHONE["width"])


@pytest.mark.parametrize("text", [transcript(), transcript() * 2, transcript(*OPENING, length=30)], ids=range(3))
def test_a_page_opens_though_nothing_is_priced(visit, tmp_path, text):
    page = visit(bgtools.loads(text).analyze("quick", jobs=1).report(tmp_path / "a.html"))
    expect(page.locator("main")).to_contain_text("No fault was found")


def test_the_widget_follows_its_model_and_the_notebooks_theme(visit, match, tmp_path):
    widget = match.review()
    page = visit(write(tmp_path / "notebook.html", '<body data-jp-theme-light="false"><h1>Notebook</h1>'))
    page.add_style_tag(content=widget._css)
    page.evaluate(
        """async ([source, report]) => {
            window.state = {report, address: "game=1&move=3"};
            const set = (name, value) => state[name] = value;
            const model = {get: name => state[name], set, save_changes() {}, on() {}};
            const module = await import("data:text/javascript," + encodeURIComponent(source));
            module.default.render({model, el: document.body});
        }""",
        [widget._esm, widget.report],
    )
    expect_roll(page, match.rolls.iloc[2])
    page.locator(".bg-viewer").press("ArrowLeft")
    assert "move=2" in page.evaluate("state.address") and "#" not in page.url
    expect(page.locator(".at-detail")).to_have_css("color", "rgb(232, 234, 237)")
    expect(page.locator(".at-detail")).to_have_css("background-color", "rgb(33, 36, 41)")


def test_a_quiz_keeps_its_score_and_asks_a_miss_again(visit, tmp_path):
    page = visit(bgtools.loads(transcript(BLUNDERS)).analyze("quick", jobs=1).quiz(tmp_path / "q.html", player="Ada"))
    expect(page.locator("main")).not_to_contain_text("Equity")
    page.locator(".choices button", has_text="6/5 6/3").click()
    button(page, "Answer").click()
    expect(page.locator(".verdict")).to_contain_text("Best is 8/5 6/5")
    expect(page.locator(".why")).to_contain_text("5 point")
    page.reload()
    expect(page.locator("header")).to_contain_text("0 of 1 right at the first try \u00b7 1 to meet again")
    page.keyboard.press(page.locator(".choices button", has_text="8/5 6/5").locator("kbd").inner_text())
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_contain_text("Right")
    page.keyboard.press("Enter")
    expect(page.locator("h2")).to_have_text("Done")


@pytest.fixture
def open_quiz(tab, tmp_path):
    """Opens a quiz of Ada's blunder, Bo's or both, each time in a new tab of one browser."""
    analysis = bgtools.loads(transcript(BLUNDERS)).analyze("quick", jobs=1)
    troubles = []

    def open_quiz(player=None, first=""):
        page = browser.new_page()
        page.on("pageerror", lambda error: troubles.append(error))
        page.add_init_script(first)
        page.goto(analysis.quiz(tmp_path / f"{player}.html", player=player).as_uri())
        page.wait_for_selector("h1")
        return page

    with tab.context.browser.new_context(viewport=PHONE) as browser:
        yield open_quiz
    assert troubles == []


def answer_rightly(page):
    page.locator(".choices button", has_text=re.compile("8/5 6/5|24/22")).click()
    button(page, "Answer").click()


def expect_score(page, right, asked):
    expect(page.locator("header")).to_contain_text(f"{right} of {asked} right at the first try")


def test_open_quizzes_keep_each_others_progress(open_quiz):
    ada, bo, both = open_quiz("Ada"), open_quiz("Bo"), open_quiz()
    answer_rightly(ada)
    answer_rightly(bo)
    expect(both.locator("h2")).to_have_text("Done")
    expect_score(open_quiz(), 2, 2)
    button(ada, "Start again").click()
    button(ada, "Erase").click()
    expect_score(both, 1, 1)
    expect_score(open_quiz("Bo"), 1, 1)


def test_a_tab_that_slept_through_others_answers_undoes_none(open_quiz):
    asleep = open_quiz("Ada", first="addEventListener('storage', (event) => event.stopImmediatePropagation())")
    answer_rightly(open_quiz("Ada"))
    answer_rightly(open_quiz("Bo"))
    answer_rightly(asleep)
    expect_score(open_quiz(), 2, 2)


def test_starting_again_asks_first(open_quiz):
    page = open_quiz()
    answer_rightly(page)
    button(page, "Start again").dblclick()
    for _ in range(3):
        page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Erase your answers to 1 position?")
    button(page, "Keep").click()
    page.reload()
    expect_score(page, 1, 1)


def test_progress_that_a_release_stored_is_read_and_can_be_erased(open_quiz):
    page = open_quiz("Ada")
    stored = {"XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10": {"tries": 1, "isKnown": True, "since": 0}}
    page.evaluate("stored => localStorage.setItem('bgtools quiz 1', JSON.stringify(stored))", stored)
    page.reload()
    expect_score(page, 1, 1)
    button(page, "Start again").click()
    button(page, "Erase").click()
    page.reload()
    expect_score(page, 0, 0)
    assert page.evaluate("JSON.parse(localStorage['bgtools quiz']).version") == 2


@pytest.mark.parametrize(
    "first",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw Error() }})",
        "Storage.prototype.setItem = () => { throw Error() }",
        "localStorage['bgtools quiz'] = JSON.stringify({version: 3})",
    ],
    ids=["forbidden", "full", "newer"],
)
def test_a_quiz_that_cannot_store_its_progress_says_so_and_goes_on(open_quiz, first):
    page = open_quiz(first=first)
    expect(page.locator(".notice")).to_contain_text("will not keep the score")
    answer_rightly(page)
    button(page, "Next").click()
    answer_rightly(page)
    expect_score(page, 2, 2)
    expect_score(open_quiz(), 0, 0)
