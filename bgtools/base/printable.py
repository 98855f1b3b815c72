"""Text on its way out: counts in words, and users' text kept from acting as anything but text."""

import re

_CONTROLS = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_FORMULA_START = ("=", "+", "-", "@", "\t", "\r", "\n")


def printable(text: str) -> str:
    """The text on one line, without the control characters that a terminal would obey and XML refuses."""
    return _CONTROLS.sub("\ufffd", text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def spreadsheet_safe(value: object) -> object:
    """The value made printable, with a leading apostrophe if a spreadsheet would run it as a formula."""
    if not isinstance(value, str):
        return value
    is_formula = value.startswith(_FORMULA_START) or value.lstrip().startswith("=")
    return printable(f"'{value}" if is_formula else value)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith(("ch", "ss")) else "s")


def match_name(file: str, number: int) -> str:
    return f"{file}, match {number}" if number > 1 else file
