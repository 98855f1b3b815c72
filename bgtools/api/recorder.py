"""Enters a match move by move."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import groupby

from bgtools.api.match import Match
from bgtools.api.matches import loads
from bgtools.api.position import Position
from bgtools.audit.match import audit_match
from bgtools.audit.resolved import resolved_record
from bgtools.audit.typed_plays import hop_for_each_die
from bgtools.base import limits
from bgtools.base.dates import parse_date
from bgtools.base.names import canonical_name, known_name
from bgtools.errors import BgtoolsError, NotationError, switch, whole_number
from bgtools.formats.recording import Played, first_stakes, written_game
from bgtools.formats.tags import RULE_TAGS, known_variant, read_tag
from bgtools.formats.writing import write_matches
from bgtools.model.written import Rules, WrittenMatch
from bgtools.notation.plays import parse_play
from bgtools.rules.board import VARIANT_STARTS
from bgtools.rules.game import (
    Action,
    Beaver,
    Double,
    Drop,
    Move,
    Resign,
    Roll,
    Rule,
    Skip,
    Take,
    new_game,
    next_stakes,
    step,
)
from bgtools.rules.plays import is_shut_out
from bgtools.rules.stakes import BACKGAMMON, GAMMON, LEFT, RIGHT, SINGLE, Situation, Stakes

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
    """Under the names that transcripts use."""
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


def _may_outgrow_a_file(state: Situation) -> bool:
    cube = 2 * state.cube.value if state.offered else state.cube.value
    banked = 0 if state.stakes.length else max(state.stakes.score)
    return banked + BACKGAMMON * cube > limits.POINTS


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
        self._names = checked_names(players)
        self._rules = checked_rules(length, variant, crawford=crawford, jacoby=jacoby, beavers=beavers)
        named = {name: value for name, value in {"Event": event, "EventDate": date}.items() if value is not None}
        self._tags = checked_tags(tags or {}) | checked_tags(named)
        self._course: tuple[Played, ...] = ()  # everything else follows from it

    def _new_game(self, stakes: Stakes) -> Situation:
        return new_game(stakes, VARIANT_STARTS[self._rules.variant])

    @property
    def _state(self) -> Situation:
        """It has a result only when the match is over."""
        if not self._course:
            return self._new_game(first_stakes(self._rules))
        state = self._course[-1].after
        following = state.result and next_stakes(state.stakes, state.result)
        return self._new_game(following) if following else state

    def _record(self, action: Action, before: Situation | None = None) -> None:
        before = before or self._state
        after = step(before, action)
        if after is Rule.GAME_OVER:
            raise BgtoolsError("the match is over")
        if isinstance(after, Rule):
            raise NotationError(after.value)
        if after.offered and _may_outgrow_a_file(after):
            raise BgtoolsError(f"this cube could take the score past {limits.POINTS}, the limit")
        self._course += (Played(before, action, after),)

    def roll(self, first: int, second: int) -> None:
        """Opening a game, these are the left and the right player's dice, and the higher one starts."""
        dice, state = (whole_number(first, "a die"), whole_number(second, "a die")), self._state
        if state.is_opening:
            state = state._replace(side=LEFT if first > second else RIGHT)
        self._record(Roll(dice), state)

    def play(self, play: str) -> None:
        """In any spelling, with "" for a roll that cannot be played. Against a closed board, "" needs no roll."""
        if not isinstance(play, str):
            raise BgtoolsError(f"a play is text, such as '8/5 6/5', not {play!r}")
        state, hops = self._state, parse_play(play)
        if state.dice and not state.result:
            advice = _SKIP_ADVICE if is_shut_out(state.board) else ""
            hops = hop_for_each_die(state.board, state.dice, hops, advice=advice)
        self._record(Move(hops) if hops or state.dice else Skip())

    def double(self) -> None:
        self._record(Double())

    def take(self) -> None:
        self._record(Take())

    def drop(self) -> None:
        self._record(Drop())

    def beaver(self) -> None:
        """Take and turn the cube again, which the doubler answers in turn. A raccoon is a second beaver."""
        self._record(Beaver())

    def resign(self, level: str | int = "single", *, player: str | None = None) -> None:
        """Give up a "single" game, a "gammon" or a "backgammon" (1, 2 or 3). By default the player on turn does."""
        state = self._state
        if player is None and self.player is None and not self.finished:
            raise BgtoolsError("nobody is on turn before the opening roll; say who resigns, with player=")
        loser = state.actor if player is None else self._names.index(known_name(player, self._names))
        times = _LEVELS.get(level.lower(), 0) if isinstance(level, str) else whole_number(level, "the level")
        self._record(Resign(loser, times))

    def undo(self, steps: int = 1) -> None:
        """Take back the last calls, into earlier games if need be. A roll and its play are two."""
        steps, made = whole_number(steps, "the number of steps"), len(self._course)
        if steps > made:
            raise BgtoolsError(f"0 to {made} steps can be undone, not {steps}" if made else "there is nothing to undo")
        self._course = self._course[: made - steps]

    @property
    def position(self) -> Position:
        """With the left player at the bottom. Once the match is over, where its last game ended."""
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
        return min(left, self._rules.length), min(right, self._rules.length)

    @property
    def player(self) -> str | None:
        """Who must act next: nobody before an opening roll, or once the match is over."""
        state = self._state
        return None if state.result or (state.is_opening and not state.dice) else self._names[state.actor]

    @property
    def match(self) -> Match:
        """All that is entered so far. Later calls leave it as it is."""
        by_game = groupby(self._course, lambda played: played.before.stakes)  # every game changes the score
        games = [written_game(number, stakes, list(course)) for number, (stakes, course) in enumerate(by_game, 1)]
        games = games or [written_game(1, self._state.stakes, ())]
        record = resolved_record(audit_match(WrittenMatch(self._names, self._rules, games, self._tags)))
        return loads(write_matches([record], "json")[0])[0]

    def _awaited(self) -> str:
        state = self._state
        if self.player is None:
            return "finished" if self.finished else "before the opening roll"
        if state.dice:
            return f"{self.player!r} to play {state.dice[0]}{state.dice[1]}"
        return f"{self.player!r} to {'take or drop' if state.offered else 'roll'}"

    def __repr__(self) -> str:
        (left, right), score, length = self._names, self.score, self._rules.length
        stakes = f"to {length}" if length else "for money"
        return f"<Recorder: {left!r} {score[LEFT]}-{score[RIGHT]} {right!r} {stakes}, {self._awaited()}>"

    def _repr_svg_(self) -> str:
        return self.position.svg()
