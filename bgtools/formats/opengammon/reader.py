"""Reads OpenGammon's matches. gammonview's gvformat turns the binary form into the document that a .gva spells out."""

import datetime
import re
from collections.abc import Iterator

from bgtools.base import limits
from bgtools.errors import ReadError
from bgtools.formats.game_builder import GameBuilder, finished
from bgtools.formats.json.values import parsed, validated
from bgtools.formats.opengammon import schema
from bgtools.formats.opengammon.schema import Action
from bgtools.formats.tags import known_variant
from bgtools.formats.transcript.cells import word_cell
from bgtools.model.saved import SavedChances, SavedCube, SavedPlay, SavedRoll
from bgtools.model.written import Kind, Rules, WrittenMatch
from bgtools.rules.board import BAR, OFF, Board, from_signed
from bgtools.rules.plays import FACES, Hop, Hops
from bgtools.rules.stakes import LEFT, RIGHT, Cube, Result, seen_by

_VARIANTS: dict[int | str, str] = dict(enumerate(("Backgammon", "Nackgammon", "Hypergammon", "Longgammon")))
_HEADER, _SIZE_FIELD = 16, slice(12, 16)
_SIDES: dict[int | str | None, int] = {
    0: LEFT,
    1: RIGHT,
    "white": LEFT,
    "black": RIGHT,
}  # of a winner or of the cube's owner
_TURNS_OF_THE_CUBE: dict[int, Kind] = {
    Action.DOUBLE: Kind.DOUBLE,
    Action.BEAVER: Kind.BEAVER,
    Action.RACCOON: Kind.BEAVER,
}


def _side(ply: schema.Ply) -> int:
    return LEFT if ply.color else RIGHT


def _hops(steps: list[schema.DieMove], side: int) -> Hops:
    starts = [BAR - step.start if side == LEFT else step.start for step in steps]
    return tuple(Hop(start, max(start - step.pips, OFF)) for start, step in zip(starts, steps, strict=True))


def _board(points: list[int]) -> Board:
    white_bar, *from_the_rear, black_bar = points
    return from_signed(from_the_rear[::-1], abs(white_bar), abs(black_bar))


def _chances(evaluated: schema.Evaluated) -> SavedChances | None:
    if not (chances := evaluated.eval) or chances.win is None:
        return None
    return chances.win, chances.gammon_win, chances.bg_win, chances.gammon_loss, chances.bg_loss


def _plies(evaluated: schema.Evaluated) -> int | None:
    found = re.fullmatch("([0-9])ply", evaluated.eval_level or (evaluated.level and evaluated.level.preset) or "")
    return int(found[1]) if found else None


def _equity(value: float, decision: schema.Decision) -> float:
    """A figure of a decision as a normalised equity, whether or not it is given as winning chances."""
    lost, won = decision.emg_anchors or (-1, 1)
    if won <= lost:
        raise ValueError("a win is worth no more than a loss")
    return (2 * value - won - lost) / (won - lost)


def _change(value: float | None, decision: schema.Decision) -> float | None:
    """A difference between two such figures, as normalised equity."""
    return None if value is None else _equity(value, decision) - _equity(0, decision)


