"""What every mode does."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence

from ..collection.saving import lent_from
from ..picture import Scene
from ..records import Game
from ..rules import MoveLike
from ..teaching import Progress
from .context import Context
from .jobs import Change
from .view.blocks import button
from .view.links import Link, agreed_result
from .view.screen import Screen
from .view.snapshot import Button


class Mode(ABC):
    """A method `on_x` of a mode, or of one of its `parts`, takes the intent `x`.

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
        """Compares unequal whenever a click on the board would mean something else."""

    @abstractmethod
    def position_changed(self) -> None:
        """Called at the start, after each change of `moment`, and on coming back from another mode."""

    @abstractmethod
    def screen(self) -> Screen: ...

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        """The changes that moves from Python make. They are worked out without the lock."""
        yield lambda: self.game.push(*moves)

    @property
    def is_deciding(self) -> bool:
        """Whether the last intent is still being carried out, so that later ones must wait."""
        return False

    @property
    def games(self) -> list[Game]:
        return self.context.games

    def link(self) -> Link:
        """What shows this board on the page."""
        return Link.to("view", self.game.position, ply=len(self.game), result=agreed_result(self.game))

    def own_link(self) -> Link:
        """What brings its own user back here."""
        return self.link()

    def scenes(self) -> list[Scene]:
        """The line on the board from its start, for an animation."""
        return self.game._scenes()

    def to_write(self, games: list[Game]) -> list[Game]:
        """The games, with a copy of the one that may change meanwhile, unless it must know its collection."""
        return [game.copy() if game is self.game and not lent_from(game) else game for game in games]

    def file(self, format: str) -> tuple[str, bytes] | None:
        """The name and content of a download that only this mode offers."""
        return None

    def still(self) -> str:
        """HTML for where no widget can be shown, if a picture of the board will not do."""
        return ""

    def look_up(self) -> None:  # noqa: B027
        """Called after every change, for what the screen shows of many games."""

    def catch_up(self, on_purpose: bool) -> None:  # noqa: B027
        """Called when a program may have changed something unseen, or saves `on_purpose`."""

    def close(self) -> None:  # noqa: B027
        """Called when the board is gone."""

    def back_button(self) -> Button | None:
        return button(self.say("play.back"), "back") if self.can_go_back else None
