"""Answers one question about a game, looking deeper where that may change the loss most, in either direction."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bgtools.analysis.depths import CUBE_MOVES, PLAY_MOVES, Depth, Look, Stage
from bgtools.analysis.doubt import chance_of_crossing, expected_change, threshold
from bgtools.analysis.engines import engine
from bgtools.analysis.engines.protocol import Evaluation, Packed, pack, rounded_chances, unpack
from bgtools.analysis.luck import luck
from bgtools.analysis.questions import Question
from bgtools.model.verdicts import (
    CANDIDATES_KEPT,
    OBVIOUS_CUBE,
    SPAN_OVER,
    Candidate,
    CubeVerdict,
    RollVerdict,
    Verdict,
    rounded,
)
from bgtools.notation.plays import short_form
from bgtools.rules.plays import Dice, legal_plays

if TYPE_CHECKING:
    from bgtools.analysis.outlook import Outlook

_LOSS_PER_DECISION = 0.012  # one more decision that counts lowers a PR as much as taking this off the loss
_COUNTING_MOVE = 0.012  # how far the lead of a nearly obvious cube decision typically moves at 3-ply


def _in_doubt(made: Evaluation, plays: list[Evaluation], before: list[Evaluation], stage: Stage) -> list[Evaluation]:
    """The play made and its rivals, if they are worth this stage's look. `plays` are best first."""
    if len(plays) == 1:  # it loses nothing, but its equity is shown, and the next turn needs the 2-ply figure anyway
        return plays if stage.plies == 2 or stage.doubt == math.inf else []
    move, equity_before = PLAY_MOVES[stage.look], {tuple(play.board): play.equity for play in before}

    def change(leader: Evaluation, rival: Evaluation) -> float:
        lead_before = equity_before[tuple(leader.board)] - equity_before[tuple(rival.board)]
        return expected_change(leader.equity - rival.equity, lead_before, move)

    first, *others = (play for play in plays if play is not made)
    # Any other rival changes the loss only by overtaking the best play.
    changes = sorted(((change(plays[0], rival), rival) for rival in others), key=lambda pair: -pair[0])
    added = [pair for pair in changes[: stage.width - 1] if pair[0] >= threshold(stage.window, move)]
    at_stake = change(made, first) + sum(amount for amount, _ in added)
    if at_stake < threshold(stage.doubt, move) or first.equity - made.equity >= stage.beyond_doubt:
        return []
    return [made, first, *(rival for _, rival in added)]


def deepen(
    outlook: "Outlook", plays: list[Evaluation], played: Packed | None, stages: Sequence[Stage]
) -> list[Evaluation]:
    """Rank the plays, deepest first. The best and the one played always end at the same look."""
    set_aside: list[Evaluation] = []
    before = plays
    for stage in stages:
        made = next((play for play in plays if play.board == played), plays[0])
        if not (kept := _in_doubt(made, plays, before, stage)):
            break
        set_aside[:0] = [play for play in plays if play not in kept]
        before = plays
        plays = sorted((outlook.price(play.board, stage.look) for play in kept), key=lambda play: -play.equity)
    return plays + set_aside


def _leads(verdict: CubeVerdict, action: str, beavers: bool) -> list[float]:
    """The lead of the doubler's action, and of the answer if there was one, over the best alternative."""
    gain, answers = verdict.gain_from_doubling(beavers), verdict.answers(beavers)
    if action not in answers:
        return [-gain if action == "no double" else gain]
    return [gain, min(value for other, value in answers.items() if other != action) - answers[action]]


def _price_cube(outlook: "Outlook", action: str, depth: Depth) -> CubeVerdict:
    before, beavers = outlook.cube(Look(1)), outlook.situation.stakes.beavers
    if action == "no double" and outlook.is_far_from_double:
        return before
    verdict = outlook.cube(Look(2))
    for (look, move), doubt in zip(CUBE_MOVES.items(), depth.cube_doubts, strict=False):
        leads, leads_before = _leads(verdict, action, beavers), _leads(before, action, beavers)
        at_stake = sum(expected_change(*pair, move) for pair in zip(leads, leads_before, strict=True))
        if action == "no double" and not look.batches:
            at_stake += _LOSS_PER_DECISION * chance_of_crossing(leads[0] - OBVIOUS_CUBE, _COUNTING_MOVE)
        if at_stake < threshold(doubt, move):
            break
        before, verdict = verdict, outlook.cube(look)
    return verdict


def _price_roll(outlook: "Outlook", question: Question, dice: Dice, depth: Depth) -> RollVerdict:
    situation, played = outlook.situation, pack(question.played) if question.played else None
    plays = deepen(outlook, list(outlook.evaluator.plays(situation, dice)), played, depth.stages)
    spelling = legal_plays(situation.board, dice)
    candidates = tuple(
        Candidate(
            short_form(spelling[unpack(play.board)]),
            rounded(play.equity),
            rounded_chances(play.chances),
            play.plies,
            play.board == played,
        )
        for rank, play in enumerate(plays)
        if rank < CANDIDATES_KEPT or play.board == played
    )
    made = next((candidate for candidate in candidates if candidate.played), None)
    loss = made and rounded(candidates[0].equity - made.equity)
    span = rounded(plays[0].equity - min(play.equity for play in plays[:SPAN_OVER]))
    lucky = rounded(luck(outlook, dice, depth.luck_plies, is_opening=question.situation.is_opening))
    return RollVerdict(lucky, candidates, loss, max(span, loss or 0.0))


def _price_rolling(outlook: "Outlook", depth: Depth) -> RollVerdict:
    """The verdict on a position with no dice and no cube to offer, whose one choice is to roll."""
    equity, _, chances, plies = outlook.no_double(Look(max([3, *(stage.plies for stage in depth.stages)])))
    return RollVerdict(None, (Candidate("roll", rounded(equity), rounded_chances(chances), plies, False),), None, 0.0)


def answer(question: Question, depth: Depth) -> Verdict:
    situation, evaluator = question.situation, engine()
    from bgtools.analysis.outlook import outlook_of  # it loads numba, which engine() has found to work

    outlook = outlook_of(evaluator, situation._replace(dice=None, offered=False, is_opening=False))
    if not situation.dice and not question.cube_action:
        return Verdict(_price_rolling(outlook, depth))
    return Verdict(
        _price_roll(outlook, question, situation.dice, depth) if situation.dice else None,
        _price_cube(outlook, question.cube_action, depth) if question.cube_action else None,
    )
