"""One game of the best reading, as its turns, cube actions and findings."""

from collections.abc import Iterator

from msgspec.structs import replace

from bgtools.audit import notes
from bgtools.audit.blame import Blame
from bgtools.audit.edits import Edit
from bgtools.audit.follow import CUBE_ACTIONS, cube_kind
from bgtools.audit.results import GameEnd
from bgtools.audit.script import Grip, Script, Step
from bgtools.model.findings import Code, Finding
from bgtools.model.replayed import Ending, ReplayedCubeAction, ReplayedGame, ReplayedTurn, Status, SuppliedAction
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind
from bgtools.rules.plays import is_shut_out

_NEARLY_ALL = 0.8  # of a game's rolls


def _status(step: Step, entry: Entry, edit: Edit | None) -> Status:
    if step.before.grip is Grip.LOST:
        return (
            Status.FAULTY
            if edit and entry.side == step.before.now.side and not entry.cell.results(step.before.now.board)
            else Status.UNCHECKED
        )
    if step.after.now is step.before.now:
        return Status.VOID
    if edit and edit.is_slip and (len(edit.origins) > 1 or not entry.cell.results(step.before.now.board)):
        return Status.FAULTY
    return (
        Status.LEGAL
        if (entry.cell.hops is not None and not step.after.now.dice) or entry.cell.board
        else Status.UNPLAYED
    )


def _replayed_turn(step: Step, index: int, written: Entry, edit: Edit | None, check_line: int | None) -> ReplayedTurn:
    assert isinstance(step.item, Entry)
    now, status = step.before.now, _status(step, written, edit)
    side = now.side if step.item.side == UNKNOWN_SIDE else step.item.side
    if status in (Status.VOID, Status.UNCHECKED):
        return ReplayedTurn(
            index, side, written.cell, None, None, now.cube, status, None if status is Status.VOID else check_line
        )
    after = None if step.after.now.dice or step.before.grip is Grip.LOST else step.after.now.board.flipped()
    if edit and edit.is_slip and not edit.waives and check_line is None:
        return ReplayedTurn(index, side, step.item.cell, now.board, after, now.cube, Status.FAULTY, is_mended=True)
    return ReplayedTurn(index, side, written.cell, now.board, after, now.cube, status, check_line)


def _replayed_cube_action(step: Step, index: int, before_roll: int, check_line: int | None) -> ReplayedCubeAction:
    assert isinstance(step.item, Entry)
    now = step.before.now
    side = now.actor if step.item.side == UNKNOWN_SIDE else step.item.side
    board = None if now.redoubles or step.before.grip is Grip.LOST else now.board
    return ReplayedCubeAction(
        index, side, cube_kind(now, step.item), before_roll, now.side, board, now.cube, check_line
    )


