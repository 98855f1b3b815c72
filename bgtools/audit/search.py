"""The one search: at each trouble, try what the proposers offer, and go on with the readings that stay likely."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from bgtools.audit import edits, slips
from bgtools.audit.certainty import doubt_from, open_doubt
from bgtools.audit.edits import CHEAPEST_SLIP, MARGIN, Cause, Edit
from bgtools.audit.follow import Stretch, before_the_match, follow
from bgtools.audit.reading import Reading
from bgtools.audit.script import Grip, Heading, Misfit, ScoreLine, Script, Step
from bgtools.audit.slips.plays import fits_only_its_dice, may_be_a_wrong_board
from bgtools.model.replayed import Ending
from bgtools.model.written import Entry
from bgtools.rules.board import BAR
from bgtools.rules.game import Rule

_BEAM = 24
_EFFORT_OF_A_TRY = 4
_EFFORT_PER_GAME = 30_000
_MOST_SLIPS = 40  # in one game
# Troubles of these sorts are signs of a wrong board more than of new slips.
_MOST_DRIFTS = 2
_MOST_IN_A_RUN = 3


@dataclass(slots=True)
class Budget:
    """Effort left for one file's searches, in items followed. It keeps a hostile file to seconds."""

    effort: int = 600_000


def _star_mismatch(step: Step) -> bool:
    if not isinstance(step.item, Entry) or not step.item.cell.hops or step.after is step.before:
        return False
    has_hit = step.after.now.board.mover[BAR] > step.before.now.board.opponent[BAR]
    return has_hit != any(hop.hit for hop in step.item.cell.hops)


def _evidence(step: Step, hits_are_starred: bool) -> float:
    if isinstance(step.item, Entry) and step.before.grip is Grip.PAST_THE_END:
        return edits.PLAY_AFTER_THE_END
    if not isinstance(step.item, ScoreLine):
        return edits.STAR_MISMATCH if hits_are_starred and _star_mismatch(step) else 0.0
    stakes, result = step.before.now.stakes, step.before.now.result
    stops_short = step.item.game is None and result and max(result.added_to(stakes.score)) < stakes.length
    cost = edits.UNFINISHED_BOARD if step.before.ending in (Ending.RESIGNATION, Ending.FORFEIT) else 0.0
    return cost + (edits.UNFINISHED_MATCH if stops_short else 0.0)


def _promising(readings: list[Reading]) -> list[Reading]:
    """The readings worth going on with: those that, after any slip they still need, could be close to the best."""
    kept, cheapest_further, cheapest, stop = [], float("inf"), float("inf"), -1
    for reading in sorted(readings, key=lambda reading: (-reading.stop, reading.cost)):
        if reading.stop != stop:
            cheapest_further, stop = cheapest, reading.stop
        cheapest = min(cheapest, reading.cost)
        at_least = reading.cost + (CHEAPEST_SLIP if reading.trouble else 0.0)
        if (not reading.trouble or at_least <= cheapest_further + MARGIN) and reading.cost <= cheapest + CHEAPEST_SLIP:
            kept.append(reading)
    return kept


