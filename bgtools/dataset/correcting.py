"""A transcript with the audit's corrections applied."""

import difflib
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bgtools.audit.fixing import apply_corrections, mendable
from bgtools.base.printable import counted, printable
from bgtools.base.saving import PathLike, names_a_folder, output_path, save_bytes, storable_name, unused_name
from bgtools.dataset.dataset import Dataset
from bgtools.dataset.replaying import ReplayedFile, replay_file
from bgtools.errors import BgtoolsError
from bgtools.formats import FILE_SUFFIXES
from bgtools.formats.decoding import decode, rewritten, split_lines
from bgtools.model.findings import Code
from bgtools.tables.outcomes import FixedRow

_TRANSCRIPT_SUFFIXES = (".mat", ".txt", ".gam")
_log = logging.getLogger(__name__)


class Corrected(NamedTuple):
    file: ReplayedFile  # the whole of it, replayed
    sure: int  # how many corrections

    @property
    def is_settled(self) -> bool:
        return not self._unmended() and not self._guesses()

    def _unmended(self) -> list[int]:
        return [fault.line for fault in self.file.faults if not fault.stood]

    def _guesses(self) -> list[int]:
        games = (game for match in self.file.matches for game in match.games)
        return [finding.line for game in games for finding in game.findings if finding.code is Code.GUESS]

    def summary(self) -> str:
        """What was done and what is left, with the line numbers of the copy."""
        parts = [counted(self.sure, "sure correction")] if self.sure else []
        for lines, noun, todo in (
            (self._guesses(), "guess", "to check"),
            (self._unmended(), "fault", "left to correct by hand"),
        ):
            if lines:
                parts.append(f"{counted(len(lines), noun)} {todo} (line {', '.join(map(str, dict.fromkeys(lines)))})")
        if stood := sum(fault.stood for fault in self.file.faults):
            parts.append(f"{counted(stood, 'illegal play')} stood")
        return "; ".join([*parts, "it has no faults"] if self.is_settled and not stood else parts)


def is_transcript(file: ReplayedFile) -> bool:
    return file.document is not None and file.document.format == "mat"


def corrected(file: ReplayedFile, *, only_sure: bool) -> Corrected:
    """The file with the faults of `file.matches` mended and marked, and every other byte left alone."""
    source, encoding = file.source, file.encoding.name
    if not is_transcript(file):
        raise BgtoolsError(f"{source.name}: only transcripts can be corrected; convert it to .mat first")
    data = rewritten(source.data, encoding, lambda text: apply_corrections(text, file.matches, only_sure=only_sure))
    if data is None:
        raise BgtoolsError(f"{source.name}: its encoding is damaged, so it cannot be copied faithfully")
    result = replay_file(source._replace(data=data, kept=None, selected=None, encoding=encoding))
    if result.error:
        raise BgtoolsError(f"{source.name}: it cannot be corrected, as the result would be unreadable: {result.error}")
    return Corrected(result, sum(len(mendable(match, only_sure=True)) for match in file.matches))


def _difference(before: ReplayedFile, after: ReplayedFile, target: Path) -> str:
    old, new = (split_lines(decode(file.source.data, after.source.encoding)[0]) for file in (before, after))
    lines = difflib.unified_diff(old, new, before.source.name, str(target), n=1, lineterm="")
    return "\n".join(printable(line.rstrip()) for line in lines)


def _write_copy(file: ReplayedFile, target: Path, *, into_folder: bool, only_sure: bool) -> FixedRow:
    row = FixedRow(file=file.source.name, output=str(target), error=None, summary="it has no faults", difference="")
    if into_folder and not is_transcript(file) and not file.faults:  # so that the folder holds every match
        save_bytes(target, file.source.data)
        return row
    outcome = corrected(file, only_sure=only_sure)
    save_bytes(target, outcome.file.source.data)
    return row | {"summary": outcome.summary(), "difference": _difference(file, outcome.file, target)}


def write_corrections(dataset: Dataset, output: PathLike, *, only_sure: bool, force: bool) -> Iterator[FixedRow]:
    """A file that cannot be written is reported, and costs the others nothing."""
    place, taken, suffix = output_path(output), set[str](), Path(output).suffix.lower()
    if suffix in FILE_SUFFIXES and suffix not in _TRANSCRIPT_SUFFIXES:
        raise BgtoolsError(
            f"{output}: a corrected copy is a transcript or a folder of them; `bgtools convert` changes its format"
        )
    in_folders = [source.in_folder for store in dataset.stores for source in dataset.sources(store)]
    into_folder = names_a_folder(output) or not (
        in_folders == [False] or (len(in_folders) == 1 and suffix in _TRANSCRIPT_SUFFIXES)
    )
    for file in (file for file in dataset.files() if not file.error):
        target = place / unused_name(storable_name(file.source.inner_name), taken) if into_folder else place
        try:
            yield _write_copy(
                file, dataset.guard.checked(target, force=force), into_folder=into_folder, only_sure=only_sure
            )
        except BgtoolsError as error:
            _log.error("%s", printable(str(error)))
            yield FixedRow(file=file.source.name, output=None, error=str(error), summary=None, difference=None)
