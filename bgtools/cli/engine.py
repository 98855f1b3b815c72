"""What the commands that analyse share: their options, and the analysis that these ask for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from bgtools.analysis.priced import NO_ANALYSER
from bgtools.cli import options, output
from bgtools.collection.collection import MatchCollection
from bgtools.parallel.workers import Workers

if TYPE_CHECKING:
    from bgtools.analysed import Analysis


def _bare_twins(analysis: "Analysis") -> set[tuple[str, int]]:
    """The matches without stored analysis of which another file has an analysed copy."""
    players = analysis.players
    is_bare = players["engine"] == NO_ANALYSER
    twins = players[is_bare & players["fingerprint"].isin(players.loc[~is_bare, "fingerprint"])]
    return set(zip(twins["file"], twins["match"], strict=True))


class Request(NamedTuple):
    """The values of `engine_options`."""

    paths: Sequence[str]
    encoding: str | None
    depth: str | None
    stored: bool
    no_cache: bool
    jobs: int | None
    scheduler: str | None

    def load(self) -> MatchCollection:
        whole = MatchCollection.loaded(self.paths, Workers(self.jobs, self.scheduler), self.encoding)
        output.require_files(len(whole.table("files")), len(whole.table("skipped")))
        return whole

    def analyse(self, collection: MatchCollection) -> tuple["Analysis", int]:
        """The analysis, and the exit status."""
        from bgtools.analysed import Analysis, analysis_of

        unreadable = output.report_unreadable(collection.table("files").to_pylist())
        analysis = analysis_of(
            collection, self.depth, collection.workers, stored=self.stored, cache=not self.no_cache, progress=True
        )
        analysed = analysis._analysed
        if twins := _bare_twins(analysis):
            others = [(row.file, row.match) for row in collection.match_rows if (row.file, row.match) not in twins]
            collection = collection.only(others, collection.files_without_matches())
            analysis = Analysis(collection, analysed)
        bare = analysis.players.loc[analysis.players["engine"] == NO_ANALYSER, "file"].unique()
        for file in bare:
            output.complain(f"{file}: it holds no stored analysis; leave out --stored")
        return analysis, output.UNUSABLE if unreadable or len(bare) or analysed.has_crashed else 0


engine_options = options.together(
    options.paths, options.encoding, options.depth(), options.stored, options.no_cache, options.jobs, options.scheduler
)
