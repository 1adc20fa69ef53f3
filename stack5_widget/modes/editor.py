"""Building a position by clicking, to copy it out as code."""

from ..picture.scene import drawing_of
from ..records import Game
from ..rules import Cell, IllegalMoveError, Move, Position, Side
from ..text import clipped
from .context import Context
from .mode import Mode
from .replay.notes import toggle_drawing
from .view import blocks
from .view.blocks import action, button, resized, size_field
from .view.links import Link
from .view.screen import Board, Notice, Screen, move_from
from .view.snapshot import Block

_TOOLS = ("lay", "lift", "draw")
_CAPTION_IN_A_LINK = 200  # letters


class EditorMode(Mode):
    """A board on which tiles are laid and lifted freely, and arrows and marks are drawn.

    The first click always puts the cross, since a teacher thinks of the picture and not of turns.
    """

    name = "editor"

    def __init__(self, context: Context, position: Position) -> None:
        super().__init__(context)
        self._tool = "lay"
        self._caption = ""
        self.offers_task = False  # whether there is an assignment to put the position in
        self._lifted: Move | None = None  # by the last edit, for screen readers
        self._history: list[Game] = []
        self._hold(Game(position.rules, position.moves))

    @property
    def games(self) -> list[Game]:
        return [self.game]

    def link(self) -> Link:
        arrows, marks = map(",".join, drawing_of(self.game.end.diagram()).values())
        caption = clipped(self._caption, _CAPTION_IN_A_LINK)
        return Link.to("editor", self.game.position, arrows=arrows, marks=marks, caption=caption)

    def state_key(self) -> object:
        return self.game.position.moves, self.game.rules

    def position_changed(self) -> None:
        """Nothing here runs in the background."""

    def comes_after(self, earlier: Game) -> None:
        """Let undo lead back to `earlier`, the editor's previous content."""
        if earlier != self.game:
            self._history.append(earlier)

    def edit_to(self, position: Position, keep_drawing: bool = True) -> None:
        """Put `position` on the board, as a step that can be undone."""
        before = self.game
        self._history.append(before)
        self._hold(Game(position.rules, position.moves))
        if keep_drawing:
            self.game.end.arrows = before.end.arrows
            self.game.end.marks = before.end.marks

    def on_tool(self, name: str) -> None:
        """Choose what a click on the board does."""
        if name in _TOOLS:
            self._tool = name

    def on_lay(self, first: str, second: str) -> None:
        """Lay a tile with its cross on `first`."""
        move = move_from(first, second, Side.CROSS)
        if not self.context.refuses(self.game.position, move):
            self.edit_to(self.game.position.play(move))

    def on_tap(self, cell: str) -> None:
        """With the lifting tool, take away the top tile of `cell`, if the rest can stand without it."""
        tapped = Cell.parse(cell)
        moves = self.game.moves
        top = max((number for number, move in enumerate(moves) if tapped in move), default=None)
        if self._tool != "lift" or top is None:
            return
        tile = moves[top]
        later_moves = moves[top + 1 :]
        if any(half in later for later in later_moves for half in tile):
            self.context.tell(self.say("editor.covered"), "bad")
            return
        try:
            self.edit_to(Position(self.game.rules).play(*moves[:top], *later_moves))
            self._lifted = tile
        except IllegalMoveError:  # it would name a later move, which the user has not touched
            self.context.tell(self.say("editor.needed", move=tile), "bad")

    def on_draw(self, first: str, second: str, colour: str) -> None:
        """Add or remove an arrow, or a mark if both cells are the same."""
        self.edit_to(self.game.position)
        toggle_drawing(self.game.end, first, second, colour)

    def on_undo(self) -> None:
        """Take back the last edit."""
        if self._history:
            self._hold(self._history.pop())

    def on_clear(self) -> None:
        """Empty the board."""
        self.edit_to(Position(self.game.rules), keep_drawing=False)

    def on_question(self) -> None:
        """Go on to make a task of this position."""
        if self.offers_task:
            self.leads_to = Link("question", self.link().fields)

    def on_set(self, name: str, value: str) -> None:
        """Set the caption or the size. A new size empties the board."""
        if name == "caption":
            self._caption = value
        elif name == "size":
            self.edit_to(Position(resized(self.game.rules, value)), keep_drawing=False)

    def screen(self) -> Screen:
        say = self.say
        end = self.game.end
        position = end.position
        outcome = position.outcome()
        scene = position.diagram(arrows=end.arrows, marks=end.marks, caption=self._caption)
        laying = position if self._tool == "lay" and not outcome else None
        state = outcome.headline(self.context.lang) if outcome else say(f"editor.turn.{position.turn}")
        if self._lifted:
            announcement = say("editor.lifted", move=self._lifted)
        else:
            announcement = self.context.last_move(position)
        return Screen(
            say("editor.title"),
            Board(scene, laying, first_symbol=Side.CROSS, drawing=self._tool == "draw", studying=True),
            self._panel(),
            detail=f"{state}\n{self._caption}".strip(),
            notice=Notice(say(f"editor.{self._tool}.how")),
            announcement=announcement,
        )

    def code(self) -> str:
        """Python that makes this position, and draws it as it is shown."""
        code = f"position = {self.game.position!r}"
        options = {**drawing_of(self.game.end.diagram()), "caption": self._caption}
        given = ", ".join(f"{name}={value!r}" for name, value in options.items() if value)
        return f"{code}\nposition.diagram({given})" if given else code

    def _panel(self) -> list[Block]:
        say = self.say
        tools = [
            button(say(f"editor.{tool}"), action("tool", name=tool), pressed=tool == self._tool)
            for tool in _TOOLS
        ]
        undo = button(
            say("play.undo"), "undo", enabled=bool(self._history), shortcut="Control+Z", repeats=True
        )
        settings = [
            size_field(self.game.rules, self.context.lang),
            blocks.field("caption", say("editor.caption"), self._caption),
        ]
        panel = [
            blocks.buttons("tools", *tools),
            blocks.buttons("edit", undo, button(say("editor.clear"), "clear")),
            blocks.form("settings", settings, action("set")),
        ]
        if self.offers_task:
            panel.append(blocks.buttons("task", button(say("editor.task"), "question")))
        panel.append(blocks.copy(say("editor.code"), self.code()))
        panel.append(blocks.picture_buttons("png", "svg", "pdf"))
        return panel

    def _hold(self, game: Game) -> None:
        self.game = game
        self._lifted = None
