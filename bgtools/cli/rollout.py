"""`bgtools rollout`, and rollouts as text."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

import bgtools
from bgtools.api import choices
from bgtools.base.printable import counted, match_name, printable
from bgtools.cli import options, output, places
from bgtools.cli.options import Format

Records = Sequence[Mapping[str, Any]]

_COLUMNS = {
    "": ("rank", "d"),
    "Action": ("action", "s"),
    "Equity": ("equity", "+.3f"),
    "SE": ("se", ".4f"),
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
    "An error": ("chance", ">"),
    "Trials": ("trials", ",d"),
    "": ("remark", "s"),
}
_OF_A_SAMPLE = ("SE", "Loss SE", "Best")
_ONLY_THE_DICE = "A standard error (SE) allows for the dice, and not for the engine's mistakes in the games."


def _chance(row: Mapping[str, Any], column: str) -> str | None:
    """A sample never shows that something is certain."""
    if (chance := row[column]) is None:
        return None
    if not row["trials"]:
        return f"{chance:.0%}"
    return ">99.9%" if chance > 0.999 else "<0.1%" if chance < 0.001 else f"{chance:.1%}"


def _method(row: Mapping[str, Any]) -> str:
    length = f"cut off after {counted(row['truncate'], 'roll')}" if row["truncate"] else "played to the end"
    return f"{length} at depth {row['depth']}, from seed {row['seed']}"


def _conclusion(rows: Records) -> str:
    leader = rows[0]
    if leader["se"] is None:
        fewest = choices.FEWEST_BATCHES * choices.BATCH
        return f"This is too few to tell how precise the figures are; that takes {fewest} trials."
    if len(rows) == 1:
        return f"The equity is {leader['equity']:+.3f} ± {leader['margin']:.3f} (95% interval). {_ONLY_THE_DICE}"
    second = rows[1]
    return (
        f"The chance that {leader['action']} is the best of these is {_chance(leader, 'chance_best')}. It is "
        f"{second['loss']:.3f} ± {second['loss_margin']:.3f} from {second['action']} (95% interval). {_ONLY_THE_DICE}"
    )


def _print_rollout(rows: Records, most: int) -> None:
    shown = [{**row, "chance": _chance(row, "chance_best"), "mark": "played" if row["played"] else ""} for row in rows]
    trials = rows[0]["trials"]
    output.print_table(shown, {name: how for name, how in _COLUMNS.items() if trials or name not in _OF_A_SAMPLE})
    if not trials:
        output.print_prose(
            f"\nThis position is solved, so no games were played. The best of these is {rows[0]['action']}."
        )
        return
    stopped = f" It stopped short of {most:,}, as the answer is clear." if trials < most else ""
    output.print_prose(f"\n{trials:,} trials, {_method(rows[0])}.{stopped}\n{_conclusion(rows)}")


def print_rolled_errors(rows: Records) -> None:
    if not rows:
        print("\nThere is no error to roll out.")
        return
    for file, match in dict.fromkeys((row["file"], row["match"]) for row in rows):
        place = match_name(file, match)
        print(f"\n{output.styled(printable(f'The largest errors of {place}, rolled out'), 'bold')}")
        shown = [
            {
                **row,
                "chance": _chance(row, "chance_error"),
                "remark": row["declined"] or ("" if row["trials"] else "exact"),
            }
            for row in rows
            if (row["file"], row["match"]) == (file, match)
        ]
        output.print_table(shown, _ERROR_COLUMNS, "  ")
    output.print_prose(
        f"\nTrials are {_method(rows[0])}. A negative loss means that the choice made came out ahead. {_ONLY_THE_DICE}"
    )


@click.command()
@places.place
@click.option("--play", "plays", multiple=True, metavar="PLAY", help="Roll out only these plays. May be repeated.")
@options.number(
    "--trials",
    f"Games for each action, rounded up to a multiple of {choices.BATCH}; {choices.DEFAULT_TRIALS} by default.",
)
@click.option(
    "--stop/--no-stop", default=None, help="Stop once the best is clear; by default, unless --trials is given."
)
@options.number("--truncate", "Cut each game off after N rolls, and evaluate it there.", least=0)
@options.number("--seed", f"Chooses the dice; {choices.DEFAULT_SEED} by default.", least=0)
@options.depth("How well the games are played; standard by default.")
@options.no_cache
@options.jobs
@options.scheduler
@options.printing
def rollout(plays: tuple[str, ...], no_cache: bool, form: Format, table: str | None, **given: Any) -> None:
    """Settle a play or a cube action by playing it out.

    With dice, the likeliest plays are rolled out; without, the cube action, or the answer to a double. After Ctrl-C,
    the same command goes on from where it stopped.

    Tables: rollouts.
    """
    printed, asked = output.chosen_tables(form, table, ("rollouts",)), given["trials"] or choices.DEFAULT_TRIALS
    position, made, _ = places.located(given)
    if (most := asked + -asked % choices.BATCH) != asked:
        output.complain(f"games are played in batches of {choices.BATCH}, so --trials {asked} becomes {most}")
    try:
        rows = bgtools.Rows.of(position.rollout(plays, played=made[0] if made else None, cache=not no_cache, **given))
    except KeyboardInterrupt:
        if not no_cache:
            output.complain("interrupted; the same command goes on from here")
        raise
    if form is Format.TEXT:
        is_answer = not position.dice and any(row["action"] == "take" for row in rows)
        decider = printable(position.opponent if is_answer else position.player)
        print(position, "", position.xgid, "", f"The figures are {decider}'s.", sep="\n")
        _print_rollout(rows, most)
    else:
        output.print_data(form, printed, lambda _: rows)
