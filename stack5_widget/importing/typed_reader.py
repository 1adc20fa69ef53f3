"""The lenient reader of records: finds where each typed game starts and ends, and reads it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..records.errors import MAX_BYTES, RecordError, Unreadable
from ..records.facts import side_called
from ..records.game import Game
from ..records.lines import Lines, TextLine
from ..records.tags import Heading
from ..rules import Side
from ..rules.outcome import UNFINISHED
from ..text.errors import quote
from .movetext import MoveText
from .prose import (
    FIRST_MOVE,
    LOOK_AHEAD,
    MOVES_LABEL,
    NO_TITLE,
    NUMBER,
    BareLines,
    closing_length,
    has_label,
    is_bare,
    is_next_title,
    judge_bare_lines,
    moves_on,
    title_length,
)
from .result_tags import gives_result
from .spelling import ANY_MOVE, MOVE, RESULT
from .typed_comments import take_comment, unwrap
from .typed_tags import (
    TagsByKey,
    TypedTag,
    add_new,
    add_once,
    check_typed_format,
    find_tag,
    interpret,
    moveless_length,
    names_players,
    starts_tag,
    take_tag,
    typed_tags,
)

_FORMAT = (True, "Format")  # that tag's key
_STARTS_WITH_MOVE = re.compile(rf"[\s•·-]*(?:{NUMBER})?{MOVE}", re.IGNORECASE)
_ENDS_WITH_RESULT = re.compile(rf"(?:^|\s){RESULT}\s*(?:\{{[^{{}}]*\}}\s*)?$")
_MAY_END_GAME = re.compile(rf'\[\s*[\w"\0]|{RESULT}|\n{FIRST_MOVE.pattern}', re.IGNORECASE | re.MULTILINE)
_SUSPICIOUSLY_LARGE = 20_000
_COMMENT = re.compile(r"\s*[{;]|%")
_ABOUT_THE_LAST = re.compile(
    r"\s*(?:winner|sieger|gewinner|comment|kommentar|note)\w{0,2}\s?:", re.IGNORECASE
)
_Comment = tuple[str, TextLine, int]  # its text, and where it starts


class TypedReader:
    """Reads one game at a time. After a RecordError, `skip` moves on to the next."""

    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._tags: TagsByKey = {}
        self._comments: list[_Comment] = []  # met before the first move
        self._in_moves = False
        self._has_moves = True  # unless the next game's heading follows at once
        self._has_brackets = False  # around its tags, as opposed to a typed heading
        self._a_game_a_line = False  # holds to the end of a run of bare lines
        self._last_game: Game | None = None
        self._next_error: RecordError | None = None  # met while reading on from a game that is sound

    def has_more(self) -> bool:
        """Whether any line is left."""
        return bool(self._lines.peek() or self._next_error)

    @property
    def is_between_games(self) -> bool:
        """Whether nothing of the next game has been read yet."""
        return not (self._comments or self._a_game_a_line or self._next_error)

    def read(self) -> Game:
        """Take the next game, with the title above it and the remarks below."""
        self._lines.start_game()
        self._tags = {}
        self._in_moves = False
        self._has_brackets = False
        self._has_moves = True
        error, self._next_error = self._next_error, None
        if error:
            raise error
        line = self._lines.peek()
        if self._a_game_a_line and line:
            self._a_game_a_line = is_bare(line) and not line.gap
        title = self._read_heading()
        heading = interpret(list(self._tags.values()))
        moves = MoveText(heading, self._lines)
        if _FORMAT not in self._tags:  # in a record of ours, Winner is a tag like any other
            moves.other_tags = [tag for tag in self._tags.values() if not tag.meaning]
        if title:
            moves.add_title(title)
        self._hand_over_comments(moves)
        if self._has_moves:
            self._read_moves(moves)
        if moves.closed:
            self._read_afterword(moves)
        elif self._in_moves:
            self._read_closing_text(moves)
        game = moves.finish()
        if not moves.closed:
            self._check_whole(heading, moves)
        self._last_game = game
        return game

    def skip(self) -> None:
        """Pass over what is left of a bad game."""
        lines = self._lines
        self._comments = []
        if not self._has_moves:
            return
        while (
            not self._in_moves and (line := lines.peek()) and starts_tag(line) and not self._tags_again(line)
        ):
            lines.drop()
        while (line := lines.peek()) and not starts_tag(line):
            if self._in_moves and not line.start:
                over = _ENDS_WITH_RESULT.search(lines.last.plain[-200:])
                if over and (_STARTS_WITH_MOVE.match(line.plain) or title_length(lines)):
                    return
                if FIRST_MOVE.match(line.plain) and (line.gap or not self._tags):
                    return
                if line.gap and typed_tags(line) and title_length(lines):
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
                self._has_brackets = True
                self._add_tag(take_tag(lines))
            elif _COMMENT.match(line.plain, line.start):
                self._comments.append(self._take_comment())
            elif not self._tags and (length := title_length(lines)):
                part = moveless_length([(each.number, typed_tags(each)) for each in lines.ahead(length)])
                titles += [(line.gap, line.text[line.start :]) for line in self._read_title(part or length)]
                if part:
                    self._has_moves = False
                    break
            elif self._tags and not line.gap and add_new(self._tags, typed_tags(line)):
                lines.take()
            elif has_label(line) and (label := MOVES_LABEL.match(line.plain, line.start)):
                lines.put_back_from(lines.take(), label.end())
                break
            else:
                break
        return unwrap(titles)

    def _add_tag(self, tag: TypedTag) -> None:
        key = tag.key
        if key == _FORMAT:
            check_typed_format(tag)  # at once: the rest of a later format may not read at all
        add_once(self._tags, tag)

    def _tags_again(self, line: TextLine) -> bool:
        """Whether these tags are the next game's, so that the game before has no moves."""
        if not self._tags:
            return False
        if line.gap:
            return any(tag.key in self._tags for tag in self._block_of_tags())
        first = next(iter(self._tags.values()))
        found = find_tag(line) if first.name in line.text[line.start : line.start + 300] else None
        return found is not None and found[0].key == first.key

    def _block_of_tags(self) -> Iterator[TypedTag]:
        """The coming tags up to a blank line, without taking them."""
        for index, line in enumerate(self._lines.ahead(LOOK_AHEAD)):
            if (index and line.gap) or not starts_tag(line):
                return
            found = find_tag(line)
            if not found:
                return
            yield found[0]

    def _read_title(self, length: int) -> list[TextLine]:
        """Take a title's lines. Above moves, those like `Event: Club night` become tags; gives the rest."""
        lines = self._lines
        follows_moves = lines.last.text and not self._comments
        title = self._take(length)
        first = title[0]
        below = lines.peek()
        if below and not starts_tag(below):
            if follows_moves and typed_tags(first):
                self._check_is_next_heading([*title, below])
            title = [line for line in title if line.plain.strip(";, \t")]
            title = [line for line in title if not add_new(self._tags, typed_tags(line))]
            if title and (not self._tags or re.search("[;\t]", title[-1].text.strip("; \t"))):
                lines.warn(title[0].blame("title", text=title[0].quoted()))
        return title

    def _check_is_next_heading(self, lines: list[TextLine]) -> None:
        """Raise or warn if a heading may be about the last game. `lines` has it, and the line below.

        That is an error where it would give that game the players or the result that it lacks.
        """
        first = lines[0]
        length = next((index for index, line in enumerate(lines) if index and line.gap), 0)
        names = [tag.name for line in lines[:length] for tag in typed_tags(line)]
        last = self._last_game
        if not (names and last):
            return
        lacks_players = not any(last.player(side) for side in Side)
        gives_players = lacks_players and not first.gap and any(map(side_called, names))
        is_result = last.result == UNFINISHED and all(map(gives_result, names))
        if gives_players or is_result:
            raise first.blame("heading_unclear", text=first.quoted())
        if lines[-1].gap and not first.gap:
            self._lines.warn(first.blame("heading_between", text=first.quoted()))

    def _read_moves(self, moves: MoveText) -> None:
        """Feed `moves` until the result, or until the next game starts."""
        lines = self._lines
        first = None
        size_checked = False
        while not moves.closed and (line := lines.peek()) and not self._starts_next_game(line, moves, first):
            if line.gap and first and not (self._tags or moves.highest_number or moves.misnumbered):
                moves.misnumbered = True
                lines.warn(line.blame("blank_line"))
            first = first or line
            self._in_moves = True
            if not size_checked and lines.used + line.size > _SUSPICIOUSLY_LARGE:
                size_checked = True
                self._refuse_if_endless(moves)
            if line.plain.startswith("%"):
                moves.comment(*self._take_comment())
            else:
                moves.feed(lines.take())

    def _starts_next_game(self, line: TextLine, moves: MoveText, first: TextLine | None) -> bool:
        """Whether `line` is no longer this game's, whose moves began on `first` and have no result yet."""
        lines = self._lines
        if starts_tag(line):
            return True
        if moves.in_variation or not (first or (self._tags and line.gap)):
            return False
        if not (NO_TITLE.match(line.plain, line.start) or is_bare(line)):
            if moves.is_ended_by(line) and not (line.gap and _may_be_title(line) and title_length(lines)):
                return False
            is_over = moves.position.outcome() is not None
            return is_next_title(lines, line) or bool(
                first and moves.position.ply and closing_length(lines, game_is_over=is_over)
            )
        if not first:
            return False
        if moves.highest_number and not FIRST_MOVE.match(line.plain):
            return False
        over = moves.position.outcome() is not None
        if FIRST_MOVE.match(line.plain) and moves.position.ply:
            counted_on = moves.highest_number > 1 or (moves.position.ply > 2 and not moves.misnumbered)
            return over or (line.gap and not moves.misnumbered) or (counted_on and not self._tags)
        if self._has_brackets or moves.highest_number or not _STARTS_WITH_MOVE.match(line.plain):
            return False
        one_line = first.number == lines.last.number
        if over:
            return line.gap or (one_line and len(ANY_MOVE.findall(line.plain)) > 1)
        return (one_line or line.gap) and is_bare(line) and self._starts_bare_game(line, moves)

    def _starts_bare_game(self, line: TextLine, moves: MoveText) -> bool:
        """Whether `line` is a game of its own. Asked where bare moves with no result are followed by more.

        Raises RecordError if it could as well go on with them.
        """
        if self._a_game_a_line:
            return True
        verdict = judge_bare_lines(self._lines, moves.position)
        if verdict is BareLines.EITHER:
            raise line.blame("lines_unclear")
        if verdict is BareLines.GAMES:
            self._a_game_a_line = not line.gap
            self._lines.warn(self._lines.last.blame("lines_apart", 0))
        return verdict is BareLines.GAMES

    def _refuse_if_endless(self, moves: MoveText) -> None:
        """Raise if the game does not end within the limit. Looking is far quicker than reading that far."""
        coming = list(self._lines.ahead(MAX_BYTES))
        if self._lines.used + sum(line.size for line in coming) <= MAX_BYTES:
            return
        text = "\n".join(line.plain[line.start :] for line in coming)
        may_end = _MAY_END_GAME.search(text) or moves.position.outcome()
        if not may_end and (self._tags or moves.highest_number):
            raise coming[-1].blame("large_game")

    def _read_afterword(self, moves: MoveText) -> None:
        """Read the comments and remarks after the result, unless a blank line sets them above the next."""
        lines = self._lines
        while (line := lines.peek()) and not starts_tag(line):
            if _COMMENT.match(line.plain, line.start):
                if not (line.gap or self._comments):
                    moves.comment(*self._take_comment())
                elif not self._keep_for_next_game():
                    return
            elif self._comments or line.gap:
                break
            elif line.start and moves.takes_remark(line):
                moves.add_remark(lines.take())
            elif not line.start and moves.is_ended_by(line):
                moves.feed(lines.take())
            elif _ABOUT_THE_LAST.match(line.plain):
                moves.add_remark(lines.take())
            else:
                break
        if line and moves.awaits_result(line):
            moves.feed(lines.take())
            self._read_afterword(moves)
            return
        if line and (starts_tag(line) or FIRST_MOVE.match(line.plain, line.start)):
            return
        if line:
            self._check_nothing_follows(line)
        if not line or closing_length(lines, game_is_over=True):
            self._hand_over_comments(moves)
            self._read_closing_text(moves)

    def _keep_for_next_game(self) -> bool:
        """Take a comment that stands above the next game. False if it is damaged: that game is to blame."""
        if not self._comments:
            self._lines.start_game()
        try:
            self._comments.append(self._take_comment())
        except Unreadable:
            raise
        except RecordError as error:
            self._next_error = error
        return not self._next_error

    def _read_closing_text(self, moves: MoveText) -> None:
        """Keep any text below the last game as a comment on its last move."""
        lines = self._lines
        below = self._take(closing_length(lines, game_is_over=True))
        tags = [tag for line in below for tag in typed_tags(line)]
        if names_players(tags):
            self._next_error = below[0].blame("heading_below", text=below[0].quoted())
            return
        if moves.stated_result() == UNFINISHED and _FORMAT not in self._tags:
            moves.other_tags += [tag for tag in tags if gives_result(tag.name)]
        if below:
            moves.add_note(unwrap([(line.gap, line.text[line.start :]) for line in below]))
        line = next((line for line in below if len(moves_on(line.plain)) > 1), None)
        if line:
            lines.warn(line.blame("moves_in_comment"))

    def _check_nothing_follows(self, line: TextLine) -> None:
        """Raise if moves or stray text come straight after the result."""
        move = _STARTS_WITH_MOVE.match(line.plain, line.start)
        if move and (line.start or re.match(r"\s*[0-9]", line.plain) or (self._tags and not line.gap)):
            raise line.blame("after_result", text=quote(move[0].strip()))
        if line.start:
            raise line.blame("not_a_move", text=line.quoted())

    def _check_whole(self, heading: Heading, moves: MoveText) -> None:
        """Raise or warn if a game with no result is ours, since our writer ends each with one."""
        if next(iter(self._tags), None) != _FORMAT:
            return
        if moves.position.ply and not {"Board", "Result"} <= heading.special.keys():
            return
        last = self._lines.last
        key = "cut_short" if self.has_more() else "cut_off"
        error = last.blame(key, len(last.text), result=moves.game.result)
        if not moves.position.outcome() and (moves.position.ply or not self.has_more()):
            raise error
        self._lines.warn(error)

    def _hand_over_comments(self, moves: MoveText) -> None:
        comments, self._comments = self._comments, []
        for comment in comments:
            moves.comment(*comment)

    def _take_comment(self) -> _Comment:
        """Take a comment in braces, or one from `;` or `%` to the end of the line."""
        line = self._lines.take()
        opening = _COMMENT.match(line.plain, line.start)
        index = opening.end() - 1 if opening else line.start
        if line.plain[index] != "{":
            return line.text[index + 1 :].strip(), line, index
        text, last, end = take_comment(self._lines, line, index)
        self._lines.put_back_from(last, end)
        return text, line, index

    def _take(self, count: int) -> list[TextLine]:
        return [self._lines.take() for _ in range(count)]


def _may_be_title(line: TextLine) -> bool:
    """Whether words that could end a game could as well head the next."""
    return bool(typed_tags(line)) or line.plain.strip(" :.").lower() in ("draw", "aufgabe")
