"""Reads a position ID of either kind."""

from bgtools.notation.gnu_ids import from_gnu_id
from bgtools.notation.xgid import from_xgid
from bgtools.rules.stakes import Situation


def read_id(text: str) -> Situation:
    is_xgid = text.strip().upper().startswith("XGID") or text.count(":") > 4
    return from_xgid(text) if is_xgid else from_gnu_id(text)
