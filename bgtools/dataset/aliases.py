"""Other names of players, given in a mapping or a file."""

import logging
import os
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from bgtools.base.names import canonical_name, nearest_names, parse_alias, unknown_name
from bgtools.dataset.dataset import Dataset
from bgtools.errors import BgtoolsError, ReadError
from bgtools.formats.decoding import decode

Aliases = Mapping[str, str] | str | os.PathLike[str]  # old name to new, or a file of OLD=NEW lines
_log = logging.getLogger(__name__)


def _text_of(path: Path, encoding: str | None) -> str:
    """The text of an alias file: Unicode, or else in the encoding that the user names. It is never guessed."""
    try:
        data = path.expanduser().read_bytes()
    except OSError as error:
        raise BgtoolsError(f"{path}: the aliases cannot be read: {str(error.strerror).lower()}") from None
    for name in ("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8", encoding or "utf-8"):
        try:
            if "\0" not in (text := decode(data, name)[0]):
                return text.removeprefix("\ufeff")
            cause = f"line 1: it is not {name} text; name its encoding with --encoding"
        except ReadError as error:
            cause = str(error).rpartition("or else ")[2]
    raise BgtoolsError(f"{path}: {cause}, or save it as UTF-8")


def _from_file(path: Path, encoding: str | None) -> dict[str, str]:
    aliases: dict[str, str] = {}
    for number, line in enumerate(_text_of(path, encoding).splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                old, new = parse_alias(line)
            except BgtoolsError as error:
                raise BgtoolsError(f"{path}: line {number}: {error}") from None
            if aliases.setdefault(old, new) != new:
                raise BgtoolsError(f"{path}: line {number}: {old!r} is already an alias of {aliases[old]!r}")
    return aliases


def with_aliases(dataset: Dataset, aliases: Aliases) -> Dataset:
    """The dataset with these aliases applied after its own. Warns of any that rename nobody."""
    if isinstance(aliases, Mapping):
        later = {canonical_name(old): canonical_name(new) for old, new in aliases.items()}
    else:
        later = _from_file(Path(aliases), dataset.encoding)
    everybody = dataset.players
    unmentioned = sorted(set(everybody) - {*later, *later.values()})
    for name in sorted(later.keys() - everybody):
        # A file of aliases serves many collections, so only a likely misspelling in it is worth a word.
        if isinstance(aliases, Mapping) or nearest_names(name, unmentioned):
            _log.warning("the alias for %r is not used: %s", name, unknown_name(name, everybody))
    for match in dataset.match_rows.values():
        if later.get(match["left"], match["left"]) == later.get(match["right"], match["right"]):
            raise BgtoolsError(f"the aliases give both players of {match['file']} one name")
    return replace(dataset, aliases=later | {old: later.get(new, new) for old, new in dataset.aliases.items()})
