"""What each key and click does to a match that is being transcribed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bgtools.api.draft import UNSEEN_DICE, Choice, Cursor, Draft, check_readable, findings_in, load_engine, review
from bgtools.api.position import Position
from bgtools.editor.checkers import LooseCheckers
from bgtools.editor.errands import Errand
from bgtools.editor.history import History
from bgtools.errors import BgtoolsError

_FACES, _OPENS_TYPING = frozenset("123456"), frozenset(" :/7890bB")
_NOTATION = frozenset("0123456789 /-*(),barof")
_CUBE_KEYS = {"d": "double", "t": "take", "p": "drop", "b": "beaver"}
_LONGEST_PLAY, _LONGEST_COMMENT = 100, 5000
_Checkpoint = tuple[int, Draft, Cursor, bool]  # the count of changes, the draft, the cursor, and if it is inserting


class Transcriber:
    """The match editor. Its cursor is on an action, which the keys then change, or in a gap, where they add one."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.time = draft, None  # the video's
        self._history, self._was_adding = History[tuple[Draft, Cursor]](), False
        load_engine()
        self.audit, self.analysis = Errand([partial(findings_in, draft)]), Errand()
        misfits = [(game, place) for game, about in enumerate(draft.overview()) for place in about["misfits"]]
        self._go_to_end()
        if misfits:
            self.go(*misfits[0])

    # The cursor

    def go(self, game: int, place: int, *, inserting: bool = False) -> None:
        """Put the cursor at the nearest place that exists, and forget what is half entered."""
        sizes = self.draft.sizes
        game = max(0, min(game, len(sizes) - 1))
        self.at = Cursor(game, max(0, min(place, sizes[game] - self.draft.is_over(game))))
        self.is_inserting, self.in_gap = inserting, inserting or self.at.place == sizes[game]
        self._die, self._die_time, self._other_player = 0, self.time, False
        self._typed, self._is_typing, self._is_resigning = "", False, False
        self.table: LooseCheckers | None = None  # the checkers as they really stand, while they are compared
        self._digits = ""  # the latest, which may turn out to be a point and not dice
        self._before_digits: _Checkpoint | None = None
        self._forced: tuple[Cursor, bool] | None = None  # a roll that has just played itself, and if it was inserted
        self._list_choices()

    def _go_to_end(self) -> None:
        game = len(self.draft.sizes) - 1
        last = Cursor(game, self.draft.sizes[game] - 1)
        self.go(game, last.place + (last.place < 0 or not self.draft.act(last).is_unplayed))

    def _step(self, by: int) -> None:
        (game, place), sizes = self.at, self.draft.sizes
        place += 0 if self.in_gap and by > 0 and place < sizes[game] else by
        if place < 0 and game:
            self.go(game - 1, sizes[game - 1])
        elif place > sizes[game] - self.draft.is_over(game) and game + 1 < len(sizes):
            self.go(game + 1, 0)
        else:
            self.go(game, place)

    @property
    def _mode(self) -> str:
        return "table" if self.table else "resign" if self._is_resigning else "match"

    @property
    def _is_adding(self) -> bool:
        """True where finishing an action leads on to a new one."""
        return self.is_inserting or self.at.place + 1 >= self.draft.sizes[self.at.game]

    @property
    def _side(self) -> int:
        return self.draft.next_side(self.at) ^ self._other_player if self.in_gap else self.draft.act(self.at).side

    @property
    def _is_on_roll(self) -> bool:
        return not self.in_gap and bool(self.draft.act(self.at).cell.dice)

    @property
    def _is_on_result(self) -> bool:
        return (
            self.draft.is_over(self.at.game) and self.at.place + 1 == self.draft.sizes[self.at.game] and not self.in_gap
        )

    def _go_on(self) -> None:
        """Move on from a finished action: to the gap after it, or to the next game if it ended this one."""
        (game, place), is_last = self.at, self.at.place + 2 >= self.draft.sizes[self.at.game]
        if is_last and self.draft.is_over(game) and self._was_adding:
            self.go(*((game + 1, 0) if game + 1 < len(self.draft.sizes) else (game, place + 1)))
        else:
            self.go(game, place + self._was_adding, inserting=self.is_inserting)

    # Changes

    def _change(self, draft: Draft) -> None:
        self._was_adding = self._is_adding
        self._history.record((self.draft, self.at))
        self._show(draft)

    def _show(self, draft: Draft) -> None:
        self.draft, self.audit = draft, Errand([partial(findings_in, draft)])

    def replace(self, draft: Draft) -> None:
        self._change(draft)
        self.go(*self.at)

    def _travel(self, key: str) -> None:
        draft, at = self._history.travel(key, (self.draft, self.at))
        self._show(draft)
        self.go(*at)

    def _list_choices(self) -> None:
        self._choices = self.draft.plays(self.at, self._typed) if self._is_on_roll else []
        self._recorded = self.draft.recorded(self.at, self._choices) if self._choices else None
        is_open = self._typed or (self._is_on_roll and self.draft.act(self.at).is_unplayed)
        self._chosen = 0 if is_open else self._recorded

    def _accept(self, choice: Choice) -> None:
        was_comparing = self.table
        self._change(self.draft.with_choice(choice))
        if was_comparing:
            self.go(self.at.game, self.at.place + (not choice.replaces))
        else:
            self._go_on()

    def _confirm(self) -> None:
        if self._choices and self._chosen is not None:
            check_readable(self._typed)
            self._accept(self._choices[self._chosen])
        elif self._typed:
            self._accept(self.draft.as_typed(self.at, self._typed, stood=False))
        elif self._choices:
            raise BgtoolsError("choose a play with ↑ ↓ first")

    def _confirm_open_play(self) -> None:
        """Whatever is entered next confirms the play that is selected."""
        if self._is_on_roll and self._is_adding and (self._typed or self._chosen != self._recorded):
            self._confirm()

    def _roll(self, dice: tuple[int, int]) -> None:
        if self.in_gap and self.draft.stage(self.at) == "answer":
            self._die = 0
            raise BgtoolsError("the double must be answered first: t takes, p passes")
        is_new, self._die = self.in_gap, 0
        self._change(self.draft.with_roll(self.at, dice, self._side, self._die_time, replaces=not is_new))
        self.in_gap, self._typed = False, ""
        self._list_choices()
        if len(self._choices) == 1 and dice != UNSEEN_DICE:  # one undo takes back the dice and their forced play
            forced = self.at, self.is_inserting
            self._confirm()
            self._history.past.pop()
            self._forced = forced

    def _digit(self, key: str) -> None:
        if self._die:
            self._digits += key
            self._roll((self._die, int(key)))
            return
        before = self._checkpoint()
        self._confirm_open_play()
        if self._is_on_result:
            raise BgtoolsError("the game is over")
        self._die, self._die_time, self._digits, self._before_digits = int(key), self.time, key, before

    def _checkpoint(self) -> _Checkpoint | None:
        """The way back to the roll whose play could be typed now."""
        roll = (self.at, self.is_inserting) if self._is_on_roll else self._forced
        return (len(self._history.past), self.draft, *roll) if roll else None

    def _start_typing(self, key: str) -> None:
        """Begin a typed play. In `31` `13/10`, the `13` was taken for the next dice, so that is taken back."""
        digits = self._digits if key == "/" or (self._die and key.isdigit()) else ""
        checkpoint = self._before_digits if digits else self._checkpoint()
        if checkpoint and (digits or self._forced):
            changes, draft, at, inserting = checkpoint
            del self._history.past[changes:]
            self._show(draft)
            self.go(*at)
            self.is_inserting = inserting or (draft.is_over(at.game) and at.place + 2 == draft.sizes[at.game])
        if self._is_on_roll and not self._die:
            self._is_typing = True
            self._type(f"{self._typed}{digits}{key.strip(' :')}")

    def _type(self, text: str) -> None:
        self._typed, self._digits = text[:_LONGEST_PLAY].lstrip(), ""
        self._list_choices()

    def _cube(self, key: str) -> None:
        self._confirm_open_play()
        if self._is_on_roll:  # a forgotten double goes before the roll
            side = self._side
            self.go(*self.at, inserting=True)
            self._other_player = side != self._side
        self._change(self.draft.with_cube(self.at, _CUBE_KEYS[key], self._side, self.time, replaces=not self.in_gap))
        self._go_on()

    def _resign(self) -> None:
        self._confirm_open_play()
        is_result = self._is_on_result
        at = self.at if self.in_gap or is_result else Cursor(self.at.game, self.at.place + 1)
        self._choices = self.draft.resignations(at, self.time, replaces=is_result)
        self._chosen, self._is_resigning = 0, True

    def _unseen(self) -> None:
        """Record the dice as unseen or, if they are entered, the play."""
        if self._is_on_roll and self.draft.act(self.at).is_unplayed:
            self._was_adding = True
            self._go_on()
        elif not self._is_on_result:
            self._die_time = self.time
            self._roll(UNSEEN_DICE)

    def _backspace(self) -> None:
        if self._die or self._mode != "match":
            self.go(*self.at, inserting=self.is_inserting and self.in_gap)
        elif self._typed or self._is_typing:
            self._is_typing &= bool(self._typed)
            self._type(self._typed[:-1] if self._is_typing else self._typed.rstrip().rpartition(" ")[0] + " ")
        else:
            if self.in_gap:
                self._step(-1)
            self._delete()

    def _delete(self) -> None:
        if not self.in_gap:
            self.replace(self.draft.without(self.at))

    def correct(self, number: int | None = None) -> None:
        findings = self.audit.answers[0] if self.audit.answers else []
        found = next((f for f in findings if f["correction"] and number in (None, f["number"])), None)
        if not found:
            raise BgtoolsError("the audit is still running" if self.audit.is_busy else "the audit has no correction")
        was_at_the_end = self.in_gap and not self.is_inserting
        self.replace(self.draft.corrected(found["number"]))
        self.go(found["game"], found["corrected_place"])
        if was_at_the_end:
            self._go_to_end()

    def compare(self, table: LooseCheckers | None = None) -> None:
        """List the earlier plays that would explain the checkers on the table. At first they stand as recorded."""
        self.table, self._choices, self._chosen = table or LooseCheckers.of(self.position()), [], 0
        self._typed, self._is_typing, self._die = "", False, 0
        self._choices = list(self.draft.plays_leading_to(self.at, self.table.position(self.draft.details["names"])))

    def _select(self, by: int) -> None:
        if self._choices:
            self._chosen = 0 if self._chosen is None else (self._chosen + by) % len(self._choices)

    def _toggle_player(self) -> None:
        self._other_player = self.in_gap and not self._other_player

    def _let_stand(self) -> None:
        if self._is_on_roll and self._mode == "match":
            self._accept(self.draft.as_typed(self.at, self._typed, stood=True))

    def _stamp(self) -> None:
        if not self.in_gap and self.time is not None:
            self.replace(self.draft.with_notes(self.at, time=self.time))

    def _analyse(self) -> None:
        self.analysis = Errand([partial(review, self.draft)])

    def _commands(self) -> dict[str, Callable[[], object]]:
        draft, at = self.draft, self.at
        return {
            "Enter": self._confirm,
            "Escape": lambda: self.go(*at),
            "Backspace": self._backspace,
            "Delete": self._delete,
            "ArrowUp": partial(self._select, -1),
            "ArrowDown": partial(self._select, 1),
            "ArrowLeft": partial(self._step, -1),
            "ArrowRight": partial(self._step, 1),
            "PageUp": lambda: self.go(at.game - 1, 0),
            "PageDown": lambda: self.go(at.game + 1, 0),
            "Home": lambda: self.go(at.game, 0),
            "End": self._go_to_end,
            "Undo": partial(self._travel, "Undo"),
            "Redo": partial(self._travel, "Redo"),
            "!": self._let_stand,
            "?": self._unseen,
            "=": self._stamp,
            "a": self._analyse,
            "f": self.correct,
            "i": lambda: self.go(*at, inserting=True),
            "o": self._toggle_player,
            "r": self._resign,
            "w": self.compare,
            "x": lambda: self.replace(draft.with_sides_swapped(at.game)),
            **{key: partial(self._cube, key) for key in _CUBE_KEYS},
        }

    # What the page reports

    def key(self, key: str) -> None:
        """`key` is named as browsers name it, or is "Undo" or "Redo"."""
        self.analysis.stop()
        self.analysis = Errand()
        is_character = len(key) == 1 and key != "!"
        if is_character and self._mode != "match":
            raise BgtoolsError("press Enter to accept, or Esc to go back")
        if self._is_typing and key.lower() in _NOTATION:
            self._type(self._typed + key)
        elif key in _FACES:
            self._digit(key)
        elif key in _OPENS_TYPING and (self._checkpoint() or self._digits):
            self._start_typing(key)
        elif command := self._commands().get(key.lower() if is_character else key):
            self._digits = ""
            command()

    def choose(self, number: int) -> None:
        """A click selects a choice, and a click on the selected one accepts it."""
        if number == self._chosen:
            self._confirm()
        elif 0 <= number < len(self._choices):
            self._chosen = number

    def click(self, point: int, lower: bool) -> None:
        """Type the move, or the point, that a click on this point of the player on turn stands for."""
        if self._is_on_roll and self._mode == "match":
            self._is_typing = False
            self._type(f"{self._typed} {self.draft.click(self.at, self._typed, point, lower=lower)} ")

    def drag(self, side: int, start: int, end: int) -> None:
        if self.table:
            self.compare(self.table.moved(side, start, end))
        elif self._is_on_roll and side == self._side and not self._is_resigning:
            self._is_typing = False
            self._type(f"{self._typed} {start}/{end} ")

    def put(self, side: int, point: int, count: int) -> None:
        if self.table:
            self.compare(self.table.put(side, point, count))

    def comment(self, text: str) -> None:
        """Set the comment of the action at the cursor, or in a gap of the one before."""
        if self._mode != "match":
            self.go(*self.at)
        if not (at := self._commented()):
            raise BgtoolsError("a comment belongs to an action; enter one first")
        chosen = self._chosen
        self._change(self.draft.with_notes(at, comment=text.strip()[:_LONGEST_COMMENT]))
        self._list_choices()
        self._chosen = chosen

    def _commented(self) -> Cursor | None:
        game, place = self.at
        if not self.in_gap or place:
            return Cursor(game, place - self.in_gap)
        return Cursor(game - 1, self.draft.sizes[game - 1] - 1) if game else None

    def describe(self, details: dict[str, Any]) -> None:
        self.replace(self.draft.with_details(details))

    # What the page shows

    def position(self) -> Position:
        return self.draft.position(self.at, self._side if self.in_gap else None)

    def view(self) -> dict[str, Any]:
        draft, at, act = self.draft, self.at, None if self.in_gap else self.draft.act(self.at)
        choice = self._choices[self._chosen] if self._choices and self._chosen is not None else None
        is_moving = bool(self._typed) and not (self._is_typing and choice)
        diagram = draft.diagram(at, self._side if self.in_gap else None, self._typed if is_moving else "")
        commented, drawn = self._commented(), choice.act if choice else act
        return {
            "mode": self._mode,
            "details": draft.details,
            "games": draft.overview(),
            "sheet": draft.sheet(at.game),
            "at": at._asdict() | {"in_gap": self.in_gap, "is_adding": self._is_adding, "side": self._side},
            "stage": draft.stage(at),
            "is_on_roll": self._is_on_roll,
            "is_on_result": self._is_on_result,
            "diagram": diagram
            | ({"dice": [self._die]} if self._die else {})
            | (self.table.diagram() if self.table else {}),
            "paths": drawn.paths if drawn and not (is_moving or self.table) else (),
            "choices": [choice.label for choice in self._choices],
            "chosen": self._chosen,
            "recorded": self._recorded,
            "typed": self._typed if self._typed or self._is_typing else None,
            "misfit": draft.misfit(at) if act else None,
            "comment": draft.act(commented).comment if commented else "",
            "time": act.time if act else None,
            "audit": self.audit.view(),
            "analysis": self.analysis.view(),
        }
