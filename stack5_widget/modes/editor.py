"""Building a position by clicking, to copy it out as code."""

from ..picture.scene import drawing_of
from ..records import Game
from ..rules import Cell, IllegalMoveError, Move, Position, Side
from ..text import clipped
from .context import Context
from .mode import Mode
from .replay.notes import toggle_drawing
from .view import blocks
from .view.blocks import action, button
from .view.board_size import resized, size_field
from .view.links import Link
from .view.screen import Board, Notice, Screen, move_from

_TOOLS = ("lay", "lift", "draw")
_CAPTION_IN_A_LINK = 200  # letters


class EditorMode(Mode):
    """The first click always puts the cross, since a teacher thinks of the picture and not of turns."""

    name = "editor"

    def __init__(self, context: Context, position: Position) -> None:
        super().__init__(context)
        self._tool = "lay"
        self._caption = ""
        self.offers_task = False  # whether there is an assignment to put the position in
        self._lifted: Move | None = None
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
        """Lets undo lead back to that."""
        if earlier != self.game:
            self._history.append(earlier)

    def on_tool(self, name: str) -> None:
        if name in _TOOLS:
            self._tool = name

    def on_lay(self, first: str, second: str) -> None:
        move = move_from(first, second, Side.CROSS)
        if not self.context.refuses(self.game.position, move):
            self._become(self.game.position.play(move))

    def on_tap(self, cell: str) -> None:
        spot, moves = Cell.parse(cell), self.game.moves
        top = max((number for number, move in enumerate(moves) if spot in move), default=None)
        if self._tool != "lift" or top is None:
            return
        if any(half in later for later in moves[top + 1 :] for half in moves[top]):
            self.context.tell(self.say("editor.covered"), "bad")
            return
        try:
            self._become(Position(self.game.rules).play(*moves[:top], *moves[top + 1 :]))
            self._lifted = moves[top]
        except IllegalMoveError:  # it would name a later move, which the user has not touched
            self.context.tell(self.say("editor.needed", move=moves[top]), "bad")

    def on_draw(self, first: str, second: str, colour: str) -> None:
        self._become(self.game.position)
        toggle_drawing(self.game.end, first, second, colour)

    def on_undo(self) -> None:
        if self._history:
            self._hold(self._history.pop())

    def on_clear(self) -> None:
        self._become(Position(self.game.rules), keep_drawing=False)

    def on_question(self) -> None:
        if self.offers_task:
            self.leads_to = Link("question", self.link().fields)

    def on_set(self, name: str, value: str) -> None:
        if name == "caption":
            self._caption = value
        elif name == "size":
            self._become(Position(resized(self.game.rules, value)), keep_drawing=False)

    def screen(self) -> Screen:
        say, end = self.say, self.game.end
        position = end.position
        scene = position.diagram(arrows=end.arrows, marks=end.marks, caption=self._caption)
        laying = position if self._tool == "lay" and not position.outcome() else None
        tools = (button(say(f"editor.{t}"), action("tool", name=t), pressed=t == self._tool) for t in _TOOLS)
        settings = [
            size_field(position.rules, self.context.lang),
            blocks.field("caption", say("editor.caption"), self._caption),
        ]
        undo = button(
            say("play.undo"), "undo", enabled=bool(self._history), shortcut="Control+Z", repeats=True
        )
        outcome = position.outcome()
        state = outcome.headline(self.context.lang) if outcome else say(f"editor.turn.{position.turn}")
        return Screen(
            say("editor.title"),
            Board(scene, laying, first_symbol=Side.CROSS, drawing=self._tool == "draw", studying=True),
            [
                blocks.buttons("tools", *tools),
                blocks.buttons("edit", undo, button(say("editor.clear"), "clear")),
                blocks.form("settings", settings, action("set")),
                *[blocks.buttons("task", button(say("editor.task"), "question"))] * self.offers_task,
                blocks.copy(say("editor.code"), self.code()),
                blocks.picture_buttons("png", "svg", "pdf"),
            ],
            detail=f"{state}\n{self._caption}".strip(),
            notice=Notice(say(f"editor.{self._tool}.how")),
            announcement=say("editor.lifted", move=self._lifted)
            if self._lifted
            else self.context.last_move(position),
        )

    def code(self) -> str:
        options = {**drawing_of(self.game.end.diagram()), "caption": self._caption}
        given = ", ".join(f"{name}={value!r}" for name, value in options.items() if value)
        return f"position = {self.game.position!r}" + (f"\nposition.diagram({given})" if given else "")

    def _hold(self, game: Game) -> None:
        self.game = game
        self._lifted = None

    def _become(self, position: Position, keep_drawing: bool = True) -> None:
        before = self.game
        self._history.append(before)
        self._hold(Game(position.rules, position.moves))
        if keep_drawing:
            self.game.end.arrows, self.game.end.marks = before.end.arrows, before.end.marks
