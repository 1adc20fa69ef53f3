"""From moves, comments and variations as text to a game whose every move is legal."""

from __future__ import annotations

import re
from collections import defaultdict

from ..records.comments import ANY_MOVE, MOVE, apply_comment, take_comment
from ..records.errors import MAX_DEPTH
from ..records.facts import TERMINATIONS
from ..records.game import Game
from ..records.lines import Line, Lines
from ..records.node import MOVE_MARKS, Node
from ..records.tags import RESULT, Heading, Tag, parse_result, starts_tag
from ..rules import IllegalMoveError, Position
from ..rules.outcome import UNFINISHED
from ..text.errors import quote
from .bare_lines import moves_on
from .claims import agreed_result, result_in_words, with_ending
from .endings import Ending, ending_at, whole_ending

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
_NUMBERS = [f"{number}." for number in range(1, 51)]
_MOVE_FIRST = re.compile(rf"[\s;]*(?:$|[{{()]|{RESULT}|[0-9]{{0,3}}{_DOTS}[a-z][0-9])", re.IGNORECASE)
_WORDS = re.compile(r"[^;{]{0,200}?[^\W\d]{3}[^;]*$")
_REST_OF_MOVE = re.compile(r"\s*([a-z][0-9]{1,2})(?![0-9])", re.IGNORECASE)
_REMARK = re.compile(
    r'(?![^"]*\[\s*\w+\s*")(?!\W*[a-l][0-9])(?:.*?[^\W\d_]{2}|\s*[!?#+]+\s*$)', re.IGNORECASE
)
_MARK_SIGNS = str.maketrans({"‼": "!!", "⁇": "??", "⁉": "!?", "⁈": "?!"})
_MARKS = {mark: mark for mark in MOVE_MARKS} | {f"${n}": mark for n, mark in enumerate(MOVE_MARKS) if n}


