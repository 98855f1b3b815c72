"""A replayed match as a record again, with everything that its file left open spelt out for the writers."""

from dataclasses import replace

from bgtools.formats.transcript.cells import play_cell, word_cell
from bgtools.model.replayed import Ending, ReplayedGame, ReplayedMatch, Status
from bgtools.model.written import UNKNOWN_SIDE, Entry, Kind, WrittenGame, WrittenMatch
from bgtools.rules.stakes import LEFT, WIN_NAMES


def _resolved_entries(game: ReplayedGame) -> list[Entry | None]:
    """The game's entries with sides, hops and values spelt out; None for one that is not to be written."""
    record = game.record
    entries: list[Entry | None] = list(record.entries)
    for turn in game.turns:
        cell, previous = record.entries[turn.entry].cell, entries[turn.entry - 1]
        if turn.status is Status.VOID and previous and cell.text == record.entries[turn.entry - 1].cell.text:
            cell = previous.cell  # a repeated cell must stay recognisable as one
        elif turn.status is Status.LEGAL and cell.hops is not None:
            cell = play_cell(turn.dice, game.hops(turn))
        elif turn.status is Status.UNPLAYED:
            cell = play_cell(turn.dice, None)
        written_side = record.entries[turn.entry].side
        entries[turn.entry] = Entry(cell, turn.side if written_side == UNKNOWN_SIDE else written_side)
    for action in game.cube_actions:
        written = record.entries[action.entry]
        if written.cell.kind in (action.kind, Kind.DOUBLE):  # a miswritten word stays as it is
            implied = action.cube.value * (4 if action.kind is Kind.BEAVER else 2)
            offered = (written.cell.value or implied) if action.kind in (Kind.DOUBLE, Kind.BEAVER) else 0
            side = action.side if written.side == UNKNOWN_SIDE else written.side
            entries[action.entry] = Entry(word_cell(action.kind, offered), side)
    for index, written in enumerate(record.entries):
        cell, side = written.cell, written.side
        is_resignation = cell.kind is Kind.DROP and game.ending is not Ending.PASS and not game.faults
        if cell.kind is Kind.LOSE or is_resignation or (cell.kind is Kind.NO_ROLL and not game.findings):
            entries[index] = None
        elif cell.kind is Kind.WIN:
            winner = side if side != UNKNOWN_SIDE else game.winner or LEFT
            entries[index] = Entry(word_cell(Kind.WIN, cell.value or game.points or 0), winner)
        elif cell.kind is Kind.SETUP:
            following = (later.side for later in entries[index + 1 :] if later and later.side != UNKNOWN_SIDE)
            entries[index] = Entry(cell, next(following, side))
    if game.winner is not None and not any(entry.cell.kind is Kind.WIN for entry in record.entries):
        entries.append(Entry(word_cell(Kind.WIN, game.points or 0), game.winner))
    return entries


def _resolved_game(game: ReplayedGame) -> WrittenGame:
    record = game.record
    resolved = WrittenGame(record.number, record.score or game.stakes.score, game.stakes.crawford)
    if game.points and game.winner is not None and game.ending in (Ending.RESIGNATION, Ending.FORFEIT):
        counting = min(game.points, max(game.stakes.away(game.winner), 0) or game.points)
        values = [level * game.cube.value for level in WIN_NAMES]
        resolved.resigned = (
            game.points if game.points in values else next((v for v in values if v >= counting), counting)
        )
    resolved.add_comment(record.comments.get(-1, ""))
    for index, entry in enumerate(_resolved_entries(game)):
        if index in record.missing_rows:
            resolved.missing_rows[len(resolved.entries)] = record.missing_rows[index]
        if entry:
            last = resolved.entries[-1] if resolved.entries else entry
            if last.cell.kind is Kind.BEAVER and entry.cell.kind not in (Kind.BEAVER, Kind.TAKE, Kind.DROP):
                resolved.entries.append(Entry(word_cell(Kind.TAKE), 1 - last.side))
            resolved.entries.append(entry._replace(side=max(entry.side, LEFT)))
        resolved.add_comment(record.comments.get(index, ""))
    return resolved


def resolved_record(match: ReplayedMatch) -> WrittenMatch:
    """Legal plays become one hop per die. Faulty ones stay as written."""
    return replace(match.record, names=match.names, games=[*map(_resolved_game, match.games)])
