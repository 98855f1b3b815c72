"""Makes sample_matches/: a season of engine play between four fictional players, and copies with typical slips."""

import datetime
import math
import shutil
from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from random import Random

from bgtools.analysis.depths import Stage
from bgtools.analysis.engines import engine
from bgtools.analysis.engines.protocol import unpack
from bgtools.analysis.outlook import Outlook
from bgtools.analysis.search import deepen
from bgtools.formats.sgf.writer import write_sgf
from bgtools.formats.transcript.cells import play_cell, word_cell
from bgtools.formats.transcript.writer import write_mat
from bgtools.model.written import Cell, Entry, Kind, Rules, WrittenGame, WrittenMatch
from bgtools.notation.plays import dice_text, roll_text, short_form
from bgtools.rules.plays import Dice, Hop, Hops, legal_plays
from bgtools.rules.stakes import Situation
from scripts.simulation import Player, play_match

FOLDER = Path(__file__).parent.parent / "sample_matches"
SEED = 11
# How badly each misjudges equities, in the first match and in the last.
HAZE = {"Ada Anchor": (0.012, 0.012), "Cleo Cube": (0.035, 0.035), "Dédé Dice": (0.07, 0.07), "Bo Blot": (0.13, 0.04)}
SEASON = [("Bo Blot", name) for name in ("Ada Anchor", "Cleo Cube", "Dédé Dice")] * 3
SEASON[2:2], SEASON[6:6], SEASON[10:10] = (
    [("Ada Anchor", "Dédé Dice")],
    [("Cleo Cube", "Ada Anchor")],
    [("Dédé Dice", "Cleo Cube")],
)
LENGTHS = (5, 3, 3, 5, 3, 3, 5, 3, 3, 3, 0, 5)


class EnginePlayer(Player):
    def __init__(self, name: str, random: Random, haze: float) -> None:
        super().__init__(name, random)
        self.haze = haze

    def play(self, situation: Situation, dice: Dice) -> Hops:
        legal = list(engine().plays(situation, dice))
        plays = deepen(Outlook(engine(), situation), legal, None, [Stage(2, 6, 0.3, math.inf)])[:6]
        chosen = max(plays, key=lambda play: play.equity + self.random.gauss(0, self.haze))
        return legal_plays(situation.board, dice)[unpack(chosen.board)]

    def doubles(self, situation: Situation) -> bool:
        gain = min(engine().double_take(situation, 1), 1) - engine().on_roll(situation, 1).equity
        return gain + self.random.gauss(-self.haze, self.haze) > 0

    def takes(self, situation: Situation) -> bool:
        return engine().double_take(situation, 2) + self.random.gauss(0, 3 * self.haze) < 1


def respelt(match: WrittenMatch, spell: Callable[[Dice, Hops], str]) -> WrittenMatch:
    def entry(old: Entry) -> Entry:
        dice, hops = old.cell.dice, old.cell.hops
        return old._replace(cell=Cell(Kind.ROLL, spell(dice, hops), dice)) if dice and hops is not None else old

    return replace(match, games=[replace(game, entries=[*map(entry, game.entries)]) for game in match.games])


def as_xg_exports(match: WrittenMatch) -> bytes:
    def spell(dice: Dice, hops: Hops) -> str:
        play = short_form(hops).replace("bar", "Bar").replace("off", "Off")
        return f"{dice_text(dice)}: {play or 'Cannot Move'}"

    return write_mat([respelt(match, spell)]).replace("\n", "\r\n").encode("utf-8-sig")


def as_old_servers_export(match: WrittenMatch) -> bytes:
    starless = respelt(match, lambda dice, hops: roll_text(dice, [Hop(*hop[:2]) for hop in hops], numbers=True))
    return write_mat([starless]).encode()


DIALECTS: list[tuple[str, Callable[[WrittenMatch], bytes]]] = [
    ("mat", lambda match: write_mat([match]).encode()),
    ("txt", as_xg_exports),
    ("mat", as_old_servers_export),
    ("sgf", lambda match: write_sgf([match]).encode()),
]


def season() -> list[WrittenMatch]:
    random, matches = Random(SEED), []
    for index, (names, length) in enumerate(zip(SEASON, LENGTHS, strict=True)):
        progress = index / (len(SEASON) - 1)
        left, right = (EnginePlayer(n, random, HAZE[n][0] + progress * (HAZE[n][1] - HAZE[n][0])) for n in names)
        match = play_match((left, right), Rules(length, jacoby=None if length else True), random)
        match.tags = {"Event": "Sample Club", "EventDate": datetime.date(2025, index + 1, 12).isoformat()}
        matches.append(match)
    return matches


def _plain_roll(game: WrittenGame, after: int) -> tuple[int, Dice, Hops]:
    """The first later roll that moves two checkers, neither from the bar nor off."""
    for index, entry in enumerate(game.entries[after:], after):
        dice, hops = entry.cell.dice, entry.cell.hops or ()
        if dice and len(hops) == 2 and len({point for hop in hops for point in hop[:2]} - {0, 25}) == 4:
            return index, dice, hops
    raise LookupError("the game has no such roll")


def _miswrite(game: WrittenGame, after: int, change: Callable[[Dice, Hops], tuple[Dice, Hops]]) -> None:
    index, dice, hops = _plain_roll(game, after)
    game.entries[index] = game.entries[index]._replace(cell=play_cell(*change(dice, hops)))


def _two_slips(match: WrittenMatch) -> None:
    _miswrite(match.games[0], 4, lambda dice, hops: (dice, (hops[0], hops[1]._replace(end=hops[1].end - 1))))
    _miswrite(match.games[0], 12, lambda dice, hops: (dice, hops[:1]))


def _wrong_points(match: WrittenMatch) -> None:
    result = match.games[0].entries[-1]
    match.games[0].entries[-1] = result._replace(cell=word_cell(Kind.WIN, 4 * result.cell.value + 1))


def _wrong_score(match: WrittenMatch) -> None:
    match.games[1].score = match.games[1].score and match.games[1].score[::-1]


SLIPS: dict[str, Callable[[WrittenMatch], object]] = {
    "two-slips": _two_slips,
    "blank-play": lambda match: _miswrite(match.games[0], 8, lambda dice, _: (dice, ())),
    "wrong-die": lambda match: _miswrite(match.games[0], 6, lambda d, hops: ((d[0], min({1, 2, 3} - set(d))), hops)),
    "missing-turn": lambda match: match.games[0].entries.pop(_plain_roll(match.games[0], 16)[0]),
    "wrong-points": _wrong_points,
    "wrong-score": _wrong_score,
}


def main() -> None:
    matches, club, faulty = season(), FOLDER / "club", FOLDER / "faulty"
    for folder in (club, faulty):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    for index, match in enumerate(matches):
        suffix, write = DIALECTS[index % len(DIALECTS)]
        who = "-".join(name.split()[0].lower().replace("é", "e") for name in match.names)
        (club / f"{index + 1:02}-{who}.{suffix}").write_bytes(write(match))
    for name, plant in SLIPS.items():
        copy = deepcopy(matches[0])
        plant(copy)
        (faulty / f"{name}.mat").write_text(write_mat([copy]), encoding="utf-8")


if __name__ == "__main__":
    main()
