"""A replayed match as a record again, with everything that its file left open spelt out for the writers."""

from dataclasses import replace

from bgtools.audit.replayed import Ending, ReplayedGame, ReplayedMatch, Status
from bgtools.formats.mat_cells import play_cell, word_cell
from bgtools.record import UNKNOWN_SIDE, Action, Game, Kind, Match
from bgtools.rules.stakes import LEFT, WIN_NAMES


def _resolved_actions(game: ReplayedGame) -> list[Action | None]:
    """None stands for a cell that says nothing of its own."""
    record = game.record
    actions: list[Action | None] = list(record.actions)
    for turn in game.turns:
        cell, previous = record.actions[turn.action].cell, actions[turn.action - 1]
        if turn.status is Status.VOID and previous and cell.text == record.actions[turn.action - 1].cell.text:
            cell = previous.cell  # a repeated cell must stay recognisable as one
        elif turn.status is Status.LEGAL:
            cell = play_cell(turn.dice, game.hops(turn))
        elif turn.status is Status.UNPLAYED:
            cell = play_cell(turn.dice, None)
        written_side = record.actions[turn.action].side
        actions[turn.action] = Action(cell, turn.side if written_side == UNKNOWN_SIDE else written_side)
    for action in game.cube_actions:
        value = record.actions[action.action].cell.value
        implied = 2 * action.cube.value * (2 if action.kind is Kind.BEAVER else 1)
        offered = (value or implied) if action.kind in (Kind.DOUBLE, Kind.BEAVER) else 0
        actions[action.action] = Action(word_cell(action.kind, offered), action.side)
    for index, (cell, side, _, _) in enumerate(record.actions):
        if cell.kind is Kind.LOSE or (cell.kind is Kind.PASS and not game.findings):
            actions[index] = None
        elif cell.kind is Kind.WIN:
            winner = side if side != UNKNOWN_SIDE else game.winner or LEFT
            actions[index] = Action(word_cell(Kind.WIN, cell.value or game.points or 0), winner)
        elif cell.kind is Kind.SETUP:
            following = (later.side for later in actions[index + 1 :] if later and later.side != UNKNOWN_SIDE)
            actions[index] = Action(cell, next(following, side))
    if game.winner is not None and not any(action.cell.kind is Kind.WIN for action in record.actions):
        actions.append(Action(word_cell(Kind.WIN, game.points or 0), game.winner))
    return actions


def _resolved_game(game: ReplayedGame) -> Game:
    record = game.record
    resolved = Game(record.number, record.score or game.stakes.score, game.stakes.crawford)
    if game.points and game.winner is not None and game.ending in (Ending.RESIGNATION, Ending.FORFEIT):
        counting = min(game.points, max(game.stakes.away(game.winner), 0) or game.points)
        values = [level * game.cube.value for level in WIN_NAMES]
        resolved.resigned = (
            game.points if game.points in values else next((v for v in values if v >= counting), counting)
        )
    resolved.add_comment(record.comments.get(-1, ""))
    for index, action in enumerate(_resolved_actions(game)):
        if index in record.missing_rows:
            resolved.missing_rows[len(resolved.actions)] = record.missing_rows[index]
        if action:
            last = resolved.actions[-1] if resolved.actions else action
            if last.cell.kind is Kind.BEAVER and action.cell.kind not in (Kind.BEAVER, Kind.TAKE, Kind.DROP):
                resolved.actions.append(Action(word_cell(Kind.TAKE), 1 - last.side))
            resolved.actions.append(action._replace(side=max(action.side, LEFT)))
        resolved.add_comment(record.comments.get(index, ""))
    return resolved


def resolved_record(match: ReplayedMatch) -> Match:
    """Legal plays become one hop per die. Faulty ones stay as written."""
    return replace(match.record, names=match.names, games=[*map(_resolved_game, match.games)])
