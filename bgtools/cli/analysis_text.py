"""Analysis results as text."""

import logging
import shlex
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from bgtools import Analysis, Rows
from bgtools.base.printable import counted, match_name, printable
from bgtools.cli.output import print_heading, print_prose, print_table, styled

Records = list[dict[str, Any]]

_MOST_ROWS = 25
_MOST_DETAILS = 8
_NOTABLE = 0.02
_KEY = (
    "Lower PR is better. Luck adds up a player's own rolls, with a game worth 1; the line below it says what both "
    "players' dice and errors did to the result."
)
_SUMMARY = {
    "Player": ("player", "s"),
    "PR": ("pr", ".2f"),
    "Errors": ("errors", "d"),
    "Blunders": ("blunders", "d"),
    "Luck": ("luck", "+.2f"),
    "Jokers": ("jokers", "d"),
}
_POOLED = {"PR": ("pr", ".2f"), "95% interval": ("interval", ">"), "Matches": ("matches", ",d")}
_RESULTS = {"Won": ("wins", ",d"), "Won without luck": ("adjusted_wins", ",.1f")}
_MISTAKE = {"Loss": ("loss", ".3f"), "Dice": ("dice", "s"), "Played": ("play", "s"), "Best": ("best", "s")}
_POSITION = {"Position": ("xgid", "s")}
_COST = {"Errors": ("errors", ",d"), "PR points": ("pr_points", ".2f"), "Share": ("share", ".0%")}
_DETAILS = {
    "trend": ("Trend", {"Period": ("period", "s")} | _POOLED),
    "head_to_head": (
        "Head to head",
        {"Opponent": ("opponent", "s"), "Their PR": ("opponent_pr", ".2f"), "Own PR": ("pr", ".2f")}
        | {"Matches": ("matches", ",d")}
        | _RESULTS,
    ),
    "plans": (
        "Losses by the player's part in the position",
        {"Plan": ("plan", "s"), "Decisions": ("decisions", ",d"), "PR": ("pr", ".1f")} | _COST,
    ),
    "mistakes": ("Errors by what went wrong, where something stands out", {"Mistake": ("mistake", "s")} | _COST),
    "openings": (
        "Opening plays and replies (the best can vary with the score)",
        {"After": ("reply_to", "s"), "Dice": ("dice", "s"), "Played": ("play", "s"), "Times": ("times", ",d")}
        | {"Best": ("best", "s"), "Mean loss": ("mean_loss", ".3f"), "Roll misplayed": ("misplayed", ".0%")},
    ),
}


def _key(row: dict[str, Any]) -> tuple[str, int]:
    return row["file"], row["match"]


def _by_match(table: Records) -> dict[tuple[str, int], Records]:
    return {key: list(rows) for key, rows in groupby(sorted(table, key=_key), _key)}


def _analysers(rows: Records) -> list[str]:
    return sorted({f"{row['engine']}, {row['depth']}" for row in rows if row["engine"] != "none"})


def _print_section(
    title: str, rows: Records, columns: dict[str, tuple[str, str]], most: int = _MOST_ROWS, option: str = "--format csv"
) -> None:
    if not rows:
        return
    for row in rows:
        row["interval"] = None if row.get("pr_low") is None else f"{row['pr_low']:.1f} to {row['pr_high']:.1f}"
    if any(row.get("points") is not None for row in rows):
        columns = columns | {"Money points": ("points", "+,.0f"), "Adjusted": ("adjusted_points", "+,.1f")}
    columns = {
        title: c for title, c in columns.items() if "adjusted" not in c[0] or any(r[c[0]] is not None for r in rows)
    }
    if len(_analysers(rows)) > 1:
        columns = columns | {"Engine": ("engine", "s"), "Depth": ("depth", "s")}
    print_heading(title)
    print_table(rows[:most], columns, "  ")
    print(f"  and {len(rows) - most:,} more; {option} gives them all\n" if len(rows) > most else "")


def _print_standings(standings: Records) -> None:
    columns = {"Player": ("player", "s")} | _POOLED | {"Adjusted PR": ("adjusted_pr", ".2f")} | _RESULTS
    ranked, others = ([row for row in standings if row["ranked"] == is_ranked] for is_ranked in (True, False))
    _print_section("All matches together", ranked or others, columns)
    _print_section(
        "With too little play to rank (it takes two matches, five games and 100 decisions)",
        others if ranked else [],
        columns,
    )
    if any(row["adjusted_pr"] is not None for row in standings):
        print_prose("Adjusted PR allows for how hard each player's decisions were.\n")


