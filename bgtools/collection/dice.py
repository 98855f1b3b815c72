"""The throws of a collection, for the dice tests."""

from bgtools.collection.aliases import Aliases, chained, read_aliases
from bgtools.collection.collection import MatchCollection
from bgtools.dice.tests import Sample, gather
from bgtools.dice.throws import MatchThrows, match_throws
from bgtools.sources.replaying import ReplayedFile
from bgtools.tables.schema import Tables


def _throws(file: ReplayedFile) -> tuple[Tables, list[MatchThrows]]:
    return file.tables(), [match_throws(match) for match in file.matches]


def dice_sample(collection: MatchCollection, *renamings: Aliases) -> tuple[Sample, Tables]:
    """With the tables `files` and `skipped`. The `renamings` apply in turn, after the collection's own."""
    files, matches, aliases = Tables(), [], collection.aliases
    for about_file, throws in collection.each_file(_throws):
        files.extend(about_file)
        matches += throws
    for renaming in renamings:
        everybody = [aliases.get(name, name) for match in matches for name in match.names]
        aliases = chained(aliases, read_aliases(renaming, everybody, collection.encoding))
    return gather(matches, aliases), files
