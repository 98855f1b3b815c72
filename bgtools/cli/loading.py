"""From the options that commands share to their matches, and to the analysis of those."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import bgtools
from bgtools.base.printable import counted
from bgtools.errors import BgtoolsError

if TYPE_CHECKING:
    from bgtools import Analysis, Matches

Given = dict[str, Any]  # the values of a command's options

_CONDITIONS = ("since", "until", "last", "length", "player", "opponent", "event")


def conditions(given: Given) -> Given:
    """The options that select matches, as far as they were given."""
    return {name: given[name] for name in _CONDITIONS if given.get(name) is not None}


def narrows(given: Given) -> bool:
    return bool(conditions(given) or given["aliases"] or given["alias_file"])


def require_files(files: int, skipped: int) -> None:
    if not files:
        raise BgtoolsError("no match was found" + (f"; {counted(skipped, 'other file')} skipped" if skipped else ""))


def loaded(paths: Sequence[str], given: Given) -> "Matches":
    """Load the matches at these paths, and apply the aliases."""
    matches = bgtools.load(*paths, **{name: given.get(name) for name in ("encoding", "jobs", "scheduler")})
    if not matches:
        require_files(len(matches.rows("files")), len(matches.rows("skipped")))
    for aliases in filter(None, (given["alias_file"], given["aliases"]) if matches else ()):
        matches = matches.with_aliases(aliases)
    return matches


def selected(whole: "Matches", given: Given, *, unless_only_a_player: bool = False) -> "Matches":
    """The matches that the options select. With `unless_only_a_player`, --player alone selects them all."""
    asked = conditions(given)
    if not whole or (unless_only_a_player and asked.keys() == {"player"}):
        return whole
    if not (matches := whole.select(**asked)):
        options = " ".join(f"--{name} {value}" for name, value in asked.items())
        raise BgtoolsError(f"no match is selected: {options} leaves none of {counted(len(whole), 'match')}")
    return matches


def analysed(matches: "Matches", given: Given) -> "Analysis":
    return matches.analyze(given["depth"], stored=given["stored"], cache=not given.get("no_cache"))
