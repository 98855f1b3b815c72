"""Plants bugs in a copy of the source, one at a time, and checks that the tests catch each without any real matches.

python -m scripts.plant_faults [WORD]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
RULES, AUDIT = ("tests/rules", "tests/audit"), ("tests/audit", "tests/formats/test_dialects.py")
GRADING, ENGINE = ("tests/analysis/test_grading.py",), ("tests/analysis/test_engine.py",)

# For each file: the tests to run, and pairs of right and wrong source.
FAULTS: dict[str, tuple[tuple[str, ...], list[tuple[str, str]]]] = {
    "rules/plays.py": (
        RULES,
        [
            ("opponent[BAR - start + die] < 2", "opponent[BAR - start + die] < 3"),
            ("last <= HOME_TOP and start in (die, last)", "last <= HOME_TOP"),
            ("(mover[BAR] and start != BAR)", "False"),
            ("used >= used_low_first", "used > used_low_first"),
        ],
    ),
    "rules/routes.py": (
        RULES,
        [
            ("(HOME_TOP if start == die else start)", "HOME_TOP"),
            ("if order_is_moot and not", "if not"),
            ("if blockers > 1:", "if blockers > 2:"),
        ],
    ),
    "rules/stakes.py": (RULES, [(">= BAR - HOME_TOP", "> BAR - HOME_TOP"), ("<= cube.value", "< cube.value")]),
    "rules/match_equity.py": (RULES, [("1 in (away, opponent_away) or", "False or")]),
    "rules/game.py": (
        RULES,
        [
            ("state.cube.owner == 1 - state.side", "False"),
            ("Cube(2 * state.cube.value, 1 - state.side)", "Cube(2 * state.cube.value, state.side)"),
            (" and match_point not in stakes.score", ""),
        ],
    ),
    "audit/follow.py": (
        AUDIT,
        [
            ("and is_shut_out(now.board):", "and now.board.mover[25]:"),
            (" and score != due and (line.skipped or at == 1):", ":"),
        ],
    ),
    "audit/results.py": (
        AUDIT,
        [
            ("0 < needed <= due and written.points == needed", "written.points == needed"),
            ("0 < needed <= due and written.points == self.stakes.length", "written.points == self.stakes.length"),
        ],
    ),
    "audit/certainty.py": (AUDIT, [("if ours.get(at) != theirs.get(at)", "if False")]),
    "model/verdicts.py": (GRADING, [("-gain if doubled else gain", "gain"), ("_HOPELESS = -0.9", "_HOPELESS = -9")]),
    "analysis/scorecard.py": (
        GRADING,
        [("grade.loss for grade in grades if grade.counts]", "grade.loss for grade in grades]")],
    ),
    "tables/players.py": (GRADING, [("- opponent.luck_worth", "")]),
    "analysis/luck.py": (ENGINE, [(" - fmean(theirs.after(_OPENING_ROLLS, plies))) / 2", ")")]),
    "analysis/engines/lookahead.py": (ENGINE, [("np.array(CHANCES_OF_ROLLS)", "np.full(21, 1 / 21)")]),
    "analysis/questions.py": (
        ENGINE,
        [("game.from_opening and turn is game.turns[0]", "False"), ("without_decision.add(1)", "pass")],
    ),
    "model/priced.py": (ENGINE, [("difference * self.scale.per_equity", "difference * self.scale.per_equity * 2")]),
}


def is_caught(copy: Path, file: str, right: str, wrong: str, tests: tuple[str, ...]) -> bool:
    path = copy / "bgtools" / file
    source = path.read_text(encoding="utf-8")
    if right not in source:
        raise SystemExit(f"{file} does not hold {right!r}")
    path.write_text(source.replace(right, wrong, 1), encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(copy), "PYTHONDONTWRITEBYTECODE": "1", "BGTOOLS_TEST_DATA": str(copy)}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-xq", *tests], cwd=copy, env=environment, capture_output=True
    )
    path.write_text(source, encoding="utf-8")
    return done.returncode == 1


def main() -> None:
    survivors, word = 0, "".join(sys.argv[1:2])
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(ROOT, Path(folder, "copy"), ignore=shutil.ignore_patterns(".*", "__pycache__"))
        for file, (tests, faults) in FAULTS.items():
            for right, wrong in faults if word in file else ():
                caught = is_caught(copy, file, right, wrong, tests)
                survivors += not caught
                print(f"{'caught' if caught else 'SURVIVED':9}{file}: {right}", flush=True)
    raise SystemExit(bool(survivors))


if __name__ == "__main__":
    main()
