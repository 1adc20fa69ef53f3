"""Tags as people type them: loosely in brackets, or as lines like `Event: Club night`."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..records.facts import PLAYER_TAGS, side_called
from ..records.identity import ID_TAG
from ..records.lines import Lines, TextLine
from ..records.table_cells import is_moves_heading
from ..records.tags import RESERVED_FOR_SIZE, RESERVED_NAMES, Heading, Tag, check_format, rules_of, unquote
from ..rules import Side
from ..text.errors import quote
from .endings import side_named
from .spelling import ANY_MOVE, plain, simplified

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
_SIZE = re.compile(r"([0-9]{1,3}) {0,3}(?:x|\*|by) {0,3}([0-9]{1,3})")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,6})(?:[.,]0{1,6})?")  # spreadsheets and pandas add the zeros

_LONGEST_TYPED = 1000  # characters of a line or a cell like `Event: Club night`
_USUAL = (
    "event|site|date|round|result|board|tiles|line|cross(?:es)?|rings?|white|black|(?:player|spieler) [12]"
    "|turnier|veranstaltung|ort|datum|runde|ergebnis|resultat|brett|spielplan|spielsteine|kreuze?|ringe"
    "|wei(?:ß|ss)|schwarz|winner|sieger|gewinner"
)
_IS_USUAL = re.compile(_USUAL, re.IGNORECASE)
_LABEL = r"[^\W\d_][^\W\d]{0,29}(?:[ -][^\W\d]{1,30}\.?){0,2}"
_NAMED = re.compile(rf"(?:({_USUAL})\s?:|({_LABEL})\s?:(?!\S))\s*(.*)", re.IGNORECASE | re.DOTALL)
_NEXT_NAME = re.compile(rf"(?<=\S)[\s,]{{1,40}}(?=(?:{_USUAL}):)", re.IGNORECASE)
_FIRST_COMMA = re.compile(rf"^\s*({_USUAL}|{_LABEL}:),", re.IGNORECASE)


class TypedTag(Tag):
    """A tag whose name may be in any case, or in German."""

    __slots__ = ()

    @property
    def meaning(self) -> str | None:
        """The special tag that this stands for, like "Result" for Ergebnis. None for any other."""
        if self.quoted:
            return None
        name = self.name.lower()
        if name in RESERVED_FOR_SIZE and is_size(self.value):
            return "Board"
        return RESERVED_NAMES.get(name)

    @property
    def key(self) -> tuple[bool, str]:
        """Equal for two tags that one game cannot both have."""
        meaning = self.meaning
        return (True, meaning) if meaning else (False, self.name)


TagsByKey = dict[tuple[bool, str], TypedTag]


def interpret(tags: Iterable[TypedTag]) -> Heading:
    """What a game's tags say. Raises RecordError for a format or rules that cannot be used."""
    own: dict[str, str] = {}
    special: dict[str, Tag] = {}
    for tag in tags:
        meaning = tag.meaning
        if meaning:
            special[meaning] = tag
        else:
            own[tag.name] = tag.value
    if "Format" in special:
        check_typed_format(special["Format"])
    return Heading(rules_of(special, _respelled), own, special)


def check_typed_format(tag: Tag) -> None:
    """Raise unless this Format tag names our format, however its number is spelled."""
    check_format(tag, simplified(tag.value).replace(",", "."))


def is_size(text: str) -> bool:
    """Whether `text` is a board's size, like 9x9 or 9 by 9."""
    return _SIZE.fullmatch(simplified(text)) is not None


def _respelled(tag: Tag) -> str:
    """A size like `9 by 9` or a number like `45.0`, as our writer would have it."""
    value = simplified(tag.value)
    size = _SIZE.fullmatch(value)
    if size:
        return f"{size[1]}x{size[2]}"
    number = _WHOLE_NUMBER.fullmatch(value)
    return number[1] if number else value


def starts_tag(line: TextLine) -> bool:
    """Whether a tag, sound or broken, comes next. A title like [Draft] is none."""
    return _START.match(line.plain, line.start) is not None


def find_tag(line: TextLine) -> tuple[TypedTag, int] | None:
    """The tag that comes next on `line`, and where it ends."""
    start = line.plain.index("[", line.start)
    for form in _FORMS:
        found = form.match(line.text, start)
        if found:
            quoted = found["name"] is None
            name = unquote(found["quoted"]) if quoted else found["name"]
            return TypedTag(name, unquote(found["value"]), line.number, start + 1, quoted), found.end()
    return None


