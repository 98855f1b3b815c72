"""Turns a decision into a question with one clear answer, and the reasons for it."""

from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from bgtools.analysis.answering import answer
from bgtools.analysis.depths import DEFAULT_DEPTH, DEPTHS
from bgtools.analysis.hints import thorough
from bgtools.analysis.questions import about_position
from bgtools.base.printable import match_name, printable
from bgtools.coach.explaining.priced import Why, comparison_of, explained, why_of
from bgtools.coach.explaining.reasons import NAMELESS
from bgtools.model.priced import STORED, Priced, PricedMatch, PricedTurn
from bgtools.model.verdicts import ERROR, Candidate, Declined
from bgtools.rules.stakes import LEFT, Situation


class Card(NamedTuple):
    situation: Situation  # as `asked` gives it
    decision: Priced  # in that situation, with the figures that the card shows
    analyser: str
    origin: str  # where the decision arose
    priced_by: str  # in words

    @property
    def choices(self) -> list[Candidate]:
        """The priced plays or cube actions, the best first."""
        return [choice for choice, _ in self.decision.alternatives]

    @property
    def rival(self) -> Candidate:
        """The choice in the game, or the next best if that was right."""
        return next((choice for choice in self.choices[1:] if choice.played), self.choices[1])

    def why_not(self, choice: Candidate) -> Why:
        comparison = comparison_of(self.decision, None, choice.play)
        assert comparison
        names = ("the doubler", "the taker") if self.situation.offered else NAMELESS
        return why_of(explained(comparison, self.analyser), names)


def asked(situation: Situation) -> Situation | None:
    """The situation in one form for all its occurrences, with the player who decides as LEFT; None if unpriceable."""
    question = about_position(situation)
    if isinstance(question, Declined):
        return None
    plain = question.situation
    if not plain.stakes.length:
        plain = plain._replace(stakes=plain.stakes._replace(score=(0, 0)))
    return plain if plain.actor == LEFT else plain.seated(1 - LEFT)


def _looked_at_closely(decision: Priced, situation: Situation, depth: str | None) -> Priced:
    """The decision priced again, with several choices at the full depth."""
    question, how = about_position(situation), thorough(DEPTHS.get(depth or "", DEPTHS[DEFAULT_DEPTH]))
    assert not isinstance(question, Declined)
    if isinstance(decision, PricedTurn):
        return replace(decision, verdict=answer(question._replace(played=decision.turn.after), how).roll)
    return replace(decision, verdict=answer(question, how).cube)


def _origin(priced: PricedMatch, decision: Priced) -> str:
    """Where a decision arose. It names the file without its folder, as decks get passed around."""
    match = priced.replayed
    place = f"{match_name(PurePath(match.file).name, match.number)}, game {decision.game.number}, roll {decision.roll}"
    return printable(f"{match.names[decision.side]} against {match.names[1 - decision.side]}: {place}")


def card_for(match: PricedMatch, decision: Priced, situation: Situation) -> Card | None:
    """The decision's card, or None unless every other choice is an error. Our own analysis is checked first."""
    closer = decision if match.depth == STORED else _looked_at_closely(decision, situation, match.depth)
    choices = closer.alternatives
    if not closer.verdict or not comparison_of(closer) or choices[0][0].play != decision.best:
        return None
    if any(loss < ERROR for _, loss in choices[1:]):
        return None
    how = f"at {closer.plies}-ply" if closer.plies else "by a short rollout"
    ours = "solved exactly" if closer.verdict.exact else f"as the engine estimates {how}"
    priced_by = printable(f"as {match.engine} priced it") if match.depth == STORED else ours
    return Card(situation, replace(closer, situation=situation), match.engine, _origin(match, decision), priced_by)
