"""Decides, in this one place, what each edit of the best reading is reported as, and where."""

from dataclasses import replace

from bgtools.audit.certainty import Slip, Uncertainty
from bgtools.audit.corrections import correction_for
from bgtools.audit.diagnosis import diagnose
from bgtools.audit.edits import RIVAL_MARGIN, Cause, Edit
from bgtools.audit.follow import CUBE_ACTIONS, due_score, offered_value
from bgtools.audit.reading import Reading
from bgtools.audit.results import GameEnd
from bgtools.audit.script import Misfit, ScoreLine, Script
from bgtools.audit.slips.plays import is_cut_off, may_be_a_wrong_board
from bgtools.base.printable import counted
from bgtools.formats.transcript.cells import play_text
from bgtools.model.corrections import Correction
from bgtools.model.findings import Code, Finding, Ruling
from bgtools.model.marks import Guess, guesses
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind
from bgtools.rules.board import has_finished
from bgtools.rules.game import Rule
from bgtools.rules.plays import FACES

_QUOTED_CHARACTERS = 60
_RIVALS_SHOWN = 3
_STRAYS = (Cause.STRAY_CELL, Cause.STRAY_TEXT)  # what the user wrote is not thrown away on a guess
_HINTS = {
    Cause.STRAY_CELL: "the game replays without this cell",
    Cause.LENGTH: "the record fits a match of another length",
    Cause.COLUMNS_SWAPPED: "the players' cells seem to have changed places",
    Cause.ROWS_SWAPPED: "two rows seem to have changed places",
    Cause.OPENING_DROPPED: "the likely slip is earlier: the opening turn seems to be missing",
    Cause.ROW_SKIPPED: "a row seems to be missing, though the numbers run on",
    Cause.CUBE_DROPPED: "a double and its take seem to be missing",
    Cause.CUBE_SKIPPED: "a double and its take seem to be missing, and the record does not show where",
}


def _quoted(text: str) -> str:
    return repr(text if len(text) <= _QUOTED_CHARACTERS else text[:_QUOTED_CHARACTERS] + "...")


def wrong_score(script: Script, at: int, due: tuple[int, int]) -> str:
    line = script.items[at]
    assert isinstance(line, ScoreLine) and line.score
    message = f"the games before make the score {due[0]}-{due[1]}, not {line.score[0]}-{line.score[1]}"
    if len(line.skipped) > 1:
        return f"games {line.skipped[0]} to {line.skipped[-1]} are missing: {message}"
    return f"game {line.skipped[0]} is missing: {message}" if line.skipped else message


def _of_a_play(script: Script, stuck: Reading, entry: Entry) -> Ruling:
    cell = entry.cell
    if stuck.trouble is Rule.MUST_ROLL:
        return Ruling(Code.MISSED_MOVE, "no roll or play is written, but every roll can be played")
    if stuck.trouble is Rule.OPENING_DOUBLE and cell.dice:
        dice = f"{cell.dice[0]}{cell.dice[1]}"
        return Ruling(Code.OPENING_DOUBLE, f"a game cannot open with {dice}: equal dice are thrown again")
    if cell.garbled:
        cut_off = "; the file seems to be cut off here" if is_cut_off(script, stuck.stop) else ""
        return Ruling(Code.UNREADABLE_LINE, f"{_quoted(play_text(cell.text))} cannot be read as a play{cut_off}")
    if stuck.trouble is not Misfit.NO_PLAY:
        return Ruling(*diagnose(stuck.state.now.board, cell))
    if cell.is_marked_illegal:
        return Ruling(Code.ILLEGAL_PLAY, "the record marks this play as illegal, and does not say what it was")
    return Ruling(Code.INCOMPLETE, "the play is not recorded")


