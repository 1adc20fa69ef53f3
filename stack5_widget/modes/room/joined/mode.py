"""The game of a joined seat, and the moves that a program or a bot makes in it."""

from collections.abc import Iterator

from ....importing import parse_game
from ....players import Player
from ....records import Game
from ....records.identity import game_id
from ....rules import Move, MoveLike, Position, Side
from ...context import Context
from ...intents import Intent
from ...jobs import Change
from ...mode import Mode
from ...play.clock import Clock
from ...play.replies import Replies
from ...view.blocks import action
from ...view.screen import Board, Notice, Screen, joined
from ...view.snapshot import Action
from ..state.saved_game import SavedGame
from .line import Line, LineState

_RETRY_SECONDS = 3  # after which a player whose tile the room could not save is asked again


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
        self._left_count = 0  # of the games that have been left, and taken in
        self._asked: Action | None = None  # the turn on which the player has been asked
        self._pushed: Move | None = None  # onto `game` by a program, until the room has answered
        self._replies = Replies(context, lambda: None, self._lay_for_player, least_seconds=0)

    @property
    def position(self) -> Position:
        shown = len(self.seen.snapshot["board"]["scene"]["tiles"]) if self.seen.snapshot else 0
        nodes = [self.game.root, *self.game.mainline()]
        return nodes[shown].position if self._record and shown < len(nodes) else self.game.position

    def state_key(self) -> object:
        return self.seen.snapshot and self.seen.snapshot["revision"]

    def position_changed(self) -> None:
        """Nothing to do: `follow` has done it."""

    def follow(self) -> None:
        """Take in what the room has said, and let the player act on it."""
        self.seen = self.line.state
        snapshot = self.seen.snapshot
        if not snapshot or self.seen.laid:
            return
        self._pushed = None
        for record in self.seen.left[self._left_count :]:  # their last moves may never have been on show
            self._take_record(record)
        self._left_count = len(self.seen.left)
        self._record = snapshot["rescue"]
        if self._record:
            self._take_record(self._record)
        if self._player:
            self._let_play(self._player)

    def send_own_edit(self) -> None:
        """Send the tile that a program has pushed onto a running `game`. Any other edit of it is undone."""
        game, saved = self.game, self._saved
        moves = tuple(game.moves)
        is_as_saved = (moves, game.result) == (saved.moves, saved.result)
        if is_as_saved or not (saved.id and saved.is_running) or moves == (*saved.moves, self._pushed):
            return
        if moves[:-1] == saved.moves and moves != saved.moves and self.seen.turn and not self.line.state.laid:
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
        onward = before.offered("next")
        if onward:  # in an assignment, from a task that is solved
            self._send(onward, before)
            before = self._settled()
        yield self.follow
        if not (before.snapshot and (before.turn or before.snapshot["board"]["legal"])):
            title = before.snapshot["head"]["title"] if before.snapshot else ""
            raise ValueError(f"This seat has no turn and no open task now. Its board says {title!r}.")
        position = self._saved.position if before.turn else self.position
        move = position.play(moves[0]).moves[-1]
        self._send_tile(move, before)
        after = self._settled()
        yield self.follow
        game = self._known(str(before.turn["game"])) if before.turn else None
        has_counted = game.moves[position.ply :][:1] == [move] if game else not after.refusal
        if not has_counted:
            raise ValueError(after.refusal or "The game had ended before that tile.")

    def screen(self) -> Screen:
        """What a picture of the board shows, and this side's own notice. The views get the room's screen."""
        seen = self.seen
        notice = self._replies.stalled
        if seen.is_ended:
            notice = Notice(seen.goodbye or self.say("room.refusal.closed"), "warning")
        elif seen.lost_at is not None:
            notice = joined(
                Notice(f"{self.say('room.page.offline')} {self.say('room.page.retrying')}", "warning"), notice
            )
        board = Board(self.position.diagram(), self.position if seen.turn else None)
        title = seen.snapshot["head"]["title"] if seen.snapshot else ""
        return Screen(title, board, self._replies.details(), notice=notice)

    def close(self) -> None:
        if self._player:
            self._player.close()

    def on_ask_again(self) -> None:
        """Ask a player that has failed once more."""
        self._asked = None

    def _take_record(self, record: str) -> None:
        """Bring `game` to where the room's stands, or turn to another game."""
        if record != self._saved.record:
            saved = SavedGame.of(parse_game(record))
            if saved.id != self._saved.id or not saved.id:
                self._turn_to(saved)
            self._saved = saved
        elif not self._saved.is_running:  # it is the program's to edit now
            return
        self._saved.put_into(self.game)

    def _turn_to(self, saved: SavedGame) -> None:
        """Put another game on the board. The first takes over the empty one, which a program may hold."""
        known = self._known(saved.id)
        is_blank = self.game == Game(saved.position.rules)
        self.game = known or (self.game if is_blank and saved.id else Game(saved.position.rules))
        if saved.id and not known:
            self.games.append(self.game)

    def _known(self, id: str) -> Game | None:
        return next((game for game in self.games if id and game_id(game.tags) == id), None)

    def _let_play(self, player: Player) -> None:
        """Ask the player for its move, once for each turn. It accepts every challenge."""
        turn = self.seen.turn
        if turn != self._asked:
            self._asked = turn
            self._replies.forget()
            self.context.jobs.cancel("retry")
            if turn:
                self._replies.ask(player, self._saved.position, Clock.of(self._saved.as_game()), player.name)
        accept = self.seen.offered("accept")
        if accept and not self.seen.pending:
            self._send(accept, self.seen)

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
