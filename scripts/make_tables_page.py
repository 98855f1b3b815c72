"""Writes docs/tables.md from the row classes: python -m scripts.make_tables_page

A column's definition is the string under its field. A field without one is a common column.
"""

import ast
import datetime
import inspect
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, get_args, get_type_hints, is_typeddict

from bgtools.tables import columns, dice, evaluations, explanations, hints, outcomes, pooled, race, rollouts, theory
from bgtools.tables.audit import ROW_CLASSES
from bgtools.tables.decisions import ActionRow, DecisionRow, PricedRollRow, RollRow
from bgtools.tables.frames import plain_type
from bgtools.tables.matches import CopyRow

PAGE = Path(__file__).parents[1] / "docs" / "tables.md"
SECTIONS: dict[str, dict[str, type]] = {
    "From an audit": {
        **{name: ROW_CLASSES[name] for name in ("files", "skipped", "matches", "games", "findings", "rolls")},
        "copies": CopyRow,
    },
    "From an analysis": {
        "Priced rolls": PricedRollRow,
        **{name: ROW_CLASSES[name] for name in ("alternatives", "cubes", "players")},
        "Errors rolled out": rollouts.RolledErrorRow,
    },
    "Over many matches": {
        "decisions": DecisionRow,
        "standings": pooled.StandingRow,
        "progress": pooled.ProgressRow,
        "trend": pooled.TrendRow,
        "losses": pooled.LossRow,
        "leaks": pooled.LeakRow,
        "openings": pooled.OpeningRow,
        "actions": ActionRow,
        "tests": dice.DiceTestRow,
        "throws": dice.ThrowRow,
    },
    "Of a position": {
        "positions": hints.PositionRow,
        "hints": hints.HintRow,
        "Evaluations": evaluations.EvaluationRow,
        "rollouts": rollouts.RolloutRow,
        "comparison": explanations.ComparisonRow,
        "reasons": explanations.ReasonRow,
        "replies": explanations.ReplyRow,
        "scores": explanations.ScoreRow,
        "match_equities": theory.MatchEquityRow,
        "cube_points": theory.CubePointRow,
        "gammon_values": theory.GammonValueRow,
        "race": race.RaceRow,
    },
    "Of files and archives": {
        "Imported files": outcomes.ImportedRow,
        "Converted files": outcomes.ConvertedRow,
        "Fixed files": outcomes.FixedRow,
        "stored": outcomes.ArchivedRow,
    },
}
_INTRODUCTION = """\
<!-- Generated from bgtools/tables by `python -m scripts.make_tables_page`. -->

# Tables

DataFrames, JSON and CSV have the same columns. What is unknown or has no price is missing, never zero. Later releases
may add columns, so select them by name.

Each table says what a row stands for, and from whose side it is seen. The [common columns](#common-columns) mean the
same wherever they appear, and are defined once, at the end.

| Unit | Is |
|---|---|
| equity | Normalised: winning a single game at the present cube is +1, and losing one is -1 |
| MWC | Match-winning chances, from 0 to 1. These columns are missing in money play |
| points | Points in money play. These columns are missing in a match |
| chance, share | A fraction from 0 to 1 |
| PR | 500 times a mean loss in equity |
"""
_TYPE_NAMES = {str: "text", int: "integer", bool: "boolean", datetime.date: "date"}


class Column(NamedTuple):
    type: type
    unit: str
    definition: str


def _unit(hint: object) -> str:
    """A fraction has no default: it must be declared with one of the units in bgtools.tables.columns."""
    while arguments := get_args(hint):
        if isinstance(arguments[-1], str):
            return arguments[-1]
        hint = arguments[0]
    return _TYPE_NAMES[plain_type(hint)]


def defined_in(cls: type) -> dict[str, Column]:
    (node,), types = ast.parse(textwrap.dedent(inspect.getsource(cls))).body, get_type_hints(cls, include_extras=True)
    assert isinstance(node, ast.ClassDef)
    columns = {}
    for pair in pairwise(node.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                columns[name] = Column(plain_type(types[name]), _unit(types[name]), " ".join(text.split()))
    return columns


COMMON = {
    name: column for _, group in inspect.getmembers(columns, is_typeddict) for name, column in defined_in(group).items()
}


def _defined_beside(cls: type) -> dict[str, Column]:
    """In the class itself, and in the private classes of its module that it begins with."""
    parts = [part for name, part in inspect.getmembers(inspect.getmodule(cls), is_typeddict) if name.startswith("_")]
    own = [part for part in parts if part.__annotations__.keys() <= cls.__annotations__.keys()]
    return {name: column for part in (*own, cls) for name, column in defined_in(part).items()}


def _definitions(defined: dict[str, Column]) -> str:
    return "\n".join(f"- `{name}` ({column.unit}): {column.definition}" for name, column in defined.items())


def _wrapped(text: str) -> str:
    return textwrap.fill(" ".join(text.split()), 120, break_long_words=False, break_on_hyphens=False)


def _paragraphs(cls: type) -> Iterator[str]:
    own, listed_above = _defined_beside(cls), get_type_hints(RollRow) if cls is PricedRollRow else {}
    common = {name: hint for name, hint in get_type_hints(cls).items() if name not in {*own, *listed_above}}
    for name, hint in common.items():
        if name not in COMMON or COMMON[name].type is not plain_type(hint):
            raise ValueError(f"{cls.__name__}.{name} needs a definition")
    yield _wrapped(cls.__doc__ or "")
    if own:
        yield _definitions(own)
    yield _wrapped(f"Common columns: {', '.join(f'`{name}`' for name in common)}.") if common else ""


def page() -> str:
    parts = [_INTRODUCTION.rstrip()]
    for section, tables in SECTIONS.items():
        parts.append(f"## {section}")
        for name, cls in tables.items():
            parts += [f"### `{name}`" if name.islower() else f"### {name}", *_paragraphs(cls)]
    parts += ["## Common columns", _definitions(dict(sorted(COMMON.items())))]
    return "\n\n".join(filter(None, parts)) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
