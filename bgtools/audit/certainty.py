"""What the surviving readings agree on is certain, and the rest is inferred."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bgtools.audit.edits import Cause, Edit
from bgtools.audit.reading import Doubt, Reading
from bgtools.audit.script import Script, Step
from bgtools.audit.slips.plays import fits_only_its_dice, may_be_a_wrong_board
from bgtools.model.written import Entry
from bgtools.rules.plays import higher_first


class Slip(NamedTuple):
    """An edit of the best reading, the reading that was stuck without it, and the doubts cast on it."""

    edit: Edit
    stuck: Reading
    doubts: Sequence[Doubt]

    @property
    def places(self) -> frozenset[int]:
        return frozenset().union(*(doubt.places for doubt in self.doubts))


def _substance(step: Step) -> object:
    """The position, the dice and the play. A money game's price does not depend on the score."""
    assert isinstance(step.item, Entry)
    now, cell = step.before.now, step.item.cell
    stakes = now.stakes if now.stakes.length else None
    return now.board, now.side, now.cube, stakes, cell.kind, cell.dice and higher_first(cell.dice), step.after.now.board


def _substances(reading: Reading, start: int) -> dict[int, object]:
    steps = (step for step in reading.steps_back(start) if isinstance(step.item, Entry) and not step.is_inserted)
    return {step.at: _substance(step) for step in steps if step.after is not step.before}


def _edits(lineage: list[Reading]) -> dict[object, tuple[int, Edit]]:
    """By what they say, which two readings may share."""
    made = [(reading.parent.stop, reading.edit) for reading in lineage if reading.edit and reading.parent]
    return {
        (e.cause, e.at, *(i.cell.text if isinstance(i, Entry) else id(i) for i in e.items)): (at, e) for at, e in made
    }


def doubt_from(best: Reading, rival: Reading) -> Iterator[Doubt]:
    """For two readings that have got equally far."""
    own, others = best.parting(rival)
    our_edits, their_edits = _edits(own), _edits(others)
    questioned = frozenset(edit for said, (_, edit) in our_edits.items() if said not in their_edits)
    rivals = tuple(made for said, made in their_edits.items() if said not in our_edits)
    if any(edit.is_slip for _, edit in rivals) and not any(edit.is_slip for edit in questioned):
        return  # a record that can be read as legal is
    start, excess = min(reading.start for reading in own + others), rival.cost - best.cost
    ours, theirs = _substances(best, start), _substances(rival, start)
    places = frozenset(at for at in ours.keys() | theirs.keys() if ours.get(at) != theirs.get(at))
    yield Doubt(questioned, places, rivals, excess)
    for doubt in (doubt for reading in others for doubt in reading.doubts):
        yield doubt._replace(questioned=questioned, excess=excess + doubt.excess)


def open_doubt(script: Script, reading: Reading, start: int) -> Doubt:
    """Where rivals went untried, nothing is certain from `start` to the end of its game."""
    questioned = frozenset(edit for edit in [*reading.edits_since(start).values(), reading.edit] if edit)
    return Doubt(questioned, frozenset(range(start, script.entries_of_game(start).stop)))


def _untried(script: Script, edit: Edit, stuck: Reading) -> range:
    """The places that explanations which nobody proposed could change."""
    game = script.entries_of_game(edit.at)
    if edit.cause is Cause.LENGTH:
        return range(len(script.items))
    if edit.is_far_fetched and may_be_a_wrong_board(script, stuck):
        return game
    return range(edit.at, game.stop) if edit.is_far_fetched or edit.is_one_of_many else range(0)


def _repeated_signs(script: Script, slips: list[Slip]) -> Iterator[Slip]:
    """One row left out, with no gap in the numbering, may lie behind all of a game's signs of a wrong board."""
    signs = (slip for slip in slips if slip.edit.is_slip and may_be_a_wrong_board(script, slip.stuck))
    for _, of_game in groupby(signs, lambda sign: script.game_index(sign.stuck.stop)):
        own = list(of_game)
        if len(own) > 1 and any(fits_only_its_dice(script, sign.stuck) for sign in own):
            yield from own


def slips_of(script: Script, best: Reading) -> list[Slip]:
    lineage, doubts = list(best.lineage()), defaultdict[Edit, list[Doubt]](list)
    for doubt in (doubt for reading in lineage for doubt in reading.doubts):
        for questioned in doubt.questioned:
            doubts[questioned].append(doubt)
    slips, given_up = [], range(0)
    for reading in lineage:
        if (edit := reading.edit) and reading.parent and edit.at not in given_up:
            given_up = range(edit.at, script.entries_of_game(edit.at).stop) if edit.loses_the_board else given_up
            if untried := _untried(script, edit, reading.parent):
                doubts[edit].append(Doubt(frozenset({edit}), frozenset(untried)))
            slips.append(Slip(edit, reading.parent, doubts[edit]))
    for sign in _repeated_signs(script, slips):
        doubts[sign.edit].append(Doubt(frozenset({sign.edit}), frozenset(script.entries_of_game(sign.stuck.stop))))
    return slips[::-1]
