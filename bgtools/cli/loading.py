"""From a command's paths and selection to its matches."""

from collections.abc import Sequence

from bgtools.cli import output
from bgtools.cli.options import Chosen
from bgtools.collection.collection import MatchCollection
from bgtools.errors import BgtoolsError
from bgtools.parallel.workers import Workers
from bgtools.printable import counted
from bgtools.tables.files import FileRow


def collection_of(
    paths: Sequence[str], workers: Workers, chosen: Chosen, encoding: str | None, *, keep: bool = False
) -> MatchCollection:
    """With nothing chosen it is streamed, and answers one question. A command that has more asks to `keep` it."""
    if chosen.conditions or chosen.aliases:
        return narrowed(MatchCollection.loaded(paths, workers, encoding), chosen)
    return (
        MatchCollection.kept(paths, workers, encoding) if keep else MatchCollection.streamed(paths, workers, encoding)
    )


def narrowed(whole: MatchCollection, chosen: Chosen) -> MatchCollection:
    """Under the aliases, and then selected."""
    if not whole.match_rows:
        return whole  # the command says why there are none
    try:
        collection = whole
        for aliases in chosen.aliases:
            collection = collection.with_aliases(aliases)
        if chosen.conditions:
            collection = collection.select(**chosen.conditions)
        if not collection.match_rows:
            asked = " ".join(f"--{name} {value}" for name, value in chosen.conditions.items())
            raise BgtoolsError(
                f"no match is selected: {asked} leaves none of {counted(len(whole.match_rows), 'match')}"
            )
    except BgtoolsError:
        output.report_unreadable(whole.table("files").to_pylist())  # what is sought may be in one of them
        raise
    return collection


def file_rows(collection: MatchCollection) -> list[FileRow]:
    from bgtools.tables.frames import to_rows

    return to_rows(FileRow, collection.table("files"))


def player_names(collection: MatchCollection) -> list[str]:
    """Once for each match played."""
    return [name for match in collection.match_rows for name in (match.left, match.right)]
