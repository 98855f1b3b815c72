"""Unpacks compressed data without ever holding more than a limit."""

import zlib

from bgtools.base import limits
from bgtools.errors import ReadError

_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


def inflate(stream: bytes, limit: int) -> tuple[bytes, bytes]:
    """The data of a zlib or gzip stream, and whatever follows the stream. Raises ValueError if it is damaged."""
    inflater = zlib.decompressobj(_ZLIB_OR_GZIP)
    try:
        data = inflater.decompress(stream, limit + 1)
    except zlib.error:
        raise ValueError("its data cannot be unpacked") from None
    if len(data) > limit:
        raise ReadError(f"it unpacks to more than {limit // limits.MEGABYTE} MB, the limit")
    if not inflater.eof:
        raise ValueError("its data ends early")
    return data, inflater.unused_data
