"""The one history through which every edit in a replay is undone and redone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...records import Game, Node
from ...records.edits import Parts, game_of, parts_added, parts_of, read_parts, write_parts
from ..context import Context
from ..view.cursor import Cursor, way_to


@dataclass
class _State:
    """One side of an edit: the move shown, the parts that differ, and the games listed only here."""

    place: Node
    parts: Parts = field(default_factory=dict)
    games: list[Game] = field(default_factory=list)


@dataclass
class Edit:
    """`kind` is a tuple for keystrokes. Those in one field, one after another, count as one edit."""

    before: _State
    after: _State
    kind: object = None


class History:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        self._open: Edit | None = None  # the last edit, while further keystrokes may join it

    @contextmanager
    def editing(
        self, cursor: Cursor, node: Node | None = None, kind: object = None, also: Iterable[Node] = ()
    ) -> Iterator[None]:
        """Wraps an edit of the tags, the result, the main line, the way to `node`, or the nodes `also`."""
        game, place = cursor.game, node or cursor.node
        before = parts_of(game, {*way_to(place), *game.mainline(), *also})
        with game.root._changing():
            yield
        changed = {key: part for key, part in read_parts(before).items() if part != before[key]}
        if not changed:
            return
        # If a new move gains followers or notes elsewhere, undoing it would take those too.
        added = parts_added(before, changed)
        was = added | {key: before[key] for key in changed}
        edit = Edit(_State(place, was), _State(node or cursor.node, added | changed), kind)
        last = self._open
        if last and isinstance(kind, tuple) and last.kind == kind and self._holds(last.after, before):
            edit.before = self.done.pop().before
        self._add(edit)

    def listing(self, games: list[Game], place: Node, replaced: list[Game]) -> None:
        """Add games to the context's, as an edit."""
        edit = Edit(_State(place, games=replaced), _State(games[0].root, games=games))
        self._go(edit.before, edit.after)
        self._add(edit)

    def seal(self) -> None:
        """The next keystroke starts a new edit."""
        self._open = None

    def undo(self) -> Node | None:
        """The place to show; None if the game has been changed from elsewhere, so that the edit is void."""
        edit, self._open = self.done.pop(), None
        if place := self._go(edit.after, edit.before):
            self.undone.append(edit)
        return place

    def redo(self) -> Node | None:
        edit = self.undone.pop()
        if place := self._go(edit.before, edit.after):
            self.done.append(edit)
        return place

    def _add(self, edit: Edit) -> None:
        self.done.append(edit)
        self._open = edit
        self.undone.clear()
        self._context.touched.append(game_of(edit.after.place))

    def _go(self, start: _State, end: _State) -> Node | None:
        if not self._holds(start, read_parts(start.parts)):
            return None
        with end.place._changing():
            write_parts(end.parts)
        leaving = set(map(id, start.games))
        games = self._context.games
        games[:] = [game for game in games if id(game) not in leaving] + end.games
        if end.parts and not self._context.listing.holds(game_of(end.place)):
            games.append(game_of(end.place))  # it was emptied, and then dropped for a new game
        return end.place

    @staticmethod
    def _holds(state: _State, now: Parts) -> bool:
        return all(now.get(key) == part for key, part in state.parts.items())
