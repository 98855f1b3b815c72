"""Plants one slip of whole rows or of the cube in each of many real games, and scores what the audit makes of it.

    python -m benchmarks.row_slips FOLDER [--games 100] [--seed 1] [--kind WORD] [--keep FOLDER]

Slips are planted until a fault has been found in `--games` games of each kind, and the shares are of those. The others
leave a legal record, as when a game that was resigned loses a row whose checkers never move again.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from random import Random

from bgtools.audit.fixing import apply_corrections
from bgtools.base.saving import save_text
from bgtools.dataset.inputs import Source, find_sources
from bgtools.dataset.replaying import ReplayedFile, replay_file
from bgtools.model.replayed import ReplayedGame, ReplayedTurn
from bgtools.model.written import Kind

Rows = list[list[str] | None]  # each a left and a right cell; None for a number that is skipped
Slip = Callable[[Rows], Iterator[Rows]]  # gives every way to make it
_PLAY = re.compile(r"\d\d:")


def _skipped_row(rows: Rows) -> Iterator[Rows]:
    for n, row in enumerate(rows[:-1]):
        if row and all(map(_PLAY.match, row)) and "/" in "".join(row):
            yield rows[:n] + rows[n + 1 :]


def _swapped_rows(rows: Rows) -> Iterator[Rows]:
    for n in range(len(rows) - 1):
        if all(row and all(row) for row in rows[n : n + 2]):
            yield [*rows[:n], rows[n + 1], rows[n], *rows[n + 2 :]]


def _swapped_columns(rows: Rows) -> Iterator[Rows]:
    for start, stop in ((n, n + count) for n in range(len(rows)) for count in range(2, 6) if n + count <= len(rows)):
        if all(row and all(row) for row in rows[start:stop]):
            yield [*rows[:start], *(row and row[::-1] for row in rows[start:stop]), *rows[stop:]]


def _lost_cube(rows: Rows, *, leaves_a_gap: bool) -> Iterator[Rows]:
    cells = [cell for row in rows for cell in row or ()]
    for n in range(len(cells) - 2):
        if cells[n].startswith("Doubles") and cells[n + 1].startswith("Takes") and cells[n + 2]:
            kept = cells[:n] + cells[n + 2 :]
            left: Rows = [kept[start : start + 2] for start in range(0, len(kept), 2)]
            yield [*left[: (n + 1) // 2], *[None] * leaves_a_gap, *left[(n + 1) // 2 :]]


SLIPS: dict[str, Slip] = {
    "a row skipped": _skipped_row,
    "two rows swapped": _swapped_rows,
    "columns swapped": _swapped_columns,
    "cube lost, gap": partial(_lost_cube, leaves_a_gap=True),
    "cube lost, no gap": partial(_lost_cube, leaves_a_gap=False),
}


def _rows_of_play(game: ReplayedGame) -> tuple[Rows, range]:
    """The game's rows up to the first that holds a result, and their lines."""
    rows: Rows = []
    lines = []
    for line, grouped in groupby(game.record.entries, lambda entry: entry.line):
        cells = {entry.side: entry.cell for entry in grouped}
        if any(cell.kind in (Kind.WIN, Kind.LOSE, Kind.SETUP) for cell in cells.values()) or -1 in cells:
            break
        rows.append([cells[side].text if side in cells else "" for side in (0, 1)])
        lines.append(line)
    return rows, range(lines[0], lines[-1] + 1) if lines else range(0)


def _planted(file: ReplayedFile, game: ReplayedGame, slip: Slip, random: Random) -> str | None:
    assert file.document
    rows, span = _rows_of_play(game)
    if not (ways := list(slip(rows))):
        return None
    slipped, lines = random.choice(ways), file.document.lines
    written = [f"{n:3}) {row[0]:33} {row[1]}".rstrip() for n, row in enumerate(slipped, 1) if row]
    rest = lines[span.stop - 1 :]
    rest[:1] = [re.sub(r"^ *\d+\)", f"{len(slipped) + 1:3})", line) for line in rest[:1]]
    return "\n".join([*lines[: span.start - 1], *written, *rest])


