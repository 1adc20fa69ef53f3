"""A seat in a room that another Python hosts, as a board with a live game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any, NamedTuple, Protocol, cast

from ...importing import parse_game
from ...players import Player
from ...records import Game
from ...records.identity import game_id
from ...rules import Move, MoveLike, Position, Side
from ..context import Context
from ..intents import Author, Intent
from ..jobs import Change
from ..mode import Mode
from ..play.clock import Clock
from ..play.replies import Replies
from ..session import Session
from ..view.blocks import action
from ..view.screen import Board, Notice, Screen, joined, move_from, tiles_of
from ..view.snapshot import Action, Block, Snapshot
from .state.saved_game import SavedGame

_ROOMS_PARTS = ("head", "notice", "announcement", "board", "panel", "below", "mode", "heat")
_RETRY_SECONDS = 3  # after which a player whose tile the room could not save is asked again
_OWN_INTENTS = ("poll", "ask_again")


class LineState(NamedTuple):
    """The last that a room has said, and what has been sent to it since. Times are by `monotonic`."""

    snapshot: Snapshot | None = None
    name: str = ""
    turn: Action | None = None  # what a tile must name, if it is this seat's turn in a game
    received_at: float = 0
    pending: tuple[Action, ...] = ()
    lost_at: float | None = None  # when the connection broke, while it is broken
    is_ended: bool = False  # for good
    goodbye: str = ""


class Line(Protocol):
    """The connection to a room. The transport supplies it."""

    state: LineState

    def send(self, action: Action, revision: int) -> None:
        """Send an intent that was made on the room's `revision`, now or once the room is back."""

    def settle(self) -> LineState:
        """Wait a while for all that was sent to be answered. Call it without the boards' lock."""

    def close(self) -> None:
        """End the connection."""


class JoinedMode(Mode):
    """Keeps `game` as the room has it, and sends the moves of a program or of a `player`."""

    name = "play"

    def __init__(self, context: Context, line: Line, player: Player | None) -> None:
        super().__init__(context)
        self.line = line
        self.seen = LineState()
        self.game = Game()
        self._player = player
        self._saved = SavedGame.of(self.game)  # what the room has last said of `game`
        self._record = ""
        self._asked: Action | None = None  # the turn on which the player has been asked
        self._pushed: Move | None = None  # onto `game` by a program, until the room has answered
        self._replies = Replies(context, lambda: None, self._lay_for_player, least_seconds=0)

    @property
    def position(self) -> Position:
        shown = len(self.seen.snapshot["board"]["scene"]["tiles"]) if self.seen.snapshot else 0
        nodes = [self.game.root, *self.game.mainline()]
        return nodes[shown].position if self._record and shown < len(nodes) else self.game.position

    @property
    def laid(self) -> Move | None:
        """The tile that has been sent, and not yet answered."""
        return _tile_in(self.line.state)

    def state_key(self) -> object:
        return self.seen.snapshot and self.seen.snapshot["revision"]

    def position_changed(self) -> None:
        """Nothing to do: `follow` has done it."""

    def follow(self) -> None:
        """Take in what the room has said, and let the player act on it."""
        self.seen = self.line.state
        snapshot = self.seen.snapshot
        if not snapshot or _tile_in(self.seen):
            return
        self._pushed = None
        self._record = snapshot["rescue"]
        if self._record:
            self._take_record()
        if self._player:
            self._let_play(self._player, snapshot)

    def send_own_edit(self) -> None:
        """Send the tile that a program has pushed onto a running `game`. Any other edit of it is undone."""
        game, saved = self.game, self._saved
        moves = tuple(game.moves)
        is_as_saved = (moves, game.result) == (saved.moves, saved.result)
        if is_as_saved or not (saved.id and saved.is_running) or moves == (*saved.moves, self._pushed):
            return
        if moves[:-1] == saved.moves and moves != saved.moves and self.seen.turn and not self.laid:
            self._pushed = moves[-1]
            self._send_tile(self._pushed, self.seen)
        else:
            saved.put_into(game)
            raise ValueError("This game is played in a room. Only one tile can be laid, on your own turn.")

    def forward(self, intent: Intent) -> None:
        """Send a view's intent to the room."""
        turn = self.seen.turn if intent.do == "lay" else None
        self._send(action(intent.do) | intent.arguments | (turn or {}), self.seen)

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        """Send one tile, and wait until the room has it on disk."""
        if len(moves) != 1:
            raise ValueError("A seat in a room lays one tile at a time.")
        self._send(action("poll"), self.line.state)  # the news of the last move may still be on its way
        before = self._settled()
        yield self.follow
        if not (before.turn or (before.snapshot and before.snapshot["board"]["legal"])):
            raise ValueError("No tile can be laid from this seat now: it is not its turn in a game.")
        position = self._saved.position if before.turn else self.position
        move = position.play(moves[0]).moves[-1]
        self._send_tile(move, before)
        after = self._settled().snapshot
        yield self.follow
        notice = after and after["notice"]
        if before.turn:
            is_taken = self._saved.moves[position.ply :][:1] == (move,)
        else:
            is_taken = not (notice and notice["tone"] == "bad")
        if not is_taken:
            raise ValueError(notice["text"] if notice else "The room has not taken that tile.")

    def screen(self) -> Screen:
        """What a picture of the board shows, and this side's own notice. The views get the room's screen."""
        seen = self.seen
        notice = self._replies.stalled
        if seen.is_ended:
            notice = Notice(seen.goodbye or self.say("room.refusal.closed"), "warning")
        elif seen.lost_at is not None:
            notice = joined(Notice(self.say("room.page.offline"), "warning"), notice)
        board = Board(self.position.diagram(), self.position if seen.turn else None)
        title = seen.snapshot["head"]["title"] if seen.snapshot else ""
        return Screen(title, board, self._replies.details(), notice=notice)

    def close(self) -> None:
        if self._player:
            self._player.close()

    def on_ask_again(self) -> None:
        """Ask a player that has failed once more."""
        self._asked = None

    def _take_record(self) -> None:
        """Bring `game` to where the room's stands, or turn to another game."""
        if self._record != self._saved.record:
            saved = SavedGame.of(parse_game(self._record))
            if saved.id != self._saved.id or not saved.id:
                self._turn_to(saved)
            self._saved = saved
        elif not self._saved.is_running:  # it is the program's to edit now
            return
        self._saved.put_into(self.game)

    def _turn_to(self, saved: SavedGame) -> None:
        """Put another game on the board. The first takes over the empty one, which a program may hold."""
        games = self.context.games
        known = next((game for game in games if saved.id and game_id(game.tags) == saved.id), None)
        is_blank = self.game == Game(saved.position.rules)
        self.game = known or (self.game if is_blank and saved.id else Game(saved.position.rules))
        if saved.id and not known:
            games.append(self.game)

    def _let_play(self, player: Player, snapshot: Snapshot) -> None:
        """Ask the player for its move, once for each turn. It accepts every challenge."""
        turn = self.seen.turn
        if turn != self._asked:
            self._asked = turn
            self._replies.forget()
            self.context.jobs.cancel("retry")
            if turn:
                self._replies.ask(player, self._saved.position, Clock.of(self._saved.as_game()), player.name)
        for button in snapshot["notice"]["buttons"] if snapshot["notice"] and not self.seen.pending else ():
            if button["action"]["do"] == "accept":
                self._send(button["action"], self.seen)

    def _lay_for_player(self, move: Move) -> None:
        if self.seen.turn == self._asked:
            self._send_tile(move, self.seen)
            self.context.jobs.alarm("retry", _RETRY_SECONDS, self.on_ask_again)

    def _send_tile(self, move: Move, on: LineState) -> None:
        side = Side.parse(str(on.turn["side"])) if on.turn else self.position.turn
        tile = action("lay", first=str(move.cell_of(side)), second=str(move.cell_of(side.other)))
        self._send(tile | (on.turn or {}), on)

    def _send(self, does: Action, on: LineState) -> None:
        self.line.send(does, on.snapshot["revision"] if on.snapshot else 0)

    def _settled(self) -> LineState:
        state = self.line.settle()
        if state.is_ended:
            raise ConnectionError(state.goodbye or "This seat is closed.")
        if state.pending:
            raise ConnectionError("The room does not answer. A tile that was sent counts once it is back.")
        return state


