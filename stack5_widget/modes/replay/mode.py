"""Stepping through games, trying moves out, and editing."""

from ...picture import Scene
from ...records import Game, Node
from ...records.edits import game_of
from ...rules import Cell, Move
from ..mode import Mode
from ..view.cursor import way_to
from ..view.links import Link, agreed_result
from ..view.screen import Screen, move_from
from .editing import MoveEditor
from .file_tab import FileTab
from .game_list import GameList
from .game_loader import GameLoader
from .live_analysis import LiveAnalysis
from .notes import NotesTab
from .openings import OpeningsTab
from .screen import TABS, replay_screen
from .state import ReplayState


class ReplayMode(Mode):
    """Shows one of the listed games at a time, with tabs to annotate, search, explore and export.

    A tile laid by hand is an edit, unless the user is exploring. A line that is clicked never is.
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
        self.game_list = GameList(context, self.show, self.add)
        self.finder = self.game_list.finder
        self.files = FileTab(context, self.add)
        self.show(game)

    def show(self, game: Game, ply: int | None = None) -> None:
        """Put `game` on the board: at `ply` of its main line, or else where the user left it."""
        self.game = game
        self.finder.way = ""
        self.cursor = self.replay_state.cursor_of(game)
        if ply is not None:
            self.cursor.on_main(ply)
        self.reviewer = self.replay_state.reviewer_of(game)
        self.notes = NotesTab(self.replay_state, self.cursor)
        self.editor = MoveEditor(self.replay_state, self.cursor)
        lists = self.game_list, self.finder, self.openings, self.loader
        self.parts = [self.cursor, self.editor, self.notes, self.files, *lists]
        self._end = game.end  # as last seen, to tell when Python has pushed moves

    def add(self, games: list[Game]) -> None:
        """Add games to those already here, and show the first. Only a lone blank game makes way."""
        listed = len(self.context.listing)
        blank = [game for game in self.context.games if game == Game(game.rules)] if listed == 1 else []
        self.game_list.turn_to(listed - len(blank))
        self.replay_state.history.add_games(games, self.cursor.node, blank)
        self.tab = "games" if len(games) > 1 else "moves"
        self.show(games[0])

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
        return Link.to(
            "view",
            cursor.line()[-1].position,
            ply=str(cursor.node.position.ply),
            tried=",".join(map(str, cursor.tried)),
            result=agreed_result(self.game) if cursor.on_main_line else "",
        )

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
        self.finder.way = ""

    def on_games_here(self) -> None:
        """List the games that reach the position on the board."""
        self.on_tab("games")
        self.finder.clear()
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
            if not exploring:
                self.editor.on_keep()

    def on_move(self, move: str) -> None:
        """Try out a line, given with spaces between its moves."""
        line = [Move.parse(each) for each in move.split(" ")]
        if not self.context.refuses(self.cursor.position, line[0]):
            self.cursor.position.play(*line)  # raises if a later move is illegal
            self.cursor.try_out(line)

    def on_instead(self, move: str) -> None:
        """Try out a line in place of the move on show."""
        parent = self.cursor.node.parent
        if parent and not self.cursor.trail:
            self.cursor.node = parent
            self.on_move(move)

    def on_undo(self) -> None:
        """Undo the last edit. While a line is tried out, take back its last tile instead."""
        if self.cursor.trail:
            self.cursor.trail = self.cursor.tried = self.cursor.tried[:-1]
        elif self.replay_state.history.done:
            self._return_to(self.replay_state.history.undo())

    def on_redo(self) -> None:
        """Redo the edit that was undone last."""
        if self.replay_state.history.undone and not self.cursor.trail:
            self._return_to(self.replay_state.history.redo())

    def _return_to(self, place: Node | None) -> None:
        """Show the move that an undo or a redo led to. None means that the edit was void."""
        if place is None:
            self.context.tell(self.say("replay.undo.void"), "warning")
            return
        game = game_of(place)
        listing = self.context.listing
        self.show(game if listing.holds(game) else listing.game(len(listing) - 1))
        if self.game is game:
            self.cursor.node = place
