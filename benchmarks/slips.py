"""Plants one slip in each of many real games, and scores what the audit makes of it.

    python -m benchmarks.slips FOLDER [--games 1000] [--seed 1]

Only slips that make their own turn illegal count; bgsage's move generator decides which do.
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import bgsage

from benchmarks.mistakes import rewritten
from bgtools.analysis.engines.protocol import pack, unpack
from bgtools.dataset.inputs import Source, find_sources
from bgtools.dataset.replaying import ReplayedFile, replay_file
from bgtools.formats.transcript.cells import read_cell
from bgtools.model.replayed import ReplayedTurn, Status
from bgtools.notation.plays import roll_text
from bgtools.rules.board import BAR
from bgtools.rules.plays import Dice, Hops, move_as_written

Slip = Callable[[Random, Dice, Hops], tuple[Dice, Hops]]


def _dropped_hop(random: Random, dice: Dice, hops: Hops) -> tuple[Dice, Hops]:
    index = random.randrange(len(hops))
    return dice, hops[:index] + hops[index + 1 :]


def wrong_point(random: Random, dice: Dice, hops: Hops) -> tuple[Dice, Hops]:
    index, shift = random.randrange(len(hops)), random.choice((-2, -1, 1, 2))
    start, end, _ = hops[index]
    start, end = (
        (min(max(start + shift, 1), BAR), end) if random.random() < 0.5 else (start, min(max(end + shift, 0), BAR))
    )
    return dice, (*hops[:index], hops[index]._replace(start=start, end=end), *hops[index + 1 :])


def wrong_die(random: Random, dice: Dice, hops: Hops) -> tuple[Dice, Hops]:
    face = random.randint(1, 6)
    return random.choice(((face, dice[1]), (dice[0], face))), hops


SLIPS: dict[str, Slip] = {
    "dropped hop": _dropped_hop,
    "blank play": lambda _, dice, __: (dice, ()),
    "wrong point": wrong_point,
    "wrong die": wrong_die,
}


def _is_legal(turn: ReplayedTurn, dice: Dice, hops: Hops) -> bool:
    """Judged by the mover's checkers alone, as a hop over two dice may hit on the way."""
    assert turn.before
    written = move_as_written(turn.before, hops)
    legal = {unpack(board).mover for board in bgsage.possible_moves(pack(turn.before), *dice)}
    return written is not None and written.mover in legal


def planted(
    file: ReplayedFile, turns: Sequence[ReplayedTurn], slip: Slip, random: Random, *, is_legal: bool = False
) -> tuple[ReplayedTurn, str] | None:
    """One of the turns, and the file's text with that turn miswritten."""
    assert file.document
    entries = next(game for game in file.matches[0].games if game.turns and game.turns[0] is turns[0]).record.entries
    for turn in random.sample(turns, len(turns)):
        entry = entries[turn.entry]
        cell, line = entry.cell, entry.line
        if turn.status is Status.LEGAL and cell.hops and len(cell.hops) > (slip is _dropped_hop):
            dice, hops = slip(random, turn.dice, cell.hops)
            if (dice, hops) != (turn.dice, cell.hops) and _is_legal(turn, dice, hops) == is_legal:
                lines = list(file.document.lines)
                lines[line - 1] = rewritten(lines[line - 1], entry, roll_text(dice, hops, numbers=True))
                return turn, "\n".join(lines)
    return None


def sound_games(folder: Path, random: Random) -> list[tuple[ReplayedFile, int]]:
    """The games of each file's first match, if it has no fault, in random order."""
    files = [replay_file(source) for source in find_sources([folder]) if isinstance(source, Source)]
    sound = [file for file in files if file.matches and not file.matches[0].faults]
    games = [(file, n) for file in sound for n, game in enumerate(file.matches[0].games) if len(game.turns) > 1]
    return random.sample(games, len(games))


def _trials(folder: Path, random: Random) -> Iterator[tuple[str, Counter[str]]]:
    for count, (file, number) in enumerate(sound_games(folder, random)):
        game, kind = file.matches[0].games[number], list(SLIPS)[count % len(SLIPS)]
        turns = game.turns[:-1] if kind == "blank play" else game.turns  # a blank last roll passes for a resignation
        if slipped := planted(file, turns, SLIPS[kind], random):
            turn, text = slipped
            faults = replay_file(Source("planted", text.encode())).matches[0].faults
            found = next((fault for fault in faults if fault.line == game.record.entries[turn.entry].line), None)
            meant = (
                read_cell(found.suggestion).results(turn.before) if found and found.suggestion and turn.before else []
            )
            yield kind, Counter(n=1, on_line=bool(found), single=len(faults) == 1, restored=meant[:1] == [turn.after])


def score(folder: Path, games: int, seed: int) -> dict[str, Counter[str]]:
    totals = {kind: Counter[str]() for kind in (*SLIPS, "all")}
    for kind, outcome in _trials(folder, Random(seed)):
        totals[kind] += outcome
        totals["all"] += outcome
        if totals["all"]["n"] == games:
            break
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options, start = parser.parse_args(), time.process_time()
    print(f"{'slip':12} {'games':>6} {'on its line':>12} {'one fault':>10} {'restored':>9}")
    for kind, total in score(options.folder, options.games, options.seed).items():
        on_line, single, restored = (total[name] / total["n"] for name in ("on_line", "single", "restored"))
        print(f"{kind:12} {total['n']:6} {on_line:12.1%} {single:10.1%} {restored:9.1%}")
    print(f"{time.process_time() - start:.0f} s CPU")


if __name__ == "__main__":
    main()
