"""Follows a script through the rule book, allowing for the harmless habits of sites and transcribers."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bgtools.audit.edits import Edit
from bgtools.audit.results import GameEnd
from bgtools.audit.script import Grip, Heading, Item, Misfit, Score, ScoreLine, Script, State, Step, Trouble, capped
from bgtools.formats.recording import first_stakes
from bgtools.model.findings import Code
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind
from bgtools.notation.plays import UNSEEN_DICE
from bgtools.rules.board import VARIANT_STARTS
from bgtools.rules.game import Beaver, Double, Drop, Roll, Rule, Take, handed_over, new_game, stakes_at, step
from bgtools.rules.plays import FACES, ROLLS, Hops, can_play, is_shut_out, move_as_written
from bgtools.rules.routes import plan_routes
from bgtools.rules.stakes import Situation, seen_by

CUBE_ACTIONS = {Kind.DOUBLE: Double(), Kind.BEAVER: Beaver(), Kind.TAKE: Take(), Kind.DROP: Drop()}
_TURN_TAKERS = (Kind.ROLL, Kind.NO_ROLL, Kind.DOUBLE)


class Stretch(NamedTuple):
    """Items followed, up to `stop`: the one that gives `trouble`, if any does."""

    steps: list[Step]
    stop: int
    state: State
    trouble: Trouble | None = None


def _answered(now: Situation, answer: Take | Drop) -> Situation:
    """The situation once any double on offer is answered so."""
    after = step(now, answer)
    return after if isinstance(after, Situation) else now


def _ready(state: State, item: Item) -> State:
    """The state after what goes unwritten before an item: a beaver's take, the opening, a turn on a closed board."""
    now = state.now
    if not isinstance(item, Entry) or now.result:
        return state
    cell, side = item.cell, item.side
    if now.redoubles and cell.kind in (Kind.ROLL, Kind.NO_ROLL, Kind.WIN):
        now = _answered(now, Take())
    if now.dice and cell.kind is Kind.DOUBLE:  # after a last roll that was not played
        now = handed_over(now, now.board)
    if cell.kind in _TURN_TAKERS and side != now.side and not (now.offered or now.dice):
        if now.is_opening or state.grip is Grip.LOST:
            now = now if side == UNKNOWN_SIDE else now._replace(side=side)
        elif (side != UNKNOWN_SIDE or cell.hops or cell.kind is Kind.DOUBLE) and is_shut_out(now.board):
            now = handed_over(now, now.board)
    return state if now is state.now else replace(state, now=now)


def is_echo(script: Script, at: int, now: Situation, entry: Entry) -> bool:
    """Some programs write the winner's last play again in the other column."""
    previous, following = script.entry(at - 1), script.entry(at + 1)
    if not previous or not entry.cell.hops or previous.cell.text != entry.cell.text or entry is not script.items[at]:
        return False
    is_before_result = following and following.cell.kind is Kind.WIN and following.side != entry.side != previous.side
    return bool(now.result or is_before_result)


def _with_any_dice(now: Situation, hops: Hops) -> Situation | Rule:
    rolls = (Roll(dice, hops, routes) for dice in ROLLS if (routes := plan_routes(dice, hops)))
    return next((after for roll in rolls if isinstance(after := step(now, roll), Situation)), Rule.ILLEGAL_PLAY)


def _play(now: Situation, entry: Entry) -> Situation | Trouble:
    cell = entry.cell
    if now.result or now.offered:
        return Rule.GAME_OVER if now.result else Rule.UNANSWERED
    if entry.side not in (now.side, UNKNOWN_SIDE):
        return Misfit.OUT_OF_TURN
    if cell.dice is None:  # some roll could not be played
        return Rule.MUST_ROLL if all(can_play(now.board, die) for die in FACES) else handed_over(now, now.board)
    if cell.roll:
        return step(now, cell.roll)
    if cell.dice == UNSEEN_DICE:
        return Misfit.NO_PLAY if cell.hops is None else _with_any_dice(now, cell.hops)
    if isinstance(rolled := step(now, Roll(cell.dice)), Rule):
        return rolled
    if cell.board:
        return handed_over(now, cell.board) if cell.results(now.board) else Rule.ILLEGAL_PLAY
    return Misfit.NO_PLAY


def _turn(script: Script, at: int, now: Situation, entry: Entry) -> Situation | Trouble:
    after, cell = _play(now, entry), entry.cell
    if isinstance(after, Situation):
        return after
    if is_echo(script, at, now, entry):
        return now
    if after is Rule.MUST_ROLL and script.is_last_play(at):
        return now
    is_blank = not (cell.hops or cell.garbled or cell.board or cell.is_marked_illegal)
    if cell.dice and is_blank and after in (Rule.ILLEGAL_PLAY, Misfit.NO_PLAY) and script.is_last_play(at):
        return now._replace(dice=cell.dice)
    return after


