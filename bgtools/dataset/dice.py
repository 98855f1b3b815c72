"""The dice tests of a dataset."""

from typing import NamedTuple

from bgtools.dataset.dataset import Dataset
from bgtools.dataset.replaying import ReplayedFile
from bgtools.stats.dice.tests import count_throws, gather, groups_to_test, run_tests
from bgtools.stats.dice.throws import MatchThrows, match_throws
from bgtools.stats.dice.verdict import verdict
from bgtools.tables.dice import DiceTestRow, ThrowRow


class Tested(NamedTuple):
    tests: list[DiceTestRow]
    throws: list[ThrowRow]
    verdict: str


def _throws(file: ReplayedFile) -> list[MatchThrows]:
    return [match_throws(match) for match in file.matches]


def dice_tests(dataset: Dataset, player: str | None) -> Tested:
    """Test the dice of one player, or of everybody. Each match is taken once, however often it was saved."""
    matches = [match for file in dataset.only(dataset.counted).each_file(_throws) for match in file]
    sample = gather(matches, len(dataset.duplicates))
    groups = groups_to_test(sample, player if sample.matches else None)
    tests = list(run_tests(groups))
    return Tested(tests, list(count_throws(groups)), verdict(tests, sample))
