"""Refuses, by name, text that records a match in a layout that is not read."""

import re

from bgtools.errors import ReadError

_OTHER_FORMATS = {
    "FIBS oldmoves": r"^ {0,9}[XO]: ?\(\d \d\)|^Score is \d+-\d+ in an? \w+ (?:point )?match",
    "JavaFIBS": r"\A\s{0,9}JavaFIBS ?\d|\A\s{0,9}JavaFIBS.{0,40}\n\d+:",
    "GamesGrid (.sgg)": r"^Game \d+\. \d+-\d+/\d+",
    "TrueMoneyGames (.tmg)": r"\AMatchID: ?\d+\n(?:.*\n){0,20}Player ?1:",
    "bgammon.org replay": r"\Abgammon-replay \d|\Ai \d{9,11} .*\n[12] [rd] ",
    "BGRoom": r"\ABGF version",
    "Snowie position": r"\A(?:-?\d+;){5}[^;\n]*;[^;\n]*;(?:-?\d+;){33}",
}
_HEAD = 5_000
_BROKEN_ROW = re.compile(r"\n *\d+\).*+(?=\n(?:\d\d?|[Bb]ar)/)")  # a row, and under it a hop at the margin
_FEWEST_WRAPPED_ROWS = 3


def refuse_other_formats(text: str) -> None:
    """Raise ReadError if a text in which no match was found is in a known other format."""
    for name, sign in _OTHER_FORMATS.items():
        if re.search(sign, text[:_HEAD], re.MULTILINE):
            raise ReadError(f"this is the {name} format, which is not read; save the match as .mat or .sgf")


def refuse_other_layouts(text: str) -> None:
    """Raise ReadError for text that would pass for a transcript full of faults."""
    if "Move number 1:" in text and "Position ID:" in text:
        raise ReadError("this is GNU Backgammon's annotated text; there, use `export match mat` or `save match`")
    broken = [found.end() for found in _BROKEN_ROW.finditer(text)]
    if len(broken) >= _FEWEST_WRAPPED_ROWS:
        line = text.count("\n", 0, broken[0]) + 2
        raise ReadError(f"line {line} continues the row above: long lines were wrapped, as by an e-mail program")
