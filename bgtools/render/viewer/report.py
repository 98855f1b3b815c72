"""A report on some matches, with or without their analysis: as one page, as a folder of pages, or for the widget."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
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
from bgtools.formats import is_page
from bgtools.model.replayed import MatchKey
from bgtools.parallel.progress import progress_bar
from bgtools.players import ratings
from bgtools.players.analysis_tables import AnalysisTables, duplicates_in, pooled_remarks
from bgtools.printable import counted, printable
from bgtools.render.viewer import editions
from bgtools.render.viewer.bundle import forwarding_page, page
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
_MATCH_COLUMNS = ("length", "winner", "date", "event", "round", "site", "games", "faults", "guesses")
_PLAYER_COLUMNS = (
    *("pr", "checker_pr", "cube_pr", "decisions", "errors", "blunders", "jokers", "unpriced"),
    *("result", "net_luck", "net_skill", "remainder", "resigned", "resign_loss", "accept_loss"),
)
_log = logging.getLogger(__name__)


def _page_name(match_id: str) -> str:
    return f"match-{match_id}.html"


def _is_ours(path: Path) -> bool:
    return path.is_file() and is_page(path.read_bytes())


@dataclass
class Report:
    collection: MatchCollection
    analysis: AnalysisTables | None = None
    title: str | None = None
    player: str | None = None  # whose page a collection opens on
    cache: bool = True
    progress: bool = False
    comments: bool = False  # the files' own, which may be private

    @cached_property
    def _duplicates(self) -> list[Duplicate]:
        if self.analysis:
            return duplicates_in(self.analysis)
        return list(duplicates_among(row.version for row in self.collection.match_rows))

    @cached_property
    def _rows(self) -> dict[str, MatchRow]:
        """The matches that count. The keys are their ids."""
        left_out, taken = {duplicate.left_out.key for duplicate in self._duplicates}, set[str]()
        rows = [row for row in self.collection.match_rows if (row.file, row.match) not in left_out]
        if not rows:
            raise BgtoolsError("there is no match to report on")
        return {unused_name(editions.match_id(row.version), taken): row for row in rows}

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
        copies = [copy.left_out for copy in self._duplicates if copy.chosen.key == row.version.key]
        players.sort(key=lambda player: names.index(player["player"]))
        return {name: columns[name] for name in _MATCH_COLUMNS} | {
            "id": match_id,
            "former_ids": list(editions.ids_of([row.version, *copies])),
            "hashes": row.version.hashes,
            "file": Path(row.file).name,
            "names": names,
            "score": [row.left_score, row.right_score],
            "analyser": next(iter(ratings.analysers(players)), None),
            "players": [{name: player[name] for name in _PLAYER_COLUMNS} for player in players],
            "errors": [],
        }

    def _summaries(self, earlier_pages: Iterable[Path] = ()) -> list[Data]:
        summaries = [plain(self._summary(match_id, row)) for match_id, row in self._rows.items()]
        editions.inherit_ids(summaries, editions.published(earlier_pages))
        return summaries

    def _with_moves(self, summaries: list[Data]) -> Iterator[Data]:
        """One match at a time."""
        prices, comments = Prices(self.analysis), 0
        bar = progress_bar("Writing", len(self._rows), wanted=self.progress)
        with self.collection.workers.start() as executor, bar as advance:
            for summary in summaries:
                key = self._rows[summary["id"]].version.key
                try:
                    replayed = self.collection.match(key).replayed
                except BgtoolsError as error:
                    _log.error("%s", printable(f"moves are left out: {error}"))
                    yield summary | {"missing": "its file can no longer be read"}
                    continue
                comments += sum(len(game.record.comments) for game in replayed.games)
                engine = next((player["engine"] for player in self._players[key]), NO_ANALYSER)
                explain = partial(whys, analyser=engine, executor=executor, use_cache=self.cache)
                moves = moves_of(replayed, prices, explain, comments=self.comments)
                yield summary | {"errors": plain(moves.errors), "moves": moves.parts}
                advance(1)
        if comments and not self.comments:
            _log.warning(
                "%s in the files left out of the report; --comments puts them in", counted(comments, "comment")
            )

    def _title_of(self, rows: list[MatchRow]) -> str:
        events = {row.event for row in rows}
        if len(rows) == 1:
            return f"{rows[0].left} v {rows[0].right}"
        return (events.pop() if len(events) == 1 else None) or counted(len(rows), "backgammon match")

    def _data(self, matches: list[Data], *, is_collection: bool) -> Data:
        remarks = {
            "remarks": pooled_remarks(self.analysis) if self.analysis else [],
            "copies": copy_remarks(self.collection, self._duplicates),
        }
        data: Data = {
            "version": __version__,
            "title": self.title or self._title_of(list(self._rows.values())),
            "heading": self.title,
            "player": self.player,
            "unreadable": sum(bool(file["error"]) for file in self._files),
            "duplicates": len(self._duplicates),
            **{name: [self._without_folders(line) for line in lines] for name, lines in remarks.items()},
        }
        if is_collection:
            data["dice"] = dice_summary(self.collection)
            ids = {(row.file, row.match): match_id for match_id, row in self._rows.items()}
            data["tables"] = player_tables(self.analysis, ids) if self.analysis else None
        return {**plain(data), "is_collection": is_collection, "matches": matches}

    def data(self, earlier_pages: Iterable[Path] = ()) -> Data:
        return self._data(list(self._with_moves(self._summaries(earlier_pages))), is_collection=len(self._rows) > 1)

    def save(self, path: PathLike, *, folder: bool = False) -> Path:
        """Gives the page to open."""
        guard = OverwriteGuard(self.collection.input_paths)
        if folder or names_a_folder(path):
            return self._save_folder(output_path(path), guard)
        target = guard.checked(path)
        data = self.data([target])
        return save_text(target, page(data["title"], _ENTRY, data))

    def _save_folder(self, folder: Path, guard: OverwriteGuard) -> Path:
        summaries, data = self._summaries(folder.glob(_page_name("*"))), self._data([], is_collection=True)
        for name in (_INDEX, *map(_page_name, self._rows)):
            if guard.checked(folder / name).exists() and not _is_ours(folder / name):
                raise BgtoolsError(f"{folder / name} was not written by bgtools; move it, or choose another folder")
        for match in self._with_moves(summaries):
            title, name = printable(self._title_of([self._rows[match["id"]]])), _page_name(match["id"])
            alone = {"version": __version__, "title": title, "heading": data["title"], "home": _INDEX}
            save_text(folder / name, page(title, _ENTRY, alone | {"matches": [match]}))
            data["matches"].append(match | {"moves": None, "page": name})
        heirs = {_page_name(old): match["page"] for match in data["matches"] for old in match["former_ids"]}
        for stale in set(folder.glob(_page_name("*"))) - {folder / match["page"] for match in data["matches"]}:
            if _is_ours(stale):
                save_text(stale, forwarding_page(heirs.get(stale.name, _INDEX)))
        return save_text(folder / _INDEX, page(data["title"], _ENTRY, data))
