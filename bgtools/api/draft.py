"""What the editor may do to a match: every rule that it needs, in plain values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from bgtools.analysis.difficulty.likely import likeliest_first
from bgtools.api.match import Match
from bgtools.api.matches import loads
from bgtools.api.position import Position
from bgtools.api.recorder import checked_names, checked_rules, checked_tags
from bgtools.audit.acts import Act, after_act, cube_cell, facing, roller, typed_play, written_result
from bgtools.audit.half_typed import check_readable, completions, moves_and_points
from bgtools.audit.sheets import Sheets, audited
from bgtools.audit.wrong_boards import plays_leading_to
from bgtools.base.printable import counted
from bgtools.errors import BgtoolsError
from bgtools.formats.transcript.cells import play_cell, setup_cell, word_cell
from bgtools.model.corrections import Correction
from bgtools.model.findings import Finding
from bgtools.model.replayed import ReplayedGame
from bgtools.model.written import Kind, WrittenMatch
from bgtools.notation.plays import CANNOT_MOVE, UNSEEN_DICE, dice_text, parse_play, point_text, short_form
from bgtools.render.viewer.bundle import page, script, style
from bgtools.render.viewer.packing import plain
from bgtools.render.viewer.report import Report
from bgtools.render.viewer.shapes import Paths, diagram_of, paths_of
from bgtools.rules.board import OFF
from bgtools.rules.game import new_game
from bgtools.rules.plays import FACES, ROLLS, Dice, Hop, Hops, higher_first, is_shut_out, legal_plays, move_as_written
from bgtools.rules.stakes import WIN_NAMES, Situation, Stakes, seen_by

__all__ = [
    "UNSEEN_DICE",
    "Choice",
    "Cursor",
    "Draft",
    "check_readable",
    "findings_in",
    "load_engine",
    "page",
    "paths_in",
    "review",
    "script",
    "style",
]

Data = dict[str, Any]
_LINE_AND_COLUMN = re.compile(r" (at|above|from|to) line [0-9]+(, column [0-9]+)?")
_TAGS = {"event": "Event", "date": "EventDate"}


class Cursor(NamedTuple):
    """An action of a game, or the gap before it. Both count from 0."""

    game: int
    place: int


class Choice(NamedTuple):
    """Something to pick from a list, which `Draft.with_choice` carries out."""

    label: str
    at: Cursor
    act: Act
    replaces: bool = True  # the action at the cursor; otherwise it goes before that


def _text(act: Act) -> str:
    cell = act.cell
    if cell.dice and cell.hops is not None:
        return short_form(cell.hops) or CANNOT_MOVE
    if cell.kind is Kind.SETUP:
        return "checkers set up"
    return "…" if act.is_unplayed and not cell.garbled else cell.text.replace("=>", "to")


def _dice_text(act: Act) -> str:
    return "??" if act.cell.dice == UNSEEN_DICE else dice_text(act.cell.dice) if act.cell.dice else ""


_ranked = lru_cache(maxsize=64)(likeliest_first)


@dataclass(frozen=True)
class Draft:
    """A match being written down. Any action may be changed, and all that follows is kept and replayed.

    A draft never changes: each edit returns another. An edit that makes no sense raises BgtoolsError.
    """

    _sheets: Sheets

    @classmethod
    def of(cls, match: Match | None) -> "Draft":
        """The draft of a match; with None, of an empty one to 7 points."""
        if match:
            return cls(Sheets.of(match._replayed))
        rules = checked_rules(7, "backgammon", crawford=True, jacoby=False, beavers=False)
        return cls(Sheets(WrittenMatch(("Player 1", "Player 2"), rules, [])))

    @property
    def text(self) -> str:
        """The whole match as a .mat file."""
        return self._sheets.text

    @property
    def details(self) -> Data:
        header, rules = self._sheets.header, self._sheets.header.rules
        switches = {"crawford": rules.crawford, "jacoby": bool(rules.jacoby), "beavers": bool(rules.beavers)}
        tags = {field: header.tags.get(tag, "") for field, tag in _TAGS.items()}
        return {"names": header.names, "length": rules.length, "variant": rules.variant, **switches, **tags}

    def with_details(self, details: Data) -> "Draft":
        """The draft with other values of `details`. The rules of money play are ignored in a match."""
        if len({name.strip() for name in details["names"]} - {""}) < 2:
            raise BgtoolsError("the players need two different names")
        header, length, was = self._sheets.header, details["length"], self.details
        money = {name: details[name] and not length for name in ("jacoby", "beavers")}
        rules = checked_rules(length, details["variant"], crawford=details["crawford"], **money)
        changed = {tag: details[field].strip() for field, tag in _TAGS.items() if details[field] != was[field]}
        tags = {tag: value for tag, value in header.tags.items() if tag not in changed}
        tags |= checked_tags({tag: value for tag, value in changed.items() if value})
        rules = replace(header.rules, length=rules.length, variant=rules.variant, crawford=rules.crawford)
        switched: Data = {name: on for name, on in money.items() if on != was[name]}
        rules = replace(rules, **switched)
        header = replace(header, names=checked_names(details["names"]), rules=rules, tags=tags)
        return Draft(Sheets(header).with_games([*self._sheets.games]))

    # Reading

    @property
    def sizes(self) -> list[int]:
        """How many actions each game has, its result included."""
        return [len(sheet.acts) for sheet in self._sheets.games]

    def is_over(self, game: int) -> bool:
        return written_result(self._sheets.games[game].acts) is not None

    def act(self, at: Cursor) -> Act:
        return self._sheets.games[at.game].acts[at.place]

    def _before(self, at: Cursor) -> Situation:
        return self._sheets.course(at.game).states[at.place]

    def misfit(self, at: Cursor) -> str | None:
        """The rule that the action breaks."""
        return self._sheets.course(at.game).misfits.get(at.place)

    def stage(self, at: Cursor) -> str:
        """What is awaited in a gap: "opening", "roll", "answer", "beavered", "shut out", or nothing once "over"."""
        now = self._before(at)
        if now.result or now.offered:
            return "over" if now.result else "beavered" if now.redoubles else "answer"
        return "opening" if now.is_opening else "shut out" if is_shut_out(now.board) else "roll"

    def next_side(self, at: Cursor) -> int:
        """Who is expected to act in a gap. A player who cannot move with any roll is passed over."""
        now, stage = self._before(at), self.stage(at)
        return now.actor if stage == "answer" else 1 - now.side if stage == "shut out" else now.side

    def _shown(self, at: Cursor, gap_side: int | None) -> Situation:
        now = self._before(at)
        if gap_side is not None:
            return now if now.offered else facing(now, gap_side)
        act = self.act(at)
        if act.cell.kind is Kind.SETUP:
            return after_act(now, act)[0]
        if not act.cell.dice:
            return now
        return facing(now, act.side)._replace(
            dice=higher_first(act.cell.dice) if set(act.cell.dice) <= {*FACES} else None
        )

    def diagram(self, at: Cursor, gap_side: int | None, typed: str = "") -> Data:
        """The board before an action, or in the gap where `gap_side` acts next; with the moves `typed` made."""
        now = self._shown(at, gap_side)
        diagram: Data = plain(
            diagram_of(now._replace(board=move_as_written(now.board, moves_and_points(typed)[0]) or now.board))
        )
        return diagram

    def position(self, at: Cursor, gap_side: int | None) -> Position:
        return Position._of(self._shown(at, gap_side)._replace(result=None), self._sheets.header.names)

    def sheet(self, game: int) -> Data:
        """One game for the viewer's score sheet."""
        sheet, course = self._sheets.games[game], self._sheets.course(game)
        rolls = accumulate(int(bool(act.cell.dice)) for act in sheet.acts)
        steps = [
            {
                "kind": "roll" if act.cell.dice else "cube",
                "key": str(place),
                "side": act.side,
                "roll": roll if act.cell.dice else None,
                "dice": _dice_text(act),
                "action": _text(act) + self._remark(act, course.states[place]),
                "comment": act.comment,
                "faulty": place in course.misfits and not act.stood,
            }
            for (place, act), roll in zip(enumerate(sheet.acts), rolls, strict=True)
        ]
        return {"number": game + 1, "score": sheet.score, "steps": steps}

    @staticmethod
    def _remark(act: Act, before: Situation) -> str:
        return " (stood)" if act.stood else " (resigned)" if act.cell.kind is Kind.WIN and not before.result else ""

    def overview(self) -> list[Data]:
        """For each game: its score before and after, whether it is the Crawford game, and its misfits' places."""
        return [
            {
                "score": sheet.score,
                "final": sheet.final_score,
                "crawford": start.stakes.crawford,
                "misfits": [place for place in self._sheets.course(game).misfits if not sheet.acts[place].stood],
            }
            for game, (sheet, start) in enumerate(zip(self._sheets.games, self._sheets.starts, strict=True))
        ]

    # Editing

    def _spliced(self, at: Cursor, replaced: int, *new: Act) -> "Draft":
        acts = self._sheets.games[at.game].acts
        rest = acts[at.place + replaced :]
        if rest and not replaced:  # what is inserted fills any gap in the row numbers
            rest = (rest[0]._replace(missing_row=None), *rest[1:])
        return Draft(self._sheets.with_acts(at.game, (*acts[: at.place], *new, *rest)))

    def with_choice(self, choice: Choice) -> "Draft":
        return self._spliced(choice.at, choice.replaces, choice.act)

    def with_notes(self, at: Cursor, **notes: Any) -> "Draft":
        """The draft with another `comment` or `time` on an action."""
        return self._spliced(at, 1, self.act(at)._replace(**notes))

    def without(self, at: Cursor) -> "Draft":
        """The draft without this action; for a result that the rules impose, without the action that led to it."""
        is_imposed = self.act(at).cell.kind is Kind.WIN and self._before(at).result and not self.misfit(_previous(at))
        return self._spliced(_previous(at) if is_imposed else at, 1)

    def with_roll(self, at: Cursor, dice: Dice, side: int, time: float | None, *, replaces: bool) -> "Draft":
        """The draft with new dice in a gap or on an action. Opening dice are the left and the right player's."""
        side = roller(self._before(at), dice, side)
        act = self.act(at) if replaces else Act(play_cell(dice, None), side, time=time)
        is_followed = replaces and at.place + 1 < self.sizes[at.game]
        cell = play_cell(higher_first(dice), act.cell.hops if is_followed else None)
        return self._spliced(at, replaces, act._replace(cell=cell, side=side, stood=False))

    def with_cube(self, at: Cursor, word: str, side: int, time: float | None, *, replaces: bool) -> "Draft":
        """The draft with a "double", "take", "drop" or "beaver". One that the rules forbid raises."""
        now, kind = self._before(at), Kind(word)
        if kind is Kind.TAKE and now.redoubles:
            raise BgtoolsError("the take of a beaver is not written; go on with the roll")
        after, misfit = after_act(now, Act(word_cell(kind), side if kind is Kind.DOUBLE else now.actor))
        if misfit or (kind is Kind.DOUBLE and now.offered):
            raise BgtoolsError(misfit or "the double must be answered first")
        cell = cube_cell(kind, after)
        act = self.act(at) if replaces else Act(cell, side, time=time)
        return self._spliced(at, replaces, act._replace(cell=cell, side=side if kind is Kind.DOUBLE else now.actor))

    def with_sides_swapped(self, game: int) -> "Draft":
        acts = tuple(act._replace(side=1 - act.side) for act in self._sheets.games[game].acts)
        return Draft(self._sheets.with_acts(game, acts))

    def corrected(self, fault: int) -> "Draft":
        """The draft with the correction of one of `findings_in(self)` made."""
        return Draft(self._sheets.corrected(fault))

    # Choices

    def _play(self, at: Cursor, hops: Hops, *, stood: bool = False) -> Choice:
        act = self.act(at)
        act = act._replace(cell=play_cell(act.cell.dice or UNSEEN_DICE, hops), stood=stood)
        return Choice(_text(act), at, act)

    def plays(self, at: Cursor, typed: str = "") -> list[Choice]:
        """The legal plays of a roll, likeliest first, that begin with the moves `typed` and touch its lone points."""
        now, (moved, points) = self._shown(at, None), moves_and_points(typed)
        rolls = [now.dice] if now.dice else ROLLS if typed else []  # unseen dice may have been any
        plays = {
            after: legal_plays(now.board, dice)[after]
            for dice in rolls
            for after in completions(now.board, dice, moved)
        }
        named = [after for dice in rolls if moved for after in play_cell(dice, moved).results(now.board)]
        order = [*named, *(_ranked(now, now.dice) if now.dice else sorted(plays))]
        return [
            self._play(at, plays[after])
            for after in dict.fromkeys(order)
            if after in plays and points <= {point_text(point) for hop in plays[after] for point in hop[:2]}
        ]

    def recorded(self, at: Cursor, choices: Sequence[Choice]) -> int | None:
        """Which of the choices the action already is."""
        now, act = self._before(at), self.act(at)
        if act.is_unplayed:
            return None
        after = after_act(now, act)[0]
        return next((n for n, choice in enumerate(choices) if after_act(now, choice.act)[0] == after), None)

    def as_typed(self, at: Cursor, typed: str, *, stood: bool) -> Choice:
        """The play as it is typed. An illegal one raises, naming the rule, unless it `stood`."""
        now, hops = self._shown(at, None), parse_play(typed) if typed else self.act(at).cell.hops or ()
        advice = ". Press ! if it stood at the table"
        hops, stood = typed_play(now.board, now.dice, hops, stood=stood, advice=advice) if now.dice else (hops, False)
        return self._play(at, hops, stood=stood)

    def click(self, at: Cursor, typed: str, point: int, *, lower: bool) -> str:
        """What a click on a point types: a move of its checker by one die, the higher if it can; or else the point."""
        now, moved = self._shown(at, None), moves_and_points(typed)[0]
        used = [hop.start - hop.end for hop in moved]
        for die in sorted(sorted(now.dice or (), reverse=not lower), key=used.count):
            end = max(point - die, OFF)
            if point and now.dice and completions(now.board, now.dice, (*moved, Hop(point, end))):
                return f"{point_text(point)}/{point_text(end)}"
        return point_text(point)

    def resignations(self, at: Cursor, time: float | None, *, replaces: bool) -> list[Choice]:
        """Each possible resignation as a choice, those of the player on turn first."""
        now, names = self._before(at), self._sheets.header.names
        if now.result:
            raise BgtoolsError("the game is over")
        return [
            Choice(f"{names[loser]} resigns a {name}: {counted(points, 'point')}", at, act, replaces)
            for loser in (now.actor, 1 - now.actor)
            for level, name in WIN_NAMES.items()
            for points in [now.stakes.points(now.cube, level)]
            for act in [Act(word_cell(Kind.WIN, points), 1 - loser, time=time)]
        ]

    def plays_leading_to(self, at: Cursor, real: Position) -> Iterator[Choice]:
        """The changes to one earlier play that put the checkers as in `real`. The last choice just sets them up so."""
        now, acts, names = self._before(at), self._sheets.games[at.game].acts[: at.place], self._sheets.header.names
        board = seen_by(real._situation.board, real._situation.side)
        if board == seen_by(now.board, now.side):
            return
        for place, act in plays_leading_to(self._sheets.starts[at.game], acts, board):
            number, old = sum(bool(earlier.cell.dice) for earlier in acts[: place + 1]), acts[place]
            was, written = f"{_dice_text(act)}: {_text(act)}", f"{_dice_text(old)}: {_text(old)}"
            label = f"Roll {number}: {names[act.side]} played {was}, not {written}"
            yield Choice(label, Cursor(at.game, place), act)
        set_up = Act(setup_cell(board, now.cube), self.act(at).side if at.place < self.sizes[at.game] else now.side)
        yield Choice("Change no play, and go on from this board", at, set_up, replaces=False)


