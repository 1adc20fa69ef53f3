"""Builds one game from the rows of a score sheet."""

from __future__ import annotations

import re
from collections import defaultdict

from ...records.errors import RecordWarning
from ...records.facts import PLAYER_TAGS
from ...records.game import Game
from ...records.lines import Lines
from ...records.node import Node
from ...records.table_cells import unguard
from ...rules import Side
from ...text.errors import quote
from ..endings import side_named
from ..movetext import MoveText
from ..prose import moves_on, played
from ..result_tags import gives_result
from ..spelling import parse_result, parse_score, plain
from ..typed_tags import TagsByKey, TypedTag, interpret, is_usual
from .layout import STARTS_WITH_MOVE, Layout, count_in, name_in_brackets, role_of
from .rows import Row, TableCell, feed_cell, text_of

_NOTHING = re.compile(r"[\s./…-]*")  # what people put where there is no move


class SheetGame:
    """One game of a score sheet, fed row by row. Its rules come from the tags `above`, or the first row."""

    def __init__(self, layout: Layout, above: TagsByKey, first: Row, warnings: list[RecordWarning]) -> None:
        self._layout = layout
        self._lines = Lines([], warnings)
        self._names = [_tag_name(name) for name in layout.names]
        own = [self._tag(first, index) for index in layout.notes if text_of(first[index])]
        rules = {tag.key: tag for tag in own if tag.meaning and tag.meaning != "Result"}
        self._heading = interpret(list((above | rules).values()))
        self.moves = MoveText(self._heading, self._lines)
        self.moves.other_tags = [tag for tag in above.values() if not tag.meaning]
        self._notes: dict[str, list[tuple[TypedTag, Node]]] = defaultdict(list)
        self._first = first
        self.label = self._role(first, "game")
        self.count: int | None = None  # the last number in the column that counts
        self.offset = 0  # of those numbers, where they do not start from 1

    def is_about_another(self, row: Row) -> bool:
        """Whether a player, the event or the like has changed."""
        return any(
            is_usual(tag.name) and tag.name in self._notes and self._notes[tag.name][0][0].value != tag.value
            for tag in (self._tag(row, index) for index in self._layout.notes if text_of(row[index]))
        )

    def could_go_on_with(self, row: Row) -> bool:
        """Whether the row's moves can be played in this game, which has no result so far."""
        cells = [row[index] for index in self._layout.moves] or [self._joined(row)]
        moves = [move for cell in cells for move in moves_on(cell[0].plain)]
        has_result = self.moves.closed or any(map(gives_result, self._notes))
        is_in_turn = len(cells) == 1 or self.moves.position.turn is Side.CROSS
        return not has_result and is_in_turn and played(self.moves.position, moves) is not None

    def add(self, row: Row) -> None:
        """Play the row's moves, and keep what its other columns say."""
        if row[0][0].error:
            raise row[0][0].error
        layout = self._layout
        moves = self.moves
        before = moves.position
        laid = {}  # the last move in each column
        cells = {index: row[index] for index in layout.moves} or {layout.cells[1]: self._joined(row)}
        filled = {
            index: cell for index, cell in cells.items() if not _NOTHING.fullmatch(plain(text_of(cell)))
        }
        if any(moves_on(cell[0].plain) for cell in filled.values()):
            self._check_place(row)
        for index, cell in filled.items():
            if layout.moves[1:] and moves_on(cell[0].plain) and layout.moves[moves.position.ply % 2] != index:
                raise cell[0].blame("wrong_side", text=quote(text_of(cell)))
            if not moves.closed:
                moves.resigner = None if moves_on(cell[0].plain) else self._side_of(row, index)
            feed_cell(moves, self._lines, cell)
            laid[index] = moves.node
        if moves.position is not before:
            self._check_cells(row)
            mark = self._role(row, "mark")
            if mark:
                moves.judge(unguard(mark), row[layout.roles["mark"]][0])
            if self._role(row, "player") not in ("", "?"):
                self._note(self._tag(row, layout.roles["player"])._replace(name=PLAYER_TAGS[before.turn]))
        for index in layout.notes:
            if text_of(row[index]):
                left = [node for column, node in sorted(laid.items()) if column < index]
                self._note(self._tag(row, index), left[-1] if left else None)

    def add_below(self, tags: list[TypedTag]) -> bool:
        """Take tags from below the sheet. False if they are not news, and so are better kept as text."""
        if not tags or any(
            tag.name in self._heading.tags or tag.meaning not in (None, "Result") for tag in tags
        ):
            return False
        for tag in tags:
            if tag.value:
                self._set(tag)
        return True

    @property
    def has_result(self) -> bool:
        return "Result" in self._heading.special or any(map(gives_result, self._heading.tags))

    def finish(self, number: int) -> Game:
        """The game, which is the sheet's `number`th. A column with one value is a tag, and else comments."""
        for name, notes in self._notes.items():
            tag = notes[0][0]
            alone = len({tag.value for tag, _ in notes}) == 1
            for_all = is_usual(name) or (tag.line == self._first[0][0].number and not self._holds_moves(tag))
            for_all = for_all or (gives_result(name) and bool(parse_score(tag.value)))
            if role_of(name) == "comment" or name == "":
                for tag, node in notes:
                    self.moves.add_note(tag.value, node)
            elif tag.meaning or (alone and for_all and self._heading.tags.get(name, tag.value) == tag.value):
                for tag, _ in notes:
                    self._set(tag)
            else:
                for tag, node in notes:
                    self.moves.add_note(f"{name}: {tag.value}", node)
                if is_usual(name):
                    self._heading.tags.setdefault(name, tag.value)
            if role_of(name) != "comment" and all(self._holds_moves(tag) for tag, _ in notes):
                self._lines.warn(tag.blame("move_as_tag", text=quote(tag.value), name=quote(name)))
        for index in self._layout.moves + self._layout.cells:
            player = name_in_brackets(self._layout.names[index])
            if player and self._names[index] in PLAYER_TAGS.values():
                self._heading.tags.setdefault(self._names[index], player)
        if self.label and count_in(self.label) != number:
            self._heading.tags.setdefault(self._layout.names[self._layout.roles["game"]], self.label)
        return self.moves.finish()

    def _set(self, tag: TypedTag) -> None:
        """Set a tag. A special one must agree with any that was given before."""
        if not tag.meaning:
            self._heading.tags[tag.name] = tag.value
            self.moves.other_tags.append(tag)
            return
        earlier = self._heading.special.setdefault(tag.meaning, tag)
        first, second = (parse_result(each.value) or each.value for each in (earlier, tag))
        if first == "*":
            self._heading.special[tag.meaning] = tag
        elif second not in (first, "*"):
            raise tag.blame("tag_twice", name=tag.name, first=quote(earlier.value), second=quote(tag.value))

    def _note(self, tag: TypedTag, node: Node | None = None) -> None:
        self._notes[tag.name].append((tag, node or self.moves.node))

    def _side_of(self, row: Row, index: int) -> Side | None:
        """Whose cell the one at `index` is, by its column, or by the row's side or player."""
        if self._layout.moves[1:]:
            return Side.CROSS if index == self._layout.moves[0] else Side.RING
        player = self._role(row, "player")
        names = {
            side: self._notes[tag][0][0].value for side, tag in PLAYER_TAGS.items() if tag in self._notes
        }
        named = [side for side, name in names.items() if name == player]
        return named[0] if len(named) == 1 else side_named(self._role(row, "side"))

    def _check_place(self, row: Row) -> None:
        """Check the row's number, side and count of choices against the position."""
        roles = self._layout.roles
        position = self.moves.position
        given = count_in(self._role(row, "ply") or self._role(row, "number"))
        if given is not None:
            if "number" in roles and given < (self.count or 0):
                raise row[roles["number"]][0].blame("rows_unsorted", given=given, above=self.count)
            self.count = given
            if "number" in roles:
                self.moves.check_number(given - self.offset, row[roles["number"]][0], 0)
            elif given - self.offset != position.ply + 1:
                raise row[roles["ply"]][0].blame("wrong_ply", given=given, ply=position.ply + 1 + self.offset)
        side = self._role(row, "side")
        if side_named(side) is position.turn.other:
            raise row[roles["side"]][0].blame("wrong_side", text=quote(side))
        choices = None if position.ply else count_in(self._role(row, "choices"))
        if choices:
            rules = position.rules
            if choices != len(rules.all_moves()):
                raise row[roles["choices"]][0].blame("other_board", board=f"{rules.width}x{rules.height}")

    def _check_cells(self, row: Row) -> None:
        """Raise if the row gives both a move and its two cells, and they differ."""
        if self._layout.moves and self._layout.cells:
            cells = text_of(self._joined(row))
            move = str(self.moves.node.move)
            if cells and cells.lower() != move:
                raise row[self._layout.moves[0]][0].blame("cells_differ", text=move, cells=quote(cells))

    def _joined(self, row: Row) -> TableCell:
        """The move that the row's two cells make."""
        cross, ring = (row[index] for index in self._layout.cells)
        text = "-".join(filter(None, map(text_of, (cross, ring))))
        return [cross[0]._replace(text=text, plain=plain(text))]

    def _role(self, row: Row, role: str) -> str:
        """The row's text in the column that has `role`, or ''."""
        return text_of(row[self._layout.roles[role]]) if role in self._layout.roles else ""

    def _tag(self, row: Row, index: int) -> TypedTag:
        first = row[index][0]
        return TypedTag(self._names[index], unguard(text_of(row[index])), first.number, first.shift + 1)

    @staticmethod
    def _holds_moves(tag: TypedTag) -> bool:
        return STARTS_WITH_MOVE.match(plain(tag.value)) is not None


def _tag_name(heading: str) -> str:
    """The tag that a column gives: our own name for a side's, and else its heading."""
    role = role_of(heading)
    return PLAYER_TAGS[Side.parse(role)] if role in ("cross", "ring") else heading
