"""Enters real transcripts through the editor's own key handling: are they right, how many keys, and how fast?

python -m benchmarks.keys FOLDER [--count 20] [--seed 1]

The matches are drawn from those that have no fault, start at 0-0 and have every game played to a result. The typist
reaches each play by the arrow keys or by typing one point first, whichever takes fewer keys. Each key is timed with the
saving of the file and the encoding of the answer; the longest match of the folder is timed too.
"""

import argparse
import json
import random
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import quantiles
from typing import Any

import bgtools
from bgtools.editor.match_file import MatchFile
from bgtools.editor.session import Session

_CUBE_KEYS = {"double": "d", "take": "t", "pass": "p", "beaver": "b"}
LAST_KEYS = 200


class Typist:
    """Sees only what the page is sent."""

    def __init__(self, path: Path, match: bgtools.Match) -> None:
        self.session, self.players = Session(MatchFile(path)), match.players
        self.seconds, self.ranks = list[float](), Counter[int]()
        start = next(turn.position for game in match.games for turn in game.turns if turn.position)
        details = {"names": match.players, "length": match.length, "variant": match.variant, "crawford": True}
        details |= {"jacoby": start.jacoby, "beavers": start.beavers, "event": "", "date": ""}
        self.view = self.session.handle({"do": "describe", "with": [details]})

    def press(self, *keys: str) -> None:
        for key in keys:
            began = time.perf_counter()
            self.view = json.loads(json.dumps(self.session.handle({"do": "key", "with": [key]})))
            self.seconds.append(time.perf_counter() - began)

    def confirm(self) -> None:
        if self.view["is_on_roll"]:
            self.press("Enter")

    def _keys_for(self, play: bgtools.Play, position: bgtools.Position) -> list[str]:
        listed = [position.play(choice) for choice in self.view["choices"]]
        rank = [other.after for other in listed].index(play.after)
        self.ranks[rank] += 1
        ways = [["ArrowDown"] * rank, ["ArrowUp"] * (len(listed) - rank)]
        for point in {point for hop in listed[rank].hops for point in hop[:2]}:
            before = sum(any(point in hop[:2] for hop in other.hops) for other in listed[:rank])
            ways.append([" ", *str(point), *["ArrowDown"] * before, "Enter"])
        return min(ways, key=len)

    def roll(self, turn: bgtools.Turn) -> None:
        assert turn.dice and turn.position
        side = self.players.index(turn.player)
        if not turn.play and not any(turn.position.at(dice=(die, die)).legal_plays()[0] for die in range(1, 7)):
            self.confirm()
            self.press("o")
        self.press(*map(str, turn.dice[:: -1 if turn.number == 1 and side else 1]))
        if not isinstance(turn.play, bgtools.Play):
            self.press("?" if self.view["is_on_roll"] else "")
        elif self.view["is_on_roll"]:
            self.press(*self._keys_for(turn.play, turn.position))

    def game(self, game: bgtools.Game) -> None:
        for action in game.actions:
            self.roll(action) if isinstance(action, bgtools.Turn) else self.press(_CUBE_KEYS[action.action])
        if game.ending == "resignation":
            self.press("r")
            loser = game.players[1 - game.players.index(game.winner or "")]
            wanted = f"{loser} resigns a {game.win_type}"
            self.press(*["ArrowDown"] * [c.startswith(wanted) for c in self.view["choices"]].index(True), "Enter")


def is_plain(match: bgtools.Match) -> bool:
    games = match.games
    is_whole = all(
        game.ending in ("bear-off", "pass", "resignation") and game.win_type and game.turns for game in games
    )
    has_all = all(turn.dice and turn.status in ("legal", "unplayed") for game in games for turn in game.turns)
    is_doubtful = any(finding.is_fault or finding.code == "incomplete" for finding in match.findings)
    return is_whole and has_all and not is_doubtful and games[0].score == (0, 0) and bool(match.winner)


def course(match: bgtools.Match) -> list[Any]:
    """Every action with its position and result, however a file spells them."""
    return [
        (
            (game.score, game.winner, game.ending),
            [(a.player, a.action, a.position) for a in game.actions],
            [turn.play.after for turn in game.turns if isinstance(turn.play, bgtools.Play)],
        )
        for game in match.games
    ] + [match.score]


def enter(match: bgtools.Match, path: Path) -> Typist:
    typist = Typist(path, match)
    for game in match.games:
        typist.game(game)
    typist.confirm()
    return typist


def rolls(match: bgtools.Match) -> int:
    return sum(len(game.turns) for game in match.games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    matches = list(bgtools.load(given.folder, jobs=1))
    random.Random(given.seed).shuffle(matches)
    sample = [*islice(filter(is_plain, matches), given.count)]
    longest = next(filter(is_plain, sorted(matches, key=lambda match: (match.length, rolls(match)), reverse=True)))
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.mat") for number in range(len(sample) + 1)]
        *typists, last = map(enter, [*sample, longest], paths)
        wrong = [
            m.file
            for m, path in zip([*sample, longest], paths, strict=True)
            if course(bgtools.load(path)[0]) != course(m)
        ]
    keys, ranks = sum(len(typist.seconds) for typist in typists), sum((t.ranks for t in typists), Counter[int]())
    print(f"{len(sample)} matches, {sum(map(rolls, sample)):,} rolls: {keys / sum(map(rolls, sample)):.2f} keys a roll")
    print(f"unlike their source: {', '.join(wrong) or 'none'}")
    first, three = (sum(ranks[rank] for rank in range(top)) / ranks.total() for top in (1, 3))
    print(f"of {ranks.total():,} plays with a choice, {first:.1%} were listed first and {three:.1%} in the first three")
    slow = 1000 * quantiles(last.seconds[-LAST_KEYS:], n=20)[-1]
    print(
        f"a match to {longest.length}, {rolls(longest):,} rolls: 95% of its last {LAST_KEYS} keys within {slow:.0f} ms"
    )


if __name__ == "__main__":
    main()
