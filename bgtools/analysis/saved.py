"""Verdicts from the analysis that another program left in a file."""

from bgtools.analysis.priced import priced_game
from bgtools.analysis.questions import Question, nothing_at_stake, questions
from bgtools.model.priced import NO_ANALYSER, STORED, PricedGame, PricedMatch
from bgtools.model.replayed import ReplayedGame, ReplayedMatch
from bgtools.model.saved import SavedChances, SavedCube, SavedRoll, if_analysed
from bgtools.model.verdicts import SPAN_OVER, Candidate, Chances, CubeVerdict, Declined, RollVerdict, Verdict
from bgtools.model.written import WrittenGame
from bgtools.notation.plays import short_form
from bgtools.rules import match_equity
from bgtools.rules.board import Board
from bgtools.rules.plays import Dice, legal_plays
from bgtools.rules.stakes import Situation

_DISPLAYED = 4  # decimals
_ROUNDING = 0.001


def _chances(saved: SavedChances | None) -> Chances | None:
    if not saved or not all(-_ROUNDING <= chance <= 1 + _ROUNDING for chance in saved):
        return None
    return Chances(*(round(chance, 6) for chance in saved))


def _roll_verdict(saved: SavedRoll, board: Board, dice: Dice, played: Board | None) -> RollVerdict:
    spelling = legal_plays(board, dice)
    candidates = tuple(
        Candidate(short_form(spelling[after]), equity, _chances(chances), plies, after == played)
        for after, equity, chances, plies in saved.candidates
        if after in spelling and if_analysed(equity) is not None
    )
    loss = if_analysed(saved.loss)
    if loss is None or not (loss or candidates or saved.counted):
        made = next((candidate for candidate in candidates if candidate.played), None)
        loss = max(0.0, candidates[0].equity - made.equity) if made else 0.0 if len(spelling) == 1 else None
    equities = [candidate.equity for candidate in candidates[:SPAN_OVER]]
    span = max(equities) - min(equities) if equities else 0.0
    return RollVerdict(
        if_analysed(saved.luck), candidates, loss if played else None, span, saved.counted, is_stored=True
    )


def _cube_verdict(saved: SavedCube, situation: Situation) -> CubeVerdict | Declined:
    stay, taken, passed = saved.no_double, saved.double_take, saved.double_pass
    if saved.in_mwc:
        if not match_equity.is_covered(situation.stakes):
            return Declined.BEYOND_TABLE
        # GNU Backgammon reads its table as if there were a Crawford game to come, whatever the rules.
        stakes = situation.stakes._replace(crawford_rule=True)
        scale = match_equity.scale(stakes, situation.side, situation.cube.value)
        stay, taken = scale.equity(stay), scale.equity(taken)
    if None in map(if_analysed, (stay, taken, passed)):
        return Declined.NOT_STORED
    # The limits for counting a decision apply to equities as the programs display them.
    stay, taken = round(stay, _DISPLAYED), round(taken, _DISPLAYED)
    return CubeVerdict(stay, taken, passed, _chances(saved.chances), saved.plies, saved.counted, saved.answer_counted)


def _saved_verdict(record: WrittenGame, entry: int, question: Question | Declined) -> Verdict | Declined:
    if isinstance(question, Declined):
        return question
    situation, roll, saved_cube = question.situation, record.saved_rolls.get(entry), record.saved_cubes.get(entry)
    cube = _cube_verdict(saved_cube, situation) if saved_cube and question.cube_action else Declined.NOT_STORED
    if not situation.dice:
        return cube if isinstance(cube, Declined) else Verdict(cube=cube)
    return Verdict(
        _roll_verdict(roll, situation.board, situation.dice, question.played) if roll else None,
        None if isinstance(cube, Declined) else cube,
    )


def _priced_game(game: ReplayedGame) -> PricedGame:
    asked = questions(game, nothing_at_stake)  # the limits of our own engine are not those of another
    return priced_game(game, {entry: _saved_verdict(game.record, entry, asked[entry]) for entry in asked})


def priced_as_saved(match: ReplayedMatch) -> PricedMatch:
    return PricedMatch(match, [*map(_priced_game, match.games)], match.record.analysed_by or NO_ANALYSER, STORED)
