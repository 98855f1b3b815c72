"""Enters a match move by move."""

import datetime
from collections.abc import Mapping, Sequence

from bgtools.api.match import Match
from bgtools.api.matches import loads
from bgtools.api.position import Position
from bgtools.audit.acts import Act, cube_cell, facing, roller, typed_play
from bgtools.audit.follow import CUBE_ACTIONS
from bgtools.audit.match import audit_match
from bgtools.audit.resolved import resolved_record
from bgtools.audit.sheets import Sheets
from bgtools.base import limits
from bgtools.base.dates import parse_date
from bgtools.base.names import canonical_name, known_name
from bgtools.errors import BgtoolsError, NotationError, switch, whole_number
from bgtools.formats.tags import RULE_TAGS, known_variant, read_tag
from bgtools.formats.transcript.cells import play_cell, word_cell
from bgtools.formats.writing import write_matches
from bgtools.model.written import Kind, Rules, WrittenMatch
from bgtools.notation.plays import parse_play
from bgtools.rules.game import Action, Move, Resign, Roll, Rule, Skip, step
from bgtools.rules.plays import is_shut_out
from bgtools.rules.stakes import BACKGAMMON, GAMMON, LEFT, RIGHT, SINGLE, Situation

_LEVELS = {"single": SINGLE, "gammon": GAMMON, "backgammon": BACKGAMMON}
_SKIP_ADVICE = '; if these are the opponent\'s dice, undo the roll and skip this turn with play("")'


def checked_names(players: Sequence[str]) -> tuple[str, str]:
    match players:
        case [str(left), str(right)] if len({canonical_name(left), canonical_name(right)} - {""}) == 2:
            return canonical_name(left), canonical_name(right)
    raise BgtoolsError(f"the players are two different names, such as ('Ada', 'Bo'), not {players!r}")


def checked_rules(length: int, variant: str, *, crawford: bool, jacoby: bool, beavers: bool) -> Rules:
    length = whole_number(length, "the length")
    if not 0 <= length <= limits.POINTS:
        raise BgtoolsError(f"the length is 1 to {limits.POINTS} points, or 0 for money play, not {length}")
    crawford, jacoby, beavers = switch(crawford, "crawford"), switch(jacoby, "jacoby"), switch(beavers, "beavers")
    if length and (jacoby or beavers):
        raise BgtoolsError("the Jacoby rule and beavers belong to money play, whose length is 0")
    if length:
        return Rules(length, known_variant(str(variant)), crawford=crawford)
    # A record without a beaver need not say that there are none, and SGF could not.
    return Rules(0, known_variant(str(variant)), jacoby=jacoby, beavers=True if beavers else None)


def checked_tags(tags: Mapping[str, object]) -> dict[str, str]:
    """The tags, under the names that transcripts use."""
    if not isinstance(tags, Mapping):
        raise BgtoolsError(f"tags are a dict, such as {{'Site': 'The club'}}, not {tags!r}")
    checked = {}
    for name, value in tags.items():
        tag = read_tag(f'[{name} ""]')
        if not tag or not tag[0] or tag[0] in {*RULE_TAGS, "Player 1", "Player 2"}:
            raise BgtoolsError(f"{name!r} cannot be a tag; the players and the rules have arguments of their own")
        checked[tag[0]] = str(value)
    if "EventDate" in checked:
        if not (date := parse_date(checked["EventDate"])):
            raise BgtoolsError(f"cannot read {checked['EventDate']!r} as a date; write it like 2025-03-31")
        checked["EventDate"] = f"{date:%Y.%m.%d}"
    return checked


def _end_of(sheets: Sheets) -> Situation:
    """Where the record stops. It has a result only when the match is over."""
    acts, states = sheets.games[-1].acts, sheets.course(len(sheets.games) - 1).states
    if acts and acts[-1].is_unplayed:
        return facing(states[-2], acts[-1].side)._replace(dice=acts[-1].cell.dice)
    return states[-1]