def _of_the_order(script: Script, stuck: Reading, entry: Entry, cause: Cause) -> Ruling:
    now = stuck.state.now
    actor, other = script.names[now.actor], script.names[1 - now.actor]
    if stuck.trouble is Rule.GAME_OVER:
        why = "its result is written" if stuck.state.ending else "the double was passed; or was it taken?"
        why = "the last checker was borne off" if has_finished(now.board.opponent) else why
        return Ruling(Code.AFTER_END, f"the game goes on after {why}")
    if stuck.trouble is Rule.UNANSWERED:
        return Ruling(Code.OUT_OF_TURN, f"{actor}'s answer to the double is missing")
    if now.offered:
        return Ruling(Code.OUT_OF_TURN, f"it is for {actor} to answer the double")
    what = "doubles right after playing" if entry.cell.kind is Kind.DOUBLE else "plays twice running"
    is_missing = cause in (Cause.TURN_DROPPED, Cause.GIVEN_UP)
    return Ruling(Code.OUT_OF_TURN, f"{other} {what}" + (f"; a turn of {actor} is missing" if is_missing else ""))


def _of_the_cube(script: Script, stuck: Reading, entry: Entry) -> Ruling:
    now, trouble = stuck.state.now, stuck.trouble
    if not isinstance(trouble, Rule):
        value = offered_value(now, entry)
        message = f"the cube stands at {value // 2}, so it turns to {value}, not {entry.cell.value}"
        return Ruling(Code.ILLEGAL_CUBE, message)
    particular = {
        Rule.NO_OFFER: f"{entry.cell.text!r} answers a double, but none was offered",
        Rule.NOT_OWNER: f"{trouble.value}, and {script.names[1 - now.side]} owns it",
        Rule.CUBE_LIMIT: f"the cube is limited to {now.stakes.cube_limit}",
    }
    return Ruling(Code.ILLEGAL_CUBE, particular.get(trouble, trouble.value))


def _broken_rule(script: Script, stuck: Reading, cause: Cause) -> Ruling:
    at, state, trouble, entry = stuck.stop, stuck.state, stuck.trouble, script.entry(stuck.stop)
    if entry is None:
        due = due_score(script, at, state)
        if trouble is Misfit.SCORE:
            return Ruling(Code.WRONG_SCORE, wrong_score(script, at, due))
        score = script.game(at).score or due
        return Ruling(Code.AFTER_END, f"{script.names[score[1] > score[0]]} has already won the match")
    if trouble is Misfit.UNREADABLE:
        return Ruling(Code.UNREADABLE_LINE, f"{_quoted(entry.cell.text)} is no roll, cube action or result")
    if trouble is Misfit.RESULT and (ruling := GameEnd(script, at, state).judge(entry).ruling):
        return ruling
    if trouble in (Rule.GAME_OVER, Rule.UNANSWERED, Misfit.OUT_OF_TURN):
        return _of_the_order(script, stuck, entry, cause)
    return (_of_a_play if entry.cell.kind in (Kind.ROLL, Kind.NO_ROLL) else _of_the_cube)(script, stuck, entry)


def _may_follow_from_a_guess(script: Script, stuck: Reading) -> bool:
    """Whether the play may be legal after all, since the board that it misfits rests on a guessed correction."""
    earlier = stuck.edits_since(script.entries_of_game(stuck.stop).start).values()
    supplied = (item for edit in earlier if edit.is_slip and not edit.waives for item in edit.items[:1])
    has_guess = any(isinstance(item, Entry) and item.cell.dice for item in supplied)
    return has_guess and may_be_a_wrong_board(script, stuck)


def _stood(script: Script, slip: Slip) -> bool:
    return slip.edit.cause is Cause.PLAY_STOOD and script.is_said_to_have_stood(slip.edit.at)


def _ruling(script: Script, slip: Slip, chosen: Edit | None) -> tuple[int, Ruling]:
    """The place at which the slip is reported, and its code and message."""
    edit, at, cause = slip.edit, slip.stuck.stop, slip.edit.cause
    code, message = _broken_rule(script, slip.stuck, cause)
    item, row = script.items[edit.at], script.missing_rows(edit.at).get(edit.at)
    if row and cause in (Cause.ROW_DROPPED, Cause.GIVEN_UP):
        message = f"row {row} is missing; without it, line {script.line_of(at)} does not fit: {message}"
        at, code = edit.at, Code.OUT_OF_TURN
    elif cause is Cause.REPEATED:
        code = code if code is Code.ILLEGAL_CUBE else Code.OUT_OF_TURN
        at, message = edit.at, f"this repeats the {'cell' if edit.replaced == 1 else 'row'} before it"
    elif cause is Cause.WRONG_COLUMN and isinstance(item, Entry):
        at, message = edit.at, f"this fits {script.names[1 - item.side]}'s turn, so it is in the wrong column"
    elif hint := _HINTS.get(chosen.cause if chosen and edit.waives else cause):
        message += f"; {hint}"
    elif _stood(script, slip):
        message += "; the record says that this play stood"
    elif cause is Cause.PLAY_STOOD and not (chosen and chosen.cause is Cause.DIE_MISTYPED):
        message += "; the game goes on from the position as written"
    elif edit.at < at and isinstance(item, Entry) and item.cell.dice:
        where = f", on line {item.line}," if item.line else ""
        message += f"; the likely slip is earlier{where} in {item.cell.text}, which is legal but does not fit the rest"
    if cause is Cause.GIVEN_UP:
        message += "; the rest of this game's plays cannot be checked"
        code = Code.AFTER_EFFECT if at == slip.stuck.stop and _may_follow_from_a_guess(script, slip.stuck) else code
    return at, Ruling(code, message)


