"""Which encoding a file was read in, and the note that says so where it was only assumed."""

from typing import NamedTuple

from bgtools.dataset.inputs import Source
from bgtools.formats import BINARY_FORMATS
from bgtools.formats.decoding import declared_encoding, decode, is_unicode
from bgtools.model.written import Document


class UsedEncoding(NamedTuple):
    name: str | None = None  # None for a binary format
    is_assumed: bool = False  # nobody named it, and it is not Unicode, which its bytes would prove


def used_encoding(source: Source, document: Document) -> UsedEncoding:
    if document.format in BINARY_FORMATS:
        return UsedEncoding()
    _, name = decode(source.data, source.encoding)
    is_known = source.is_encoding_given or is_unicode(name) or name == declared_encoding(source.data)
    return UsedEncoding(name, not is_known)


def remark_on_names(document: Document, encoding: UsedEncoding) -> None:
    for match in document.matches if encoding.is_assumed else ():
        left, right = match.names
        remark = (
            f'the encoding {encoding.name} is assumed, in which the names read "{left}" and "{right}"; '
            "if they are wrong, read or import the file again with --encoding, such as cp1250 or cp932"
        )
        match.remarks.append((match.games[0].score_line if match.games else 0, remark))
