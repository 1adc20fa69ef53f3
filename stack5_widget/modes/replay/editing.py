"""Changing a game's moves. Whatever is only tried out stays on the cursor's trail."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ...records import Game, Node
from ...records.edits import carry_over
from ...records.identity import ID_TAG, give_new_id, keeps_all_of
from ...rules.outcome import UNFINISHED
from ..view.blocks import action, button
from ..view.cursor import Cursor, way_to
from ..view.screen import Notice
from .history import DELETION
from .state import ReplayState


class MoveEditor:
    """Takes the intents that add, delete, promote and replace moves."""

    def __init__(self, replay_state: ReplayState, cursor: Cursor) -> None:
        self._replay_state = replay_state
        self._context = replay_state.context
        self._cursor = cursor

    def on_keep(self, sure: bool = False) -> None:
        """Write the tiles that were tried out into the game. Past its result, ask first unless `sure`."""
        cursor = self._cursor
        game = cursor.game
        say = self._context.say
        node = cursor.node
        line = cursor.to_keep
        shown_ply = cursor.position.ply
        moves = line
        # Follow the moves that the game has already.
        while moves and (known := [child for child in node.children if child.move == moves[0]]):
            node = known[0]
            moves = moves[1:]
        if moves and not game.root.children:
            self._replay_state.results_ahead[game.root] = game.result
        is_past_the_result = node is game.end and game.result not in (UNFINISHED, self._result_ahead)
        if moves and is_past_the_result and not sure:
            choices = [
                button(say("replay.reopen"), action("keep", sure=True)),
                button(say("play.cancel"), "drop"),
            ]
            self._context.tell(say("replay.reopen.ask", result=game.result), "warning", choices)
            return
        cursor.node = node
        if moves:
            with self._editing():
                for move in moves:
                    cursor.node = cursor.node.add(move)
        laid = node.children[-1] if moves else node
        if laid.parent and laid is not laid.parent.children[0]:
            self._replay_state.fork = laid
        cursor.node = way_to(cursor.node)[shown_ply]

    def on_drop(self) -> None:
        """Forget the tiles that were tried out."""
        if self._cursor.trail:
            self._cursor.drop()

    def on_promote(self) -> None:
        """Make the way to the move on show the main line."""
        if not self._cursor.on_main_line:
            with self._editing():
                self._cursor.node.promote()

    def on_delete(self, node: int = 0) -> None:
        """Delete a move and all that follows. `node` names it, so that the same click twice deletes once."""
        target = self._cursor.find(node) if node else self._cursor.node
        if target and target.parent:
            self._cursor.node = target
            with self._editing(self._context.say("replay.deleted", move=target.move), DELETION, loses=True):
                target.remove()

    def on_keep_both(self) -> None:
        """Leave the new move as a variation beside the old one."""
        self._replay_state.fork = None

    def on_replace(self) -> None:
        """Put the new move in the old one's place, with its notes and later moves as far as they fit."""
        fork = self._open_fork()
        if not fork:
            return
        old, new = fork
        game = self._cursor.game
        say = self._context.say
        result = game.result
        agreed = not game.position.outcome()
        mended = [new.move if node is old else node.move for node in game.mainline()]
        report = say("replay.replaced", old=old.move, new=new.move)
        with self._editing(report, also=list(new.walk()), loses=True):
            whole = carry_over(old, new)
            assert old.parent
            old.parent.children[:] = [new, *(child for child in old.parent.children[1:] if child is not new)]
            if agreed and game.moves == mended and not game.position.outcome():
                game.result = result
        said = self._context.notice
        if said and not whole:
            self._context.tell(f"{said.text}\n{say('replay.replaced.cut')}", "warning", said.buttons)

    def notice(self) -> Notice | None:
        """The question that is open: whether to keep what is tried out, or to replace a move."""
        say = self._context.say
        cursor = self._cursor
        if cursor.trail:
            shown = len(cursor.tried)
            line = " ".join(
                f"[{move}]" if n == shown else str(move) for n, move in enumerate(cursor.trail, 1)
            )
            keep = button(say("replay.keep"), "keep", enabled=bool(cursor.to_keep))
            back = button(say("play.return"), "drop", shortcut="Escape")
            return Notice(
                say("replay.trying", line=line.replace("-", "\N{NON-BREAKING HYPHEN}")), buttons=[back, keep]
            )
        fork = self._open_fork()
        if fork:
            old, new = (node.move for node in fork)
            choices = [
                button(say("replay.replace", move=old), "replace"),
                button(say("replay.both"), "keep_both"),
            ]
            return Notice(say("replay.forked", new=new, old=old), buttons=choices)
        return None

    def _open_fork(self) -> tuple[Node, Node] | None:
        """The old move and the one just laid beside it, while the user may still choose between them."""
        new = self._replay_state.fork
        if new and new.parent and new in way_to(self._cursor.node) and new.parent.children[0] is not new:
            return new.parent.children[0], new
        return None

    @property
    def _result_ahead(self) -> str:
        """The result that was chosen before the game's first tile was laid, or UNFINISHED."""
        return self._replay_state.results_ahead.get(self._cursor.game.root, UNFINISHED)

    def _copies_to_keep(self) -> list[Game]:
        """The game as it is, unless an earlier deletion has kept all of that already."""
        game = self._cursor.game
        versions = (each for each in self._replay_state.archive.deleted() if each.tags == game.tags)
        return [] if any(keeps_all_of(each, game) for each in versions) else [game.copy()]

    @contextmanager
    def _editing(
        self, report: str = "", kind: object = None, also: Iterable[Node] = (), *, loses: bool = False
    ) -> Iterator[None]:
        """Record the block as one edit, and tell `report` with a button to undo it.

        A learner's game that `loses` moves is first kept as it is, since their undo ends with the visit.
        A resignation belongs to the move after which it came. If the edit ends it, say so, and note it there.
        A result that was chosen ahead belongs to no move, and follows the end until the board decides.
        """
        game = self._cursor.game
        say = self._context.say
        result = game.result
        end = game.end
        ahead = self._result_ahead
        follows_the_end = ahead != UNFINISHED and (result == ahead or bool(end.position.outcome()))
        with self._replay_state.history.editing(self._cursor, kind=kind, also=also) as deleted:
            if self._context.is_personal:
                if ID_TAG not in game.tags:
                    give_new_id(game)  # by which its other versions will find it
                if loses:
                    deleted += self._copies_to_keep()
            yield
            if follows_the_end and not game.position.outcome():
                game.result = ahead
            result_is_lost = result not in (UNFINISHED, game.result)
            if result_is_lost:
                note = say("replay.ended_here", result=result)
                if not (end.position.outcome() or follows_the_end) and note not in end.comment:
                    end.comment = f"{end.comment} {note}".strip()
                now = say("review.unfinished") if game.result == UNFINISHED else game.result
                report = f"{report}\n{say('replay.result_fell', was=result, now=now)}".strip()
        if report:
            self._context.tell(
                report, "warning" if result_is_lost else "info", [button(say("replay.undo"), "undo")]
            )
