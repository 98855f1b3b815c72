"""Data on its way into a page."""

import base64
import json
import math
import zlib
from typing import Any

import msgspec

from bgtools.base.printable import printable_lines

_DECIMALS = 6


def _cleaned(value: Any) -> Any:
    match value:
        case str():
            return printable_lines(value)
        case float():
            return round(value, _DECIMALS) if math.isfinite(value) else None
        case dict():
            return {key: _cleaned(item) for key, item in value.items()}
        case list() | tuple():
            return [_cleaned(item) for item in value]
    return value


def plain(value: object) -> Any:
    """The value in JSON's types, with short numbers and without control characters."""
    return _cleaned(msgspec.to_builtins(value))


def packed(value: object) -> str:
    """Deflated JSON, which the browser unpacks only when it is needed."""
    return base64.b64encode(zlib.compress(msgspec.json.encode(value))).decode()


def for_a_script_element(value: object) -> str:
    """JSON in which no text can close the element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
