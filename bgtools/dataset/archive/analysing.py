"""Adds analysis to the matches in an archive."""

import copy
from collections.abc import Collection, Iterator
from functools import reduce
from itertools import islice

from bgtools.analysis.depths import DEPTHS
from bgtools.analysis.engines import engine_name
from bgtools.analysis.pricing import price_matches
from bgtools.base.parallel.executors import Executor
from bgtools.base.parallel.progress import Progress, progress_bar
from bgtools.dataset.archive.index import ArchivedMatch, Segment
from bgtools.dataset.archive.originals import replayable
from bgtools.dataset.archive.writer import Writer
from bgtools.dataset.replaying import replay_file
from bgtools.model.priced import PricedMatch
from bgtools.model.replayed import ReplayedMatch
from bgtools.model.verdicts import Declined
from bgtools.tables.audit import ANALYSIS_TABLES, extend, no_rows
from bgtools.tables.codec import encoded

_MATCHES_PER_COMMIT = 25


def _needs_analysis(match: ArchivedMatch, depth: str, among: Collection[str] | None) -> bool:
    depths = [None, *DEPTHS]
    is_outdated = match.depth == depth and match.engine != engine_name()
    is_wanted = among is None or any(mark in among for mark in match.fingerprints)
    return is_wanted and (is_outdated or depths.index(match.depth) < depths.index(depth))


def _files_to_analyse(segment: Segment, depth: str, among: Collection[str] | None) -> dict[str, tuple[int, ...]]:
    """The matches, by file, whose stored analysis is absent, too shallow or outdated."""
    wanted = {f.name: tuple(m.number for m in f.matches if _needs_analysis(m, depth, among)) for f in segment.files}
    return {name: numbers for name, numbers in wanted.items() if numbers}


def _store(writer: Writer, segment: Segment, matches: list[PricedMatch]) -> Segment:
    done = {match.replayed.key: match for match in matches}
    files = copy.deepcopy(segment.files)
    for file in files:
        for stored in file.matches:
            if match := done.get((file.name, stored.number)):
                stored.depth, stored.engine = match.depth, match.engine
    return writer.commit(
        segment, files, writer.revised(segment, ANALYSIS_TABLES, reduce(extend, map(encoded, matches), no_rows()), done)
    )


def _analyse_segment(
    writer: Writer,
    segment: Segment,
    wanted: dict[str, tuple[int, ...]],
    depth: str,
    executor: Executor,
    progress: Progress,
) -> tuple[int, dict[str, str]]:
    """Analyse a segment's `wanted` matches. Returns how many were done, and by file why others were not."""
    if segment.is_newer:
        return 0, dict.fromkeys(
            wanted, "its tables were made by a newer bgtools, which is needed to add analysis to them"
        )
    problems: dict[str, str] = {}

    def matches() -> Iterator[ReplayedMatch]:
        for source in replayable(writer.disk, segment.number, (file for file in segment.files if file.name in wanted)):
            file = replay_file(source).only(wanted[source.name])
            if file.error:
                problems[source.name] = file.error
            yield from file.matches

    priced, analysed = price_matches(matches(), depth, executor, use_cache=True, progress=progress), 0
    revised = segment
    while batch := list(islice(priced, _MATCHES_PER_COMMIT)):
        problems |= {match.replayed.file: Declined.CRASHED for match in batch if Declined.CRASHED in match.declined}
        if whole := [match for match in batch if Declined.CRASHED not in match.declined]:
            revised = _store(writer, revised, whole)
            analysed += len(whole)
    return analysed, problems


def analyse_archive(
    writer: Writer, depth: str, among: Collection[str] | None, executor: Executor
) -> tuple[int, dict[str, str]]:
    """Analyse the matches with fingerprints `among` these, or all. Returns how many, and by file what failed."""
    plan = [(segment, _files_to_analyse(segment, depth, among)) for segment in writer.disk.segments()]
    with progress_bar("Analysing", sum(len(numbers) for _, wanted in plan for numbers in wanted.values())) as advance:
        done = [_analyse_segment(writer, segment, wanted, depth, executor, advance) for segment, wanted in plan]
    return sum(count for count, _ in done), {name: why for _, problems in done for name, why in problems.items()}
