"""`bgtools rollout`, and rollouts as text."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import click

from bgtools.analysis.engines.protocol import BATCH
from bgtools.analysis.rollouts.settings import (
    DEFAULT_SEED,
    DEFAULT_TRIALS,
    FEWEST_BATCHES,
    RolloutOptions,
    Settings,
    settings_from,
)
from bgtools.cli import options, output
from bgtools.cli.options import Format
from bgtools.parallel.workers import Workers
from bgtools.printable import counted, printable
from bgtools.tables.matches import match_name
from bgtools.tables.rollouts import RolloutRow

Records = Sequence[Mapping[str, Any]]

_COLUMNS = {
    "": ("rank", "d"),
    "Action": ("action", "s"),
    "Equity": ("equity", "+.3f"),
    "SE": ("se", ".4f"),
    "Exact": ("exact_equity", "+.3f"),
    "Loss": ("loss", ".3f"),
    "Loss SE": ("loss_se", ".4f"),
    "Best": ("chance", ">"),
    "Wins": ("win", ".1%"),
    "Gammons": ("win_gammon", ".1%"),
    "Gammoned": ("lose_gammon", ".1%"),
    " ": ("mark", "s"),
}
_ERROR_COLUMNS = {
    "Game": ("game", "d"),
    "Roll": ("roll", "d"),
    "Player": ("player", "s"),
    "Dice": ("dice", "s"),
    "Played": ("play", "s"),
    "Best": ("best", "s"),
    "Loss": ("loss", ".3f"),
    "Rolled out": ("rollout_loss", ".3f"),
    "SE": ("loss_se", ".4f"),
    "Exact": ("exact_loss", ".3f"),
    "An error": ("chance", ">"),
    "Trials": ("trials", ",d"),
    "": ("remark", "s"),
}
_ONLY_THE_DICE = "A standard error (SE) allows for the dice, and not for the engine's mistakes in the games."


def _chance(chance: float | None) -> str | None:
    """A sample never shows that something is certain."""
    if chance is None:
        return None
    return ">99.9%" if chance > 0.999 else "<0.1%" if chance < 0.001 else f"{chance:.1%}"


def _method(row: Mapping[str, Any]) -> str:
    length = f"cut off after {counted(row['truncate'], 'roll')}" if row["truncate"] else "played to the end"
    return f"{length} at depth {row['depth']}, from seed {row['seed']}"


def _conclusion(rows: Records) -> str:
    leader = rows[0]
    if leader["se"] is None:
        return f"This is too few to tell how precise the figures are; that takes {FEWEST_BATCHES * BATCH} trials."
    if len(rows) == 1:
        return f"The equity is {leader['equity']:+.3f} ± {leader['margin']:.3f} (95% interval). {_ONLY_THE_DICE}"
    second = rows[1]
    return (
        f"The chance that {leader['action']} is the best of these is {_chance(leader['chance_best'])}. It is "
        f"{second['loss']:.3f} ± {second['loss_margin']:.3f} from {second['action']} (95% interval). {_ONLY_THE_DICE}"
    )


def _print_table(rows: Records, columns: Mapping[str, tuple[str, str]], indent: str = "") -> None:
    is_solved = any(row[columns["Exact"][0]] is not None for row in rows)
    output.print_table(rows, {name: how for name, how in columns.items() if is_solved or name != "Exact"}, indent)


def _print_rollout(rows: Records, settings: Settings) -> None:
    shown = [{**row, "chance": _chance(row["chance_best"]), "mark": "played" if row["played"] else ""} for row in rows]
    _print_table(shown, _COLUMNS)
    trials = rows[0]["trials"]
    stopped = f" It stopped short of {settings.trials:,}, as the answer is clear." if trials < settings.trials else ""
    output.print_prose(f"\n{trials:,} trials, {_method(rows[0])}.{stopped}\n{_conclusion(rows)}")
    if rows[0]["exact_equity"] is not None:
        output.print_prose("This position is solved: where the rollout differs, trust the column Exact.")


def print_rolled_errors(rows: Records) -> None:
    if not rows:
        print("\nThere is no error to roll out.")
        return
    for file, match in dict.fromkeys((row["file"], row["match"]) for row in rows):
        place = match_name(file, match)
        print(f"\n{output.styled(printable(f'The largest errors of {place}, rolled out'), 'bold')}")
        shown = [
            {**row, "chance": _chance(row["chance_error"]), "remark": row["declined"] or ""}
            for row in rows
            if (row["file"], row["match"]) == (file, match)
        ]
        _print_table(shown, _ERROR_COLUMNS, "  ")
    output.print_prose(
        f"\nTrials are {_method(rows[0])}. A negative loss means that the choice made came out ahead. {_ONLY_THE_DICE}"
    )


@click.command()
@options.place
@click.option("--play", "plays", multiple=True, metavar="PLAY", help="Roll out only these plays. May be repeated.")
@options.number("--trials", f"Games for each action, rounded up to a multiple of {BATCH}; {DEFAULT_TRIALS} by default.")
@click.option(
    "--stop/--no-stop", default=None, help="Stop once the best is clear; by default, unless --trials is given."
)
@options.number("--truncate", "Cut each game off after N rolls, and evaluate it there.", least=0)
@options.number("--seed", f"Chooses the dice; {DEFAULT_SEED} by default.", least=0)
@options.depth("How well the games are played; standard by default.")
@options.no_cache
@options.jobs
@options.scheduler
@options.encoding
@options.output_format
@options.table
def rollout(
    target: str,
    game: int | None,
    roll: int | None,
    cube: bool,
    match: int | None,
    plays: tuple[str, ...],
    no_cache: bool,
    jobs: int | None,
    scheduler: str | None,
    encoding: str | None,
    output_format: Format,
    table: str | None,
    **given: Unpack[RolloutOptions],
) -> None:
    """Settle a play or a cube action by playing it out.

    With dice, the likeliest plays are rolled out; without, the cube action, or the answer to a double. After Ctrl-C,
    the same command goes on from where it stopped.

    Tables: rollouts.
    """
    from bgtools.cli.places import Place, position_in
    from bgtools.rolled_out import roll_out

    printed, settings = output.chosen_tables(output_format, table, ("rollouts",)), settings_from(**given)
    position, played = position_in(target, Place(match, game, roll, cube), encoding)
    position, boards = position._to_roll_out(plays)
    if (asked := given.get("trials")) and asked != settings.trials:
        output.complain(f"games are played in batches of {BATCH}, so --trials {asked} becomes {settings.trials}")
    made = position._board_after(played) if played else None
    workers = Workers(jobs, scheduler)
    try:
        rows = roll_out(position._situation, boards, made, settings, workers, cache=not no_cache, progress=True)
    except KeyboardInterrupt:
        if not no_cache:
            output.complain("interrupted; the same command goes on from here")
        raise
    sheet = output.sheet(RolloutRow, rows)
    if output_format is Format.TEXT:
        decider = printable(position.opponent if position.is_doubled else position.player)
        print(position, "", position.xgid, "", f"The figures are {decider}'s.", sep="\n")
        _print_rollout(sheet.records(), settings)
    else:
        output.print_data(output_format, printed, lambda _: sheet)
