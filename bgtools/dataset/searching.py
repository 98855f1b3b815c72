"""Answers a search by filters, or a user's SQL."""

import logging
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from bgtools.base.printable import counted
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.filters import needs_analysis, search_query, selection_in
from bgtools.dataset.memory import MemoryStore
from bgtools.dataset.queries import words_in
from bgtools.dataset.selection import selected
from bgtools.errors import BgtoolsError, UnknownNameError
from bgtools.model.replayed import MatchKey

if TYPE_CHECKING:
    import pyarrow as pa

_ANALYSED_NAMES = re.compile(r"\b(players|cubes|alternatives|loss|luck|best|counted|grade|joker|equity|mwc)", re.I)
_log = logging.getLogger(__name__)


def _unanalysed(dataset: Dataset) -> list[MatchKey]:
    depths = {key: depth for store in dataset.stores for key, depth in store.depths.items()}
    return [] if dataset.prices else [key for key in dataset.keys if not depths[key]]


def _remedy(dataset: Dataset, bare: list[MatchKey]) -> str:
    """How to get an analysis of these matches."""
    if any(dataset.match_rows[key]["analysed_by"] for key in bare):
        return "give --stored for the analysis saved in the files, or --depth; in Python use .analyze(stored=True)"
    return "give --depth to `search` or `import`, or in Python use .analyze()"


def _warn_of_missing_analysis(dataset: Dataset) -> None:
    if bare := _unanalysed(dataset):
        _log.warning("%s without analysis; %s", counted(len(bare), "match"), _remedy(dataset, bare))


def sql(dataset: Dataset, query: str, parameters: Sequence[Any]) -> "pa.Table":
    if _ANALYSED_NAMES.search(query) or {"actions", "error"} <= words_in(query):
        _warn_of_missing_analysis(dataset)
    return dataset.query(query, parameters)


def search(dataset: Dataset, filters: Mapping[str, Any]) -> "pa.Table":
    """The rows of `actions` that pass the filters; none, with a warning, for an unknown name.

    Files outside an archive are analysed first if a filter needs that.
    """
    try:
        dataset = selected(dataset, **selection_in(filters))
    except UnknownNameError as error:
        _log.warning("%s", error)
        dataset = dataset.only(())
    query, parameters = search_query(filters)
    if needs_analysis(filters) and not dataset.prices:
        if any(isinstance(dataset.home_of(file), MemoryStore) for file, _ in dataset.keys):
            from bgtools.dataset.analysing import analysed

            dataset = analysed(dataset, None, stored=False, cache=True, progress=True)
        if 0 < len(bare := _unanalysed(dataset)) == len(dataset.keys):
            raise BgtoolsError(f"these filters need analysis: {_remedy(dataset, bare)}")
        _warn_of_missing_analysis(dataset)
    return dataset.query(query, parameters)
