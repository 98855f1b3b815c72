"""Turns filters into a query over `actions`. What a user typed reaches it only as a bound parameter."""

import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bgtools.base.names import canonical_name
from bgtools.coach.mistakes import CUBE_ERRORS, Mistake
from bgtools.dataset.selection import Selection
from bgtools.errors import BgtoolsError
from bgtools.notation.ids import read_id
from bgtools.notation.plays import dice_text
from bgtools.notation.xgid import board_text
from bgtools.rules.board import BAR, CHECKERS, pips
from bgtools.rules.game_plans import KINDS, PLANS, phase_of

Condition = tuple[str, list[Any]]  # SQL, and the values of its parameters

_CHOICES = {"kind": KINDS, "plan": PLANS, "mistake": tuple(Mistake), "type": ("checker", "cube"), "error": CUBE_ERRORS}
_BOARD = "substr(xgid, 6, 26)"
# The XGID of an answer to a double shows the doubler's side.
_HOLDS = """
    CASE WHEN play IN ('take', 'pass', 'beaver') THEN contains(?, substr(xgid, ?, 1))
    ELSE contains(?, substr(xgid, ?, 1)) END
"""
_IN_CRAWFORD_GAME = '((file, "match", game) IN (SELECT file, "match", game FROM games WHERE crawford))'
_CONDITION = re.compile(r"(o?)(bar|[0-9]{1,2})(>=|<=|=|>|<)([0-9]{1,2})")
_COMPARISONS = {">=": operator.ge, "<=": operator.le, "=": operator.eq, ">": operator.gt, "<": operator.lt}
_NEAREST_BY_DEFAULT = 20


class Filters(Selection, total=False):
    """All must hold. Scores and checkers are seen by the player who decides: `player`, against `opponent`."""

    score: str | None  # "3-1"
    away: str | None  # "2-4"
    crawford: bool | None  # the game is the Crawford game
    cube: int | None
    dice: str | None  # "65"
    kind: str | None
    phase: str | None
    plan: str | None
    mistake: str | None  # "missed hit"
    type: str | None  # "checker" or "cube"
    error: str | None  # "missed double"
    min_loss: float | None
    max_loss: float | None
    position: str | None  # an ID, or text that holds one; only the checkers are compared
    pattern: str | None  # "5>=2 o20>=2 obar=1"
    near: str | None
    limit: int | None


def filter_named(name: str) -> dict[str, Any]:
    """The filter for the decisions with this plan or this mistake."""
    if name not in (names := (*PLANS, *Mistake)):
        raise BgtoolsError(f"there is no plan or mistake {name!r}; choose from {', '.join(names)}")
    return {"plan" if name in PLANS else "mistake": name}


def selection_in(filters: Mapping[str, Any]) -> dict[str, Any]:
    """The filters that choose whole matches."""
    return {name: value for name, value in filters.items() if name in Selection.__annotations__ and value is not None}


def needs_analysis(filters: Mapping[str, Any]) -> bool:
    is_about_errors = any(filters.get(name) is not None for name in ("min_loss", "max_loss", "error", "mistake"))
    return is_about_errors or filters.get("type") == "cube"


def _pair(text: str, pattern: str, example: str) -> list[int]:
    if not (found := re.fullmatch(pattern, str(text).strip())):
        raise BgtoolsError(f"cannot read {text!r}; write it like {example}")
    return [int(found[1]), int(found[2])]


def _one_of(value: str, options: Sequence[str]) -> str:
    for option in options:
        if re.sub(r"\W", "", option) == re.sub(r"[\W_]", "", str(value).lower()):
            return option
    raise BgtoolsError(f"{value!r} is not one of: {', '.join(options)}")