class MoveText:
    """Builds one game from the lines that it is fed."""

    def __init__(self, heading: Heading, lines: Lines) -> None:
        self.game = Game(heading.rules)
        self.game.tags = heading.tags
        self.position = self._before = self.game.root.position
        self.closed = False  # by a result
        self.highest_number = 0
        self.misnumbered = False
        self._heading = heading
        self._lines = lines
        self._node = self.game.root
        self._fresh = True  # no move yet in this line or variation
        self._outer: list[tuple[Node, Position, Position, Line, int]] = []
        self._words: dict[Node, list[str]] = defaultdict(list)
        self._lone_number: tuple[int, Line, int] | None = None  # one whose move has not come yet
        self._early: list[tuple[str, Line, int]] = []  # comments that wait for their move
        self._result: Tag | None = None
        self._ending: tuple[Ending, Tag] | None = None  # said in words

    @property
    def in_variation(self) -> bool:
        return bool(self._outer)

    @property
    def node(self) -> Node:
        """That of the last move read."""
        return self._node

    def feed(self, line: Line) -> None:
        """Read `line`, and any more that a comment runs on to. What belongs to the next game is put back."""
        index = self._usual_moves(line)
        while token := _TOKEN.match(line.plain, index):
            kind, index = token.lastgroup or "", token.end()
            start = token.start(kind)
            if kind == "end":
                return
            if kind in ("other", "open") and (end := self._end_in_words(line, start)):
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

    def comment(self, text: str, line: Line, index: int) -> None:
        if self._lone_number or (self._fresh and self._outer):
            self._early.append((text, line, index))
        elif words := self._apply(text, line, index):
            self._words[self._node].append(words)

    def add_title(self, title: str) -> None:
        self._words[self.game.root].append(title)

    def add_note(self, text: str, node: Node | None = None) -> None:
        """Text that is taken as it stands, on `node` or else the last move."""
        self._words[node or self._node].append(text)

    def takes_remark(self, rest: Line) -> bool:
        """Whether what is left of the result's line is words, and neither moves nor the next game."""
        return (
            self.closed
            and bool(_REMARK.match(rest.plain, rest.start))
            and not moves_on(rest.plain[rest.start :])
        )

    def add_remark(self, rest: Line) -> None:
        self.add_note(rest.text[rest.start :].strip(" \t,"))

    def judge(self, mark: str, line: Line) -> None:
        """Give the last move a mark. Anything else is kept as a comment."""
        self._mark(mark, line, 0)

    def finish(self) -> Game:
        if self._outer:
            *_, line, index = self._outer[-1]
            raise line.blame("open_variation", index)
        if self._lone_number:
            number, line, index = self._lone_number
            raise line.blame("lone_number", index, number=number)
        for node, words in self._words.items():
            node.comment = " ".join(words)
        self._node._position = self.position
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

    def _usual_moves(self, line: Line) -> int:
        """A shortcut through moves as we write them. Returns where the careful way must take over."""
        ply = self.position.ply
        run = _USUAL_RUN.match(line.plain, line.start)
        if (
            not run
            or not run[0]
            or bool(run[1]) != ply % 2
            or self.closed
            or self._early
            or self._lone_number
        ):
            return line.start
        moves = run[0].split()
        numbers, first = moves[ply % 2 :: 3], (ply + 1) // 2
        del moves[ply % 2 :: 3]
        if numbers != _NUMBERS[first : first + len(numbers)]:
            return line.start
        try:
            before = self.position.play(*moves[:-1])
            after = before.play(moves[-1])
        except IllegalMoveError:
            return line.start
        game, node = self.game, self._node
        for move in after.moves[ply:]:
            parent, node = node, Node(game, node, move)
            parent.children.append(node)
        self._node, self._before, self.position, self._fresh = node, before, after, False
        if numbers:
            self.highest_number = max(self.highest_number, first + len(numbers))
        return run.end()

    def _move(self, text: str, number: str | None, line: Line, index: int) -> None:
        before = self.position
        if number:
            self.check_number(int(number), line, index)
        elif self._lone_number:
            self.check_number(*self._lone_number)
        try:
            after = before.play(text if len(text) == 5 and text[2] == "-" else text.replace("-", ""))
        except IllegalMoveError as error:
            why = {"problem": error.obstacle.problem, "rule": error.obstacle}
            raise line.blame("illegal", index, number=before.ply // 2 + 1, move=error.move, **why) from None
        node = Node(self.game, self._node, after.moves[-1])
        self._node.children.append(node)
        self._node, self._before, self.position, self._fresh = node, before, after, False
        if self._early:
            node.comment_before = " ".join(filter(None, (self._apply(*early) for early in self._early)))
            self._early.clear()

    def check_number(self, number: int, line: Line, index: int) -> None:
        """People number pairs of moves or single tiles. Any other number may mean that moves are missing."""
        self._lone_number = None
        self.highest_number = max(self.highest_number, number)
        ply = self.position.ply
        if number != ply // 2 + 1 and number != ply + 1 and not self.misnumbered:
            self.misnumbered = True
            self._lines.warnings.append(line.blame("misnumbered", index, number=ply // 2 + 1, given=number))

    def _comment_to_line_end(self, line: Line, index: int) -> bool:
        """In PGN a semicolon starts a comment, but people also put one between moves."""
        moves = len(ANY_MOVE.findall(line.plain, index, index + 200))
        if self.position.ply and whole_ending(line.plain, index, self.game):
            return False
        if not _WORDS.match(line.plain, index) and (moves or _MOVE_FIRST.match(line.plain, index)):
            return False
        if moves > 1:
            self._lines.warnings.append(line.blame("moves_in_comment", index))
        self.comment(line.text[index:].strip(), line, index)
        return True

    def _broken_move(self, half: str, line: Line, index: int) -> tuple[Line, int]:
        """Word processors wrap a line after a hyphen."""
        following = self._lines.peek()
        if not (following and (rest := _REST_OF_MOVE.match(following.plain))):
            raise line.blame("half_move", index, text=quote(half))
        self._move(half + rest[1], None, line, index)
        return self._lines.take(), rest.end()

    def _sign(self, kind: str, text: str, line: Line, index: int) -> None:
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
            table = not (self.game.root.children or self.game.tags) and re.search("[,;\t]", line.text)
            key = "nul" if "\0" in text else "not_a_table" if table else "not_a_move"
            raise line.blame(key, index, text=quote(line.text[index : index + len(text)]))

    def _open(self, line: Line, index: int) -> None:
        if self._fresh or self._node.parent is None:
            raise line.blame("early_variation", index)
        if len(self._outer) == MAX_DEPTH:
            raise line.blame("deep", index, limit=MAX_DEPTH)
        self._forget_number()
        self._outer.append((self._node, self._before, self.position, line, index))
        self._node, self.position, self._fresh = self._node.parent, self._before, True

    def _close(self, line: Line, index: int) -> None:
        if not self._outer:
            raise line.blame("stray_bracket", index)
        if not self._fresh:
            self._forget_number()
        self._node, self._before, self.position, *_ = self._outer.pop()
        self._fresh = False
        self._forget_number()

    def _mark(self, text: str, line: Line, index: int) -> None:
        mark = _MARKS.get(text.strip("()").translate(_MARK_SIGNS))
        if self._fresh or self._lone_number:
            raise line.blame("early_mark", index, text=quote(text))
        if mark and self._node.mark in ("", mark):
            self._node.mark = mark
        else:
            self.comment(text, line, index)

    def _end_with(self, text: str, line: Line, index: int) -> None:
        if self._outer:
            self.comment(text, line, index)
            return
        result = parse_result(text) or UNFINISHED
        if self._result and self._result.value != result:
            raise line.blame("two_results", index, first=self._result.value, second=result)
        self._forget_number()
        self._result, self.closed = Tag("Result", result, line.number, line.shift + index + 1), True

    def _end_in_words(self, line: Line, index: int) -> int:
        """Where the words stop; 0 if there are none. They are kept as a comment."""
        if self._fresh or not (ending := ending_at(line.plain, index, self.game)):
            return 0
        if self.closed and not line.plain[line.start : index].strip() and not self.is_ended_by(line):
            return 0
        if not ending.is_label:
            self._forget_number()
            words = line.text[index : ending.end]
            self.add_note(words)
            if not self._outer:
                self.closed = True
                if not (self._ending and self._ending[0].result):
                    self._ending = ending, Tag("Result", words, line.number, line.shift + index + 1)
        return ending.end

    def is_ended_by(self, line: Line) -> bool:
        """Whether all that `line` says is how this game ended."""
        ending = whole_ending(line.plain, line.start, self.game) if self.position.ply else None
        return bool(ending and not (ending.is_label and (self._result or "Result" in self._heading.special)))

    def awaits_result(self, line: Line) -> bool:
        """Whether `line` is the result that goes with the words above it."""
        return bool(
            self._ending and not self._result and re.fullmatch(RESULT, line.plain[line.start :].strip())
        )

    def _forget_number(self) -> None:
        """No move came after all, so comments that waited for one belong to the move before."""
        self._lone_number = None
        early, self._early = self._early, []
        for comment in early:
            self.comment(*comment)

    def _apply(self, text: str, line: Line, index: int) -> str:
        return apply_comment(self._node, self.game.rules, text, line, index)

    def _settle_result(self) -> None:
        claims = [self._result] if self._result else []
        if tag := self._heading.special.get("Result"):
            if not (result := parse_result(tag.value)):
                result = result_in_words(tag, self.game)
                self._node.comment = f"{self._node.comment} {tag.value}".lstrip()
            claims.append(tag._replace(value=result))
        claims = [claim for claim in claims if claim.value != UNFINISHED]
        if self._ending:
            claims = with_ending(claims, *self._ending, self.position, self._lines.warnings)
        if agreed := agreed_result(claims, self.position):
            self.game._agreed = agreed, self._node
            if self._ending and self._ending[0].is_on_time:
                self.game.tags.setdefault("Termination", TERMINATIONS["time"])
