"""Keeps the links of a report's earlier edition alive, though its matches have been corrected or extended since."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from bgtools.dataset.copies import Version
from bgtools.formats import is_page

_ID_LENGTH = 8
_ID = re.compile(r"[0-9a-f]{8}( \([0-9]+\))?")
_DATA = re.compile(rb'<script type="application/json" id="data">(.*?)</script>')

Summary = dict[str, Any]  # what a page says of a match, apart from its moves


def match_id(version: Version) -> str:
    """A match's id in links. It comes from the first plays, so it stays the same as a transcript grows."""
    return version.fingerprint[:_ID_LENGTH]


def ids_of(versions: Iterable[Version]) -> set[str]:
    """Every id that a report may have given these records. Release 0.2 took the end of the fingerprint."""
    return {found for version in versions for found in (match_id(version), version.fingerprint[-_ID_LENGTH:])}


def published(pages: Iterable[Path]) -> Iterator[Summary]:
    """The matches on those of the pages that bgtools wrote."""
    for page in pages:
        try:
            content = page.read_bytes() if page.is_file() else b""
            found = _DATA.search(content) if is_page(content) else None
            yield from (match | {"moves": None} for match in json.loads(found[1] if found else "{}")["matches"])
        except (OSError, ValueError, LookupError, TypeError):
            continue  # it holds no links to keep


def _marks(match: Summary) -> list[object]:
    """Values by which a later record of the match is recognised; for a very short one, its file and players too."""
    hashes = match.get("hashes", [])
    return [match["id"], *hashes, *([] if len(hashes) > 1 else [(match["file"], *match["names"])])]


def inherit_ids(matches: list[Summary], earlier: Iterable[Summary]) -> None:
    """Add the ids of the `earlier` matches to the `former_ids` of those that have taken their place."""
    heirs = {
        mark: match
        for match in matches
        for mark in (*_marks(match), *match["former_ids"], (match["file"], *match["names"]))
    }
    for old in earlier:
        if heir := next((heirs[mark] for mark in _marks(old) if mark in heirs), None):
            heir["former_ids"] += filter(_ID.fullmatch, [old["id"], *old.get("former_ids", [])])
    current = {match["id"] for match in matches}
    for match in matches:
        match["former_ids"] = sorted(set(match["former_ids"]) - current)
