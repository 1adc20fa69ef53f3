"""The types of a snapshot, which is all that Python sends to a view.

`js/src/snapshot.ts` explains the fields, and a test holds the two together.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

from ...picture import Arrow, Mark, Tile
from ...picture.heat import HeatState
from ...picture.scene import Spot

Action: TypeAlias = dict[str, str | int | bool]
Tone: TypeAlias = Literal["info", "good", "bad", "warning"]
Style: TypeAlias = Literal["plain", "muted", "heading", "code"]
RowLook: TypeAlias = Literal["plain", "tabs", "quiet"]
FieldKind: TypeAlias = Literal["text", "area", "select", "check"]
PlayerResult: TypeAlias = Literal["won", "lost", "drawn"]  # for whoever sits at the board


class SceneState(TypedDict):
    """The tiles on a board, and all that is drawn over them."""

    width: int
    height: int
    tiles: Sequence[Tile]
    lines: Sequence[Sequence[Spot]]
    losing_lines: Sequence[Sequence[Spot]]
    arrows: Sequence[Arrow]
    marks: Sequence[Mark]
    ghosts: Sequence[Tile]
    show_last: bool


class BoardState(TypedDict):
    """The board, and what clicks on it do."""

    scene: SceneState
    frames: list[SceneState]
    showing: int
    input: Literal["lay", "draw", "tap"]
    mover: str
    legal: str
    picked: list[str]
    studying: bool
    pickup: Action | None
    held: Sequence[Tile]


class Button(TypedDict):
    """A button, and the action that it sends."""

    label: str
    action: Action
    enabled: bool
    primary: bool
    pressed: bool | None
    hint: str
    shortcut: str
    repeats: bool


class Field(TypedDict):
    """One input of a form."""

    name: str
    label: str
    kind: FieldKind
    value: str | bool
    options: list[tuple[str, str]]
    caret: tuple[int, int, int] | None


class MoveItem(TypedDict):
    """A move in the move list, with the lines that could have been played instead."""

    id: int
    ply: int
    text: str
    mark: str
    comment: str
    variations: list[list["MoveItem"]]


class Row(TypedDict):
    """One clickable row of a list."""

    cells: Sequence[str]
    action: Action
    current: bool
    preview: Sequence[Tile]
    bar: Sequence[float]


class Seat(TypedDict):
    """One player's name, score and clock."""

    side: str
    name: str
    active: bool
    score: str
    clock: float | None
    running: bool


class Dot(TypedDict):
    """One task of a series."""

    label: str
    action: Action
    done: bool
    current: bool


class _Keyed(TypedDict):
    key: str  # tells the blocks of a panel apart, so that the view can update each in place


class TextBlock(_Keyed):
    """A paragraph or a heading."""

    kind: Literal["text"]
    text: str
    style: Style


class Players(_Keyed):
    """Both players, and the tiles that are left."""

    kind: Literal["players"]
    players: list[Seat]
    supply: str
    share: float


class Buttons(_Keyed):
    """A row of buttons."""

    kind: Literal["buttons"]
    buttons: list[Button]
    look: RowLook


class Moves(_Keyed):
    """The move list."""

    kind: Literal["moves"]
    moves: list[MoveItem]
    current: int
    comment: str


class Stepper(_Keyed):
    """The controls that step through a line."""

    kind: Literal["steps"]
    ply: int
    last: int
    autoplay: bool


class RowsBlock(_Keyed):
    """A list of rows to choose from."""

    kind: Literal["rows"]
    rows: list[Row]
    label: str
    grow: bool


class Shaded(TypedDict):
    """A table's cell, coloured by how badly something went."""

    text: str
    heat: float | None
    hint: str


TableCell: TypeAlias = str | Shaded | Sequence[Button]


class TableBlock(_Keyed):
    """A table, whose cells may hold buttons."""

    kind: Literal["table"]
    label: str
    head: Sequence[TableCell]
    rows: Sequence[Sequence[TableCell]]
    words: Sequence[int]


class Form(_Keyed):
    """A group of fields."""

    kind: Literal["form"]
    fields: list[Field]
    action: Action
    submit: str
    cancel: Button | None


class Copy(_Keyed):
    """Text with a button that copies it."""

    kind: Literal["copy"]
    label: str
    text: str


class LinkButton(_Keyed):
    """A button that copies an address."""

    kind: Literal["link"]
    label: str
    address: str


class Upload(_Keyed):
    """A button that opens files."""

    kind: Literal["upload"]
    label: str
    many: bool


class QrCode(_Keyed):
    """A QR code, as an SVG path."""

    kind: Literal["qr"]
    label: str
    side: int
    path: str


class Dots(_Keyed):
    """The tasks of a series, a dot each."""

    kind: Literal["dots"]
    dots: list[Dot]


class Meter(_Keyed):
    """A progress bar."""

    kind: Literal["meter"]
    label: str
    share: float


class Graph(_Keyed):
    """Crosses' winning chance over a reviewed game."""

    kind: Literal["graph"]
    points: list[tuple[float, str]]
    turn: int | None
    ply: int


class SmallBoard(TypedDict):
    """One game among many."""

    width: int
    height: int
    moves: str
    lines: Sequence[Sequence[Spot]]
    players: list[Seat]
    label: str
    action: Action


class Boards(_Keyed):
    """Many games at once."""

    kind: Literal["boards"]
    boards: list[SmallBoard]


Block: TypeAlias = (
    TextBlock
    | Players
    | Buttons
    | Moves
    | Stepper
    | RowsBlock
    | TableBlock
    | Form
    | Copy
    | LinkButton
    | Upload
    | QrCode
    | Dots
    | Meter
    | Graph
    | Boards
)


class Head(TypedDict):
    """The heading above the panel."""

    title: str
    detail: str
    side: str | None
    thinking: bool
    spoken: str
    ending: PlayerResult | None


class NoticeState(TypedDict):
    """A message beside the board."""

    text: str
    tone: Tone
    buttons: Sequence[Button]


class Download(TypedDict):
    """A file for one view to save."""

    view: str
    id: int
    name: str
    base64: str
    rasterise: bool


class ScreenState(TypedDict):
    """The part of a snapshot that comes from the mode's screen."""

    head: Head
    notice: NoticeState | None
    announcement: str
    board: BoardState
    panel: Sequence[Block]
    below: Sequence[Block]


class Snapshot(ScreenState):
    """All that a view shows, and how far its intents have got."""

    revision: int
    author: str
    acknowledged: dict[str, int]
    lang: str
    labels: dict[str, str]
    mode: str
    bar: list[Block]
    busy: bool
    rescue: str
    download: Download | None
    bare: bool
    size: int | None
    heat: HeatState | None
    hand: tuple[str, int] | None
