"""Reads a position from whatever a person types or pastes: an ID, a point list or a text diagram."""

import re
from contextlib import suppress

from bgtools.errors import NotationError
from bgtools.notation.diagram import MARKS, Names
from bgtools.notation.gnu_ids import to_gnu_id
from bgtools.notation.ids import holds_id, names_in, read_id
from bgtools.notation.point_lists import board_of, is_point_list, read_point_list
from bgtools.notation.xgid import check_possible
from bgtools.rules.board import BAR, HOME_TOP, OFF, Board, closed_points
from bgtools.rules.stakes import CENTRED, LEFT, RIGHT, Cube, Situation, Stakes

_EDGE = re.compile(r"\+((?:-{0,7}\d\d?+){12})-\+(.*)")
_ROW = re.compile(r"(?:([XO]{1,3}) )?\|(.{18})\|(...)\|(.{18})\|(?: ([XO]{1,3})\b)?(.*)")
_LABEL = re.compile(r"[XO](?: (.+))?: score (\d{1,6})|[XO]: (.+?)(?: \(Cube: (\d{1,5})\))?")  # ours, or GNU's
_SIGNATURE = re.compile(r"GNU Backgammon +Position ID|-\+  O.{0,200}: score \d")
_ROWS = 11  # five for each half, and one between them


class _IllegibleError(NotationError):
    """A diagram that is incomplete or has lost its layout, for which an ID can make up."""


def _stack(slots: list[str], place: str) -> tuple[str, int]:
    """The mark and the height of a stack, given from its foot. A tall one ends in its height, for GNU in hex."""
    drawn = "".join(slot.strip() or " " for slot in slots).rstrip()
    if not (stack := re.fullmatch(r"(?:([XO])\1*([6-9A-F]|1[0-5])?)?", drawn)):
        raise NotationError(f"the diagram has {drawn!r} on {place}, which is no stack of X or of O")
    return stack[1] or "", int(stack[2], 16 if stack[2].isalpha() else 10) if stack[2] else len(drawn)


def _checkers(rows: list[re.Match[str]], labels: tuple[list[int], list[int]], side: int) -> dict[str, dict[int, int]]:
    """The counts of X and of O, each in its own numbering. The labels of the points are those of `side`."""
    counts: dict[str, dict[int, int]] = {"X": {}, "O": {}, "": {}}
    for half, numbers in zip((rows[:5], rows[:5:-1]), labels, strict=True):
        for column, label in enumerate(numbers):
            mark, count = _stack([(row[2] + row[4])[3 * column : 3 * column + 3] for row in half], f"point {label}")
            counts[mark][label if mark == MARKS[side] else BAR - label] = count
        on_bar = [row[3] for row in half if row[3].strip()]
        mark, count = _stack(sorted(on_bar, key=lambda slot: slot.strip() not in MARKS), "the bar")
        counts[mark][BAR] = counts[mark].get(BAR, 0) + count
    return counts


def _noted(pattern: str, notes: list[str]) -> str | None:
    """The first group of the first note that is written so."""
    return next((found[1] for note in notes if (found := re.fullmatch(pattern, note))), None)


def _situation(board: Board, side: int, notes: list[str]) -> tuple[Situation, Names]:
    """The situation of a diagram, from the lines beside it: O's at the top, X's at the bottom, the rest between."""
    names, score, cube = list(MARKS), [0, 0], Cube(int(_noted(r"(?:.* )?\(Cube: (\d{1,5})\)", notes[6:7]) or 1))
    for seat, own in ((LEFT, notes[-2:]), (RIGHT, notes[:2])):
        score[seat] = int(_noted(r"(\d{1,6}) points?", own) or 0)
        for label in filter(None, map(_LABEL.fullmatch, own)):
            names[seat], score[seat] = label[1] or label[3] or MARKS[seat], int(label[2] or score[seat])
            cube = Cube(int(label[4]), seat) if label[4] else cube
    if ours := re.fullmatch(r"Cube (\d{1,5}), (?:centred|owned by (.+))", notes[6]):
        owners = {None: None, names[RIGHT]: RIGHT, names[LEFT]: LEFT, "X": LEFT, "O": RIGHT}
        if ours[2] not in owners:
            raise NotationError(f"the diagram gives the cube to {ours[2]}, who is neither player")
        cube = Cube(int(ours[1]), owners[ours[2]])
    if _noted(r"(Cube offered at|A redouble to) \d+", notes):
        raise _IllegibleError("the diagram does not say all about the double in it; give its ID too")
    rules = " ".join(notes[5:7]).partition("owned by")[0]
    length = re.search(r"Match to (\d{1,6})|(\d{1,6}) points? match", rules)
    stakes = Stakes(
        int(length[1] or length[2]) if length else 0,
        (score[LEFT], score[RIGHT]),
        *(rule in rules for rule in ("Crawford game", "Jacoby", "beavers")),
    )
    dice = _noted(r"(?:Rolled|.+ to play) (\d\d)", notes)
    is_offered = bool(_noted(r".+ (doubles) to \d+", notes))
    situation = Situation(board, side, (int(dice[0]), int(dice[1])) if dice else None, cube, stakes, is_offered)
    return check_possible(situation), (names[LEFT], names[RIGHT])


