"""A single position, and plays in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from bgtools.analysis.depths import DEFAULT_DEPTH, depth_named
from bgtools.analysis.hints import hint
from bgtools.analysis.rollouts.settings import RolloutOptions, settings_from
from bgtools.api.advice import Advice
from bgtools.api.board import Board
from bgtools.api.tabled import Rows, frame_of
from bgtools.audit.typed_plays import hop_for_each_die
from bgtools.base.parallel.progress import progress_bar
from bgtools.base.parallel.workers import Workers
from bgtools.base.printable import printable
from bgtools.base.saving import OverwriteGuard, PathLike
from bgtools.errors import NotationError, whole_number
from bgtools.formats.tags import known_variant
from bgtools.notation.conditions import SEATS, Conditions, CubeOwner, Seat, as_in_an_id, cube_owners, set_up
from bgtools.notation.diagram import MARKS, diagram
from bgtools.notation.gnu_ids import to_gnu_id
from bgtools.notation.ogid import to_ogid
from bgtools.notation.plays import long_form, parse_play, short_form
from bgtools.notation.point_lists import point_list
from bgtools.notation.positions import read_position
from bgtools.notation.words import describe
from bgtools.notation.xgid import to_xgid
from bgtools.render.boards.files import save_board
from bgtools.render.boards.layout import Shape, shapes
from bgtools.render.boards.svg import to_svg
from bgtools.rules.board import START, VARIANT_STARTS, pips
from bgtools.rules.board import Board as RulesBoard
from bgtools.rules.game import Action, Beaver, Double, Drop, Move, Roll, Rule, Take, new_game, step
from bgtools.rules.game_plans import OPENING_ROLLS, kind_of, plan_of
from bgtools.rules.plays import Dice, Hops, higher_first, legal_plays
from bgtools.rules.stakes import LEFT, Situation, Stakes
from bgtools.tables.hints import PositionRow
from bgtools.tables.rollouts import RolloutRow, rollout_rows

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from bgtools.api.explanation import Explanation
    from bgtools.editor.widget import PositionEditor


def spell_play(play: str) -> str:
    """The canonical short form of a play in any spelling: `25/22* 8/4 8/4` gives `bar/22* 8/4(2)`."""
    return short_form(parse_play(play))


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Position:
    """A position from a point list, a text diagram, or an XGID, GNU ID or OGID, alone or inside copied text.

    It never changes, prints as text and shows as a board in a notebook. `names` are those of the bottom and the top
    player, and the conditions are those of `at`. Points are numbered for the player on turn, who also comes first in
    every pair. An impossible board raises, and so does an action that the rules forbid, naming the rule.
    """

    _situation: Situation
    _names: tuple[str, str]
    _guard: OverwriteGuard

    def __init__(self, id: str, names: tuple[str, str] | None = None, **conditions: Unpack[Conditions]) -> None:
        situation, written_names = read_position(id)
        situation = set_up(situation, **conditions) if conditions else situation
        vars(self).update(vars(self._of(situation, names or written_names)))

    @classmethod
    def _of(
        cls, situation: Situation, names: tuple[str, str] | None = None, guard: OverwriteGuard | None = None
    ) -> "Position":
        position = cls.__new__(cls)
        vars(position).update(
            _situation=as_in_an_id(situation), _names=tuple(names or MARKS), _guard=guard or OverwriteGuard()
        )
        return position

    @classmethod
    def start(cls, variant: str = "backgammon", *, names: tuple[str, str] | None = None) -> "Position":
        """The starting position of "backgammon" or "nackgammon", for money, with the bottom player about to roll."""
        return cls._of(new_game(Stakes(), VARIANT_STARTS[known_variant(variant)]), names)

    @property
    def xgid(self) -> str:
        return to_xgid(self._situation)

    @property
    def gnu_id(self) -> str:
        """GNU Backgammon's Position ID and Match ID, joined by a colon."""
        return to_gnu_id(self._situation)

    @property
    def ogid(self) -> str | None:
        """OpenGammon's ID, with the bottom player as White. It cannot hold a cube above 64 or a pending beaver."""
        return to_ogid(self._situation)

    @property
    def point_list(self) -> str:
        """The checkers alone, such as "6:2 off:13 vs 5:1 off:14": the player on turn first, each in their numbering."""
        return point_list(self._situation.board)

    @property
    def turn(self) -> Seat:
        """Where the player on turn sits: "bottom" or "top"."""
        return SEATS[self._situation.side]

    @property
    def pips(self) -> tuple[int, int]:
        """The pip counts of the player on turn and of the opponent."""
        return pips(self._situation.board.mover), pips(self._situation.board.opponent)

    @property
    def kind(self) -> str:
        """The kind of game, such as "race" or "blitz". Only the starting position counts as "opening" here."""
        board = self._situation.board
        return kind_of(board, 1 if board == START else OPENING_ROLLS + 1)

    @property
    def plan(self) -> str:
        """The part that the player on turn has in it, such as "priming" or "primed"."""
        return plan_of(self._situation.board, self.kind)

    @property
    def board(self) -> Board:
        """The checkers, seen by the player on turn."""
        return Board._of(self._situation.board)

    @property
    def dice(self) -> Dice | None:
        """The dice to play, the higher first; None before the roll."""
        return self._situation.dice and higher_first(self._situation.dice)

    @property
    def player(self) -> str:
        """Who is on turn, which a doubler still is. Without names, "X" is at the bottom and "O" at the top."""
        return self._names[self._situation.side]

    @property
    def opponent(self) -> str:
        return self._names[1 - self._situation.side]

    @property
    def cube(self) -> int:
        """The cube's value; while a double awaits its answer, the value before."""
        return self._situation.cube.value

    @property
    def cube_owner(self) -> CubeOwner:
        """Who has the cube: "player" (on turn), "opponent" or "centred"."""
        return next(word for word, side in cube_owners(self._situation).items() if side == self._situation.cube.owner)

    @property
    def score(self) -> tuple[int, int]:
        """The points of the player on turn and of the opponent, when this game began."""
        return self._situation.seated(LEFT).stakes.score

    @property
    def length(self) -> int:
        """The length of the match; 0 for money play."""
        return self._situation.stakes.length

    @property
    def crawford(self) -> bool:
        return self._situation.stakes.crawford

    @property
    def jacoby(self) -> bool:
        return self._situation.stakes.jacoby

    @property
    def beavers(self) -> bool:
        return self._situation.stakes.beavers

    @property
    def can_double(self) -> bool:
        """True if the rules let the player on turn double now."""
        return not isinstance(step(self._situation, Double()), Rule)

    @property
    def is_doubled(self) -> bool:
        """True while a double awaits its answer."""
        return self._situation.offered

    @property
    def is_over(self) -> bool:
        return self._situation.result is not None

    @property
    def winner(self) -> str | None:
        """Who won the game, once it is over."""
        result = self._situation.result
        return self._names[result.winner] if result else None

    @property
    def points(self) -> int | None:
        """What the winner scores, once the game is over."""
        result = self._situation.result
        return result.points if result else None

    def row(self) -> Rows:
        """The table `positions`, of this position alone."""
        pips, opponent_pips = self.pips
        row = PositionRow(
            xgid=self.xgid, gnu_id=self.gnu_id, kind=self.kind, pips=pips, opponent_pips=opponent_pips, ogid=self.ogid
        )
        return Rows(row, [row])

    def at(self, **conditions: Unpack[Conditions]) -> "Position":
        """The same checkers with another turn, dice, score, length, cube, cube_owner, crawford, jacoby or beavers.

        `score` and `cube_owner` are seen by the player who then has the `turn`. A new score at which one player alone
        needs one point is the Crawford game, unless the cube is turned or `crawford=False` is given.
        """
        return self._of(set_up(self._situation, **conditions), self._names, self._guard)

    def _step(self, action: Action) -> "Position":
        following = step(self._situation, action)
        if isinstance(following, Rule):
            raise NotationError(following.value)
        return self._of(following, self._names, self._guard)

    def roll(self, first: int, second: int) -> "Position":
        """The position with these dice to play."""
        first, second = (whole_number(die, "a die", error=NotationError) for die in (first, second))
        return self._step(Roll(higher_first((first, second))))

    def double(self) -> "Position":
        """The position with the opponent to answer a double."""
        return self._step(Double())

    def take(self) -> "Position":
        """The position with the cube turned, and the doubler about to roll."""
        return self._step(Take())

    def drop(self) -> "Position":
        """The position with the game over, won by the doubler."""
        return self._step(Drop())

    def beaver(self) -> "Position":
        """The position with the double taken, and the cube turned once more by the taker, who keeps it."""
        return self._step(Beaver()).take()

    def _dice(self) -> Dice:
        if self._situation.dice is None:
            raise NotationError("this position has no dice to play")
        return self._situation.dice

    def play(self, play: str) -> "Play":
        """The legal play that any spelling names. An illegal one raises, naming the rule it breaks."""
        board, dice = self._situation.board, self._dice()
        if isinstance(play, Play) and (play._before._situation.board, play._before.dice) == (board, self.dice):
            return Play(self, play.hops)
        return Play(self, hop_for_each_die(board, dice, parse_play(play)))

    def legal_plays(self) -> list["Play"]:
        """A play for each position that the roll can lead to. A roll that cannot be played has the one play ""."""
        return [Play(self, hops) for hops in legal_plays(self._situation.board, self._dice()).values()]

    def spell(self, play: str, *, per_die: bool = False) -> str:
        """A legal play with its hits starred: in short form, or as one hop for each die."""
        return (long_form if per_die else short_form)(self.play(play).hops)

    def describe(self, play: str) -> str:
        """A legal play in words, such as "makes the bar point"."""
        return describe(self._situation.board, self.play(play).hops)

    def after(self, play: str) -> "Position":
        """The position with the opponent about to roll. An illegal play raises, naming the rule it breaks."""
        return self.play(play).after

    def _board_after(self, play: str) -> RulesBoard:
        """The board that a play leaves, still seen by the mover."""
        return self.after(play)._situation.board.flipped()

    def advice(self, depth: str = DEFAULT_DEPTH, *, play: str | None = None) -> Advice:
        """The best action, with the table of `hint`."""
        return Advice(hint(self._situation, depth_named(depth), None if play is None else self._board_after(play)))

    def hint(self, depth: str = DEFAULT_DEPTH, *, play: str | None = None) -> "pd.DataFrame":
        """The best plays, or the cube actions or answers, best first. Equities are the deciding player's.

        A `play` is priced as deeply as the best one, and marked in the column `played`.
        """
        return self.advice(depth, play=play).hints

    def explain(
        self, play: str | None = None, answer: str | None = None, *, depth: str = DEFAULT_DEPTH
    ) -> "Explanation":
        """Why the best action beats `play`, or else the next best.

        Without dice, `play` is a cube action. Of a double and its `answer`, the costlier is explained.
        """
        from bgtools.api.explanation import Explanation
        from bgtools.coach.explaining.priced import explain

        if answer and self.dice:
            raise NotationError("this position has dice to play, and no double to answer")
        played = self._board_after(play) if play and self.dice else None
        explained = explain(self._situation, depth_named(depth), played, [*filter(None, (play, answer))])
        return Explanation(self._situation, (self.player, self.opponent), explained, self._guard)

    def rollout(
        self,
        plays: str | Iterable[str] | None = None,
        *,
        played: str | None = None,
        cache: bool = True,
        progress: bool = True,
        jobs: int | None = None,
        scheduler: str | None = None,
        **options: Unpack[RolloutOptions],
    ) -> "pd.DataFrame":
        """Play out these plays, or the likeliest, or the cube actions or answers; best first, with standard errors.

        The options are `trials`, `seed`, `depth`, `truncate` (after so many rolls) and `stop` (once the best is clear).
        Trials are rounded up to a multiple of 36. Without them, up to 1,296 are played, and `stop` is on.
        The play `played` joins the likeliest, and is marked.
        """
        from bgtools.analysis.rollouts.running import Rollouts, spelling
        from bgtools.coach.explaining.cubes import deciding_on

        chosen = () if plays is None else [plays] if isinstance(plays, str) else plays
        situation, settings = self._situation, settings_from(**options)
        if not self.dice:  # an action only chooses the decision, all of whose actions are rolled out
            situation, chosen = reduce(deciding_on, chosen, situation), ()
        names = [spelling(situation, self._board_after(play)) for play in chosen]
        made = spelling(situation, self._board_after(played)) if played and self.dice else None
        with Workers(jobs, scheduler).start() as executor, progress_bar("Rolling out", 1, wanted=progress) as advance:
            rollouts = Rollouts(settings, executor, use_cache=cache)
            rollout = rollouts.run(rollouts.decision(situation, names, made), advance)
        return frame_of(RolloutRow, rollout_rows(rollout, settings, made))

    def edit(self) -> "PositionEditor":
        """The editor as a notebook widget, whose `position` is the one on its board."""
        from bgtools.editor.widget import PositionEditor

        return PositionEditor(self)

    def _shapes(self, play: str | None) -> list[Shape]:
        hops = self.play(play).hops if play else ()
        return shapes(self._situation, self._names, hops)

    def svg(self, play: str | None = None) -> str:
        """The board, with arrows for `play`."""
        return to_svg(self._shapes(play), self.xgid)

    def draw(self, play: str | None = None, ax: "Axes | None" = None) -> "Axes":
        """The board on a matplotlib Axes."""
        from bgtools.render.boards.figure import draw_shapes

        return draw_shapes(self._shapes(play), ax)

    def save(self, path: PathLike, play: str | None = None) -> Path:
        """Write the board as SVG or PNG, whichever the extension names."""
        return save_board(self._guard.checked(path), self._shapes(play), self.xgid)

    def __str__(self) -> str:
        left, right = map(printable, self._names)
        return diagram(self._situation, (left, right))

    def __repr__(self) -> str:
        return f"Position({self.xgid!r})"

    def _repr_svg_(self) -> str:
        return self.svg()

    def __reduce__(self) -> tuple[Any, ...]:
        return Position._of, (self._situation, self._names)

    def _identity(self) -> object:
        """What equal positions share, which is neither the seats nor the order of the dice."""
        seated = self._situation.seated(LEFT)
        return to_xgid(seated._replace(dice=self.dice)), seated.redoubles, seated.result

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


class Play(str):
    """A legal play in one position. It is the text of its short form, and compares and hashes as that text does."""

    __slots__ = ("_before", "_hops")
    _before: Position
    _hops: Hops

    def __new__(cls, before: Position, hops: Hops) -> "Play":
        play = super().__new__(cls, short_form(hops))
        play._before, play._hops = before, hops
        return play

    @property
    def hops(self) -> Hops:
        """A (start, end, hit) for each die played, in the mover's numbering: the bar is 25, and off is 0."""
        return self._hops

    @property
    def hits(self) -> tuple[int, ...]:
        """The points on which it hits, in the mover's numbering."""
        return tuple(hop.end for hop in self._hops if hop.hit)

    @property
    def after(self) -> Position:
        """The position that it leads to, with the opponent on turn."""
        return self._before._step(Move(self._hops))

    def _repr_svg_(self) -> str:
        return self._before.svg(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Play, (self._before, self._hops)
