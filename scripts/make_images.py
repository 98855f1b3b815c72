"""Takes the README's picture of the viewer, at a blunder in a sample match. It needs Chromium."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import bgtools

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "viewer.png"


def main() -> None:
    analysis = bgtools.load(bgtools.sample_matches("club") / "02-bo-cleo.txt", jobs=1).analyze()
    worst = analysis.study_list().query("type == 'checker'").nlargest(1, "loss").iloc[0]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = analysis.report(Path(folder) / "match.html")
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("google-chrome"),
            args=["--disable-background-networking"],
        )
        page = browser.new_page(viewport={"width": 1200, "height": 668})
        page.goto(f"{report.as_uri()}#game={worst['game']}&move={worst['roll']}")
        page.wait_for_selector(".at-detail h3")
        page.screenshot(path=PICTURE, animations="disabled")


if __name__ == "__main__":
    main()
