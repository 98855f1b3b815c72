"""What format 1 may hold. Optional fields may be null, and unknown ones are ignored, except among the rules."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, ValidationError, convert

from bgtools.base import limits
from bgtools.formats.json.values import Count, Digit

FORMAT, VERSION = "bgtools-matches", 1
SIDES = ("left", "right")
_REQUIRED = {"roll": "dice", "setup": "board", "text": "text"}  # by the type of an action

Side = Literal["left", "right"]


def _unless_blank(name: str, value: object, kind: Any) -> Any:
    """The value checked as `kind`, or None if it is empty: format 1 takes false or [] for what is not stated."""
    try:
        return convert(value, kind) if value else None
    except ValidationError as error:
        raise ValueError(f"{name}: {error}") from None


class ActionFields(Struct):
    player: Side
    type: Literal["roll", "double", "beaver", "take", "drop", "win", "lose", "setup", "text"]
    dice: tuple[Digit, Digit] | None = None
    play: str | None = None
    board: str | None = None
    value: Count | None = None
    owner: Any = None
    text: str | None = None
    comment: str | None = None

    def __post_init__(self) -> None:
        if self.type in _REQUIRED and getattr(self, _REQUIRED[self.type]) is None:
            raise ValueError(f"an action of the type {self.type!r} needs the field `{_REQUIRED[self.type]}`")
        if self.type == "setup":
            self.owner = _unless_blank("owner", self.owner, Side)
            if self.value is not None and self.value.bit_count() != 1:
                raise ValueError("the cube's value must be a power of two")


class GameFields(Struct):
    actions: Annotated[list[ActionFields], Meta(max_length=limits.ENTRIES_PER_GAME)]
    number: Count | None = None
    score: Any = None
    crawford: bool | None = None
    comment: str | None = None

    def __post_init__(self) -> None:
        self.score = _unless_blank("score", self.score, tuple[Count, Count])


class RuleFields(Struct, forbid_unknown_fields=True):
    length: Count
    variant: str | None = None
    crawford: bool | None = None
    jacoby: bool | None = None
    beavers: bool | None = None
    automatic_doubles: bool | None = None
    cube_limit: Count | None = None
    points_cap: Count | None = None


class MatchFields(Struct):
    rules: RuleFields
    games: Annotated[list[GameFields], Meta(min_length=1, max_length=limits.GAMES_PER_FILE)]
    names: tuple[str, str]
    tags: dict[str, str] | None = None
    comments: list[str] | None = None


class Stamp(Struct):
    """A file's version, which is read first, as a newer version may differ in all else."""

    version: Count


class FileFields(Stamp):
    matches: Annotated[list[MatchFields], Meta(max_length=limits.GAMES_PER_FILE)]
