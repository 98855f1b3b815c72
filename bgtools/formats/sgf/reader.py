"""Reads GNU Backgammon's .sgf with sgf.lark."""

import re
from collections import Counter
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput

from bgtools.base import limits
from bgtools.base.resources import grammar
from bgtools.errors import NotAMatchError, ReadError
from bgtools.formats.decoding import split_lines
from bgtools.formats.sgf.evaluations import saved_cube, saved_luck, saved_play
from bgtools.formats.sgf.names import AS_WRITTEN, COLOURS, POINTS_AS_WRITTEN, TAGS, point
from bgtools.formats.tags import known_variant, rules_from_tags
from bgtools.formats.transcript.cells import play_cell, read_cell, setup_cell, word_cell
from bgtools.model.saved import SavedRoll
from bgtools.model.written import Cell, Entry, Kind, WrittenGame, WrittenMatch
from bgtools.rules.board import VARIANT_STARTS, Board, make_board
from bgtools.rules.plays import Hop, Hops, move_as_written
from bgtools.rules.stakes import CENTRED, LEFT, RIGHT, Cube, seen_by

_BACKGAMMON = "6"
_ESCAPE = re.compile(r"\\\r?\n|\\(.)", re.S)
_PLAY = re.compile(r"([0-9])([0-9])((?:[a-z]{2}){0,16})")
_RESULT = re.compile(r"([WB])\+([0-9]{1,4})")
_RESULTS_WITHOUT_POINTS = {"1-0": "W+0", "0-1": "B+0"}  # PlayStrategy's; the audit works out the points
_CANDIDATE = re.compile(r"((?:[a-z]{2}){0,4})\s(.*)", re.S)
_POINTS = re.compile(r"([a-z]):([a-z])|[a-z]*")
_RESIGNATION = re.compile(r"resign(?::([123]))?")
_ANSWERS = {"take": Kind.TAKE, "accept": Kind.TAKE, "drop": Kind.DROP, "reject": Kind.DROP}


class _Node(NamedTuple):
    values: dict[str, list[str]]
    line: int

    def first(self, name: str) -> str:
        return self.values.get(name, [""])[0].strip()


class _MainLine(Transformer[Token, Any]):
    start = list

    def property(self, tokens: list[Token]) -> tuple[Token, list[str]]:
        return tokens[0], [_ESCAPE.sub(r"\1", value[1:-1]) for value in tokens[1:]]

    def node(self, properties: list[tuple[Token, list[str]]]) -> _Node:
        line = properties[0][0].line if properties else 0
        return _Node({str(name): values for name, values in properties}, line or 0)

    def tree(self, parts: list[Any]) -> list[_Node]:
        first_variation: list[_Node] = next((part for part in parts if isinstance(part, list)), [])
        nodes = [part for part in parts if isinstance(part, _Node)] + first_variation
        if len(nodes) > limits.ENTRIES_PER_GAME:
            raise ReadError(
                f"line {nodes[0].line}: a game has more than {limits.ENTRIES_PER_GAME:,} entries, the limit"
            )
        return nodes


@cache
def _parser() -> Lark:
    return Lark(grammar("sgf.lark"), parser="lalr", transformer=_MainLine())


def _hops(letters: str, side: int) -> Hops:
    points = [point(letter, side) for letter in letters]
    return tuple(Hop(start, end) for start, end in zip(points[::2], points[1::2], strict=True))


def _letters(value: str) -> str:
    """The letter of each point that a value names: one, or a range such as `a:f`."""
    if not (found := _POINTS.fullmatch(value.strip())):
        raise ValueError("a point has no such name")
    if not found[1]:
        return found[0]
    first, last = sorted(map(ord, found.groups()))
    return "".join(map(chr, range(first, last + 1)))


def _whole(text: str, what: str, node: _Node) -> int:
    if not re.fullmatch("[0-9]{1,5}", text) or int(text) > limits.POINTS:
        raise ReadError(f"line {node.line}: {text[:20]!r} is no {what}")
    return int(text)


