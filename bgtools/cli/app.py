"""The list of commands."""

import sys
from typing import Any

import click

from bgtools.base.version import __version__
from bgtools.cli import (
    analyze,
    archive,
    audit,
    convert,
    dice,
    edit,
    explain,
    importing,
    lab,
    players,
    quiz,
    report,
    rollout,
    search,
    show,
    theory,
)
from bgtools.cli.messages import printed_log
from bgtools.cli.output import UNUSABLE


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        """Run a command, and exit with the status that it returns, or with 2 if it logged an error."""
        try:
            with printed_log() as messages:
                status = super().invoke(ctx)
        except BrokenPipeError as error:
            raise OSError("the pipe was closed") from error  # Click would exit with 1, which here means a fault
        sys.exit(UNUSABLE if messages.has_errors else status or 0)


@click.group(
    cls=_Commands,
    commands=[
        *(audit.audit, analyze.analyze, players.players, dice.dice, report.report, convert.convert, show.show),
        *(edit.edit, explain.explain),
        *(rollout.rollout, theory.theory, quiz.quiz, importing.import_, archive.archive, search.search, lab.lab),
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(__version__, message="bgtools %(version)s")
def app() -> None:
    """Audit, analyse and explore backgammon matches.

    A PATH is a match file (.mat, .txt, .xg, .xgp, .sgf, .bgf, .gva, .gvab, .ogxm or .json), a folder, a glob, a .zip
    or an archive.

    The exit status is 2 if an input could not be read or the call was wrong, 1 if audit found a fault, and 0 otherwise.
    """
