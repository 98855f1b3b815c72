"""Takes off what forums, chats and e-mail put around a pasted transcript."""

import html
import re
from functools import lru_cache
from typing import NamedTuple

_ODD_SPACES = r"\x00\x0b\x0c\x1a\u00a0\u2000-\u200b\u202f\u205f\u3000\ufeff"
_INVISIBLE = r"\u061c\u180e\u200c-\u200f\u202a-\u202e\u2060-\u206f"
_INSIDE_A_WORD = rf"(?<=[^\s{_INVISIBLE}][{_INVISIBLE}])[^\s\d{_INVISIBLE}]"  # where it may be part of a name
_UNSEEN = re.compile(rf"[{_ODD_SPACES}{_INVISIBLE}](?!{_INSIDE_A_WORD})")

# Quoting is whatever stands before the first row, if the other lines share it.
_ROW = r"\d{1,3}[).][ \t]+[1-6]-?[1-6][: ]"
_HEADING = r"(?i:game #?\d+|\d+[ -]point match)\W*$"
_UNQUOTED_ROW = re.compile(rf"\n[ \t]*{_ROW}")
_QUOTED_ROW = re.compile(rf"^(.{{1,80}}?)(?<!\d){_ROW}.*", re.M)
_PREFIX_PART = re.compile(r"(?P<speaker>\w*[^\W\d][\w .'-]*+(?=(?P<end>.)))|(?P<number>\d+)|(?P<gap>\s+)|.")
_HARMLESS_DRIFT = 4  # columns by which prefixes may differ before a lone cell could seem to be the other player's

# These are known by their looks, as they may stand before only some lines, such as the first of each message.
_CLOCK = r"[\d/.,: -]{0,14}\d:\d\d(?::\d\d)?(?: ?[AP]M)?"
_SPEAKER = r"(?:<[^<>\n]{1,30}>|[^\W\d][^:\n]{0,30}(?<! ):(?! \d+ +\S.*: \d+$))"
_CHAT_PREFIX = rf"\[{_CLOCK}\](?: {_SPEAKER})?|{_CLOCK} (?:- )?{_SPEAKER}"
_MESSAGE_START = re.compile(rf"\n(?:{_CHAT_PREFIX})")
_REPLY_MARKS = re.compile(r"\n(?: ?>)+")
_FENCE = re.compile(r"^ *(?:```|~~~)+(?:[a-z]+$)?|```(?= *$)", re.M)

# A name or a comment may hold something like markup, so markup is taken off only where it frames the text.
_BBCODE = re.compile(
    r"\[/?(?:code|quote|pre|tt|spoiler|noparse|font|size|color|indent|left|b|i|u)(?:(?: \w+)?=[^\]\n]{0,200})?\]", re.I
)
_BBCODE_FRAME = re.compile(r"\[/\w+\] *$|^ *\[(?:code|quote)[\]=]", re.I | re.M)
_HTML_FRAME = re.compile(
    r"^ *<(?:!doctype|html|pre|code|div|p|blockquote)[ >]|</pre>|<br ?/?>\s{0,9}\d"
    r"|^&gt;|&(?:quot|#0?34);\]|=&gt;|&nbsp;|&#160;",
    re.I | re.M,
)
_HTML_BREAK = re.compile(r"(?:<br ?/?>|</(?:p|div|pre)>)\n?", re.I)
_HTML_TAG = re.compile(r"</?[a-z!][^<>\n]{0,500}>", re.I)
_ENTITY = re.compile(r"&#?\w{1,8};")
_MARKDOWN_FRAME = re.compile(r'/\d\d?\\\*|\d\\[).] +\d\d|"\\\]|=\\>')
_MARKDOWN_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


class Unwrapped(NamedTuple):
    text: str
    has_moved: bool  # cells are not in the columns where the file has them, so that it cannot be corrected


def _blanks(found: re.Match[str]) -> str:
    return "".join("\n" if character == "\n" else " " for character in found[0])


def _without_markup(text: str) -> str:
    if ("<" in text or "&" in text) and _HTML_FRAME.search(text):
        text = _HTML_TAG.sub("", _HTML_BREAK.sub("\n", text))
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if any(mark in text for mark in ("[/", "[code", "[quote")) and _BBCODE_FRAME.search(text):
        text = _BBCODE.sub("", text)
    if "\\" in text and _MARKDOWN_FRAME.search(text):
        text = _MARKDOWN_ESCAPE.sub(r"\1", text)
    return text


def _any_like(part: re.Match[str]) -> str:
    """A pattern for a part of a prefix, in which times, line numbers and speakers may vary."""
    if part["speaker"]:
        end = re.escape(part["end"])
        return rf"[^\s{end}][^\n{end}]{{0,40}}+"
    if part["number"]:
        return r"\d++"
    return r"[ \t]++" if part["gap"] else re.escape(part[0])


def _without_shared_prefix(text: str) -> Unwrapped:
    """The text without a prefix that its lines share, nor a mark that closes each line, such as a backtick."""
    row = None if _UNQUOTED_ROW.search(text) else _QUOTED_ROW.search(text)
    if not row or not (prefix := row[1].strip()):
        return Unwrapped(text, has_moved=False)
    quoting = rf"^[ \t]*+{_PREFIX_PART.sub(_any_like, prefix)}"
    # Words before a row may be prose that cites it, so they must stand before a heading too.
    witness = _HEADING if any(map(str.isalpha, prefix)) else rf"{_HEADING}|2\) "
    if not re.search(rf"{quoting}[ \t]*+(?:{witness})", text, re.M):
        return Unwrapped(text, has_moved=False)
    if (mark := prefix[-1]) in "`|\"'" and row[0].rstrip().endswith(mark):
        text = re.sub(rf"(?m){re.escape(mark)}(?= *$)", " ", text)
    widths = [len(found) for found in re.findall(quoting, text, re.M)]
    has_moved = max(widths, default=0) - min(widths, default=0) > _HARMLESS_DRIFT
    return Unwrapped(re.sub(quoting, "" if has_moved else _blanks, text, flags=re.M), has_moved)


@lru_cache(maxsize=1)  # a file is asked for its format, and then read
def unwrapped(text: str) -> Unwrapped:
    """The transcript alone. Markup and uneven quoting are removed; the rest becomes blanks, so that columns stay."""
    marked_up = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    plain = _without_markup(marked_up)
    text = _UNSEEN.sub(" ", f"\n{plain}")
    if "\n>" in text or "\n >" in text:
        text = _REPLY_MARKS.sub(_blanks, text)
    text, has_moved = _without_shared_prefix(text)
    text = _MESSAGE_START.sub(_blanks, text)[1:]
    if "```" in text or "~~~" in text:
        text = _FENCE.sub(_blanks, text)
    return Unwrapped(text, has_moved or plain != marked_up)
