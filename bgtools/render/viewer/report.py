"""A report on some matches, with or without their analysis: as one page, as a folder of pages, or for the widget."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from bgtools.base.parallel.progress import progress_bar
from bgtools.base.printable import counted
from bgtools.base.saving import PathLike, names_a_folder, output_path, save_text, unused_name
from bgtools.base.version import __version__
from bgtools.coach.explaining.priced import whys
from bgtools.dataset.chronology import in_order_played, round_order
from bgtools.dataset.copies import version_of
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.differences import copy_remarks
from bgtools.dataset.pool import Pool
from bgtools.errors import BgtoolsError
from bgtools.formats import is_page
from bgtools.model.priced import NO_ANALYSER
from bgtools.model.replayed import MatchKey
from bgtools.render.viewer import editions
from bgtools.render.viewer.bundle import forwarding_page, page
from bgtools.render.viewer.moves import moves_of
from bgtools.render.viewer.overview import dice_summary, player_tables
from bgtools.render.viewer.packing import plain
from bgtools.stats.players import ratings
from bgtools.tables.columns import Row

Data = dict[str, Any]
_ENTRY, _INDEX = "page.js", "index.html"
_MATCH_COLUMNS = ("length", "winner", "date", "event", "round", "site", "games", "faults", "stood", "guesses")
_PLAYER_COLUMNS = (
    *("pr", "checker_pr", "cube_pr", "decisions", "errors", "blunders", "jokers"),
    *("result", "net_luck", "net_skill", "remainder", "resigned", "resign_loss", "accept_loss"),
)
_log = logging.getLogger(__name__)


def _page_name(match_id: str) -> str:
    return f"match-{match_id}.html"


def _is_ours(path: Path) -> bool:
    return path.is_file() and is_page(path.read_bytes())


def _title_of(rows: list[Row]) -> str:
    events = {row["event"] for row in rows}
    if len(rows) == 1:
        return f"{rows[0]['left']} v {rows[0]['right']}"
    return (events.pop() if len(events) == 1 else None) or counted(len(rows), "backgammon match")


@dataclass
class Report:
    dataset: Dataset
    title: str | None = None
    player: str | None = None  # whose page a collection opens on
    comments: bool = False  # the files' own, which may be private
    progress: bool = False

    @cached_property
    def _keys(self) -> dict[str, MatchKey]:
        """The matches that count, by their ids."""
        if not self.dataset.counted:
            raise BgtoolsError("there is no match to report on")
        rows, taken = self.dataset.match_rows, set[str]()
        return {unused_name(editions.match_id(version_of(rows[key])), taken): key for key in self.dataset.counted}

    def _without_folders(self, text: str) -> str:
        """The text with file names in place of paths, since a page gets passed around."""
        for path in sorted((file for file, _ in self.dataset.keys if file in text), key=len, reverse=True):
            text = text.replace(path, Path(path).name)
        return text

    @cached_property
    def _players(self) -> dict[MatchKey, list[Row]]:
        players = defaultdict(list)
        for row in self.dataset.rows("players") if self.dataset.prices else ():
            if row["engine"] != NO_ANALYSER:
                players[row["file"], row["match"]].append(row)
        return players

    def _summary(self, match_id: str, key: MatchKey) -> Data:
        row, players = self.dataset.match_rows[key], self._players[key]
        version, copies = version_of(row), [d.left_out for d in self.dataset.duplicates if d.chosen.key == key]
        return {name: row[name] for name in _MATCH_COLUMNS} | {
            "id": match_id,
            "former_ids": list(editions.ids_of([version, *copies])),
            "hashes": version.hashes,
            "file": Path(row["file"]).name,
            "names": [row["left"], row["right"]],
            "score": [row["left_score"], row["right_score"]],
            "analyser": next(iter(ratings.analysers(players)), None),
            "players": [{name: player[name] for name in _PLAYER_COLUMNS} for player in players],
            "errors": [],
        }

    def _summaries(self, earlier_pages: Iterable[Path] = ()) -> list[Data]:
        summaries = [plain(self._summary(match_id, key)) for match_id, key in self._keys.items()]
        editions.inherit_ids(summaries, editions.published(earlier_pages))
        return summaries

    def _with_moves(self, summaries: list[Data]) -> Iterator[tuple[Data, list[str]]]:
        """Each match with its moves, one at a time, and beside it the packed steps of its errors alone."""
        comments, use_cache = 0, bool(self.dataset.prices and self.dataset.prices.cache)
        bar = progress_bar("Writing", len(summaries), wanted=self.progress)
        with self.dataset.workers.start() as executor, bar as advance:
            for summary in summaries:
                if not (match := self.dataset.readable(self._keys[summary["id"]])):
                    yield summary | {"missing": "its file can no longer be read"}, []
                    continue
                comments += sum(len(game.replayed.record.comments) for game in match.games)
                explain = partial(whys, analyser=match.engine, executor=executor, use_cache=use_cache)
                moves = moves_of(match, explain, comments=self.comments)
                yield summary | {"errors": plain(moves.errors), "moves": moves.parts}, moves.error_parts
                advance(1)
        if comments and not self.comments:
            _log.warning(
                "%s in the files left out of the report; --comments puts them in", counted(comments, "comment")
            )

    def _data(self, matches: list[Data], *, is_collection: bool) -> Data:
        dataset, pool = self.dataset, Pool(self.dataset) if self.dataset.prices else None
        remarks, alike = (pool.remarks(), pool.alike_names()) if pool else ([], [])
        for remark in remarks + copy_remarks(dataset) + alike:  # only the first are for the page's readers too
            _log.warning("%s", remark)
        data: Data = {
            "version": __version__,
            "title": self.title or _title_of([dataset.match_rows[key] for key in dataset.counted]),
            "heading": self.title,
            "player": self.player,
            "unreadable": sum(bool(file["error"]) for file in dataset.rows("files")),
            "duplicates": len(dataset.duplicates),
            "remarks": [*map(self._without_folders, remarks)],
        }
        if is_collection:
            ids = {key: match_id for match_id, key in self._keys.items()}
            played = [key for key in in_order_played(dataset.match_rows) if key in ids]
            data["order"] = [ids[key] for key in played]
            rounds = dict.fromkeys(dataset.match_rows[key]["round"] for key in played)
            data["rounds"] = sorted(filter(None, rounds), key=round_order)
            data["dice"] = dice_summary(dataset)
            data["tables"] = pool and player_tables(pool, ids)
        return {**plain(data), "is_collection": is_collection, "matches": matches}

    def data(self, earlier_pages: Iterable[Path] = ()) -> Data:
        matches = [match for match, _ in self._with_moves(self._summaries(earlier_pages))]
        return self._data(matches, is_collection=len(matches) > 1)

    def save(self, path: PathLike) -> Path:
        """Write the report as one file or as a folder, and return the page to open."""
        if names_a_folder(path) or not (output_path(path).suffix or output_path(path).exists()):
            return self._save_folder(output_path(path))
        target = self.dataset.guard.checked(path)
        data = self.data([target])
        return save_text(target, page(data["title"], _ENTRY, data))

    def _save_folder(self, folder: Path) -> Path:
        summaries, data = self._summaries(folder.glob(_page_name("*"))), self._data([], is_collection=True)
        for name in (_INDEX, *map(_page_name, self._keys)):
            if self.dataset.guard.checked(folder / name).exists() and not _is_ours(folder / name):
                raise BgtoolsError(f"{folder / name} was not written by bgtools; move it, or choose another folder")
        for match, error_parts in self._with_moves(summaries):
            title, name = " v ".join(match["names"]), _page_name(match["id"])
            alone = {"version": __version__, "title": title, "heading": data["title"], "home": _INDEX}
            save_text(folder / name, page(title, _ENTRY, alone | {"matches": [match]}))
            data["matches"].append(match | {"moves": error_parts, "page": name})
        heirs = {_page_name(old): match["page"] for match in data["matches"] for old in match["former_ids"]}
        for stale in set(folder.glob(_page_name("*"))) - {folder / match["page"] for match in data["matches"]}:
            if _is_ours(stale):
                save_text(stale, forwarding_page(heirs.get(stale.name, _INDEX)))
        return save_text(folder / _INDEX, page(data["title"], _ENTRY, data))
