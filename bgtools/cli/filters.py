"""The options that filter decisions, which `search`, `quiz` and `players` share."""

from typing import Any

import click

from bgtools.api.choices import KINDS, PLANS
from bgtools.cli.options import together

_FILTERS: dict[str, dict[str, Any]] = {
    "--mistake": {"metavar": "NAME", "help": "What went wrong, such as 'missed hit' or 'too bold'."},
    "--plan": {"metavar": "PLAN", "help": f"The player's own part. One of: {', '.join(PLANS)}."},
    "--kind": {"metavar": "KIND", "help": f"One of: {', '.join(KINDS)}."},
    "--phase": {"metavar": "PHASE", "help": "One of: opening, middle game, race, bear-off."},
    "--type": {"type": click.Choice(["checker", "cube"]), "help": "The sort of decision."},
    "--error": {"metavar": "NAME", "help": "The cube error, such as 'missed double' or 'wrong take'."},
    "--min-loss": {"type": float, "metavar": "EQUITY", "help": "Errors of at least this size; 0.08 finds blunders."},
    "--max-loss": {"type": float, "metavar": "EQUITY", "help": "Errors of at most this size."},
    "--score": {"metavar": "OWN-OTHER", "help": "Points won, such as 3-1."},
    "--away": {"metavar": "OWN-OTHER", "help": "Points needed, such as 2-4."},
    "--crawford/--no-crawford": {"default": None, "help": "Only Crawford games, or only the others."},
    "--cube": {"type": click.IntRange(min=1), "metavar": "N", "help": "The cube's value."},
    "--dice": {"metavar": "ROLL", "help": "Such as 65."},
    "--position": {"metavar": "ID", "help": "Exactly the checkers of this ID, or of copied text that holds one."},
    "--pattern": {"metavar": "CONDITIONS", "help": "Checkers on points, such as '5>=2 o20>=2 obar=1'."},
    "--near": {"metavar": "ID", "help": "The positions most like this one."},
}

filter_options = together(*(click.option(flag, **settings) for flag, settings in _FILTERS.items()))


def given_filters(given: dict[str, Any]) -> dict[str, Any]:
    """The filters that were set, as keywords for `search`."""
    names = (str(click.Option([flag]).name) for flag in _FILTERS)
    return {name: given[name] for name in names if given[name] is not None}
