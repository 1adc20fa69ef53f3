"""What a board remembers of its replays, and the history through which every edit is undone and redone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...records import Game, Node
from ...records.edits import Parts, game_of, parts_added, parts_of, read_parts, watched, write_parts
from ..context import Context
from ..view.cursor import Cursor, way_to
from .archive import Archive
from .review import Reviewer


@dataclass
class _Version:
    """How things are before or after an edit: the move shown, the parts that differ, the games only here."""

    place: Node
    parts: Parts = field(default_factory=dict)
    games: list[Game] = field(default_factory=list)


@dataclass
class Edit:
    """A change that can be undone.

    `kind` is a tuple for keystrokes. Those in one field, one after another, count as one edit.
    """

    before: _Version
    after: _Version
    kind: object = None


class History:
    """The edits to all of a board's games, in the order in which they were done or undone."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        self._open: Edit | None = None  # the last edit, while further keystrokes may join it

    @contextmanager
    def editing(
        self, cursor: Cursor, node: Node | None = None, kind: object = None, also: Iterable[Node] = ()
    ) -> Iterator[None]:
        """Record what the block changes as one edit.

        It may change the tags, the result, the main line, the way to `node`, and the nodes `also`.
        """
        game = cursor.game
        place = node or cursor.node
        before = parts_of(game, {*way_to(place), *game.mainline(), *also})
        with watched(game):
            yield
        changed = {key: part for key, part in read_parts(before).items() if part != before[key]}
        if not changed:
            return
        # If a new move gains followers or notes elsewhere, undoing it would take those too.
        added = parts_added(before, changed)
        was = added | {key: before[key] for key in changed}
        edit = Edit(_Version(place, was), _Version(node or cursor.node, added | changed), kind)
        last = self._open
        if last and isinstance(kind, tuple) and last.kind == kind and _still_holds(last.after, before):
            edit.before = self.done.pop().before
        self._add(edit)

    def add_games(self, games: list[Game], place: Node, replaced: list[Game]) -> None:
        """Add `games` to the board's own in place of `replaced`, as an edit. Undoing it leads to `place`."""
        edit = Edit(_Version(place, games=replaced), _Version(games[0].root, games=games))
        self._apply(edit.before, edit.after)
        self._add(edit)

    def seal(self) -> None:
        """End the last edit, so that the next keystroke starts a new one."""
        self._open = None

    def undo(self) -> Node | None:
        """Undo the last edit, and give the move to show. None if a change from elsewhere made it void."""
        self.seal()
        edit = self.done.pop()
        place = self._apply(edit.after, edit.before)
        if place:
            self.undone.append(edit)
        return place

    def redo(self) -> Node | None:
        """Redo the edit that was undone last. It gives what `undo` gives."""
        edit = self.undone.pop()
        place = self._apply(edit.before, edit.after)
        if place:
            self.done.append(edit)
        return place

    def _add(self, edit: Edit) -> None:
        self.done.append(edit)
        self._open = edit
        self.undone.clear()
        self._context.touched.append(game_of(edit.after.place))

    def _apply(self, start: _Version, end: _Version) -> Node | None:
        """Go from one version to the other, and give the move to show. None if `start` no longer holds."""
        if not _still_holds(start, read_parts(start.parts)):
            return None
        with watched(game_of(end.place)):
            write_parts(end.parts)
        leaving = set(map(id, start.games))
        games = self._context.games
        games[:] = [game for game in games if id(game) not in leaving] + end.games
        if end.parts and not self._context.listing.holds(game_of(end.place)):
            games.append(game_of(end.place))  # it was emptied, and then dropped for a new game
        return end.place


def _still_holds(version: _Version, now: Parts) -> bool:
    """Whether the game's parts are still as `version` has them."""
    return all(now.get(key) == part for key, part in version.parts.items())


class ReplayState:
    """What stays while the user turns to other games and modes: the history, cursors and reviews."""

    def __init__(self, context: Context, archive: Archive | None = None) -> None:
        self.context = context
        self.archive = archive or Archive()
        self.history = History(context)
        self.fork: Node | None = None  # the first move of the variation that was laid last
        self._cursors: dict[Node, Cursor] = {}  # by each game's root
        self._reviewers: dict[Node, Reviewer] = {}

    def cursor_of(self, game: Game) -> Cursor:
        """Where the user is in `game`: at first, its start."""
        return self._cursors.setdefault(game.root, Cursor(game, game.root))

    def reviewer_of(self, game: Game) -> Reviewer:
        """The keeper of this game's review."""
        return self._reviewers.setdefault(game.root, Reviewer(self.context, game))

    def find(self, id: int) -> tuple[Cursor, Node] | None:
        """Find a move of any game by its id: the board may have turned away while a text was under way."""
        for cursor in self._cursors.values():
            node = cursor.find(id)
            if node:
                return cursor, node
        return None
