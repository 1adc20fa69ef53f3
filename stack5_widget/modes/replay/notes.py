"""Editing comments, tags, the result, arrows and cell marks."""

from ...picture import Arrow, Mark
from ...records import Node
from ...records.game import RESULTS
from ...records.node import MOVE_MARKS
from ...rules import Cell
from ..context import Context
from ..view import blocks
from ..view.blocks import action, button
from ..view.cursor import Cursor
from ..view.snapshot import Block

_USUAL_TAGS = ("Crosses", "Rings", "Event", "Date")
_RESERVED_TAGS = ("format", "board", "tiles", "line", "result")


def toggle_drawing(node: Node, first: str, second: str, colour: str) -> None:
    """Draw a mark (one cell twice) or an arrow. Drawing it again in the same colour rubs it out."""
    start, end = Cell.parse(first), Cell.parse(second)
    if start == end:
        mark = Mark.parse(f"{colour} {start}")
        node.marks = [old for old in node.marks if old.cell != start] + [mark] * (mark not in node.marks)
    else:
        arrow = Arrow.parse(f"{colour} {start}-{end}")
        node.arrows = [old for old in node.arrows if old[:2] != arrow[:2]] + [arrow] * (
            arrow not in node.arrows
        )


class NotesTab:
    def __init__(self, context: Context, cursor: Cursor) -> None:
        self._context = context
        self._cursor = cursor
        self.drawing = False

    def on_draw(self, first: str, second: str, colour: str) -> None:
        toggle_drawing(self._cursor.node, first, second, colour)

    def on_comment(self, node: int, name: str, value: str) -> None:
        """Names its move, since the board may have stepped on while the text was under way."""
        if not (target := self._cursor.find(node)):
            return
        if name in ("comment", "comment_before") or (name == "mark" and value in MOVE_MARKS and target.move):
            setattr(target, name, value)

    def on_tag(self, name: str, value: str) -> None:
        game = self._cursor.game
        if name == "Result":
            game.result = value
        elif name in game.tags or name in _USUAL_TAGS:
            game.tags[name] = value
            if not value and name in _USUAL_TAGS:
                del game.tags[name]

    def on_add_tag(self, name: str, value: str) -> None:
        name = name.strip()
        if not name or name.lower() in _RESERVED_TAGS:
            self._context.tell(self._context.say("replay.tag.refused"), "bad")
        else:
            tags = self._cursor.game.tags
            tags[name] = value or tags.get(name, "")

    def on_drop_empty_tags(self) -> None:
        tags = self._cursor.game.tags
        for name in [name for name, value in tags.items() if not value]:
            del tags[name]

    def panel(self) -> list[Block]:
        say, cursor = self._context.say, self._cursor
        node, game = cursor.node, cursor.game
        label = say("replay.comment", move=node.move) if node.move else say("replay.comment.start")
        notes = [blocks.field("comment", label, node.comment, area=True)]
        if node.comment_before:
            notes.append(blocks.field("comment_before", say("replay.comment.before"), node.comment_before))
        if node.move:
            notes.append(
                blocks.field("mark", say("replay.mark"), node.mark, {m: m or "–" for m in MOVE_MARKS})
            )

        labels = {name: say(f"replay.tag.{name}") for name in _USUAL_TAGS} | {
            name: name for name in game.tags if name not in _USUAL_TAGS
        }
        tags = [blocks.field(name, label, game.tags.get(name, "")) for name, label in labels.items()]
        results = [game.result] if game.position.outcome() else RESULTS
        tags.append(blocks.field("Result", say("replay.tag.Result"), game.result, {r: r for r in results}))

        tidy = None if all(game.tags.values()) else button(say("replay.tag.tidy"), "drop_empty_tags")
        new_tag = [
            blocks.field("name", say("replay.tag.new"), ""),
            blocks.field("value", say("replay.tag.value"), ""),
        ]
        return [
            blocks.form(f"notes {cursor.id_of(node)}", notes, action("comment", node=cursor.id_of(node))),
            blocks.form(f"tags {cursor.id_of(game.root)}", tags, action("tag")),
            blocks.form(f"new tag {len(game.tags)}", new_tag, action("add_tag"), say("replay.tag.add"), tidy),
        ]
