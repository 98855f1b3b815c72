"""Decides which rolls are in doubt. What the surviving readings agree on is certain, and the rest is inferred."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from bgtools.audit.edits import Cause, Edit
from bgtools.audit.reading import Doubt, Reading
from bgtools.audit.script import Script, Step
from bgtools.audit.slips.plays import fits_only_its_dice, may_be_a_wrong_board
from bgtools.model.marks import Guess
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


def _substance(step: Step) -> tuple[object, object]:
    """The checkers, dice and play; and the stakes. A money game's price does not depend on the score."""
    assert isinstance(step.item, Entry)
    now, cell = step.before.now, step.item.cell
    play = now.board, now.side, cell.kind, cell.dice and higher_first(cell.dice), step.after.now.board
    return play, (now.cube, now.stakes if now.stakes.length else None)


def _substances(reading: Reading, start: int) -> dict[int, tuple[object, object]]:
    steps = (step for step in reading.steps_back(start) if isinstance(step.item, Entry) and not step.is_inserted)
    return {step.at: _substance(step) for step in steps if step.after is not step.before}


def _edits(lineage: list[Reading]) -> dict[object, tuple[int, Edit]]:
    """The lineage's edits with the places of their troubles, keyed by content, as two readings may make the same."""
    made = [(reading.parent.stop, reading.edit) for reading in lineage if reading.edit and reading.parent]
    return {
        (e.cause, e.at, *(i.cell.text if isinstance(i, Entry) else id(i) for i in e.items)): (at, e) for at, e in made
    }


def doubt_from(script: Script, best: Reading, rival: Reading) -> Iterator[Doubt]:
    """The doubts that a rival casts on the best reading, when both have got equally far."""
    own, others = best.parting(rival)
    our_edits, their_edits = _edits(own), _edits(others)
    questioned = frozenset(edit for said, (_, edit) in our_edits.items() if said not in their_edits)
    rivals = tuple(made for said, made in their_edits.items() if said not in our_edits)
    if any(edit.is_slip for _, edit in rivals) and not any(edit.is_slip for edit in questioned):
        return  # a record that can be read as legal is taken to be legal
    is_earlier = any(edit.at < at and edit.cause is Cause.HOP_MISREAD for at, edit in our_edits.values())
    if is_earlier and {edit.cause for _, edit in rivals} == {Cause.ROW_SKIPPED}:
        return  # a skipped row shows at a play that could be misread itself, and hardly ever passes for an earlier slip
    start, excess = min(reading.start for reading in own + others), rival.cost - best.cost
    ours, theirs = _substances(best, start), _substances(rival, start)
    places = frozenset(at for at in ours.keys() | theirs.keys() if ours.get(at) != theirs.get(at))
    spares_the_board = all(at in ours and at in theirs and ours[at][0] == theirs[at][0] for at in places)
    yield Doubt(questioned, places, rivals, excess, spares_the_board)
    for start in (edit.untried_from for _, edit in rivals if edit.untried_from):
        yield Doubt(questioned, frozenset(range(start, script.entries_of_game(start).stop)))
    for doubt in (doubt for reading in others for doubt in reading.doubts):
        yield doubt._replace(questioned=questioned, excess=excess + doubt.excess)


def open_doubt(script: Script, reading: Reading, start: int) -> Doubt:
    """A doubt on everything from `start` to the end of its game, for when the search left rivals untried."""
    questioned = frozenset(edit for edit in [*reading.edits_since(start).values(), reading.edit] if edit)
    return Doubt(questioned, frozenset(range(start, script.entries_of_game(start).stop)))


def _untried(script: Script, edit: Edit, stuck: Reading) -> range:
    """The places that explanations which nobody proposed could change."""
    game = script.entries_of_game(edit.at)
    if edit.cause is Cause.LENGTH:
        return range(len(script.items))
    if edit.is_far_fetched and may_be_a_wrong_board(script, stuck):
        return game
    return range(edit.at if edit.is_far_fetched else edit.untried_from or game.stop, game.stop)


def _repeated_signs(script: Script, slips: list[Slip]) -> Iterator[Slip]:
    """Slips in games with several signs of a wrong board. One cause that nobody proposed may lie behind them all."""
    signs = (slip for slip in slips if slip.edit.is_slip and may_be_a_wrong_board(script, slip.stuck))
    for _, of_game in groupby(signs, lambda sign: script.game_index(sign.stuck.stop)):
        own = list(of_game)
        is_blank = any((entry := script.entry(sign.stuck.stop)) and entry.cell.hops == () for sign in own)
        if len(own) > 1 and (is_blank or any(fits_only_its_dice(script, sign.stuck) for sign in own)):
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


class Uncertainty:
    """The places that are in doubt, for whatever reason."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.check_lines: dict[int, int] = {}  # for each place, the line that would settle it
        self.boards: set[int] = set()  # those at which the checkers are in doubt, and not only the stakes

    def add(self, places: Collection[int], line: int, *, spares_the_board: bool = False) -> None:
        self.check_lines |= dict.fromkeys(places, line)
        self.boards.update(() if spares_the_board else places)

    def add_rest_of_game(self, at: int, *, spares_the_board: bool = False) -> None:
        """Doubt the game from `at` on, as after an unexplained gap. Places already in doubt keep their line."""
        places = {*range(at, self.script.entries_of_game(at).stop)}
        self.add(places - self.check_lines.keys(), self.script.line_of(at), spares_the_board=True)
        self.boards.update(() if spares_the_board else places)

    def add_mark(self, guess: Guess, line: int) -> None:
        """The rolls that the mark of a guess names, the cube actions beside them, and those that it names."""
        spans = [*guess.inferred, *((game, roll, roll - 1) for game, roll in guess.cubes)]
        for game, first, last in spans:
            rolls = self.script.rolls_of_game(game)
            if first < len(rolls):
                self.add(range(rolls[first - 1] + 1, rolls[min(last + 1, len(rolls) - 1)]), line)