def cube_kind(now: Situation, entry: Entry) -> Kind:
    """A double in answer to a double is a beaver."""
    is_answer = entry.cell.kind is Kind.DOUBLE and now.offered and entry.side != 1 - now.actor
    return Kind.BEAVER if is_answer else entry.cell.kind


def offered_value(now: Situation, entry: Entry) -> int:
    """The value that the entry's double or beaver turns the cube to."""
    return now.cube.value * (4 if cube_kind(now, entry) is Kind.BEAVER else 2)


def _cube_action(now: Situation, entry: Entry) -> Situation | Trouble:
    after = step(now, CUBE_ACTIONS[cube_kind(now, entry)])
    if after not in (Rule.NO_OFFER, Rule.GAME_OVER) and entry.side not in (now.actor, UNKNOWN_SIDE):
        return Misfit.OUT_OF_TURN
    if isinstance(after, Situation) and after.offered and entry.cell.value not in (0, offered_value(now, entry)):
        return Misfit.CUBE_VALUE
    return after


def gives_up(script: Script, at: int, now: Situation, entry: Entry) -> bool:
    """`Drops` with no double on offer is some sites' word for resigning."""
    is_lone_drop = entry.cell.kind is Kind.DROP and not now.offered and not now.result and script.is_last_play(at)
    return entry.cell.kind is Kind.LOSE or is_lone_drop


def states_result(script: Script, at: int, state: State, entry: Entry) -> bool:
    """Whether the entry gives the game's result: a `Wins` that repeats none, or a resignation that none follows."""
    if entry.cell.kind is Kind.WIN:
        result = state.now.result
        return not (state.ending and result and entry.side in (result.winner, UNKNOWN_SIDE))
    return not state.ending and script.entry(at + 1) is None and gives_up(script, at, state.now, entry)


def due_score(script: Script, at: int, state: State) -> Score:
    """The score that the games before it give the score line at `at`."""
    stakes, result = state.now.stakes, GameEnd(script, at - 1, state).final().result if at > 1 else None
    return capped(result.added_to(stakes.score) if result else stakes.score, stakes.length)


def _open_game(script: Script, at: int, state: State, line: ScoreLine) -> State:
    if line.game is None:
        return state
    due = due_score(script, at, state)
    score = capped(line.score or due, state.now.stakes.length)
    stakes = stakes_at(state.now.stakes, score)
    if stakes.crawford and score != due and (line.skipped or at == 1):  # it may be among the games not shown
        has_double = any(entry.cell.kind is Kind.DOUBLE for entry in line.game.entries)
        stakes = stakes._replace(crawford=not has_double if line.game.crawford is None else line.game.crawford)
    return State(new_game(stakes, state.start)._replace(cube=line.cube), state.start)


def _score_line(script: Script, at: int, state: State, line: ScoreLine) -> State | Trouble:
    opened, before = _open_game(script, at, state, line), state.now.stakes
    if line.game is None:
        return opened
    score, due = opened.now.stakes.score, due_score(script, at, state)
    if score != due and at > 1:
        is_unfinished = GameEnd(script, at - 1, state).final().result is None
        one_gained = min(score[0] - due[0], score[1] - due[1]) == 0
        if line.skipped or not (state.grip is not Grip.FIRM or (is_unfinished and one_gained)):
            return Misfit.SCORE
    is_first_past_the_end = before.length and before.length in score and before.length not in before.score
    return Misfit.MATCH_OVER if is_first_past_the_end and line.game.entries else opened


def before_the_match(script: Script, heading: Heading) -> State:
    rules = heading.rules
    stakes = first_stakes(rules)._replace(jacoby=not rules.length and bool(rules.jacoby), beavers=script.has_beavers)
    return State(new_game(stakes), VARIANT_STARTS[rules.variant])


