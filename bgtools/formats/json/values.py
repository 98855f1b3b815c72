"""JSON text to checked values, for every format that is made of them."""

import json
from typing import Annotated, TypeVar

import msgspec

from bgtools.base import limits
from bgtools.errors import ReadError

Fields = TypeVar("Fields")
Count = Annotated[int, msgspec.Meta(ge=0, le=limits.POINTS)]
Digit = Annotated[int, msgspec.Meta(ge=0, le=9)]  # a die that no roll can show is for the audit to find


def parsed(text: str) -> object:
    try:
        value = json.loads(text.lstrip("\ufeff"))
        # JSON can spell half a character, which msgspec refuses and no output could encode.
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    except json.JSONDecodeError as error:
        raise ReadError(f"line {error.lineno}: truncated or damaged JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise ReadError("damaged JSON: it is nested too deeply, or a number is too long") from None


def validated(value: object, fields: type[Fields], what: str = "the JSON", *, strict: bool = True) -> Fields:
    """The value checked and converted to `fields`. Unless `strict`, a number may be written as text."""
    try:
        return msgspec.convert(value, fields, strict=strict)
    except msgspec.ValidationError as error:
        raise ReadError(f"{what} is outside the format or its limits: {error}") from None
