"""What a reader must know to trust the figures of some matches: rolls left out, likely slips, resignations."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bgtools.base.printable import counted, match_name
from bgtools.model.verdicts import ERROR, Declined

Records = Sequence[Mapping[str, Any]]

_MOST_NAMED = 5


def _lines_to_check(inferred: Records) -> str:
    """The lines whose correction would win back the most rolls, in words."""
    rolls = defaultdict[str, int](int)
    for row in inferred:
        if row["check_line"]:
            rolls[f"line {row['check_line']} of {row['file']}"] += 1
        else:
            rolls[f"game {row['game']} of {match_name(row['file'], row['match'])}"] += 1
    places = sorted(rolls, key=lambda place: -rolls[place])
    more = f" and {counted(len(places) - _MOST_NAMED, 'more place')}" if len(places) > _MOST_NAMED else ""
    return ", ".join(places[:_MOST_NAMED]) + more


def left_out_remarks(declined_rolls: Records) -> list[str]:
    """A remark on the rolls that have no price; none if every real roll has one."""
    rolls = [row for row in declined_rolls if row["declined"] != Declined.VOID]
    if not rolls:
        return []
    reasons = "; ".join(dict.fromkeys(row["declined"] for row in rolls))
    remark = f"{counted(len(rolls), 'roll')} left out of these figures: {reasons}."
    if inferred := [row for row in rolls if row["inferred"]]:
        all_of_them = "it" if len(rolls) == 1 else "them"
        which = all_of_them if len(inferred) == len(rolls) else f"{len(inferred):,} of them"
        remark += f" To win {which} back, check {_lines_to_check(inferred)}."
    return [remark]


def _slip(row: Mapping[str, Any]) -> str:
    place = f"line {row['line']}" if row["line"] else f"game {row['game']}, roll {row['roll']}"
    action = f"{row['dice']}: {row['play']}" if row["dice"] else row["play"]
    return (
        f"Likely a slip of the pen, at {place} of {match_name(row['file'], row['match'])}: "
        f'{row["player"]}\'s "{action}" loses {row["loss"]:.2f}. It still counts.'
    )


def resignation_remarks(rolls: Records) -> list[str]:
    """A remark on each wrong resignation or acceptance in one match. Each roll comes with its game's `winner`."""
    remarks = []
    for row in rolls:
        if (row["resign_loss"] or 0) >= ERROR:
            cost = f"resigning to {row['winner']} gave up {row['resign_loss']:.3f}"
        elif (row["accept_loss"] or 0) >= ERROR:
            cost = f"{row['winner']} gave up {row['accept_loss']:.3f} by accepting the resignation"
        else:
            continue
        doubt = (
            " stops early, and its record does not say why. If it was resigned there,"
            if row["resignation_assumed"]
            else ":"
        )
        remarks.append(
            f"Game {row['game']}{doubt} {cost}{' (exact)' if row['exact'] else ''}. It is not counted in PR."
        )
    return remarks


def slip_remarks(slips: Iterable[Mapping[str, Any]]) -> list[str]:
    worst = sorted(slips, key=lambda row: -row["loss"])
    remarks = [_slip(row) for row in worst[:_MOST_NAMED]]
    if unnamed := worst[_MOST_NAMED:]:
        remarks.append(f"And {counted(len(unnamed), 'more likely slip')}; see `likely_slip` in the tables.")
    return remarks
