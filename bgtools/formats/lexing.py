"""A fast line-by-line lexer for Lark, built from a grammar's own terminals.

Lark's lexers match white space as separate tokens and track positions character by character, which costs more than
the rest of an audit. This one needs a single regular-expression match for each token.
"""

import re
from collections.abc import Iterator
from typing import Any

from lark import Token
from lark.common import LexerConf
from lark.lexer import Lexer

from bgtools import limits
from bgtools.errors import ReadError


class _PlacedToken(Token):
    __slots__ = ()
    start_pos = end_line = end_column = end_pos = None


class LineLexer(Lexer):
    """Tries terminals in order of priority. Tokens carry `line` and `column`, and never span lines."""

    def __init__(self, configuration: LexerConf) -> None:
        terminals = sorted(configuration.terminals, key=lambda terminal: -terminal.priority)
        ignored = "|".join(t.pattern.to_regexp() for t in terminals if t.name in configuration.ignore)
        wanted = "|".join(
            f"(?P<{t.name}>{t.pattern.to_regexp()})" for t in terminals if t.name not in configuration.ignore
        )
        self._match = re.compile(f"(?:{ignored})*+(?:{wanted}|$)").match

    def lex(self, text: Any, parser_state: Any = None) -> Iterator[Token]:
        match, new, count = self._match, str.__new__, 0
        for number, line in enumerate(map(str.rstrip, text.split("\n")), 1):
            position, end = 0, len(line)
            while position < end and (found := match(line, position)) and (name := found.lastgroup):
                start, position = found.span(name)
                token = new(_PlacedToken, line[start:position])  # Token's own constructor is three calls deep
                token.type, token.line, token.column = name, number, start + 1
                count += 1
                yield token
            if count > limits.CELLS_PER_FILE:
                raise ReadError(f"by line {number} it has more than {limits.CELLS_PER_FILE:,} cells, the limit")
