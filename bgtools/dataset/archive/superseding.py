"""When a file offers a match that an archive holds, the better record takes its place, and both files are kept."""

from collections.abc import Iterator
from typing import NamedTuple

from bgtools.dataset.archive.disk import ArchiveDisk
from bgtools.dataset.archive.index import ArchivedFile, Segment, Spare
from bgtools.dataset.archive.originals import replayable
from bgtools.dataset.archive.refresh import Renewal
from bgtools.dataset.archive.writer import Writer
from bgtools.dataset.copies import Version, duplicates_among, version_of
from bgtools.dataset.replaying import replay_file
from bgtools.model.replayed import MatchKey, ReplayedMatch
from bgtools.tables.matches import match_row


def replayed(disk: ArchiveDisk, file: ArchivedFile) -> tuple[ReplayedMatch, ...]:
    """The matches that the archive holds of a file; none if its original is damaged."""
    return replay_file(next(replayable(disk, 0, [file]))).matches


def _version(match: ReplayedMatch) -> Version:
    return version_of(
        match_row(match), sum(len(game.record.saved_rolls) for game in match.games if match.record.analysed_by)
    )


def _all_that_it_says(match: ReplayedMatch) -> object:
    record, version = match.record, _version(match)
    comments = [record.comments, *(list(game.comments.values()) for game in record.games)]
    return version.fingerprint, sorted(match.names), record.tags, comments, record.analysed_by, version.priced


class Contest(NamedTuple):
    is_better: bool  # the match offered
    differs: bool  # it says something that the one held does not


def contest(offered: ReplayedMatch, held: ReplayedMatch, *, is_new_edition: bool) -> Contest | None:
    """Compare two records of a match; None if they are not. A tie goes to a new edition, or else to the one held."""
    new, old = _version(offered), _version(held)
    for duplicate in duplicates_among([new, old] if is_new_edition else [old, new]):
        differs = _all_that_it_says(offered) != _all_that_it_says(held)
        return Contest(differs and duplicate.chosen is new, differs)
    return None


def _home(disk: ArchiveDisk, key: MatchKey) -> tuple[Segment, ArchivedFile]:
    return next((segment, file) for segment in disk.segments() for file in segment.files if file.name == key[0])


def supersede(writer: Writer, old: MatchKey, new: MatchKey) -> Iterator[str]:
    """Hand the old match's analysis and spares to the new one, and make a spare of its file. Yields notes."""
    disk = writer.disk
    (old_segment, old_file), (new_segment, new_file) = _home(disk, old), _home(disk, new)
    (stored,) = (match for match in old_file.matches if match.number == old[1])
    (match,) = (match for match in replayed(disk, new_file) if match.key == new)
    if stored.depth:
        renewal = Renewal(disk, new_segment)
        renewal.carry_analysis(new_file, match, Renewal(disk, old_segment).analysis_of(old), stored)
        renewal.publish(writer)
        yield from renewal.notes
    heir = [match_row(match)["fingerprint"]]
    for segment in disk.segments():
        spares = [
            Spare(spare.name, spare.sha256, spare.fingerprints + heir * (stored.fingerprint in spare.fingerprints))
            for spare in segment.spares
        ]
        if segment.number == old_segment.number and len(old_file.matches) == 1:
            spares.append(Spare(old_file.name, old_file.sha256, heir))
        writer.drop(segment, [old], spares)
