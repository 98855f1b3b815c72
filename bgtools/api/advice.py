"""The best action in a position."""

from collections.abc import Sequence

from bgtools.analysis.hints import Hint
from bgtools.api.tabled import Table, Tabled
from bgtools.tables.columns import Row
from bgtools.tables.hints import HintRow, hint_rows


class Advice(Tabled):
    """What `Position.advice` returns: the `best` action, a `caveat` if that is a close call, and the table `hints`."""

    hints = Table(HintRow)

    def __init__(self, hint: Hint) -> None:
        self._hint, self.best, self.caveat = hint, hint.advice, hint.caveat

    def _rows(self, source: str) -> Sequence[Row]:
        return hint_rows(self._hint)

    def __repr__(self) -> str:
        return f"<Advice: {self.best}>"