def _result_in_words(players: Records) -> str | None:
    if players[0]["result"] is None:
        lacks_luck = players[0]["depth"] == "stored" and players[0]["pr"] is not None and players[0]["luck"] is None
        return "The stored analysis has no luck" if lacks_luck else None
    player = max(players, key=lambda row: row["result"])
    style, unit = ("+z.0%", "in match chances") if player["unit"] == "mwc" else ("+z.2f", "points")
    result, luck, skill, rest = (format(player[key], style) for key in ("result", "net_luck", "net_skill", "remainder"))
    early = player["resigned"]
    resigned = f" ({early:{style}} from games that stopped early)" if abs(early) >= _NOTABLE else ""
    return f"{player['player']}: {result} {unit} = luck {luck}, skill {skill}, remainder {rest}{resigned}"


def _error_note(row: dict[str, Any]) -> str:
    return " ".join(filter(None, (row["error"], "(exact)" if row["exact"] else None)))


def _print_match(match: dict[str, Any], players: Records, errors: Records, doubts: list[str]) -> None:
    place = match_name(*_key(match))
    kind = f"match to {match['length']}" if match["length"] else "money play"
    if match["length"] and not match["winner"]:
        kind += ", unfinished"
    score = f"{match['left']} {match['left_score']}-{match['right_score']} {match['right']}"
    print(f"{styled(printable(place), 'bold')}\n  {printable(score)}, {kind}")
    print_table(players, _SUMMARY, "  ")
    remarks = [_result_in_words(players), *doubts]
    if match["faults"]:
        remarks.append(f"The record has {counted(match['faults'], 'fault')}; see `bgtools audit`")
    for remark in filter(None, remarks):
        print(f"  {printable(remark)}")
    if errors:
        print()
        place_columns = {"Game": ("game", "d"), "Roll": ("roll", "d"), "Player": ("player", "s")}
        rows = [row | {"error": _error_note(row)} for row in errors]
        print_table(rows, place_columns | _MISTAKE | {"": ("error", "s")}, "  ")
    print()


def print_copies(analysis: Analysis) -> None:
    if remarks := analysis.copy_remarks:
        print("Copies left out of the totals:", *map(printable, remarks), sep="\n  ")


def print_matches(analysis: Analysis, *, with_errors: bool) -> None:
    players, doubts = analysis.rows("players"), analysis.remarks_by_match
    by_match = {key: rows for key, rows in _by_match(players).items() if _analysers(rows)}
    errors = _by_match(Rows.of(analysis.errors.sort_values(["game", "roll"]))) if with_errors else {}
    for match in analysis.rows("matches"):
        if (key := _key(match)) in by_match:
            _print_match(match, by_match[key], errors.get(key, []), doubts.get(key, []))
    if len(by_match) > 1:
        _print_standings(Rows.of(analysis.standings(rough=False)))
        print_copies(analysis)
    if _analysers(players):
        print_prose(f"{_KEY} Analysed by {'; '.join(_analysers(players))}.")


def _print_coaching(title: str, summary: str, habits: Sequence[Any], *, with_examples: bool = False) -> None:
    print_heading(title)
    print_prose(f"{summary}.")
    for habit in habits:
        option = " ".join(f"--{name} {shlex.quote(value)}" for name, value in habit.filters.items())
        print_prose(f"- {habit.text} [{option}]")
        if with_examples and habit.examples:
            print_table(habit.examples, _MISTAKE | _POSITION, "    ")
    print()


def print_players(analysis: Analysis, table: Callable[[str], Records], player: str | None, rival: str | None) -> None:
    """The verdict and the advice, then the tables: for everybody, or in detail for `player`."""
    if not (standings := Rows.of(analysis.standings(rough=False))):
        print("No decision in these matches is priced")
        return
    priced = {row["player"]: row["decisions"] for row in standings}
    name = player or max(priced, key=lambda name: (name != rival, priced[name]))
    print_prose(analysis.verdict(name))
    if not player:
        print_prose("--player NAME gives the verdict on any player, with the details.")
    print()
    _print_coaching(f"What {name} should work on", *analysis.advice(name), with_examples=player is not None)
    for scouted in filter(priced.__contains__, (player, rival)):
        _print_coaching(f"How {scouted}'s cube errs", *analysis.cube_habits(scouted))
    print_prose("`search` and `quiz` take the filters in brackets, to list or practise all those errors.\n")
    _print_standings([row for row in standings if player in (None, row["player"])])
    for details, (title, columns) in _DETAILS.items() if player else ():
        rows = table(details)
        most = len(rows) if details == "trend" else _MOST_DETAILS
        _print_section(title, rows, columns, most, f"--format csv --table {details}")
    study, who = table("study"), {} if player else {"Player": ("player", "s")}
    _print_section("The costliest mistakes", study, who | _MISTAKE | _POSITION, len(study))


def warn_of_doubts(analysis: Analysis) -> None:
    for remark in analysis.remarks:
        logging.getLogger(__name__).warning("%s", remark)
