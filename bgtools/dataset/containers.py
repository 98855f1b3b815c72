"""The files inside a zip or a saved e-mail."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from bgtools.base import limits

_ZIP_MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
_MAIL_HEADER = re.compile(rb"From |[A-Za-z][\w-]*: ")
_ENCODED_PART = re.compile(rb"(?i)\ncontent-transfer-encoding: *(?:base64|quoted-printable)")


class Member(NamedTuple):
    """A file in a zip or an e-mail. An empty name stands for the container itself."""

    name: str
    data: bytes = b""
    error: str | None = None
    is_too_large: bool = False


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP_MAGIC)


def is_encoded_mail(data: bytes) -> bool:
    """True for an e-mail with an encoded part. Any other is plain text, and is read as it stands."""
    return bool(_MAIL_HEADER.match(data) and _ENCODED_PART.search(data))


def mail_members(data: bytes) -> Iterator[Member]:
    import email.policy

    try:
        parts = email.message_from_bytes(data, policy=email.policy.default).walk()
        found = [(part.get_filename(), part.get_content_type(), part.get_payload(decode=True)) for part in parts]
    except (ValueError, LookupError, RecursionError, AttributeError) as error:
        yield Member("", error=f"a damaged e-mail: {error}")
        return
    for name, kind, content in found:
        if isinstance(content, bytes) and (name or kind == "text/plain"):
            yield Member(name or "message.txt", content)


def _name_in_zip(member: zipfile.ZipInfo) -> str:
    """A member's name, read as UTF-8 where it can be, since many zip programs write that without saying so."""
    try:
        return member.filename if member.flag_bits & 0x800 else member.filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return member.filename


def _unzipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Member:
    name = _name_in_zip(member)
    if member.file_size > limits.FILE_BYTES:
        return Member(name, is_too_large=True)
    try:
        with archive.open(member) as file:
            return Member(name, file.read(member.file_size))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, RuntimeError) as error:
        return Member(name, error=f"cannot be unpacked: {'it is encrypted' if member.flag_bits & 1 else error}")


def zip_members(file: Path | IO[bytes]) -> Iterator[Member]:
    try:
        with zipfile.ZipFile(file) as archive:
            members = sorted((m for m in archive.infolist() if not m.is_dir()), key=lambda member: member.filename)
            if sum(member.file_size for member in members) > limits.UNPACKED_ZIP_BYTES:
                yield Member("", error=f"unpacks to more than {limits.UNPACKED_ZIP_BYTES >> 20:,} MB, the limit")
            elif len(members) > limits.FILES_PER_ZIP:
                yield Member("", error=f"holds more than {limits.FILES_PER_ZIP:,} files, the limit")
            elif not members:
                yield Member("", error="the zip is empty")
            else:
                yield from (_unzipped(archive, member) for member in members)
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
        yield Member("", error=f"a damaged zip: {error}")
