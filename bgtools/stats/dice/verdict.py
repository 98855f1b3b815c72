"""The dice tests' findings in plain words."""

from bgtools.base.printable import counted, printable
from bgtools.stats.dice.tests import EVERYBODY, PIP_TESTS, Sample
from bgtools.tables.columns import Row
from bgtools.tables.dice import DiceTestRow

_STYLES = dict.fromkeys(PIP_TESTS, ".2f") | {"serial pips": ".3f"}
_HEADLINE_TESTS = {"doubles": "doubles", "entering": "entries from the bar", "shots": "shots hit"}


def figure(test: Row, value: float | None) -> str:
    """A number from a row of `tests`, written in that test's unit."""
    if value is None:
        return ""
    if test["low"] is None:
        return f"\u03c7\u00b2 {value:.1f}"
    return format(value, _STYLES.get(test["test"], ".1%"))


def _alarm(test: DiceTestRow) -> str:
    who = "All players" if test["player"] == EVERYBODY else printable(test["player"])
    found = (
        "the counts are uneven"
        if test["low"] is None
        else f"{figure(test, test['observed'])} against {figure(test, test['expected'])} expected"
    )
    return f"{who}, {test['test']}: {found} in {test['n']:,} trials (adjusted p = {test['p_adjusted']:.2g})."


def verdict(tests: list[DiceTestRow], sample: Sample) -> str:
    stock = (
        f"\nLeft out: {counted(sample.with_stock_dances, 'match')} in which failures to enter are nearly all written "
        "with the same roll, as when a transcriber does not note the real dice."
    )
    return _findings(tests, sample.matches, sample.duplicates) + (stock if sample.with_stock_dances else "")


def _findings(tests: list[DiceTestRow], matches: int, duplicates: int) -> str:
    made = [test for test in tests if test["p"] is not None]
    main = {test["test"]: test for test in made if test["player"] == made[0]["player"]}
    if "doubles" not in main:
        return "There are no rolls to test."
    whose = "" if made[0]["player"] == EVERYBODY else f" by {printable(made[0]['player'])}"
    sample = f"{main['doubles']['n']:,} rolls{whose}, from {counted(matches, 'match')} read"
    sample += f" ({counted(duplicates, 'duplicate')} left out)" if duplicates else ""
    alarms = [test for test in made if test["alarm"]]
    if alarms:
        lines = [f"Evidence of bias in {len(alarms)} of {len(made)} tests on {sample}.", *map(_alarm, alarms)]
        lines.append(
            "Fair dice raise any alarm in at most one collection in twenty. Matches that were kept because of how "
            "they went, such as only the losses, also raise alarms."
        )
    else:
        lines = [f"No evidence of bias in {len(made)} tests on {sample}."]
    sizes = [
        f"{100 * size:.1f} for {what}"
        for test, what in _HEADLINE_TESTS.items()
        if test in main and (size := main[test]["detectable"])
    ]
    lines.append(
        f"The smallest bias these rolls could be expected to show, in percentage points: {', '.join(sizes)}. "
        "A smaller one may have gone unseen."
    )
    return "\n".join(lines)
