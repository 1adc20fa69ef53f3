"""Stepping through games, trying moves out, and editing."""

from functools import partial

from ...picture import Scene
from ...records import Game, Node
from ...records.edits import game_of
from ...records.facts import seating_of
from ...rules import Cell, Move, Position, Side
from ...rules.outcome import UNFINISHED
from ..mode import Mode
from ..view.cursor import way_to
from ..view.links import Link
from ..view.screen import Screen, move_from
from .editing import MoveEditor
from .file_tab import FileTab
from .game_list import GameList
from .game_loader import GameLoader
from .list_editor import ListEditor
from .live_analysis import LiveAnalysis
from .notes import NotesTab
from .openings import OpeningsTab
from .play_on import PlayOn
from .retry import RetryMode
from .screen import TABS, replay_screen
from .state import ReplayState


class ReplayMode(Mode):
    """Shows one of the listed games at a time, with tabs to annotate, search, explore and export.

    A tile laid by hand is an edit, unless the user is exploring or the game is still being played.
    A line that is clicked never is, and nor is a tile on a bare board, which could not show the edit.
    """

    name = "replay"

    def __init__(self, replay_state: ReplayState, game: Game) -> None:
        context = replay_state.context
        super().__init__(context)
        self.replay_state = replay_state
        self.tab = "moves"
        self.switches = {"explore": False, "draw": False}
        self.live = LiveAnalysis(context, lambda position: self.reviewer.verdict_from(position))
        self.openings = OpeningsTab(context)
        self._visits = 0  # to a tab; each looks at the games afresh
        self.loader = GameLoader(context)
        self.list_editor = ListEditor(self)
        self.game_list = GameList(context, self.show, lambda game: self.list_editor.add([game], again=True))
        self.finder = self.game_list.finder
        self.files = FileTab(self)
        self.show(game)

    def show(self, game: Game, ply: int | None = None) -> None:
        """Put `game` on the board: at `ply` of its main line, or else where the user left it."""
        self.game = game
        self.finder.way = ""
        self.cursor = self.replay_state.cursor_of(game)
        if ply is not None:
            self.cursor.on_main(ply)
        self.reviewer = self.replay_state.reviewer_of(game)
        self.reviewer.recall()
        self.notes = NotesTab(self.replay_state, self.cursor)
        self.editor = MoveEditor(self.replay_state, self.cursor)
        self.play_on = PlayOn(self.context, game)
        lists = self.game_list, self.list_editor, self.finder, self.openings, self.loader
        self.parts = [self.cursor, self.editor, self.notes, self.files, self.play_on, *lists]
        self._end = game.end  # as last seen, to tell when Python has pushed moves

    @property
    def position(self) -> Position:
        return self.cursor.position

    @property
    def is_running(self) -> bool:
        """Whether the game was begun on a board, and can still be played on there."""
        return bool(seating_of(self.game)) and self.game.result == UNFINISHED

    def start_review(self) -> None:
        """Review the game on show, and then go to its turning point."""
        self.reviewer.start(then=partial(self._show_review, self.game))

    def retry_of(self, side: Side) -> RetryMode | None:
        """The mode in which to try again the faulted moves of `side`, if there are any."""
        faults = self.reviewer.faults(side)
        return RetryMode(self.context, self.game, faults, self.replay_state.archive) if faults else None

    def state_key(self) -> object:
        return self.cursor.node, self.cursor.tried, self.game.end

    def position_changed(self) -> None:
        # Moves pushed from Python are followed by a board that stood at the end.
        if self.cursor.node is self._end and self._end.children and not self.cursor.trail:
            self.cursor.node = self.game.end
        self._end = self.game.end
        self.live.look_at(self.cursor.position)
        self.replay_state.history.seal()

    def look_up(self) -> None:
        listing = self.context.listing
        edits = self.replay_state.history.done
        # While games arrive, a search is made again each time that they have doubled.
        size = len(listing) if listing.store.is_complete else -len(listing).bit_length()
        edition = self._visits, size, edits[-1:]
        if self.tab == "openings":
            self.openings.follow(self.cursor.position, edition)
        elif self.tab == "games":
            self.finder.follow(self.cursor.position, edition)

    def screen(self) -> Screen:
        return replay_screen(self)

    def link(self) -> Link:
        cursor = self.cursor
        ply = str(cursor.node.position.ply)
        tried = ",".join(map(str, cursor.tried))
        if cursor.on_main_line:
            return Link.to_game("view", self.game, ply=ply, tried=tried)
        return Link.to("view", cursor.line()[-1].position, ply=ply, tried=tried)

    def scenes(self) -> list[Scene]:
        cursor = self.cursor
        nodes = way_to(cursor.node) if cursor.trail else cursor.line()
        tried = (cursor.node.position.play(*cursor.trail[: n + 1]) for n in range(len(cursor.trail)))
        return [each.diagram() for each in nodes] + [each.diagram() for each in tried]

    def on_tab(self, name: str) -> None:
        """Open a tab."""
        if name in TABS:
            self.tab = name
        self.replay_state.history.seal()
        self._visits += 1
        self.list_editor.on_deleted(0)
        self.finder.way = ""

    def on_games_here(self, by_this_move: bool = False) -> None:
        """List the games that reach the position on the board, or only those that do `by_this_move`."""
        self.on_tab("games")
        self.finder.clear()
        if by_this_move:
            self.finder.find_last_move(self.cursor.position)
        else:
            self.finder.on_find("position")

    def on_tap(self, cell: str) -> None:
        """Mark or unmark a cell of the pattern to find."""
        rules = self.game.rules
        spot = Cell.parse(cell)
        if self.finder.way == "cells" and 0 <= spot.file < rules.width and 0 <= spot.rank < rules.height:
            self.finder.tap(spot)

    def on_switch(self, name: str) -> None:
        """Turn exploring, drawing, analysis or threats on or off."""
        if name in self.switches:
            self.switches[name] = not self.switches[name]
        else:
            self.live.switch(name, self.cursor.position)

    def on_lay(self, first: str, second: str) -> None:
        """Lay a tile: into the game, or only to try it out while the user is exploring."""
        cursor = self.cursor
        move = move_from(first, second, cursor.position.turn)
        if not self.context.refuses(cursor.position, move):
            exploring = self.switches["explore"] or self.tab == "openings" or self.finder.way or cursor.tried
            cursor.try_out([move])
            if self.context.frame.panel and not (exploring or self.is_running):
                self.editor.on_keep()

    def on_move(self, move: str) -> None:
        """Try out a line, given with spaces between its moves."""
        line = self._legal_line(self.cursor.position, move)
        if line:
            self.cursor.try_out(line)

    def on_instead(self, move: str) -> None:
        """Try out a line in place of the move on show."""
        parent = self.cursor.node.parent
        line = self._legal_line(parent.position, move) if parent and not self.cursor.trail else []
        if line:
            self.cursor.try_instead(line)

    def on_undo(self) -> None:
        """Undo the last edit. While a line is tried out, take back its last tile instead."""
        if self.cursor.trail:
            self.cursor.take_back()
        elif self.replay_state.history.done:
            self._return_to(self.replay_state.history.undo())

    def on_redo(self) -> None:
        """Redo the edit that was undone last."""
        if self.replay_state.history.undone and not self.cursor.trail:
            self._return_to(self.replay_state.history.redo())

    def _legal_line(self, position: Position, text: str) -> list[Move]:
        """The moves in `text`. If the first is illegal the board says why, and a later one raises."""
        line = [Move.parse(each) for each in text.split(" ")]
        if self.context.refuses(position, line[0]):
            return []
        position.play(*line)
        return line

    def _show_review(self, game: Game) -> None:
        """Go to the turning point, or else the end, unless the user is looking at something else."""
        review = self.reviewer.current()
        if self.game is not game or not review:
            return
        cursor = self.cursor
        if cursor.node in (game.root, game.end) and not cursor.trail:
            cursor.on_main(review.turning_point.ply if review.turning_point else len(game))
        self.live.look_at(cursor.position)

    def _return_to(self, place: Node | None) -> None:
        """Show the move that an undo or a redo led to. None means that the edit was void."""
        if place is None:
            self.context.tell(self.say("replay.undo.void"), "warning")
            return
        game = game_of(place)
        listing = self.context.listing
        if not listing:  # the blank game that was here has been dropped meanwhile
            listing.put_in([Game()])
        self.show(game if listing.holds(game) else listing.game(len(listing) - 1))
        if self.game is game:
            self.cursor.node = place
