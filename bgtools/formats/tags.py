"""What a match's header tags mean: its rules and its variant."""

import re
from collections.abc import Mapping

from bgtools.errors import ReadError
from bgtools.formats.transcript.grammar import parts_of
from bgtools.model.written import Rules
from bgtools.rules.board import VARIANT_STARTS

RULE_TAGS = frozenset(
    {"Variation", "Crawford", "Jacoby", "Beaver", "AutoDouble", "CubeLimit", "PointsLimit", "PostCrawford"}
)
NAME_TAGS = ("LeftName", "RightName")  # our own, for a name that a score line cannot hold
LONGEST_NAME = 100
_KNOWN_TAGS = (
    *("Site", "Match ID", "Event", "Round", "EventDate", "EventTime", "Transcriber", "Player 1", "Player 2"),
    *RULE_TAGS,
)
_SPELLINGS = {name.lower().replace(" ", ""): name for name in _KNOWN_TAGS} | {
    "date": "EventDate",
    "matchtitle": "Event",
    "beavers": "Beaver",
}
_SWITCHES = {"on": True, "yes": True, "true": True, "1": True, "off": False, "no": False, "false": False, "0": False}
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u201e", '"""')
# Labels that introduce a variant, and labels that may introduce anything.
_VARIANT_LABELS = ("variation", "variant", "gamevariant", "gamevariation", "gametype")
_LOOSE_LABELS = ("game", "type", "mode", "gamemode", "matchtype", "rules", "ruleset")
_VARIANT_NAME = re.compile(
    r"(?:(?:nack|hyper|long|dueling|dutch|misere|blast|grasshopper)[ -]?(?:back)?gammon(?: ?\(?\d\)?)?"
    r"|backgammon ?\+ ?\d|acey[ -]?deuce?y|plakoto|fevga|moultezim"
    r"|gul ?bara|tapa|tric[ -]?trac|(?:long )?nard[eyi]|long nards?)",
    re.IGNORECASE,
)
_LONE_VARIANT = re.compile(rf"({_VARIANT_NAME.pattern})(?: (?:match|game|session))?\.?", re.IGNORECASE)
_PLAIN_BACKGAMMON = ("standard", "normal", "classic", "regular", "portes", "short", "backgammon")
_KIND_OF_CONTEST = re.compile(
    r"\b(?:match|money|game|play|session|unlimited|tournament|league|(?:un)?rated|ranked|friendly|casual|online|live"
    r"|single|speed|blitz|crawford|jacoby|\d+|points?)\b|[(),.-]",
    re.IGNORECASE,
)
_SHORT_NAME = re.compile(r"[^\W\d]+(?:[ +-]+\w+){0,2}")
# Galaxy's matches have odd lengths. A money game is headed with the most that it can score.
_GALAXY_MONEY_CAPS = {0: 16, 4: 4, 8: 8, 16: 16}


def _squeezed(name: str) -> str:
    return name.lower().replace(" ", "")


def tag_from_parts(parts: Mapping[str, str]) -> tuple[str, str]:
    """The name and value of a line that fits the grammar's rule `tag`."""
    if "TAG_NAME" in parts:
        name, value = parts["TAG_NAME"].rstrip(), parts["QUOTED_VALUE"][1:-1]
    else:
        name, value = parts["ONE_WORD_NAME"], parts.get("BARE_VALUE", "").rstrip()
    return _SPELLINGS.get(_squeezed(name), name), value if value.isascii() else value.translate(_STRAIGHT_QUOTES)


def read_tag(text: str) -> tuple[str, str] | None:
    """The name and value of `; [Name "value"]` or `;[name value]`."""
    parts = parts_of("tag", text.strip())
    return tag_from_parts(parts) if parts else None


def plain_name(name: str) -> str:
    """A name cut down to its letters and digits, which any program can read in a score line."""
    return "_".join(re.findall(r"\w+", name))[:LONGEST_NAME] or "Player"


def true_names(names: tuple[str, str], tags: dict[str, str]) -> tuple[str, str]:
    """The names of a score line, or those in NAME_TAGS if the line still agrees with them. Removes these tags."""
    full = [tags.pop(tag, name) for tag, name in zip(NAME_TAGS, names, strict=True)]
    left, right = (true if plain_name(true) == name else name for true, name in zip(full, names, strict=True))
    return left, right


def known_variant(name: str) -> str:
    if all(word in _PLAIN_BACKGAMMON for word in name.lower().split()):
        return "backgammon"
    variant = _squeezed(name.strip()).replace("-", "")
    if variant not in VARIANT_STARTS:
        raise ReadError(f"the variant {name!r} is not supported; only Backgammon and Nackgammon are")
    return variant


def _variant_in(label: str, value: str) -> str | None:
    """The variant that a tag, or a comment such as `Game type: Plakoto`, names."""
    label = _squeezed(label).replace("_", "")
    if label not in _VARIANT_LABELS and label not in _LOOSE_LABELS:
        return None
    if found := _LONE_VARIANT.fullmatch(value):
        return found[1]
    if label in _LOOSE_LABELS:
        return None
    if found := _VARIANT_NAME.match(value):
        return found[0]
    # `Game type: Money game` names no variant, and neither does `Variation: 13/7 was better`.
    rest = _KIND_OF_CONTEST.sub(" ", value).strip()
    if all(word in _PLAIN_BACKGAMMON for word in rest.lower().split()):
        return rest or None
    return value if _SHORT_NAME.fullmatch(value) else None


def named_variant(tags: dict[str, str], comments: list[str]) -> str | None:
    """The variant that a header names, if any. Raises ReadError for one that is not supported."""
    names = [tags.get("Variation"), *(_variant_in(name, value.strip()) for name, value in tags.items())]
    for comment in comments:
        label, _, value = comment.replace("=", ":").partition(":")
        lone = _LONE_VARIANT.fullmatch(comment)
        names.append(lone[1] if lone else _variant_in(label, value.strip()))
    variants = {known_variant(name) for name in names if name}
    # Programs write `Backgammon` by default, so another name outweighs it.
    return min(variants, key=lambda variant: variant == "backgammon", default=None)


def is_from_galaxy(tags: dict[str, str]) -> bool:
    return "galaxy" in tags.get("Site", "").lower()


def rules_from_tags(length: int, tags: dict[str, str], games: int) -> Rules:
    def switch(name: str) -> bool | None:
        return _SWITCHES.get(tags.get(name, "").strip().lower())

    def number(name: str) -> int:
        return int(tags[name]) if re.fullmatch(r"[0-9]{1,5}", tags.get(name, "")) else 0

    rules = Rules(
        length,
        variant=known_variant(tags.get("Variation", "")),
        crawford=switch("Crawford") is not False,
        jacoby=switch("Jacoby"),
        beavers=switch("Beaver"),
        automatic_doubles=bool(switch("AutoDouble")),
        cube_limit=number("CubeLimit"),
        points_cap=0 if length else number("PointsLimit"),
    )
    if length in _GALAXY_MONEY_CAPS and games == 1 and is_from_galaxy(tags):
        rules.length, rules.jacoby, rules.points_cap = (
            0,
            rules.jacoby is not False,
            rules.points_cap or _GALAXY_MONEY_CAPS[length],
        )
    return rules
