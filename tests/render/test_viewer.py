"""The viewer and the quiz, as a reader uses them in Chromium."""

import re
import shutil
from random import Random
from urllib.parse import urlencode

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
    entries = page.evaluate("history.length")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("history.length") == entries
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


def test_an_answer_to_a_double_shows_the_players_own_options(visit, tmp_path):
    text = transcript("1) 31: 8/5 6/5 | Doubles => 2", "2) Drops |")
    analysis = bgtools.loads(text).analyze("quick", jobs=1)
    page, loss = visit(analysis.report(tmp_path / "a.html"), "#game=1&move=2-pass"), analysis.cubes["loss"].iloc[-1]
    expect(page.locator(".at-detail .options tbody tr")).to_contain_text(["Take", "Pass played"])
    expect(page.locator(".at-detail .shown")).to_contain_text(f"\u22121.000\u2212{loss:.3f}")


def test_arrow_keys_step_though_a_menu_has_the_focus(visit, match, match_page):
    page = visit(match_page)
    expect(page.get_by_label("Whose errors")).to_be_in_viewport()
    page.get_by_label("Whose errors").press("ArrowRight")
    expect_roll(page, match.rolls.iloc[1])
    expect(page.locator('.sheet [aria-current="true"] small')).to_have_text("2")
    expect(page.get_by_label("Whose errors")).to_have_value("")


def test_paper_gets_every_sheet_and_blunder_in_dark_ink(visit, match, match_page):
    page = visit(match_page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("h1")).to_have_css("color", "rgb(232, 234, 237)")
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("h1")).to_have_css("color", "rgb(32, 36, 42)")
    expect(page.locator(".sheet:visible")).to_have_count(len(match.games))
    expect(page.locator(".board:visible")).to_have_count(int(match.players["blunders"].sum()))


@pytest.fixture(scope="module")
def analysis():
    return bgtools.load(CLUB / "02-bo-cleo.txt", CLUB / "05-bo-ada.mat", jobs=1).analyze("quick")


@pytest.fixture(scope="module", params=["a.html", "site/"])
def collection(request, analysis, tmp_path_factory):
    return analysis.report(f"{tmp_path_factory.mktemp('collection')}/{request.param}", title="Autumn Open")


def test_a_collection_leads_through_a_player_to_the_move_and_back(visit, analysis, collection):
    page = visit(collection)
    expect(page.locator("main")).to_contain_text(f"{analysis.standings()['pr'][0]:.2f}")
    page.get_by_role("link", name="Bo Blot", exact=True).click()
    expect(page.locator(".lead")).to_contain_text("whether Bo Blot is improving")
    worst = analysis.study_list("Bo Blot").iloc[0]
    link = page.locator("section", has_text="Every error").locator("td a").first
    link.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    link.click()
    expect(page.locator(".at-detail")).to_contain_text(f"It loses {worst['loss']:.3f}")
    expect(page.locator(".at-board .board")).to_be_in_viewport()
    expect(page.locator(".stage")).to_be_focused()
    page.go_back()
    expect(link).to_be_focused()
    assert page.evaluate("scrollY") == scrolled > PHONE["height"]
    page.get_by_role("link", name="Autumn Open").click()
    expect(page.locator("h1")).to_have_text("Autumn Open")


def test_a_row_of_losses_steps_through_its_errors_across_matches(visit, analysis, collection):
    page = visit(collection, "#player=Bo+Blot")
    errors = analysis.study_list("Bo Blot", 999).query("type == 'checker'")
    assert errors["file"].nunique() == 2
    page.get_by_role("link", name="Checker plays").click()
    for number, row in enumerate(errors.head(3).itertuples(), 1):
        expect(page.locator(".counter")).to_have_text(f"{number} of {len(errors)}")
        expect(page.locator(".at-detail")).to_contain_text(f"It loses {row.loss:.3f}. Best is {row.best}.")
        page.keyboard.press("ArrowRight")
    page.locator(".at-detail a").first.click()
    expect_roll(page, errors.iloc[3])
    expect(page.locator(".sheet")).to_be_visible()
    page.go_back()
    expect(page.locator(".counter")).to_have_text(f"4 of {len(errors)}")
    page.go_back()
    expect(page.get_by_role("link", name="Checker plays")).to_be_focused()


