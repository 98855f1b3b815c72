"""Leads from rows of a table to the decisions in their matches, and picks those worth practising."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bgtools.dataset.dataset import Dataset
from bgtools.dataset.searching import search
from bgtools.model.priced import Priced, PricedCube, PricedMatch
from bgtools.model.verdicts import ERROR, LIKELY_SLIP
from bgtools.tables.columns import Row

_CUSHION = 0.01  # keeps a tiny error in a trivial position from coming first


def decisions_at(dataset: Dataset, rows: Iterable[Row]) -> Iterator[tuple[Row, PricedMatch, Priced]]:
    """Each row of `actions` or `decisions` with its match and its decision. Unreadable files are logged and skipped."""
    unreadable = set()
    for row in rows:
        if (key := (row["file"], row["match"])) in unreadable or not (match := dataset.readable(key)):
            unreadable.add(key)
            continue
        for decision in match.games[row["game"] - 1].decisions:
            is_like = decision.action == row["play"] if isinstance(decision, PricedCube) else row["type"] == "checker"
            if is_like and decision.roll == row["roll"] and decision.counted:
                yield row, match, decision


def errors_passing(dataset: Dataset, filters: Mapping[str, Any]) -> list[Row]:
    """Rows of `actions`, from the copies that count. The filter `min_loss` can take in what is no error."""
    of_errors = {"min_loss": ERROR} | {name: value for name, value in filters.items() if value is not None}
    return list(search(dataset.only(dataset.counted), of_errors).to_pylist())


def worth_practising(found: Iterable[Row]) -> list[Row]:
    """The decisions that count, the easiest to avoid first: by their loss over their expected loss.

    Likely slips of the transcriber are left out, and a cube decision that recurs turn after turn stands once. A
    decision without an expected loss counts as one of usual difficulty.
    """
    rows = [row for row in found if row["counted"] and row["loss"] < LIKELY_SLIP]
    known = [row["expected_loss"] for row in rows if row["expected_loss"] is not None]
    usual = sum(known) / max(len(known), 1)
    lessons: dict[object, Row] = {}
    for row in sorted(rows, key=lambda row: -row["loss"] / ((row["expected_loss"] or usual) + _CUSHION)):
        lesson = (row["player"], row["cube"], row["best"]) if row["type"] == "cube" else row["roll"]
        lessons.setdefault((row["file"], row["match"], row["game"], lesson), row)
    return list(lessons.values())
