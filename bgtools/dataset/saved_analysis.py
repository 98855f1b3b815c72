"""Turns the analysis that another program saved in the files into tables, which the cache keeps for the next run."""

import hashlib
import io
import logging
from collections.abc import Iterator
from functools import partial

import pyarrow as pa

from bgtools.analysis.answering import with_difficulty
from bgtools.analysis.difficulty.model import model
from bgtools.analysis.engines import engine_name, require_engine
from bgtools.analysis.questions import Question, reason_to_decline
from bgtools.analysis.saved import priced_as_saved
from bgtools.base.cache import Cache
from bgtools.base.parallel.progress import progress_bar
from bgtools.base.printable import printable
from bgtools.base.version import TABLES_VERSION, __version__
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.prices import ArrowTables, in_arrow
from bgtools.dataset.replaying import ReplayedFile
from bgtools.errors import EngineError
from bgtools.model.priced import Priced, PricedTurn
from bgtools.model.replayed import MatchKey
from bgtools.model.verdicts import Verdict
from bgtools.tables.codec import encoded

Packed = dict[str, bytes]  # one match's tables, as Arrow's streams

_log = logging.getLogger(__name__)


def _judge_of_difficulty() -> tuple[str, int] | None:
    """The engine and the model's version, or None where the engine cannot run."""
    try:
        require_engine()
    except EngineError:
        return None
    return engine_name(), model().version


def _add_difficulty(decision: Priced) -> None:
    if not decision.counted or not decision.situation or reason_to_decline(decision.situation):
        return
    question = Question(decision.situation)
    if isinstance(decision, PricedTurn):
        decision.verdict = with_difficulty(question, Verdict(roll=decision.verdict)).roll
    elif cube := with_difficulty(question, Verdict(cube=decision.verdict)).cube:
        decision.verdict, decision.choice = cube, cube.grade(decision.action, decision.game.stakes.beavers)


def _as_stream(table: pa.Table) -> bytes:
    with pa.ipc.new_stream(sink := io.BytesIO(), table.schema) as writer:
        writer.write_table(table)
    return sink.getvalue()


def _packed_matches(file: ReplayedFile, *, has_engine: bool) -> tuple[str | None, dict[MatchKey, Packed]]:
    """Why an archive's file can no longer be read, if so, and the tables of each of its matches."""
    matches = {}
    for match in map(priced_as_saved, file.matches):
        for decision in (decision for game in match.games for decision in game.decisions) if has_engine else ():
            _add_difficulty(decision)
        matches[match.replayed.key] = {name: _as_stream(table) for name, table in in_arrow(encoded(match)).items()}
    return f"{file.source.name}: {file.error}" if file.error and file.source.kept else None, matches


def saved_tables(dataset: Dataset, *, use_cache: bool, progress: bool) -> Iterator[ArrowTables]:
    """The tables of each match. Where the engine runs, it adds the difficulty of each decision that counts."""
    judge = _judge_of_difficulty()
    cache = Cache[object, Packed]((__version__, TABLES_VERSION, judge), Packed, is_on=use_cache)
    contents = {
        source.name: (hashlib.sha256(source.data).hexdigest(), source.encoding, source.kept)
        for store in dataset.stores
        for source in dataset.sources(store)
    }
    found = {key: cache.get((key, contents[key[0]])) for key in dataset.keys}
    missing = dataset.only(key for key, packed in found.items() if packed is None)
    with progress_bar("Reading analyses", len(missing.keys), wanted=progress) as advance:
        for error, matches in missing.each_file(partial(_packed_matches, has_engine=judge is not None)):
            if error:
                _log.error("%s", printable(error))
            for key, packed in matches.items():
                cache.put((key, contents[key[0]]), packed)
            found |= matches
            advance(len(matches))
    for packed in filter(None, found.values()):
        yield {table: pa.ipc.open_stream(stream).read_all() for table, stream in packed.items()}
