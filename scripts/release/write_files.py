"""Writes, with the bgtools being pinned, one of each thing that it stores.

python write_files.py CHECKOUT PIN
"""

import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

import bgtools
from bgtools.editor.match_file import MatchFile
from bgtools.editor.session import Session

INPUTS = Path("inputs")
BEAR_OFF = "-BB--------------------bb-"


def act(player: str, kind: str, **fields: Any) -> dict[str, Any]:
    return {"player": player, "type": kind, **fields}


def roll(player: str, dice: str, play: str | None, **fields: Any) -> dict[str, Any]:
    return act(player, "roll", dice=[int(die) for die in dice], play=play, **fields)


def match(rules: dict[str, Any], *games: list[dict[str, Any]], **fields: Any) -> dict[str, Any]:
    return {"names": ["Ada", "Bo"], "rules": rules, "games": [{"actions": actions} for actions in games], **fields}


def every_action_and_rule() -> list[dict[str, Any]]:
    opening = [roll("left", "31", "8/5 6/5", comment="Best"), roll("right", "42", "8/4 6/4")]
    double = act("left", "double", value=2)
    passed = [*opening, double, act("right", "drop"), act("left", "win", value=1)]
    beavered = [*opening, double, act("right", "beaver", value=4), act("left", "take"), roll("left", "65", "24/13")]
    taken = [*opening, double, act("right", "take"), roll("left", "65", "24/13"), act("right", "lose", value=2)]
    set_up = [act("left", "setup", board=BEAR_OFF, value=2, owner="right"), roll("left", "22", "2/0 2/0 1/0 1/0")]
    illegal = roll("left", "31", "8/4 6/5", board="-b--AAD-B---eE---c-e----B-")
    money = {"length": 0, "jacoby": True, "beavers": True, "automatic_doubles": True, "cube_limit": 8, "points_cap": 16}
    return [
        match({"length": 5}, passed, taken, tags={"Event": "Club night", "EventDate": "2025.03.31"}, comments=["Hi"]),
        match(money, [*beavered, act("left", "win", value=4)]),
        match({"length": 0, "jacoby": False, "beavers": False}, [*set_up, act("left", "win", value=2)]),
        match({"length": 2, "crawford": False}, passed, passed),
        match({"length": 1, "variant": "nackgammon"}, [roll("left", "43", "24/20 23/20"), roll("right", "21", None)]),
        match({"length": 3}, [illegal, opening[1], act("left", "text", text="tea break")]),
    ]


def write(name: str, content: str, encoding: str = "utf-8") -> None:
    (INPUTS / name).parent.mkdir(parents=True, exist_ok=True)
    (INPUTS / name).write_bytes(content.encode(encoding))


def write_json(name: str, matches: list[dict[str, Any]]) -> None:
    write(name, json.dumps({"format": "bgtools-matches", "version": 1, "matches": matches}))


def text_of(name: str) -> str:
    return (INPUTS / name).read_text(encoding="utf-8")


def write_inputs(checkout: Path) -> None:
    shutil.copytree(bgtools.sample_matches(), INPUTS / "club")
    shutil.copytree(bgtools.sample_matches("faulty"), INPUTS / "faulty")
    shutil.copytree(checkout / "tests/data/cases", INPUTS / "cases", ignore=shutil.ignore_patterns("*.tsv"))
    for number, one in enumerate(every_action_and_rule(), 1):
        write_json(f"actions/{number}.json", [one])
    for format_name in ("mat", "sgf", "json"):
        sources = [INPUTS / "cases", INPUTS / "actions", *sorted(INPUTS.glob("club/0[58]*"))]
        bgtools.convert(sources, INPUTS / f"as-{format_name}", to=format_name)
    for source in sorted([*INPUTS.glob("club/*.mat"), *INPUTS.glob("cases/*gammon*")]):
        text = source.read_text(encoding="latin-1")  # keeps the bytes of any encoding
        write(f"lost-columns/{source.name}", re.sub(r"[ \t]+", " ", text), "latin-1")
        for rows in (5, 6, 7):  # a fingerprint is made in another way below a dozen plays
            write(f"short/{rows}-{source.name}", text.partition(f" {rows + 1})")[0], "latin-1")
    for name in ("two-slips.mat", "wrong-die.mat"):  # a sure correction and a guess, with their marks
        (INPUTS / "marked").mkdir(exist_ok=True)
        bgtools.load(INPUTS / "faulty" / name)[0].fixed().save(INPUTS / "marked" / name)
    write("mixed/clean.mat", text_of("cases/money.mat").replace("Ada", "=Ada"))
    write("mixed/faulty.mat", text_of("cases/blocked-point.mat"))
    write("mixed/unreadable.mat", "This is no match.\n")
    write("mixed/shopping.txt", "Dice, cups and tea.\n")


def write_edited(path: Path) -> None:
    """A match from the editor, with the video's times, a play that stood and a roll that nobody saw."""
    session = Session(MatchFile(path))
    rules = {"length": 3, "variant": "backgammon", "crawford": True, "jacoby": False, "beavers": False}
    session.handle({"do": "describe", "with": [{"names": ["Ada", "Bo"], "event": "", "date": "", **rules}]})
    for seconds, key in enumerate([*"31", "Enter", *"42", *" 8/3 6/4", "!", *"? 24/13", "Enter"]):
        session.handle({"do": "key", "with": [key], "time": float(seconds)})


def write_archive(path: Path) -> None:
    several = [text_of("cases/money.mat"), text_of("cases/redouble.mat"), text_of("club/05-bo-ada.mat")]
    write("archived/first/several.mat", "\n\n".join(several))
    write("archived/first/faulty.mat", text_of("cases/blocked-point.mat"))
    write("archived/first/cp1252.mat", text_of("cases/post-crawford.mat").replace("Ada", "Zoë"), "cp1252")
    write("archived/first/shift-jis.mat", text_of("cases/hit-on-route.mat").replace("Ada", "さくら"), "shift_jis")
    write("archived/later/unanalysed.mat", text_of("cases/closed-board.mat"))
    write("archived/later/spare.mat", '; [Event "Again"]\n' + text_of("archived/later/unanalysed.mat"))
    archive = bgtools.Archive(path)
    archive.add(INPUTS / "archived/first", depth="quick", jobs=1)
    archive.add(INPUTS / "archived/later", jobs=1)
    archive.remove("several.mat", match=2)


if __name__ == "__main__":
    checkout, pin = map(Path, sys.argv[1:])
    write_inputs(checkout)
    write_archive(pin / "archive")
    write_edited(pin / "edited.mat")
    bgtools.convert(INPUTS / "actions", pin / "matches.json")
    matches = bgtools.load(INPUTS, jobs=1).matches
    fingerprints = {f"{row.file} #{row.match}": row.fingerprint for row in matches.itertuples()}
    (pin / "fingerprints.json").write_text(json.dumps(fingerprints, indent=0) + "\n")
    shutil.make_archive(str(pin / "inputs"), "zip", INPUTS)
