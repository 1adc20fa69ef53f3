"""A game's tags as a record spells them, and the five that give the format, the rules and the result."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ..rules import Rules
from ..text.errors import Message, quote
from .errors import RecordError
from .escapes import LOOKS_ESCAPED, UNSAFE, escape, unescape

FORMAT = 1
SPECIAL_TAGS = ("Format", "Board", "Tiles", "Line", "Result")
# Names that could be taken for one of those, in lower case. A user's tag of such a name is written quoted.
RESERVED_NAMES = {
    **{name.lower(): name for name in SPECIAL_TAGS},
    "spielplan": "Board",
    "spielsteine": "Tiles",
    "ergebnis": "Result",
    "resultat": "Result",
}
RESERVED_FOR_SIZE = ("brett", "spielbrett", "spielfeld", "boardsize", "board size", "size")

BARE_NAME = re.compile(r"[^\W\d]\w{0,99}")
UNSAFE_IN_TAG = re.compile(rf"[{UNSAFE}\n\t]|{LOOKS_ESCAPED}")
_VERSION = re.compile(r"([0-9]{1,6})(?:\.([0-9]{1,6}))?")
_SIZE = re.compile(r"([0-9]{1,3})x([0-9]{1,3})")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,6}")
_rules_for = lru_cache(maxsize=64)(Rules)  # a file's games share their rules


class Tag(NamedTuple):
    """A tag that was read, with its place in the file."""

    name: str
    value: str
    line: int
    column: int
    quoted: bool = False  # a name in quotation marks has no special meaning

    def blame(self, key: str, /, **fields: object) -> RecordError:
        """An error at this tag, with the message `records.<key>`."""
        return RecordError(Message(f"records.{key}", **fields), self.line, self.column)


@dataclass
class Heading:
    """What a game's tags say: its rules, the user's own `tags`, and the `special` ones by their meaning."""

    rules: Rules
    tags: dict[str, str]
    special: dict[str, Tag]


def is_reserved(name: str) -> bool:
    """Whether a user's tag of this name could be taken for the format, the rules or the result."""
    lower = name.lower()
    return lower in RESERVED_NAMES or lower in RESERVED_FOR_SIZE


def tag_text(name: str, value: str, *, special: bool = False) -> str:
    """A tag's line. Unless the tag is `special`, a name that is reserved or no plain word is quoted."""
    bare = special or (BARE_NAME.fullmatch(name) and not is_reserved(name))
    return f"[{name if bare else _quoted(name)} {_quoted(value)}]"


def _quoted(text: str) -> str:
    return '"' + escape(text, UNSAFE_IN_TAG).replace("\\", "\\\\").replace('"', '\\"') + '"'


def unquote(text: str) -> str:
    """The text meant by what stands between a tag's quotation marks."""
    if "\\" in text:
        text = re.sub(r'\\(["\\])', r"\1", text)
    return unescape(text)


def check_format(tag: Tag, version: str) -> None:
    """Raise unless `version`, which the Format tag gives, is ours. For a later one, say to upgrade."""
    if version == str(FORMAT):
        return
    found = _VERSION.fullmatch(version)
    numbers = (int(found[1]), int(found[2] or 0)) if found else (0, 0)
    if numbers > (FORMAT, 0):
        raise tag.blame("later_format", given=tag.value.strip(), known=FORMAT)
    if numbers != (FORMAT, 0):
        raise tag.blame("not_a_format", text=quote(tag.value), known=FORMAT)


def rules_of(special: Mapping[str, Tag], value_of: Callable[[Tag], str] = attrgetter("value")) -> Rules:
    """The rules that the tags Board, Tiles and Line give. Raises RecordError at the tag that spoils them.

    `value_of` lets a lenient reader respell a value, while errors still quote it as it was typed.
    """
    given = {name.lower(): special[name] for name in ("Board", "Tiles", "Line") if name in special}
    chosen: dict[str, int] = {}
    for option, tag in given.items():
        value = value_of(tag)
        if option == "board":
            size = _SIZE.fullmatch(value)
            if not size:
                raise tag.blame("not_a_size", name=tag.name, text=quote(tag.value))
            chosen.update(width=int(size[1]), height=int(size[2]))
        elif _WHOLE_NUMBER.fullmatch(value):
            chosen[option] = int(value)
        else:
            raise tag.blame("not_a_number", name=tag.name, text=quote(tag.value))
    try:
        return _rules_for(**chosen)
    except ValueError as error:
        named = [tag for option, tag in given.items() if str(error).startswith(option)]
        tag, *_ = named or given.values()
        raise tag.blame("no_rules", name=tag.name, text=quote(tag.value), error=str(error)) from None
