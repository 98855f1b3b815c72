"""What format 1 may hold. Optional fields may be null, and unknown ones are ignored, except among the rules."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, ValidationError, convert

from bgtools.base import limits
from bgtools.formats.json.values import Count, Digit

FORMAT, VERSION = "bgtools-matches", 1
SIDES = ("left", "right")

Side = Literal["left", "right"]


def _unless_blank(name: str, value: object, kind: Any) -> Any:
    """Format 1 takes any empty value, such as false or [], for a score or an owner that is not stated."""
    try:
        return convert(value, kind) if value else None
    except ValidationError as error:
        raise ValueError(f"{name}: {error}") from None


class ActionFields(Struct, kw_only=True, tag_field="type"):
    player: Side
    comment: str | None = None


class Text(ActionFields, tag="text"):
    text: str


class Roll(ActionFields, tag="roll"):
    dice: tuple[Digit, Digit]
    play: str | None = None
    board: str | None = None


class Setup(ActionFields, tag="setup"):
    board: str
    value: Count | None = None
    owner: Any = None

    def __post_init__(self) -> None:
        self.owner = _unless_blank("owner", self.owner, Side)
        if self.value is not None and self.value.bit_count() != 1:
            raise ValueError("the cube's value must be a power of two")


class Word(ActionFields):
    """Its tag is a `Kind`."""

    value: Count | None = None


class Double(Word, tag="double"): ...


class Beaver(Word, tag="beaver"): ...


class Take(Word, tag="take"): ...


class Drop(Word, tag="drop"): ...


class Win(Word, tag="win"): ...


class Lose(Word, tag="lose"): ...


AnyAction = Text | Roll | Setup | Double | Beaver | Take | Drop | Win | Lose


class GameFields(Struct):
    actions: Annotated[list[AnyAction], Meta(max_length=limits.ENTRIES_PER_GAME)]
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
    """Read first, as a newer version may differ in all else."""

    version: Count


class FileFields(Stamp):
    matches: Annotated[list[MatchFields], Meta(max_length=limits.GAMES_PER_FILE)]
