"""Plants one slip in each of many real games, and counts the wrong boards that the audit passes as certain.

    python -m benchmarks.certainty FOLDER [--games 500] [--seed 1] [--keep FOLDER]

The shares are of the games in which a fault is reported. A shifted hop is legal in itself, and often never shows.
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.slips import Slip, planted, sound_games, wrong_die, wrong_point
from bgtools.audit.fixing import apply_corrections
from bgtools.base.saving import save_text
from bgtools.dataset.inputs import Source
from bgtools.dataset.replaying import replay_file
from bgtools.model.replayed import ReplayedGame, ReplayedTurn
from bgtools.rules.board import BAR
from bgtools.rules.plays import Dice, Hop, Hops


def shifted_hop(random: Random, dice: Dice, hops: Hops) -> tuple[Dice, Hops]:
    index, shift = random.randrange(len(hops)), random.choice((-5, -4, -3, -2, -1, 1, 2, 3, 4, 5))
    start, end, hit = hops[index]
    is_on_the_board = min(end, end + shift) > 0 and max(start, start + shift) < BAR
    return dice, (*hops[:index], Hop(start + shift, end + shift, hit), *hops[index + 1 :]) if is_on_the_board else hops


# With whether the planted play must be legal in itself.
SLIPS: dict[str, tuple[Slip, bool]] = {
    "wrong point": (wrong_point, False),
    "wrong die": (wrong_die, False),
    "shifted hop": (shifted_hop, True),
}


def _substance(turn: ReplayedTurn) -> object:
    return turn.side, turn.before, turn.after, sorted(turn.dice), turn.cube


def _trusted(true: ReplayedGame, read: ReplayedGame) -> tuple[int, int]:
    """How many rolls are trusted and right, and how many trusted and wrong."""
    by_entry = {turn.entry: _substance(turn) for turn in true.turns}
    verdicts = [
        by_entry.get(turn.entry) == _substance(turn) for turn in read.turns if turn.before and not turn.inferred
    ]
    return sum(verdicts), len(verdicts) - sum(verdicts)


def _trials(folder: Path, random: Random, keep: Path | None) -> Iterator[tuple[str, Counter[str], float]]:
    for count, (file, number) in enumerate(sound_games(folder, random)):
        true, kind = file.matches[0].games[number], list(SLIPS)[count % len(SLIPS)]
        if not (found := planted(file, true.turns, SLIPS[kind][0], random, is_legal=SLIPS[kind][1])):
            continue
        text, start = found[1], time.process_time()
        slipped = replay_file(Source("planted", text.encode()))
        seconds = time.process_time() - start
        if not slipped.faults:
            yield kind, Counter(n=1), seconds
            continue
        fixed = replay_file(Source("fixed", apply_corrections(text, slipped.matches).encode()))
        right, wrong = _trusted(true, slipped.matches[0].games[number])
        right_after, wrong_after = _trusted(true, fixed.matches[0].games[number])
        if keep and (wrong or wrong_after):
            save_text(keep / f"{kind} {count} line {true.record.entries[found[0].entry].line}.mat", text)
        outcome = Counter(n=1, found=1, wrong=bool(wrong), wrong_after=bool(wrong_after), right=right)
        outcome.update(right_after=right_after, rolls=sum(turn.before is not None for turn in true.turns))
        yield kind, outcome, seconds


def score(folder: Path, games: int, seed: int, keep: Path | None = None) -> tuple[dict[str, Counter[str]], list[float]]:
    """With the CPU time of each audit that found a fault."""
    totals, times = {kind: Counter[str]() for kind in (*SLIPS, "all")}, []
    for kind, outcome, seconds in _trials(folder, Random(seed), keep):
        totals[kind].update(outcome)
        totals["all"].update(outcome)
        times += [seconds] if outcome["found"] else []
        if totals["all"]["n"] == games:
            break
    return totals, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the files with a wrong board trusted")
    options = parser.parse_args()
    totals, times = score(options.folder, options.games, options.seed, options.keep)
    print("slip          games  found  a wrong board trusted, after --fix  rolls trusted and right, after --fix")
    for kind, total in totals.items():
        wrong, wrong_after = (total[name] / total["found"] for name in ("wrong", "wrong_after"))
        right, right_after = (total[name] / total["rolls"] for name in ("right", "right_after"))
        shares = f"{wrong:22.1%} {wrong_after:12.1%} {right:24.1%} {right_after:12.1%}"
        print(f"{kind:12} {total['n']:6} {total['found']:6} {shares}")
    print(f"CPU for a match with a faulty game: {sum(times) / len(times):.3f} s on average, {max(times):.2f} s at most")


if __name__ == "__main__":
    main()