def _pattern_conditions(pattern: str) -> Iterator[Condition]:
    """SQL for each word: `5>=2` is about the player's own 5 point, and `o5>=2` about the opponent's."""
    for word in pattern.replace(",", " ").lower().split():
        found = _CONDITION.fullmatch(word)
        point = found and (BAR if found[2] == "bar" else int(found[2]))
        if not found or not point or point > BAR:
            raise BgtoolsError(f"cannot read the pattern {word!r}; write conditions like 5>=2 o20>=2 bar=0 obar>0")
        own, other = ("`", "@") if found[1] else ("@", "`")
        counts = [n for n in range(CHECKERS + 1) if _COMPARISONS[found[3]](n, int(found[4]))]
        letters = "".join(chr(ord(own) + n) for n in counts if n)
        if 0 in counts:
            letters += "-" + "".join(chr(ord(other) + n) for n in range(1, CHECKERS + 1))
        index = BAR - point if found[1] else point
        yield _HOLDS, [letters.swapcase(), 6 + BAR - index, letters, 6 + index]


def _conditions(name: str, value: Any) -> Iterator[Condition]:
    match name:
        case "cube" if not isinstance(value, int) or value.bit_count() != 1:
            raise BgtoolsError(f"the cube is never at {value!r}")
        case "player":
            yield "player = ?", [canonical_name(value)]
        case "opponent":  # the selection has kept only their matches
            yield "player <> ?", [canonical_name(value)]
        case "crawford":
            yield f"{_IN_CRAWFORD_GAME} = ?", [bool(value)]
        case "phase":
            phase = _one_of(value, list(dict.fromkeys(map(phase_of, KINDS))))
            yield "list_contains(?, kind)", [[kind for kind in KINDS if phase_of(kind) == phase]]
        case "cube":
            yield "cube = ?", [value]
        case "min_loss" | "max_loss":
            yield f"loss {'>=' if name == 'min_loss' else '<='} ?", [value]
        case "score":
            yield "score = ? AND opponent_score = ?", _pair(value, r"([0-9]{1,5})[-:]([0-9]{1,5})", "3-1")
        case "away":
            aways = _pair(value, r"([0-9]{1,5})[-:]([0-9]{1,5})", "2-4")
            yield "length > 0 AND length - score = ? AND length - opponent_score = ?", aways
        case "dice":
            first, second = _pair(value, r"([1-6])-?([1-6])", "65")
            yield "dice = ?", [dice_text((first, second))]
        case "kind" | "plan" | "mistake" | "type" | "error":
            yield f"{name} = ?", [_one_of(value, _CHOICES[name])]
        case "position":
            yield "starts_with(xgid, ?)", [f"XGID={board_text(read_id(value).board)}:"]
        case "pattern":
            yield from _pattern_conditions(value)
        case _:
            raise TypeError(f"there is no filter {name!r}")


def search_query(filters: Mapping[str, Any]) -> tuple[str, list[Any]]:
    """The SQL for these filters, and its parameters. The filters that select whole matches are the caller's job."""
    of_matches = selection_in(filters).keys() - {"player", "opponent"}
    given = {name: value for name, value in filters.items() if value is not None and name not in of_matches}
    near, limit = given.pop("near", None), given.pop("limit", None)
    conditions = [("true", []), *(found for item in given.items() for found in _conditions(*item))]
    where, parameters = " AND ".join(sql for sql, _ in conditions), [p for _, more in conditions for p in more]
    shown, order = "*", 'file, "match", game, roll, type DESC'
    if near:
        board = read_id(near).board
        shown += f", hamming({_BOARD}, ?) AS distance"
        order = f"distance, abs(pips - ?) + abs(opponent_pips - ?), {order}"
        parameters = [board_text(board), *parameters, pips(board.mover), pips(board.opponent)]
        where, limit = f"{where} AND xgid IS NOT NULL", _NEAREST_BY_DEFAULT if limit is None else limit
    elif given.keys() & {"min_loss", "error", "mistake"}:
        order = f"loss DESC, {order}"
    query = f"SELECT {shown} FROM actions WHERE {where} ORDER BY {order}"
    return (query, parameters) if limit is None else (f"{query} LIMIT ?", [*parameters, limit])