def _position(turn: ReplayedTurn) -> object:
    return turn.side, turn.before, turn.after, turn.cube


def _course(file: ReplayedFile, number: int) -> object:
    """Without rolls that moved nothing, whose dice and order the record need not tell."""
    game = file.matches[0].games[number]
    return [_position(turn) for turn in game.turns if turn.before != turn.after], game.points, file.faults


def _outcome(file: ReplayedFile, number: int, text: str) -> Counter[str]:
    start = time.process_time()
    slipped = replay_file(Source("planted", text.encode()))
    milliseconds = round(1000 * (time.process_time() - start))
    if not slipped.faults:
        return Counter(planted=1)
    fixed, surely_fixed = (
        replay_file(Source("fixed", apply_corrections(text, slipped.matches, only_sure=only_sure).encode()))
        for only_sure in (False, True)
    )
    true = file.matches[0].games[number].turns
    positions = set(map(_position, true))
    right, right_after = (
        [
            _position(turn) in positions
            for turn in read.matches[0].games[number].turns
            if turn.before and not turn.inferred
        ]
        for read in (slipped, fixed)
    )
    is_sure = any(fault.correction and fault.correction.is_sure for fault in slipped.faults)
    return Counter(
        planted=1,
        found=1,
        single=len(slipped.faults) == 1,
        falsely_sure=is_sure and _course(surely_fixed, number) != _course(file, number),
        wrong=not all(right),
        wrong_after=not all(right_after),
        restored=_course(fixed, number) == _course(file, number),
        trusted=sum(right),
        rolls=len(true),
        milliseconds=milliseconds,
    )


def score(folder: Path, games: int, seed: int, word: str = "", keep: Path | None = None) -> dict[str, Counter[str]]:
    """One game of a match gets each kind of slip, so that many matches are sampled."""
    totals = {kind: Counter[str]() for kind in SLIPS if word in kind}
    sources = [source for source in find_sources([folder]) if isinstance(source, Source)]
    for source in Random(seed).sample(sources, len(sources)):
        if not (wanting := [kind for kind, total in totals.items() if total["found"] < games]):
            break
        file = replay_file(source)
        for kind in wanting if file.matches and not file.faults and file.matches[0].lines else ():
            random, played = Random(f"{seed} {kind} {source.inner_name}"), file.matches[0].games
            tries = ((game, _planted(file, game, SLIPS[kind], random)) for game in random.sample(played, len(played)))
            game, text = next(((game, text) for game, text in tries if text), (played[0], None))
            if text:
                totals[kind].update(outcome := _outcome(file, game.number - 1, text))
                failures = [name for name in ("falsely_sure", "wrong", "wrong_after") if outcome[name]]
                failures += ["not undone"] if outcome["found"] and "swapped" in kind and not outcome["restored"] else []
                if keep and failures:
                    save_text(keep / f"{kind}, {failures[0]}, game {game.number} of {Path(source.name).name}", text)
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kind", default="", help="only the slips with this in their name")
    parser.add_argument("--keep", type=Path, help="a folder for the files that the audit got wrong")
    options = parser.parse_args()
    print(
        "slip               planted  found  one fault  falsely sure  wrong trusted, after --fix  undone  trusted  CPU"
    )
    for kind, total in score(options.folder, options.games, options.seed, options.kind, options.keep).items():
        widths = {"single": 10, "falsely_sure": 13, "wrong": 14, "wrong_after": 12, "restored": 7}
        found = max(total["found"], 1)
        shares = " ".join(f"{total[name] / found:{width}.1%}" for name, width in widths.items())
        trusted, seconds = total["trusted"] / max(total["rolls"], 1), total["milliseconds"] / found / 1000
        print(f"{kind:18} {total['planted']:7} {total['found']:6} {shares} {trusted:8.0%} {seconds:.2f} s")


if __name__ == "__main__":
    main()
