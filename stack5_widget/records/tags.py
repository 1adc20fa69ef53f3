"""Tags: their syntax, and the five that give the format, the rules and the result."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from ..rules import Rules
from ..rules.outcome import DRAW, UNFINISHED
from ..text.errors import Message, quote
from .errors import RecordError
from .lines import Line, Lines
from .spelling import AT_EDGES, LOOKS_ESCAPED, UNSAFE, escape, plain, unescape

FORMAT = 1
_HALF = r"(?:1/2|½|0?[.,]5)"
_TO = r"[ ]{0,3}(?:--?|:)[ ]{0,3}"
RESULT = rf"(?:1{_TO}0|0{_TO}1|{_HALF}{_TO}{_HALF}|1/2|½|\*)"

_MEANINGS = {
    "format": "Format",
    "board": "Board",
    "spielplan": "Board",
    "tiles": "Tiles",
    "spielsteine": "Tiles",
    "line": "Line",
    "result": "Result",
    "ergebnis": "Result",
    "resultat": "Result",
}
_ALSO_BOARD = ("brett", "spielbrett", "spielfeld", "boardsize", "board size", "size")  # if followed by a size
_SIZE = re.compile(r"([0-9]{1,3}) {0,3}(?:x|\*|by) {0,3}([0-9]{1,3})")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,6})(?:[.,]0{1,6})?")  # spreadsheets and pandas add the zeros
_RESULT_WORDS = {
    **dict.fromkeys(("", "?", "-", "unfinished", "offen"), UNFINISHED),
    **dict.fromkeys(("draw", "drawn", "remis", "unentschieden", "0.5", "0,5"), DRAW),
}
_FORFEITS = {
    **dict.fromkeys(("+-", "+--", "1-0f", "1-0ff", "1f-0f", "1-0forfeit", "1-0kampflos"), "+/-"),
    **dict.fromkeys(("-+", "--+", "0-1f", "0-1ff", "0f-1f", "0-1forfeit", "0-1kampflos"), "-/+"),
    **dict.fromkeys(("0-0", "00", "--", "0f-0f"), "0-0"),
}

_STRING = r'[^"\\]*(?:\\.[^"\\]*)*'
_QUOTES = "\"'“”„‟‘’‚«»‹›″＂"
_GAP = r"\s{0,40}"
_NAME = r"(?P<name>\w[\w+#./()-]{0,199}(?: [\w+#./()-]{1,40}){0,5}?)"
_START = re.compile(r'\s*\[\s*(?:["\0]|\w(?!\w{0,40}\]))')
_FORMS = [
    re.compile(
        rf'\s*\[{_GAP}(?:{_NAME}|"(?P<quoted>{_STRING})"){_GAP}"(?P<value>{_STRING})"{_GAP}\]', re.DOTALL
    ),
    # As people type them: other quotation marks, quotation marks within, or none at all.
    re.compile(rf"\s*\[{_GAP}{_NAME}{_GAP}[:=]?{_GAP}[{_QUOTES}](?P<value>.*?)[{_QUOTES}]{_GAP}\]"),
    re.compile(rf'\s*\[{_GAP}(?P<name>[^\W\d]\w{{0,199}})[:=\s]{_GAP}(?P<value>[^\]\["“„]{{1,500}})\]'),
]
_rules_for = lru_cache(maxsize=64)(Rules)  # a file's games share their rules
_BARE_NAME = re.compile(r"[^\W\d]\w{0,99}")
_UNSAFE_IN_TAG = re.compile(rf"[{UNSAFE}\n\t]|{LOOKS_ESCAPED}")
UNSAFE_IN_CELL = re.compile(rf"{_UNSAFE_IN_TAG.pattern}|{AT_EDGES}")


class Tag(NamedTuple):
    name: str
    value: str
    line: int
    column: int
    quoted: bool = False  # a name in quotation marks has no special meaning

    @property
    def meaning(self) -> str | None:
        if self.quoted:
            return None
        name = self.name.lower()
        if name in _ALSO_BOARD and _SIZE.fullmatch(_simple(self.value)):
            return "Board"
        return _MEANINGS.get(name)

    @property
    def key(self) -> tuple[bool, str]:
        """Equal for two tags that one game cannot both have."""
        return (True, meaning) if (meaning := self.meaning) else (False, self.name)

    def blame(self, key: str, /, **fields: object) -> RecordError:
        return RecordError(Message(f"records.{key}", **fields), self.line, self.column)


@dataclass
class Heading:
    """What a game's tags say."""

    rules: Rules
    tags: dict[str, str] = field(default_factory=dict)
    special: dict[str, Tag] = field(default_factory=dict)