def test_every_row_of_losses_finds_as_many_errors_as_it_counts(visit, collection):
    page = visit(collection, "#player=Bo+Blot&all-mistake=1&all-plan=1&all-score=1")
    counts = page.evaluate(
        """async () => {
            const rows = [...document.querySelectorAll(".losses tbody tr")];
            const found = [];
            for (const [link, count] of rows.map(row => [row.querySelector("a").hash, row.cells[1].textContent])) {
                await new Promise(done => { addEventListener("hashchange", done); location.hash = link; });
                found.push([Number(count), parseInt(document.querySelector("header p").textContent)]);
            }
            return found;
        }"""
    )
    assert len(counts) > 15 and all(counted == found for counted, found in counts)


@pytest.mark.parametrize(
    "filters",
    [{"opponent": "Ada Anchor", "min_loss": 0.08}, {"type": "cube"}, {"away": "3-3", "max_loss": 0.05}],
    ids=str,
)
def test_an_address_chooses_what_a_search_does(visit, analysis, collection, filters):
    found = analysis.search(**{"min_loss": 0.02} | filters).query("counted")
    expect(visit(collection, f"#{urlencode(filters)}").locator(".counter")).to_have_text(f"1 of {len(found)}")


def test_chosen_errors_are_practised_with_one_card_for_a_repeated_cube_error(visit, analysis, collection):
    errors = analysis.study_list("Bo Blot", 999).query("type == 'cube'")
    cards = errors.drop_duplicates(["file", "game", "cube", "best"])
    assert len(cards) < len(errors)
    page = visit(collection, "#player=Bo+Blot&type=cube")
    button(page, "Practise").click()
    expect(page.locator(".tally")).to_contain_text(f"{len(cards)} position")
    page.locator(".choices button", has_text=re.compile(rf"^\d{cards['play'].iloc[0]}$")).click()
    page.keyboard.press("Enter")
    expect(page.locator(".verdict")).to_contain_text(f"loses {cards['loss'].iloc[0]:.3f}")
    page.evaluate("localStorage.clear()")


def test_an_address_that_cannot_be_met_is_told(visit, collection):
    expect(visit(collection, "#player=Bo+Blot&kind=blitz").locator(".notice")).to_contain_text("no filter by kind")
    expect(visit(collection, "#mistake=missed+hits").locator(".notice")).to_contain_text("missed hits")


def test_show_all_leaves_the_focus_on_the_first_new_row(visit, match_page):
    page = visit(match_page)
    errors = page.locator("section", has_text="Errors by Bo Blot")
    errors.get_by_role("button", name="Show all").click()
    expect(errors.locator("td a").nth(10)).to_be_focused()
    expect(page.locator("section", has_text="Errors by Cleo Cube")).to_be_visible()


def test_a_long_name_leaves_every_table_on_the_screen(visit, analysis, tmp_path):
    page = visit(analysis.with_aliases({"Bo Blot": "Blot" * 15}).report(tmp_path / "a.html"))
    assert page.evaluate("[...document.querySelectorAll('.scroll')].every(box => box.scrollWidth <= box.clientWidth)")


def test_a_collection_goes_by_round_sorts_and_tells_what_it_left_out(visit, tmp_path):
    rounds = {"Final": "31: 8/5 6/5", "Semi-final": "53: 8/3 6/3", "10": "42: 8/4 6/4", "2": "61: 13/7 8/7"}
    for name, play in rounds.items():
        write(
            tmp_path / "in" / f"{name}.mat",
            transcript(f"1) {play} |", names=(f"P{name}", "Bo"), tags=f'; [Round "{name}"]\n'),
        )
    shutil.copy(tmp_path / "in" / "2.mat", tmp_path / "in" / "copy.mat")
    write(tmp_path / "in" / "empty.mat", "")
    page = visit(bgtools.load(tmp_path / "in", jobs=1).report(tmp_path / "a.html"))
    expect(page.locator("h1")).to_have_text("4 backgammon matches")
    expect(page.locator("h3")).to_have_text(["Round 2", "Round 10", "Semi-final", "Final"])
    for told in ("1 duplicate left out", "not every file could be"):
        expect(page.locator("main")).to_contain_text(told)
    button(page, "By round").click()
    for _ in range(2):
        page.locator("th button").first.click()
    expect(page.locator("td a")).to_contain_text(["PSemi-final", "PFinal", "P10", "P2"])


