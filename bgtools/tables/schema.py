"""Every table's columns, in order, with their types."""

from typing import Any

Row = tuple[Any, ...]
Rows = dict[str, list[Row]]  # by table name

TEXT, WHOLE, REAL, FLAG, DATE = "string", "Int64", "Float64", "boolean", "datetime64[ns]"


def _of(dtype: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), dtype)


_MATCH = {"file": TEXT, "match": WHOLE}
_GAME = _MATCH | {"game": WHOLE}
POSITION = _of(TEXT, "xgid kind") | _of(WHOLE, "length score opponent_score cube pips opponent_pips")
_ROLL = (
    _GAME
    | {"roll": WHOLE}
    | _of(TEXT, "player dice play")
    | POSITION
    | {"status": TEXT, "inferred": FLAG, "line": WHOLE, "written": TEXT, "comment": TEXT}
)
_DECISION = {"best": TEXT, "loss": REAL, "counted": FLAG, "grade": TEXT} | _of(REAL, "loss_mwc loss_points")
_CHANCES = _of(REAL, "win win_gammon win_backgammon lose_gammon lose_backgammon")
_ANALYSER = _of(TEXT, "declined engine depth")

COLUMNS: dict[str, dict[str, str]] = {
    "files": _of(TEXT, "file error format") | {"matches": WHOLE},
    "skipped": _of(TEXT, "file reason"),
    "matches": _MATCH
    | _of(TEXT, "left right")
    | _of(WHOLE, "length left_score right_score")
    | {"winner": TEXT, "date": DATE}
    | _of(TEXT, "event round site variant")
    | _of(WHOLE, "games rolls faults")
    | {"fingerprint": TEXT},
    "games": _GAME
    | {"rolls": WHOLE, "winner": TEXT, "points": WHOLE, "ending": TEXT}
    | _of(WHOLE, "cube left_score right_score")
    | {"crawford": FLAG, "line": WHOLE},
    "findings": _GAME
    | {"line": WHOLE}
    | _of(TEXT, "player severity code message suggestion")
    | _of(WHOLE, "suggestion_line roll column")
    | _of(TEXT, "rivals cell source xgid"),
    "rolls": _ROLL,
    "priced_rolls": _ROLL
    | _DECISION
    | _of(REAL, "luck luck_mwc luck_points equity mwc")
    | {"joker": FLAG, "plies": WHOLE}
    | _ANALYSER,
    "alternatives": _GAME
    | _of(WHOLE, "roll rank")
    | {"play": TEXT, "played": FLAG, "equity": REAL, "loss": REAL, "plies": WHOLE}
    | _CHANCES,
    "cubes": _GAME
    | {"before_roll": WHOLE}
    | _of(TEXT, "player action")
    | _DECISION
    | {"error": TEXT}
    | POSITION
    | _of(REAL, "no_double double_take double_pass")
    | _CHANCES
    | {"inferred": FLAG, "plies": WHOLE}
    | _ANALYSER,
    "players": _MATCH
    | {"player": TEXT, "decisions": WHOLE}
    | _of(REAL, "loss pr luck luck_mwc")
    | _of(WHOLE, "errors blunders jokers anti_jokers checker_decisions cube_decisions")
    | _of(REAL, "checker_loss cube_loss checker_pr cube_pr gnu_rate snowie_rate loss_mwc loss_points luck_points")
    | {"unit": TEXT}
    | _of(REAL, "result net_luck net_skill remainder resigned adjusted_result")
    | {"opponent": TEXT, "won": FLAG, "date": DATE, "rolls": WHOLE, "unpriced": WHOLE}
    | _ANALYSER
    | {"fingerprint": TEXT},
    "tests": _of(TEXT, "player test")
    | {"n": WHOLE}
    | _of(REAL, "observed expected p p_adjusted low high detectable")
    | {"alarm": FLAG, "question": TEXT},
    "throws": {"player": TEXT, "high": WHOLE, "low": WHOLE, "count": WHOLE, "expected": REAL},
    "imported": _of(TEXT, "file status error stored_as") | _of(WHOLE, "added duplicates"),
    "converted": _of(TEXT, "file output error losses"),
    "positions": _of(TEXT, "xgid gnu_id kind") | _of(WHOLE, "pips opponent_pips"),
    "hints": {"rank": WHOLE, "action": TEXT, "equity": REAL, "loss": REAL, "plies": WHOLE} | _CHANCES,
}

NO_ANALYSER = "none"  # the engine of a file that holds no stored analysis
AUDIT_TABLES = ("files", "skipped", "matches", "games", "findings")
ANALYSIS_TABLES = ("priced_rolls", "cubes", "players", "alternatives")


def named(table: str, row: Row) -> dict[str, Any]:
    return dict(zip(COLUMNS[table], row, strict=True))


def row_of(table: str, values: dict[str, Any]) -> Row:
    """A row from its columns by name; those left out are missing."""
    return tuple(map(values.get, COLUMNS[table]))
