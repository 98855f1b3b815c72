"""The dice tests of some matches."""

from collections.abc import Sequence

from bgtools.api.tabled import Table, Tabled
from bgtools.base.names import alike_names
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.dice import dice_tests
from bgtools.dataset.differences import copy_remarks
from bgtools.stats.dice.verdict import figure
from bgtools.tables.columns import Row
from bgtools.tables.dice import DiceTestRow, ThrowRow


class DiceTests(Tabled):
    """What `Matches.dice` returns. `verdict` says in plain words what the tests found."""

    tests, throws = Table(DiceTestRow), Table(ThrowRow)
    figure = staticmethod(figure)

    def __init__(self, dataset: Dataset, player: str | None) -> None:
        self._tested = dice_tests(dataset, player)
        self.verdict, self.duplicates = self._tested.verdict, len(dataset.duplicates)
        self.remarks = copy_remarks(dataset) + alike_names(dataset.players, (t["player"] for t in self._tested.tests))

    def _rows(self, source: str) -> Sequence[Row]:
        return self._tested.tests if source == "tests" else self._tested.throws

    def __repr__(self) -> str:
        return self.verdict
