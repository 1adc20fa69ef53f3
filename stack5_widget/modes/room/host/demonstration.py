"""The host's own board for the class, and the choice of what else to put on all devices."""

from functools import partial
from random import choice

from ....classroom.assignment import Assignment
from ....records import Game
from ....rules import Position
from ....teaching import load_puzzles
from ....teaching.courses.lookup import shipped_lessons
from ...view import blocks
from ...view.blocks import action, button
from ...view.cursor import Cursor
from ...view.screen import Board, Notice, Screen, move_from
from ..context import RoomContext
from ..mode import RoomMode
from ..state.activities import Presentation, Slide
from ..state.questions import Asked

_PUZZLE_MOVES = (1, 2, 3)
_EASIEST = 40  # puzzles of a length, of which one is asked


class DemonstrationMode(RoomMode):
    """A board on which the host lays tiles for both sides, to show the position or to ask about it."""

    name = "demonstration"

    def __init__(self, context: RoomContext, start: Position, ply: int = 0) -> None:
        super().__init__(context)
        self.game = Game(start.rules, start.moves)
        self._cursor = Cursor(self.game, self.game.root)
        self._cursor.on_seek(ply)
        self.parts = [self._cursor]
        self._assignments = self._stored_assignments()

    @property
    def position(self) -> Position:
        return self._cursor.position

    @property
    def _is_shown(self) -> bool:
        """Whether the class is following this very board."""
        shown = self.room.activities.current
        return isinstance(shown, Presentation) and shown.source is self

    def news_key(self) -> object:
        return self.room.activities.current

    def state_key(self) -> object:
        return self._cursor.node

    def position_changed(self) -> None:
        self.room.activities.turn(self, self._slide())

    def on_lay(self, first: str, second: str) -> None:
        """Lay a tile for whoever is to move. The moves that had followed stay, as the main line."""
        move = move_from(first, second, self.position.turn)
        if not self.context.refuses(self.position, move):
            self._cursor.node = self._cursor.node.add(move)

    def on_clear(self) -> None:
        """Lift all tiles."""
        self.game.root.children.clear()

    def on_present(self) -> None:
        """Have every device follow this board."""
        self.context.write(partial(self.room.activities.present, self, self._slide()))

    def on_ask(self) -> None:
        """Ask the class which tile to lay here."""
        if not self.position.outcome():
            self.context.write(partial(self.room.activities.ask, Asked(self.position)))

    def on_hand_out(self, material: str) -> None:
        """Ask a puzzle, or set a lesson or an assignment, as the form names it."""
        activities = self.room.activities
        kind, _, which = material.partition(" ")
        if material not in self._materials():
            return
        if kind == "puzzle":
            puzzles = sorted(load_puzzles(plies=2 * int(which) - 1), key=lambda puzzle: puzzle.rating)
            puzzle = choice(puzzles[:_EASIEST])
            self.context.write(partial(activities.ask, Asked(puzzle.position, puzzle)))
        elif kind == "lesson":
            lesson = shipped_lessons()[which]
            assignment = Assignment(lesson.title(self.room.lang), lesson)
            self.context.write(partial(activities.hand_out, assignment))
        else:
            self.context.write(partial(activities.hand_out, self._assignments[which]))

    def screen(self) -> Screen:
        say = self.say
        position = self.position
        materials = self._materials()
        material = blocks.field("material", say("room.class.material"), next(iter(materials)), materials)
        panel = [
            self._cursor.move_list(),
            self._cursor.steps(autoplay=False),
            blocks.buttons(
                "class",
                None if self._is_shown else button(say("room.class.present"), "present"),
                button(say("room.class.ask"), "ask", enabled=not position.outcome()),
                button(say("editor.clear"), "clear", enabled=bool(self.game.moves)),
            ),
            blocks.form("material", [material], action("hand_out"), say("room.class.hand_out")),
        ]
        return Screen(
            say("room.class.title"),
            Board(position.diagram(), None if position.outcome() else position),
            panel,
            detail=say("room.class.how"),
            notice=self._notice(),
            announcement=self.context.last_move(position),
        )

    def _notice(self) -> Notice | None:
        if not self.room.activities.current:
            return None
        text = self.say("room.class.follows" if self._is_shown else "room.class.follows_another")
        return Notice(text, "good", [button(self.say("room.class.end"), "end")])

    def _slide(self) -> Slide:
        return Slide(self.position, self.position.diagram())

    def _materials(self) -> dict[str, str]:
        """What can be handed out, by the values that `on_hand_out` takes."""
        say = self.say
        own = {f"file {edition}": each.title for edition, each in self._assignments.items()}
        puzzles = {f"puzzle {n}": say("room.class.puzzle", count=n) for n in _PUZZLE_MOVES}
        lessons = {
            f"lesson {id}": say("room.class.lesson", title=lesson.title(self.context.lang))
            for id, lesson in shipped_lessons().items()
        }
        return puzzles | own | lessons

    def _stored_assignments(self) -> dict[str, Assignment]:
        """The assignments in the room's folder, by their editions. The host is told of a damaged one."""
        found = {}
        for path in sorted(self.room.activities.assignments_folder.glob("*.json")):
            try:
                assignment = Assignment.load(path)
                found[assignment._edition] = assignment
            except (OSError, ValueError) as error:
                self.context.report(error)
        return found
