"""One of a room's games, for its players, for those who look on, and for the host."""

from concurrent.futures import Future
from functools import partial
from threading import Event

from ...analysis import Review
from ...rules import Position, Side
from ..play.replies import agrees_to_draw
from ..view.cursor import Cursor
from ..view.screen import Screen, move_from
from .context import RoomContext
from .mode import RoomMode
from .state.errors import RoomError
from .state.table import Table
from .table_screen import table_screen

_AWAY_SECONDS = 60  # after which a player need not wait for an opponent who is gone


class TableMode(RoomMode):
    """Shows a table's game, as far as it is on disk. Only whoever has a `side` there can play."""

    name = "play"

    def __init__(self, context: RoomContext, table: Table) -> None:
        super().__init__(context)
        self.table = table
        self.side = table.side_of(context.member)
        self.saved = table.saved
        self.game = self.saved.as_game()
        self.cursor = Cursor(self.game, self.game.end)
        self.parts = [self.cursor]
        self.is_resigning = False  # whether the player is being asked if they mean it
        self.review: Future[Review] | None = None  # while it is waited for
        self.earlier_games = self._earlier_games()
        self._offered_at: int | None = None  # the ply at which this player's offer of a draw was made

    @property
    def position(self) -> Position:
        return self.cursor.position

    @property
    def is_playing(self) -> bool:
        """Whether this board has a side in a game that is running."""
        return bool(self.side) and self.saved.is_running

    @property
    def is_own_turn(self) -> bool:
        return self.saved.is_running and self.saved.position.turn is self.side

    @property
    def is_looking_back(self) -> bool:
        return self.cursor.node is not self.game.end

    @property
    def opponent(self) -> str:
        """The id of the member who plays against this board's, or '' for the computer or an onlooker."""
        return self.saved.member(self.side.other) if self.side else ""

    @property
    def may_offer_draw(self) -> bool:
        """Whether a draw may be offered now. The computer answers only on the player's turn, a bot never."""
        has_level = bool(self.table.seating and self.table.seating.level)
        can_answer = bool(self.opponent) or (has_level and self.is_own_turn)
        return bool(self.side and self.table.may_offer_draw(self.side)) and can_answer

    @property
    def may_adjourn(self) -> bool:
        """Whether the game may be stopped with no result: by the host, or by a player who waits in vain."""
        if not self.saved.is_running or self.table.is_in_tournament:
            return False
        is_deserted = bool(self.opponent) and self.room.members.seconds_away(self.opponent) > _AWAY_SECONDS
        return not self.context.member or (self.is_playing and (is_deserted or self.saved.position.ply < 2))

    def news_key(self) -> object:
        table = self.table
        clock = table.clock
        return (
            table.saved,
            table.offer,
            clock and clock.is_running,
            [member in self.room.members.present for member in table.members],
            self.may_adjourn,
            self.is_playing or self.room.version,
            self.review and self.review.done(),
        )

    def follow(self) -> None:
        saved = self.table.saved
        if saved is not self.saved:
            has_moved = (saved.moves, saved.result) != (self.saved.moves, self.saved.result)
            stays_at_end = not self.is_looking_back or (self.side and has_moved)
            self.saved = saved
            saved.put_into(self.game)
            if stays_at_end:
                self.cursor.node = self.game.end
        if self._offered_at is not None and self.table.offer is not self.side:
            if saved.is_running and saved.position.ply == self._offered_at:
                self.context.tell(self.say("room.draw.declined"))
            self._offered_at = None

    def state_key(self) -> object:
        return self.cursor.node, self.game.end, self.saved.result, self.saved.is_running

    def screen(self) -> Screen:
        return table_screen(self)

    def take_review(self) -> Review | None:
        """The review that was asked for, once, when it is done. Raises what went wrong in it."""
        review = self.review
        if not (review and review.done()):
            return None
        self.review = None
        return review.result()

    def on_lay(self, first: str, second: str, game: str, side: str, ply: int) -> None:
        """Lay a tile. It names its game, its side and its ply, so a late or repeated one does no harm."""
        if game != self.table.id:
            raise RoomError("play.stale")
        if not self.side or side != str(self.side):
            raise RoomError("room.refusal.side")
        move = move_from(first, second, self.side)
        position = self.saved.position
        if ply >= 0 and position.moves[ply : ply + 1] == (move,):
            return
        if not (self.is_own_turn and ply == position.ply):
            raise RoomError("play.stale")
        if not self.context.refuses(position, move):
            self.is_resigning = False
            self.context.write(partial(self.table.lay, self.side, ply, move))

    def on_tap(self, cell: str) -> None:
        """Answer a touch that lays no tile: return to the game, or say what it waits for."""
        if self.is_looking_back:
            self.on_take_back()
        elif self.is_playing and not self.is_own_turn:
            self.context.tell(self.say("play.wait"))

    def on_take_back(self) -> None:
        """Return to the game as it stands, and drop the question whether to resign."""
        self.is_resigning = False
        self.cursor.node = self.game.end

    def on_resign(self, sure: bool = False) -> None:
        """Ask whether the player means to resign, or if they are `sure`, end the game."""
        if sure and self.side and self.is_playing:
            self.context.write(partial(self.table.give_up, self.side))
        self.is_resigning = self.is_playing and not sure

    def on_offer_draw(self) -> None:
        """Offer a draw: the computer answers by itself, and another person is asked."""
        if not (self.side and self.may_offer_draw):
            return
        self.table.offer_draw(self.side)
        self._offered_at = self.saved.position.ply
        level = self.table.seating and self.table.seating.level
        if level:
            self.context.write(partial(self._let_computer_answer, level, self.side.other))

    def on_accept_draw(self) -> None:
        """Agree to the draw that the opponent has offered."""
        if self.side and self.table.offer is self.side.other:
            self.context.write(partial(self.table.agree_draw, self.side))

    def on_decline_draw(self) -> None:
        """Turn the opponent's offer down."""
        if self.side and self.table.offer is self.side.other:
            self.table.offer = None

    def on_adjourn(self) -> None:
        """Stop the game with no result. The host can let it go on."""
        if self.may_adjourn:
            self.context.write(self.table.adjourn)

    def on_go_on(self) -> None:
        """Let an adjourned game go on."""
        if not (self.saved.is_over or self.table.is_in_tournament):
            self.context.write(partial(self.room.go_on, self.table))

    def on_review(self) -> None:
        """Ask for the review of a game that is over."""

        def wait_for(review: Future[Review]) -> None:
            self.review = review

        if self.saved.is_over and self.saved.moves:
            self.context.write(partial(self.room.reviews.of, self.saved), wait_for)

    def _let_computer_answer(self, level: float, side: Side) -> None:
        try:
            if agrees_to_draw(level, self.saved.position, Event()):
                self.table.agree_draw(side)
        finally:
            self.table.offer = None

    def _earlier_games(self) -> list[Table]:
        """The unbroken run of games that these two have played before this one, for their score."""
        table = self.table
        run: list[Table] = []
        for other in self.room.tables.all_of(table.members[0]) if table.members else ():
            if other is table:
                break
            run = [*run, other] if _opponents(other) == _opponents(table) else []
        return run


def _opponents(table: Table) -> object:
    """A key that is equal for games between the same two."""
    return set(table.members), table.seating and table.seating.opponent, table.is_in_tournament and table.id
