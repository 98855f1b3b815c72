"""`bgtools audit --fix`: corrected copies, and what changed in them."""

import difflib
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from bgtools.cli.output import complain, styled
from bgtools.collection.collection import MatchCollection
from bgtools.errors import BgtoolsError
from bgtools.formats.decoding import decode, split_lines
from bgtools.printable import printable
from bgtools.saving import OverwriteGuard, names_a_folder, output_path, save_bytes, storable_name, unused_name
from bgtools.sources.correcting import corrected, is_transcript
from bgtools.sources.replaying import ReplayedFile

_DIFF_COLOURS = {"-": "red", "+": "green"}


def _diff(before: str, after: str, names: tuple[str, str]) -> Iterator[str]:
    for line in difflib.unified_diff(split_lines(before), split_lines(after), *names, n=1, lineterm=""):
        line = printable(line.rstrip())
        colour = _DIFF_COLOURS.get(line[:1])
        yield styled(line, colour) if colour else line


def _write_corrected(file: ReplayedFile, target: Path, *, only_sure: bool) -> Iterator[str]:
    outcome = corrected(file, only_sure=only_sure)
    result = outcome.file
    save_bytes(target, result.source.data)
    before, after = (decode(version.source.data, result.source.encoding)[0] for version in (file, result))
    yield from _diff(before, after, (file.source.name, str(target)))
    yield printable(f"Wrote {target}: {outcome.summary()}")


def write_corrections(
    paths: Sequence[str], collection: MatchCollection, out: str, *, force: bool, as_text: bool, only_sure: bool
) -> int:
    """Returns how many files could not be written."""
    sources, taken, failures = list(collection.sources()), set[str](), 0
    is_one_named_file = [source.name for source in sources] == list(paths[:1])
    is_named_like_a_file = len(sources) == 1 and out.lower().endswith((".mat", ".txt", ".gam"))
    place = output_path(out)
    into_folder = names_a_folder(out) or not (is_one_named_file or is_named_like_a_file)
    guard = OverwriteGuard(collection.input_paths, force=force)
    for file in map(collection.inputs.replayed, sources):
        if file.error:
            continue
        target = place / unused_name(storable_name(file.source.inner_name), taken) if into_folder else place
        try:
            if into_folder and not is_transcript(file) and not file.faults:  # so that the folder holds every match
                save_bytes(guard.checked(target), file.source.data)
                continue
            click.echo("\n".join(_write_corrected(file, guard.checked(target), only_sure=only_sure)), err=not as_text)
        except BgtoolsError as error:
            complain(str(error))
            failures += 1
    return failures
