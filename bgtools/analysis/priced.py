"""Puts an analyser's verdicts on the turns and cube decisions of a game."""

from collections.abc import Iterator, Mapping

from bgtools.analysis.questions import doubles
from bgtools.analysis.resignations import priced_resignation
from bgtools.model.priced import NO_DOUBLE, UNDECIDED, PricedCube, PricedGame, PricedMatch, PricedTurn
from bgtools.model.replayed import ReplayedCubeAction, ReplayedGame, ReplayedMatch
from bgtools.model.verdicts import Declined, Grade, Verdict
from bgtools.model.written import Kind

Verdicts = Mapping[int, Verdict | Declined]  # on the `questions` of one game


def _turns(game: ReplayedGame) -> Iterator[PricedTurn]:
    for roll, turn in enumerate(game.turns, 1):
        situation, line = game.situation(turn), turn.check_line
        yield PricedTurn(
            game=game, entry=turn.entry, roll=roll, side=turn.side, situation=situation, check_line=line, turn=turn
        )


def _cube_action(game: ReplayedGame, action: ReplayedCubeAction) -> PricedCube:
    return PricedCube(
        game=game,
        entry=action.entry,
        roll=action.before_roll,
        side=action.side,
        situation=game.cube_situation(action),
        check_line=action.check_line,
        action=action.name,
    )


def _unpriced_game(game: ReplayedGame) -> PricedGame:
    return PricedGame(game, list(_turns(game)), [_cube_action(game, action) for action in game.cube_actions])


def unpriced(match: ReplayedMatch) -> PricedMatch:
    return PricedMatch(match, [*map(_unpriced_game, match.games)])


def _price_turn(turn: PricedTurn, verdict: Verdict | Declined) -> None:
    if isinstance(verdict, Declined):
        turn.declined = verdict
        return
    turn.verdict = verdict.roll
    if verdict.roll is None or (verdict.roll.loss is None and turn.turn.is_legal):
        turn.declined = Declined.NOT_STORED


def _price_action(cube: PricedCube, verdict: Verdict | Declined) -> None:
    if isinstance(verdict, Declined):
        cube.declined = verdict
    elif cube.inferred or not verdict.cube:
        cube.declined = Declined.GUESSED if cube.inferred else Declined.NOT_STORED
    else:
        cube.verdict, cube.choice = verdict.cube, verdict.cube.grade(cube.action, cube.game.stakes.beavers)


def _unwritten_decisions(game: ReplayedGame, verdicts: Verdicts) -> Iterator[PricedCube]:
    """Each decision not to double, and the one at which a saved position stops, which nobody has made."""
    end = len(game.record.entries)
    places = [*((turn.entry, game.situation(turn)) for turn in game.turns), (end, game.last_situation)]
    for roll, (entry, situation) in enumerate(places, 1):
        if isinstance(verdict := verdicts.get(entry), Verdict) and verdict.cube and situation:
            choice = verdict.cube.grade_doubler(False, game.stakes.beavers)
            yield PricedCube(
                game=game,
                entry=entry,
                roll=roll,
                side=situation.side,
                situation=situation._replace(dice=None),
                action=NO_DOUBLE if entry < end else UNDECIDED,
                verdict=verdict.cube,
                choice=choice if entry < end else Grade(choice.best, 0.0, counts=False, close=False, error=None),
            )


def priced_game(game: ReplayedGame, verdicts: Verdicts) -> PricedGame:
    _, turns, cubes = _unpriced_game(game)
    for turn in turns:
        _price_turn(turn, verdicts[turn.entry])
    for last in turns[-1:]:
        last.resignation = priced_resignation(
            game, last.equity if last.equity is not None else last.declined or Declined.NOT_STORED
        )
    on_doubles = {action.entry: verdicts[pair[0].entry] for pair in doubles(game) for action in pair if action}
    for cube, previous in zip(cubes, [None, *(action.kind for action in game.cube_actions)], strict=False):
        otherwise = Declined.ANSWER_TO_BEAVER if previous is Kind.BEAVER else Declined.UNKNOWN
        _price_action(cube, on_doubles.get(cube.entry, otherwise))
    return PricedGame(game, turns, sorted([*cubes, *_unwritten_decisions(game, verdicts)], key=lambda cube: cube.roll))
