"""What a board remembers of its replays, while the user turns to other games and modes."""

from ...records import Game, Node
from ..context import Context
from ..view.cursor import Cursor
from .archive import Archive
from .history import History
from .review import Reviewer


class ReplayState:
    """The history of edits, the archive, and each game's cursor and review."""

    def __init__(self, context: Context, archive: Archive | None = None) -> None:
        self.context = context
        self.archive = archive or Archive()
        self.history = History(context, self.archive)
        self.fork: Node | None = None  # the first move of the variation that was laid last
        # These are by each game's root.
        self.results_ahead: dict[Node, str] = {}  # chosen before the first tile was laid
        self._cursors: dict[Node, Cursor] = {}
        self._reviewers: dict[Node, Reviewer] = {}

    def cursor_of(self, game: Game) -> Cursor:
        """Where the user is in `game`: at first, its start."""
        return self._cursors.setdefault(game.root, Cursor(game, game.root))

    def reviewer_of(self, game: Game) -> Reviewer:
        """The keeper of this game's review."""
        if game.root not in self._reviewers:
            self._reviewers[game.root] = Reviewer(self.context, game, self.archive)
        return self._reviewers[game.root]

    def find(self, id: int) -> tuple[Cursor, Node] | None:
        """Find a move of any game by its id: the board may have turned away while a text was under way."""
        for cursor in self._cursors.values():
            node = cursor.find(id)
            if node:
                return cursor, node
        return None
