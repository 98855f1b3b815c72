"""Names the phase of a game and the kind of a position, by simple rules that look at both players."""

from bgtools.rules.board import BAR, HOME_TOP, OFF, Board, pips, rearmost

PHASES = ("opening", "middle game", "race", "bear-off")
KINDS = ("opening", "blitz", "prime", "holding", "back game", "other contact", "race", "bear-off")
OPENING_ROLLS = 6

_MADE = bytes(n > 1 for n in range(256))
_THEIR_HOME = slice(BAR - HOME_TOP, BAR)
_THEIR_HOME_AND_BAR_POINT = slice(BAR - HOME_TOP - 1, BAR)
_BACK_GAME_DEFICIT = 40
_PRIME = b"\1" * 4
_ATTACK_ZONE = slice(1, 12)
_ATTACKERS = 9
_MIDPOINT = 13


def _plays_back_game(own: bytes, other: bytes) -> bool:
    return own[_THEIR_HOME].translate(_MADE).count(1) > 1 and pips(own) - pips(other) >= _BACK_GAME_DEFICIT


def _blitzes(own: bytes, other: bytes) -> bool:
    unanchored = other[BAR] and max(other[_THEIR_HOME]) < 2
    return bool(unanchored) and sum(own[_ATTACK_ZONE]) >= _ATTACKERS and not own[OFF] and not other[OFF]


def _primes(own: bytes, other: bytes) -> bool:
    lowest = own.translate(_MADE).rfind(_PRIME, 2, BAR)
    return lowest > BAR - rearmost(other) and rearmost(own) > HOME_TOP


def _holds(own: bytes, other: bytes) -> bool:
    return rearmost(other) <= _MIDPOINT and max(own[_THEIR_HOME_AND_BAR_POINT]) > 1


_CONTACT_KINDS = (("back game", _plays_back_game), ("blitz", _blitzes), ("prime", _primes), ("holding", _holds))


def kind_of(board: Board, roll: int) -> str:
    """One of KINDS, for the position before the game's `roll`-th roll. The first rule that fits decides."""
    mover, opponent = board
    last = rearmost(mover)
    if last + rearmost(opponent) < BAR:
        return "bear-off" if last <= HOME_TOP else "race"
    if roll <= OPENING_ROLLS:
        return "opening"
    for kind, applies in _CONTACT_KINDS:
        if applies(mover, opponent) or applies(opponent, mover):
            return kind
    return "other contact"


def phase_of(kind: str) -> str:
    return kind if kind in PHASES else "middle game"
