"""What is worth saying of a reading, though it is no fault."""

from collections.abc import Iterator

from bgtools.audit.blame import placed, wrong_score
from bgtools.audit.follow import due_score, gives_up, is_echo, states_result
from bgtools.audit.results import GameEnd
from bgtools.audit.script import Grip, Script, Step
from bgtools.model.findings import Code, Finding, Ruling
from bgtools.model.written import Entry, Kind
from bgtools.notation.plays import UNSEEN_DICE
from bgtools.rules.plays import is_shut_out


def _on_result(script: Script, step: Step, entry: Entry) -> Iterator[tuple[int, Ruling]]:
    if step.before.now.offered:
        yield step.at - 1, Ruling(Code.INCOMPLETE, "the answer to this double is not written")
    ruling = GameEnd(script, step.at, step.before).judge(entry).ruling
    if ruling and ruling.code is not Code.WRONG_RESULT:
        yield step.at, ruling
    elif ruling and step.before.grip is not Grip.FIRM:
        yield step.at, Ruling(Code.AFTER_EFFECT, ruling.message)


def _on_entry(script: Script, step: Step, entry: Entry) -> Ruling | None:
    before, after, cell = step.before.now, step.after.now, entry.cell
    if step.before.grip in (Grip.LOST, Grip.PAST_THE_END):
        return None
    if cell.kind is Kind.DROP and gives_up(script, step.at, before, entry):
        return Ruling(Code.CONVENTION, f"no double is on offer, so {cell.text!r} is taken for a resignation")
    if cell.kind is Kind.DOUBLE and not before.offered and before.stakes.is_dead(before.cube, before.side):
        return Ruling(
            Code.CONVENTION, f"the cube is dead: {script.names[before.side]} wins the match at its present value"
        )
    if cell.kind is Kind.NO_ROLL and after is not before and not is_shut_out(before.board):
        return Ruling(Code.INCOMPLETE, "the roll that could not be played is not recorded")
    if cell.dice == UNSEEN_DICE:
        return Ruling(Code.INCOMPLETE, "the dice of this play are not known")
    if cell.dice and after.dice:
        return Ruling(Code.INCOMPLETE, "the last roll was not played")
    if after is before and is_echo(script, step.at, before, entry):
        return Ruling(Code.CONVENTION, "the winner's last play is written twice")
    if cell.hops and not cell.routes and not cell.board and after is not before:
        return Ruling(Code.CONVENTION, "the hops are not those of the dice, but they make a legal play")
    return None


def on_entry(script: Script, step: Step, entry: Entry) -> Iterator[tuple[int, Finding]]:
    """The notes on an entry that is read as it is written, each with its place."""
    rulings = [(step.at, ruling)] if (ruling := _on_entry(script, step, entry)) else []
    if states_result(script, step.at, step.before, entry):
        rulings += _on_result(script, step, entry)
    winner = step.after.now.result.winner if step.after.now.result else step.before.now.side
    return ((at, placed(script, at, ruling, winner)) for at, ruling in rulings)


def on_opening(script: Script, step: Step, *, is_as_written: bool) -> Iterator[Finding]:
    """The notes on the score line that opens a game, and for the first game those on the whole match."""
    record, score = script.game(step.at), step.after.now.stakes.score
    if step.at == 1:
        yield from (Finding(Code.CONVENTION, text, line) for line, text in script.record.remarks)
    if step.at == 1 and not script.record.states_length:
        what = "this game is" if len(script.record.games) == 1 else "these games are"
        yield Finding(Code.ASSUMPTION, f"no line states a match length, so {what} read as money play", record.line)
    if record.other_names:
        message = "the score line names {} and {}; they are taken for the first game's players"
        yield Finding(Code.CONVENTION, message.format(*record.other_names), record.score_line)
    if is_as_written and score != (due := due_score(script, step.at, step.before)):
        if step.at == 1:
            yield Finding(Code.INCOMPLETE, f"the record starts at {score[0]}-{score[1]}", record.score_line)
        else:
            code = Code.INCOMPLETE if step.before.grip is Grip.FIRM else Code.AFTER_EFFECT
            yield Finding(code, wrong_score(script, step.at, due), record.score_line)
