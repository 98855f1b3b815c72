"""Resolves hops as a player writes them into the legal plays they can mean.

Most written plays are confirmed by walking them once, die by die; only the rest need every legal play generated.
"""

from functools import lru_cache

from bgtools.rules.board import BAR, HOME_TOP, OFF, Board, has_finished, rearmost
from bgtools.rules.plays import Dice, Hop, Hops, can_play, dice_to_play, legal_plays, move_as_written
from bgtools.rules.value import Value


class Route(Value, frozen=True):
    """One way to share the dice among written hops."""

    steps: tuple[tuple[int, int, int], ...]  # (start, end, die), rearmost first
    spare: tuple[int, ...]  # the dice left over


def _share_dice(spans: tuple[tuple[int, int], ...], dice: tuple[int, ...]) -> list[Route]:
    if not spans:
        return [Route((), dice)]
    (start, end), rest = spans[0], spans[1:]
    found = []
    for index, die in enumerate(dice):
        stop = max(start - die, OFF)
        if stop < end or die in dice[:index]:
            continue
        remaining = rest if stop == end else ((stop, end), *rest)
        for route in _share_dice(remaining, dice[:index] + dice[index + 1 :]):
            found.append(Route(((start, stop, die), *route.steps), route.spare))
    return found


@lru_cache(maxsize=2048)
def _as_step(hop: Hop) -> tuple[int, int, int]:
    return hop.start, hop.end, hop.start - hop.end


@lru_cache(maxsize=16_384)
def _routes_for(steps: tuple[tuple[int, int, int], ...], thrown: tuple[int, ...]) -> tuple[Route, ...]:
    if len(steps) == len(thrown) and sorted([pips for _, end, pips in steps if end != OFF]) == sorted(thrown):
        return (Route(steps, ()),)  # a hop for each die, as most plays are written
    if any(pips <= 0 for _, _, pips in steps):
        return ()
    routes = _share_dice(tuple((start, end) for start, end, _ in steps), thrown)
    return tuple(Route(tuple(sorted(route.steps, reverse=True)), route.spare) for route in routes)


def plan_routes(dice: Dice, hops: Hops) -> tuple[Route, ...]:
    """Every way the dice can make these hops on some board. Empty if the pips do not fit the roll."""
    # Plays that differ only in their order or their hits share one plan.
    return _routes_for(tuple(sorted(map(_as_step, hops), reverse=True)), dice_to_play(dice))


def walk(board: Board, routes: tuple[Route, ...]) -> Board | None:
    """The result of a play that is plainly legal and can mean only one thing. None is no verdict: ask `readings`."""
    for route in routes:
        steps, spare = route.steps, route.spare
        mover, opponent = bytearray(board.mover), board.opponent
        for start, end, die in steps:
            if not mover[start] or (mover[BAR] and start != BAR):
                break
            if end:
                blockers = opponent[BAR - end]
                if blockers > 1:
                    break
                if blockers:
                    if len(routes) > 1 and len(steps) == 2 and steps[0][1] == end == steps[1][0]:
                        return None  # a hit on the way, which the other route may avoid
                    struck = bytearray(opponent)
                    struck[BAR - end] = 0
                    struck[BAR] += 1
                    opponent = bytes(struck)
            elif rearmost(mover) > (HOME_TOP if start == die else start):
                break
            mover[start] -= 1
            mover[end] += 1
        else:
            after = Board(bytes(mover), opponent)
            if not spare or has_finished(mover):
                return after
            # With equal dice, or checkers still on the bar, no other order could have used more of the roll.
            order_is_moot = not steps or spare[0] == steps[0][2] or board.mover[BAR] > 1
            if order_is_moot and not can_play(after, spare[0]) and not can_play(after, spare[-1]):
                return after
    return None


def _by_either_route(board: Board, dice: Dice, hops: Hops) -> list[Board]:
    """The results of one checker using both dice, found without generating the other plays."""
    routes = plan_routes(dice, hops) if len(hops) == 1 and hops[0].end and dice[0] != dice[1] else ()
    results = (walk(board, (route,)) for route in routes[::-1] if not route.spare)
    return list(dict.fromkeys(filter(None, results)))


def _may_use_up(dice: Dice, after: Board, hops: Hops) -> bool:
    """A quick test that every legal play passes and few others do, which spares generating the plays."""
    moved, whole = sum(start - end for start, end, _ in hops), sum(dice_to_play(dice))
    if any(end == OFF for _, end, _ in hops):
        return moved <= whole and rearmost(after.mover) <= HOME_TOP
    if moved >= whole:
        return moved == whole
    if dice[0] == dice[1]:
        return moved % dice[0] == 0 and not can_play(after, dice[0])
    return moved in dice and not can_play(after, whole - moved)


def readings(board: Board, dice: Dice, hops: Hops) -> list[Board]:
    """The legal results that the written hops can mean, likeliest first. Empty if the play is illegal.

    `24/13` hits on the way only where it is starred or has no other route.
    """
    if not hops:
        return [] if can_play(board, dice[0]) or can_play(board, dice[1]) else [board]
    literal = move_as_written(board, hops)
    if literal is None or any(hop.start <= hop.end for hop in hops) or (board.mover[BAR] and max(hops).start != BAR):
        return []
    if not _may_use_up(dice, literal, hops):
        return []
    if len(hops) >= len(dice_to_play(dice)):
        return [literal] if literal in legal_plays(board, dice) else []
    legal = _by_either_route(board, dice, hops) or legal_plays(board, dice)
    fitting = [
        after
        for after in legal
        if after.mover == literal.mover and all(map(int.__le__, after.opponent[:BAR], literal.opponent))
    ]
    star_wants_a_hit = any(hop.hit and board.opponent[BAR - hop.end] != 1 for hop in hops)
    return sorted(fitting, key=lambda after: after.opponent[BAR], reverse=star_wants_a_hit)


def result_of(board: Board, dice: Dice, hops: Hops) -> Board | None:
    """The likeliest board that the written hops lead to; None if the play is illegal."""
    return walk(board, plan_routes(dice, hops)) or next(iter(readings(board, dice, hops)), None)


@lru_cache(maxsize=16_384)
def _as_hops(steps: tuple[tuple[int, int, int], ...], blots: frozenset[int]) -> Hops:
    ends = [end for _, end, _ in steps]
    return tuple(Hop(start, end, end in blots and end not in ends[:n]) for n, (start, end, _) in enumerate(steps))


def hops_between(before: Board, after: Board, routes: tuple[Route, ...]) -> Hops | None:
    """The hops, one per die and with their hits, of the route that leads to `after`."""
    theirs = before.opponent
    for route in routes if len(routes) == 1 else sorted(routes, key=lambda route: len(route.spare)):
        steps = route.steps
        if len(routes) == 1 or walk(before, (Route(steps, ()),)) == after:
            hit = () if theirs == after.opponent else [end for _, end, _ in steps if end and theirs[BAR - end] == 1]
            return _as_hops(steps, frozenset(hit))
    return None
