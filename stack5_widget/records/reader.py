"""The strict reader of format 1. It takes what `writer` writes, and guesses at nothing.

    record   = tag lines, [comment], move*, result
    tag line = [Name "value"]  or  ["any name" "value"]
    move     = [number [comment]] e5-f5 [mark] [comment] ")"*
             | "(" [comment] number e5-f5 [mark] [comment] ")"*
    number   = 1. before crosses' move, where it is required;  1... before rings'

One space stands between the parts. A line may break before a move, the comment after it, or the result.
"""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..rules.outcome import UNFINISHED
from ..text.errors import Message, quote
from .builder import GameBuilder
from .comments import apply_comment
from .errors import MAX_BYTES, RecordError
from .game import RESULTS, Game
from .lines import Lines, TextLine
from .tags import BARE_NAME, SPECIAL_TAGS, Heading, Tag, check_format, is_reserved, rules_of, unquote

_STRING = r'[^"\\]*(?:\\["\\][^"\\]*)*'
TAG_LINE = re.compile(rf'\[(?:({BARE_NAME.pattern})|"({_STRING})") "({_STRING})"\]')
# A comment's only line breaks are the blank lines between its paragraphs.
COMMENT = r"\{[^{}\n]*(?:(?<=[^\s{])\n\n\w[^{}\n]*)*\}"
_CELLS = "[a-z][0-9]{1,2}-[a-z][0-9]{1,2}"
_RESULT = "|".join(map(re.escape, RESULTS))
_OPENING_COMMENT = re.compile(rf"({COMMENT})[ \n]")
_MOVE = re.compile(
    rf"""(?P<opening>\( (?:(?P<introduction>{COMMENT})[ ])? (?=[0-9]))?
        (?:(?P<number>[0-9]{{1,3}}\.(?:\.\.)?)[ ] (?(opening)|(?:(?P<before>{COMMENT})[ ])?))?
        (?P<cells>{_CELLS}) (?P<mark>[!?]{{0,2}})
        (?:[ \n](?P<after>{COMMENT}))?
        (?P<closings>\)*) (?:[ \n]|\Z)""",
    re.VERBOSE,
)
_NUMBERED = rf"[0-9]{{1,3}}\. {_CELLS}[ \n]"
_ONLY_MOVES = re.compile(rf"(?:{_NUMBERED}{_CELLS}[ \n])*(?:{_NUMBERED})?(?:{_RESULT})")
_NUMBERS = [f"{number}." for number in range(1, 51)]


def parse_record(text: str) -> Game:
    """The one game in `text`, which must be written as `str(game)` is. Raises RecordError if it is not.

    For what people type, use `parse_game`.

    >>> parse_record('[Event "Club night"]\\n\\n1. e5-f5 e4-d4?! {Too passive.} 1-0')
    <Game 2 plies, 1-0>
    """
    games = parse_records(text)
    if not games:
        raise RecordError(Message("records.no_game"))
    if len(games) > 1:
        raise RecordError(Message("records.many_games", count=len(games)))
    return games[0]


def parse_records(text: str) -> list[Game]:
    """The games in `text`, which must be written as we write them. Raises RecordError if it is not."""
    lines = Lines(_lines_in(text), [])
    games: list[Game] = []
    try:
        while first := lines.peek():
            record = record_ahead(lines)
            if not record:
                raise first.blame("large_game")
            games.append(read_record(record))
            lines.drop(record.length)
    except RecordError as error:
        raise RecordError(error.message, error.line, error.column, game=len(games) + 1) from None
    return games


def _lines_in(text: str) -> Iterator[TextLine]:
    above = 0
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.isspace():
            bare = line.removesuffix("\n")
            yield TextLine(number, bare, bare, number > above + 1, len(line.encode(errors="replace")))
            above = number


class Record(NamedTuple):
    """The lines of one game, and the line `following` them, if there is one."""

    tags: list[TextLine]
    moves: list[TextLine]
    following: TextLine | None

    @property
    def length(self) -> int:
        return len(self.tags) + len(self.moves)

    def movetext(self) -> str:
        """The lines below the tags as one text, with the blank lines between them."""
        return "".join([("\n\n" if line.gap else "\n") + line.text for line in self.moves]).lstrip("\n")

    def blame(self, key: str, index: int, /, **fields: object) -> RecordError:
        """An error at `index` of the movetext, with the message `records.<key>`."""
        line, *below = self.moves
        for next_line in below:
            length = len(line.text) + (2 if next_line.gap else 1)
            if index < length:
                break
            index -= length
            line = next_line
        return line.blame(key, index, **fields)


def record_ahead(lines: Lines) -> Record | None:
    """The coming lines up to the next game's tags, untaken. None if they are damaged, or too large a game."""
    tags: list[TextLine] = []
    moves: list[TextLine] = []
    size = 0
    for line in lines.ahead(MAX_BYTES):
        if line.text[0] != "[":
            moves.append(line)
        elif moves or (tags and (line.gap or line.text == tags[0].text)):
            return Record(tags, moves, line)
        else:
            tags.append(line)
        size += line.size
        if line.error or size > MAX_BYTES:
            return None
    return Record(tags, moves, None)


