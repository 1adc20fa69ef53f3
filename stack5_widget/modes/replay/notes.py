"""Editing comments, tags, the result, arrows and cell marks."""

from ...collection.versions import ID_TAGS, is_id_tag
from ...picture import Arrow, Mark
from ...records import Node
from ...records.facts import PLAYER_TAGS, set_result, set_tag
from ...records.game import RESULTS
from ...records.node import MOVE_MARKS
from ...rules import Cell
from ..view import blocks
from ..view.blocks import action, button
from ..view.cursor import Cursor
from ..view.snapshot import Block
from .state import ReplayState

_USUAL_TAGS = ("Crosses", "Rings", "Event", "Date")
_RESERVED_TAGS = ("format", "board", "tiles", "line", "result", *map(str.lower, ID_TAGS))


def toggle_drawing(node: Node, first: str, second: str, colour: str) -> None:
    """Draw a mark (one cell twice) or an arrow. Drawing it again in the same colour rubs it out."""
    start, end = Cell.parse(first), Cell.parse(second)
    if start == end:
        mark = Mark.parse(f"{colour} {start}")
        marks = [old for old in node.marks if old.cell != start]
        node.marks = marks if mark in node.marks else [*marks, mark]
    else:
        arrow = Arrow.parse(f"{colour} {start}-{end}")
        arrows = [old for old in node.arrows if old[:2] != arrow[:2]]
        node.arrows = arrows if arrow in node.arrows else [*arrows, arrow]


def _kind_of_typing(old: object, new: str, *field: object) -> object:
    """The kind of edit for typed text: keystrokes in one field join up, but wiping out a passage does not."""
    return field if len(str(old)) - len(new) <= 1 else None


class NotesTab:
    """Takes the intents that change a game's notes and tags.

    Typed text names its move or game, since the board may have gone on while the text was under way.
    """

    def __init__(self, replay_state: ReplayState, cursor: Cursor) -> None:
        self._replay_state = replay_state
        self._context = replay_state.context
        self._cursor = cursor

    def on_draw(self, first: str, second: str, colour: str) -> None:
        """Draw or rub out an arrow or a mark on the move on show."""
        if self._cursor.tried:
            self._context.tell(self._context.say("replay.draw.keep_first"))
            return
        with self._replay_state.history.editing(self._cursor):
            toggle_drawing(self._cursor.node, first, second, colour)

    def on_comment(self, node: int, name: str, value: str) -> None:
        """Set the comment, the comment before or the mark of the move with the id `node`."""
        found = self._replay_state.find(node)
        if not found:
            return
        cursor, target = found
        is_about_the_move = name == "comment_before" or (name == "mark" and value in MOVE_MARKS)
        if name == "comment" or (target.move and is_about_the_move):
            kind = _kind_of_typing(getattr(target, name), value, target, name)
            with self._replay_state.history.editing(cursor, target, kind):
                setattr(target, name, value)

    def on_tag(self, name: str, value: str, root: int = 0) -> None:
        """Set a tag or the result of the game whose root has the id `root`."""
        found = self._replay_state.find(root)
        cursor = found[0] if found else self._cursor
        game = cursor.game
        if name == "Result":
            self._set_result(cursor, value)
            return
        kind = _kind_of_typing(game.tags.get(name, ""), value, game.root, "tag", name)
        with self._replay_state.history.editing(cursor, kind=kind):
            if name in _USUAL_TAGS:
                set_tag(game, name, value)
            elif name in game.tags and not is_id_tag(name, game.tags[name]):
                game.tags[name] = value

    def _set_result(self, cursor: Cursor, result: str) -> None:
        game = cursor.game
        with self._replay_state.history.editing(cursor):
            set_result(game, result)
        self._replay_state.results_ahead.pop(game.root, None)
        if not cursor.on_main_line:
            self._context.tell(self._context.say("replay.result.main_line", move=game.end.move), "warning")

    def on_add_tag(self, name: str, value: str) -> None:
        """Add a tag, unless a record keeps its name for the rules, the result or the game's id."""
        name = name.strip()
        tags = self._cursor.game.tags
        if not name or name.lower() in _RESERVED_TAGS:
            self._context.tell(self._context.say("replay.tag.refused"), "bad")
            return
        self._context.drafts.take("new tag")
        with self._replay_state.history.editing(self._cursor):
            tags[name] = value or tags.get(name, "")

    def on_drop_empty_tags(self) -> None:
        """Remove the tags that have no text."""
        tags = self._cursor.game.tags
        with self._replay_state.history.editing(self._cursor):
            for name in [name for name, value in tags.items() if not value]:
                del tags[name]

    def panel(self) -> list[Block]:
        """The forms for the move's notes, the game's tags and a new tag."""
        return [self._comment_form(), self._tags_form(), self._new_tag_form()]

    def _comment_form(self) -> Block:
        say = self._context.say
        node = self._cursor.node
        label = say("replay.comment", move=node.move) if node.move else say("replay.comment.start")
        notes = [blocks.field("comment", label, node.comment, area=True)]
        if node.comment_before:
            notes.append(blocks.field("comment_before", say("replay.comment.before"), node.comment_before))
        if node.move:
            notes.append(
                blocks.field("mark", say("replay.mark"), node.mark, {m: m or "–" for m in MOVE_MARKS})
            )
        return blocks.form("notes", notes, action("comment", node=self._cursor.id_of(node)))

    def _tags_form(self) -> Block:
        say = self._context.say
        game = self._cursor.game
        spelled_otherwise = {
            tag for side, tag in PLAYER_TAGS.items() if game.player(side) and tag not in game.tags
        }
        labels = {name: say(f"replay.tag.{name}") for name in _USUAL_TAGS if name not in spelled_otherwise}
        labels |= {
            name: name
            for name, text in game.tags.items()
            if name not in _USUAL_TAGS and not is_id_tag(name, text)
        }
        tags = [blocks.field(name, label, game.tags.get(name, "")) for name, label in labels.items()]
        results = [game.result] if game.position.outcome() else RESULTS
        tags.append(blocks.field("Result", say("replay.tag.Result"), game.result, {r: r for r in results}))
        return blocks.form("tags", tags, action("tag", root=self._cursor.id_of(game.root)))

    def _new_tag_form(self) -> Block:
        say = self._context.say
        has_empty_tags = not all(self._cursor.game.tags.values())
        tidy = button(say("replay.tag.tidy"), "drop_empty_tags") if has_empty_tags else None
        new_tag = [
            blocks.field("name", say("replay.tag.new"), ""),
            blocks.field("value", say("replay.tag.value"), ""),
        ]
        return self._context.drafts.form("new tag", new_tag, action("add_tag"), say("replay.tag.add"), tidy)