def is_special(name: str) -> bool:
    """Whether a user's tag of this name could be taken for the format, the rules or the result."""
    return name.lower() in _MEANINGS or name.lower() in _ALSO_BOARD


def tag_text(name: str, value: str, *, special: bool = False) -> str:
    bare = special or (_BARE_NAME.fullmatch(name) and not is_special(name))
    return f"[{name if bare else _string(name)} {_string(value)}]"


def _string(text: str) -> str:
    return '"' + escape(text, _UNSAFE_IN_TAG).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _unstring(text: str) -> str:
    return unescape(re.sub(r'\\(["\\])', r"\1", text) if "\\" in text else text)


def starts_tag(line: Line) -> bool:
    """Whether a tag, sound or broken, comes next. A title like [Draft] is none."""
    return _START.match(line.plain, line.start) is not None


def find_tag(line: Line) -> tuple[Tag, int] | None:
    """The tag that comes next on `line`, and where it ends."""
    start = line.plain.index("[", line.start)
    for form in _FORMS:
        if found := form.match(line.text, start):
            quoted = found["name"] is None
            name = _unstring(found["quoted"]) if quoted else found["name"]
            return Tag(name, _unstring(found["value"]), line.number, start + 1, quoted), found.end()
    return None


def take_tag(lines: Lines) -> Tag:
    first = line = lines.take()
    while not (found := find_tag(line)):
        more = lines.peek()
        if not more or starts_tag(more) or more.number > first.number + 6:
            raise first.blame("broken_tag", text=first.quoted())
        text = f"{line.text.rstrip()} {lines.take().text.lstrip()}"  # a long value, wrapped by an editor
        line = line._replace(text=text, plain=plain(text))
    lines.put_back_from(line, found[1])
    return found[0]


def interpret(tags: list[Tag]) -> Heading:
    plain_tags, special = {}, {}
    for tag in tags:
        if meaning := tag.meaning:
            special[meaning] = tag
        else:
            plain_tags[tag.name] = tag.value
    if "Format" in special:
        check_format(special["Format"])
    return Heading(_rules(special), plain_tags, special)


def check_format(tag: Tag) -> None:
    if tag.value == str(FORMAT):
        return
    found = re.fullmatch(r"([0-9]{1,6})(?:[.,]([0-9]{1,6}))?", _simple(tag.value))
    version = (int(found[1]), int(found[2] or 0)) if found else (0, 0)
    if version > (FORMAT, 0):
        raise tag.blame("later_format", given=tag.value.strip(), known=FORMAT)
    if version != (FORMAT, 0):
        raise tag.blame("not_a_format", text=quote(tag.value), known=FORMAT)


def _rules(special: dict[str, Tag]) -> Rules:
    chosen: dict[str, int] = {}
    given = [special[name] for name in ("Board", "Tiles", "Line") if name in special]
    for tag in given:
        if tag.meaning == "Board":
            if not (size := _SIZE.fullmatch(_simple(tag.value))):
                raise tag.blame("not_a_size", name=tag.name, text=quote(tag.value))
            chosen.update(width=int(size[1]), height=int(size[2]))
        elif number := _WHOLE_NUMBER.fullmatch(_simple(tag.value)):
            chosen[str(tag.meaning).lower()] = int(number[1])
        else:
            raise tag.blame("not_a_number", name=tag.name, text=quote(tag.value))
    try:
        return _rules_for(**chosen)
    except ValueError as error:
        culprit = next((tag for tag in given if str(error).startswith(str(tag.meaning).lower())), given[0])
        raise culprit.blame(
            "no_rules", name=culprit.name, text=quote(culprit.value), error=str(error)
        ) from None


def parse_result(text: str) -> str | None:
    """'1-0', '0-1', '1/2-1/2' or '*' for any usual spelling of them, else None."""
    if text in ("1-0", "0-1", DRAW, UNFINISHED):
        return text
    text = _simple(text)
    if not re.fullmatch(RESULT, text):
        return _RESULT_WORDS.get(text)
    return {"10": "1-0", "01": "0-1", "*": UNFINISHED}.get(re.sub("[-: ]", "", text), DRAW)


def parse_score(text: str) -> str | None:
    """As `parse_result`, but also '+/-', '-/+' or '0-0' for a forfeit."""
    return parse_result(text) or _FORFEITS.get(re.sub(r"[\s/:()]", "", _simple(text)))


def _simple(text: str) -> str:
    return plain(text).strip().lower()