class _GameReader:
    def __init__(self, game: WrittenGame, match: WrittenMatch) -> None:
        self.game, self.is_match = game, bool(match.rules.length)
        # The board, seen by LEFT, is followed only as far as stored analysis and partial set-ups need it.
        self.board: Board | None = VARIANT_STARTS[match.rules.variant]
        self.cube, self.turn = CENTRED, LEFT
        self.resigned: int | None = None  # the level of a resignation that awaits its answer; 0 if not stated

    def last_is(self, kind: Kind) -> bool:
        return bool(self.game.entries) and self.game.entries[-1].cell.kind is kind

    def unplayed_roll(self, side: int) -> Entry | None:
        last = self.game.entries[-1] if self.last_is(Kind.ROLL) else None
        if last is None or last.side != side or last.cell.hops is not None:
            return None
        return None if last.cell.board or last.cell.garbled or last.cell.is_marked_illegal else last

    def add(self, cell: Cell, side: int, node: _Node) -> None:
        if cell.kind is Kind.ROLL and self.unplayed_roll(side):
            self.game.entries.pop()  # dice set by hand, and then played
        index = len(self.game.entries)
        self.store_cube(node, index)
        self.game.entries.append(Entry(cell, side, node.line))
        if cell.kind is Kind.ROLL and ("A" in node.values or "LU" in node.values):
            self.game.saved_rolls[index] = self.saved_roll(node, side)

    def store_cube(self, node: _Node, index: int) -> None:
        if cube := saved_cube(node.first("DA"), in_mwc=self.is_match):
            self.game.saved_cubes[index] = cube

    def saved_roll(self, node: _Node, side: int) -> SavedRoll:
        stored = SavedRoll(saved_luck(node.first("LU")))
        for found in filter(None, map(_CANDIDATE.match, node.values.get("A", ()))):
            after = self.board and move_as_written(seen_by(self.board, side), _hops(found[1], side))
            if after and (play := saved_play(found[2], after)):
                stored.candidates.append(play)
        return stored

    def read_move(self, node: _Node, side: int) -> None:
        text = node.first(COLOURS[side])
        resigned, self.resigned = self.resigned, None
        if not text and not self.game.entries:
            self.turn = 1 - side  # PlayStrategy's way of saying that the other player starts
        elif offer := _RESIGNATION.fullmatch(text):
            self.resigned = int(offer[1] or 0)
        elif resigned is not None and text in _ANSWERS:
            if _ANSWERS[text] is Kind.TAKE:
                self.game.entries.append(Entry(word_cell(Kind.LOSE), 1 - side, node.line))
                self.add(word_cell(Kind.WIN, resigned * self.cube.value), side, node)
        elif play := _PLAY.fullmatch(text):
            hops = _hops(play[3], side)
            self.add(play_cell((int(play[1]), int(play[2])), hops), side, node)
            after = self.board and move_as_written(seen_by(self.board, side), hops)
            self.board, self.turn = after and seen_by(after, side), 1 - side
        elif text == "double":
            is_beaver = self.last_is(Kind.DOUBLE) or self.last_is(Kind.BEAVER)
            self.cube = Cube(min(2 * self.cube.value, limits.POINTS + 1), self.cube.owner if is_beaver else 1 - side)
            self.add(word_cell(Kind.BEAVER if is_beaver else Kind.DOUBLE, self.cube.value), side, node)
        else:
            self.add(word_cell(_ANSWERS[text]) if text in _ANSWERS else Cell(Kind.UNREADABLE, text), side, node)

    def read_board(self, node: _Node) -> Board:
        try:
            letters = ["".join(map(_letters, node.values.get(f"A{colour}", ()))) for colour in COLOURS]
            return make_board(*(Counter(point(letter, side) for letter in letters[side]) for side in (LEFT, RIGHT)))
        except ValueError as error:
            raise ReadError(f"line {node.line}: an impossible position: {error}") from None

    def read_setup(self, node: _Node) -> None:
        if "AW" in node.values or "AB" in node.values:
            self.board = self.read_board(node)
            # This is how GNU Backgammon records an illegal play: the dice, then the board with the opponent on turn.
            if (roll := self.unplayed_roll(1 - self.turn)) and roll.cell.dice:
                cell = play_cell(roll.cell.dice, None, seen_by(self.board, roll.side))
                self.game.entries[-1] = roll._replace(cell=cell)
                return
        if "CV" in node.values:
            self.cube = self.cube._replace(value=1 << max(_whole(node.first("CV"), "cube", node).bit_length() - 1, 0))
        if "CP" in node.values:
            self.cube = self.cube._replace(owner={"w": LEFT, "b": RIGHT}.get(node.first("CP")))
        if self.last_is(Kind.SETUP) or self.unplayed_roll(self.turn):
            self.game.entries.pop()
        if self.board:
            self.game.entries.append(Entry(setup_cell(self.board, self.cube), self.turn, node.line))

    def read_saved_hint(self, node: _Node) -> bool:
        """Keep the analysis of a last node that is only a hint: a double that nobody made, or the doubler's take."""
        side = next((side for side in (LEFT, RIGHT) if node.values.keys() == {COLOURS[side], "DA"}), None)
        if side is None:
            return False
        if node.first(COLOURS[side]) == "double":
            self.store_cube(node, len(self.game.entries))
        elif self.last_is(Kind.DOUBLE) and self.game.entries[-1].side == side:
            self.store_cube(node, len(self.game.entries) - 1)
        else:
            return False
        return True

    def read_node(self, node: _Node) -> None:
        if node.first("PL").upper() in tuple(COLOURS):
            self.turn = COLOURS.index(node.first("PL").upper())
        restates_cube = "GM" in node.values and node.first("CV") == "1"  # as PlayStrategy does in every header
        if node.values.keys() & {"AW", "AB", "CP"} or ("CV" in node.values and not restates_cube):
            self.read_setup(node)
        if dice := re.fullmatch("([0-9])([0-9])", node.first("DI")):
            self.add(play_cell((int(dice[1]), int(dice[2])), None), self.turn, node)
        for side in (LEFT, RIGHT):
            if COLOURS[side] in node.values:
                self.read_move(node, side)
            elif AS_WRITTEN[side] in node.values:
                self.add(read_cell(node.first(AS_WRITTEN[side])), side, node)
        self.game.add_comment(node.first("C"))