def _previous(at: Cursor) -> Cursor:
    return Cursor(at.game, max(0, at.place - 1))


def load_engine() -> None:
    """Load the engine now, if there is one, so that the first roll need not wait for it."""
    _ranked(new_game(Stakes()), (2, 1))


def paths_in(play: str) -> Paths:
    """The points that each checker of a play stops on, for drawing arrows."""
    return paths_of(moves_and_points(play)[0])


def findings_in(draft: Draft) -> list[Data]:
    """The audit's faults in a draft, each with its place and, if it has a correction, that in words."""

    def place(game: ReplayedGame, where: Finding | Correction) -> int:
        return sum((entry.line, entry.column) < (where.line, where.column) for entry in game.record.entries)

    faults = [(game, fault) for game in audited(draft.text).games for fault in game.faults]
    return [
        {
            "number": number,
            "game": game.number - 1,
            "place": place(game, fault),
            "roll": fault.roll,
            "side": fault.side,
            "stood": fault.stood,
            "message": fault.message,
            "correction": fault.correction and _LINE_AND_COLUMN.sub("", fault.correction.instruction),
            "corrected_place": place(game, fault.correction or fault),
            "is_sure": bool(fault.correction and fault.correction.is_sure),
        }
        for number, (game, fault) in enumerate(faults)
    ]


def review(draft: Draft) -> Data:
    """The viewer's data for an analysis of the match."""
    return Report(loads(draft.text).analyze(progress=False)._dataset, comments=True).data()