def _entry(script: Script, at: int, state: State, entry: Entry) -> State | Trouble:
    now, cell = state.now, entry.cell
    if cell.kind is Kind.SETUP and cell.board and not now.result:
        side = script.side_after(at, now.side if entry.side == UNKNOWN_SIDE else entry.side)
        return State(Situation(seen_by(cell.board, side), side, None, cell.cube or now.cube, now.stakes), state.start)
    if states_result(script, at, state, entry):
        result, ending, ruling = GameEnd(script, at, state).judge(entry)
        if ruling and ruling.code is Code.WRONG_RESULT and state.grip is Grip.FIRM:
            return Misfit.RESULT
        return replace(state, now=now._replace(result=result), ending=ending)
    if cell.kind is Kind.WIN or gives_up(script, at, now, entry) or state.grip is Grip.PAST_THE_END:
        return state
    if cell.kind is Kind.UNREADABLE:
        return state if state.grip is Grip.LOST else Misfit.UNREADABLE
    if cell.kind in CUBE_ACTIONS:
        after = _cube_action(now, entry)
        is_excused = state.grip is not Grip.FIRM and after not in (Rule.GAME_OVER, Rule.CRAWFORD)
    else:
        is_excused = state.grip is Grip.LOST
        after = Misfit.NO_PLAY if is_excused else _turn(script, at, now, entry)
    if isinstance(after, Situation):
        return state if after is now else replace(state, now=after)
    return waive(script, at, state, entry) if is_excused or state.grip is Grip.LOST else after


def advance(script: Script, at: int, state: State, item: Item) -> State | Trouble:
    if isinstance(item, Entry):
        return _entry(script, at, state, item)
    return before_the_match(script, item) if isinstance(item, Heading) else _score_line(script, at, state, item)


def _forced_cube(now: Situation, entry: Entry) -> Situation:
    kind, value = cube_kind(now, entry), entry.cell.value
    if kind is Kind.DOUBLE and not now.offered:
        now = now if entry.side in (now.side, UNKNOWN_SIDE) else handed_over(now, now.board)
        is_cube_value = value > 1 and value.bit_count() == 1
        return now._replace(offered=True, cube=now.cube._replace(value=value // 2) if is_cube_value else now.cube)
    if not now.offered or kind is Kind.DOUBLE:
        return now
    after = _answered(now, Drop() if kind is Kind.DROP else Take())
    return after._replace(offered=True, redoubles=now.redoubles + 1) if kind is Kind.BEAVER else after


def waive(script: Script, at: int, state: State, item: Item) -> State:
    """Go on as if an item that gives trouble were right."""
    if not isinstance(item, Entry):
        return _open_game(script, at, state, item) if isinstance(item, ScoreLine) else state
    now, cell = state.now, item.cell
    if states_result(script, at, state, item):
        result, ending, _ = GameEnd(script, at, state).judge(item)
        return replace(state, now=now._replace(result=result), ending=ending)
    if cell.kind is Kind.UNREADABLE:
        return state
    if now.result:
        return state if state.grip is Grip.LOST else replace(state, grip=Grip.PAST_THE_END)
    if cell.kind in CUBE_ACTIONS:
        return replace(state, now=_forced_cube(now, item), grip=Grip.SHAKEN if state.grip is Grip.FIRM else state.grip)
    now = _answered(now, Take())
    if state.grip is Grip.LOST:
        return replace(state, now=now._replace(side=1 - now.side, is_opening=False))
    literal = cell.board or (None if cell.hops is None else move_as_written(now.board, cell.hops))
    return replace(state, now=handed_over(now, literal) if literal else now._replace(dice=cell.dice))


def _follow_edit(script: Script, state: State, edit: Edit, steps: list[Step]) -> State | Trouble:
    if edit.loses_the_board:
        state = replace(state, grip=Grip.LOST)
    for position, item in enumerate(edit.items):
        at, state = edit.at + max(0, position - edit.inserted), _ready(state, item)
        after = (waive if edit.waives else advance)(script, at, state, item)
        if not isinstance(after, State):
            return after
        steps.append(Step(at, item, state, after, position < edit.inserted))
        state = after
    if not edit.items:
        steps += (Step(at, script.items[at], state, state) for at in range(edit.at, edit.at + edit.replaced))
    return state


def follow(script: Script, at: int, state: State, until: int, edits: Mapping[int, Edit]) -> Stretch:
    """Replay the items from `at` to `until` or the first trouble, with `edits` in place of what is written."""
    steps: list[Step] = []
    items, firm = script.items, Grip.FIRM
    after: State | Trouble
    while at < until:
        item, now = items[at], state.now
        if at in edits:
            if not isinstance(after := _follow_edit(script, state, edits[at], steps), State):
                return Stretch(steps, at, state, after)
            state, at = after, at + edits[at].replaced
            continue
        # Nineteen items in twenty are plain plays, which need none of the allowances.
        roll = item.cell.roll if isinstance(item, Entry) and item.side == now.side and state.grip is firm else None
        if roll and isinstance(played := step(now, roll), Situation):
            after = State(played, state.start)
        else:
            state = _ready(state, item)
            if not isinstance(after := advance(script, at, state, item), State):
                return Stretch(steps, at, state, after)
        steps.append(Step(at, item, state, after))
        state, at = after, at + 1
    return Stretch(steps, at, state)
