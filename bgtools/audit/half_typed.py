"""A play that is still being typed or clicked, and the legal plays that it may become."""

import re
from contextlib import suppress

from bgtools.errors import NotationError
from bgtools.notation.plays import parse_play, point_text
from bgtools.rules.board import BAR, OFF, Board
from bgtools.rules.plays import Dice, Hop, Hops, legal_plays, move_as_written
from bgtools.rules.routes import plan_routes

_LONE_POINT = re.compile(r"(?i)(?<!\S)(bar|b|off|o|[0-9]+)/?(?!\S)")


def completions(board: Board, dice: Dice, moved: Hops) -> set[Board]:
    """What the legal plays leave that include these moves."""
    if not moved:
        return set(legal_plays(board, dice))
    reached: set[Board | None] = set()
    for route in plan_routes(dice, moved):
        boards = {move_as_written(board, [Hop(start, end) for start, end, _ in route.steps])}
        for die in route.spare:
            hops = [Hop(point, max(point - die, OFF)) for point in range(1, BAR + 1)]
            boards |= {move_as_written(one, [hop]) for one in boards if one for hop in hops if one.mover[hop.start]}
        reached |= boards
    return {after for after in legal_plays(board, dice) if after in reached}


def check_readable(text: str) -> None:
    """Raise if typed text holds anything but moves and lone points."""
    parse_play(_LONE_POINT.sub("", text))


def moves_and_points(text: str) -> tuple[Hops, set[str]]:
    """The whole moves in half-typed text, and the points that stand alone."""
    points = {
        point_text(int(p)) if p.isdigit() else "bar" if p[0] in "bB" else "off" for p in _LONE_POINT.findall(text)
    }
    moves = _LONE_POINT.sub("", text)
    with suppress(NotationError):
        return parse_play(moves), points
    with suppress(NotationError):
        return parse_play(moves.rstrip().rpartition(" ")[0]), points
    return (), points
