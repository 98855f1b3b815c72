"""Reads BGBlitz's matches.

gvformat decodes the data. Its `convert_bgf` is not used: it tells doubles and dances only by their analysis, which a
file need not have, and gives an unfinished game a winner.
"""

from itertools import zip_longest

from bgtools.base import limits
from bgtools.errors import ReadError
from bgtools.formats.bgblitz import schema
from bgtools.formats.bgblitz.container import unpack
from bgtools.formats.bgblitz.evaluations import saved_cube, saved_play, saved_roll
from bgtools.formats.bgblitz.schema import GREEN, NO_DIE, Action
from bgtools.formats.game_builder import GameBuilder, finished
from bgtools.formats.json.values import validated
from bgtools.model.written import Kind, Rules, WrittenMatch
from bgtools.rules.board import BAR, OFF, VARIANT_STARTS, Board, from_signed
from bgtools.rules.plays import Dice, Hop, Hops
from bgtools.rules.stakes import LEFT, RIGHT, Cube

_LARGEST_DIGIT = 9


def _side(player: int) -> int:
    return LEFT if player == GREEN else RIGHT


def _hops(play: schema.Play) -> Hops:
    return tuple(Hop(start, max(end, OFF)) for start, end in zip(play.starts, play.ends, strict=True) if start > OFF)


def _board(start: schema.Start) -> Board:
    *from_the_rear, green_bar, red_bar = start.points[: BAR + 1]
    return from_signed(from_the_rear[::-1], abs(green_bar), abs(red_bar))


def _text(comment: object) -> str:
    return comment.strip() if isinstance(comment, str) else ""


class _GameReader(GameBuilder):
    def read_start(self, start: schema.Start, side: int) -> None:
        board, cube = _board(start), Cube(start.cube, _side(start.cube_owner) if start.cube_owner else None)
        if (board, cube) != (self.board, self.cube):
            self.set_up(board, cube, side)

    def read_roll(self, record: schema.Record, dice: Dice, hops: Hops) -> None:
        if not all(0 <= die <= _LARGEST_DIGIT for die in dice):
            raise ValueError("a roll has no dice")
        side = _side(record.player)
        plays = [saved_play(c.eq, self.after(_hops(c.move), side), c.ply) for c in record.move_analysis or ()]
        plays = plays or [saved_play(record.dancing_equity, self.after((), side), record.ply)]
        self.store_cube(saved_cube(record))
        self.store_roll(saved_roll(record, [play for play in plays if play]))
        self.play(dice, hops, side)

    def read_record(self, record: schema.Record, following: schema.Record | None) -> None:
        if record.green != NO_DIE:
            self.read_roll(record, (record.red, record.green), _hops(record))
        elif record.red == Action.DANCE:
            self.read_roll(record, (record.starts[0], record.ends[0]), ())
        elif record.red == Action.DOUBLE:
            is_beaver = bool(self.game.entries) and self.game.entries[-1].cell.kind in (Kind.DOUBLE, Kind.BEAVER)
            self.store_cube(saved_cube(record, following))
            self.turn_cube(Kind.BEAVER if is_beaver else Kind.DOUBLE, _side(record.player))
        elif record.red in (Action.TAKE, Action.DROP):
            self.answer(record.red == Action.TAKE, _side(record.player))
        # The rest are resignations and the game's end, for which the result accounts.
        self.game.add_comment(_text(record.comment))

    def read(self, game: schema.Game, score_after: tuple[int, int]) -> None:
        if game.initial:
            self.read_start(game.initial, _side(game.moves[0].player) if game.moves else LEFT)
        for record, following in zip_longest(game.moves, game.moves[1:]):
            self.read_record(record, following)
        gains = score_after[LEFT] - game.score_green, score_after[RIGHT] - game.score_red
        winners = [_side(last.player) for last in game.moves[-1:] if (last.green, last.red) == (NO_DIE, Action.WIN)]
        winners += [side for side in (LEFT, RIGHT) if gains[side] > 0]
        if winners:  # the last game may lack its points
            self.win(game.won_points or max(gains[winners[0]], 0), winners[0])


def _match_header(fields: schema.Match) -> WrittenMatch:
    rules = Rules(fields.matchlen, crawford=fields.use_crawford or not fields.matchlen)
    if not fields.use_cube:
        rules.cube_limit = 1
    elif 0 < fields.cube_limit <= limits.POINTS:
        rules.cube_limit = fields.cube_limit
    if not fields.matchlen:
        rules.jacoby, rules.beavers = fields.use_jacoby, fields.use_beaver
    if fields.games and (start := fields.games[0].initial):
        rules.variant = next((name for name, board in VARIANT_STARTS.items() if board == _board(start)), rules.variant)
    if fields.game_mode and rules.variant == "backgammon":
        raise ReadError(f"BGBlitz's variant {fields.game_mode} is not supported; only Backgammon and Nackgammon are")
    stated = {"Event": fields.event, "Round": fields.round, "Site": fields.site or fields.location}
    tags = {name: value or "" for name, value in (stated | {"EventDate": fields.date}).items()}
    comments = [comment] if (comment := _text(fields.comment)) else []
    return WrittenMatch((fields.name_green or "", fields.name_red or ""), rules, [], tags, comments)


def read_bgf(data: bytes) -> list[WrittenMatch]:
    try:
        fields = validated(unpack(data), schema.Match, "the BGBlitz match", strict=False)
        match = _match_header(fields)
        scores = [
            *((game.score_green, game.score_red) for game in fields.games),
            (fields.final_green, fields.final_red),
        ]
        for index, game in enumerate(fields.games):
            _GameReader(match, scores[index], game.is_crawford).read(game, scores[index + 1])
    except (ValueError, LookupError) as error:
        raise ReadError(f"a truncated or damaged BGBlitz file: {error}") from None
    return [finished(match, "BGBlitz")]
