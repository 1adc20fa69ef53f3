"""The history through which every edit to a board's games is undone and redone."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from ...collection.versions import take_in
from ...records import Game, Node
from ...records.edits import Parts, game_of, parts_added, parts_of, read_parts, watched, write_parts
from ..context import Context
from ..view.cursor import Cursor, way_to
from .archive import Archive

DELETION = "deletion"  # the kind of edit whose undo button says "restore"


@dataclass
class _Version:
    """How things are before or after an edit: the move shown, and all that differs from the other version."""

    place: Node
    parts: Parts = field(default_factory=dict)
    games: Sequence[Game] = ()  # that are listed
    deleted: Sequence[Game] = ()  # the copies that the archive holds

    def __post_init__(self) -> None:
        self._ends = [game.end for game in self.games]

    def still_holds(self, now: Parts) -> bool:
        """Whether the parts are `now` as this version has them, and none of its games has been played on."""
        same_parts = all(now.get(key) == part for key, part in self.parts.items())
        return same_parts and self._ends == [game.end for game in self.games]


@dataclass(eq=False)
class Edit:
    """A change that can be undone.

    `kind` is a tuple for keystrokes. Those in one field, one after another, count as one edit.
    """

    before: _Version
    after: _Version
    kind: object = None


class History:
    """The edits to all of a board's games, in the order in which they were done or undone.

    It keeps the archive's deleted games in step: undoing a deletion takes its copy out again.
    """

    def __init__(self, context: Context, archive: Archive) -> None:
        self._context = context
        self._archive = archive
        self.done: list[Edit] = []
        self.undone: list[Edit] = []
        self._open: Edit | None = None  # the last edit, while further keystrokes may join it

    @contextmanager
    def editing(
        self, cursor: Cursor, node: Node | None = None, kind: object = None, also: Iterable[Node] = ()
    ) -> Iterator[list[Game]]:
        """Record what the block changes as one edit.

        It may change the tags, the result, the main line, the way to `node`, and the nodes `also`.
        Copies of the game that it adds to the list that it is given go to the archive's deleted games.
        """
        game = cursor.game
        place = node or cursor.node
        before = parts_of(game, {*way_to(place), *game.mainline(), *also})
        deleted: list[Game] = []
        with watched(game):
            yield deleted
        was, now = _changes_since(before)
        if not now:
            return
        edit = Edit(_Version(place, was), _Version(node or cursor.node, now, deleted=deleted), kind)
        last = self._open
        if last and isinstance(kind, tuple) and last.kind == kind and last.after.still_holds(before):
            edit.before = self.done.pop().before
        self._add(edit)

    def add_games(
        self,
        place: Node,
        games: list[Game],
        *,
        replaced: Sequence[Game] = (),
        newer: Sequence[tuple[Game, Game]] = (),
        restored: Sequence[Game] = (),
    ) -> None:
        """List `games` in place of `replaced`, as an edit. Undoing it leads to `place`.

        Each pair of `newer` has a listed game, and another version for it to take in.
        `restored` are the archive's deleted games that this brings back.
        """
        before: Parts = {}
        for game, other in newer:
            before |= parts_of(game, game.root.walk())
            take_in(game, other)
        was, now = _changes_since(before)
        shown = games[0].root if games else newer[0][0].end
        self._add(Edit(_Version(place, was, replaced, restored), _Version(shown, now, games)))

    def delete_games(self, games: list[Game], place: Node, following: Game) -> None:
        """Take `games` off the list, as an edit that leads from `place` to the game `following`.

        That one is listed in their stead, unless it is listed already.
        """
        stand_in = [] if self._context.listing.holds(following) else [following]
        copies = [game.copy() for game in games if game != Game(game.rules)]
        after = _Version(following.root, games=stand_in, deleted=copies)
        self._add(Edit(_Version(place, games=games), after, DELETION))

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
        """Finish and record an edit whose parts have been changed already."""
        self._exchange_games(edit.before, edit.after)
        self.done.append(edit)
        self._open = edit
        self.undone.clear()

    def _apply(self, start: _Version, end: _Version) -> Node | None:
        """Go from one version to the other, and give the move to show. None if `start` no longer holds."""
        if not start.still_holds(read_parts(start.parts)):
            return None
        listing = self._context.listing
        with ExitStack() as changes:
            for game in _edited_in(end):
                changes.enter_context(watched(game))
            write_parts(end.parts)
        self._exchange_games(start, end)
        # A game that was emptied may have been dropped for a new one.
        listing.put_in([game for game in _edited_in(end) if not listing.holds(game)])
        return end.place

    def _exchange_games(self, start: _Version, end: _Version) -> None:
        """Make the list and the archive hold the games of `end` in place of those of `start`."""
        for game in end.deleted:
            self._archive.keep_deleted(game)
        for game in start.deleted:
            self._archive.forget_deleted(game)
        if start.games:
            self._context.listing.take_out(start.games)
        self._context.listing.put_in(end.games)
        self._context.touched += _edited_in(end)


def _changes_since(before: Parts) -> tuple[Parts, Parts]:
    """The parts that are no longer as `before` has them: as they were, and as they are."""
    changed = {key: part for key, part in read_parts(before).items() if part != before[key]}
    # If a new move gains followers or notes elsewhere, undoing it would take those too.
    added = parts_added(before, changed)
    return added | {key: before[key] for key in changed}, added | changed


def _edited_in(version: _Version) -> list[Game]:
    """The games that a version has parts of."""
    return list({id(game): game for game in (game_of(node) for node, _ in version.parts)}.values())
