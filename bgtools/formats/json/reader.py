"""Reads bgtools' own JSON."""

from dataclasses import replace

import msgspec

from bgtools.base import limits
from bgtools.errors import NotAMatchError, NotationError, ReadError
from bgtools.formats.json import schema
from bgtools.formats.json.schema import FORMAT, SIDES, VERSION
from bgtools.formats.json.values import parsed, validated
from bgtools.formats.tags import known_variant
from bgtools.formats.transcript.cells import play_cell, read_cell, setup_cell, word_cell
from bgtools.model.written import Cell, Entry, Kind, Rules, WrittenGame, WrittenMatch
from bgtools.notation.plays import parse_play
from bgtools.notation.xgid import parse_board
from bgtools.rules.stakes import Cube


def _cell(action: schema.ActionFields) -> Cell:
    match action:
        case schema.ActionFields(type="text", text=str(text)):
            return read_cell(text[: limits.LINE_CHARACTERS])
        case schema.ActionFields(type="roll", dice=tuple(dice), play=play, board=board):
            return play_cell(dice, None if play is None else parse_play(play), parse_board(board) if board else None)
        case schema.ActionFields(type="setup", board=str(board), value=value, owner=owner):
            return setup_cell(parse_board(board), Cube(value or 1, SIDES.index(owner) if owner else None))
        case _:
            return word_cell(Kind(action.type), action.value or 0)


def _game(fields: schema.GameFields, place: str) -> WrittenGame:
    game = WrittenGame(fields.number, fields.score, fields.crawford)
    game.add_comment(fields.comment or "")
    for index, action in enumerate(fields.actions):
        try:
            game.entries.append(Entry(_cell(action), SIDES.index(action.player)))
        except NotationError as error:
            raise ReadError(f"{place}.actions[{index}]: {error}") from None
        game.add_comment(action.comment or "")
    return game


def _match(fields: schema.MatchFields, place: str) -> WrittenMatch:
    stated = {rule: value for rule, value in msgspec.structs.asdict(fields.rules).items() if value is not None}
    rules = replace(Rules(**stated), variant=known_variant(fields.rules.variant or ""))
    games = [_game(game, f"{place}.games[{index}]") for index, game in enumerate(fields.games)]
    return WrittenMatch(fields.names, rules, games, fields.tags or {}, fields.comments or [])


def read_json(text: str) -> list[WrittenMatch]:
    if f'"{FORMAT}"' not in text:
        raise NotAMatchError("not a backgammon match: JSON, but not as `bgtools convert` writes it")
    value = parsed(text)
    if (version := validated(value, schema.Stamp).version) > VERSION:
        raise ReadError(f"it has format version {version}, from a newer bgtools; this one reads {VERSION}")
    matches = validated(value, schema.FileFields).matches
    if not matches:
        raise ReadError("the file holds no match")
    return [_match(match, f"matches[{index}]") for index, match in enumerate(matches)]
