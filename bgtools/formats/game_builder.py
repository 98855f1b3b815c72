"""Writes down a game from a format that stores actions as data rather than as text."""

from dataclasses import replace

from bgtools.base import limits
from bgtools.errors import ReadError
from bgtools.formats.tags import rules_from_tags
from bgtools.formats.transcript.cells import play_cell, setup_cell, word_cell
from bgtools.model.saved import SavedCube, SavedRoll
from bgtools.model.written import Cell, Entry, Kind, WrittenGame, WrittenMatch
from bgtools.rules.board import VARIANT_STARTS, Board
from bgtools.rules.plays import Dice, Hops, legal_plays, move_as_written
from bgtools.rules.stakes import CENTRED, WIN_NAMES, Cube, seen_by


class GameBuilder:
    """Adds a game to `match`. It follows the board and the cube as written, and leaves judging them to the audit."""

    def __init__(self, match: WrittenMatch, score: tuple[int, int], crawford: bool | None) -> None:
        if len(match.games) >= limits.GAMES_PER_FILE:
            raise ReadError(f"it has more than {limits.GAMES_PER_FILE:,} games, the limit")
        self.match, self.game = match, WrittenGame(len(match.games) + 1, score, crawford)
        self.board, self.cube = VARIANT_STARTS[match.rules.variant], CENTRED  # seen by LEFT
        match.games.append(self.game)

    def add(self, cell: Cell, side: int) -> None:
        if len(self.game.entries) >= limits.ENTRIES_PER_GAME:
            raise ReadError(f"a game has more than {limits.ENTRIES_PER_GAME:,} entries, the limit")
        self.game.entries.append(Entry(cell, side))

    def store_roll(self, stored: SavedRoll) -> None:
        """Attach another program's verdict on a roll to the next entry."""
        if stored.luck is not None or stored.loss is not None or stored.candidates:
            self.game.saved_rolls[len(self.game.entries)] = stored

    def store_cube(self, stored: SavedCube | None) -> None:
        """Attach another program's cube equities to the next entry."""
        if stored:
            self.game.saved_cubes[len(self.game.entries)] = stored

    def set_up(self, board: Board, cube: Cube, side: int) -> None:
        """Add an edited position, whose board is seen by LEFT. Raises ValueError for a cube that cannot be."""
        if cube.value.bit_count() != 1:
            raise ValueError(f"a cube cannot show {cube.value}")
        self.board, self.cube = board, cube
        self.add(setup_cell(board, cube), side)

    def after(self, hops: Hops, side: int) -> Board | None:
        """The board that these hops would leave, seen by `side`; None if they cannot be made."""
        return move_as_written(seen_by(self.board, side), hops)

    def play(self, dice: Dice, hops: Hops, side: int) -> None:
        self.add(play_cell(dice, hops), side)
        if after := self.after(hops, side):
            self.board = seen_by(after, side)

    def play_to(self, dice: Dice, after: Board, side: int, written: Hops = ()) -> None:
        """Add a play known by the board that it left, seen by `side`. `written` spells it if it is illegal."""
        legal = legal_plays(seen_by(self.board, side), dice)
        if after in legal:
            self.add(play_cell(dice, legal[after]), side)
        else:
            self.add(play_cell(dice, written if self.after(written, side) == after else None, after), side)
        self.board = seen_by(after, side)

    def turn_cube(self, kind: Kind, side: int) -> None:
        """Add a double, or a beaver or raccoon, after which the cube stays with the player first doubled."""
        owner = 1 - side if kind is Kind.DOUBLE else self.cube.owner
        self.cube = Cube(min(2 * self.cube.value, limits.POINTS + 1), owner)
        self.add(word_cell(kind, self.cube.value), side)

    def answer(self, takes: bool, side: int) -> None:
        self.add(word_cell(Kind.TAKE if takes else Kind.DROP), side)

    def win(self, points: int, side: int) -> None:
        self.add(word_cell(Kind.WIN, points), side)

    def settle(self, points: int, side: int) -> None:
        """Note a settlement, and add it as the result if a resignation could score those points."""
        remark = f"game {self.game.number} was settled, with {points} to {self.match.names[side]}"
        if points in [level * self.cube.value for level in WIN_NAMES]:
            self.win(points, side)
        else:
            remark += "; no game can score that, so it counts as unfinished"
        self.match.remarks.append((0, remark))


def finished(match: WrittenMatch, analyser: str) -> WrittenMatch:
    """Once all games are in: says whose analysis it holds, and tells a site's money game from a match."""
    if not match.games:
        raise ReadError("the file holds no game")
    match.tags = {name: value for name, value in match.tags.items() if value}
    if any(game.saved_rolls or game.saved_cubes for game in match.games):
        match.analysed_by = analyser
    at_site = rules_from_tags(match.rules.length, match.tags, len(match.games))
    if at_site.points_cap:
        jacoby = at_site.jacoby if match.rules.length else match.rules.jacoby
        match.rules = replace(match.rules, length=0, crawford=True, jacoby=jacoby, points_cap=at_site.points_cap)
    return match