def _read_diagram(text: str) -> tuple[Situation, Names]:
    """Ours or GNU Backgammon's, in which X sits at the bottom and the player on turn numbers the points."""
    lines = text.replace("\N{NO-BREAK SPACE}", " ").splitlines()
    edges = [(number, edge) for number, line in enumerate(lines) if (edge := _EDGE.search(line))]
    if len(edges) != 2 or edges[1][0] - edges[0][0] != _ROWS + 1:
        raise _IllegibleError(f"a diagram has {_ROWS} lines between its two numbered edges; give one whole diagram")
    (first, top), (last, bottom) = edges
    rows = [row for line in lines[first + 1 : last] if (row := _ROW.search(line))]
    if len(rows) != _ROWS:
        crooked = next(number for number in range(first + 1, last) if not _ROW.search(lines[number]))
        raise _IllegibleError(f"line {crooked + 1} of the diagram has lost its spacing")
    upper, lower = ([int(label) for label in re.findall(r"\d+", edge[1])] for edge in (top, bottom))
    if sorted(upper + lower) != list(range(1, BAR)):
        raise NotationError("the diagram does not number its points from 1 to 24")
    side, notes = LEFT if 1 in lower else RIGHT, [note.strip() for note in (top[2], *(r[6] for r in rows), bottom[2])]
    counts = _checkers(rows, (upper, lower), side)
    trays = "".join((row[1] or "") + (row[5] or "") for row in rows)
    for mark, own in (("X", notes[-2:]), ("O", notes[:2])):
        if any(notes) or trays:  # then it would also show the checkers that are off
            counts[mark][OFF] = int(_noted(r"\d+ pips?, (\d\d?) off", own) or trays.count(mark))
    mover, opponent = MARKS[side], MARKS[1 - side]
    return _situation(board_of(counts[mover], counts[opponent], (mover, opponent)), side, notes)


def _drawable(situation: Situation) -> str:
    """What every diagram shows of a position, whatever the seats."""
    return to_gnu_id(situation._replace(stakes=situation.stakes._replace(jacoby=False)).seated(LEFT))


def _read_copied(text: str) -> tuple[Situation, Names | None]:
    """A text with an ID. If it has a legible diagram of ours or GNU Backgammon's, that must agree, and adds names."""
    situation = read_id(text)
    if _SIGNATURE.search(text):
        with suppress(_IllegibleError):
            drawn, names = _read_diagram(text)
            if _drawable(drawn) != _drawable(situation):
                raise NotationError("the diagram and the ID show different positions; give only one of them")
            return situation, names if drawn.side == situation.side else (names[1], names[0])
    return situation, names_in(text, situation)


def holds_position(text: str) -> bool:
    return holds_id(text) or is_point_list(text) or bool(_EDGE.search(text))


def read_position(text: str) -> tuple[Situation, Names | None]:
    """The position, and the names of the bottom and the top player if the text has them."""
    if holds_id(text) or not holds_position(text):
        situation, names = _read_copied(text)
    elif _EDGE.search(text):
        situation, names = _read_diagram(text)
    else:
        situation, names = Situation(read_point_list(text), LEFT, None, CENTRED, Stakes()), None
    if all(side[BAR] and closed_points(side) == HOME_TOP for side in situation.board):
        raise NotationError("both players are on the bar against a closed board, which no game can reach")
    return situation, names
