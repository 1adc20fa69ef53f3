"""What a program may make a board show. It edits no game, and gets round no lesson and no fair game.

Each function is called within a change, and raises ValueError for what cannot be shown.
"""

from ..records import Game
from ..rules import Position, check_range
from ..rules.position import by_same_moves
from .editor import EditorMode
from .mode import Mode
from .play.mode import PlayMode
from .replay.mode import ReplayMode
from .session import Session
from .view.cursor import Cursor
from .watch import WatchMode


def show_ply(mode: Mode, ply: object, *, stop_at_ends: bool = False) -> None:
    """Go to a ply of the line on show. With `stop_at_ends`, one beyond it leads to the nearer end."""
    if isinstance(ply, float) and ply.is_integer():  # as a FloatSlider gives it
        ply = int(ply)
    if type(ply) is int and ply == mode.position.ply:
        return
    cursor = _cursor_of(mode)
    if stop_at_ends and isinstance(ply, int):
        ply = max(0, min(ply, cursor.last_ply))
    wanted = check_range("ply", ply, 0, cursor.last_ply)
    if wanted < cursor.node.position.ply:
        cursor.drop()
    cursor.on_seek(wanted)


def show_position(mode: Mode, position: object) -> None:
    """Go to `position` in the game. A replay tries out one that its game lacks, and an editor takes any."""
    if not isinstance(position, Position):
        raise TypeError(f"position must be an s5.Position, not {position!r:.60}.")
    if by_same_moves(position, mode.position):
        return
    if isinstance(mode, EditorMode):
        mode.edit_to(position, keep_drawing=False)
        return
    cursor = _cursor_of(mode)
    game = mode.game
    if position.rules != game.rules:
        raise ValueError(
            f"That position has other rules than the board's game, {game.rules!r}. "
            "Assign board.game = s5.Game(position.rules, position.moves) first."
        )
    if isinstance(mode, ReplayMode):
        cursor.go_to(position)
        return
    played = [node for node in (game.root, *game.mainline()) if node.position == position]
    if not played:
        raise ValueError(
            "A board that plays shows only the positions of its own game. For another, use s5.view(position)."
        )
    cursor.node = played[0]


def show_game(session: Session, game: object) -> None:
    """Replay `game`, which joins the board's list. A game that is being played stays, behind Back."""
    if not isinstance(game, Game):
        raise TypeError(f"game must be an s5.Game, not {game!r:.60}.")
    if game is session.mode.game:
        return
    if not all(isinstance(mode, ReplayMode | PlayMode | WatchMode) for mode in session.modes):
        raise ValueError("This board cannot show another game. Use s5.view(game).")
    if any(isinstance(mode, PlayMode) and not mode.may_look_away for mode in session.modes):
        raise ValueError(
            "This game has a clock, or no hints or takebacks, so its board shows no other until it is over."
        )
    listing = session.context.listing
    if not listing.holds(game):
        if session.files:
            raise ValueError("This board keeps its games in a file, and shows no others. Use s5.view(game).")
        if isinstance(session.modes[0], ReplayMode) and listing.is_placeholder(session.mode.game):
            listing.take_out([session.mode.game])
        listing.put_in([game])
    session.turn_to(game)


def _cursor_of(mode: Mode) -> Cursor:
    """The cursor that steps through the mode's game."""
    if not isinstance(mode, ReplayMode | PlayMode | WatchMode):
        raise ValueError(
            "Only a game or a replay can be stepped through. This board shows a task or a page of its own; "
            "s5.view(board.position) gives one that you can move."
        )
    if isinstance(mode, PlayMode) and (mode.warned or mode.checking):
        raise ValueError("The coach is holding a tile back. The player has to decide on that first.")
    return mode.cursor
