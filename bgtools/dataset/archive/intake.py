"""What an archive takes from a file that it reads, on import or again later."""

from dataclasses import replace
from typing import NamedTuple

from bgtools.base import version
from bgtools.dataset.archive.index import ArchivedFile
from bgtools.dataset.replaying import ReplayedFile
from bgtools.model.fingerprints import fingerprint
from bgtools.tables.audit import SUMMARY_TABLES, Tables


class Intake(NamedTuple):
    rows: Tables
    error: str | None
    format: str
    encoding: str | None
    is_encoding_given: bool
    matches_found: int
    fingerprints: dict[int, str]  # by match
    places: dict[int, int]  # by match

    def noted_in(self, file: ArchivedFile) -> ArchivedFile:
        return replace(
            file,
            format=self.format,
            is_whole=len(file.matches) == self.matches_found,
            matches=[
                replace(m, read_as=self.fingerprints[m.number], place=self.places[m.number]) for m in file.matches
            ],
            encoding=self.encoding,
            is_encoding_given=self.is_encoding_given,
            matches_found=self.matches_found,
            tables_version=version.TABLES_VERSION,
        )


def read(file: ReplayedFile) -> Intake:
    rows, source, document = file.tables((*SUMMARY_TABLES, "rolls")), file.source, file.document
    if document is None:
        return Intake(rows, file.error, "", None, False, 0, {}, {})
    fingerprints = {row["match"]: row["fingerprint"] for row in rows["matches"]}
    if source.kept is not None:  # the rows have the stored ones
        fingerprints = {match.number: fingerprint(match) for match in file.matches}
    places = {match.number: match.place for match in file.matches}
    return Intake(
        rows,
        None,
        document.format,
        file.encoding.name,
        source.is_encoding_given,
        len(document.matches),
        fingerprints,
        places,
    )
