"""Recognises one match under another file name, format or seat order.

Archives store fingerprints, so they may never change. They rest on what a record says, not on how its slips are read.
"""

from functools import lru_cache
from hashlib import blake2b
from itertools import chain
from operator import attrgetter
from zlib import crc32

from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.model.written import UNKNOWN_SIDE, Cell, Kind
from bgtools.rules.board import BAR

# Two records that open with this many plays in common are of the same game; with fewer, it could be chance.
_TELLING_PLAYS = 12
# A fingerprint starts with this many characters that depend only on those plays.
OPENING_CHARACTERS = 12
_UNMOVED = 128
_KEY_BYTES = 2 + BAR + 1  # the dice and the points
# Two runs this long have the same dice once in 10^13, and the same plays far more rarely still.
_RUN = 10
_RUNS_PER_HASH = 8


def play_key(cell: Cell) -> bytes:
    """The dice, and the checkers gained or lost on each point, which no spelling changes."""
    change = [_UNMOVED] * (BAR + 1)
    for start, end, _ in cell.hops or ():
        change[start] -= 1
        change[end] += 1
    return bytes(sorted(cell.dice or ()) + change)


def _is_seen(roll: Cell) -> bool:
    """False for a `??:` roll, which fingerprints have always left out."""
    return not roll.text.startswith("?")


@lru_cache(maxsize=100_000)
def _key_if_played(cell: Cell) -> bytes | None:
    return play_key(cell) if cell.hops and _is_seen(cell) else None


def plays_of(game: ReplayedGame) -> list[bytes]:
    """A game's plays, without rolls that move nothing or a last play written twice, on which formats differ."""
    plays = list(filter(None, map(_key_if_played, map(attrgetter("cell"), game.record.entries))))
    while plays[-2:-1] == plays[-1:] != []:
        plays.pop()
    return plays


def _outcome(game: ReplayedGame, length: int) -> object:
    """The set-ups, the cube, the score and the result as written, seen by the first mover."""
    entries, score = game.record.entries, game.record.score or game.stakes.score
    first = next((entry.side for entry in entries if entry.cell.hops), UNKNOWN_SIDE)
    first = game.turns[0].side if first == UNKNOWN_SIDE and game.turns else first
    seen = sorted(score) if first == UNKNOWN_SIDE else (score[first], score[1 - first])
    words = [entry for entry in entries if not entry.cell.dice]
    win = next((entry for entry in reversed(words) if entry.cell.kind is Kind.WIN), None)
    winner = win.side if win and win.side != UNKNOWN_SIDE else game.winner
    points = (win and win.cell.value) or game.points or 0
    offers = [entry.cell.value for entry in words if entry.cell.kind in (Kind.DOUBLE, Kind.BEAVER)]
    offers = [value or 2 << turned for turned, value in enumerate(offers)]
    drops = [entry for entry in words if entry.cell.kind is Kind.DROP]
    if winner is None and offers and drops and drops[0].side != UNKNOWN_SIDE:
        winner, points = 1 - drops[0].side, offers[-1] // 2  # as written, though the audit reads it as a take
    if winner is not None and 0 < length - score[winner] < points:
        points = length - score[winner]
    return (
        [sorted(entry.cell.board) for entry in words if entry.cell.board],
        offers,
        len(drops),
        [min(points, length or points) for points in seen],
        winner is not None and winner == first,
        points,
    )


def _digest(parts: list[bytes]) -> str:
    return blake2b(b"|".join(parts), digest_size=8).hexdigest()


def fingerprint(match: ReplayedMatch) -> str:
    length, plays, parts = match.record.rules.length, list[bytes](), [b"%d" % match.record.rules.length]
    for game in match.games:
        if (own := plays_of(game)) or game.winner is not None or not game.from_opening:
            plays += own
            parts += [*own, repr(_outcome(game, length)).encode()]
    if len(plays) >= _TELLING_PLAYS:
        return _digest(plays[:_TELLING_PLAYS])[:OPENING_CHARACTERS] + _digest(parts)
    cells = [entry.cell for game in match.games for entry in game.record.entries]
    dice = [sorted(cell.dice) for cell in cells if cell.dice and _is_seen(cell)]
    whole = _digest([*parts, repr((sorted(match.names), match.record.date, dice)).encode()])
    return whole[:OPENING_CHARACTERS] + whole


def sketch(match: ReplayedMatch) -> str:
    """A few hashes of runs of plays, of which a copy keeps at least one despite slips and missing parts.

    They are of the first run, the last, and one in each stretch, which is picked by its content,
    so that copies tend to pick the same one even where a row is missing.
    """
    plays, size = b"".join(chain.from_iterable(map(plays_of, match.games))), _RUN * _KEY_BYTES
    runs = [plays[start : start + size] for start in range(0, len(plays) - size + 1, _KEY_BYTES)]
    picked = [min(runs[start : start + _RUNS_PER_HASH], key=crc32) for start in range(0, len(runs), _RUNS_PER_HASH)]
    return " ".join(blake2b(run, digest_size=8).hexdigest() for run in dict.fromkeys(runs[:1] + picked + runs[-1:]))
