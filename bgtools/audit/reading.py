"""One way to read a script, as far as it has been followed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from bgtools.audit.edits import Edit
from bgtools.audit.script import State, Step, Trouble


class Doubt(NamedTuple):
    """Another reading survives, which has `rivals` in place of the edits that are `questioned`."""

    questioned: frozenset[Edit]
    places: frozenset[int]  # where the two disagree
    rivals: tuple[tuple[int, Edit], ...] = ()  # each with the place of the trouble that it explains
    excess: float = 0.0  # of its cost
    spares_the_board: bool = False  # they disagree only on the cube or the score


@dataclass(slots=True, eq=False)
class Reading:
    """A way through the script: as `parent` up to `start`, then `steps` up to `stop`, where any `trouble` lies."""

    parent: "Reading | None"
    edit: Edit | None  # made because of the parent's trouble
    start: int
    steps: list[Step]
    stop: int
    state: State
    trouble: Trouble | None
    depth: int = 0
    edit_costs: float = 0.0
    cost: float = 0.0  # with the evidence of its last game
    doubts: list[Doubt] = field(default_factory=list)

    def lineage(self) -> Iterator["Reading"]:
        reading: Reading | None = self
        while reading:
            yield reading
            reading = reading.parent

    def since(self, at: int) -> Iterator["Reading"]:
        """This reading and those of its ancestors that got past `at`, the latest first."""
        return takewhile(lambda reading: reading.stop > at, self.lineage())

    def steps_back(self, to: int = 0) -> Iterator[Step]:
        """The reading's steps, from the last back to the item at `to`."""
        limit = self.stop
        for reading in self.since(to):
            for step in reversed(reading.steps):
                if step.at < to:
                    return
                if step.at < limit:
                    yield step
            limit = min(limit, reading.start)

    def edits_since(self, at: int) -> dict[int, Edit]:
        return {r.edit.at: r.edit for r in self.since(at) if r.edit and r.edit.at + r.edit.replaced > at}

    def state_at(self, at: int) -> State:
        *_, first = [None, *self.steps_back(at)]
        return first.before if first else self.state

    def parting(self, other: "Reading") -> tuple[list["Reading"], list["Reading"]]:
        """The two lineages since they last were one."""
        own, others = [self], [other]
        while own[-1] is not others[-1]:
            later = own if own[-1].depth >= others[-1].depth else others
            assert later[-1].parent
            later.append(later[-1].parent)
        return own[:-1], others[:-1]
