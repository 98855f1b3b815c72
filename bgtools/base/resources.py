"""Finds the data folders, which lie inside the package in a wheel and beside it in a checkout."""

from pathlib import Path

from bgtools.errors import BgtoolsError

_PACKAGE = Path(__file__).parents[1]


def data_folder(name: str) -> Path:
    packaged = _PACKAGE / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


def grammar(name: str) -> str:
    return (data_folder("grammars") / name).read_text(encoding="utf-8")


def sample_matches(kind: str = "club") -> Path:
    """A folder of generated matches: "club" for sound ones, "faulty" for transcripts with typical slips."""
    if kind not in ("club", "faulty"):
        raise BgtoolsError(f'the samples are "club" and "faulty", not {kind!r}')
    return data_folder("sample_matches") / kind
