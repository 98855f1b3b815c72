"""Slips in the cube, the results, the scores and the heading; and rules that were broken at the table."""

from collections.abc import Iterator
from dataclasses import replace

from bgtools.audit.edits import TIE_BREAK, Cause, Edit
from bgtools.audit.follow import CUBE_ACTIONS, due_score, offered_value
from bgtools.audit.reading import Reading
from bgtools.audit.results import GameEnd
from bgtools.audit.script import Heading, Misfit, ScoreLine, Script, Step
from bgtools.audit.slips.plays import is_cut_off
from bgtools.formats.transcript.cells import word_cell
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind
from bgtools.rules.game import Rule
from bgtools.rules.plays import move_as_written
from bgtools.rules.stakes import Cube

_OTHER_ANSWER = {Kind.TAKE: Kind.DROP, Kind.DROP: Kind.TAKE}
_OF_THE_STAKES = (Rule.CRAWFORD, Misfit.RESULT, Misfit.SCORE, Misfit.MATCH_OVER)
_RULES_OF_THE_CUBE = (
    *(Rule.CRAWFORD, Rule.NOT_OWNER, Rule.CUBE_LIMIT, Rule.DOUBLE_BEFORE_OPENING),
    *(Rule.BEAVER_IN_MATCH, Rule.NO_BEAVERS),
)
_AUTOMATIC_CUBES = (2, 4)
_MOST_LENGTHS = 8


def unstated_rules(script: Script, reading: Reading) -> Iterator[Edit]:
    """Propose the Jacoby rule, Nackgammon or automatic doubles, which transcripts often leave unsaid."""
    rules, opening = script.record.rules, script.entries_of_game(reading.stop).start - 1
    if reading.trouble is Misfit.RESULT and not rules.length and rules.jacoby is None:
        yield Edit(Cause.JACOBY, 0, (Heading(replace(rules, jacoby=True)),))
    if (
        reading.trouble is Rule.ILLEGAL_PLAY
        and not script.record.states_variant
        and script.game_index(reading.stop) < 2
    ):
        yield Edit(Cause.NACKGAMMON, 0, (Heading(replace(rules, variant="nackgammon")),))
    if reading.trouble in (Misfit.RESULT, Misfit.CUBE_VALUE) and rules.automatic_doubles and not rules.length:
        line = script.items[opening]
        assert isinstance(line, ScoreLine)
        for value in _AUTOMATIC_CUBES:
            yield Edit(Cause.AUTOMATIC_DOUBLE, opening, (line._replace(cube=Cube(value)),), tilt=TIE_BREAK * value)


def _latest(script: Script, reading: Reading, kinds: tuple[Kind, ...]) -> Iterator[tuple[Step, Entry]]:
    """The last written entry of these kinds before the trouble, in the same game or the one that it closes."""
    for step in reading.steps_back(script.entries_of_game(reading.stop - 1).start):
        if isinstance(step.item, Entry) and step.item.cell.kind in kinds and step.item is script.items[step.at]:
            yield step, step.item
            return


def cube_words(script: Script, reading: Reading) -> Iterator[Edit]:
    at, now, entry = reading.stop, reading.state.now, script.entry(reading.stop)
    if entry is None:
        return
    if reading.trouble is Misfit.CUBE_VALUE:
        yield Edit(Cause.CUBE_VALUE, at, (entry._replace(cell=word_cell(entry.cell.kind, offered_value(now, entry))),))
    # `Drops` for `Takes` shows as play after the end, and `Takes` for `Drops` as a wrong result.
    for step, answer in _latest(script, reading, tuple(_OTHER_ANSWER)):
        if reading.trouble is (Misfit.RESULT if answer.cell.kind is Kind.TAKE else Rule.GAME_OVER):
            yield Edit(Cause.WRONG_ANSWER, step.at, (answer._replace(cell=word_cell(_OTHER_ANSWER[answer.cell.kind])),))
    dropped = None
    if now.offered:
        dropped = Entry(word_cell(Kind.TAKE), now.actor)
    elif reading.trouble in (Rule.NO_OFFER, Misfit.UNREADABLE):
        dropped = Entry(word_cell(Kind.DOUBLE, 2 * now.cube.value), now.side)
    if dropped and reading.trouble is Misfit.UNREADABLE:
        yield Edit(Cause.CUBE_WORD_GARBLED, at, (entry._replace(cell=dropped.cell),))
    elif dropped and reading.trouble in (Rule.NO_OFFER, Rule.UNANSWERED, Misfit.OUT_OF_TURN):
        yield Edit(Cause.CUBE_WORD_DROPPED, at, (dropped, entry), inserted=1)


