"""The formats that can be written, and what each cannot hold."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bgtools.errors import BgtoolsError
from bgtools.formats.json.writer import write_json
from bgtools.formats.sgf.writer import sgf_losses, write_sgf
from bgtools.formats.transcript.cells import play_cell
from bgtools.formats.transcript.writer import mat_losses, write_mat
from bgtools.model.marks import STOOD_MARK, guess_mark, guesses, says_stood
from bgtools.model.written import Cell, Entry, Kind, WrittenMatch
from bgtools.notation.plays import UNSEEN_DICE

_Writer = tuple[Callable[[list[WrittenMatch]], str], Callable[[list[WrittenMatch]], Iterable[str]]]
WRITERS: dict[str, _Writer] = {
    "mat": (write_mat, mat_losses),
    "txt": (write_mat, mat_losses),
    "sgf": (write_sgf, sgf_losses),
    "json": (write_json, lambda _: ()),
}


def writable_format(name: str) -> str:
    if name not in WRITERS:
        raise BgtoolsError(f"cannot write the format {name!r}; choose from {', '.join(WRITERS)}")
    return name


def write_matches(matches: list[WrittenMatch], format_name: str) -> tuple[str, list[str]]:
    """The text, and what it leaves out. Every action's side must be known."""
    write, find_losses = WRITERS[format_name]
    losses = [*find_losses(matches)]
    losses += [f"the analysis by {match.analysed_by} is not written" for match in matches if match.analysed_by]
    losses += [
        f"row numbers are not kept, so nothing will show that game {number} lacks row {row}"
        for match in matches
        for number, game in enumerate(match.games, 1)
        for row in game.missing_rows.values()
    ]
    cells = (entry.cell for match in matches for game in match.games for entry in game.entries)
    if format_name != "json" and any(cell.dice == UNSEEN_DICE for cell in cells):
        losses.append("other programs cannot read a play whose dice are unknown, which is written with ??")
    return write(matches), list(dict.fromkeys(losses))


class Anonymizer:
    """Replaces names, the same way in every match, and drops all free text: tags, comments and unreadable cells.

    The marks of plays that stood stay, and so do those of guesses, without the cells that they quote.
    """

    def __init__(self) -> None:
        self.aliases: dict[str, str] = {}

    def alias(self, name: str) -> str:
        return self.aliases.setdefault(name, f"Player{len(self.aliases) + 1}")

    @staticmethod
    def without_text(entry: Entry) -> Entry:
        cell = entry.cell
        if cell.garbled and cell.dice:
            return entry._replace(cell=play_cell(cell.dice, None))
        return entry._replace(cell=Cell(Kind.UNREADABLE, "(removed)")) if cell.kind is Kind.UNREADABLE else entry

    def __call__(self, match: WrittenMatch) -> WrittenMatch:
        games = [
            replace(
                game,
                comments={index: STOOD_MARK for index, comment in game.comments.items() if says_stood(comment)},
                entries=[*map(self.without_text, game.entries)],
            )
            for game in match.games
        ]
        names = self.alias(match.names[0]), self.alias(match.names[1])
        return replace(
            match, names=names, games=games, tags={}, comments=[guess_mark(guess) for guess in guesses(match.comments)]
        )
