"""Writes .sgf as GNU Backgammon reads it."""

from collections.abc import Iterator

from bgtools.base.version import __version__
from bgtools.formats.sgf.names import AS_WRITTEN, COLOURS, POINTS_AS_WRITTEN, TAGS, letter
from bgtools.formats.tags import RULE_TAGS, is_from_galaxy
from bgtools.model.written import Entry, Kind, WrittenGame, WrittenMatch
from bgtools.rules.board import BAR, Board
from bgtools.rules.stakes import LEFT, RIGHT, seen_by

_WORDS = {Kind.DOUBLE: "double", Kind.BEAVER: "double", Kind.TAKE: "take", Kind.DROP: "drop"}
_MOST_HOPS = 4
_USUAL_CUBE_LIMITS = (0, 1, 1024)


def _property(name: str, value: str | None) -> str:
    escaped = (value or "").replace("\\", "\\\\").replace("]", "\\]")
    return f"{name}[{escaped}]" if value else ""


def _board(board: Board, turn: int) -> str:
    """The properties that set up a board, which is seen by LEFT, with the side `turn` to play."""
    stones = (
        "".join(f"[{letter(point, side)}]" * board[side][point] for point in range(1, BAR + 1))
        for side in (LEFT, RIGHT)
    )
    placed = "".join(f"A{colour}{points}" for colour, points in zip(COLOURS, stones, strict=True) if points)
    return f"PL[{COLOURS[turn]}]AE[a:y]{placed}"


def _is_inexpressible(entry: Entry) -> bool:
    cell = entry.cell
    return cell.garbled or cell.kind in (Kind.NO_ROLL, Kind.UNREADABLE) or len(cell.hops or ()) > _MOST_HOPS


def _nodes(entry: Entry) -> list[str]:
    cell, side, colour = entry.cell, entry.side, COLOURS[entry.side]
    if _is_inexpressible(entry):
        return [_property(AS_WRITTEN[side], cell.text)]
    if cell.dice and cell.hops is not None:
        path = "".join(letter(start, side) + letter(end, side) for start, end, _ in cell.hops)
        return [f"{colour}[{cell.dice[0]}{cell.dice[1]}{path}]"]
    if cell.dice:
        thrown = f"PL[{colour}]DI[{cell.dice[0]}{cell.dice[1]}]"
        return [thrown, _board(seen_by(cell.board, side), 1 - side)] if cell.board else [thrown]
    if cell.board and cell.cube:
        owner = "c" if cell.cube.owner is None else COLOURS[cell.cube.owner].lower()
        return [_board(cell.board, side), f"CV[{cell.cube.value}]", f"CP[{owner}]"]
    return [f"{colour}[{_WORDS[cell.kind]}]"] if cell.kind in _WORDS else []


def _root(match: WrittenMatch, game: WrittenGame, index: int) -> str:
    rules, (left, right), date = match.rules, game.score or (0, 0), match.date
    ruleset = {
        "NoCube": rules.cube_limit == 1,
        "Crawford": rules.length and rules.crawford,
        "CrawfordGame": game.crawford,
        "Jacoby": rules.jacoby and not rules.length,
        "Nackgammon": rules.variant == "nackgammon",
    }
    result = next((entry for entry in reversed(game.entries) if entry.cell.kind is Kind.WIN), None)
    fields = {"PW": match.names[LEFT], "PB": match.names[RIGHT]}
    if not index:
        fields |= {name: match.tags.get(tag, "") for name, tag in TAGS.items()}
        fields |= {"DT": date.isoformat() if date else "", "GC": "\n".join(match.comments)}
    if result:
        points = f"{game.resigned}R" if game.resigned else result.cell.value
        fields["RE"] = f"{COLOURS[result.side]}+{points}"
        if game.resigned not in (0, result.cell.value):
            fields[POINTS_AS_WRITTEN] = str(result.cell.value)
    return (
        f"FF[4]GM[6]CA[UTF-8]AP[bgtools:{__version__}]"
        f"MI[length:{rules.length}][game:{(game.number or index + 1) - 1}][ws:{left}][bs:{right}]"
        f"RU[{':'.join(rule for rule, applies in ruleset.items() if applies)}]"
    ) + "".join(_property(name, value) for name, value in fields.items())


def _game_text(match: WrittenMatch, game: WrittenGame, index: int) -> str:
    nodes = [_root(match, game, index) + _property("C", game.comments.get(-1))]
    for position, entry in enumerate(game.entries):
        nodes += _nodes(entry)
        if comment := _property("C", game.comments.get(position)):
            nodes.append(comment if entry.cell.kind is Kind.WIN else nodes.pop() + comment)
    return "(;" + "\n;".join(nodes) + ")\n"


def write_sgf(matches: list[WrittenMatch]) -> str:
    return "".join(_game_text(match, game, index) for match in matches for index, game in enumerate(match.games))


def _cube_value_is_lost(game: WrittenGame) -> bool:
    offers = [entry.cell.value for entry in game.entries if entry.cell.kind in (Kind.DOUBLE, Kind.BEAVER)]
    has_setup = any(entry.cell.kind is Kind.SETUP for entry in game.entries)
    return not has_setup and any(value not in (0, 2 << turned) for turned, value in enumerate(offers))


def sgf_losses(matches: list[WrittenMatch]) -> Iterator[str]:
    for match in matches:
        kept = {*TAGS.values(), *RULE_TAGS, "Player 1", "Player 2"}
        if lost := [tag for tag, value in match.tags.items() if tag not in kept and value]:
            yield f"SGF has no place for the tags {', '.join(lost)}"
        if "EventDate" in match.tags and not match.date:
            yield "SGF has no place for a date that cannot be read"
        if match.rules.cube_limit not in _USUAL_CUBE_LIMITS or match.rules.beavers is not None:
            yield "SGF has no place for a cube limit or the beaver rule"
        if match.rules.points_cap and not is_from_galaxy(match.tags):
            yield "SGF has no place for a limit on a money game's points"
        if match.rules.automatic_doubles:
            yield "automatic doubles are not written, so the points of such games will not fit their cube"
        if any(_is_inexpressible(entry) for game in match.games for entry in game.entries):
            yield "cells that are no SGF move are kept in private properties, which only bgtools reads"
        if any(map(_cube_value_is_lost, match.games)):
            yield "SGF does not state the value of a double, so a wrong one is lost"