def _corrections(slip: Slip) -> list[tuple[Edit, float]]:
    """The surviving edits that change the record, likeliest first, each with its excess cost."""
    rivals = {
        edit: doubt.excess for doubt in reversed(slip.doubts) for at, edit in doubt.rivals if at == slip.stuck.stop
    }
    found = sorted(({slip.edit: 0.0} | rivals).items(), key=lambda item: (item[0] is not slip.edit, item[1]))
    return [(edit, excess) for edit, excess in found if not edit.waives and not slip.edit.loses_the_board]


def _is_sure(slip: Slip, chosen: Edit) -> bool:
    """Whether the edit has no rival and leaves nothing in doubt. A wrong result that stood counts as no rival."""
    others = {edit for doubt in slip.doubts for _, edit in doubt.rivals} | {slip.edit}
    is_alone = all(edit is chosen or edit.cause is Cause.RESULT_STOOD for edit in others)
    return is_alone and not slip.places and all(doubt.rivals for doubt in slip.doubts)


def placed(script: Script, at: int, ruling: Ruling, side: int | None = None) -> Finding:
    finding, entry = Finding(ruling.code, ruling.message, script.line_of(at), side=side), script.entry(at)
    if entry is None:
        return finding._replace(line=script.game(at).line) if ruling.code is Code.AFTER_END else finding
    side = side if entry.side == UNKNOWN_SIDE else entry.side
    return finding._replace(column=entry.column, cell=entry.cell.text, side=side)


def _correction(script: Script, slip: Slip, edits: list[tuple[Edit, float]]) -> Correction | None:
    """The first of the edits as a correction, with the closest others as its rivals, other kinds of slip first."""
    (chosen, least), *others = edits
    if not (mend := correction_for(script, chosen)):
        return None
    best_of_kind = {edit.cause: edit for edit, _ in reversed(others) if edit.cause is not chosen.cause}.values()
    close = [edit for edit, excess in others if excess < least + RIVAL_MARGIN] or [edit for edit, _ in others[:1]]
    found = (correction_for(script, edit) for edit in sorted(close, key=lambda edit: edit not in best_of_kind))
    rivals = {rival.instruction: rival for rival in found if rival and rival.instruction != mend.instruction}
    is_sure = _is_sure(slip, chosen) and chosen.cause not in _STRAYS
    return replace(mend, is_sure=is_sure, rivals=tuple(rivals.values())[:_RIVALS_SHOWN])


def _finding(script: Script, slip: Slip) -> tuple[int, Finding]:
    """The finding for a slip, and the item that it is reported at."""
    corrections = _corrections(slip)
    chosen = corrections[0][0] if corrections else None
    mend = _correction(script, slip, corrections) if corrections else None
    at, ruling = _ruling(script, slip, chosen)
    now, entry = slip.stuck.state.now, script.entry(at)
    finding = placed(script, at, ruling, now.actor if entry else None)
    if entry and finding.side is not None:
        dice = entry.cell.dice if all(die in FACES for die in entry.cell.dice or ()) else None
        before = slip.stuck.state_at(at).now
        board = before.board if finding.side == before.side else before.board.flipped()
        situation = before._replace(board=board, side=finding.side, dice=dice, offered=False, redoubles=0, result=None)
        finding = finding._replace(situation=situation, stood=_stood(script, slip))
    lines = frozenset(entry.line for place in slip.places if (entry := script.entry(place)))
    is_fixable = bool(chosen and mend and mend.line and chosen.cause not in _STRAYS)
    return at, finding._replace(correction=mend, is_fixable=is_fixable, doubtful_lines=lines)


