"""Audits a match: finds its best reading, and makes replayed games and findings of that."""

from dataclasses import replace
from itertools import pairwise

from bgtools.audit.blame import Blame
from bgtools.audit.certainty import slips_of
from bgtools.audit.follow import due_score
from bgtools.audit.game import replayed_game
from bgtools.audit.script import Heading, ScoreLine, Script
from bgtools.audit.search import Budget, best_reading
from bgtools.model.replayed import ReplayedMatch
from bgtools.model.written import WrittenMatch


def audit_match(record: WrittenMatch, budget: Budget | None = None) -> ReplayedMatch:
    script = Script(record)
    best = best_reading(script, budget or Budget())
    steps, blame = list(best.steps_back())[::-1] if best.parent else best.steps, Blame(script, slips_of(script, best))
    score_lines = [index for index, step in enumerate(steps) if isinstance(step.item, ScoreLine)]
    games = [replayed_game(script, steps[start : stop + 1], blame) for start, stop in pairwise(score_lines)]
    if isinstance(heading := steps[0].item, Heading) and heading.rules is not record.rules:
        record = replace(record, rules=replace(heading.rules, length=record.rules.length))  # a length is only guessed
    score = due_score(script, steps[-1].at, steps[-1].before)
    return ReplayedMatch(record, script.names, games, score)
