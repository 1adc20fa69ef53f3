"""One board's whole state: its modes, its games and what its views have asked for."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..analysis import Review
from ..picture import Scene
from ..players import as_player
from ..records import Game
from ..rules import InvalidMoveError, Side
from ..text import clipped, labels
from .claims import Claims
from .context import Context
from .downloads import Downloads, download_for
from .intents import COMPUTER, PYTHON, Author, Inbox, Intent, handler_for
from .jobs import Change
from .keeper import Keeper
from .kept_file import KeptFile
from .learn.learner import LONGEST_NAME
from .learn.mode import LearnMode
from .mode import Mode
from .overlay import Overlay
from .play.autosave import KeptGames, SharedGames, is_blank
from .play.mode import PlayMode
from .play.setup import Setup
from .replay.mode import ReplayMode
from .replay.state import ReplayState
from .taken_over import TakenOverMode
from .view import blocks
from .view.cursor import abridged
from .view.frame import bare
from .view.opponents import DEFAULT_LEVEL
from .view.screen import Notice, Screen, joined, peeled
from .view.snapshot import Block, NoticeState, ScreenState, Snapshot
from .watch import WatchMode

# Kinds of intent.
_AUTOMATIC = ("poll", "downloaded", "draft")  # the view sends these by itself
_TYPED = ("comment", "tag", "add_tag", "paste", "search", "set", "sign", "opponent")
_NEVER_STALE = (*_AUTOMATIC, *_TYPED, "open", "export")  # they mean the same whatever the board shows


class Session:
    """A stack of modes with one inbox. The last mode is on show, and Back leads down through the others.

    Its own `on_x` methods take the intents that lead from one mode to another, or belong to none.
    It is not thread-safe: the host holds its lock around every change.
    """

    def __init__(self, *modes: Mode) -> None:
        first = modes[0]
        self.inbox = Inbox()
        self.overlay = Overlay()
        self.modes = [first]
        self.context = first.context
        self._use(first.context, first.replay_state if isinstance(first, ReplayMode) else None)
        self._claims = Claims()  # on games in a file that other boards share
        self._last_record: tuple[Game, str] | None = None  # a copy of a game, and its text
        self._last_shown: tuple[ScreenState, str] | None = None  # a screen, and the record that went with it
        self._asker = PYTHON  # of the latest intent
        self._state_key: object = None
        with self.changing(PYTHON):
            for mode in modes[1:]:
                self._enter(mode)
            greeting = self.context.notice
        self.context.notice = greeting  # the first revision has cleared it

    @property
    def mode(self) -> Mode:
        """The mode on show."""
        return self.modes[-1]

    @property
    def review(self) -> Review | None:
        """The review in the topmost replay, with a copy of its game."""
        replays = (mode for mode in reversed(self.modes) if isinstance(mode, ReplayMode))
        review = next((replay.reviewer.current() for replay in replays), None)
        return review and replace(review, game=review.game.copy())

    @property
    def games(self) -> list[Game]:
        """The board's own games, without those of a collection that it lists."""
        return self.mode.games

    @property
    def files(self) -> list[KeptFile]:
        """The files that the host must keep saved."""
        return list(self.context.files.values())

    @property
    def keepers(self) -> list[Keeper]:
        """All that the host must flush after a change."""
        return [self._claims, *self.files]

    @property
    def problem(self) -> str:
        """Why some of what was done at this board is not saved, or ''."""
        of_other_learners = set(self.files) - set(self.context.files.values())
        problems = (keeper.problem for keeper in self.keepers if keeper not in of_other_learners)
        return next(filter(None, problems), "")

    @property
    def is_taken_over(self) -> bool:
        """Whether a newer board has this one's game, and this one has yet to stop."""
        claims = (claim for keeper in self.keepers for claim in keeper.claims)
        return not isinstance(self.mode, TakenOverMode) and any(claim.is_lost for claim in claims)

    @property
    def is_busy(self) -> bool:
        """Whether a job is running or an intent is waiting."""
        return bool(self.context.jobs or self.inbox.waiting)

    @property
    def job_author(self) -> Author:
        """Whose change a job's result is: the computer's, unless the job finishes somebody's intent."""
        return self._asker if self.mode.is_deciding else COMPUTER

    @contextmanager
    def changing(self, author: Author) -> Iterator[None]:
        """Wrap a change: let the mode react, begin a revision if the board moved, and note what to save.

        Meanwhile `context.sender` says whose change it is. A board that has been taken over stops first.
        """
        said_before = self.context.notice
        self.context.sender = author.sender
        try:
            if self.is_taken_over:
                self._stop()
            yield
        finally:
            self.context.sender = None
            if self._state_key != (self.mode, self.mode.state_key()):
                if self.context.notice is said_before:
                    self.context.notice = None
                self.mode.position_changed()
                self._state_key = self.mode, self.mode.state_key()
                self.inbox.revise(author)
            self.mode.look_up()
            self.overlay.follow(self.mode.position, self.context)
            self._note_unsaved()
            self._claim_games()

    def wake(self) -> None:
        """Let a board that was taken over go on, if the newer board has gone and has changed nothing."""

    def next_intent(self) -> Intent | None:
        """Take the oldest waiting intent, unless the one before it is still being decided."""
        if self.inbox.waiting and not self.mode.is_deciding:
            return self.inbox.waiting.popleft()
        return None

    def carry_out(self, intent: Intent) -> None:
        """Call the intent's handler, if it has one and is not stale. An error is shown on the board."""
        self.context.audience.hear_view()
        if intent.do not in _AUTOMATIC:
            self.wake()
        handler = handler_for(intent, [self.mode, *self.mode.parts, self.context.drafts, self])
        if handler is None:
            return
        if self._is_stale(intent):
            self.context.tell(self.context.say("play.stale"))
            return
        said_before = self.context.notice
        if intent.do not in (*_AUTOMATIC, "export"):  # a notice's marks are part of the exported picture
            self.context.notice = None
        self._asker = intent.author
        try:
            handler()
        except InvalidMoveError:  # no view of ours sends a cell that is none
            self.context.notice = said_before
        except Exception as error:
            self.context.report(error)

    def make(self, change: Change) -> None:
        """Call `change`, and show on the board what goes wrong in it."""
        try:
            change()
        except Exception as error:
            self.context.report(error)

    def scene(self) -> Scene:
        """The board as it is drawn now."""
        scene = self.screen().scene
        return replace(scene, heat=self.overlay.values) if self.overlay.is_for(self.mode.position) else scene

    def screen(self) -> Screen:
        """The mode's screen, with the passing notice, and any failure to save or of the overlay.

        A passing notice hides the screen's standing one, unless that has buttons which the user needs.
        """
        screen = self.mode.screen()
        notice = screen.notice
        passing = self.context.notice
        if passing:
            notice = joined(passing, notice) if notice and notice.buttons and not passing.buttons else passing
        notice = joined(self.overlay.notice(self.context), notice)
        if self.problem:
            notice = joined(Notice(self.problem, "warning"), notice)
        screen = replace(screen, notice=notice)
        return screen if self.context.frame.panel else bare(screen, is_steered=self.inbox.is_pythons)

    def snapshot(self, sender: str) -> Snapshot:
        """All that the views of `sender` need. It has no other sender's view ids or downloads."""
        screen, record = self._shown()
        return {
            **screen,
            "revision": self.inbox.revision,
            "author": self.inbox.author_for(sender),
            "acknowledged": self.inbox.acknowledged(sender),
            "lang": self.context.lang,
            "labels": labels(self.context.lang, "view"),
            "mode": self.mode.name,
            "bar": self._bar(),
            "busy": self.is_busy,
            "rescue": record,
            "download": self._downloads.offered(sender, first=self._asker),
            "bare": not self.context.frame.panel,
            "size": self.context.frame.size,
            "heat": self.overlay.state(self.mode.position, self.context.lang),
            "hand": None,
        }

    def turn_to(self, game: Game) -> None:
        """Show one of the listed games: in the mode that plays it, if there is one, or else in a replay."""
        playing = [mode for mode in self.modes if mode.game is game and not isinstance(mode, ReplayMode)]
        if playing:
            while self.mode is not playing[0]:
                self.on_back()
        elif isinstance(self.mode, ReplayMode):
            self.mode.show(game)
        else:
            self._enter(ReplayMode(self._replay_state, game))

    def close(self) -> None:
        """Drop the waiting intents, close the modes and cancel all jobs."""
        self.inbox.waiting.clear()
        for mode in self.modes:
            mode.close()
        self.context.jobs.cancel_all()

    def on_poll(self) -> None:
        """Do nothing. Every intent is answered with a snapshot, which is all that a poll wants."""

    def on_export(self, format: str, levels: int = 0) -> None:
        """Start making a download. `levels` is how many the view shows, if it has peeled some away."""
        name, content = download_for(
            format, self.mode, lambda: peeled(self.scene(), levels), lambda: self.review
        )
        owner = re.findall(r"\w+", " ".join(self._own_names()))
        self._downloads.start(self._asker, "-".join([*owner, name]), content)

    def on_downloaded(self) -> None:
        """Stop offering the download that the view has saved."""
        self._downloads.delivered(self._asker)

    def on_review(self) -> None:
        """Review the game in a replay, opening one first if the game has just been played."""
        play = self.mode
        if isinstance(play, PlayMode | WatchMode) and play.over:
            replay = ReplayMode(self._replay_state, play.game)
            self._enter(replay)
            replay.cursor.node = play.game.end
        if isinstance(self.mode, ReplayMode):
            self.mode.start_review()

    def on_earlier_games(self) -> None:
        """Go from play to the list of the games before this one."""
        play = self.mode
        if isinstance(play, PlayMode) and play.may_browse:
            latest = next(game for game in reversed(self.context.games) if game is not play.game)
            replay = ReplayMode(self._replay_state, latest)
            self._enter(replay)
            replay.tab = "games"

    def on_play_on(self, level: str = "") -> None:
        """Start a game from the replay's position.

        `level` is one of the `opponent_choices`. Without it, the opponent is the computer that was played
        before, if any.
        """
        replay = self.mode
        if not isinstance(replay, ReplayMode):
            return
        position = replay.cursor.position
        if position.outcome():
            return
        setups = (mode.setup for mode in self.modes if isinstance(mode, PlayMode))
        earlier = next((setup for setup in setups if setup.bot), None)
        if earlier:
            setup = Setup(earlier.bot, position.turn, earlier.names[:1])
        else:
            setup = Setup(as_player(DEFAULT_LEVEL), position.turn, self._own_names())
        if level:
            setup.choose(level)
        game = Game(position.rules, position.moves)
        setup.seat(game, self.context, earlier=replay.game)
        self._play(game, setup)

    def on_first_game(self) -> None:
        """Go from the course to a game against level 1, with the coach."""
        if isinstance(self.mode, LearnMode):
            setup = Setup(as_player(1), Side.CROSS, (self.mode.progress.name,), coach=True)
            game = Game()
            setup.seat(game, self.context)
            self._play(game, setup)

    def on_sign(self, name: str) -> None:
        """Put a name on a hand-in. A name that was not typed here cannot be changed."""
        mode = self.mode
        if not isinstance(mode, LearnMode) or (mode.progress.name and not mode.signed_here):
            return
        name = self._checked_name(name)
        if name:
            self.context.drafts.take("sign")
            self._rename(mode, name)
            mode.signed_here = True
            mode.page = "hand_in"

    def on_retry(self, side: str) -> None:
        """Let the user try again the moves of `side` that the review has faulted."""
        replay = self.mode
        if isinstance(replay, ReplayMode):
            retry = replay.retry_of(Side.parse(side))
            if retry:
                self._enter(retry)

    def on_back(self) -> None:
        """Return to the mode below. A game in which nothing has happened is dropped."""
        if len(self.modes) > 1:
            self.context.jobs.cancel_passing()
            left = self.modes.pop()
            if isinstance(left, PlayMode) and left.is_untouched:
                self.context.discard(left.game)

    def _use(self, context: Context, replay_state: ReplayState | None = None) -> None:
        """Work in `context` from now on. A home changes it with the learner, in the middle of an intent."""
        sender = self.context.sender
        self.context.sender = None
        context.audience = self.context.audience
        context.frame = self.context.frame
        self.context = context
        context.sender = sender
        self._replay_state = replay_state or ReplayState(context)
        self._downloads = Downloads(context.jobs)

    def _is_stale(self, intent: Intent) -> bool:
        """Whether the board has changed so that the intent may no longer mean what its user meant."""
        return intent.do not in _NEVER_STALE and self.inbox.is_stale(intent)

    def _stop(self) -> None:
        """Stop all modes, since a newer board has the game."""
        self.modes = [TakenOverMode(self.modes)]

    def _claim_games(self) -> None:
        """Be the live board of the running games that this one plays in a shared file."""
        file = self.context.files.get("games")
        running = (mode.game for mode in self.modes if isinstance(mode, PlayMode) and not mode.over)
        if isinstance(file, SharedGames):
            self._claims.hold(file.note_for(game) for game in running if not is_blank(game))
        else:
            self._claims.hold([])

    def _enter(self, mode: Mode) -> None:
        """Put `mode` on show, above the present one."""
        self.context.jobs.cancel_passing()
        mode.can_go_back = True
        self.modes.append(mode)

    def _play(self, game: Game, setup: Setup) -> None:
        self.context.games.append(game)
        self._enter(PlayMode(self.context, game, setup))

    def _checked_name(self, name: str) -> str:
        """A typed name, tidied. If it will not do, the board says why, and this gives ''."""
        name = clipped(" ".join(name.split()), LONGEST_NAME)
        if not name:
            self.context.tell(self.context.say("home.name.empty"), "warning")
        return name

    def _rename(self, mode: LearnMode, name: str) -> None:
        mode.learner.rename(name)

    def _own_names(self) -> tuple[str, ...]:
        """The name of whoever sits at the board, if the session knows one."""
        return ()

    def _bar(self) -> list[Block]:
        """The row above the board: a link to this place, if there is a page to link to."""
        site = self.context.site
        if not site:
            return []
        return [blocks.link(self.context.say("link.copy"), f"{site}#{self.mode.link()}")]

    def _shown(self) -> tuple[ScreenState, str]:
        """The screen and the game's record. If these fail, the last that worked, so that views stay alive."""
        try:
            game = self.mode.game
            record = self._record(abridged(game)) if game.root.children else ""
            self._last_shown = self.screen().state(), record
            return self._last_shown
        except Exception as error:
            if not self._last_shown:
                raise
            text = self.context.say("play.error", error=self.context.explain(error))
            screen, record = self._last_shown
            return screen | {"notice": NoticeState(text=text, tone="bad", buttons=())}, record

    def _note_unsaved(self) -> None:
        """Tell the files what may have changed, and have those that failed tried again."""
        context = self.context
        for file in context.files.values():
            if isinstance(file, KeptGames):
                on_board = [self.mode.game] if self.mode.games is context.games else []
                file.keep([*context.touched, *on_board], self._record)
            elif file.problem:
                file.dirty = True
        context.touched.clear()

    def _record(self, game: Game) -> str:
        """The game as text, written once for each change."""
        if not self._last_record or self._last_record[0] != game:
            self._last_record = game.copy(), str(game)
        return self._last_record[1]
