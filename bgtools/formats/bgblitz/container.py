"""Unpacks a .bgf file: a line of JSON, then the match as Smile, a binary JSON, and usually compressed."""

from gvformat.bgf import _SmileDecoder

from bgtools.base import limits
from bgtools.formats.inflating import inflate
from bgtools.formats.json.values import parsed

_SMILE = b":)\n"
_FIRST_SHORT_TEXT, _FIRST_SHORT_UNICODE, _FIRST_SMALL_NUMBER = 0x40, 0x80, 0xC0
_LONGEST_NUMBER = 10  # bytes


class _Decoder(_SmileDecoder):  # type: ignore[misc]
    """gvformat's private Smile decoder, whose version pyproject.toml bounds, with two faults mended.

    It fails on text with an accent or of 33 to 64 letters, and reads a number of any length.
    """

    def _read_value(self) -> object:
        token = self.buf[self.pos]
        if not _FIRST_SHORT_TEXT <= token < _FIRST_SMALL_NUMBER:
            return super()._read_value()
        self._rb()
        size = token - _FIRST_SHORT_TEXT + 1 if token < _FIRST_SHORT_UNICODE else token - _FIRST_SHORT_UNICODE + 2
        return self._read(size).decode(errors="replace")

    def _vint(self) -> int:
        if self.buf[self.pos : self.pos + _LONGEST_NUMBER].isascii():  # its last byte has the top bit set
            raise ValueError("a number has no end")
        return int(super()._vint())


def unpack(data: bytes) -> object:
    """The match in a .bgf file, as plain dicts and lists. Raises ValueError if the file is damaged."""
    payload = data.partition(b"\n")[2]
    if not payload.startswith((_SMILE, b"{")):
        payload = inflate(payload, limits.FILE_BYTES)[0]
    if not payload.startswith(_SMILE):
        return parsed(payload.decode(errors="replace"))
    try:
        return _Decoder(payload).decode()
    except (EOFError, LookupError, RecursionError):
        raise ValueError("its data ends early or makes no sense") from None
