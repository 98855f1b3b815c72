"""The formats that can be written, and what each cannot hold."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bgtools.formats.json_format import write_json
from bgtools.formats.mat_cells import play_cell
from bgtools.formats.mat_writer import mat_losses, write_mat
from bgtools.formats.sgf_writer import sgf_losses, write_sgf
from bgtools.record import Action, Cell, Kind, Match

_Writer = tuple[Callable[[list[Match]], str], Callable[[list[Match]], Iterable[str]]]
WRITERS: dict[str, _Writer] = {
    "mat": (write_mat, mat_losses),
    "txt": (write_mat, mat_losses),
    "sgf": (write_sgf, sgf_losses),
    "json": (write_json, lambda _: ()),
}


def write_matches(matches: list[Match], format_name: str) -> tuple[str, list[str]]:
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
    return write(matches), list(dict.fromkeys(losses))


class Anonymizer:
    """Replaces names, the same way in every match, and drops all free text: tags, comments and unreadable cells."""

    def __init__(self) -> None:
        self.aliases: dict[str, str] = {}

    def alias(self, name: str) -> str:
        return self.aliases.setdefault(name, f"Player{len(self.aliases) + 1}")

    @staticmethod
    def without_text(action: Action) -> Action:
        cell = action.cell
        if cell.garbled and cell.dice:
            return action._replace(cell=play_cell(cell.dice, None))
        return action._replace(cell=Cell(Kind.UNREADABLE, "(removed)")) if cell.kind is Kind.UNREADABLE else action

    def __call__(self, match: Match) -> Match:
        games = [replace(game, comments={}, actions=[*map(self.without_text, game.actions)]) for game in match.games]
        names = self.alias(match.names[0]), self.alias(match.names[1])
        return replace(match, names=names, games=games, tags={}, comments=[])
