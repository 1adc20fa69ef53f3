"""The base class of every mode: what a board does with intents, and what it shows."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from ..collection.saving import lent_from
from ..picture import Scene
from ..records import Game
from ..records.places import stand_in_for
from ..rules import MoveLike, Position
from ..teaching import Progress
from .context import Context
from .jobs import Change
from .view.blocks import button
from .view.links import Link
from .view.screen import Screen
from .view.snapshot import Button


class Mode(ABC):
    """One thing that a board can do, such as playing or replaying a game.

    A method `on_x` of a mode, or of one of its `parts`, takes the intent `x`.
    An intent with other arguments than the method's is ignored.
    """

    name: str
    game: Game
    parts: Sequence[object] = ()
    progress: Progress | None = None
    leads_to: Link | None = None  # set by an intent that ends here, and goes on there

    def __init__(self, context: Context) -> None:
        self.context = context
        self.say = context.say
        self.can_go_back = False

    @abstractmethod
    def state_key(self) -> object:
        """A value that compares unequal whenever a click on the board would mean something else."""

    @abstractmethod
    def position_changed(self) -> None:
        """React at the start, after each change of `state_key`, and on coming back from another mode."""

    @abstractmethod
    def screen(self) -> Screen:
        """What the board shows now."""

    @property
    def position(self) -> Position:
        """The position on show."""
        return self.game.position

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        """The changes that moves from Python make. They are worked out without the lock."""
        yield lambda: self.game.push(*moves)

    @property
    def is_deciding(self) -> bool:
        """Whether the last intent is still being carried out, so that later ones must wait."""
        return False

    @property
    def games(self) -> list[Game]:
        """The games that the board offers and saves."""
        return self.context.games

    def link(self) -> Link:
        """The link that shows this board on the page."""
        return Link.to_game("view", self.game, ply=len(self.game))

    def own_link(self) -> Link:
        """The link that brings the board's own user back here."""
        return self.link()

    def scenes(self) -> list[Scene]:
        """The line on the board from its start, for an animation."""
        return self.game._scenes()

    def to_write(self, games: list[Game]) -> list[Game]:
        """The games, ready to be written without the lock: the one on the board is copied, as it may change.

        A collection's game is not, since only that very game can be saved back into its file.
        """
        return [stand_in_for(game) if game is self.game and not lent_from(game) else game for game in games]

    def file(self, format: str) -> tuple[str, bytes] | None:
        """The name and content of a download that only this mode offers."""
        return None

    def still(self) -> str:
        """HTML for where no widget can be shown, if a picture of the board will not do."""
        return ""

    def look_up(self) -> None:  # noqa: B027
        """Bring what the screen shows of many games up to date. It is called after every change."""

    def catch_up(self, on_purpose: bool) -> None:  # noqa: B027
        """Take in what a program may have changed unseen. `on_purpose` says that it asked to save."""

    def pause(self) -> None:  # noqa: B027
        """Stop whatever would go on by itself, and change nothing."""

    def close(self) -> None:  # noqa: B027
        """Release what the mode holds, since the board is gone."""

    def back_button(self) -> Button | None:
        """The button that leads to the mode before, if there is one."""
        return button(self.say("play.back"), "back") if self.can_go_back else None
