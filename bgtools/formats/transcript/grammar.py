"""Parses text with a rule of line.lark or cell.lark, and hands back its named parts."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from bgtools.base.resources import data_folder

STATEMENT_RULES = ("tag", "setup", "length", "score", "game", "comment")  # in the order in which they are tried
_DIGITS_ALIKE = bytes.maketrans(b"0123456789", b"1" * 10)  # bytes are translated far faster than text


class Parsed(NamedTuple):
    """The rule that a text fits, and where its named terminals and a row's entries stand."""

    rule: str
    spans: dict[str, slice]
    entries: list[slice]


@cache
def _parser() -> Lark:
    path = data_folder("grammars") / "line.lark"
    starts = [*STATEMENT_RULES, "row", "placed_comment", "names", "cell", "garbled_roll", "last_dice"]
    return Lark.open(str(path), start=starts, parser="lalr", g_regex_flags=re.IGNORECASE, maybe_placeholders=False)


def any_of(*terminals: str) -> re.Pattern[str]:
    """A pattern that finds any of these terminals."""
    return re.compile("|".join(_parser().get_terminal(name).pattern.to_regexp() for name in terminals), re.IGNORECASE)


def _plain_name(name: str) -> str:
    """A name without the prefix that Lark gives to what it imports."""
    return name.rpartition("__")[-1]


@cache
def _opening(rule: str) -> re.Pattern[str]:
    """What a rule can start with. It turns a text away at a fraction of the cost of a failed parse."""
    choices = _parser().parse_interactive(start=rule).choices()  # type: ignore[no-untyped-call]
    return any_of(*(terminal.name for terminal in _parser().terminals if terminal.name in choices))


def branches(tree: Tree[Any]) -> list[Tree[Any]]:
    return [child for child in tree.children if isinstance(child, Tree)]


def span_of(tree: Any) -> slice:
    """The slice of the text that a tree covers. Its children must all be tokens."""
    return slice(tree.children[0].start_pos, tree.children[-1].end_pos)


@lru_cache(maxsize=16_384)
def _parse_shape(rule: str, encoded: bytes) -> Parsed | None:
    shape = encoded.decode()
    if rule in STATEMENT_RULES and not _opening(rule).match(shape):
        return None
    try:
        tree = _parser().parse(shape, start=rule)
    except UnexpectedInput:
        return None
    tokens = tree.scan_values(lambda value: isinstance(value, Token))
    spans = {_plain_name(token.type): slice(token.start_pos, token.end_pos) for token in tokens}
    return Parsed(_plain_name(tree.data), spans, [*map(span_of, branches(tree))] if rule == "row" else [])


def parse(rule: str, text: str) -> Parsed | None:
    """The parse of a whole text, or None if it does not fit the rule.

    Texts that differ only in their digits share one parse, so a thousand matches need only a few thousand.
    """
    return _parse_shape(rule, text.encode(errors="replace").translate(_DIGITS_ALIKE))


def parts_of(rule: str, text: str) -> dict[str, str] | None:
    """The text of each named terminal, or None if the text does not fit the rule."""
    parsed = parse(rule, text)
    return {name: text[span] for name, span in parsed.spans.items()} if parsed else None
