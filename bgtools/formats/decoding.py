"""Bytes to text and back."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from bgtools.errors import BgtoolsError, NotAMatchError, ReadError

# Naming ASCII spares the library its search for the language of most files.
_CANDIDATES = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp932", "cp1251"]
_MOST_MESS = 0.5  # at the library's default, a few accents in a short file rule out valid UTF-8
# These would write a byte order mark of their own, in this machine's order.
_WITHOUT_MARK = {"utf-8-sig": ["utf-8"], "utf-16": ["utf-16-le", "utf-16-be"], "utf-32": ["utf-32-le", "utf-32-be"]}
_CONTROL_BYTES = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 4096
_SGF_CHARSET = re.compile(rb"\s*\(\s*;(?:\s*[A-Z]*\[[^\]]*\])*?\s*CA\[([-\w]{1,40})\]")


def encoding_named(name: str) -> str:
    """Python's own name for a text encoding: "windows-1250" gives "cp1250"."""
    try:
        "text".encode(name)
    except (LookupError, ValueError, TypeError):
        raise BgtoolsError(f"there is no encoding {name!r}; some are utf-8, cp1250, cp1251, cp1252 and cp932") from None
    return codecs.lookup(name).name


def is_unicode(encoding: str) -> bool:
    return encoding.startswith("utf-")


def declared_encoding(data: bytes) -> str | None:
    """The encoding that an SGF file names, unless that is Unicode, which the bytes prove or disprove themselves."""
    with suppress(BgtoolsError):
        if (found := _SGF_CHARSET.match(data[:_SAMPLE])) and not is_unicode(name := encoding_named(found[1].decode())):
            return name
    return None


@lru_cache(maxsize=1)  # a file's reader asks, and then whoever names its encoding
def _guess_encoding(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_CANDIDATES, threshold=_MOST_MESS)
    # Text is hardly ever valid UTF-8 by chance, yet the library ranks "Dédé" in an SGF file as Japanese.
    if any(reading.encoding in ("ascii", "utf_8") for reading in readings):
        return "utf_8"
    guess = readings.best()
    return declared_encoding(data) or (guess.encoding if guess else None)


def _refusal(data: bytes, reason: str) -> ReadError:
    if is_binary(data[:_SAMPLE].decode("latin-1")):
        return NotAMatchError(f"not a backgammon match: a binary file of an unknown kind, or else {reason}")
    return ReadError(reason)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, which may begin with a byte order mark, and the encoding used. Raises ReadError."""
    if not (encoding := encoding or _guess_encoding(data)):
        raise _refusal(data, "its encoding cannot be told; name it with --encoding")
    encoding = encoding_named(encoding)
    try:
        return data.decode(encoding), encoding
    except UnicodeDecodeError as error:
        line = len(split_lines(error.object[: error.start].decode(encoding, errors="replace")))
        cause = f"line {line}: the byte 0x{error.object[error.start]:02X} is not {encoding} text"
    except UnicodeError:
        cause = f"it is not {encoding} text"
    raise _refusal(data, f"{cause}; name its encoding with --encoding")


def rewritten(data: bytes, encoding: str | None, edit: Callable[[str], str]) -> bytes | None:
    """The file with its text edited, in the same encoding, byte order and mark; None if other bytes would change."""
    text, encoding = decode(data, encoding)
    for codec in _WITHOUT_MARK.get(encoding, [encoding]):
        if data.endswith(body := text.encode(codec, errors="replace")):
            return data.removesuffix(body) + edit(text).encode(codec, errors="replace")
    return None


def split_lines(text: str) -> list[str]:
    return re.split(r"\r\n?|\n", text)


def is_binary(text: str) -> bool:
    sample = text[:_SAMPLE].rstrip("\0")
    return len(_CONTROL_BYTES.findall(sample)) > 2 + len(sample) // 100
