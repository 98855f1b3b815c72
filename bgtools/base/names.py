"""Players' names: as the tables hold them, and as people type them."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from unicodedata import normalize

from bgtools.base.printable import printable
from bgtools.errors import BgtoolsError, UnknownNameError

_MOST_SUGGESTED, _MOST_ALIKE = 3, 5
# A # starts a comment unless a digit follows, as in `Player #1`.
_NAME = r'("[^"]+"|[^\s="<>#](?:[^=#]|#(?=\d))*?(?<![:<\s]))'
_ALIAS = re.compile(rf"{_NAME}\s*=>?\s*{_NAME}\s*(?:#(?!\d).*)?")


def canonical_name(name: str) -> str:
    """The name with composed accents and single spaces, so that it equals itself however it was typed."""
    return " ".join(normalize("NFC", name).split())


def parse_alias(text: str) -> tuple[str, str]:
    """The two names of `OLD=NEW` or `OLD => NEW`. A name may stand in quotes, and a comment may follow."""
    found = _ALIAS.fullmatch(text.strip())
    old, new = (canonical_name(name.strip('"')) for name in found.groups()) if found else ("", "")
    if not old or not new:
        raise BgtoolsError('write each alias as OLD=NEW, with "quotes" around a name that holds = or #')
    return old, new


def _folded(name: str) -> str:
    return canonical_name(name).casefold()


def nearest_names(name: str, known: list[str]) -> list[str]:
    close = get_close_matches(_folded(name), {_folded(other) for other in known}, _MOST_SUGGESTED)
    nearest = [other for other in known if _folded(name) in _folded(other)]
    nearest += [other for folded in close for other in known if _folded(other) == folded]
    return list(dict.fromkeys(nearest))


def unknown_name(name: str, known: Iterable[str], what: str = "player") -> UnknownNameError:
    by_use = [other for other, _ in Counter(known).most_common()]
    nearest = nearest_names(name, by_use)
    listed = ", ".join(map(repr, (nearest or by_use)[:_MOST_SUGGESTED]))
    hint = f"; did you mean {listed}?" if nearest else f"; the commonest are {listed}" if by_use else ""
    return UnknownNameError(printable(f"{'nobody' if what == 'player' else f'no {what}'} is called {name!r}{hint}"))


def known_name(name: str, known: Iterable[str]) -> str:
    """A player's name as the tables have it. An unknown one is refused, with the nearest that are known."""
    if not isinstance(name, str):
        raise BgtoolsError(f"a player is given by one name, not {name!r}")
    known = list(known)
    if canonical_name(name) not in known:
        raise unknown_name(name, known)
    return canonical_name(name)


def known_names_containing(part: str, known: list[str], what: str) -> set[str]:
    """The names that equal `part` in any letter case, or failing that those that contain it."""
    wanted = _folded(str(part))
    found = {name for name in known if _folded(name) == wanted} or {name for name in known if wanted in _folded(name)}
    if not found:
        raise unknown_name(str(part), known, what)
    return found


def alike_names(names: Iterable[str], shown: Iterable[str]) -> list[str]:
    """A remark on the `shown` names that also occur in another letter case or with underscores, if any do."""

    def plain(name: str) -> str:
        return name.casefold().replace("_", " ")

    spellings: dict[str, set[str]] = {}
    for name in names:
        spellings.setdefault(plain(name), set()).add(name)
    alike = sorted({" and ".join(sorted(same)) for name in shown if len(same := spellings.get(plain(name), ())) > 1})
    advice = "If they are one player, --alias OLD=NEW joins them."
    return [f"Names counted apart: {'; '.join(alike[:_MOST_ALIKE])}. {advice}"] if alike else []
