"""Unpacks the container of an .xg or .xgp file. What is damaged raises ValueError.

A header and a thumbnail come first; then zlib streams, an index of them, and a trailer with their checksum. Some
programs write the stream of records alone.
"""

import struct
import zlib

from bgtools.base import limits
from bgtools.formats.inflating import inflate

RECORDS, COMMENTS = "temp.xg", "temp.xgc"
_HEADER = struct.Struct("<20xI8208x")  # all that matters in it is the thumbnail's size
_TRAILER = struct.Struct("<I5i12x")
_INDEX_ENTRY = struct.Struct("<256p256x4iB3x")


def _inflated(stream: bytes) -> bytes:
    return inflate(stream, limits.UNPACKED_XG_BYTES)[0]


def _bare_records(data: bytes) -> bytes:
    (thumbnail_size,) = _HEADER.unpack_from(data)
    records, rest = inflate(data[_HEADER.size + thumbnail_size :], limits.UNPACKED_XG_BYTES)
    if rest:
        raise ValueError("its index is missing")
    return records


def unpack_members(data: bytes) -> dict[str, bytes]:
    """RECORDS and COMMENTS, as far as the file has them."""
    if len(data) < _HEADER.size + _TRAILER.size:
        raise ValueError("it ends within its header")
    index_end = len(data) - _TRAILER.size
    checksum, _, _, index_size, streams_size, index_is_packed = _TRAILER.unpack_from(data, index_end)
    start = index_end - index_size - streams_size
    if min(index_size, streams_size) <= 0 or start < _HEADER.size:
        return {RECORDS: _bare_records(data)}
    if zlib.crc32(data[start:index_end]) != checksum:
        raise ValueError("its checksum is wrong")
    index = data[index_end - index_size : index_end]
    index = _inflated(index) if index_is_packed & 0xFF else index
    members: dict[str, bytes] = {}
    for entry in _INDEX_ENTRY.iter_unpack(index[: len(index) - len(index) % _INDEX_ENTRY.size]):
        raw_name, _, size, offset, _, is_plain = entry
        name = raw_name.decode("latin-1")
        if name in (RECORDS, COMMENTS) and name not in members:
            stream = data[start + offset : start + offset + size]
            members[name] = stream if is_plain else _inflated(stream)
    return members
