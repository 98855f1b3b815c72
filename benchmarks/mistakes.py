"""Plants one mistake of layout, cube, result or score in each of many real matches, and scores the audit.

    python -m benchmarks.mistakes FOLDER [--matches 100] [--seed 1] [--keep FOLDER]

A mistake may leave a legal record, as when a game that was resigned loses its last row, so not all can be found.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from bgtools.audit.fixing import apply_corrections
from bgtools.base.saving import save_text
from bgtools.dataset.inputs import Source, find_sources
from bgtools.dataset.replaying import ReplayedFile, replay_file
from bgtools.model.replayed import ReplayedMatch
from bgtools.model.written import Entry, Kind

Change = tuple[int, str]  # a line's number, and its new text
Mistake = Callable[[ReplayedMatch, list[str]], Iterator[Change]]  # gives every place where it can be made


def _actions(match: ReplayedMatch) -> list[Entry]:
    return [entry for game in match.games for entry in game.record.entries]


def rewritten(line: str, entry: Entry, text: str) -> str:
    start, width = entry.column - 1, len(entry.cell.text)
    return line[:start] + text.ljust(width) + line[start + width :]


def _of_cells(kind: Kind, miswrite: Callable[[str], str]) -> Mistake:
    def places(match: ReplayedMatch, lines: list[str]) -> Iterator[Change]:
        for entry in _actions(match):
            if entry.cell.kind is kind and entry.cell.hops != ():
                yield entry.line, rewritten(lines[entry.line - 1], entry, miswrite(entry.cell.text))

    return places


def _of_rows(miswrite: Callable[[str, Entry, Entry], str], *, with_cube: bool = False) -> Mistake:
    def places(match: ReplayedMatch, lines: list[str]) -> Iterator[Change]:
        for left, right in pairwise(_actions(match)):
            has_cube = any(entry.cell.kind in (Kind.DOUBLE, Kind.TAKE) for entry in (left, right))
            if left.line == right.line and (has_cube if with_cube else left.cell.hops and right.cell.hops):
                yield left.line, miswrite(lines[left.line - 1], left, right)

    return places


def _repeated(line: str, *_: Entry) -> str:
    return f"{line}\n{line}"


def _swapped(line: str, left: Entry, right: Entry) -> str:
    return line[: left.column - 1] + right.cell.text.ljust(right.column - left.column - 1) + " " + left.cell.text


def _raised(text: str, pattern: str = r"\d+", by: int = 1) -> str:
    return re.sub(pattern, lambda number: str(int(number[0]) + by), text, count=1)


def _wrong_score(match: ReplayedMatch, lines: list[str]) -> Iterator[Change]:
    for line in (game.record.score_line for game in match.games if len(match.games) > 1):
        yield line, _raised(lines[line - 1], r"(?<=: )\d+")


def _short_length(match: ReplayedMatch, lines: list[str]) -> Iterator[Change]:
    for number, line in enumerate(lines, 1):
        if "point match" in line and match.record.rules.length > 2:
            yield number, _raised(line, by=-2)


MISTAKES: dict[str, Mistake] = {
    "a turn left out": _of_cells(Kind.ROLL, lambda _: ""),
    "a row left out": _of_rows(lambda *_: ""),
    "a row repeated": _of_rows(_repeated),
    "a row's cells swapped": _of_rows(_swapped),
    "a take left out": _of_cells(Kind.TAKE, lambda _: ""),
    "a pass for a take": _of_cells(Kind.TAKE, lambda _: "Drops"),
    "a take for a pass": _of_cells(Kind.DROP, lambda _: "Takes"),
    "a wrong cube value": _of_cells(Kind.DOUBLE, lambda text: _raised(text, by=2)),
    "wrong points": _of_cells(Kind.WIN, _raised),
    "a wrong score": _wrong_score,
    "a match length too short": _short_length,
    "a cube row repeated": _of_rows(_repeated, with_cube=True),
    "a cube row swapped": _of_rows(_swapped, with_cube=True),
}


def _course(file: ReplayedFile) -> object:
    """Without the dice, which the rest of a game cannot always tell."""
    games = [game for match in file.matches for game in match.games]
    return [([turn.after for turn in game.turns], game.cube, game.stakes, game.points) for game in games]


def _trial(file: ReplayedFile, mistake: Mistake, random: Random) -> tuple[str, Counter[str]] | None:
    assert file.document
    lines = list(file.document.lines)
    if not (places := list(mistake(file.matches[0], lines))):
        return None
    number, lines[number - 1] = random.choice(places)
    text = "\n".join(lines)
    planted = replay_file(Source("planted", text.encode()))
    faults = planted.faults
    fixed = replay_file(Source("fixed", apply_corrections(text, planted.matches).encode()))
    mended = bool(faults) and not fixed.faults
    restored = mended and _course(fixed) == _course(file)
    return text, Counter(n=1, found=bool(faults), single=len(faults) == 1, mended=mended, restored=restored)


def score(folder: Path, matches: int, seed: int, keep: Path | None = None) -> dict[str, Counter[str]]:
    random, totals = Random(seed), {kind: Counter[str]() for kind in MISTAKES}
    sources = [source for source in find_sources([folder]) if isinstance(source, Source)]
    for file in map(replay_file, random.sample(sources, len(sources))):
        wanting = [kind for kind, total in totals.items() if total["n"] < matches]
        if not wanting:
            break
        for kind in wanting if file.matches and not file.faults else ():
            if trial := _trial(file, MISTAKES[kind], random):
                text, outcome = trial
                totals[kind] += outcome
                if keep and outcome["found"] and not (outcome["single"] and outcome["mended"]):
                    save_text(keep / f"{kind} {totals[kind]['n']}.mat", text)
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the files that gave several faults, or were not mended")
    options = parser.parse_args()
    print(f"{'mistake':26} {'matches':>7} {'found':>6}; of those, {'one fault':>9} {'mended':>7} {'restored':>9}")
    for kind, total in score(options.folder, options.matches, options.seed, options.keep).items():
        single, mended, restored = (total[name] / max(total["found"], 1) for name in ("single", "mended", "restored"))
        print(f"{kind:26} {total['n']:7} {total['found']:6} {single:20.0%} {mended:7.0%} {restored:9.0%}")


if __name__ == "__main__":
    main()
