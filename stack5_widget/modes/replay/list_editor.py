"""Adding games to a board's list, deleting them, and bringing deleted ones back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...collection.versions import Arrivals, sort_arrivals
from ...records import Game
from ...records.identity import game_id
from ..view import blocks
from ..view.blocks import action, button
from ..view.snapshot import Block, Button
from .game_list import summary_of

if TYPE_CHECKING:
    from .mode import ReplayMode

_DELETED_SHOWN = 50  # at a time


class ListEditor:
    """Takes the intents that change which games a replay lists. Each change is an edit, and can be undone."""

    def __init__(self, replay: ReplayMode) -> None:
        self._replay = replay
        self._context = replay.context
        self._history = replay.replay_state.history
        self._archive = replay.replay_state.archive
        self._shown = 0  # how many deleted games are on show in place of the list

    @property
    def shows_deleted(self) -> bool:
        return self._shown > 0

    def add(self, games: list[Game], *, again: bool = False, restored: Sequence[Game] = ()) -> Arrivals:
        """List those of `games` that are new, update those that are here, and show the first.

        With `again`, a game that has no id is added even if an equal one is here.
        Only a lone blank game makes way. `restored` are the deleted games that `games` are copies of.
        """
        replay = self._replay
        listing = self._context.listing
        listed = len(listing)
        compares = not again or any(game_id(game.tags) for game in games)
        here = listing.outlines() if compares else []
        arrivals = sort_arrivals(games, here, listing.look_at, again=again)
        newer = [(listing.game(place), joined) for place, joined in arrivals.newer.items()]
        blank = [game for game in self._context.games if game == Game(game.rules)] if listed == 1 else []
        if arrivals.new or newer:
            replaced = blank if arrivals.new else []
            self._history.add_games(
                replay.cursor.node, arrivals.new, replaced=replaced, newer=newer, restored=restored
            )
            first = arrivals.new[0] if arrivals.new else newer[0][0]
            replay.tab = "games" if len(arrivals.new) + len(newer) > 1 else "moves"
            replay.show(first, None if arrivals.new else len(first))
            replay.game_list.turn_to(listing.place_of(first) or 0)
        return arrivals

    def delete(self, games: list[Game]) -> None:
        """Take listed games off the list, and show the one that follows them, or else the one before."""
        replay = self._replay
        listing = self._context.listing
        places = {listing.place_of(game) for game in games}
        last = max(place or 0 for place in places)
        others = (place for place in (last + 1, *range(last, -1, -1)) if place not in places)
        place = next((place for place in others if place < len(listing)), None)
        following = Game() if place is None else listing.game(place)
        self._history.delete_games(games, replay.cursor.node, following)
        replay.show(following, listing.ply(listing.place_of(following) or 0))

    def on_delete_game(self, root: int) -> None:
        """Delete the game on show. `root` is its root's id, so that the same click twice deletes once."""
        game = self._replay.game
        say = self._context.say
        if self._can_delete and self._replay.cursor.find(root) is game.root:
            self.delete([game])
            report = say("replay.game_deleted", game=summary_of(game, self._context))
            self._context.tell(report, "info", [button(say("replay.restore"), "undo")])

    def on_deleted(self, shown: int) -> None:
        """Show so many of the latest deleted games in place of the list. With 0, the list is back."""
        self._shown = max(0, shown)

    def on_restore(self, number: int, of: int) -> None:
        """Bring back the deleted game with this `number`, as long as there are still `of` them."""
        deleted = self._archive.deleted()
        if of != len(deleted) or not 0 <= number < of:
            return
        game = deleted[number]
        if self.add([game.copy()], again=True, restored=[game]).known:
            self._archive.forget_deleted(game)
        self._shown = 0
        self._context.tell(self._context.say("replay.restored", game=summary_of(game, self._context)), "good")

    def buttons(self) -> list[Button]:
        """Delete this game, and the way to the deleted ones if there are any."""
        say = self._context.say
        cursor = self._replay.cursor
        buttons = []
        if self._can_delete:
            delete = action("delete_game", root=cursor.id_of(cursor.game.root))
            buttons.append(button(say("replay.delete_game"), delete))
        count = len(self._archive.deleted())
        if count:
            show = action("deleted", shown=0 if self._shown else _DELETED_SHOWN)
            buttons.append(button(say("replay.bin", number=count), show, pressed=self.shows_deleted))
        return buttons

    def deleted_panel(self) -> list[Block]:
        """The deleted games, latest first. A click brings one back."""
        say = self._context.say
        deleted = self._archive.deleted()
        rows = [
            blocks.row(
                ("↩", summary_of(deleted[number], self._context), deleted[number].result),
                action("restore", number=number, of=len(deleted)),
            )
            for number in range(len(deleted))[::-1][: self._shown]
        ]
        more = button(say("replay.bin.more"), action("deleted", shown=self._shown + _DELETED_SHOWN))
        back = button(say("replay.bin.close"), action("deleted", shown=0))
        return [
            blocks.text("deleted", say("replay.bin.how")),
            blocks.rows("deleted", say("replay.bin", number=len(deleted)), rows),
            blocks.buttons("deleted", back, more if len(deleted) > self._shown else None),
        ]

    @property
    def _can_delete(self) -> bool:
        """Not above a mode that may still hold the game, nor a lone blank game, which would only return."""
        game = self._replay.game
        is_lone_blank = len(self._context.listing) == 1 and game == Game(game.rules)
        return not (self._replay.can_go_back or self.shows_deleted or is_lone_blank)
