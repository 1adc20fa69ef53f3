"""One widget's whole state: its modes, its games and what its views have asked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from ..analysis import Review
from ..picture import Scene
from ..players import as_player
from ..records import Game
from ..rules import InvalidMoveError, Side
from ..text import view_labels
from .context import Context, describe
from .downloads import download_work
from .intents import PYTHON, Inbox, Intent, handler_for
from .mode import Mode
from .play.autosave import Autosave
from .play.mode import PlayMode
from .play.setup import Setup
from .replay.mode import ReplayMode
from .replay.retry import RetryMode
from .view.screen import Notice
from .view.snapshot import Download, Look, NoticeState, Snapshot

_UNATTENDED = ("poll", "downloaded")  # the view sends these by itself
_ALWAYS_MEANT = (*_UNATTENDED, "comment", "open", "paste", "search", "export")  # whatever the board shows
_DEFAULT_LEVEL = 3


class Session:
    """Not thread-safe: the host holds one lock around every call."""

    def __init__(self, mode: Mode, autosave: Autosave | None = None) -> None:
        self.context: Context = mode.context
        self.modes = [mode]
        self._autosave = autosave
        self.inbox = Inbox()
        self._download: Download | None = None
        self._recorded: tuple[Game, str] | None = None
        self._shown: tuple[Look, str] | None = None
        self._asker = ""
        self._moment: object = None
        with self.changing(PYTHON):
            pass

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def review(self) -> Review | None:
        replays = (mode for mode in reversed(self.modes) if isinstance(mode, ReplayMode))
        return next((replay.reviewer.with_edits() for replay in replays), None)

    @contextmanager
    def changing(self, author: str) -> Iterator[None]:
        """Wrap every change in this. It lets the mode react, and turns the revision if the board moved."""
        said_before = self.context.notice
        try:
            yield
        finally:
            if self._moment != (self.mode, self.mode.moment()):
                if self.context.notice is said_before:
                    self.context.notice = None
                self.mode.moved()
                self._moment = self.mode, self.mode.moment()
                self.inbox.revise(author)
            if self._autosave:
                self._autosave.keep(self.mode.game, self._record)

    def carry_out(self, intent: Intent) -> None:
        handler = handler_for(intent, [self.mode, *self.mode.parts, self])
        if handler is None:
            return
        if intent.do not in _ALWAYS_MEANT and self.inbox.is_stale(intent):
            self.context.tell(self.context.say("play.stale"))
            return
        said_before = self.context.notice
        if intent.do not in _UNATTENDED:
            self.context.notice = None
        self._asker = intent.view
        try:
            handler()
        except InvalidMoveError:  # no view of ours sends a cell that is none
            self.context.notice = said_before
        except Exception as error:
            self.context.report(error)

    def scene(self) -> Scene:
        return self.mode.screen().board.scene

    def snapshot(self) -> Snapshot:
        """If the state cannot be shown, the last that could be, with the reason; the views stay alive."""
        try:
            look, rescue = self._shown = self._look(), self._record() if self.mode.game.root.children else ""
        except Exception as error:
            if not self._shown:
                raise
            text = self.context.say("play.error", error=describe(error))
            look, rescue = self._shown
            look = look | {"notice": NoticeState(text=text, tone="bad", buttons=())}
        return {
            **look,
            "revision": self.inbox.revision,
            "author": self.inbox.author,
            "acknowledged": dict(self.inbox.acknowledged),
            "lang": self.context.lang,
            "labels": view_labels(self.context.lang),
            "mode": self.mode.name,
            "busy": bool(self.context.jobs),
            "rescue": rescue,
            "download": self._download,
        }

    def close(self) -> None:
        self.context.jobs.cancel_all()
        for mode in self.modes:
            mode.close()

    def on_poll(self) -> None:
        """Every intent is answered with a snapshot, which is all that a poll wants."""

    def on_export(self, format: str) -> None:
        work = download_work(format, self._asker, self.mode, lambda: self.review)
        self.context.jobs.start("export", work, partial(setattr, self, "_download"))

    def on_downloaded(self) -> None:
        self._download = None

    def on_review(self) -> None:
        if isinstance(play := self.mode, PlayMode) and play.over:
            self._enter(ReplayMode(self.context, play.game, play.setup.side if play.setup.bot else None))
        if isinstance(self.mode, ReplayMode):
            self.mode.reviewer.start()

    def on_earlier_games(self) -> None:
        if isinstance(play := self.mode, PlayMode) and play.may_browse:
            self._enter(replay := ReplayMode(self.context, self.context.games[-2]))
            replay.tab = "games"

    def on_play_on(self) -> None:
        if isinstance(replay := self.mode, ReplayMode) and not replay.position.outcome():
            earlier = (mode.setup.bot for mode in self.modes if isinstance(mode, PlayMode))
            bot = next(filter(None, earlier), None) or as_player(_DEFAULT_LEVEL)
            game = Game(replay.game.rules, replay.position.moves)
            self._enter(PlayMode(self.context, game, Setup(bot, replay.position.turn)))

    def on_retry(self, side: str) -> None:
        if isinstance(replay := self.mode, ReplayMode) and (
            faults := replay.reviewer.faults(Side.parse(side))
        ):
            self._enter(RetryMode(self.context, replay.game, faults))

    def on_back(self) -> None:
        if len(self.modes) > 1:
            self.context.jobs.cancel_all()
            left = self.modes.pop()
            if isinstance(left, PlayMode) and tuple(left.game.moves) == left.opening:
                self.context.discard(left.game)

    def _look(self) -> Look:
        screen = self.mode.screen()
        notice = self.context.notice or screen.notice
        if self._autosave and (problem := self._autosave.problem):
            notice = notice or Notice("")
            notice = replace(notice, text=f"{problem}\n{notice.text}".strip(), tone="warning")
        return screen.look(notice)

    def _record(self) -> str:
        """The game as text, written once for each change."""
        if not self._recorded or self._recorded[0] != self.mode.game:
            self._recorded = self.mode.game.copy(), str(self.mode.game)
        return self._recorded[1]

    def _enter(self, mode: Mode) -> None:
        self.context.jobs.cancel_all()
        mode.can_go_back = True
        self.modes.append(mode)
