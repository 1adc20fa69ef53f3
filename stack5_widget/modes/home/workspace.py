"""One learner's folder, opened: the profile, games, progress, class work, reviews and bin."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from ...records import Game
from ...records.facts import seating_of
from ...records.identity import continues
from ...rules import Position
from ...rules.outcome import UNFINISHED
from ...storage.json_data import Facts
from ...teaching import Progress
from ...text.errors import UserError
from ..classroom.class_store import ClassStore, FolderStore
from ..context import Context
from ..learn.learner import Learner
from ..play.autosave import SharedGames, is_blank
from ..replay.state import ReplayState
from ..view.links import Link
from ..view.screen import Notice, joined
from .archive import LearnerArchive, ReviewFiles
from .bin import Bin
from .linked_games import catch_up, left_at, node_at
from .profile import FILE_NAME, PROGRESS_FILE, ProfileFile


class LearnerWorkspace:
    """A learner's files, with the `context` that keeps them saved.

    Opening a sound folder writes nothing. The language is `lang`, else the learner's, else `usual_lang`.
    `earlier` are the games as this board had them before, if the folder is being read again.
    """

    def __init__(self, folder: Path, lang: str | None, usual_lang: str, earlier: Iterable[Game] = ()) -> None:
        self.folder = folder
        self.context = context = Context(usual_lang)
        context.is_personal = True
        context.games = list(earlier)
        self.profile_file = ProfileFile(context, folder)
        self.profile = self.profile_file.profile
        context.lang = lang or self.profile.lang or self.profile.links_lang or usual_lang
        if self.profile.is_damaged:
            context.tell(context.say("home.damaged.profile", file=FILE_NAME), "warning")
        self._open_archive()  # first, so that a thing is in the bin before it leaves its file
        self.learner = Learner(context, None, self.profile.name)
        self._open_first_sound("games.s5", self._open_games)
        self._open_first_sound(PROGRESS_FILE, self.learner.keep_at_home)
        self.folder_store = FolderStore(context, folder)
        context.files["class"] = self.folder_store
        self.class_store = ClassStore(self.folder_store)
        self.class_store.keep_deleted = self.bin.keep_files
        context.files["profile"] = self.profile_file  # last, since it names games that must be there

    @property
    def games(self) -> list[Game]:
        """The learner's games, without any in which nobody has done anything."""
        return [game for game in self.context.games if not is_blank(game)]

    @property
    def is_outdated(self) -> bool:
        """Whether another board has written here, and this one has nothing unsaved."""
        files = self.context.files.values()
        return any(file.has_news for file in files) and not any(file.dirty or file.problem for file in files)

    @property
    def is_unused(self) -> bool:
        """Whether the learner has no name and has done nothing. An unreadable file counts as work."""
        stored = {file.name for file in self.folder.glob("*")} - {FILE_NAME}
        has_built = "moves=" in self.profile.link("editor")
        has_worked = self.games or self.learner.progress.attempts or has_built
        return not (stored or self.profile.name or self.profile.is_damaged or has_worked)

    @property
    def title(self) -> str:
        """The learner's name, or what stands in for a missing one."""
        return self.profile.name or self.context.say("home.nameless")

    def inventory(self) -> list[str]:
        """What the learner has, in a few words each."""
        store = self.folder_store
        return inventory(self.context, self.games, self.learner.progress, store.names(""), store.facts())

    def rename(self, name: str) -> None:
        """Change the name in the profile and in the progress."""
        self.profile_file.note({"name": name})
        self.learner.rename(name)

    def last_link(self, place: str) -> Link | None:
        """The link to what a place showed last. None if there is none, or it is damaged."""
        text = self.profile.link(place)
        try:
            return Link.parse(text) if text else None
        except UserError:
            return None

    def game_in_progress(self) -> Game | None:
        """The game that the learner was at last, or if that is gone the latest begun. None if it is over."""
        link = self.last_link("play")
        try:
            game = left_at(self.context.games, link) if link else None
        except UserError:
            game = None
        begun = (each for each in reversed(self.context.games) if seating_of(each) and each.moves)
        game = game or next(begun, None)
        return game if game and game.result == UNFINISHED else None

    def has_deleted(self, position: Position) -> bool:
        """Whether a game in the bin has the position's moves."""
        return bool(position.moves) and any(node_at(game, position) for game in self.archive.deleted())

    def close(self) -> None:
        """Cancel the learner's jobs, and let go of the files."""
        self.context.jobs.cancel_all()
        for file in self.context.files.values():
            file.close()

    def _open_archive(self) -> None:
        context = self.context
        store = FolderStore(context, self.folder)
        reviews = ReviewFiles(context, self.folder)
        context.files["archive"] = store
        context.files["reviews"] = reviews
        self.bin = Bin(store)
        self.archive = LearnerArchive(self.bin, reviews, store)
        self.replay_state = ReplayState(context, self.archive)

    def _open_games(self, path: Path) -> None:
        games = SharedGames(self.context, path)
        self.context.files["games"] = games
        said_before = self.context.notice
        games.tell_warnings()
        if self.context.notice is not said_before:
            self._mend_last_game()

    def _mend_last_game(self) -> None:
        """Give the last game the moves that a cut file has lost, if the profile's link still has them."""
        link = self.last_link("play")
        with suppress(UserError):
            game = left_at(self.context.games, link) if link else None
            if link and game is not None:
                position = link.position()
                linked = Game(position.rules, position.moves)
                if continues(linked, game) and not self.has_deleted(position):
                    catch_up(game, linked)
                    self.context.touched.append(game)

    def _open_first_sound(self, name: str, open_file: Callable[[Path], None]) -> None:
        """Open the file `name`. If it cannot be read, leave it as it is and go on in NAME-2, and so on."""
        first = self.folder / name
        context = self.context
        for number in count(1):
            path = first.with_stem(f"{first.stem}-{number}") if number > 1 else first
            try:
                return open_file(path)
            except (ValueError, OSError) as error:
                if not path.exists():
                    raise
                if not first.with_stem(f"{first.stem}-{number + 1}").exists():  # else it has been said
                    text = context.say("home.damaged", file=path.name, error=context.explain(error))
                    context.notice = joined(context.notice, Notice(text, "warning"))


def inventory(
    context: Context, games: Sequence[Game], progress: Progress | None, files: Iterable[str], facts: Facts
) -> list[str]:
    """A few words for each kind of thing that a learner has. `files` and `facts` are those of a class."""
    say = context.say
    solved = len({each.exercise for each in progress.attempts if each.solved}) if progress else 0
    kinds = Counter(name.partition("-")[0] for name in files)
    things = [
        (games, say("home.count.games", count=len(games))),
        (solved, say("home.count.solved", count=solved)),
        (kinds["homework"], say("home.count.homework", count=kinds["homework"])),
        (facts.get("roster"), say("home.count.roster")),
        (kinds["set"], say("home.count.set", count=kinds["set"])),
        (facts.get("tasks"), say("home.count.draft")),
        (kinds["hand"], say("home.count.hand_ins", count=kinds["hand"])),
    ]
    return [words for there, words in things if there]
