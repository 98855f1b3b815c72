"""A play in words, with the points' traditional names."""

from collections import Counter

from bgtools.notation.plays import checker_paths
from bgtools.rules.board import BAR, HOME_TOP, OFF, Board
from bgtools.rules.plays import Hops, move_as_written

_NAMES = {1: "ace point", 2: "deuce point", 7: "bar point", 13: "midpoint", 20: "golden point"}
_THEIR_NAMES = {18: "opponent's bar point", 24: "opponent's ace point"}
_COUNTS = {1: "a checker", 2: "two checkers", 3: "three checkers", 4: "four checkers"}
_MIDPOINT = 13


def point_name(point: int) -> str:
    return "the " + (_NAMES | _THEIR_NAMES).get(point, f"{point} point")


def listed(phrases: list[str]) -> str:
    return phrases[0] if len(phrases) == 1 else f"{', '.join(phrases[:-1])} and {phrases[-1]}"


def _checkers(count: int) -> str:
    return _COUNTS.get(count, f"{count} checkers")


def _journey(before: Board, after: Board, start: int, end: int, count: int) -> str:
    who, there = _checkers(count), point_name(end)
    if start == BAR:
        return f"enters {who} on {there}" if end >= BAR - HOME_TOP else f"enters and brings {who} to {there}"
    is_blot = after.mover[end] == 1 and not before.opponent[BAR - end]
    if start > _MIDPOINT >= end:
        return f"{'runs' if start >= BAR - HOME_TOP else 'brings'} {who} from {point_name(start)} to {there}"
    if start == BAR - 1 and is_blot and before.mover[start] == 2 and after.mover[start] == 1:
        return f"splits the back checkers to {there}"
    if is_blot and 4 <= end <= 7 and any(after.opponent[BAR - end + 1 :]):
        return f"slots {there} from {point_name(start)}"
    if start == BAR - 1:
        return f"moves {who.replace('checker', 'back checker')} up to {there}"
    return f"moves {who} from {point_name(start)} to {there}"


def describe(board: Board, hops: Hops) -> str:
    """What a play does, such as `makes the bar point`. Points are the mover's."""
    after = move_as_written(board, hops)
    if not hops or after is None or any(hop.start <= hop.end for hop in hops):
        return "makes an impossible play" if hops else "cannot move"
    journeys = Counter((path[0], path[-1]) for path in checker_paths(hops))
    hits = [point for point in range(BAR - 1, OFF, -1) if board.opponent[BAR - point] > after.opponent[BAR - point]]
    in_contact = any(after.opponent[BAR - max(end for _, end in journeys) :]) or hits
    made = [
        end for end in dict.fromkeys(end for _, end in journeys) if end and board.mover[end] < 2 <= after.mover[end]
    ]
    made = made if in_contact else []
    phrases = [
        _journey(board, after, start, end, count)
        for (start, end), count in journeys.items()
        if end != OFF and (end not in made + hits or start == BAR)
    ]
    if pointed := [point_name(point) for point in hits if point in made]:
        phrases.append(f"points on the blot on {listed(pointed)}")
    if loose := [point_name(point) for point in hits if point not in made]:
        phrases.append(f"hits on {listed(loose)}")
    if quiet := [point_name(point) for point in made if point not in hits]:
        phrases.append(f"makes {listed(quiet)}")
    if borne_off := after.mover[OFF] - board.mover[OFF]:
        phrases.append(f"bears off {_checkers(borne_off)}")
    return listed(phrases) if len(phrases) < 2 or " and " not in "".join(phrases) else ", and ".join(phrases)