class _GameReader(GameBuilder):
    def __init__(self, match: WrittenMatch, score: tuple[int, int], game: schema.Game, fields: schema.Match) -> None:
        super().__init__(match, score, game.is_crawford)
        self.fields = fields

    def is_readable(self, decision: schema.Decision) -> bool:
        """False for winning chances that come without their scale."""
        currency = self.fields.analysis_info and self.fields.analysis_info.currency
        return bool(decision.emg_anchors or not self.fields.match_length) or currency != "cubeful_match"

    def store_decision(self, cube: schema.Decision | None, answer: schema.Decision | None = None) -> None:
        if not cube or cube.no_double_equity is None or cube.double_take_equity is None or not self.is_readable(cube):
            return
        if cube.double_pass_equity:
            equities = _equity(cube.no_double_equity, cube), _equity(cube.double_take_equity, cube)
            passed = 1.0 if cube.emg_anchors else cube.double_pass_equity
            stored = SavedCube(*equities, passed, chances=_chances(cube), plies=_plies(cube), counted=cube.decision)
            self.store_cube(stored._replace(answer_counted=answer.decision if answer else None))

    def store_analysis(self, analysis: schema.Analysis, side: int) -> None:
        self.store_decision(analysis.missed_double or analysis.cube_decision)
        if not self.is_readable(analysis):
            return
        candidates = [
            SavedPlay(after, _equity(play.equity, analysis), _chances(play), _plies(play))
            for play in analysis.alternatives
            if (after := self.after(_hops(play.move, side), side))
        ]
        luck = _change((analysis.roll or analysis).luck, analysis)
        self.store_roll(SavedRoll(luck, candidates, _change(analysis.equity_loss, analysis), analysis.decision))

    def read_roll(self, ply: schema.Ply) -> None:
        if ply.d1 is None or ply.d2 is None:
            raise ValueError("a roll has no dice")
        side, dice = _side(ply), (ply.d1, ply.d2)
        if self.fields.ogxm and ply.action_id == Action.SET_POSITION:
            side = 1 - side  # the reference codec names the player who is on turn afterwards
        if ply.analysis:
            self.store_analysis(ply.analysis, side)
        if ply.set_position and ply.d1 in FACES and ply.d2 in FACES:
            self.play_to(dice, seen_by(_board(ply.set_position), side), side)
        else:
            self.play(dice, _hops(ply.moves or [], side), side)

    def read_ply(self, ply: schema.Ply, following: schema.Ply) -> None:
        action = ply.action_id
        if ply.color is None and (action <= Action.DROP or action in _TURNS_OF_THE_CUBE):
            raise ValueError("an action is neither player's")
        if action < Action.DOUBLE or (action == Action.SET_POSITION and ply.d1):
            self.read_roll(ply)
        elif action in _TURNS_OF_THE_CUBE:
            if action == Action.DOUBLE:
                self.store_decision(ply.analysis, following.analysis)
            self.turn_cube(_TURNS_OF_THE_CUBE[action], _side(ply))
        elif action in (Action.TAKE, Action.DROP):
            self.answer(action == Action.TAKE, _side(ply))
        elif action == Action.SET_POSITION and ply.set_position:
            self.set_up(_board(ply.set_position), self.cube, _side(following))
        elif action == Action.SET_CUBE:
            self.set_up(self.board, Cube(ply.cube_value or 1, _SIDES.get(ply.cube_owner)), _side(following))
        elif action > Action.SKIP:
            raise ValueError(f"action {action} is of no known kind")
        # The rest mark a skipped turn or the game's end, which the board and the result account for.

    def read(self, game: schema.Game) -> Result | None:
        board = _board(game.initial_board) if game.initial_board else self.board
        cube = Cube((game.initial_cube_value or 1) << (game.auto_doubles or 0), _SIDES.get(game.initial_cube_owner))
        if game.auto_doubles and not game.initial_cube_value:  # as in a transcript, they are left to the audit
            self.cube = cube
        if (board, cube) != (self.board, self.cube):
            self.set_up(board, cube, _side(game.plies[0]) if game.plies else LEFT)
        for ply, following in zip(game.plies, game.plies[1:] + game.plies[-1:], strict=True):
            self.read_ply(ply, following)
        is_settled = any(ply.action_id == Action.SETTLE or ply.settle_value is not None for ply in game.plies)
        if game.winner not in _SIDES or not game.points_won:
            if is_settled:
                self.match.remarks.append((0, f"game {self.game.number} was settled, and counts as unfinished"))
            return None
        if any(ply.action_id == Action.RESIGN for ply in game.plies):
            self.add(word_cell(Kind.LOSE), 1 - _SIDES[game.winner])
        (self.settle if is_settled else self.win)(game.points_won, _SIDES[game.winner])
        return Result(_SIDES[game.winner], game.points_won)


def _match_header(fields: schema.Match) -> WrittenMatch:
    length, variant = fields.match_length, _VARIANTS.get(fields.variant or 0, str(fields.variant))
    rules = Rules(length, known_variant(variant), fields.crawford or not length)
    if 0 < (fields.cube_limit or 0) <= limits.POINTS:
        rules.cube_limit = fields.cube_limit or 0
    if not length:
        rules.jacoby, rules.beavers, rules.automatic_doubles = fields.jacoby, fields.beaver, bool(fields.auto_doubles)
    tags = {"Event": fields.event or "", "Site": fields.site or ""}
    if fields.timestamp:
        when = datetime.datetime.fromtimestamp(fields.timestamp, datetime.UTC)
        tags |= {"EventDate": f"{when:%Y.%m.%d}", "EventTime": f"{when:%H.%M}"}
    return WrittenMatch((fields.player_white, fields.player_black), rules, [], tags)


def _read_document(document: object) -> WrittenMatch:
    fields = validated(document, schema.Match, "the OpenGammon match")
    match, score = _match_header(fields), fields.score_start or (fields.white_score_start, fields.black_score_start)
    for number, game in enumerate(fields.games, 1):
        try:
            if max(score) > limits.POINTS:
                raise ValueError("the score is impossible")
            result = _GameReader(match, score, game, fields).read(game)
        except ValueError as error:
            raise ReadError(f"game {number}: a damaged OpenGammon file: {error}") from None
        score = result.added_to(score) if result else score
    model = fields.analysis_info and fields.analysis_info.model_id
    return finished(match, f"OpenGammon ({model})" if model else "OpenGammon")


def read_gva(text: str) -> list[WrittenMatch]:
    return [_read_document(parsed(text))]


def _files_in(stream: bytes) -> Iterator[bytes]:
    """Each OGXM file of a stream, in which they stand back to back."""
    start = 0
    while size := int.from_bytes(stream[start : start + _HEADER][_SIZE_FIELD], "little"):
        if not stream.startswith(b"OGXM", start + size):
            break
        yield stream[start : start + size]
        start += size
    yield stream[start:]


def read_gvab(data: bytes) -> list[WrittenMatch]:
    import gvformat

    matches: list[WrittenMatch] = []
    for file in _files_in(data):
        try:
            matches.append(_read_document(gvformat.read_gvab(file)))
        except gvformat.GvabError as error:  # its words are for programmers
            where = f"match {len(matches) + 1}: " if matches else ""
            cause = f"a truncated or damaged OpenGammon file of {len(file):,} bytes; export it again"
            raise ReadError(where + cause) from error
    return matches
