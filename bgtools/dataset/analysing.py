"""Analyses a dataset: by an archive's analysis where that fits, by the engine, or from what the files have saved."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from bgtools.analysis.depths import DEFAULT_DEPTH, depth_named
from bgtools.analysis.pricing import price_matches
from bgtools.base.parallel.progress import progress_bar
from bgtools.base.printable import counted, printable
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.prices import ArrowTables, Prices, in_arrow
from bgtools.dataset.saved_analysis import saved_tables
from bgtools.errors import BgtoolsError
from bgtools.model.priced import NO_ANALYSER
from bgtools.model.replayed import MatchKey
from bgtools.tables.audit import ANALYSIS_TABLES
from bgtools.tables.codec import encoded

_log = logging.getLogger(__name__)


def _mention_saved_analysis(dataset: Dataset, keys: set[MatchKey]) -> None:
    if programs := [program for key in keys if (program := dataset.match_rows[key]["analysed_by"])]:
        found = f"{counted(len(programs), 'match')} already analysed by {', '.join(sorted(set(programs)))}"
        _log.warning("%s; --stored (in Python, stored=True) uses those figures", printable(found))


def _by_the_engine(dataset: Dataset, depth: str | None, *, cache: bool, progress: bool) -> Iterator[ArrowTables]:
    """The tables that an archive holds, then those of each other match. An archive's usual depth is the default."""
    held = {
        key: held for store in dataset.stores for key, held in store.depths.items() if held and depth in (None, held)
    }
    missing = {key for key in dataset.keys if key not in held}
    _mention_saved_analysis(dataset, missing)
    if answered := [key for key in dataset.keys if key in held]:
        yield {table: dataset.only(answered).table(table) for table in ANALYSIS_TABLES}
    with dataset.workers.start() as executor, progress_bar("Analysing", len(missing), wanted=progress) as advance:
        for store in dataset.stores:
            usual = Counter(filter(None, store.depths.values())).most_common(1) or [(DEFAULT_DEPTH, 0)]
            readable = filter(None, (dataset.readable(key) for key in store.depths if key in missing))
            matches = (match.replayed for match in readable)
            for match in price_matches(matches, depth or usual[0][0], executor, use_cache=cache, progress=advance):
                yield in_arrow(encoded(match))


def _report_bare_files(dataset: Dataset) -> None:
    """Log each file that lacks a saved analysis, unless a copy of its match has one."""
    bare = {(row["file"], row["match"]) for row in dataset.rows("players") if row["engine"] == NO_ANALYSER}
    served = {copy.left_out.key for copy in dataset.duplicates if copy.chosen.key not in bare} if bare else set()
    for file in sorted({file for file, _ in bare - served}):
        _log.error("%s: it holds no stored analysis; leave out --stored", printable(file))


def analysed(dataset: Dataset, depth: str | None, *, stored: bool, cache: bool, progress: bool) -> Dataset:
    if depth is not None:
        depth_named(depth)
    if stored and depth:
        raise BgtoolsError("stored analysis has no depth to choose; ask for one or the other")
    plain = replace(dataset, aliases={}, prices=None)
    if stored:
        parts = saved_tables(plain, use_cache=cache, progress=progress)
    else:
        parts = _by_the_engine(plain, depth, cache=cache, progress=progress)
    result = replace(dataset, prices=Prices(parts, cache=cache))
    if stored:
        _report_bare_files(result)
    return result
