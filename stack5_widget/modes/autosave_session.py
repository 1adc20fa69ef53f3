"""The session of a board that plays with an autosave file."""

from dataclasses import replace

from ..collection.versions import take_in
from ..records import Game
from ..records.facts import PLAYING, set_tag
from ..records.identity import continues, game_id, give_new_id
from .context import Context
from .play.autosave import Autosave
from .play.mode import PlayMode
from .play.setup import Setup, games_in_progress
from .session import Session
from .taken_over import TakenOverMode


class AutosaveSession(Session):
    """Plays the games of a file that has one live board, and takes the file back from a newer one."""

    def __init__(self, file: Autosave, setup: Setup, *modes: PlayMode) -> None:
        """`setup` is what the user asked for, to which a saved game's own settings are added."""
        self._file = file
        self._setup = replace(setup)
        self._marked_playing: list[Game] = []
        super().__init__(*modes)

    def wake(self) -> None:
        stopped = self.mode
        if isinstance(stopped, TakenOverMode) and self._file.take_back():
            self.modes = stopped.modes

    def on_go_on_here(self) -> None:
        """Take the file over again, and go on from what it holds now."""
        context = self.context
        if isinstance(self.mode, PlayMode):  # it has woken, since the file was as it had left it
            self.mode.on_start_clock()
        if not isinstance(self.mode, TakenOverMode):
            return
        unsaved = [game.copy() for game in context.games] if self._file.problem else []
        earlier_file = self._file
        self._file = Autosave(context, earlier_file.path)
        earlier_file.close()
        modes = resumed_modes(context, self._file, self._setup) or [self._new_game()]
        self._use(context)
        self.modes = [modes[0]]
        for mode in modes[1:]:
            self._enter(mode)
        self._note_unsaved()  # as the file has them, so that only what follows is written
        for game in unsaved:
            self._rescue(game)

    def _rescue(self, unsaved: Game) -> None:
        """Keep what the file lacks of a game: its notes, or all of it if it has moves of its own."""
        context = self.context
        set_tag(unsaved, PLAYING, "")
        id = game_id(unsaved.tags)
        same = next((game for game in context.games if id and game_id(game.tags) == id), None)
        if same is not None and continues(same, unsaved):
            before = same.copy()
            take_in(same, unsaved)
            if same != before:
                context.touched.append(same)
        elif not any(continues(game, unsaved) for game in context.games):
            give_new_id(unsaved)
            context.games.append(unsaved)

    def _new_game(self) -> PlayMode:
        game = Game(self.mode.game.rules)
        setup = replace(self._setup)
        setup.seat(game, self.context)
        self.context.games.append(game)
        return PlayMode(self.context, game, setup)

    def _stop(self) -> None:
        self.modes = [TakenOverMode(self.modes, self.context.say("play.autosave.off"))]

    def _note_unsaved(self) -> None:
        if not isinstance(self.mode, TakenOverMode):
            self._mark_playing()
        super()._note_unsaved()

    def _mark_playing(self) -> None:
        """Tag the games that are being played, so that a later board on the same file can resume them."""
        playing = [mode.game for mode in self.modes if isinstance(mode, PlayMode)]
        if list(map(id, playing)) != list(map(id, self._marked_playing)):
            for game in self._marked_playing:
                set_tag(game, PLAYING, "")
            for number, game in enumerate(playing):
                set_tag(game, PLAYING, "aside" if number else "now")
            self.context.touched += [*self._marked_playing, *playing]
            self._marked_playing = playing


def resumed_modes(context: Context, file: Autosave, setup: Setup) -> list[PlayMode]:
    """Keep the board's games in `file`, and give a mode for each game that is in progress there."""
    context.files["games"] = file
    file.tell_warnings()
    modes = []
    for game in games_in_progress(context.games):
        own = replace(setup)
        own.resume(game, context)
        modes.append(PlayMode(context, game, own))
    return modes