def read_record(record: Record) -> Game:
    """The game in `record`, with every move checked. Raises RecordError at the first thing out of form."""
    heading = read_heading(record.tags)
    builder = GameBuilder(heading)
    text = record.movetext()
    end = _read_only_moves(builder, text) or _read_moves(builder, record, text)
    claims = [_read_result(builder, record, text, end)]
    if "Result" in heading.special:
        claims.append(heading.special["Result"])
    builder.settle([claim for claim in claims if claim.value != UNFINISHED])
    return builder.game


def split_tag(text: str) -> tuple[str, str, bool] | None:
    """A tag line's name and value, and whether the name is quoted. None for any other text."""
    found = TAG_LINE.fullmatch(text)
    if not found:
        return None
    name, quoted_name, value = found.groups()
    if name is None:
        return unquote(quoted_name), unquote(value), True
    if name in SPECIAL_TAGS or not is_reserved(name):
        return name, unquote(value), False
    return None


def read_heading(lines: list[TextLine]) -> Heading:
    """What the tags on `lines` say. None may be given twice."""
    own: dict[str, Tag] = {}
    special: dict[str, Tag] = {}
    for line in lines:
        parts = split_tag(line.text)
        if not parts:
            raise line.blame("broken_tag", text=line.quoted())
        name, value, quoted = parts
        tag = Tag(name, value, line.number, 1, quoted)
        kept = special if name in SPECIAL_TAGS and not quoted else own
        earlier = kept.setdefault(name, tag)
        if earlier is not tag:
            raise tag.blame("tag_twice", name=name, first=quote(earlier.value), second=quote(value))
        if kept is special and name == "Format":
            check_format(tag, value)  # at once: the rest of a later format may not read at all
    result = special.get("Result")
    if result and result.value not in RESULTS:
        raise result.blame("not_a_result", text=quote(result.value))
    return Heading(rules_of(special), {name: tag.value for name, tag in own.items()}, special)


def without_numbers(words: list[str], ply: int = 0) -> list[str] | None:
    """The moves among words like `1. e5-f5 e4-d4 2. e5-e4`, from `ply` on. None if the numbers are wrong."""
    moves = words.copy()
    del moves[ply % 2 :: 3]
    expected = _NUMBERS[(ply + 1) // 2 : (ply + len(moves) + 1) // 2]
    return moves if words[ply % 2 :: 3] == expected else None


def _read_only_moves(builder: GameBuilder, text: str) -> int:
    """Read a sound game with no annotations in one go, and say where its result starts. 0 for any other."""
    if not _ONLY_MOVES.fullmatch(text):
        return 0
    *words, result = text.split()
    moves = without_numbers(words)
    if moves and builder.play_all(moves):
        return len(text) - len(result)
    return 0


def _read_moves(builder: GameBuilder, record: Record, text: str) -> int:
    """Read the opening comment and the moves, and say where they end."""

    def words_in(found: re.Match[str], group: str | int) -> str:
        comment = found[group][1:-1].strip()
        return apply_comment(builder.node, builder.game.rules, comment, record, found.start(group))

    index = 0
    opening_comment = _OPENING_COMMENT.match(text)
    if opening_comment:
        builder.node.comment = words_in(opening_comment, 1)
        index = opening_comment.end()
    while move := _MOVE.match(text, index):
        opening, introduction, number, before, cells, mark, after, closings = move.groups("")
        if opening:
            builder.open_variation(record, index)
        _check_number(number, builder.position.ply, record, move.start("number" if number else "cells"))
        builder.play(cells, record, move.start("cells"))
        builder.node.mark = mark
        if introduction or before:
            builder.node.comment_before = words_in(move, "before" if before else "introduction")
        if after:
            builder.node.comment = words_in(move, "after")
        for bracket in range(len(closings)):
            builder.close_variation(record, move.start("closings") + bracket)
        index = move.end()
    return index


def _check_number(given: str, ply: int, record: Record, index: int) -> None:
    number = ply // 2 + 1
    allowed = ("", f"{number}...") if ply % 2 else (f"{number}.",)
    if given not in allowed:
        raise record.blame("misnumbered", index, number=number, given=quote(given))


def _read_result(builder: GameBuilder, record: Record, text: str, index: int) -> Tag:
    """The result, which must be all that is left of `text` at `index`."""
    rest = text[index:]
    if rest in RESULTS or not rest:
        builder.check_variations_closed()
    if rest in RESULTS:
        line = record.moves[-1]
        return Tag("Result", rest, line.number, len(line.text) - len(rest) + 1)
    if not rest:
        last = (record.moves or record.tags)[-1]
        key = "cut_short" if record.following else "cut_off"
        raise last.blame(key, len(last.text), result=builder.game.result)
    if rest.startswith("{") and "}" not in rest:
        raise record.blame("open_comment", index)
    result = re.match(rf"(?:{_RESULT})\s+(?=\S)", rest)
    if result:
        raise record.blame("after_result", index + result.end(), text=quote(rest[result.end() :]))
    raise record.blame("not_a_move", index, text=quote(rest.lstrip("\n").partition("\n")[0]))
