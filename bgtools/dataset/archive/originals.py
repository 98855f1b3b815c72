"""Stored files, ready to be replayed as the tables have them: in the same encoding, and with the same matches."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial
from unicodedata import normalize

from bgtools.dataset.archive.disk import ArchiveDisk
from bgtools.dataset.archive.index import ArchivedFile
from bgtools.dataset.inputs import HeldMatch, Source
from bgtools.formats import BINARY_FORMATS
from bgtools.formats.decoding import is_binary
from bgtools.model.replayed import MatchKey

# Format 1 chose among these, and did not store its choice.
_FORMAT_1_UNICODE = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_FORMAT_1_ENCODINGS = ("cp1252", "cp932", "cp1251", "latin-1", *_FORMAT_1_UNICODE)
_QUOTING_COLUMNS = {
    "matches": ("left", "right", "event", "round", "site"),
    "rolls": ("player", "comment"),
    "findings": ("source",),
    "players": ("player",),
}
_WORD = re.compile(r"[^\x00-\x7f\s]+|[A-Za-z]+")


def stored_words(disk: ArchiveDisk, number: int) -> dict[str, set[str]]:
    """By file, the words of the names and other text that a segment's tables quote from it."""
    words = defaultdict[str, set[str]](set)
    for table, columns in _QUOTING_COLUMNS.items():
        for name, *texts in disk.salvaged(number, table, ("file", *columns)):
            words[name].update(_WORD.findall(" ".join(filter(None, texts))))
    return words


def _is_plain_utf8(data: bytes) -> bool:
    return b"\0" not in data and data.decode(errors="replace").encode() == data


def encoding_holding(data: bytes, words: Collection[str], others: Iterable[str] = ()) -> str:
    """Of format 1's encodings and `others`, the one under which a file has the most of these words."""
    if _is_plain_utf8(data):
        return "utf-8"

    def fit(encoding: str) -> tuple[bool, int, bool, bool]:
        text = normalize("NFC", data.decode(encoding, errors="replace"))
        has_mark = text.startswith("\ufeff")  # which format 1 always obeyed
        return has_mark, sum(word in text for word in words), not is_binary(text), "\ufffd" not in text

    return max([*others, *_FORMAT_1_ENCODINGS], key=fit)


def _as_imported(data: bytes, encoding: str) -> bytes:
    """Format 1 took in Unicode with damaged bytes, and read a replacement character for each."""
    return data.decode(encoding, errors="replace").encode(encoding) if encoding in _FORMAT_1_UNICODE else data


def _game_counts(disk: ArchiveDisk, number: int) -> dict[MatchKey, int]:
    return {(file, match): games for file, match, games in disk.salvaged(number, "matches", ("file", "match", "games"))}


def _held(file: ArchivedFile, game_counts: Callable[[], dict[MatchKey, int]]) -> dict[int, HeldMatch]:
    found = file.matches_found or (len(file.matches) if file.is_whole else None)
    return {
        match.number: HeldMatch(
            fingerprint=match.fingerprint,
            read_as=match.read_as or match.fingerprint,
            place=match.place or match.number,
            matches_in_file=found,
            games=None if found else game_counts().get((file.name, match.number)),
        )
        for match in file.matches
    }


def replayable(disk: ArchiveDisk, number: int, files: Iterable[ArchivedFile]) -> Iterator[Source]:
    """The originals of some files of segment `number`."""
    words, game_counts = cache(partial(stored_words, disk, number)), cache(partial(_game_counts, disk, number))
    for file in files:
        source, encoding = disk.original(file), file.encoding
        if not (encoding or source.error or file.format in BINARY_FORMATS):
            encoding = "utf-8" if _is_plain_utf8(source.data) else encoding_holding(source.data, words()[file.name])
        yield source._replace(
            data=_as_imported(source.data, encoding) if encoding else source.data,
            kept=_held(file, game_counts),
            encoding=encoding,
            is_encoding_given=file.is_encoding_given,
        )
