"""Plants a wrong but legal play in real games: does the true board, a few actions later, lead the editor back to it?

python -m benchmarks.wrong_boards FOLDER

The wrong play is one of the three likeliest. The boards are compared 1 to 12 actions later, or at the first action
that no longer fits if that is sooner.
"""

import argparse
from pathlib import Path
from random import Random

import bgtools
from bgtools.api.draft import Cursor, Draft

FILES, TRIES_PER_MATCH, FURTHEST = 70, 3, 12


def rank_of_the_truth(draft: Draft, random: Random) -> int | None:
    """Its place among the explanations, from 1; 0 if it is not listed, and None if nothing could be planted."""
    game = random.randrange(len(draft.sizes))
    if draft.sizes[game] < FURTHEST:
        return None
    at = Cursor(game, random.randrange(draft.sizes[game] - 8))
    plays = draft.plays(at)
    if len(plays) < 2 or (made := draft.recorded(at, plays)) is None:
        return None
    wrong = draft.with_choice(random.choice([play for rank, play in enumerate(plays[:3]) if rank != made]))
    limits = at.place + random.randint(1, FURTHEST), draft.sizes[game] - 2, *wrong.overview()[game]["misfits"]
    later = Cursor(game, min(limits))
    found = [choice.act.cell.text for choice in wrong.plays_leading_to(later, draft.position(later, 0))]
    truth = plays[made].act.cell.text
    return None if not found else found.index(truth) + 1 if truth in found else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    random, files = Random(1), sorted(parser.parse_args().folder.iterdir())
    matches = bgtools.load(random.sample(files, min(FILES, len(files))), jobs=1)
    drafts = [Draft.of(match) for match in matches if not match.faults]
    tried = (rank_of_the_truth(draft, random) for draft in drafts for _ in range(TRIES_PER_MATCH))
    ranks = [rank for rank in tried if rank is not None]
    print(f"of {len(ranks)} wrong plays, {len(ranks) - ranks.count(0)} were listed, and {ranks.count(1)} first")


if __name__ == "__main__":
    main()
