"""Stepping through games, and editing them."""

from typing import NamedTuple

from ...records import Game, Node
from ...records.facts import explain_ending, players_line
from ...rules import Move, Position, Side
from ...rules.outcome import UNFINISHED
from ..context import Context
from ..mode import Mode
from ..view import blocks
from ..view.blocks import action, button
from ..view.cursor import Cursor
from ..view.screen import Board, Notice, Screen, move_from, overlaid
from ..view.snapshot import Block
from .file_tab import FileTab
from .game_list import GameList
from .live_analysis import LiveAnalysis
from .notes import NotesTab
from .openings import OpeningsTab
from .review import Reviewer

_TABS = ("moves", "notes", "games", "openings", "file")


class _Deletion(NamedTuple):
    parent: Node
    node: Node
    place: int
    result: str


class ReplayMode(Mode):
    """`own_side` is that of the person who has just played this game against the computer."""

    name = "replay"

    def __init__(self, context: Context, game: Game, own_side: Side | None = None) -> None:
        super().__init__(context)
        self.tab = "moves"
        self.live = LiveAnalysis(context)
        self.openings = OpeningsTab(context)
        self.game_list = GameList(context, self.show)
        self.files = FileTab(context, self.game_list.add)
        self._reviewers: dict[Node, Reviewer] = {game.root: Reviewer(context, game, own_side)}
        self._deleted: dict[Node, list[_Deletion]] = {}  # by each game's root, oldest first
        self.show(game)

    @property
    def position(self) -> Position:
        return self.cursor.node.position

    def reviewer_of(self, game: Game) -> Reviewer:
        return self._reviewers.setdefault(game.root, Reviewer(self.context, game))

    def show(self, game: Game, tab: str | None = None) -> None:
        self.context.jobs.cancel("review")
        self.game = game
        self.tab = tab or self.tab
        self.cursor = Cursor(game, game.root)
        self.notes = NotesTab(self.context, self.cursor)
        self.reviewer = self.reviewer_of(game)
        self.parts = [self.cursor, self.notes, self.game_list, self.files]
        self._end = game.end

    def moment(self) -> object:
        return self.cursor.node, self.game.end

    def moved(self) -> None:
        # Moves pushed from Python are followed by a board that stood at the end.
        if self.cursor.node is self._end and self._end.children:
            self.cursor.node = self.game.end
        self._end = self.game.end
        self.live.look_at(self.position)

    def on_tab(self, name: str) -> None:
        if name in _TABS:
            self.tab = name
        if name == "openings":
            self.openings.build()

    def on_switch(self, name: str) -> None:
        if name == "draw":
            self.notes.drawing = not self.notes.drawing
        else:
            self.live.switch(name, self.position)

    def on_lay(self, first: str, second: str) -> None:
        self.on_move(str(move_from(first, second, self.position.turn)))

    def on_move(self, move: str, sure: bool = False) -> None:
        node, result = self.cursor.node, self.game.result
        if self.context.refuses(node.position, Move.parse(move)):
            return
        if node is self.game.end and result != UNFINISHED and not sure:
            go_on = button(self.say("replay.reopen"), action("move", move=move, sure=True))
            self.context.tell(self.say("replay.reopen.ask", result=result), "warning", [go_on])
            return
        self.cursor.node = node.add(move)
        self._say_if_result_fell(result)

    def on_instead(self, move: str) -> None:
        if parent := self.cursor.node.parent:
            self.cursor.node = parent.add(move)

    def on_promote(self) -> None:
        result = self.game.result
        self.cursor.node.promote()
        self._say_if_result_fell(result)

    def on_delete(self) -> None:
        node = self.cursor.node
        if parent := node.parent:
            deletion = _Deletion(parent, node, parent.children.index(node), self.game.result)
            self._deleted.setdefault(self.game.root, []).append(deletion)
            node.remove()
            self._end = self.game.end
            self.context.tell(self.say("replay.deleted", move=node.move))

    def on_restore(self) -> None:
        if not (deleted := self._deleted.get(self.game.root)):
            return
        parent, node, place, result = deleted[-1]
        if any(child.move == node.move for child in parent.children):
            self.context.tell(self.say("replay.laid_again", move=node.move), "warning")
            deleted.insert(0, deleted.pop())  # so that it does not block the earlier ones
            return
        deleted.pop()
        parent.children.insert(place, node)
        self.cursor.node = node
        self._end = self.game.end
        if self.game.result == UNFINISHED:
            self.game.result = result

    def screen(self) -> Screen:
        node, game = self.cursor.node, self.game
        scene = overlaid(node.diagram(), self.live.marks(node.position), self.live.ghosts())
        open_board = None if node.position.outcome() else node.position
        facts = [game.tags.get("Event"), game.tags.get("Date"), game.result.strip(UNFINISHED)]
        notice = self.reviewer.verdict(node)
        if node is game.end and game.result != UNFINISHED:
            ending = explain_ending(game, self.context.lang)
            notice = (
                Notice(f"{notice.text}\n{ending}", notice.tone, ghosts=notice.ghosts)
                if notice
                else Notice(ending)
            )
        elif not game.root.children:
            notice = Notice(self.say("replay.empty"))
        return Screen(
            players_line(game, longest=60) or self.say("replay.title"),
            Board(scene, open_board, drawing=self.notes.drawing, studying=True),
            [self._tabs(), *self._tab_body(), *self._switches()],
            detail=" · ".join(fact[:80] for fact in facts if fact),
            thinking=bool(self.context.jobs),
            notice=notice,
            announcement=f"{self.context.last_move(node.position)} {node.comment}".strip(),
            below=[self.cursor.steps(autoplay=True), *self.reviewer.graph(node)],
        )

    def _say_if_result_fell(self, result: str) -> None:
        """A resignation belongs to the move after which it came, so keep a note of it there."""
        if result != UNFINISHED and self.game.result == UNFINISHED and not self._end.position.outcome():
            note = self.say("replay.ended_here", result=result)
            if note not in self._end.comment:
                self._end.comment = f"{self._end.comment} {note}".strip()

    def _tabs(self) -> Block:
        tabs = (
            button(self.say(f"replay.tab.{t}"), action("tab", name=t), pressed=t == self.tab) for t in _TABS
        )
        return blocks.buttons("tabs", *tabs, tabs=True)

    def _tab_body(self) -> list[Block]:
        match self.tab:
            case "notes":
                return self.notes.panel()
            case "games":
                return self.game_list.panel(self.game)
            case "openings":
                return self.openings.panel(self.position)
            case "file":
                return self.files.panel(self.game, reviewed=self.reviewer.review is not None)
        node, say = self.cursor.node, self.say
        editing = blocks.buttons(
            "editing",
            button(
                say("replay.promote"),
                "promote",
                enabled=not self.cursor.on_main_line,
                hint=say("replay.promote.hint"),
            ),
            button(
                say("replay.delete"),
                "delete",
                enabled=node.parent is not None,
                hint=say("replay.delete.hint"),
            ),
            button(say("replay.play_on"), "play_on", enabled=not node.position.outcome()),
            button(say("replay.restore"), "restore") if self._deleted.get(self.game.root) else None,
        )
        return [
            *self.live.panel(node.position),
            self.cursor.move_list(self.reviewer.mark_of),
            *self.reviewer.panel(node),
            editing,
        ]

    def _switches(self) -> list[Block]:
        states = {**self.live.switches, "draw": self.notes.drawing}
        switches = [
            button(
                self.say(f"replay.{name}"),
                action("switch", name=name),
                pressed=on,
                hint=self.say(f"replay.{name}.hint"),
            )
            for name, on in states.items()
        ]
        return [blocks.buttons("switches", *switches, self.back_button()), *self.context.warming_up()]
