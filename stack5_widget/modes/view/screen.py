"""What a mode wants shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import cast

from ...picture import Mark, Scene, Tile
from ...rules import Cell, Move, Position, Side
from ...teaching.tasks.feedback import with_marks
from .snapshot import (
    Action,
    Block,
    BoardState,
    Button,
    Ending,
    Head,
    NoticeState,
    SceneState,
    ScreenState,
    Tone,
)

_PREVIEW_PLIES = 6
_move_text = cache(Move.__str__)  # every snapshot lists hundreds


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
    """Tiles can be laid if `position` is given; otherwise each tapped cell is reported."""

    scene: Scene
    position: Position | None = None
    first_symbol: Side | None = None  # the mover's, unless given
    drawing: bool = False
    studying: bool = False
    picked: Iterable[Cell] = ()
    frames: Sequence[Scene] = ()
    showing: int = 0
    pickup: Action | None = None
    held: Sequence[Tile] = ()  # a tile that was laid, and may yet be refused

    def state(self) -> BoardState:
        position = self.position
        return {
            "scene": _scene_state(self.scene),
            "frames": [_scene_state(frame) for frame in self.frames],
            "showing": self.showing,
            "input": "draw" if self.drawing else "lay" if position else "tap",
            "mover": str(self.first_symbol or (position.turn if position else Side.CROSS)),
            "legal": " ".join(map(_move_text, position.legal_moves())) if position else "",
            "picked": [str(cell) for cell in self.picked],
            "studying": self.studying,
            "pickup": self.pickup,
            "held": self.held,
        }


@dataclass
class Screen:
    title: str
    board: Board
    panel: Sequence[Block]
    detail: str = ""
    side: Side | None = None
    thinking: bool = False
    notice: Notice | None = None  # stands for as long as its cause
    announcement: str = ""
    below: Sequence[Block] = ()
    ending: Ending | None = None
    spoken: str = ""  # what a button reads aloud

    @property
    def scene(self) -> Scene:
        """The board with all that is drawn on it."""
        scene, notice = self.board.scene, self.notice
        return overlaid(scene, notice.marks, notice.ghosts) if notice else scene

    def state(self) -> ScreenState:
        board, notice = replace(self.board, scene=self.scene), self.notice
        asks = notice and any(button["primary"] for button in notice.buttons)
        side = str(self.side) if self.side else None
        return ScreenState(
            head=Head(
                title=self.title,
                detail=self.detail,
                side=side,
                thinking=self.thinking,
                ending=self.ending,
                spoken=self.spoken,
            ),
            notice=NoticeState(text=notice.text, tone=notice.tone, buttons=notice.buttons)
            if notice
            else None,
            announcement=self.announcement,
            board=board.state(),
            panel=[_yielding(block) for block in self.panel] if asks else self.panel,
            below=self.below,
        )


def joined(first: Notice | None, second: Notice | None) -> Notice | None:
    """Both in one box, in the first one's tone."""
    if not (first and second):
        return first or second
    buttons, marks = [*first.buttons, *second.buttons], first.marks + second.marks
    return Notice(f"{first.text}\n{second.text}", first.tone, buttons, marks, first.ghosts or second.ghosts)


def overlaid(scene: Scene, marks: Iterable[Mark] = (), ghosts: Iterable[Tile] = ()) -> Scene:
    """The scene with more marks, one a cell at most, and with these ghosts in place of its own."""
    return replace(with_marks(scene, marks), ghosts=tuple(ghosts) or scene.ghosts)


def peeled(scene: Scene, levels: int) -> Scene:
    """As the view shows it with only so many levels; with 0, as it is."""
    if not levels:
        return scene
    tiles = tuple(tile for tile in scene.tiles if tile.level <= levels)
    show_last = scene.show_last and tiles[-1:] == scene.tiles[-1:]
    return replace(scene, tiles=tiles, lines=(), losing_lines=(), ghosts=(), show_last=show_last)


def tiles_of(position: Position, line: Sequence[Move]) -> tuple[Tile, ...]:
    """The first tiles of a line, each at the level where it would land."""
    return position.play(*line[:_PREVIEW_PLIES]).diagram().tiles[position.ply :]


def move_from(first: str, second: str, side: Side) -> Move:
    """The tile whose `side` half lies on the cell that was clicked first. The file left of a is called `."""
    other = Cell(-1, Cell.parse(f"a{second[1:]}").rank) if second.startswith("`") else second
    return Move.parse((first, other) if side is Side.CROSS else (other, first))


def _yielding(block: Block) -> Block:
    """A screen has one main button, and that of a notice comes first."""
    if block["kind"] != "buttons":
        return block
    return {**block, "buttons": [{**button, "primary": False} for button in block["buttons"]]}


def _scene_state(scene: Scene) -> SceneState:
    return cast(SceneState, {name: getattr(scene, name) for name in SceneState.__annotations__})