class JoinedSession(Session):
    """Shows the room's screen, and passes the views' intents on."""

    def __init__(self, mode: JoinedMode) -> None:
        self._joined = mode
        super().__init__(mode)

    @property
    def is_busy(self) -> bool:
        state = self._joined.line.state
        is_waiting = bool(state.pending) or state is not self._joined.seen
        return super().is_busy or (is_waiting and state.lost_at is None)

    @contextmanager
    def changing(self, author: Author) -> Iterator[None]:
        """Wrap a change. After it, send what a program has laid, and catch up with the room."""
        with super().changing(author):
            yield
            self._joined.send_own_edit()
            self._joined.follow()

    def carry_out(self, intent: Intent) -> None:
        self.context.notice = None
        if intent.do in _OWN_INTENTS:
            super().carry_out(intent)
        elif intent.do == "lay" and self.inbox.is_stale(intent):
            self.context.tell(self.context.say("play.stale"))
        else:
            self._joined.forward(intent)

    def snapshot(self, sender: str) -> Snapshot:
        own = super().snapshot(sender)
        seen = self._joined.seen
        if not seen.snapshot:
            return own
        rooms: dict[str, Any] = {name: cast(Any, seen.snapshot)[name] for name in _ROOMS_PARTS}
        elapsed = (seen.lost_at or monotonic()) - seen.received_at
        panel = [_as_of_now(block, elapsed, seen.lost_at is None) for block in rooms["panel"]]
        rooms |= {
            "panel": [*own["panel"], *panel],
            "notice": own["notice"] or rooms["notice"],
            "heat": rooms["heat"] or own["heat"],
        }
        laid = self._joined.laid
        if laid and seen.turn and laid in self._joined.position.legal_moves():
            rooms["board"] = rooms["board"] | {"held": tiles_of(self._joined.position, [laid])}
        return cast(Snapshot, own | rooms)


def _tile_in(state: LineState) -> Move | None:
    """The move among the intents that are pending. An answer to a question is none."""
    sent = next((each for each in state.pending if each["do"] == "lay" and "side" in each), None)
    return move_from(str(sent["first"]), str(sent["second"]), Side.parse(str(sent["side"]))) if sent else None


def _as_of_now(block: Block, elapsed: float, is_connected: bool) -> Block:
    """A block with its running clock set to now. With no connection, that stands."""
    if block["kind"] != "players":
        return block
    seats = [
        {**seat, "clock": max(0, (seat["clock"] or 0) - elapsed), "running": is_connected}
        if seat["running"]
        else seat
        for seat in block["players"]
    ]
    return cast(Block, {**block, "players": seats})
