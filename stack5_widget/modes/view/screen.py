"""What a mode wants shown: a `Screen` with its `Board` and `Notice`, and helpers to make them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, cast

from ...picture import Mark, Scene, Tile
from ...picture.scene import spot_name
from ...rules import Cell, Move, Position, Side
from ...teaching.tasks.feedback import with_marks
from ...text import say
from .snapshot import (
    Action,
    Block,
    BoardState,
    Button,
    Head,
    NoticeState,
    PlayerResult,
    SceneState,
    ScreenState,
    Tone,
)

_PREVIEW_PLIES = 6
move_text = cache(Move.__str__)  # every snapshot lists hundreds


@dataclass(frozen=True)
class Notice:
    """A message beside the board, and the marks and ghosts that go with it on the board."""

    text: str
    tone: Tone = "info"
    buttons: Sequence[Button] = ()
    marks: tuple[Mark, ...] = ()
    ghosts: tuple[Tile, ...] = ()


@dataclass
class Board:
    """The board on a screen, and what clicks on it do.

    Tiles can be laid if `position` is given; otherwise each tapped cell is reported.
    """

    scene: Scene
    position: Position | None = None
    first_symbol: Side | None = None  # the mover's, unless given
    drawing: bool = False  # two cells make an arrow
    studying: bool = False  # a right-drag draws, and the arrow keys step through the game
    picked: Iterable[Cell] = ()
    frames: Sequence[Scene] = ()  # shown before `scene`, once for each value of `showing`
    showing: int = 0
    pickup: Action | None = None  # sent when the first cell of a tile is picked
    held: Sequence[Tile] = ()  # a tile that was laid, and may yet be refused

    def state(self) -> BoardState:
        """The board as a snapshot carries it."""
        position = self.position
        mover = position.turn if position else Side.CROSS
        return {
            "scene": _scene_state(self.scene),
            "frames": [_scene_state(frame) for frame in self.frames],
            "showing": self.showing,
            "input": self._input(),
            "mover": str(self.first_symbol or mover),
            "legal": " ".join(map(move_text, position.legal_moves())) if position else "",
            "picked": [str(cell) for cell in self.picked],
            "studying": self.studying,
            "pickup": self.pickup,
            "held": self.held,
        }

    def _input(self) -> Literal["draw", "lay", "tap"]:
        if self.drawing:
            return "draw"
        return "lay" if self.position else "tap"


@dataclass
class Screen:
    """All that a mode shows: a heading, the board, and a panel of blocks beside it."""

    title: str
    board: Board
    panel: Sequence[Block]
    detail: str = ""
    side: Side | None = None
    thinking: bool = False
    notice: Notice | None = None  # stands for as long as its cause
    announcement: str = ""  # for screen readers
    below: Sequence[Block] = ()  # right under the board
    ending: PlayerResult | None = None
    spoken: str = ""  # what a button reads aloud
    comment: str = ""  # on the move, for a board that has no panel to show it in

    @property
    def scene(self) -> Scene:
        """The board with all that is drawn on it."""
        scene = self.board.scene
        notice = self.notice
        return overlaid(scene, notice.marks, notice.ghosts) if notice else scene

    def state(self) -> ScreenState:
        """The screen as a snapshot carries it."""
        head = Head(
            title=self.title,
            detail=self.detail,
            side=str(self.side) if self.side else None,
            thinking=self.thinking,
            ending=self.ending,
            spoken=self.spoken,
        )
        notice = None
        panel = self.panel
        if self.notice:
            notice = NoticeState(text=self.notice.text, tone=self.notice.tone, buttons=self.notice.buttons)
            # A screen has one main button, and that of a notice comes first.
            if any(button["primary"] for button in self.notice.buttons):
                panel = [_without_primary(block) for block in panel]
        return ScreenState(
            head=head,
            notice=notice,
            announcement=self.announcement,
            board=replace(self.board, scene=self.scene).state(),
            panel=panel,
            below=self.below,
        )


def joined(first: Notice | None, second: Notice | None) -> Notice | None:
    """Two notices in one box, in the first one's tone."""
    if not (first and second):
        return first or second
    buttons = [*first.buttons, *second.buttons]
    marks = first.marks + second.marks
    return Notice(f"{first.text}\n{second.text}", first.tone, buttons, marks, first.ghosts or second.ghosts)


def overlaid(scene: Scene, marks: Iterable[Mark] = (), ghosts: Iterable[Tile] = ()) -> Scene:
    """The scene with more marks, one a cell at most, and with these ghosts in place of its own."""
    return replace(with_marks(scene, marks), ghosts=tuple(ghosts) or scene.ghosts)


def peeled(scene: Scene, levels: int) -> Scene:
    """The scene as the view shows it with only so many levels; with 0, as it is."""
    if not levels:
        return scene
    tiles = tuple(tile for tile in scene.tiles if tile.level <= levels)
    show_last = scene.show_last and tiles[-1:] == scene.tiles[-1:]
    return replace(scene, tiles=tiles, lines=(), losing_lines=(), ghosts=(), show_last=show_last)


def tiles_of(position: Position, line: Sequence[Move]) -> tuple[Tile, ...]:
    """The first tiles of a line, each at the level where it would land."""
    return position.play(*line[:_PREVIEW_PLIES]).diagram().tiles[position.ply :]


def in_words(scene: Scene, lang: str) -> list[str]:
    """Name a scene's marks and see-through tiles for a screen reader, since a task's words name no cell."""
    by_colour: dict[str, list[str]] = {}
    for cell, colour in scene.marks:
        by_colour.setdefault(colour, []).append(spot_name(cell))
    return [
        *(say(lang, f"learn.marked.{colour}", cells=", ".join(cells)) for colour, cells in by_colour.items()),
        *(say(lang, "learn.ghost", cross=spot_name(g.cross), ring=spot_name(g.ring)) for g in scene.ghosts),
    ]


def move_from(first: str, second: str, side: Side) -> Move:
    """The tile on two clicked cells, with the half of `side` on the first."""
    other: Cell | str = second
    if second.startswith("`"):  # how the view names the file left of a
        other = Cell(-1, Cell.parse(f"a{second[1:]}").rank)
    return Move.parse((first, other) if side is Side.CROSS else (other, first))


def _without_primary(block: Block) -> Block:
    if block["kind"] != "buttons":
        return block
    return {**block, "buttons": [{**button, "primary": False} for button in block["buttons"]]}


def _scene_state(scene: Scene) -> SceneState:
    return cast(SceneState, {name: getattr(scene, name) for name in SceneState.__annotations__})
