"""A match while it is being written down or corrected, and its way to and from a record."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from bgtools.audit.acts import Act, Acts, Course, replay, with_due_result, written_result
from bgtools.audit.match import audit_match
from bgtools.audit.resolved import resolved_record
from bgtools.formats.recording import first_stakes
from bgtools.formats.transcript.cells import play_cell
from bgtools.formats.transcript.reader import read_transcript
from bgtools.formats.transcript.writer import write_mat
from bgtools.model.marks import STOOD_MARK, says_stood
from bgtools.model.replayed import ReplayedMatch
from bgtools.model.written import Entry, Kind, WrittenGame, WrittenMatch
from bgtools.rules.board import VARIANT_STARTS
from bgtools.rules.game import new_game, stakes_at
from bgtools.rules.stakes import Result, Situation

_TIMES = re.compile(r"\s*Video times \(bgtools mark 1\) of game ([0-9]{1,5}):((?: (?:-|[0-9]{1,6}\.[0-9]))*)\s*")


class Sheet(NamedTuple):
    """One game of a draft."""

    score: tuple[int, int]
    acts: Acts = ()
    written: WrittenGame | None = None  # as it was read, for its number and its opening comment

    @property
    def final_score(self) -> tuple[int, int]:
        return (written_result(self.acts) or Result(0, 0)).added_to(self.score)


def _keep_order_of_hops(resolved: WrittenGame, written: WrittenGame) -> None:
    """Put the user's own cell back wherever the resolved one has the same hops, so that the file changes little."""
    cells = (entry.cell for entry in written.entries if entry.cell.dice)
    for index, entry in enumerate(resolved.entries):
        if entry.cell.dice and sorted((cell := next(cells)).hops or ()) == sorted(entry.cell.hops or ()) != []:
            resolved.entries[index] = entry._replace(cell=cell)


def _sheet(game: WrittenGame, times: list[str]) -> Sheet:
    acts: list[Act] = []
    for index, entry in enumerate(game.entries):
        if entry.cell.kind is Kind.TAKE and acts and acts[-1].cell.kind is Kind.BEAVER:
            continue  # a transcript leaves it unwritten
        said, time = game.comments.get(index, ""), times[len(acts)] if len(acts) < len(times) else "-"
        comment = "\n".join(line for line in said.splitlines() if not says_stood(line))
        seconds = None if time == "-" else float(time)
        acts.append(Act(entry.cell, entry.side, comment, says_stood(said), seconds, game.missing_rows.get(index)))
    return Sheet(game.score or (0, 0), tuple(acts), game)


def _game(sheet: Sheet, number: int, start: Situation) -> WrittenGame:
    game = WrittenGame(number, sheet.score, start.stakes.crawford)
    game.add_comment(sheet.written.comments.get(-1, "") if sheet.written else "")
    for act in sheet.acts:
        if act.missing_row:
            game.missing_rows[len(game.entries)] = act.missing_row
        game.entries.append(Entry(act.cell, act.side))
        game.add_comment(STOOD_MARK if act.stood else "")
        game.add_comment(act.comment)
    return game


def _with_notes(corrected: Acts, old: Acts) -> Acts:
    """The corrected acts, with the comments and video times of those whose places they take."""
    was, now = [[(act.side, act.cell.kind, act.cell.dice, act.cell.hops) for act in acts] for acts in (old, corrected)]
    acts = [act._replace(comment="", stood=False, time=None) for act in corrected]
    for _, old_start, old_stop, start, stop in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        for index, former in zip(range(start, stop), old[old_start:old_stop], strict=False):
            acts[index] = acts[index]._replace(comment=former.comment, stood=former.stood, time=former.time)
    return tuple(acts)


