"""Parses text with a rule of transcript.lark, and hands back its named parts."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, Token, UnexpectedInput, UnexpectedToken

from bgtools.base.resources import data_folder

LINE_RULES = ("tag", "setup", "score", "length", "game", "comment")  # in the order in which they are tried
# `translate` is slow for characters that its table lacks.
_DIGITS_ALIKE = {code: code for code in range(128)} | str.maketrans("0123456789", "1" * 10)


class Parsed(NamedTuple):
    """The rule that a text fits, and where each of its named terminals stands."""

    rule: str
    spans: dict[str, slice]

    def parts(self, text: str) -> dict[str, str]:
        return {name: text[span] for name, span in self.spans.items()}


@cache
def _parser() -> Lark:
    path = data_folder("grammars") / "transcript.lark"
    starts = [*LINE_RULES, "placed_comment", "names", "cell"]
    return Lark.open(str(path), start=starts, parser="lalr", g_regex_flags=re.IGNORECASE, maybe_placeholders=False)


def any_of(*terminals: str) -> re.Pattern[str]:
    """A pattern that finds any of these terminals."""
    return re.compile("|".join(_parser().get_terminal(name).pattern.to_regexp() for name in terminals), re.IGNORECASE)


@cache
def _opening(rule: str) -> re.Pattern[str]:
    """What a rule can start with. It turns prose away at a fraction of the cost of a failed parse."""
    choices = _parser().parse_interactive(start=rule).choices()  # type: ignore[no-untyped-call]
    return any_of(*(terminal.name for terminal in _parser().terminals if terminal.name in choices))


def can_start(rule: str, text: str, position: int = 0) -> bool:
    return _opening(rule).match(text, position) is not None


def _plain_name(name: str) -> str:
    """Lark prefixes what it imports with the name of its file."""
    return name.rpartition("__")[-1]


@lru_cache(maxsize=16_384)
def _parse_shape(rule: str, shape: str) -> Parsed | int:
    if not can_start(rule, shape):
        return 0
    try:
        tree = _parser().parse(shape, start=rule)
    except UnexpectedInput as error:
        ends_early = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        return len(shape) if ends_early else error.pos_in_stream or 0
    tokens = tree.scan_values(lambda value: isinstance(value, Token))
    return Parsed(_plain_name(tree.data), {_plain_name(t.type): slice(t.start_pos, t.end_pos) for t in tokens})


def parse(rule: str, text: str) -> Parsed | int:
    """The parse of a whole text, or else the position at which it stops fitting the rule.

    Texts that differ only in their digits share one parse, so a thousand matches need only a few thousand.
    """
    return _parse_shape(rule, text.translate(_DIGITS_ALIKE))


def parts_of(rule: str, text: str) -> dict[str, str] | None:
    """The named parts of a text, if all of it fits the rule."""
    parsed = parse(rule, text)
    return parsed.parts(text) if isinstance(parsed, Parsed) else None
