"""A game against a friend, the computer or a bot."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from ...picture import Scene
from ...players import Limit, as_player
from ...records import Game, Node
from ...records.facts import ending_of, set_loss, set_result, set_start_ply
from ...records.times import without_times
from ...rules import Move, Position, Rules, Side
from ...rules.outcome import DRAW, UNFINISHED
from ...runtime.resumable import in_steps
from ...teaching import CoachWarning, warning
from ..context import Context
from ..mode import Mode
from ..view.blocks import action, button, resized
from ..view.cursor import Cursor
from ..view.links import Link
from ..view.screen import Notice, Screen, move_from, tiles_of
from .clock import Clock
from .past_games import score_before
from .replies import Replies, agrees_to_draw
from .screen import play_screen
from .setup import NO_CLOCK, Setup, as_seated, chosen_clock, title_of

_HINT_LIMIT = Limit(seconds=0.8)
_SHORTEST_WAIT = 0.05  # seconds; behind a running cell, a clock may stand just short of its end


class WarnedMove(NamedTuple):
    """A tile that the coach holds back, with its reason in words and on the board."""

    move: Move
    text: str
    scene: Scene


class PlayMode(Mode):
    """One game after another at a board, with clocks, hints, takebacks and the coach."""

    name = "play"
    is_single = False  # whether this game was arranged elsewhere, and no other can follow it

    def __init__(self, context: Context, game: Game, setup: Setup) -> None:
        """Play `game`, which must be seated already, and be among the context's games."""
        super().__init__(context)
        self.setup = setup
        self.choosing = False  # whether the form for a new game is open
        self.replies = Replies(context, self._follow_clock, self._lay_in_time)
        self.warned: WarnedMove | None = None
        self._checked: Move | None = None
        self.resigning: Side | None = None  # who is being asked whether they mean it
        self.offering: Side | None = None  # who has offered the other person a draw
        self.is_paused = False  # whether the clock stands until somebody starts it, or lays a tile
        self._state: object = None  # the game's end and result, as `position_changed` last saw them
        self._sit_down(game)

    @property
    def is_untouched(self) -> bool:
        """Whether the game holds only what the board itself put there."""
        same_names = all(self.game.player(side) == name for side, name in self._seated.items())
        return same_names and self.game == as_seated(self.game, self.setup.start)

    @property
    def position(self) -> Position:
        return self.game.position if self.warned or self.checking else self.cursor.position

    @property
    def is_deciding(self) -> bool:
        return self.checking is not None

    @property
    def over(self) -> bool:
        return self.game.result != UNFINISHED

    @property
    def bots_turn(self) -> bool:
        """Whether the computer or a bot is to move."""
        return bool(self.setup.bot) and not self.over and self.game.position.turn is not self.setup.side

    @property
    def looking_back(self) -> bool:
        """Whether the board shows an earlier position of the game."""
        return self._state == self._current_state() and self.cursor.node is not self.game.end

    @property
    def can_lay(self) -> bool:
        """Whether a person may lay a tile now."""
        held_up = self.looking_back or self.warned or self.checking or self.setting_up
        return not (self.over or self.bots_turn or held_up)

    @property
    def setting_up(self) -> bool:
        """Whether the form for a new game is open, over a game with no tile yet.

        A first tile now would start a game with other settings than the form shows.
        """
        return self.choosing and not self.game.root.children

    @property
    def checking(self) -> Move | None:
        """A tile that the coach is still looking at."""
        return self._checked if "coach" in self.context.jobs else None

    @property
    def undo_plies(self) -> int:
        """How many tiles an undo lifts, so that it is a person's turn again; 0 if it cannot."""
        plies = 2 if self.setup.bot and self.game.position.turn is self.setup.side else 1
        return plies if self.setup.takebacks and len(self.game) - plies >= self.setup.start else 0

    @property
    def ended_off_the_board(self) -> bool:
        """Whether the game ended by resignation, agreement, the clock or the like."""
        return self.over and self.game.position.outcome() is None

    @property
    def may_offer_draw(self) -> bool:
        """Whether a draw may be offered now. A user's bot cannot be asked."""
        return (
            self.can_lay and len(self.game) > 1 and self.setup.choice != "bot" and not self.setup.missing_bot
        )

    @property
    def may_look_away(self) -> bool:
        """Whether the board may show another game now.

        In a strict game, a replay would be a takeback, a hint or a pause by another name.
        """
        return self.over or (self.setup.takebacks and self.setup.hints and not self.clock)

    @property
    def may_browse(self) -> bool:
        """Whether there are earlier games that may be opened."""
        return len(self.context.games) > 1 and not self.can_go_back and self.may_look_away

    def link(self) -> Link:
        """The link to share. To others, a game that is over is one to look at.

        So is one that friends have begun with a clock, since that would run on here while they think there.
        """
        setup = self.setup
        needs_both_here = setup.clock and not setup.bot and len(self.game) > setup.start
        return super().link() if self.over or needs_both_here else self.own_link()

    def own_link(self) -> Link:
        setup = self.setup
        level = setup.choice if setup.choice != "bot" else ""
        return Link.to_game(
            "play",
            self.game,
            level=level,
            side=str(setup.side),
            coach=int(setup.coach),
            start=setup.start,
            clock=str(setup.clock or ""),
        )

    def state_key(self) -> object:
        return (
            self._current_state(),
            self.looking_back and self.cursor.node,
            self.warned,
            self.checking,
            self.replies.stalled,
        )

    def position_changed(self) -> None:
        if self._state != self._current_state():
            self._state = self._current_state()
            self.cursor.node = self.game.end
            self.warned = self.offering = None
            self.is_paused = False
            self.replies.forget()
            self._follow_start()
            if not self.can_lay or not self.setup.bot:  # the computer's reply leaves the question open
                self.resigning = None
            self.context.jobs.cancel("hint", "coach", "draw")
        if self.setup.coach or (self.setup.level or 0) > 2:
            self.context.start_engine()
        self._follow_clock()
        if not self.replies.stalled and "reply" not in self.context.jobs:
            self.on_ask_again()

    def screen(self) -> Screen:
        return play_screen(self)

    def pause(self) -> None:
        self.replies.forget()
        self.context.jobs.cancel("flag", "coach")
        if self.clock and self.clock.is_running:
            self.clock.stop_as_noted()
            self.is_paused = True

    def close(self) -> None:
        move = self.checking
        if move:
            self.game.push(move)
        if not self.context.audience.is_there:
            self.pause()
        if self.clock:
            self.clock.follow(run=False)
        self.setup.close()

    def catch_up(self, on_purpose: bool) -> None:
        if self.clock and self.clock.is_running and self.context.audience.is_there:
            self.clock.note()

    def on_poll(self) -> None:
        """Note in the record how long the mover has thought, unless their time ran out unseen."""
        if self._is_out_of_time and self.context.audience.has_just_come and not self.bots_turn:
            self.pause()
        elif self.clock and self.clock.is_running:
            self.clock.note()

    def on_start_clock(self) -> None:
        """Let a paused clock run again."""
        self.is_paused = False
        self._follow_clock()

    def on_lay(self, first: str, second: str) -> None:
        """Lay a person's tile, after the coach has looked at it if there is one."""
        position = self.game.position
        move = move_from(first, second, position.turn)
        if self._flag_falls() or not self.can_lay:
            self.on_tap(second)
        elif self.context.refuses(position, move):
            return
        elif self.setup.coach:
            self._ask_coach(position, move)
        else:
            self.game.push(move)

    def on_tap(self, cell: str) -> None:
        """Answer a touch that lays no tile: return to the game, or say what it waits for."""
        if self.looking_back:
            self.on_take_back()
        elif self.setting_up:
            self.context.tell(self.say("play.start_first", start=self.say("play.start")))
        elif self.bots_turn and not (self.replies.stalled or self.setup.missing_bot):
            self.context.tell(self.say("play.wait"))

    def on_take_back(self) -> None:
        """Return to the game as it stands, and drop any warning or open question."""
        self.warned = self.resigning = self.offering = None
        self.cursor.node = self.game.end

    def on_insist(self) -> None:
        """Lay the tile that the coach warned of."""
        if self.warned:
            self._lay_in_time(self.warned.move)

    def on_undo(self, sure: bool = False) -> None:
        """Take back a warned tile, an ending off the board, or else the last move.

        Tiles with notes or variations go only if the player is `sure`.
        """
        if self.warned:
            self.warned = None
        elif self.ended_off_the_board and self.setup.takebacks:
            if self.clock and ending_of(self.game) == "time":
                self.clock.give_back()
            set_result(self.game, UNFINISHED)
        elif not sure and self._has_notes_on(self.undo_plies):
            anyway = button(self.say("play.undo.anyway"), action("undo", sure=True))
            self.context.tell(self.say("play.undo.notes"), "warning", [anyway])
        else:
            for _ in range(self.undo_plies):
                self.game.pop()

    def on_resign(self, sure: bool = False) -> None:
        """Ask whether the player means to resign, or if they are `sure`, end the game."""
        if self.over:
            return
        loser = self.setup.side if self.setup.bot else self.game.position.turn
        self.resigning = None if sure else loser
        self.offering = None
        if sure:
            set_loss(self.game, loser, "resignation")

    def on_offer_draw(self) -> None:
        """Offer a draw: the computer answers by itself, and another person is asked."""

        def answer(agreed: bool) -> None:
            if agreed:
                set_result(self.game, DRAW)
            else:
                self.context.tell(self.say("play.draw.declined"))

        if not self.may_offer_draw:
            return
        level = self.setup.level
        if level:
            decide = partial(in_steps, agrees_to_draw, level, self.game.position)
            self.context.jobs.start("draw", decide, answer)
        else:
            self.resigning = None
            self.offering = self.game.position.turn

    def on_accept_draw(self) -> None:
        """Agree to the draw that the other person has offered."""
        if self.offering:
            set_result(self.game, DRAW)

    def on_hint(self) -> None:
        """Show the move that the strongest level finds in a moment."""
        if not (self.can_lay and self.setup.hints):
            return
        position = self.game.position

        def show(move: Move) -> None:
            text = self.say(f"play.hinted.{position.turn}", cross=move.cross, ring=move.ring)
            self.context.notice = Notice(text, ghosts=tiles_of(position, [move]))

        self.context.start_engine()
        self.context.jobs.start("hint", partial(as_player(8).move, position, _HINT_LIMIT), show)

    def on_ask_again(self) -> None:
        """Ask the computer or the bot for its move, if it is its turn."""
        if self.bots_turn and self.setup.bot and not self.setup.missing_bot:
            name = title_of(self.setup.bot, self.context.lang)
            self.replies.ask(self.setup.bot, self.game.position, self.clock, name)

    def on_substitute(self) -> None:
        """Let the opponent at hand take the seat of a bot that is not here."""
        if self.setup.missing_bot:
            self.setup.seat(self.game, self.context, side=self.setup.side)
            self._sit_down(self.game)
            self.on_ask_again()

    def on_choose(self, open: bool) -> None:
        """Open or close the form for a new game."""
        self.choosing = open and not self.is_single

    def on_new(
        self,
        opponent: str,
        side: str,
        size: str,
        coach: bool = False,
        same_start: bool = False,
        clock: str = NO_CLOCK,
    ) -> None:
        """Begin a new game with the form's settings."""
        if self.is_single:
            return
        rules = resized(self.game.rules, size)
        if same_start and rules != self.game.rules:
            self.context.tell(self.say("play.same_start.size"), "warning")
            return
        chosen_side = None if side == "random" else Side.parse(side)
        control = chosen_clock(clock)
        self.setup.choose(opponent)
        self.setup.chosen_side = chosen_side
        self.setup.coach = coach and self.setup.hints
        self.setup.clock = control
        self._begin(rules, self.game.moves[: self.setup.start] if same_start else ())

    def on_rematch(self) -> None:
        """Begin the next game from the same start, with the sides swapped."""
        if self.over and self.setup.missing_bot:  # that bot is not here, and no other takes its seat unasked
            self.choosing = True
        elif self.over and not self.is_single:
            self._begin(self.game.rules, self.game.moves[: self.setup.start], self.setup.side.other)
            if not self.setup.bot:
                self.context.tell(self.say("play.swapped"))

    def _begin(self, rules: Rules, opening: Iterable[Move], side: Side | None = None) -> None:
        """Begin a new game after the moves of `opening`. An empty game before it is discarded."""
        if self.is_untouched and not self.game.moves:
            self.context.discard(self.game)
        game = Game(rules, opening)
        self.setup.seat(game, self.context, earlier=self.game, side=side)
        self.context.games.append(game)
        self.resigning = None
        self.choosing = False
        self._sit_down(game)

    def _sit_down(self, game: Game) -> None:
        """Put a seated game on the board, with its own clock, score and cursor."""
        self.game = game
        self.clock = Clock.of(game)
        self.replies.forget()
        self._seated = {side: game.player(side) for side in Side}
        self.score_before = score_before(game, self.context.games)
        self._opening = game.moves[: self.setup.start]
        self.cursor: Cursor = Cursor(game, game.end)
        self.parts = [self.cursor]

    def _has_notes_on(self, plies: int) -> bool:
        """Whether undoing so many plies would lose notes or variations."""
        last = self.game.mainline()[::-1][:plies]
        return any(_is_annotated(node) or (node.parent and node.parent.children[1:]) for node in last)

    def _follow_clock(self) -> None:
        """Start or stop the mover's clock, and set an alarm for when its time will be up."""
        self.context.jobs.cancel("flag")
        clock = self.clock
        if clock:
            waits_for_bot = self.bots_turn and not self.replies.is_thinking
            waits_for_person = self.is_paused and not self.bots_turn
            clock.follow(run=not (self.over or self.checking or waits_for_bot or waits_for_person))
            if clock.is_running:
                left = max(_SHORTEST_WAIT, clock.left(self.game.position.turn))
                self.context.jobs.alarm("flag", left, self._look_at_flag)

    @property
    def _is_out_of_time(self) -> bool:
        return bool(self.clock and self.clock.is_running and not self.clock.left(self.game.position.turn))

    def _look_at_flag(self) -> None:
        """React to the alarm. A person loses on time only at a board that somebody sees."""
        if not (self.context.audience.is_there or self.bots_turn):
            self.pause()
        elif not self._flag_falls():  # a timer may be early
            self._follow_clock()

    def _flag_falls(self) -> bool:
        """End the game if the mover's time is up, and return whether it was."""
        if not self._is_out_of_time:
            return False
        set_loss(self.game, self.game.position.turn, "time")
        return True

    def _lay_in_time(self, move: Move) -> None:
        if not self._flag_falls():
            self.game.push(move)

    def _follow_start(self) -> None:
        """Move the game's start back, if a replay or a program has removed tiles that lay there."""
        while self.game.moves[: len(self._opening)] != self._opening:
            self._opening.pop()
        if len(self._opening) < self.setup.start:
            self.setup.start = len(self._opening)
            set_start_ply(self.game, self.setup.start)

    def _current_state(self) -> object:
        return self.game.end, self.game.result

    def _ask_coach(self, position: Position, move: Move) -> None:
        """Have the coach look at a tile in the background, and then lay it or warn of it."""

        def heed(found: CoachWarning | None) -> None:
            if found:
                self.warned = WarnedMove(move, found.text, found.scene)
            else:
                self.game.push(move)

        self._checked = move
        self.context.jobs.start("coach", partial(in_steps, warning, position, move, self.context.lang), heed)


def _is_annotated(node: Node) -> bool:
    """Whether a move has notes other than a clock's times."""
    comment, *others = node._notes() or ("",)
    return bool(without_times(comment)) or any(others)