@dataclass(frozen=True)
class Sheets:
    """The games of a match under its header. It never changes: each edit gives another."""

    header: WrittenMatch  # without games
    games: tuple[Sheet, ...] = (Sheet((0, 0)),)

    @classmethod
    def of(cls, match: ReplayedMatch) -> "Sheets":
        record = resolved_record(match)
        for resolved, written in zip(record.games, match.record.games, strict=True):
            _keep_order_of_hops(resolved, written)
        times = {int(found[1]): found[2].split() for found in map(_TIMES.fullmatch, record.comments) if found}
        header = replace(record, games=[], comments=[line for line in record.comments if not _TIMES.fullmatch(line)])
        return cls(header).with_games([_sheet(game, times.get(n, [])) for n, game in enumerate(record.games, 1)])

    @cached_property
    def starts(self) -> list[Situation]:
        """Each game's situation before its opening roll."""
        rules, starts = self.header.rules, list[Situation]()
        stakes = first_stakes(rules)
        for sheet in self.games:
            stakes = stakes_at(stakes, sheet.score)
            if not starts and sheet.written and sheet.written.crawford is False:
                stakes = stakes._replace(crawford=False)
            starts.append(new_game(stakes, VARIANT_STARTS[rules.variant]))
        return starts

    def course(self, game: int) -> Course:
        return replay(self.starts[game], self.games[game].acts)

    def with_games(self, games: list[Sheet]) -> "Sheets":
        """The match with these games, less the empty ones, and with the next one begun if it goes on."""
        kept = [sheet for sheet in games if sheet.acts] or games[:1]
        if written_result(kept[-1].acts) and not 0 < self.header.rules.length <= max(kept[-1].final_score):
            kept.append(Sheet(kept[-1].final_score))
        return Sheets(self.header, tuple(kept))

    def with_acts(self, game: int, acts: Acts) -> "Sheets":
        """The match with other acts in one game. If its result changes, so do the later games' scores."""
        old = self.games[game]
        new = old._replace(acts=with_due_result(self.starts[game], old.acts, acts))
        left, right = (after - before for after, before in zip(new.final_score, old.final_score, strict=True))
        later = [
            sheet._replace(score=(max(0, sheet.score[0] + left), max(0, sheet.score[1] + right)))
            for sheet in self.games[game + 1 :]
        ]
        return self.with_games([*self.games[:game], new, *later])

    def growth(self) -> Iterator["Sheets"]:
        """The match from its start, and after each roll, play, cube action and resignation."""
        yield self.with_games([self.games[0]._replace(acts=())])
        for game, sheet in enumerate(self.games):
            states, stages = self.course(game).states, list[Acts]()
            for place, act in enumerate(sheet.acts):
                if act.cell.dice and not act.is_unplayed:
                    stages.append((*sheet.acts[:place], Act(play_cell(act.cell.dice, None), act.side)))
                if act.cell.kind is Kind.WIN and states[place].result:  # it is one step with what ended the game
                    stages.pop()
                stages.append(sheet.acts[: place + 1])
            yield from (self.with_games([*self.games[:game], sheet._replace(acts=acts)]) for acts in stages)

    def record(self) -> WrittenMatch:
        """The match as written, without a game that has not begun, unless that is the only one."""
        games, times, number = [], [], 0
        for place, (sheet, start) in enumerate(zip(self.games, self.starts, strict=True), 1):
            number = (sheet.written and sheet.written.number) or number + 1
            if sheet.acts or place == 1:
                games.append(_game(sheet, number, start))
            if any(act.time is not None for act in sheet.acts):
                seconds = " ".join("-" if act.time is None else f"{act.time:.1f}" for act in sheet.acts)
                times.append(f"Video times (bgtools mark 1) of game {place}: {seconds}")
        return replace(self.header, games=games, comments=[*self.header.comments, *times])

    @property
    def text(self) -> str:
        return write_mat([self.record()], keep_gaps=True)

    def corrected(self, fault: int) -> "Sheets":
        """The match with one fault corrected, counted from 0. It leaves no mark, as a person has accepted it."""
        correction = audited(self.text).faults[fault].correction
        fixed = Sheets.of(audited(correction.apply(self.text))) if correction else self
        games = [
            old._replace(score=new.score, acts=_with_notes(new.acts, old.acts))
            for old, new in zip(self.games, fixed.games, strict=False)
        ]
        return Sheets(replace(self.header, rules=fixed.header.rules)).with_games(games)


def audited(text: str) -> ReplayedMatch:
    return audit_match(read_transcript(text)[0][0])
