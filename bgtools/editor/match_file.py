"""The one file that the editor saves, and the copies that keep whatever it replaces."""

from itertools import count
from pathlib import Path

from bgtools.api.draft import Draft
from bgtools.api.match import Match
from bgtools.api.matches import load, loads
from bgtools.base.saving import write_atomically
from bgtools.errors import BgtoolsError


class MatchFile:
    """A .mat file of one match is edited in place. A match from any other file is saved beside that, as .edited.mat."""

    def __init__(self, path: Path, number: int = 1, encoding: str | None = None) -> None:
        self.path, self._encoding, self.is_in_conflict = path, encoding, False
        self._source: Match | None = None
        if path.is_dir():
            raise BgtoolsError(f"{path} is a folder; name a match file")
        if path.exists() and path.stat().st_size:
            matches = load(path, encoding=encoding, jobs=1)
            if not 1 <= number <= len(matches):
                raise BgtoolsError(f"{path}: there is no match {number}; it holds {len(matches)}")
            if len(matches) > 1 or path.suffix.lower() != ".mat":
                self._source, self._encoding = matches[number - 1], None
                self.path = path.with_suffix(f"{f'.{number}' if len(matches) > 1 else ''}.edited.mat")
        elif path.suffix.lower() != ".mat" or not path.parent.is_dir():
            raise BgtoolsError(
                f"{path}: there is no such file; a new match needs a name like final.mat, in a folder that exists"
            )

    def _on_disk(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def read(self) -> Draft | None:
        """The match as the file has it now; None if it is still to be begun."""
        data = self._on_disk()
        matches = [*loads(data, encoding=self._encoding)] if data else [self._source]
        if len(matches) != 1:
            raise BgtoolsError(f"{self.path} holds {len(matches)} matches that can be read, not one")
        draft = Draft.of(matches[0]) if matches[0] else None
        self._seen, self.is_in_conflict = data, False
        is_ours = draft and draft.text.encode() == data and self._copy_name(1).exists()
        self._needs_a_copy = bool(data) and not is_ours
        return draft

    def _copy_name(self, number: int) -> Path:
        return self.path.with_name(f"{self.path.name}.orig{number if number > 1 else ''}")

    def save(self, draft: Draft, *, force: bool = False) -> None:
        """Write the whole match. A file that something else has changed is replaced only by `force`, and then kept."""
        try:
            old = self._on_disk()
            self.is_in_conflict = old != self._seen and not force
            if self.is_in_conflict:
                return
            if old and (self._needs_a_copy or old != self._seen):
                copy = next(path for path in map(self._copy_name, count(1)) if not path.exists())
                copy.touch(self.path.stat().st_mode & 0o777)  # as private as the original
                write_atomically(copy, old)
            self._needs_a_copy, data = False, draft.text.encode(errors="replace")
            write_atomically(self.path.resolve(), data, durable=True)
            self._seen, self._encoding = data, None
        except OSError as error:
            raise BgtoolsError(f"{self.path} cannot be saved: {str(error.strerror).lower()}") from None