def results(script: Script, reading: Reading) -> Iterator[Edit]:
    """Other points, or the other winner, for the result in trouble or the one before a score line."""
    if reading.trouble is Misfit.RESULT and (entry := script.entry(reading.stop)):
        wins = [(reading.stop, reading.state, entry)]
    elif reading.trouble is Misfit.SCORE:
        wins = [(step.at, step.before, win) for step, win in _latest(script, reading, (Kind.WIN,))]
    else:
        return
    for at, state, win in wins:
        if win.cell.kind is not Kind.WIN:
            continue
        end = GameEnd(script, at, state)
        due, before = end.forced().result, script.entry(at - 1)
        given_up = [before.cell.value] if before and before.cell.kind is Kind.LOSE and before.cell.value else []
        for points in {due.points} if due else {*end.resignation_values(), *given_up}:
            if points != win.cell.value:
                tilt = TIE_BREAK * min(abs(points - win.cell.value), 9)
                yield Edit(Cause.POINTS, at, (win._replace(cell=word_cell(Kind.WIN, points)),), tilt=tilt)
        if win.side != UNKNOWN_SIDE:
            yield Edit(Cause.WINNER, at, (win._replace(side=1 - win.side),), origins=(at,))


def scores(script: Script, reading: Reading) -> Iterator[Edit]:
    line, first = script.items[reading.stop], script.items[1]
    if not isinstance(line, ScoreLine) or line.skipped:
        return
    if reading.trouble is Misfit.SCORE:
        yield Edit(Cause.SCORE, reading.stop, (line._replace(score=due_score(script, reading.stop, reading.state)),))
    if isinstance(first, ScoreLine) and first.score not in (None, (0, 0)) and script.game_index(reading.stop) < 2:
        yield Edit(Cause.FIRST_SCORE, 1, (first._replace(score=(0, 0)),))


def lengths(script: Script, reading: Reading) -> Iterator[Edit]:
    """Propose the match lengths at which the last game would end the match."""
    rules, last = script.record.rules, script.record.games[-1]
    wins = [entry for entry in last.entries[-3:] if entry.cell.kind is Kind.WIN and entry.side != UNKNOWN_SIDE]
    if reading.trouble not in _OF_THE_STAKES or not rules.length or not last.score or not wins:
        return
    before, points = last.score[wins[-1].side], wins[-1].cell.value
    reached = range(before + points, before, -1)[:: 1 + points // 64]
    for rank, length in enumerate(sorted(reached, key=lambda length: length % 2 == 0)[:_MOST_LENGTHS]):
        if length != rules.length:
            yield Edit(Cause.LENGTH, 0, (Heading(replace(rules, length=length)),), tilt=TIE_BREAK * rank)


def as_written(script: Script, reading: Reading) -> Iterator[Edit]:
    at, trouble, entry = reading.stop, reading.trouble, script.entry(reading.stop)
    if trouble is Misfit.SCORE:
        cause = Cause.SCORE_STOOD
    elif trouble is Misfit.RESULT:
        cause = Cause.RESULT_STOOD
    elif trouble in _RULES_OF_THE_CUBE:
        cause = Cause.RULE_BROKEN
    elif not entry or entry.cell.kind in CUBE_ACTIONS or trouble is Rule.GAME_OVER or is_cut_off(script, at):
        cause = Cause.NOTHING_FITS
    elif trouble in (Rule.ILLEGAL_PLAY, Rule.NO_SUCH_DIE, Rule.OPENING_DOUBLE) and (
        entry.cell.board or (entry.cell.hops is not None and move_as_written(reading.state.now.board, entry.cell.hops))
    ):
        cause = Cause.PLAY_STOOD
    else:
        return
    yield Edit(cause, at, (script.items[at],))