class _Search:
    def __init__(self, script: Script, budget: Budget) -> None:
        self.script, self.budget = script, budget
        self.game, self.effort_floor, self.hits_are_starred = range(0), 0, False

    def enter_game(self, at: int) -> None:
        if (game := self.script.entries_of_game(at)) != self.game:
            self.game, self.effort_floor = game, max(0, self.budget.effort - _EFFORT_PER_GAME)
            self.hits_are_starred = self.script.stars_hits(at)

    def child(self, parent: Reading, edit: Edit | None, start: int, stretch: Stretch) -> Reading:
        edit_costs = parent.edit_costs + (edit.cost if edit else 0.0)
        reading = Reading(parent, edit, start, *stretch, parent.depth + 1, edit_costs, edit_costs)
        if edit:
            reading.cost += sum(_evidence(s, self.hits_are_starred) for s in reading.steps_back(self.game.start - 1))
        return reading

    def tried(self, reading: Reading, proposed: Iterable[Edit]) -> list[Reading]:
        """The reading under each of the edits that gets it past its trouble."""
        until, found, cheapest = self.script.horizon(reading.stop), list[Reading](), float("inf")
        states = {step.at: step.before for step in reading.steps_back(self.game.start)} | {reading.stop: reading.state}
        earlier = reading.edits_since(self.game.start)
        for edit in sorted(proposed, key=lambda edit: edit.cost):
            if edit.cost > cheapest + MARGIN + edits.STAR_MISMATCH and edit.at >= self.game.start:
                continue
            if self.budget.effort <= self.effort_floor:
                for other in found:
                    other.doubts.append(open_doubt(self.script, other, self.game.start))
                break
            standing = earlier if edit.at >= self.game.start else reading.edits_since(edit.at)
            if any(
                other.at < edit.at + edit.replaced and edit.at < other.at + other.replaced
                for other in standing.values()
            ):
                continue
            state = states.get(edit.at) or reading.state_at(edit.at)
            stretch = follow(self.script, edit.at, state, until, standing | {edit.at: edit})
            self.budget.effort -= _EFFORT_OF_A_TRY + len(stretch.steps)
            if stretch.stop > reading.stop:
                found.append(self.child(reading, edit, edit.at, stretch))
                self.budget.effort -= len(self.game) // 4
                cheapest = cheapest if stretch.trouble else min(cheapest, found[-1].cost - reading.edit_costs)
        return found

    def slips_in_game(self, reading: Reading) -> list[Reading]:
        """The readings that were stuck in this game and needed a slip, in their order, ending with this one."""
        stuck = [r.parent for r in reading.since(self.game.start) if r.parent and r.edit and r.edit.is_slip]
        return [r for r in [*reversed(stuck), reading] if r.stop in self.game]

    def first_sign_of_a_lost_board(self, reading: Reading, *, is_lost: bool = False) -> Reading | None:
        """The trouble from which on the explanations are too many to believe; if it `is_lost`, any are."""
        stuck = self.slips_in_game(reading)
        if len(stuck) > _MOST_SLIPS:
            return reading
        start = self.script.board_set_at(reading.stop)
        for other in reading.since(start) if may_be_a_wrong_board(self.script, reading) else ():
            edit = other.edit
            if edit and edit.cause is Cause.ROW_DROPPED and edit.at >= start and (is_lost or edit.untried_from):
                return other.parent  # the row supplied may be the wrong one
        # Text, and plays that fit no board, are faults whatever the position.
        routed = [r for r in stuck if r.stop >= start and (entry := self.script.entry(r.stop)) and entry.cell.routes]
        mended = {r.parent for r in reading.since(self.game.start) if r.edit and r.edit.cause in slips.OF_ROWS}
        run = [r for r in routed if r.trouble in (Rule.ILLEGAL_PLAY, Misfit.OUT_OF_TURN) and r not in mended]
        drifts = [r for r in run if fits_only_its_dice(self.script, r)]
        crowd = [r for r in run if run[-1].stop - r.stop <= 2 * _MOST_IN_A_RUN]
        signs = drifts[:1] if is_lost or len(drifts) > _MOST_DRIFTS else []
        signs += crowd[:1] if is_lost or len(crowd) > _MOST_IN_A_RUN else []
        return min(signs, key=lambda sign: sign.stop, default=None)

    def explained(self, beam: list[Reading]) -> list[Reading]:
        excused = [found for reading in beam for found in self.tried(reading, slips.excuses(self.script, reading))]
        if any(not reading.trouble for reading in excused):
            return excused
        if stood := [found for reading in beam for found in self.tried(reading, slips.confirmed(self.script, reading))]:
            return stood
        far: list[Edit] | None = None
        for reading in beam:
            if self.budget.effort > self.effort_floor and not self.first_sign_of_a_lost_board(reading):
                # There are hundreds of far edits, so the other readings get only those that help the likeliest.
                offered = list(slips.far(self.script, reading)) if far is None else far
                found = self.tried(reading, chain(slips.near(self.script, reading), offered))
                helpful = {other.edit for other in found}
                far = [edit for edit in offered if edit in helpful] if far is None else far
                excused += found
        return excused

    def given_up(self, reading: Reading) -> Reading:
        """The reading with the rest of its game unchecked, from no earlier than its last set-up position."""
        reading = self.first_sign_of_a_lost_board(reading, is_lost=True) or reading
        at, entry, start = reading.stop, self.script.entry(reading.stop), self.script.board_set_at(reading.stop)
        gaps = [n for n in self.script.missing_rows(at) if start <= n <= at and n not in reading.edits_since(n)]
        at = gaps[0] if entry and gaps else at
        edit = Edit(Cause.GIVEN_UP if entry else Cause.SCORE_STOOD, at, (self.script.items[at],))
        stretch = follow(self.script, at, reading.state_at(at), self.script.horizon(at), {at: edit})
        lost = self.child(reading, edit, at, stretch)
        if entry:  # unless a gap shows where, the slip may lie anywhere before
            lost.doubts.append(open_doubt(self.script, lost, at if gaps else start))
        return lost

    def rank(self, reading: Reading) -> float:
        stood = sum(edit.cause is Cause.PLAY_STOOD for edit in reading.edits_since(self.game.start).values())
        return reading.cost - edits.PRECEDENCE_AS_WRITTEN * stood

    def merged(self, readings: list[Reading]) -> list[Reading]:
        """Readings that have come to the same state have the same future, so the likeliest stands for them all."""
        is_over = readings[0].stop == len(self.script.items)
        firsts, costs = dict[object, Reading](), dict[object, float]()
        for reading in sorted(readings, key=self.rank):
            future = None if is_over else reading.state
            first = firsts.setdefault(future, reading)
            cheapest = costs[future] = min(costs.get(future, reading.cost), reading.cost)
            if first is not reading and reading.cost <= cheapest + MARGIN:
                first.doubts += doubt_from(self.script, first, reading)
        beam, dropped = [*firsts.values()][:_BEAM], [*firsts.values()][_BEAM:]
        if dropped and dropped[0].cost <= beam[0].cost + MARGIN:
            for reading in beam:
                reading.doubts.append(open_doubt(self.script, reading, min(other.start for other in dropped)))
        return beam

    def carried_on(self, beam: list[Reading], *, is_alone: bool) -> Iterator[Reading]:
        for reading in beam:
            until = len(self.script.items) if is_alone else self.script.horizon(reading.stop)
            stretch = follow(self.script, reading.stop, reading.state, until, {})
            self.budget.effort -= 0 if is_alone else len(stretch.steps)
            yield self.child(reading, None, reading.stop, stretch)

    def run(self, first: Reading) -> Reading:
        pool, end = [first], len(self.script.items)
        while True:
            here = min(reading.stop for reading in pool)
            beam, ahead = self.merged([r for r in pool if r.stop == here]), [r for r in pool if r.stop > here]
            if here == end:
                return beam[0]
            self.enter_game(here)
            free, stuck = [r for r in beam if not r.trouble], [r for r in beam if r.trouble]
            found = chain(self.carried_on(free, is_alone=len(beam) + len(ahead) == 1), self.explained(stuck))
            pool = _promising([*ahead, *found]) or [self.given_up(stuck[0])]


def best_reading(script: Script, budget: Budget) -> Reading:
    """The likeliest way through the script. Its lineage holds its edits, and the doubts that rivals cast."""
    state = before_the_match(script, Heading(script.record.rules))
    first = Reading(None, None, 0, *follow(script, 0, state, len(script.items), {}))
    return _Search(script, budget).run(first) if first.trouble else first
