"""What a board remembers of its replays while the user turns to other games and modes."""

from ...records import Game, Node
from ..context import Context
from ..view.cursor import Cursor
from .history import History
from .review import Reviewer


class ReplayState:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.history = History(context)
        self.fork: Node | None = None  # the first move of the variation that was laid last
        self._cursors: dict[Node, Cursor] = {}  # by each game's root
        self._reviewers: dict[Node, Reviewer] = {}

    def cursor_of(self, game: Game) -> Cursor:
        return self._cursors.setdefault(game.root, Cursor(game, game.root))

    def reviewer_of(self, game: Game) -> Reviewer:
        return self._reviewers.setdefault(game.root, Reviewer(self.context, game))

    def find(self, id: int) -> tuple[Cursor, Node] | None:
        """A move of any game: the board may have turned to another while a text was under way."""
        return next(((cursor, node) for cursor in self._cursors.values() if (node := cursor.find(id))), None)
