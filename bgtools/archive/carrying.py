"""Carries a match's analysis over to a new reading of it, if that has the same rolls and cube actions."""

from typing import Any, NamedTuple

from bgtools.analysis.verdicts import is_likely_slip
from bgtools.model.replayed import Status
from bgtools.tables.rolls import RollRow
from bgtools.tables.shared_columns import PositionColumns

Record = dict[str, Any]
MatchRecords = dict[str, list[Record]]  # one match's rows, by table

CARRIED_TABLES = ("priced_rolls", "cubes", "players")
_FROM_OUTCOMES = ("result", "remainder", "resigned", "adjusted_result", "resign_loss", "accept_loss")
_FROM_RESIGNATIONS = ("resign_loss", "accept_loss", "resignation_assumed", "resignation_declined")


class Carried(NamedTuple):
    records: MatchRecords
    is_complete: bool  # false if a game ended otherwise, so that what rests on the results is missing


def _only(record: Record, *columns: str) -> Record:
    return {column: record[column] for column in columns}


def _flagged(priced: Record) -> Record:
    return priced | {"likely_slip": is_likely_slip(priced["loss"])}


def _cube_actions(match: MatchRecords) -> list[Record]:
    return [row for row in match["cubes"] if row["action"] != "no double"]


def _course(match: MatchRecords) -> list[Record]:
    """What the prices rest on. The players come in the order of their seats."""
    seats = {row["player"]: seat for seat, row in enumerate(match["players"])}
    rolls = [
        _only(row, "game", "roll", "dice", "play", "xgid", "inferred")
        | {"seat": seats[row["player"]], "legal": row["status"] == Status.LEGAL, "void": row["status"] == Status.VOID}
        for row in match["priced_rolls"]
    ]
    cubes = [
        _only(row, "game", "before_roll", "action", "xgid", "inferred") | {"seat": seats[row["player"]]}
        for row in _cube_actions(match)
    ]
    return rolls + cubes


def _outcomes(match: MatchRecords) -> list[Record]:
    seats = {row["player"]: seat for seat, row in enumerate(match["players"])}
    return [_only(row, "points", "ending") | {"seat": seats.get(row["winner"])} for row in match["games"]]


def carried(old: MatchRecords, new: MatchRecords) -> Carried | None:
    """The old analysis with the new audit's columns. Old games that are lost are taken to have ended the same."""
    if _course(old) != _course(new):
        return None
    rolls = [
        _flagged(was) | _only(now, *RollRow.__struct_fields__)
        for was, now in zip(old["priced_rolls"], new["priced_rolls"], strict=True)
    ]
    by_number, actions = {(row["game"], row["roll"]): row for row in rolls}, iter(_cube_actions(new))
    cubes = []
    for was in old["cubes"]:
        now = by_number[was["game"], was["before_roll"]] if was["action"] == "no double" else next(actions)
        position = _only(now, *PositionColumns.__annotations__) | _only(was, "xgid")  # a roll's XGID has its dice
        cubes.append(_flagged(was) | _only(now, "player", "line") | position)
    is_complete = not old["games"] or _outcomes(old) == _outcomes(new)
    unknown = {} if is_complete else dict.fromkeys(_FROM_OUTCOMES)
    if not is_complete:
        rolls = [roll | dict.fromkeys(_FROM_RESIGNATIONS) for roll in rolls]
    players = [
        was | _only(now, "player", "opponent", "won", "date") | unknown
        for was, now in zip(old["players"], new["players"], strict=True)
    ]
    return Carried({"priced_rolls": rolls, "cubes": cubes, "players": players}, is_complete)
