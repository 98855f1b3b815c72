"""What all tables share. A row class's fields are its table's columns, in order, and give their types.

The manual's page of tables is made from the classes: the string under a field defines it, or else common.py does.
"""

from typing import TypeVar

from msgspec import Struct


class Row(Struct, frozen=True, gc=False):
    pass


class InMatch(Row, frozen=True):
    file: str
    match: int  # within the file, from 1


class InGame(InMatch, frozen=True):
    game: int  # within the match, from 1


AnyRow = TypeVar("AnyRow", bound=Row)