@pytest.mark.parametrize("name", ["wrong-points.mat", "missing-turn.mat"])
def test_faults_come_first_with_the_suggestion_at_its_own_line(visit, tmp_path, name):
    matches = bgtools.load(FAULTY / name, jobs=1)
    fault = matches.findings.query("severity == 'fault'").iloc[0]
    page = visit(matches.report(tmp_path / "a.html"))
    expect(page.locator(".faults h2")).to_be_in_viewport()
    expect(page.locator(".faults .board")).to_have_count(1)
    expect(page.locator(".faults .suggestion")).to_contain_text(fault["instruction"])
    expect(page.locator(".faults pre").last).to_contain_text(f"{fault['suggestion_line']} \u2502")
    page.locator(".faults a").first.click()
    expect(page.locator(".at-detail")).to_contain_text(fault["message"][1:])


def test_rivals_and_inferred_moves_are_plain_to_see(visit, tmp_path):
    matches = bgtools.loads(transcript("1) 31: 8/5 6/4 | 42: 8/4 6/4", "2) 65: 24/13 |"))
    page, inferred = visit(matches.report(tmp_path / "a.html")), matches.rolls.query("inferred")
    expect(page.locator(".faults li")).to_have_text(matches.findings["rivals"][0].split("; "))
    expect(page.locator(".sheet a.inferred:not(.event)")).to_contain_text(["\u2248"] * len(inferred))
    assert len(inferred) > 1


def test_a_turn_that_the_record_lacks_is_a_step_and_says_so(visit, tmp_path):
    page = visit(bgtools.load(FAULTY / "missing-turn.mat", jobs=1).report(tmp_path / "a.html"))
    page.locator(".faults a").first.click()
    page.locator('.sheet [data-move="supplied-1"]').click()
    expect(page.locator(".at-detail h3")).to_contain_text("not in the record")
    expect(page.locator(".at-board .board")).to_be_visible()


def test_a_play_that_stood_is_no_fault_of_the_record(visit, tmp_path):
    text = transcript("1) 31: 8/5 6/4 |", "; illegal play, stood")
    page = visit(bgtools.loads(text).report(tmp_path / "a.html"))
    expect(page.locator(".at-detail h3")).to_contain_text("illegal, stood")
    expect(page.locator(".sheet a.fault")).to_have_count(0)


def test_a_long_session_has_all_its_games(visit, tmp_path):
    session = play_match((Player("Ada", Random(1)), Player("Bo", Random(2))), Rules(0), Random(3), money_games=27)
    page = visit(bgtools.loads(write_mat([session])).report(tmp_path / "a.html"), "#game=25&move=end")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".at-detail")).to_contain_text("Game 26, roll 1,")
    expect(page.get_by_label("Game", exact=True).locator("option")).to_have_count(27)
    button(page, "Last game").click()
    expect(page.locator(".at-detail")).to_contain_text("Game 27, roll 1,")
    page.get_by_label("Go to game").fill("12")
    page.keyboard.press("Enter")
    expect(page.locator(".at-detail")).to_contain_text("Game 12, roll 1,")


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
    page.locator("section", has_text="Every error").locator("td a").first.click()
    expect(page.locator("blockquote")).to_have_text(MARKUP)
    assert (page.locator("img").count(), page.evaluate("document.documentElement.scrollWidth")) == (0, PHONE["width"])


@pytest.mark.parametrize("text", [transcript(), transcript() * 2, transcript(*OPENING, length=30)], ids=range(3))
def test_a_page_opens_though_nothing_is_priced(visit, tmp_path, text):
    page = visit(bgtools.loads(text).analyze("quick", jobs=1).report(tmp_path / "a.html"))
    expect(page.locator("main")).to_contain_text("No fault was found")


def test_a_notebooks_output_needs_no_kernel_and_follows_a_model_and_the_theme(visit, match, tmp_path):
    widget = match.review()
    widget.address = "game=1&move=3"
    (output, _) = widget._repr_mimebundle_()
    assert set(output) == {"text/html", "text/plain"}
    notebook = f'<meta charset="utf-8"><body data-jp-theme-light="false">{output["text/html"]}'
    page = visit(write(tmp_path / "notebook.html", notebook))
    expect_roll(page, match.rolls.iloc[2])
    page.evaluate(
        """async ([source, channel]) => {
            window.state = {channel, address: "game=1&move=5"};
            const set = (name, value) => state[name] = value;
            const model = {get: name => state[name], set, save_changes() {}, on() {}};
            (await import("data:text/javascript," + encodeURIComponent(source))).default.initialize({model});
            window.heard = [];
            addEventListener("keydown", event => heard.push(event.key));
        }""",
        [widget._esm, widget.channel],
    )
    expect_roll(page, match.rolls.iloc[4])
    for key in ("ArrowLeft", "d", "Control+s"):
        page.locator(".bg-viewer").press(key)
    page.wait_for_function("state.address.includes('move=4')")
    assert page.evaluate("heard") == ["Control", "s"] and "#" not in page.url
    expect(page.locator(".at-detail")).to_have_css("color", "rgb(232, 234, 237)")
    expect(page.locator(".at-detail")).to_have_css("background-color", "rgb(33, 36, 41)")


