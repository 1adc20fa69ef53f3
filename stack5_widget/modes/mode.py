"""What every mode does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ..records import Game
from ..rules import MoveLike
from ..teaching import Progress
from .context import Context
from .view.blocks import Data, button
from .view.screen import Screen


class Mode(ABC):
    """A method `on_x` of a mode, or of one of its `parts`, takes the intent `x`.

    An intent with other arguments than the method's is ignored.
    """

    name: str
    game: Game
    parts: Sequence[object] = ()
    progress: Progress | None = None

    def __init__(self, context: Context) -> None:
        self.context = context
        self.say = context.say
        self.can_go_back = False

    @abstractmethod
    def moment(self) -> object:
        """Compares unequal whenever a click on the board would mean something else."""

    @abstractmethod
    def moved(self) -> None:
        """Called at the start, after each change of `moment`, and on coming back from another mode."""

    @abstractmethod
    def screen(self) -> Screen: ...

    def push(self, *moves: MoveLike) -> None:
        self.game.push(*moves)

    def back_button(self) -> Data | None:
        return button(self.say("play.back"), "back") if self.can_go_back else None
