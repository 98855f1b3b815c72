"""Where two copies of a match differ, whatever their formats and seats."""

from difflib import SequenceMatcher
from typing import NamedTuple

from bgtools.base.printable import counted, match_name
from bgtools.dataset.copies import Duplicate
from bgtools.dataset.dataset import Dataset
from bgtools.errors import BgtoolsError
from bgtools.model.fingerprints import fingerprint, play_key
from bgtools.model.replayed import ReplayedMatch
from bgtools.model.written import Entry, Kind
from bgtools.tables.matches import CopyRow

_MOST_NAMED = 5
_CUBE_ACTIONS = (Kind.DOUBLE, Kind.TAKE, Kind.DROP, Kind.BEAVER)


class _Action(NamedTuple):
    game: int
    entry: Entry

    @property
    def key(self) -> object:
        cell = self.entry.cell
        return play_key(cell) if cell.dice else cell.kind

    @property
    def moves_nothing(self) -> bool:
        return bool(self.entry.cell.dice and not self.entry.cell.hops)

    @property
    def in_words(self) -> str:
        place = f"line {self.entry.line}" if self.entry.line else f"game {self.game}"
        return f'"{" ".join(self.entry.cell.text.split()) or self.entry.cell.kind}" ({place})'


def _actions(match: ReplayedMatch) -> list[_Action]:
    return [
        _Action(game.number, entry)
        for game in match.games
        for entry in game.record.entries
        if entry.cell.dice or entry.cell.kind in _CUBE_ACTIONS
    ]


def _is_difference(own: list[_Action], other: list[_Action]) -> bool:
    """False where one side only adds rolls that move nothing, which some formats leave out."""
    return bool(own and other) or not all(action.moves_nothing for action in own + other)


def _stretch(actions: list[_Action]) -> str:
    more = f" and {counted(len(actions) - 1, 'more action')}" if len(actions) > 1 else ""
    return actions[0].in_words + more if actions else "nothing"


def difference(copy: ReplayedMatch, chosen: ReplayedMatch) -> str:
    """The first place where `copy` departs from `chosen`, in words."""
    own, other = _actions(copy), _actions(chosen)
    matcher = SequenceMatcher(None, [action.key for action in own], [action.key for action in other])
    unlike = [(own[a:b], other[c:d]) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"]
    places = [place for place in unlike if _is_difference(*place)]
    if not places:
        is_same = fingerprint(copy) == fingerprint(chosen)
        return "the same plays" if is_same else "the same plays, but another length, score, cube value or result"
    here, there = map(_stretch, places[0])
    more = f"; they differ in {counted(len(places) - 1, 'more place')}" if len(places) > 1 else ""
    return f"{here} where the chosen copy has {there}{more}"


def copy_row(dataset: Dataset, duplicate: Duplicate) -> CopyRow:
    own, chosen = duplicate.left_out.key, duplicate.chosen.key
    try:
        differs = difference(dataset.file_of(own).matches[0], dataset.file_of(chosen).matches[0])
    except BgtoolsError:  # an original is damaged, which changes no figure
        differs = None
    return CopyRow(
        file=own[0],
        match=own[1],
        chosen_file=chosen[0],
        chosen_match=chosen[1],
        reason=duplicate.reason,
        difference=differs,
    )


def copy_remarks(dataset: Dataset) -> list[str]:
    """A line for each of the first few copies that are left out. Those that differ from the chosen one come first."""
    ordered, remarks = sorted(dataset.duplicates, key=lambda d: d.left_out.fingerprint == d.chosen.fingerprint), []
    for copy in ordered[:_MOST_NAMED]:
        own, chosen, differs = (
            match_name(*copy.left_out.key),
            match_name(*copy.chosen.key),
            copy_row(dataset, copy)["difference"],
        )
        remarks.append(
            f"{own} is left out for its copy {chosen}, which {copy.reason}."
            + (f" It has {differs}." if differs else "")
        )
    if unnamed := ordered[_MOST_NAMED:]:
        remarks.append(f"And {counted(len(unnamed), 'more duplicate')}; the table `copies` lists them all.")
    return remarks
