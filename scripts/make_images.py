"""Takes the README's pictures: the viewer at a blunder in a sample match, and the editor. It needs Chromium."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

import bgtools

IMAGES = Path(__file__).parent.parent / "docs" / "images"
MATCH = bgtools.sample_matches("club") / "02-bo-cleo.txt"


def viewer(browser: Browser, folder: Path) -> None:
    analysis = bgtools.load(MATCH, jobs=1).analyze()
    worst = analysis.study_list().query("type == 'checker'").nlargest(1, "loss").iloc[0]
    page = browser.new_page(viewport={"width": 1200, "height": 668})
    page.goto(f"{analysis.report(folder / 'match.html').as_uri()}#game={worst['game']}&move={worst['roll']}")
    page.wait_for_selector(".at-detail h3")
    page.screenshot(path=IMAGES / "viewer.png", animations="disabled")


def editor(browser: Browser, folder: Path) -> None:
    command = [sys.executable, "-m", "bgtools", "edit", str(folder / "final.mat"), "--no-launch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            page = browser.new_page(viewport={"width": 1300, "height": 720})
            page.goto(re.findall(r"http\S+", server.stdout.readline())[0])
            page.get_by_label("Bottom player").fill("Ada Anchor")
            page.get_by_label("Top player").fill("Bo Blot")
            page.keyboard.type("\n" + "31 62 41 53 64 21 52 43 33 65 42 51 63 54 32".replace(" ", ""))
            page.wait_for_selector(".fault-list:not([inert]) p")
            page.wait_for_selector(".prompt:has-text('plays 32')")
            page.wait_for_timeout(1500)
            page.screenshot(path=IMAGES / "editor.png", animations="disabled")
        finally:
            server.terminate()


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("google-chrome"),
            args=["--disable-background-networking"],
        )
        for picture in (viewer, editor):
            if picture.__name__ in sys.argv[1:] or not sys.argv[1:]:
                picture(browser, Path(folder))


if __name__ == "__main__":
    main()
