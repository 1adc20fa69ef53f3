"""One widget's whole state: its modes, its games and what its views have asked for."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from ..analysis import Review
from ..picture import Scene
from ..players import as_player
from ..records import Game
from ..records.facts import PLAYING, set_tag
from ..rules import InvalidMoveError, Side
from ..text import clipped, labels
from .context import Context
from .downloads import Downloads, source_of
from .intents import COMPUTER, PYTHON, Inbox, Intent, handler_for
from .jobs import Change
from .kept_file import KeptFile
from .learn.learner import LONGEST_NAME
from .learn.mode import LearnMode
from .mode import Mode
from .play.autosave import Autosave
from .play.mode import PlayMode
from .play.setup import DEFAULT_LEVEL, Setup
from .replay.mode import ReplayMode
from .replay.retry import RetryMode
from .replay.state import ReplayState
from .view import blocks
from .view.limits import abridged
from .view.screen import Notice, Screen, joined, peeled
from .view.snapshot import Block, Look, NoticeState, Snapshot

_UNATTENDED = ("poll", "downloaded", "draft")  # the view sends these by itself
_TYPED = ("comment", "tag", "add_tag", "paste", "search", "set", "sign")
_ALWAYS_MEANT = (*_UNATTENDED, *_TYPED, "open", "export")  # whatever the board shows


class Session:
    """Not thread-safe: the host holds one lock around every call. Back leads down through `modes`."""

    def __init__(self, *modes: Mode) -> None:
        self.inbox = Inbox()
        self._use(modes[0].context, modes[0].replay_state if isinstance(modes[0], ReplayMode) else None)
        self.modes = [modes[0]]
        self._playing: list[Game] = []
        self._recorded: tuple[Game, str] | None = None
        self._shown: tuple[Look, str] | None = None
        self._asker = ""
        self._state_key: object = None
        with self.changing(PYTHON):
            for mode in modes[1:]:
                self._enter(mode)
            greeting = self.context.notice
        self.context.notice = greeting

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def review(self) -> Review | None:
        replays = (mode for mode in reversed(self.modes) if isinstance(mode, ReplayMode))
        review = next((replay.reviewer.current() for replay in replays), None)
        return review and replace(review, game=review.game.copy())

    @property
    def games(self) -> list[Game]:
        return self.mode.games

    @property
    def files(self) -> list[KeptFile]:
        """For the host to flush."""
        return list(self.context.files.values())

    @property
    def job_author(self) -> str:
        """A job that finishes an intent acts for the view that sent it."""
        return self._asker if self.mode.is_deciding else COMPUTER

    @contextmanager
    def changing(self, author: str) -> Iterator[None]:
        """Wrap every change in this. It lets the mode react, and turns the revision if the board moved."""
        said_before = self.context.notice
        try:
            yield
        finally:
            if self._state_key != (self.mode, self.mode.state_key()):
                if self.context.notice is said_before:
                    self.context.notice = None
                self.mode.position_changed()
                self._state_key = self.mode, self.mode.state_key()
                self.inbox.revise(author)
            self.mode.look_up()
            self._keep()

    def next_intent(self) -> Intent | None:
        return self.inbox.waiting.popleft() if self.inbox.waiting and not self.mode.is_deciding else None

    def carry_out(self, intent: Intent) -> None:
        handler = handler_for(intent, [self.mode, *self.mode.parts, self.context.drafts, self])
        if handler is None:
            return
        if intent.do not in _ALWAYS_MEANT and self.inbox.is_stale(intent):
            self.context.tell(self.context.say("play.stale"))
            return
        said_before = self.context.notice
        if intent.do not in (*_UNATTENDED, "export"):  # a notice's marks are part of the picture
            self.context.notice = None
        self._asker = intent.view
        try:
            handler()
        except InvalidMoveError:  # no view of ours sends a cell that is none
            self.context.notice = said_before
        except Exception as error:
            self.context.report(error)

    def make(self, change: Change) -> None:
        """What goes wrong in it is shown on the board."""
        try:
            change()
        except Exception as error:
            self.context.report(error)

    def scene(self) -> Scene:
        return self._screen().scene

    def snapshot(self) -> Snapshot:
        """If the state cannot be shown, the last that could be, with the reason; the views stay alive."""
        try:
            game = self.mode.game
            rescue = self._record(abridged(game)) if game.root.children else ""
            look = self._screen().look()
            self._shown = look, rescue
        except Exception as error:
            if not self._shown:
                raise
            text = self.context.say("play.error", error=self.context.explain(error))
            look, rescue = self._shown
            look = look | {"notice": NoticeState(text=text, tone="bad", buttons=())}
        return {
            **look,
            "revision": self.inbox.revision,
            "author": self.inbox.author,
            "acknowledged": dict(self.inbox.acknowledged),
            "lang": self.context.lang,
            "labels": labels(self.context.lang, "view"),
            "mode": self.mode.name,
            "bar": self._bar(),
            "busy": bool(self.context.jobs or self.inbox.waiting),
            "rescue": rescue,
            "download": self._downloads.offered(self._asker),
        }

    def close(self) -> None:
        self.inbox.waiting.clear()
        for mode in self.modes:
            mode.close()
        self.context.jobs.cancel_all()

    def on_poll(self) -> None:
        """Every intent is answered with a snapshot, which is all that a poll wants."""

    def on_export(self, format: str, levels: int = 0) -> None:
        """`levels` is how many the view shows, if it has peeled some away."""
        name, content = source_of(
            format, self.mode, lambda: peeled(self.scene(), levels), lambda: self.review
        )
        owner = re.findall(r"\w+", " ".join(self._own_names()))
        self._downloads.start(self._asker, "-".join([*owner, name]), content)

    def on_downloaded(self) -> None:
        self._downloads.delivered(self._asker)

    def on_review(self) -> None:
        if isinstance(play := self.mode, PlayMode) and play.over:
            self._enter(replay := ReplayMode(self._replay_state, play.game))
            replay.cursor.node = play.game.end
        if isinstance(self.mode, ReplayMode):
            self.mode.reviewer.start(then=partial(self._reviewed, self.mode.game))

    def on_earlier_games(self) -> None:
        if isinstance(play := self.mode, PlayMode) and play.may_browse:
            latest = next(game for game in reversed(self.context.games) if game is not play.game)
            self._enter(replay := ReplayMode(self._replay_state, latest))
            replay.tab = "games"

    def on_play_on(self) -> None:
        if isinstance(replay := self.mode, ReplayMode) and not (position := replay.cursor.position).outcome():
            setups = [mode.setup for mode in self.modes if isinstance(mode, PlayMode)]
            bot = next((setup.bot for setup in setups if setup.bot), None) or as_player(DEFAULT_LEVEL)
            names = next((setup.names[:1] for setup in setups if setup.bot), self._own_names())
            setup, game = Setup(bot, position.turn, names), Game(position.rules, position.moves)
            setup.seat(game, self.context, earlier=replay.game)
            self.context.games.append(game)
            self._enter(PlayMode(self.context, game, setup))

    def on_first_game(self) -> None:
        """After the course."""
        if isinstance(self.mode, LearnMode):
            setup = Setup(as_player(1), Side.CROSS, (self.mode.progress.name,), coach=True)
            setup.seat(game := Game(), self.context)
            self.context.games.append(game)
            self._enter(PlayMode(self.context, game, setup))

    def on_sign(self, name: str) -> None:
        """The name on a hand-in."""
        if not isinstance(mode := self.mode, LearnMode) or (mode.progress.name and not mode.signed_here):
            return
        if name := self._checked_name(name):
            self.context.drafts.take("sign")
            self._rename(mode, name)
            mode.signed_here, mode.page = True, "hand_in"

    def on_retry(self, side: str) -> None:
        if isinstance(replay := self.mode, ReplayMode) and (
            faults := replay.reviewer.faults(Side.parse(side))
        ):
            self._enter(RetryMode(self.context, replay.game, faults))

    def on_back(self) -> None:
        if len(self.modes) > 1:
            self.context.jobs.cancel_passing()
            if isinstance(left := self.modes.pop(), PlayMode) and left.is_untouched:
                self.context.discard(left.game)

    def _use(self, context: Context, replay_state: ReplayState | None = None) -> None:
        self.context = context
        self._replay_state = replay_state or ReplayState(context)
        self._downloads = Downloads(context.jobs)

    def _reviewed(self, game: Game) -> None:
        if isinstance(replay := self.mode, ReplayMode) and replay.game is game:
            review, is_waiting = replay.reviewer.current(), replay.cursor.position == game.position
            if review and is_waiting and (turn := review.turning_point):
                replay.cursor.on_main(turn.ply)
            replay.live.look_at(replay.cursor.position)

    def _checked_name(self, name: str) -> str:
        if not (name := clipped(" ".join(name.split()), LONGEST_NAME)):
            self.context.tell(self.context.say("home.name.empty"), "warning")
        return name

    def _rename(self, mode: LearnMode, name: str) -> None:
        mode.learner.rename(name)

    def _own_names(self) -> tuple[str, ...]:
        return ()

    def _bar(self) -> list[Block]:
        if not (site := self.context.site):
            return []
        return [blocks.link(self.context.say("link.copy"), f"{site}#{self.mode.link()}")]

    def _screen(self) -> Screen:
        """A passing notice hides a standing one, unless that has buttons which the user needs."""
        screen, passing = self.mode.screen(), self.context.notice
        notice = screen.notice
        if passing:
            notice = joined(passing, notice) if notice and notice.buttons and not passing.buttons else passing
        if problem := next(filter(None, (file.problem for file in self.context.files.values())), ""):
            notice = joined(Notice(problem, "warning"), notice)
        return replace(screen, notice=notice)

    def _keep(self) -> None:
        context = self.context
        for file in context.files.values():
            if isinstance(file, Autosave):
                self._mark_playing()
                on_board = [self.mode.game] if self.mode.games is context.games else []
                file.keep([*context.touched, *on_board], self._record)
            elif file.problem:
                file.dirty = True
        context.touched.clear()

    def _mark_playing(self) -> None:
        playing = [mode.game for mode in self.modes if isinstance(mode, PlayMode)]
        if list(map(id, playing)) != list(map(id, self._playing)):
            for game in self._playing:
                set_tag(game, PLAYING, "")
            for number, game in enumerate(playing):
                set_tag(game, PLAYING, "aside" if number else "now")
            self.context.touched += [*self._playing, *playing]
            self._playing = playing

    def _record(self, game: Game) -> str:
        """The game as text, written once for each change."""
        if not self._recorded or self._recorded[0] != game:
            self._recorded = game.copy(), str(game)
        return self._recorded[1]

    def _enter(self, mode: Mode) -> None:
        self.context.jobs.cancel_passing()
        mode.can_go_back = True
        self.modes.append(mode)
