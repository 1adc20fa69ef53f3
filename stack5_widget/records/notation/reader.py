"""Finds where each game of a record starts and ends, and reads it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..errors import MAX_BYTES, quote
from ..game import Game
from ..sources.lines import Line, Lines
from ..sources.spelling import unwrap
from .comments import ANY_MOVE, MOVE, take_comment
from .movetext import MoveText
from .tags import RESULT, Heading, Tag, check_format, find_tag, interpret, starts_tag, take_tag

_LOOK_AHEAD = 200  # lines of a title, or of a block of tags
_FORMAT = (True, "Format")  # that tag's key
_NUMBER = r"[(#]?[0-9]{1,3}[\s.…):,;-]{0,20}"
_ANY_CELL = re.compile(r"\b[a-l][0-9]{1,2}\b", re.IGNORECASE)
_STARTS_WITH_MOVE = re.compile(rf"[\s•·-]*(?:{_NUMBER})?{MOVE}", re.IGNORECASE)
_NO_TITLE = re.compile(
    rf"""\s*(?:
        [{{;\0]
      | (?:\([(\s]*)?(?:{_NUMBER})?(?:{MOVE}|[a-l][0-9]{{1,2}}-(?![^\W\d]{{3}})|\{{)
      | (?:{RESULT}|[0-9]{{1,3}}\.|[()]+)\s*(?:$|\{{)
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_FIRST_MOVE = re.compile(rf"\s*(?:\(1\)|#?0?1\s?(?:\.\)|[.):,;])?)\s*(?:{MOVE}|\{{|$)", re.IGNORECASE)
_ENDS_WITH_RESULT = re.compile(rf"(?:^|\s){RESULT}\s*(?:\{{[^{{}}]*\}}\s*)?$")
_ONLY_SIGNS = re.compile(r"[\s!?‼⁇⁉⁈$.…,|•·()/-]*(?:[0-9]{1,3}[\s.…:)]*)?(?:[{;%].*)?")
_MAY_END_GAME = re.compile(rf'\[\s*[\w"\0]|{RESULT}|\n{_FIRST_MOVE.pattern}', re.IGNORECASE | re.MULTILINE)
_SUSPICIOUSLY_LARGE = 20_000
_COMMENT = re.compile(r"\s*[{;]|%")
_Comment = tuple[str, Line, int]


class RecordReader:
    """Reads one game at a time. After a Fault, `skip` moves on to the next."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._tags: dict[tuple[bool, str], Tag] = {}
        self._comments: list[_Comment] = []  # met before the first move
        self._in_moves = False

    def has_more(self) -> bool:
        return self._lines.peek() is not None

    def read(self) -> Game:
        self._lines.start_game()
        self._tags, self._in_moves = {}, False
        title = self._read_heading()
        heading = interpret(list(self._tags.values()))
        moves = MoveText(heading, self._lines)
        if title:
            moves.add_title(title)
        comments, self._comments = self._comments, []
        for comment in comments:
            moves.comment(*comment)
        self._read_moves(moves)
        if moves.closed:
            self._read_afterword(moves)
        game = moves.finish()
        if not moves.closed and not self.has_more():
            self._check_whole(heading, moves)
        return game

    def skip(self) -> None:
        lines = self._lines
        self._comments = []
        while (
            not self._in_moves and (line := lines.peek()) and starts_tag(line) and not self._tags_again(line)
        ):
            lines.drop()
        while (line := lines.peek()) and not starts_tag(line):
            if self._in_moves and not line.start:
                over = _ENDS_WITH_RESULT.search(lines.last.plain[-200:])
                if over and (_STARTS_WITH_MOVE.match(line.plain) or self._title_length()):
                    return
                if _FIRST_MOVE.match(line.plain) and (line.gap or not self._tags):
                    return
            lines.drop()
            self._in_moves = True

    def _read_heading(self) -> str:
        """Read the tags and the comments among them, and return the title above them."""
        lines = self._lines
        titles = []
        while line := lines.peek():
            if starts_tag(line):
                if self._tags_again(line):
                    break
                self._add_tag(take_tag(lines))
            elif _COMMENT.match(line.plain, line.start):
                self._comments.append(self._take_comment())
            elif not self._tags and (length := self._title_length()):
                titles += [(line.gap, line.text[line.start :]) for line in self._take(length)]
                self._doubt_title(line)
            else:
                break
        return unwrap(titles)

    def _add_tag(self, tag: Tag) -> None:
        key = tag.key
        if key == _FORMAT:
            check_format(tag)  # at once: the rest of a later format may not read at all
        earlier = self._tags.setdefault(key, tag)
        if earlier.value != tag.value:
            raise tag.blame("tag_twice", name=tag.name, first=quote(earlier.value), second=quote(tag.value))

    def _tags_again(self, line: Line) -> bool:
        """Whether these tags are the next game's, so that the game before has no moves."""
        if not self._tags:
            return False
        if line.gap:
            return any(tag.key in self._tags for tag in self._block_of_tags())
        first = next(iter(self._tags.values()))
        found = find_tag(line) if first.name in line.text[line.start : line.start + 300] else None
        return found is not None and found[0].key == first.key

    def _block_of_tags(self) -> Iterator[Tag]:
        for index, line in enumerate(self._lines.ahead(_LOOK_AHEAD)):
            if (index and line.gap) or not starts_tag(line) or not (found := find_tag(line)):
                return
            yield found[0]

    def _title_length(self) -> int:
        """How many of the coming lines are free text above a game; 0 if they are anything else."""
        cells = False
        for length, line in enumerate(self._lines.ahead(_LOOK_AHEAD)):
            if starts_tag(line):
                return length
            if _NO_TITLE.match(line.plain, line.start):
                if length and line.plain.lstrip().startswith("{"):
                    continue
                first = _FIRST_MOVE.match(line.plain) or ANY_MOVE.match(line.plain.lstrip())
                return length if first and not cells else 0
            cells = cells or bool(_ANY_CELL.search(line.plain, line.start))
        return 0

    def _doubt_title(self, title: Line) -> None:
        if (line := self._lines.peek()) and not starts_tag(line):
            self._lines.doubts.append(title.blame("title", text=title.quoted()))

    def _read_moves(self, moves: MoveText) -> None:
        lines = self._lines
        first = None
        size_checked = False
        while not moves.closed and (line := lines.peek()) and not self._starts_next_game(line, moves, first):
            if line.gap and first and not (self._tags or moves.highest_number or moves.misnumbered):
                moves.misnumbered = True
                lines.doubts.append(line.blame("blank_line"))
            first = first or line
            self._in_moves = True
            if not size_checked and lines.used + line.size > _SUSPICIOUSLY_LARGE:
                size_checked = True
                self._refuse_if_endless(moves)
            if line.plain.startswith("%"):
                moves.comment(*self._take_comment())
            else:
                moves.feed(lines.take())

    def _starts_next_game(self, line: Line, moves: MoveText, first: Line | None) -> bool:
        if starts_tag(line):
            return True
        if moves.in_variation or not (first or (self._tags and line.gap)):
            return False
        if not _NO_TITLE.match(line.plain, line.start):
            return self._is_next_title(line)
        if not first:
            return False
        if moves.highest_number and not _FIRST_MOVE.match(line.plain):
            return False
        over = moves.position.outcome() is not None
        if _FIRST_MOVE.match(line.plain) and moves.position.ply:
            counted_on = moves.highest_number > 1 or (moves.position.ply > 2 and not moves.misnumbered)
            return over or (line.gap and not moves.misnumbered) or (counted_on and not self._tags)
        if over and not self._tags and not moves.highest_number and _STARTS_WITH_MOVE.match(line.plain):
            a_game_a_line = first.number == self._lines.last.number
            return line.gap or (a_game_a_line and len(ANY_MOVE.findall(line.plain)) > 1)
        return False

    def _is_next_title(self, line: Line) -> bool:
        """After a game with no result, a line that may be its mistyped moves must not pass for a title."""
        if _ONLY_SIGNS.fullmatch(line.plain) or _ANY_CELL.search(line.plain):
            return False
        length = self._title_length()
        if not length or (not line.gap and re.match(rf"\s*{_NUMBER}", line.plain)):
            return False
        *title, below = self._lines.ahead(length + 1)
        if any(_ANY_CELL.search(part.plain) for part in title):
            return False
        return starts_tag(below) or (line.gap and bool(_FIRST_MOVE.match(below.plain)))

    def _refuse_if_endless(self, moves: MoveText) -> None:
        """Looking for the game's end is far quicker than reading up to the limit."""
        coming = list(self._lines.ahead(MAX_BYTES))
        if self._lines.used + sum(line.size for line in coming) <= MAX_BYTES:
            return
        text = "\n".join(line.plain[line.start :] for line in coming)
        if not (_MAY_END_GAME.search(text) or moves.position.outcome()) and (
            self._tags or moves.highest_number
        ):
            raise coming[-1].blame("large_game")

    def _read_afterword(self, moves: MoveText) -> None:
        """Comments after the result are this game's, unless a blank line sets them above the next."""
        lines = self._lines
        while (line := lines.peek()) and _COMMENT.match(line.plain, line.start):
            comment = self._take_comment()
            if line.gap or self._comments:
                self._comments.append(comment)
            else:
                moves.comment(*comment)
        if line is None:
            for comment in self._comments:
                moves.comment(*comment)
        elif not starts_tag(line) and not _FIRST_MOVE.match(line.plain, line.start):
            self._check_nothing_follows(line)

    def _check_nothing_follows(self, line: Line) -> None:
        move = _STARTS_WITH_MOVE.match(line.plain, line.start)
        if move and (line.start or re.match(r"\s*[0-9]", line.plain) or (self._tags and not line.gap)):
            raise line.blame("after_result", text=quote(move[0].strip()))
        if line.start:
            raise line.blame("not_a_move", text=line.quoted())

    def _check_whole(self, heading: Heading, moves: MoveText) -> None:
        """Our writer starts a game with Format and ends it with a result, so a lost end can be told."""
        if next(iter(self._tags), None) != _FORMAT:
            return
        if moves.position.ply and not {"Board", "Result"} <= heading.special.keys():
            return
        last = self._lines.last
        fault = last.blame("cut_off", len(last.text), result=moves.game.result)
        if not moves.position.outcome():
            raise fault
        self._lines.doubts.append(fault)

    def _take_comment(self) -> _Comment:
        line = self._lines.take()
        opening = _COMMENT.match(line.plain, line.start)
        index = opening.end() - 1 if opening else line.start
        if line.plain[index] != "{":
            return line.text[index + 1 :].strip(), line, index
        text, last, end = take_comment(self._lines, line, index)
        self._lines.put_back_from(last, end)
        return text, line, index

    def _take(self, count: int) -> list[Line]:
        return [self._lines.take() for _ in range(count)]
