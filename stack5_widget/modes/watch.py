"""Two levels or bots that play each other, while the user looks on."""

from datetime import date

from ..players import Player
from ..records import Game, Node
from ..records.facts import explain_ending, hand_over, set_players, set_start_ply, winner_of
from ..records.identity import give_new_id
from ..rules import Move, Position, Side
from ..rules.outcome import UNFINISHED
from ..text import clipped
from ..text.formats import number_text
from .context import Context
from .mode import Mode
from .play.replies import Replies
from .view import blocks
from .view.blocks import action, button
from .view.cursor import Cursor, comment_on
from .view.screen import Board, Notice, Screen
from .view.snapshot import Block, Button, Seat

_DELAYS = (0, 0.1, 0.25, 0.5, 1, 2, 5)  # seconds between tiles, that Slower and Faster go through
_DELAY = "delay"  # the job that waits


class WatchMode(Mode):
    """Lets two players move in turn, with a `delay` before each tile. It can be paused, and taken in steps.

    A pause lets a player finish thinking, and holds its move back, since a function cannot be stopped.
    """

    name = "watch"
    _end: Node  # of the game, as last seen

    def __init__(
        self,
        context: Context,
        start: Position,
        players: dict[Side, Player],
        names: dict[Side, str],
        delay: float,
        paused: bool,
    ) -> None:
        super().__init__(context)
        self._start = start
        self._players = players
        self._names = names
        self._delay = delay
        self._is_paused = paused
        self._replies = Replies(context, lambda: None, self._take, least_seconds=0)
        self._begin()

    @property
    def position(self) -> Position:
        return self.cursor.position

    @property
    def over(self) -> bool:
        return self.game.result != UNFINISHED

    def state_key(self) -> object:
        return self.game.end, self.game.result, self.cursor.node, self._replies.stalled

    def position_changed(self) -> None:
        if self._end is not self.game.end or self.over:
            if self.cursor.node is self._end:  # whoever is looking back stays there
                self.cursor.node = self.game.end
            self._end = self.game.end
            self._drop_move()
        if self.over:
            self.close()
        self._go_on()

    def close(self) -> None:
        for player in self._players.values():
            player.close()

    def on_pause(self, paused: bool) -> None:
        """Stop after this tile, or go on."""
        self._is_paused = paused
        self._wants_one = False
        self.context.jobs.cancel(_DELAY)
        if not paused:
            self.cursor.node = self.game.end
            self._ask()

    def on_next_tile(self) -> None:
        """Let one tile be laid, and pause."""
        self.on_pause(True)
        self._wants_one = True
        self.cursor.node = self.game.end
        self._ask()

    def on_speed(self, faster: bool) -> None:
        """Take the next shorter or longer delay."""
        if faster:
            self._delay = max((delay for delay in _DELAYS if delay < self._delay), default=self._delay)
        else:
            self._delay = min((delay for delay in _DELAYS if delay > self._delay), default=self._delay)
        self.context.jobs.cancel(_DELAY)
        self._go_on()

    def on_ask_again(self) -> None:
        """Ask a player that has failed once more."""
        self._wants_one = self._is_paused
        self._ask()

    def on_rematch(self) -> None:
        """Begin the next game, with the sides swapped."""
        if self.over:
            self._players = {side.other: player for side, player in self._players.items()}
            self._names = {side.other: name for side, name in self._names.items()}
            self._begin()

    def screen(self) -> Screen:
        node = self.cursor.node
        title, side = self._headline()
        return Screen(
            title,
            Board(node.diagram(), studying=True),
            [
                *(self._replies.details() or [self._seats()]),
                self.cursor.move_list(tree=False),
                self.cursor.steps(autoplay=False),
                *self._controls(),
                *self.context.warming_up(),
            ],
            detail=comment_on(node),
            comment=comment_on(node),
            side=side,
            thinking="reply" in self.context.jobs,
            notice=self._notice(),
            announcement=f"{self.context.last_move(node.position)} {title}".strip(),
        )

    def _begin(self) -> None:
        """Put a new game on the board."""
        self.game = Game(self._start.rules, self._start.moves, {"Date": f"{date.today():%Y.%m.%d}"})
        give_new_id(self.game)
        if self._start.ply:  # so that no review charges those tiles to these players
            hand_over(self.game, self.game)
            set_start_ply(self.game, self._start.ply)
        set_players(self.game, self._names)
        self.context.games.append(self.game)
        self.cursor: Cursor = Cursor(self.game, self.game.end)
        self.parts = [self.cursor]
        self._end = self.game.end
        self._drop_move()
        if any((player.level or 0) > 2 for player in self._players.values()):
            self.context.start_engine()

    def _drop_move(self) -> None:
        """Forget the move that was awaited or held back, since the game has changed."""
        self._replies.forget()
        self.context.jobs.cancel(_DELAY)
        self._held: Move | None = None
        self._wants_one = False

    def _go_on(self) -> None:
        """Ask for the next move after the delay, unless the game stands, or that is under way."""
        jobs = self.context.jobs
        if not (self.over or self._is_paused or self._replies.stalled or _DELAY in jobs or "reply" in jobs):
            jobs.wait(_DELAY, self._delay, self._ask, interrupted=lambda: self.on_pause(True))

    def _ask(self) -> None:
        """Lay the move that was held back, or else ask the player for one."""
        position = self.game.position
        if self._held:
            self._take(self._held)
        elif not self.over and "reply" not in self.context.jobs:
            self._replies.ask(self._players[position.turn], position, None, self._names[position.turn])

    def _take(self, move: Move) -> None:
        if self._is_paused and not self._wants_one:
            self._held = move
        else:
            self.game.push(move)

    def _headline(self) -> tuple[str, Side | None]:
        """The screen's title, and the side whose symbol goes with it."""
        if not self.over:
            turn = self.game.position.turn
            return self.say("play.to_move", name=clipped(self._names[turn], 24)), turn
        winner = winner_of(self.game)
        if winner:
            return self.say("play.wins", name=clipped(self._names[winner], 24)), winner
        return self.say("rules.drawn"), None

    def _notice(self) -> Notice | None:
        if self._is_paused and not (self.over or self._replies.stalled or self.context.frame.panel):
            return Notice(self.say("watch.paused"), "warning", self._pace_buttons())
        if not self.over:
            return self._replies.stalled
        again = button(self.say("play.again"), "rematch", primary=True, hint=self.say("play.again.hint"))
        review = button(self.say("play.review"), "review", enabled=len(self.game) > 0)
        return Notice(explain_ending(self.game, self.context.lang), buttons=[again, review])

    def _seats(self) -> Block:
        """Both players, and the tiles that are left."""
        shown = self.position
        seats = [
            Seat(
                side=str(side),
                name=clipped(self._names[side], 80),
                active=side is shown.turn and not self.over,
                score="",
                clock=None,
                running=False,
            )
            for side in Side
        ]
        return blocks.players(seats, shown, self.context.lang)

    def _pace_buttons(self) -> list[Button]:
        """Pause or Go on, and Step."""
        say = self.say
        is_on = not self.over
        label = say("watch.go_on" if self._is_paused else "watch.pause")
        toggle = button(label, action("pause", paused=not self._is_paused), enabled=is_on, primary=True)
        step = button(
            say("watch.step"), "next_tile", enabled=is_on, hint=say("watch.step.hint"), repeats=True
        )
        return [toggle, step]

    def _controls(self) -> list[Block]:
        say = self.say
        speeds = [
            button(
                say("watch.slower"),
                action("speed", faster=False),
                enabled=self._delay < _DELAYS[-1],
                repeats=True,
            ),
            button(say("watch.faster"), action("speed", faster=True), enabled=self._delay > 0, repeats=True),
            button(say("play.save"), action("export", format="all.s5"), hint=say("play.save.hint")),
        ]
        delay = say("watch.delay", seconds=number_text(self._delay, self.context.lang))
        return [
            blocks.buttons("pace", *self._pace_buttons()),
            blocks.buttons("speed", *speeds, look="quiet"),
            blocks.text("delay", delay, "muted"),
        ]
