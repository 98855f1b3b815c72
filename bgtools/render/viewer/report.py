"""A report on some matches, with or without their analysis: as one page, as a folder of pages, or for the widget."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from bgtools.analysis.priced import NO_ANALYSER
from bgtools.coach.explaining.errors import whys
from bgtools.collection.collection import MatchCollection
from bgtools.collection.copies import copy_remarks
from bgtools.copies.choosing import Duplicate, duplicates_among
from bgtools.errors import BgtoolsError
from bgtools.model.replayed import MatchKey
from bgtools.parallel.progress import progress_bar
from bgtools.players import ratings
from bgtools.players.analysis_tables import AnalysisTables, duplicates_in, pooled_remarks
from bgtools.printable import counted, printable
from bgtools.render.viewer.bundle import page
from bgtools.render.viewer.moves import moves_of
from bgtools.render.viewer.overview import dice_summary, player_tables
from bgtools.render.viewer.packing import plain
from bgtools.render.viewer.prices import Prices
from bgtools.saving import OverwriteGuard, names_a_folder, output_path, save_text, unused_name
from bgtools.sources.finding import PathLike
from bgtools.tables.frames import records
from bgtools.tables.matches import MatchRow
from bgtools.version import __version__

Data = dict[str, Any]
_ENTRY, _INDEX = "page.js", "index.html"
_ID_LENGTH = 8
_MATCH_COLUMNS = ("length", "winner", "date", "event", "round", "site", "games", "faults", "guesses")
_PLAYER_COLUMNS = (
    *("pr", "checker_pr", "cube_pr", "decisions", "errors", "blunders", "jokers", "unpriced"),
    *("result", "net_luck", "net_skill", "remainder", "resigned", "adjusted_result", "resign_loss", "accept_loss"),
)
_log = logging.getLogger(__name__)


def _page_name(match_id: str) -> str:
    return f"match-{match_id}.html"


@dataclass
class Report:
    collection: MatchCollection
    analysis: AnalysisTables | None = None
    title: str | None = None
    player: str | None = None  # whose page a collection opens on
    cache: bool = True
    progress: bool = False

    @cached_property
    def _duplicates(self) -> list[Duplicate]:
        if self.analysis:
            return duplicates_in(self.analysis)
        return list(duplicates_among(row.version for row in self.collection.match_rows))

    @cached_property
    def _rows(self) -> dict[str, MatchRow]:
        """The matches that count. Their ids come from their moves, so that links outlast a new edition."""
        left_out, taken = {duplicate.left_out.key for duplicate in self._duplicates}, set[str]()
        rows = [row for row in self.collection.match_rows if (row.file, row.match) not in left_out]
        if not rows:
            raise BgtoolsError("there is no match to report on")
        return {unused_name(row.fingerprint[-_ID_LENGTH:], taken): row for row in rows}

    @cached_property
    def _players(self) -> dict[MatchKey, list[Data]]:
        players = defaultdict(list)
        for row in records(self.analysis.players) if self.analysis else ():
            if row["engine"] != NO_ANALYSER:
                players[row["file"], row["match"]].append(row)
        return players

    @cached_property
    def _files(self) -> list[Data]:
        files: list[Data] = self.collection.table("files").to_pylist()
        return files

    def _without_folders(self, text: str) -> str:
        """A page gets passed around, and its maker's folders are nobody's business."""
        for path in sorted((file["file"] for file in self._files if file["file"] in text), key=len, reverse=True):
            text = text.replace(path, Path(path).name)
        return text

    def _summary(self, match_id: str, row: MatchRow) -> Data:
        players, names, columns = self._players[row.file, row.match], [row.left, row.right], asdict(row)
        players.sort(key=lambda player: names.index(player["player"]))
        return {name: columns[name] for name in _MATCH_COLUMNS} | {
            "id": match_id,
            "file": Path(row.file).name,
            "names": names,
            "score": [row.left_score, row.right_score],
            "analyser": next(iter(ratings.analysers(players)), None),
            "players": [{name: player[name] for name in _PLAYER_COLUMNS} for player in players],
            "errors": [],
        }

    def _matches(self) -> Iterator[Data]:
        """One at a time, each with its moves."""
        prices = Prices(self.analysis)
        bar = progress_bar("Writing", len(self._rows), wanted=self.progress)
        with self.collection.workers.start() as executor, bar as advance:
            for match_id, row in self._rows.items():
                summary, key = self._summary(match_id, row), (row.file, row.match)
                try:
                    replayed = self.collection.match(key).replayed
                except BgtoolsError as error:
                    _log.warning("%s", printable(f"moves are left out: {error}"))
                    yield plain(summary | {"missing": self._without_folders(str(error))})
                    continue
                engine = next((player["engine"] for player in self._players[key]), NO_ANALYSER)
                explain = partial(whys, analyser=engine, executor=executor, use_cache=self.cache)
                moves = moves_of(replayed, prices, explain)
                yield plain(summary | {"errors": moves.errors}) | {"moves": moves.parts}
                advance(1)

    def _title_of(self, rows: list[MatchRow]) -> str:
        events = {row.event for row in rows}
        if len(rows) == 1:
            return f"{rows[0].left} v {rows[0].right}"
        return (events.pop() if len(events) == 1 else None) or counted(len(rows), "backgammon match")

    def _data(self, matches: list[Data], *, is_collection: bool) -> Data:
        remarks = {
            "remarks": pooled_remarks(self.analysis) if self.analysis else [],
            "unreadable": [f"{file['file']}: {file['error']}" for file in self._files if file["error"]],
            "copies": copy_remarks(self.collection, self._duplicates),
        }
        data: Data = {
            "version": __version__,
            "title": self.title or self._title_of(list(self._rows.values())),
            "heading": self.title,
            "player": self.player,
            "duplicates": len(self._duplicates),
            **{name: [self._without_folders(line) for line in lines] for name, lines in remarks.items()},
        }
        if is_collection:
            data["dice"] = dice_summary(self.collection)
            ids = {(row.file, row.match): match_id for match_id, row in self._rows.items()}
            data["tables"] = player_tables(self.analysis, ids) if self.analysis else None
        return {**plain(data), "is_collection": is_collection, "matches": matches}

    def data(self) -> Data:
        return self._data(list(self._matches()), is_collection=len(self._rows) > 1)

    def save(self, path: PathLike, *, folder: bool = False) -> Path:
        """Gives the page to open."""
        guard = OverwriteGuard(self.collection.input_paths)
        if folder or names_a_folder(path):
            return self._save_folder(output_path(path), guard)
        target, data = guard.checked(path), self.data()
        return save_text(target, page(data["title"], _ENTRY, data))

    def _save_folder(self, folder: Path, guard: OverwriteGuard) -> Path:
        index = guard.checked(folder / _INDEX)
        paths = {match_id: guard.checked(folder / _page_name(match_id)) for match_id in self._rows}
        data = self._data([], is_collection=True)
        for match in self._matches():
            title = printable(self._title_of([self._rows[match["id"]]]))
            alone = {"version": __version__, "title": title, "heading": data["title"], "home": _INDEX}
            save_text(paths[match["id"]], page(title, _ENTRY, alone | {"matches": [match]}))
            data["matches"].append(match | {"moves": None, "page": _page_name(match["id"])})
        return save_text(index, page(data["title"], _ENTRY, data))
