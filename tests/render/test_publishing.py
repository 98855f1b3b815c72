"""What a published report gives away, what it replaces, and where its old links lead."""

import json
import shutil

import pytest

import bgtools
from tests.support import CLUB, FAULTY, moves_in, report_data, run, transcript, write

CLEAN = (CLUB / "01-bo-ada.mat").read_text()
EARLY_SLIP = (FAULTY / "wrong-die.mat").read_text()
NOTED = transcript("1) 31: 8/5 6/4 | 42: 8/4 6/4 ; he was tipsy", "she was tipsy", "2) 65: 24/13 too tipsy | 21: 13/10")


@pytest.fixture
def page():
    if not (browser := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser, args=["--disable-background-networking"]).new_page()


def test_comments_and_unread_files_stay_out_unless_asked_for(tmp_path):
    write(tmp_path / "in" / "a.mat", NOTED)
    write(tmp_path / "in" / "secret.mat", "")

    def published(*options):
        done = run("report", tmp_path / "in", "--audit-only", "-o", tmp_path / "page.html", *options)
        data = report_data(tmp_path / "page.html")
        assert "secret.mat" in done.stderr and "secret" not in json.dumps(data)
        return "tipsy" in json.dumps(moves_in(data["matches"][0])), "--comments" in done.stderr

    assert (published(), published("--comments")) == ((False, True), (True, False))


def test_the_widget_keeps_the_comments():
    viewer = bgtools.loads(NOTED).analyze("quick").review()
    assert "he was tipsy" in json.dumps(moves_in(viewer.report["matches"][0]))


def test_a_page_that_bgtools_did_not_write_is_not_replaced(tmp_path):
    index = write(tmp_path / "index.html", "<h1>Our club</h1>")
    with pytest.raises(bgtools.BgtoolsError, match="was not written by bgtools"):
        bgtools.loads(CLEAN).report(tmp_path)
    assert (list(tmp_path.iterdir()), index.read_text()) == ([index], "<h1>Our club</h1>")


def publish(tmp_path, text, target):
    shutil.copy(CLUB / "05-bo-ada.mat", write(tmp_path / "in" / "x.mat", text).parent)
    return bgtools.load(tmp_path / "in", jobs=1).report(f"{tmp_path}/{target}")


@pytest.mark.parametrize("target", ["site/", "page.html"])
def test_an_old_link_leads_to_the_current_record(tmp_path, page, target):
    links = []
    for text in (CLEAN[: CLEAN.index("  3) ")], EARLY_SLIP[: EARLY_SLIP.index(" Game 2")], EARLY_SLIP, CLEAN):
        front = publish(tmp_path, text, target)
        match = report_data(front)["matches"][1]
        links.append(f"{front.with_name(match.get('page', front.name)).as_uri()}#match={match['id']}&game=3&move=2")
    assert len(set(links)) > 2
    for link in links:
        page.goto("about:blank")
        page.goto(link)
        page.get_by_text("Game 3").locator("visible=true").first.wait_for()
        assert page.locator(".notice, .faults").count() == 0


def test_a_withdrawn_match_is_no_longer_served(tmp_path):
    withdrawn = tmp_path / "site" / report_data(publish(tmp_path, CLEAN, "site/"))["matches"][1]["page"]
    bgtools.load(CLUB / "05-bo-ada.mat").report(tmp_path / "site")
    assert ("Bo Blot" in withdrawn.read_text(), 'href="index.html"' in withdrawn.read_text()) == (False, True)
