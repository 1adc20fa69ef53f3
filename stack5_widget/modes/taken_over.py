"""What a board shows once its game is open on another."""

from collections.abc import Iterator, Sequence

from ..rules import MoveLike
from ..text.errors import UserError
from .jobs import Change
from .mode import Mode
from .play.mode import PlayMode
from .play.screen import players_block
from .view import blocks
from .view.blocks import action, button
from .view.links import Link
from .view.screen import Board, Notice, Screen


class TakenOverMode(Mode):
    """Stands in for all of a board's `modes`, which are stopped. It changes nothing.

    Its button sends `go_on_here`, which the session takes.
    """

    def __init__(self, modes: Sequence[Mode], remark: str = "") -> None:
        """`remark` is added to the notice."""
        super().__init__(modes[-1].context)
        self.modes = list(modes)
        self.name = modes[-1].name
        self.game = modes[-1].game
        self._remark = remark
        for mode in modes:
            mode.pause()
        self.context.jobs.cancel_passing()

    def state_key(self) -> object:
        return None

    def position_changed(self) -> None:
        """Nothing here follows the board."""

    def screen(self) -> Screen:
        say = self.say
        go_on = button(say("play.taken_over.go_on"), "go_on_here", primary=True)
        save = button(say("play.save"), action("export", format="all.s5"), hint=say("play.save.hint"))
        position = self.game.position
        stopped = self.modes[-1]
        players = [players_block(stopped, position)] if isinstance(stopped, PlayMode) else []
        return Screen(
            say("play.taken_over.title"),
            Board(position.diagram(), first_symbol=position.turn),
            [*players, blocks.buttons("around", save, look="quiet")],
            notice=Notice(f"{say('play.taken_over')} {self._remark}".strip(), "warning", [go_on]),
            announcement=say("play.taken_over"),
        )

    def pushing(self, *moves: MoveLike) -> Iterator[Change]:
        raise UserError("play.taken_over.refusal")

    def link(self) -> Link:
        return self.modes[-1].link()

    def own_link(self) -> Link:
        return self.modes[-1].own_link()

    def close(self) -> None:
        for mode in self.modes:
            mode.close()
