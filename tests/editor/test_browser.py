"""The editor as `bgtools edit` serves it, used in Chromium with keys, a mouse and a finger."""

import http.client
import re
import shutil
import subprocess
import wave
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

import bgtools
from tests.support import COMMAND

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect
expect.set_options(timeout=60_000)

BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
MARKUP = "<img src=x onerror=alert(1)>"


@contextmanager
def served(*arguments):
    words = [*COMMAND, "edit", *map(str, arguments), "--no-launch"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline())[0], process
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def browser():
    if not BROWSER:
        pytest.skip("Chromium is not installed")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=["--disable-background-networking"])


@pytest.fixture
def visit(browser):
    """Opens a page, which must raise no error and ask for nothing but itself."""
    troubles, pages = [], []

    def visit(address, **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("request", lambda r: r.url.startswith((address, "blob:", "data:")) or troubles.append(r.url))
        page.goto(address)
        page.wait_for_selector("svg.board")
        return page

    yield visit
    for page in pages:
        page.close()
    assert troubles == []


@pytest.fixture(scope="module")
def position_address():
    with served() as (address, _):
        yield address


def spot(page, point, level=1):
    """Where the checker at this level of a point is, by the numbers that the board shows."""
    boxes = "n => ['.number', '.frame'].map((s, i) => document.querySelectorAll(s)[i ? 0 : n].getBoundingClientRect())"
    number, board = page.evaluate(boxes, point - 1)
    inwards = 1 if number["y"] < board["y"] + board["height"] / 2 else -1
    rise = (32 * level - 6) * board["height"] / 400
    return number["x"] + number["width"] / 2, number["y"] + number["height"] / 2 + inwards * rise


def drag(page, start, end):
    page.mouse.move(*spot(page, start))
    page.mouse.down()
    page.mouse.move(*spot(page, end), steps=3)
    page.mouse.up()


def test_a_match_is_transcribed_beside_a_recording_and_survives_a_kill(visit, tmp_path):
    with wave.open(str(tmp_path / "recording.wav"), "wb") as recording:
        recording.setparams((1, 1, 8000, 0, "NONE", ""))
        recording.writeframes(bytes(8000 * 20))
    with served(tmp_path / "final.mat") as (address, process):
        page = visit(address, color_scheme="dark")
        page.on("filechooser", lambda chooser: chooser.set_files(tmp_path / "recording.wav"))
        keys, cells = page.keyboard, page.locator(".sheet a")
        for text, key in ((MARKUP, "Tab"), ("Bo", "Tab"), ("5", "Enter")):
            keys.type(text)
            keys.press(key)
        expect(page.locator("h1")).to_contain_text(f"{MARKUP} 0\u20130 Bo match to 5")
        keys.press("v")
        expect(page.locator("video")).to_have_js_property("readyState", 4)
        keys.type("l31ll65")
        expect(page.locator(".prompt")).to_contain_text("Bo plays 65")
        page.mouse.click(*spot(page, 24))
        drag(page, 13, 8)
        keys.type("dt")
        keys.type(f"c{MARKUP}\n")
        expect(cells).to_contain_text(["31: 8/5 6/5", "65: 24/18 13/8", "Doubles to 2", "Takes✎"])
        cells.first.click()
        expect(page.locator("video")).to_have_js_property("currentTime", 3)
        keys.press("a")
        expect(page.locator("dialog .at-detail")).to_be_visible()
        keys.press("Escape")
        assert page.locator("img").count() == 0
        process.kill()
        expect(page.get_by_role("alert")).to_contain_text("has stopped")
    match = bgtools.load(tmp_path / "final.mat")[0]
    assert (match.players, match.games[0].actions[3].comment, match.faults) == ((MARKUP, "Bo"), MARKUP, ())


def test_a_position_is_set_up_by_touch_on_a_phone(visit, position_address):
    page = visit(position_address, viewport={"width": 360, "height": 700}, has_touch=True)
    page.get_by_role("button", name="Empty").tap()
    expect(page.locator(".misfit")).to_contain_text("only 0")
    page.touchscreen.tap(*spot(page, 6, 2))
    page.get_by_role("button", name="Light").tap()
    page.touchscreen.tap(*spot(page, 24))
    for die in "66":
        page.get_by_role("button", name=die, exact=True).tap()
    expect(page.locator(".seat").last).to_contain_text("12 pips · 13 off")
    expect(page.locator(".hints")).to_contain_text("Best: 6/off(2)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    with page.expect_download() as download:
        page.get_by_role("button", name="Save picture").tap()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_server_answers_only_its_own_page(position_address):
    own = urlsplit(position_address)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade |= {"Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA=="}

    def status(path, **headers):
        connection = http.client.HTTPConnection(own.hostname, own.port)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status

    assert own.hostname == "127.0.0.1"
    for path, headers, accepted in (("/", {}, 200), ("/socket", upgrade, 101)):
        assert status(f"{path}?{own.query}", **headers, Origin=f"http://{own.netloc}") == accepted
        assert status(path, **headers) == status(f"{path}?token=%C3%A9", **headers) == 403
        assert status(f"{path}?{own.query}", **headers, Origin="http://example.invalid") == 403
        assert status(f"{path}?{own.query}", **headers, Host=f"example.invalid:{own.port}") == 403
    assert status(f"/pyproject.toml?{own.query}") == 404