def take_tag(lines: Lines) -> TypedTag:
    """Take the tag that comes next, even if it is wrapped over a few lines."""
    first = line = lines.take()
    while not (found := find_tag(line)):
        more = lines.peek()
        if not more or starts_tag(more) or more.number > first.number + 6:
            raise first.blame("broken_tag", text=first.quoted())
        text = f"{line.text.rstrip()} {lines.take().text.lstrip()}"  # a long value, wrapped by an editor
        line = line._replace(text=text, plain=plain(text))
    lines.put_back_from(line, found[1])
    return found[0]


def is_usual(name: str) -> bool:
    """Whether a tag or a column of this name is known to describe a whole game."""
    return _IS_USUAL.fullmatch(name) is not None


def typed_tags(line: TextLine) -> list[TypedTag]:
    """The tags that are all there is on a line of a record."""
    text = line.text[line.start :]
    if len(text) > _LONGEST_TYPED:
        return []
    if _FIRST_COMMA.match(text):
        return tags_in_cells(_FIRST_COMMA.sub(r"\1\t", text).rstrip(", ").split("\t"), line)
    return tags_in_cells(re.split("[;\t]", text), line) or tags_in_cells([text], line)


def tags_in_cells(cells: list[str], line: TextLine) -> list[TypedTag]:
    """The tags in cells like `Event: Club night`, or `Event:` and `Club night`; none if there is more."""
    if any(len(cell) > _LONGEST_TYPED for cell in cells):
        return []
    texts = [piece for cell in cells for piece in _NEXT_NAME.split(cell.strip()) if piece]
    tags = []
    while texts:
        text = texts.pop(0)
        found = _NAMED.fullmatch(text)
        if not found and not (is_usual(text) and texts):
            return []
        name, value = (found[1] or found[2], found[3]) if found else (text, "")
        if not value and texts and not texts[0].endswith(":"):
            value = texts.pop(0)
        holds_moves = name != ID_TAG and ANY_MOVE.match(plain(value).lstrip("0123456789.) "))
        if holds_moves or (not found and _names_a_column(value)):
            return []
        side = side_named(name) if name.isalpha() else None  # Player 1 may stand beside Crosses
        tags.append(TypedTag(PLAYER_TAGS[side] if side else name, value, line.number, 1))
    return tags


def _names_a_column(text: str) -> bool:
    """Whether `text` is the rest of a table's heading, like `Rings,Moves`, and so no tag's value."""
    return any(is_usual(word.strip()) or is_moves_heading(word.strip()) for word in text.split(","))


def add_new(tags: TagsByKey, more: list[TypedTag]) -> bool:
    """Add `more` to `tags`, unless there are none or one is there already, and say whether it did.

    A field that was left blank is no tag.
    """
    keys = [tag.key for tag in more]
    if not more or len(set(keys)) < len(keys) or any(key in tags for key in keys):
        return False
    tags.update({tag.key: tag for tag in more if tag.value})
    return True


def add_once(tags: TagsByKey, tag: TypedTag) -> None:
    """Add `tag` to `tags`. Raises RecordError if it is there already, with another value."""
    earlier = tags.setdefault(tag.key, tag)
    if earlier.value != tag.value:
        raise tag.blame("tag_twice", name=tag.name, first=quote(earlier.value), second=quote(tag.value))


def names_players(tags: Iterable[TypedTag]) -> bool:
    """Whether the tags name both players."""
    return {side_called(tag.name) for tag in tags} >= set(Side)


def moveless_length(rows: list[tuple[int, list[TypedTag]]]) -> int:
    """How many rows head a game with no moves, such as a forfeit, if the next game's players follow.

    Each row is a line's number and its tags.
    """
    seen: list[TypedTag] = []
    gap = 0
    for index, (number, tags) in enumerate(rows):
        if names_players(seen):
            if number > rows[index - 1][0] + 1:
                gap = index
            if {tag.key for tag in tags} & {tag.key for tag in seen}:
                length = gap or index
                return length if names_players(tag for _, later in rows[length:] for tag in later) else 0
        seen += tags
    return 0
