"""A position as plain text, for terminals. LEFT is X, at the bottom; points carry the numbers of the side on turn."""

from bgtools.base.printable import counted
from bgtools.rules.board import BAR, OFF, pips
from bgtools.rules.stakes import LEFT, RIGHT, Situation, seen_by

Names = tuple[str, str]  # of the bottom and the top player

MARKS = ("X", "O")
_HEIGHT = 5
_TOP_ROW, _BOTTOM_ROW = range(13, 25), range(12, 0, -1)


def score_text(situation: Situation) -> str:
    stakes = situation.stakes
    if stakes.length:
        return f"Match to {stakes.length}, Crawford game" if stakes.crawford else f"Match to {stakes.length}"
    rules = {"Jacoby": stakes.jacoby, "beavers": stakes.beavers}
    return ", ".join(["Money play", *(rule for rule, applies in rules.items() if applies)])


def turn_text(situation: Situation, name: str) -> str:
    if situation.result:
        return "The game is over"
    if situation.offered:
        return f"{'A redouble' if situation.redoubles else f'{name} doubles'} to {2 * situation.cube.value}"
    return f"{name} to play {situation.dice[0]}{situation.dice[1]}" if situation.dice else f"{name} on roll"


def _slot(count: int, mark: str, level: int) -> str:
    if count <= level:
        return "   "
    return f"{count:2} " if level == _HEIGHT - 1 and count > _HEIGHT else f" {mark} "


def diagram(situation: Situation, names: Names = MARKS) -> str:
    sides = seen_by(situation.board, situation.side)

    def row(points: range, level: int, on_bar: int) -> str:
        slots = [
            _slot(sides[LEFT][point] or sides[RIGHT][BAR - point], MARKS[LEFT if sides[LEFT][point] else RIGHT], level)
            for point in points
        ]
        return f"|{''.join(slots[:6])}|{_slot(sides[on_bar][BAR], MARKS[on_bar], level)}|{''.join(slots[6:])}|"

    def edge(points: range) -> str:
        numbers = [f"{point if situation.side == LEFT else BAR - point:->2}-" for point in points]
        return f"+{''.join(numbers[:6])}-----{''.join(numbers[6:])}+"

    def player(side: int) -> list[str]:
        name = "" if names[side] == MARKS[side] else f" {names[side]}"
        return [
            f"{MARKS[side]}{name}: score {situation.stakes.score[side]}",
            counted(pips(sides[side]), "pip") + (f", {sides[side][OFF]} off" if sides[side][OFF] else ""),
        ]

    cube, called = situation.cube, MARKS if names[LEFT] == names[RIGHT] else names
    lines = [
        edge(_TOP_ROW),
        *(row(_TOP_ROW, level, LEFT) for level in range(_HEIGHT)),
        f"|{'':18}|BAR|{'':18}|",
        *(row(_BOTTOM_ROW, level, RIGHT) for level in reversed(range(_HEIGHT))),
        edge(_BOTTOM_ROW),
    ]
    beside = [
        *player(RIGHT),
        *[""] * 3,
        score_text(situation),
        f"Cube {cube.value}, " + ("centred" if cube.owner is None else f"owned by {called[cube.owner]}"),
        turn_text(situation, called[situation.side]),
        *[""] * 3,
        *player(LEFT),
    ]
    return "\n".join(f"{line}  {note}".rstrip() for line, note in zip(lines, beside, strict=True))