def _new_match(root: _Node, length: int) -> WrittenMatch:
    ruleset = root.first("RU").split(":")
    tags = {tag: root.first(name) for name, tag in TAGS.items() if root.first(name)}
    rules = rules_from_tags(length, tags if not length else {}, games=1)
    rules.variant = known_variant(next((rule for rule in ruleset if "gammon" in rule.lower()), root.first("SU")))
    # To GNU Backgammon a missing RU means no Crawford rule. In files of our own it means the usual rules.
    has_usual_rules = "RU" not in root.values and root.first("AP").startswith("bgtools")
    rules.crawford = "Crawford" in ruleset or "CrawfordGame" in ruleset or has_usual_rules or not length
    if "NoCube" in ruleset:
        rules.cube_limit = 1
    rules.jacoby = None if length else "Jacoby" in ruleset
    return WrittenMatch(
        (root.first("PW"), root.first("PB")), rules, [], tags, [root.first("GC")] if root.first("GC") else []
    )


def _add_game(matches: list[WrittenMatch], nodes: list[_Node]) -> None:
    root = nodes[0]
    if root.first("GM") != _BACKGAMMON:
        raise NotAMatchError("not a backgammon match: an SGF file of another game")
    stated = dict(value.partition(":")[::2] for value in root.values.get("MI", ()))
    length, index, left, right = (
        _whole(stated.get(k, "0").strip(), "number", root) for k in ("length", "game", "ws", "bs")
    )
    header, last = _new_match(root, length), matches[-1] if matches else None
    if not last or (last.names, last.rules.length) != (header.names, length) or index < (last.games[-1].number or 0):
        matches.append(header)
    game = WrittenGame(index + 1, (left, right), "CrawfordGame" in root.first("RU"), root.line, root.line)
    matches[-1].games.append(game)
    reader = _GameReader(game, matches[-1])
    result = _RESULT.match(_RESULTS_WITHOUT_POINTS.get(root.first("RE"), root.first("RE")))
    for node in nodes:
        if result or node is not nodes[-1] or not reader.read_saved_hint(node):
            reader.read_node(node)
    if result:
        if reader.last_is(Kind.WIN):  # an accepted resignation, which the result restates
            game.entries.pop()
        points = _whole(root.first(POINTS_AS_WRITTEN) or result[2], "number of points", root)
        game.entries.append(Entry(word_cell(Kind.WIN, points), COLOURS.index(result[1]), root.line))
    if game.saved_cubes or any(stored.candidates for stored in game.saved_rolls.values()):
        matches[-1].analysed_by = root.first("AP").replace(":", " ") or "GNU Backgammon"


def read_sgf(text: str) -> tuple[list[WrittenMatch], list[str]]:
    """The matches, and the lines that findings quote."""
    try:
        trees: list[list[_Node]] = _parser().parse(text.replace("\r\n", "\n").replace("\r", "\n"))  # type: ignore[assignment]
    except UnexpectedInput as error:
        problem = ReadError if "GM[6]" in text[:2000] else NotAMatchError
        raise problem(f"line {error.line}: a truncated or damaged SGF file") from None
    if len(trees) > limits.GAMES_PER_FILE:
        raise ReadError(f"it has more than {limits.GAMES_PER_FILE:,} games, the limit")
    matches: list[WrittenMatch] = []
    for nodes in trees:
        _add_game(matches, nodes)
    return matches, split_lines(text)