class _Game:
    def __init__(self, script: Script, opening: Step, blame: Blame) -> None:
        self.script, self.blame, self.first = script, blame, opening.at + 1
        self.record = script.game(opening.at)
        self.found = list(blame.findings.get(script.game_index(opening.at), ()))  # each with its place
        self.turns, self.cube_actions = list[ReplayedTurn](), list[ReplayedCubeAction]()
        self.moved: dict[int, int] = {}
        self.supplied, self.lacks_rolls, self.from_opening = list[SuppliedAction](), False, True

    def add(self, step: Step, entry: Entry, check_line: int | None) -> None:
        edit, now = self.blame.edits.get(step.at), step.before.now
        index = (edit.origins[step.at - edit.at] if edit and edit.origins else step.at) - self.first
        written = self.record.entries[index]
        if index != step.at - self.first:
            self.moved[index] = step.at - self.first
        if written.cell.dice:
            self.turns.append(_replayed_turn(step, index, written, edit, check_line))
        elif entry.cell.kind in CUBE_ACTIONS and step.after.now is not now and not step.after.ending:
            self.cube_actions.append(_replayed_cube_action(step, index, len(self.turns) + 1, check_line))
        elif entry.cell.kind is Kind.SETUP and not self.turns:
            self.from_opening &= entry.cell.board == step.before.start
        elif entry.cell.kind in (Kind.ROLL, Kind.NO_ROLL):
            self.lacks_rolls |= not is_shut_out(now.board)
        if not edit:
            self.found += notes.on_entry(self.script, step, entry)

    def add_all(self, steps: list[Step]) -> None:
        edits, uncertainty, guessed_dice = self.blame.edits, self.blame.uncertainty, self.blame.guessed_dice
        check_lines, firm, legal = uncertainty.check_lines, Grip.FIRM, Status.LEGAL
        for step in steps:
            entry, at, after = step.item, step.at, step.after
            assert isinstance(entry, Entry)
            cell, now, is_firm, check_line = entry.cell, step.before.now, after.grip is firm, check_lines.get(at)
            rolls = 0 if check_line is None else len(self.turns)
            if step.is_inserted:
                self.lacks_rolls |= cell.kind is Kind.ROLL
                self.supplied.append(SuppliedAction(at - self.first, entry.side, cell, now))
            elif cell.routes and is_firm and after.now.side != now.side and at not in edits:  # as nearly all are
                board = after.now.board.flipped()
                self.turns.append(
                    ReplayedTurn(at - self.first, now.side, cell, now.board, board, now.cube, legal, check_line)
                )
            else:
                self.add(step, entry, check_line)
            if check_line is not None and len(self.turns) > rolls:
                is_guessed = (self.script.game_index(at) + 1, len(self.turns)) in guessed_dice
                self.turns[-1] = replace(
                    self.turns[-1], has_guessed_dice=is_guessed, has_certain_board=at not in uncertainty.boards
                )

    def findings(self) -> Iterator[Finding]:
        rolls = {turn.entry + self.first: roll for roll, turn in enumerate(self.turns, 1)} if self.found else {}
        yield from (finding._replace(roll=rolls.get(at)) for at, finding in self.found)
        causes = [finding for _, finding in self.found if finding.is_fault]
        doubtful = [turn for turn in self.turns if turn.inferred] if causes else []
        if doubtful and len(doubtful) >= _NEARLY_ALL * len(self.turns):
            what = "cube or score" if all(turn.has_certain_board for turn in doubtful) else "position"
            message = (
                f"the whole game is in doubt: the {what} is uncertain at {len(doubtful)} of {len(self.turns)} rolls"
            )
            yield Finding(Code.DOUBT, message, causes[-1].line)


def replayed_game(script: Script, steps: list[Step], blame: Blame) -> ReplayedGame:
    """`steps` run from the game's own score line to the next one's."""
    opening, *played, closing = steps
    result, ending, ruling = GameEnd(script, closing.at - 1, closing.before).final()
    if script.game(opening.at).missing_rows:
        blame.add_gaps(opening.at, is_played_out=ending is Ending.BEAR_OFF)
    game = _Game(script, opening, blame)
    game.add_all(played)
    findings = [*notes.on_opening(script, opening, is_as_written=opening.at not in blame.edits), *game.findings()]
    if ruling:
        last_line = game.record.entries[-1].line if game.record.entries else game.record.line
        findings.append(Finding(ruling.code, ruling.message, last_line))
    end = closing.before.now._replace(dice=None, offered=False, redoubles=0, is_opening=False)
    end = end._replace(result=result if ending in (Ending.BEAR_OFF, Ending.PASS) else None)
    return ReplayedGame(
        record=game.record,
        stakes=opening.after.now.stakes,
        number=script.game_index(opening.at) + 1,
        turns=tuple(game.turns),
        cube_actions=tuple(game.cube_actions),
        findings=tuple(sorted(findings, key=lambda finding: finding.line)),
        cube=end.cube,
        winner=result.winner if result else None,
        points=result.points if result else None,
        ending=ending,
        last_situation=None if closing.before.grip is Grip.LOST else end,
        lacks_rolls=game.lacks_rolls,
        from_opening=game.from_opening,
        supplied=tuple(game.supplied),
        moved=game.moved,
    )