def test_a_quiz_keeps_its_score_and_asks_a_miss_again(visit, quizzes):
    page = visit(quizzes["Ada"])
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


def test_a_card_explains_the_answer_given_and_a_held_enter_stays_on_it(visit, tmp_path):
    text = transcript("1) 31: 6/3 6/5 |", "; I never saw the point")
    page = visit(bgtools.loads(text).analyze("quick", jobs=1).quiz(tmp_path / "q.html"))
    page.evaluate("localStorage.clear()")
    page.reload()
    page.locator(".choices button", has_text="24/23 13/10").click()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.locator(".why h4").first).to_contain_text("Why your answer, 24/23 13/10, is worse")
    expect(page.locator(".why")).not_to_contain_text("6/3")
    expect(page.locator("blockquote")).to_have_text("I never saw the point")
    page.evaluate("localStorage.clear()")


@pytest.fixture(scope="module")
def quizzes(tmp_path_factory):
    analysis, folder = bgtools.loads(transcript(BLUNDERS)).analyze("quick", jobs=1), tmp_path_factory.mktemp("quizzes")
    return {player: analysis.quiz(folder / f"{player}.html", player=player) for player in ("Ada", None)}


@pytest.fixture
def open_quiz(tab, quizzes):
    """Opens a quiz of Ada's blunder or of both players', each time in a new tab of one browser."""
    troubles = []

    def open_quiz(player=None, first=""):
        page = browser.new_page()
        page.on("pageerror", lambda error: troubles.append(error))
        page.add_init_script(first)
        page.goto(quizzes[player].as_uri())
        page.wait_for_selector("h1")
        return page

    with tab.context.browser.new_context(viewport=PHONE) as browser:
        yield open_quiz
    assert troubles == []


def answer_rightly(page):
    page.locator(".choices button", has_text=re.compile(r"8/5 6/5|24/22\* 24/20")).click()
    button(page, "Answer").click()


def expect_score(page, right, asked):
    expect(page.locator("header")).to_contain_text(f"{right} of {asked} right at the first try")


def test_tabs_of_one_page_share_its_score_and_other_pages_have_their_own(open_quiz):
    ada, again = open_quiz("Ada"), open_quiz("Ada")
    answer_rightly(ada)
    expect(again.locator("h2")).to_have_text("Done")
    both = open_quiz()
    expect_score(both, 0, 0)
    answer_rightly(both)
    button(both, "Start again").click()
    button(both, "Erase").click()
    expect_score(open_quiz("Ada"), 1, 1)


def test_a_tab_that_slept_through_others_answers_undoes_none(open_quiz):
    asleep = open_quiz(first="addEventListener('storage', (event) => event.stopImmediatePropagation())")
    awake = open_quiz()
    answer_rightly(awake)
    button(awake, "Next").click()
    answer_rightly(awake)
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


@pytest.mark.parametrize("key", ["bgtools quiz 1", "bgtools quiz"])
def test_progress_that_a_release_stored_is_read_and_can_be_erased(open_quiz, key):
    page = open_quiz("Ada")
    stored = {"XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:7:10": {"tries": 1, "isKnown": True, "since": 0}}
    stored = stored if key.endswith("1") else {"version": 2, "attempts": stored}
    page.evaluate("([key, stored]) => localStorage.setItem(key, JSON.stringify(stored))", [key, stored])
    page.reload()
    expect_score(page, 1, 1)
    button(page, "Start again").click()
    button(page, "Erase").click()
    page.reload()
    expect_score(page, 0, 0)
    assert page.evaluate("JSON.parse(localStorage[`bgtools quiz ${location.pathname}`]).version") == 2


@pytest.mark.parametrize(
    "first",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw Error() }})",
        "Storage.prototype.setItem = () => { throw Error() }",
        "localStorage[`bgtools quiz ${location.pathname}`] = JSON.stringify({version: 3})",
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
