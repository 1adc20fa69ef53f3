"""Reads moves, comments, variations and a game's ending as people type them."""

from __future__ import annotations

import re
from collections import defaultdict

from ..records.builder import GameBuilder
from ..records.comments import apply_comment
from ..records.facts import TERMINATIONS
from ..records.game import Game
from ..records.lines import Lines, TextLine
from ..records.node import MOVE_MARKS, Node
from ..records.reader import without_numbers
from ..records.tags import Heading, Tag
from ..rules import Side
from ..rules.outcome import UNFINISHED
from ..text.errors import quote
from .endings import StatedEnding, ending_at, result_in_words, whole_ending, with_ending
from .prose import moves_on
from .result_tags import note_cause, with_result_tags
from .spelling import ANY_MOVE, MOVE, RESULT, parse_result
from .typed_comments import take_comment
from .typed_tags import starts_tag

_DOTS = r"\s{0,9}(?:\.\)|[.…):,;-])?[.…\s]{0,12}"
_MARK = r"[!?‼⁇⁉⁈]+"
# What chess players add: novelty, check, mate, and who stands better.
_SIGN = (
    r"(?-i:T?N)(?!\S)|[+-][0-9]{1,2}[.,][0-9]{1,2}(?![0-9])|-{1,2}/?\+|[+\#=±∓⩲⩱∞□†‡](?:[+=/∞-]{0,3}[+=∞-])?"
)
_TOKEN = re.compile(
    rf"""[\s,|•·]*(?:
        (?:(?:\#|\((?=[0-9]{{1,3}}\)))?(?P<number>[0-9]{{1,3}}){_DOTS})?(?P<move>{MOVE})
      | (?P<result>{RESULT})(?![0-9/])
      | (?P<lone_number>[0-9]{{1,3}})(?:\s{{0,3}}[.…:][.…]*(?![0-9]{{2}})|\)?(?=\s*(?:$|\{{)))
      | (?P<mark>{_MARK}|\$[0-9]{{1,3}}|{_SIGN}|\((?:{_MARK}|{_SIGN})\))
      | (?P<comment>\{{) | (?P<open>\() | (?P<close>\))
      | (?P<filler>[.…]+|[-/](?=\s))
      | (?P<semicolon>;[\s;]*)
      | (?P<broken_move>[a-z][0-9]{{1,2}}\s?-)\s*$
      | (?P<end>$)
      | (?P<other>\S[^\s,]{{0,60}})
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_USUAL = r"[a-l][0-9]{1,2}-[a-l][0-9]{1,2}(?: |$)"
_USUAL_RUN = re.compile(rf"({_USUAL})?(?:[0-9]+\. {_USUAL}{_USUAL}){{0,50}}(?:[0-9]+\. {_USUAL})?")
_MOVE_FIRST = re.compile(rf"[\s;]*(?:$|[{{()]|{RESULT}|[0-9]{{0,3}}{_DOTS}[a-z][0-9])", re.IGNORECASE)
_WORDS = re.compile(r"[^;{]{0,200}?[^\W\d]{3}[^;]*$")
_REST_OF_MOVE = re.compile(r"\s*([a-z][0-9]{1,2})(?![0-9])", re.IGNORECASE)
_REMARK = re.compile(
    r'(?![^"]*\[\s*\w+\s*")(?!\W*[a-l][0-9])(?:.*?[^\W\d_]{2}|\s*[!?#+]+\s*$)', re.IGNORECASE
)
_MARK_SIGNS = str.maketrans({"‼": "!!", "⁇": "??", "⁉": "!?", "⁈": "?!"})
_MARKS = {mark: mark for mark in MOVE_MARKS} | {f"${n}": mark for n, mark in enumerate(MOVE_MARKS) if n}


class MoveText(GameBuilder):
    """Builds one game from the typed lines that it is fed."""

    def __init__(self, heading: Heading, lines: Lines) -> None:
        super().__init__(heading)
        self.closed = False  # by a result
        self.highest_number = 0  # of a move
        self.misnumbered = False  # and warned of, which is done once
        self.other_tags: list[Tag] = []  # those that may tell the result, as Winner does
        self.resigner: Side | None = None  # of a bare "resigns", if that is not the side to move
        self._heading = heading
        self._lines = lines
        self._words: dict[Node, list[str]] = defaultdict(list)
        self._lone_number: tuple[int, TextLine, int] | None = None  # one whose move has not come yet
        self._early: list[tuple[str, TextLine, int]] = []  # comments that wait for their move
        self._result: Tag | None = None
        self._ending: tuple[StatedEnding, Tag] | None = None  # said in words

    def feed(self, line: TextLine) -> None:
        """Read `line`, and any more that a comment runs on to. What belongs to the next game is put back."""
        index = self._read_usual_moves(line)
        while token := _TOKEN.match(line.plain, index):
            kind = token.lastgroup or ""
            start, index = token.start(kind), token.end()
            if kind == "end":
                return
            end = self._end_in_words(line, start) if kind in ("other", "open") else 0
            if end:
                index = end
                continue
            if self.closed and kind not in ("comment", "semicolon", "filler", "result"):
                self._lines.put_back_from(line, token.start())
                return
            if kind == "move":
                self._move(token["move"], token["number"], line, start)
            elif kind == "comment":
                text, last, index = take_comment(self._lines, line, start)
                self.comment(text, line, start)
                line = last
            elif kind == "semicolon":
                if self._comment_to_line_end(line, index):
                    return
            elif kind == "broken_move":
                line, index = self._broken_move(token[kind], line, start)
            elif kind == "other" and starts_tag(line._replace(start=start)):
                self._lines.put_back_from(line, start)
                return
            else:
                self._sign(kind, token[kind], line, start)

    def comment(self, text: str, line: TextLine, index: int) -> None:
        """Keep a comment and carry out its commands. After a number or a bracket, it waits for its move."""
        if self._lone_number or (self.awaits_first_move and self.in_variation):
            self._early.append((text, line, index))
            return
        words = self._apply(text, line, index)
        if words:
            self._words[self.node].append(words)

    def add_title(self, title: str) -> None:
        """Add `title` to the opening comment."""
        self._words[self.game.root].append(title)

    def add_note(self, text: str, node: Node | None = None) -> None:
        """Add `text` as it stands to the comment on `node`, or else on the last move."""
        self._words[node or self.node].append(text)

    def takes_remark(self, rest: TextLine) -> bool:
        """Whether what is left of the result's line is words, and neither moves nor the next game."""
        return (
            self.closed
            and bool(_REMARK.match(rest.plain, rest.start))
            and not moves_on(rest.plain[rest.start :])
        )

    def add_remark(self, rest: TextLine) -> None:
        """Add what is left of a line to the comment on the last move."""
        self.add_note(rest.text[rest.start :].strip(" \t,"))

    def judge(self, mark: str, line: TextLine) -> None:
        """Give the last move a mark. Anything else is kept as a comment."""
        self._mark(mark, line, 0)

    def finish(self) -> Game:
        """The game, with its comments and result. Raises RecordError if it is unsound or cut off."""
        self.check_variations_closed()
        if self._lone_number:
            number, line, index = self._lone_number
            raise line.blame("lone_number", index, number=number)
        for node, words in self._words.items():
            node.comment = " ".join(words)
        self._settle_result()
        return self.game

    def stated_result(self) -> str:
        """The result after the moves, or else that on the board."""
        if self._result and self._result.value != UNFINISHED:
            return self._result.value
        if self._ending and self._ending[0].result:
            return self._ending[0].result
        outcome = self.position.outcome()
        return outcome.result if outcome else UNFINISHED

    def _read_usual_moves(self, line: TextLine) -> int:
        """Read the plain numbered moves that start `line` in one go, and say where they end."""
        if self.closed or self._early or self._lone_number:
            return line.start
        ply = self.position.ply
        run = _USUAL_RUN.match(line.plain, line.start)
        if not run or not run[0] or bool(run[1]) != ply % 2:
            return line.start
        words = run[0].split()
        moves = without_numbers(words, ply)
        if not (moves and self.play_all(moves)):
            return line.start
        if len(moves) < len(words):
            self.highest_number = max(self.highest_number, (self.position.ply + 1) // 2)
        return run.end()

    def _move(self, text: str, number: str | None, line: TextLine, index: int) -> None:
        if number:
            self.check_number(int(number), line, index)
        elif self._lone_number:
            self.check_number(*self._lone_number)
        is_usual = len(text) == 5 and text[2] == "-"
        self.play(text if is_usual else text.replace("-", ""), line, index)
        if self._early:
            words = [self._apply(*comment) for comment in self._early]
            self.node.comment_before = " ".join(filter(None, words))
            self._early.clear()

    def check_number(self, number: int, line: TextLine, index: int) -> None:
        """Warn if the coming move's number does not fit, since moves may be missing.

        People number pairs of moves or single tiles, and both will do. Numbers that start again, or that may
        count whole games, are an error.
        """
        self._lone_number = None
        ply = self.position.ply
        highest = self.highest_number
        if highest and not self.in_variation:
            if number == 1 and highest > 1 and ply > 1:
                raise line.blame("numbers_again", index)
            if number == highest + 1 and ply > 2 * highest and not self.misnumbered:
                raise line.blame("numbers_games", index, number=highest)
        self.highest_number = max(self.highest_number, number)
        if number != ply // 2 + 1 and number != ply + 1 and not self.misnumbered:
            self.misnumbered = True
            self._lines.warn(line.blame("misnumbered", index, number=ply // 2 + 1, given=number))

    def _comment_to_line_end(self, line: TextLine, index: int) -> bool:
        """Keep what follows a semicolon as a comment, unless it is moves, and say whether it did.

        In PGN a semicolon starts a comment, but people also put one between moves.
        """
        moves = len(ANY_MOVE.findall(line.plain, index, index + 200))
        if self.position.ply and whole_ending(line.plain, index, self.game):
            return False
        if not _WORDS.match(line.plain, index) and (moves or _MOVE_FIRST.match(line.plain, index)):
            return False
        if moves > 1:
            self._lines.warn(line.blame("moves_in_comment", index))
        self.comment(line.text[index:].strip(), line, index)
        return True

    def _broken_move(self, half: str, line: TextLine, index: int) -> tuple[TextLine, int]:
        """Play a move that a word processor wrapped after its hyphen, and say where reading goes on."""
        following = self._lines.peek()
        rest = _REST_OF_MOVE.match(following.plain) if following else None
        if not rest:
            raise line.blame("half_move", index, text=quote(half))
        self._move(half + rest[1], None, line, index)
        return self._lines.take(), rest.end()

    def _sign(self, kind: str, text: str, line: TextLine, index: int) -> None:
        """Deal with a token that is neither a move nor a comment."""
        if kind == "lone_number":
            self._lone_number = int(text), line, index
        elif kind == "open":
            self._open(line, index)
        elif kind == "close":
            self._close(line, index)
        elif kind == "mark":
            self._mark(text, line, index)
        elif kind == "result":
            self._end_with(text, line, index)
        elif kind == "other":
            shown = quote(line.text[index : index + len(text)])
            if "\0" in text:
                raise line.blame("nul", index, text=shown)
            if not (self.game.root.children or self.game.tags) and re.search("[,;\t]", line.text):
                raise line.blame("not_a_table", index, text=shown)
            raise line.blame("not_a_move", index, text=shown)

    def _open(self, line: TextLine, index: int) -> None:
        self.check_can_open(line, index)
        self._forget_number()
        self.open_variation(line, index)

    def _close(self, line: TextLine, index: int) -> None:
        if self.in_variation and not self.awaits_first_move:
            self._forget_number()
        self.close_variation(line, index)
        self._forget_number()

    def _mark(self, text: str, line: TextLine, index: int) -> None:
        """Give the last move its mark. A second one, or a sign of chess, is kept as a comment."""
        mark = _MARKS.get(text.strip("()").translate(_MARK_SIGNS))
        if self.awaits_first_move or self._lone_number:
            raise line.blame("early_mark", index, text=quote(text))
        if mark and self.node.mark in ("", mark):
            self.node.mark = mark
        else:
            self.comment(text, line, index)

    def _end_with(self, text: str, line: TextLine, index: int) -> None:
        """End the game with a result. Within a variation it is only a comment."""
        if self.in_variation:
            self.comment(text, line, index)
            return
        result = parse_result(text) or UNFINISHED
        if self._result and self._result.value != result:
            raise line.blame("two_results", index, first=self._result.value, second=result)
        self._forget_number()
        self._result = Tag("Result", result, line.number, line.shift + index + 1)
        self.closed = True

    def _end_in_words(self, line: TextLine, index: int) -> int:
        """Read words that end the game, keep them as a comment, and say where they stop. 0 if none."""
        ending = None if self.awaits_first_move else ending_at(line.plain, index, self.game)
        if not ending:
            return 0
        if self.closed and not line.plain[line.start : index].strip() and not self.is_ended_by(line):
            return 0
        if not ending.is_label:
            self._forget_number()
            words = line.text[index : ending.end]
            self.add_note(words)
            if not self.in_variation:
                self.closed = True
                if not (self._ending and self._ending[0].result):
                    self._ending = ending, Tag("Result", words, line.number, line.shift + index + 1)
        return ending.end

    def is_ended_by(self, line: TextLine) -> bool:
        """Whether all that `line` says is how this game ended."""
        ending = whole_ending(line.plain, line.start, self.game) if self.position.ply else None
        return bool(ending and not (ending.is_label and (self._result or "Result" in self._heading.special)))

    def awaits_result(self, line: TextLine) -> bool:
        """Whether `line` is the result that goes with the words above it."""
        return bool(
            self._ending and not self._result and re.fullmatch(RESULT, line.plain[line.start :].strip())
        )

    def _forget_number(self) -> None:
        """Stop waiting for a numbered move. Comments that waited for it go to the move before."""
        self._lone_number = None
        early, self._early = self._early, []
        for comment in early:
            self.comment(*comment)

    def _apply(self, text: str, line: TextLine, index: int) -> str:
        return apply_comment(self.node, self.game.rules, text, line, index)

    def _settle_result(self) -> None:
        """Weigh the results after the moves, in the tag and in words. All must agree."""
        claims = [self._result] if self._result else []
        tag = self._heading.special.get("Result")
        if tag:
            result = parse_result(tag.value)
            if not result:
                result = result_in_words(tag, self.game)
                self.node.comment = f"{self.node.comment} {tag.value}".lstrip()
            claims.append(tag._replace(value=result))
        claims = [claim for claim in claims if claim.value != UNFINISHED]
        claims = with_result_tags(claims, self.other_tags, self.game)
        if self._ending:
            claims = with_ending(claims, self._ending[1], self.game, self.resigner or self.position.turn)
        if not self.settle(claims):
            return
        if self._ending and self._ending[0].cause:
            self.game.tags.setdefault("Termination", TERMINATIONS[self._ending[0].cause])
        note_cause(self.other_tags, self.game)
