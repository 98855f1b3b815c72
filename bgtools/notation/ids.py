"""Finds the position ID in whatever a person pastes: the ID alone, a link, or all that a program copies."""

import html
import re
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import NamedTuple
from urllib.parse import unquote

from bgtools.errors import NotationError
from bgtools.notation.gnu_ids import from_gnu_id
from bgtools.notation.ogid import from_ogid
from bgtools.notation.xgid import from_xgid
from bgtools.rules.board import pips
from bgtools.rules.plays import higher_first
from bgtools.rules.stakes import LEFT, Situation, seen_by

# Each takes all the fields that follow, so that a damaged ID is refused and never read in part.
_XGID = re.compile(r"(?:(?i:XGID) ?[=:]\s*|(?<![-\w])(?=[-A-Za-z]{26}:-?\d))([-A-Za-z0-9]+(?::[-\w]*)+)", re.ASCII)
_OGID = re.compile(r"(?<![0-9A-Za-z])([0-9a-z]*:[0-9a-z]*:[BWND?]\d+[OTPN]\b(?::[-0-9A-Za-z]*)*)", re.ASCII)
_POSITION_ID, _MATCH_ID = r"([A-Za-z0-9+/]{14})(?![A-Za-z0-9+])", r"([A-Za-z0-9+/]{12})(?![A-Za-z0-9+])"
_GNU_ID = re.compile(rf"(?<![A-Za-z0-9+]){_POSITION_ID}:(?=\S{{0,11}}[A-Z]{{2}}){_MATCH_ID}")
_LABELLED_POSITION_ID = re.compile(rf"(?i)Position[- ]?ID\s*[:=]\s*{_POSITION_ID}")
_LABELLED_MATCH_ID = re.compile(r"(?i)Match[- ]?ID\s*[:=]\s*(\S+?)(?![\w+/])")
_EMPHASIS = re.compile(r"(?i)[*`]|\b_+|(?<!_)_+\b|[<\[]/?(?:b|i|u|em|strong|code|tt)[>\]]")
_XG_NAMES = re.compile(r"(?m)^ *X:(\S.{0,80}?) {2,}O:(\S.{0,80}?)\s*$")
_BGBLITZ_NAME = re.compile(r"(?m)-\+ +([XO]): (\S.{0,80}?) {2,}(\d{1,3})\s*$")
_IDS_NAMED = 3
_LONGEST_TEXT = 1_000_000


class _Found(NamedTuple):
    id: str
    read: Callable[[str], Situation]


def _gnu_ids_in(text: str) -> Iterator[str]:
    """Each Position ID with its Match ID. Labelled ones are paired in order, whichever kind comes first."""
    yield from map(":".join, _GNU_ID.findall(text))
    text = _GNU_ID.sub("", text)
    positions, matches = _LABELLED_POSITION_ID.findall(text), _LABELLED_MATCH_ID.findall(text)
    pairs = zip(cycle(positions), cycle(matches))
    yield from map(":".join, islice(pairs, max(len(positions), len(matches)))) if matches else positions


def _ids_in(text: str) -> Iterator[_Found]:
    """Every ID in a text. XGIDs come first, as they say the most."""
    if len(text) > _LONGEST_TEXT:
        raise NotationError(f"the text of a position is longer than {_LONGEST_TEXT:,} characters, the limit")
    text = _EMPHASIS.sub(" ", unquote(html.unescape(text)))
    yield from (_Found(f"XGID={found.rstrip(':')}", from_xgid) for found in _XGID.findall(text))
    yield from (_Found(found.rstrip(":"), from_ogid) for found in _OGID.findall(text))
    yield from (_Found(found, from_gnu_id) for found in _gnu_ids_in(text))


def holds_id(text: str) -> bool:
    return len(text) <= _LONGEST_TEXT and any(_ids_in(text))


def _essence(situation: Situation) -> object:
    """The parts of a position that every kind of ID holds, for comparing IDs of different kinds."""
    seated = situation.seated(LEFT)
    dice = seated.dice and higher_first(seated.dice)
    return seated.board, dice, seated.cube, seated.offered, seated.stakes.length, seated.stakes.score


def read_id(text: str) -> Situation:
    """The position in a text with an XGID, a GNU ID or an OGID, or with several IDs of one position."""
    found = {one: one.read(one.id) for one in dict.fromkeys(_ids_in(text))}
    if not found:
        return _read_bare(_EMPHASIS.sub(" ", text).strip().strip("\ufeff\"'\u201c\u201d\u2018\u2019"))
    first = next(iter(found))
    others = [
        one.id
        for one, situation in found.items()
        if (situation != found[first] if one.read is first.read else _essence(situation) != _essence(found[first]))
    ]
    if others:
        ids = [first.id, *others]
        more = f" and {len(ids) - _IDS_NAMED:,} more" if len(ids) > _IDS_NAMED else ""
        raise NotationError(f"the text holds different positions; give one of {', '.join(ids[:_IDS_NAMED])}{more}")
    return found[first]


def _read_bare(text: str) -> Situation:
    """Read a text in which no labelled ID was found: GNU IDs without labels. Otherwise raise what is wrong."""
    if text.upper().startswith("OGID"):
        return from_ogid(text[len("OGID=") :])
    if text.upper().startswith("XGID") or (text.count(":") > 4 and len(text.split()) == 1):
        return from_xgid(text)
    if len(text.split()) > 8:
        raise NotationError("the text holds no XGID, GNU ID or OGID")
    return from_gnu_id(text)


def names_in(text: str, situation: Situation) -> tuple[str, str] | None:
    """The names of the bottom and the top player in XG's or BGBlitz's text, if it is clear who is who."""
    if (xg := _XG_NAMES.search(text)) and not situation.offered:  # XG calls the player on turn X
        return (xg[1], xg[2]) if situation.side == LEFT else (xg[2], xg[1])
    players = {sign: (name, int(count)) for sign, name, count in _BGBLITZ_NAME.findall(text)}
    if players.keys() == {"X", "O"}:
        (bottom, bottom_pips), (top, top_pips) = players["X"], players["O"]
        if (bottom_pips, top_pips) == tuple(map(pips, seen_by(situation.board, situation.side))):
            return bottom, top
    return None