def _note(script: Script, edit: Edit) -> Finding | None:
    """The note, if any, on a rule of play that the record does not state and that the edit supplies."""
    message = "no tag says so, but the plays fit only Nackgammon, and are replayed as that"
    if isinstance(line := edit.items[0], ScoreLine):
        message = f"automatic doubles put the cube at {line.cube.value}"
    is_noted = edit.cause in (Cause.AUTOMATIC_DOUBLE, Cause.NACKGAMMON)
    return Finding(Code.CONVENTION, message, script.game(edit.at).line) if is_noted else None


def _note_on_a_guess(script: Script, guess: Guess) -> tuple[int, Finding]:
    rolls = script.rolls_of_game(min(guess.game, len(script.record.games)))[:-1]
    at, inferred = rolls[min(guess.roll, len(rolls) - 1)], sum(last - first + 1 for _, first, last in guess.inferred)
    left = [counted(count, noun) for count, noun in ((inferred, "roll"), (len(guess.cubes), "double")) if count]
    message = "a correction here is a guess" + (f", which leaves {' and '.join(left)} inferred" if left else "")
    message += "; once it is checked, delete its mark above the match"
    return at, Finding(Code.GUESS, message, script.line_of(at))


class Blame:
    """The findings, edits and doubts that a reading's slips and the marks of earlier guesses come to."""

    def __init__(self, script: Script, slips: list[Slip]) -> None:
        self.script, self.uncertainty = script, Uncertainty(script)
        self.edits: dict[int, Edit] = {}  # by each place that they replace
        self.findings: dict[int, list[tuple[int, Finding]]] = {}  # by game, each with its place
        self.guessed_dice: set[tuple[int, int]] = set()  # games and rolls
        for slip in reversed(slips):
            self._add_slip(slip)
        for guess in guesses(script.record.comments):
            at, note = _note_on_a_guess(script, guess)
            self._add(at, note)
            self.uncertainty.add_mark(guess, note.line)
            self.guessed_dice.update(guess.unknown_dice)

    def _add_slip(self, slip: Slip) -> None:
        script, edit = self.script, slip.edit
        is_reported = edit.is_slip or edit.cause is Cause.UNRECORDED_PLAY
        at, finding = _finding(script, slip) if is_reported else (edit.at, _note(script, edit))
        if edit.loses_the_board:
            unchecked = Ruling(Code.INCOMPLETE, "the plays of this game are not checked from here on")
            self._add(slip.stuck.stop, placed(script, slip.stuck.stop, unchecked))
        if finding:
            self._add(at, finding)
        line = (finding.suggestion_line or finding.line) if finding else script.line_of(edit.at)
        for doubt in slip.doubts:
            self.uncertainty.add(doubt.places, line, spares_the_board=doubt.spares_the_board)
        if edit.waives and (entry := script.entry(edit.at)) and entry.cell.kind in CUBE_ACTIONS:
            self.uncertainty.add_rest_of_game(edit.at, spares_the_board=True)
        if not edit.inserted:
            self.edits |= dict.fromkeys(range(edit.at, edit.at + edit.replaced), edit)

    def add_gaps(self, opening: int, *, is_played_out: bool) -> None:
        """Note the game's gaps in the numbering that no fault explains. If it is played out, no checker is astray."""
        found = self.findings.get(self.script.game_index(opening), ())
        explained = {at for at, finding in found if finding.is_fault}
        mended = {finding.suggestion_line + below for _, finding in found if finding.is_fault for below in (0, 1)}
        for at, row in self.script.missing_rows(opening).items():
            if at not in explained and self.script.line_of(at) not in mended:
                message = f"the numbering skips row {row}, but the game replays without it"
                self._add(at, Finding(Code.INCOMPLETE, message, self.script.line_of(at)))
                if not is_played_out:
                    self.uncertainty.add_rest_of_game(at)

    def _add(self, at: int, finding: Finding) -> None:
        self.findings.setdefault(self.script.game_index(at), []).insert(0, (at, finding))