class Recorder:
    """A match of `length` points, or with 0 a money session, entered one action at a time.

    Each call is made for the player whose turn it is, and each next game starts by itself.
    An illegal call raises BgtoolsError, names the rule and changes nothing.
    """

    def __init__(
        self,
        players: Sequence[str],
        length: int = 0,
        *,
        crawford: bool = True,
        jacoby: bool = False,
        beavers: bool = False,
        variant: str = "backgammon",
        event: str | None = None,
        date: datetime.date | str | None = None,
        tags: Mapping[str, str] | None = None,
    ) -> None:
        rules = checked_rules(length, variant, crawford=crawford, jacoby=jacoby, beavers=beavers)
        named = {name: value for name, value in {"Event": event, "EventDate": date}.items() if value is not None}
        sheets = Sheets(WrittenMatch(checked_names(players), rules, [], checked_tags(tags or {}) | checked_tags(named)))
        self._history = [(sheets, _end_of(sheets))]  # the situation is kept too, as a skipped turn is not written

    @classmethod
    def resume(cls, match: Match) -> "Recorder":
        """A recorder that goes on from where `match` stops, and can undo its actions too."""
        if not isinstance(match, Match):
            raise BgtoolsError(f"resume takes one match, such as bgtools.load(path)[0], not {type(match).__name__}")
        last = match.games[-1]
        if fault := next((f for f in last.findings if f.is_fault and not f.stood and not last.winner), None):
            raise BgtoolsError(f"{match.file}: game {last.number} cannot go on until it is corrected: {fault.message}")
        recorder = cls.__new__(cls)
        recorder._history = [(sheets, _end_of(sheets)) for sheets in Sheets.of(match._replayed).growth()]
        return recorder

    @property
    def _sheets(self) -> Sheets:
        return self._history[-1][0]

    @property
    def _state(self) -> Situation:
        return self._history[-1][1]

    @property
    def _names(self) -> tuple[str, str]:
        return self._sheets.header.names

    def _after(self, action: Action) -> Situation:
        after = step(self._state, action)
        if after is Rule.GAME_OVER:
            raise BgtoolsError("the match is over")
        if isinstance(after, Rule):
            raise NotationError(after.value)
        return after

    def _write(self, act: Act, *, replaces: bool = False) -> None:
        game, acts = len(self._sheets.games) - 1, self._sheets.games[-1].acts
        sheets = self._sheets.with_acts(game, (*acts[: len(acts) - replaces], act))
        self._history.append((sheets, _end_of(sheets)))

    def _turn_cube(self, kind: Kind) -> None:
        self._write(Act(cube_cell(kind, self._after(CUBE_ACTIONS[kind])), self._state.actor))

    def roll(self, first: int, second: int) -> None:
        """Roll these dice. In an opening roll they are the left and the right player's, and the higher one starts."""
        dice, state = (whole_number(first, "a die"), whole_number(second, "a die")), self._state
        self._after(Roll(dice))
        self._write(Act(play_cell(dice, None), roller(state, dice, state.side)))

    def play(self, play: str, *, stood: bool = False) -> None:
        """Make a play, in any spelling; "" moves nothing. Against a closed board, "" needs no roll.

        With `stood`, an illegal play is recorded as one that stood at the table, and the game goes on from it.
        """
        if not isinstance(play, str):
            raise BgtoolsError(f"a play is text, such as '8/5 6/5', not {play!r}")
        state, hops = self._state, parse_play(play)
        if not state.dice or state.result:
            self._history.append((self._sheets, self._after(Move(hops) if hops else Skip())))
            return
        advice = _SKIP_ADVICE if is_shut_out(state.board) else ""
        hops, is_illegal = typed_play(state.board, state.dice, hops, stood=switch(stood, "stood"), advice=advice)
        rolled = self._sheets.games[-1].acts[-1]
        self._write(rolled._replace(cell=play_cell(state.dice, hops), stood=is_illegal), replaces=True)

    def double(self) -> None:
        self._turn_cube(Kind.DOUBLE)

    def take(self) -> None:
        self._turn_cube(Kind.TAKE)

    def drop(self) -> None:
        self._turn_cube(Kind.DROP)

    def beaver(self) -> None:
        """Take and turn the cube again, which the doubler answers in turn. A raccoon is a second beaver."""
        self._turn_cube(Kind.BEAVER)

    def resign(self, level: str | int = "single", *, player: str | None = None) -> None:
        """Give up a "single" game, a "gammon" or a "backgammon" (1, 2 or 3). By default the player on turn does."""
        state = self._state
        if player is None and self.player is None and not self.finished:
            raise BgtoolsError("nobody is on turn before the opening roll; say who resigns, with player=")
        loser = state.actor if player is None else self._names.index(known_name(player, self._names))
        times = _LEVELS.get(level.lower(), 0) if isinstance(level, str) else whole_number(level, "the level")
        result = self._after(Resign(loser, times)).result
        assert result
        self._write(Act(word_cell(Kind.WIN, result.points), result.winner))

    def undo(self, steps: int = 1) -> None:
        """Take back the last calls, into earlier games if need be. A roll and its play are two."""
        steps, made = whole_number(steps, "the number of steps"), len(self._history) - 1
        if steps > made:
            raise BgtoolsError(f"0 to {made} steps can be undone, not {steps}" if made else "there is nothing to undo")
        del self._history[made + 1 - steps :]

    @property
    def position(self) -> Position:
        """The position now, with the left player at the bottom; once the match is over, its last one."""
        return Position._of(self._state, self._names)

    @property
    def finished(self) -> bool:
        """True once the match is won. A money session can always go on."""
        return self._state.result is not None

    @property
    def score(self) -> tuple[int, int]:
        """The left and the right player's points. Those beyond the match length count for nothing."""
        state = self._state
        if not state.result:
            return state.stakes.score
        left, right = state.result.added_to(state.stakes.score)
        return min(left, state.stakes.length), min(right, state.stakes.length)

    @property
    def player(self) -> str | None:
        """Who must act next: nobody before an opening roll, or once the match is over."""
        state = self._state
        return None if state.result or (state.is_opening and not state.dice) else self._names[state.actor]

    @property
    def match(self) -> Match:
        """All that is entered so far. Later calls leave it as it is."""
        record = resolved_record(audit_match(self._sheets.record()))
        return loads(write_matches([record], "json")[0])[0]

    def _awaited(self) -> str:
        state = self._state
        if self.player is None:
            return "finished" if self.finished else "before the opening roll"
        if state.dice:
            return f"{self.player!r} to play {state.dice[0]}{state.dice[1]}"
        return f"{self.player!r} to {'take or drop' if state.offered else 'roll'}"

    def __repr__(self) -> str:
        (left, right), score, length = self._names, self.score, self._state.stakes.length
        stakes = f"to {length}" if length else "for money"
        return f"<Recorder: {left!r} {score[LEFT]}-{score[RIGHT]} {right!r} {stakes}, {self._awaited()}>"

    def _repr_svg_(self) -> str:
        return self.position.svg()
