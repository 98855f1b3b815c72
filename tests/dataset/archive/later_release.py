"""Stands in for a later release."""

from typing import TypedDict, get_type_hints

from bgtools.tables import frames
from bgtools.tables.audit import ROW_CLASSES


def add_column(monkeypatch, table, value=None):
    """The table gains the column `later`, which has `value` in each row that is made from now on."""
    wider = TypedDict("Wider", get_type_hints(ROW_CLASSES[table]) | {"later": int})
    to_arrow = frames.to_arrow
    monkeypatch.setitem(ROW_CLASSES, table, wider)
    monkeypatch.setattr(
        frames,
        "to_arrow",
        lambda of, rows: to_arrow(of, [{"later": value, **row} for row in rows] if of is wider else rows),
    )
