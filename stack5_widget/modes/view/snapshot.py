"""What Python sends. `js/src/snapshot.ts` explains the fields, and a test holds the two together."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

from ...picture import Arrow, Mark, Tile
from ...picture.scene import Spot

Action: TypeAlias = dict[str, str | int | bool]
Tone: TypeAlias = Literal["info", "good", "bad", "warning"]
Style: TypeAlias = Literal["plain", "muted", "heading"]
RowLook: TypeAlias = Literal["plain", "tabs", "quiet"]
Ending: TypeAlias = Literal["won", "lost", "drawn"]


class SceneState(TypedDict):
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
    label: str
    action: Action
    enabled: bool
    primary: bool
    pressed: bool | None
    hint: str
    shortcut: str
    repeats: bool


class Field(TypedDict):
    name: str
    label: str
    kind: Literal["text", "area", "select", "check"]
    value: str | bool
    options: list[tuple[str, str]]
    caret: tuple[int, int, int] | None


class MoveItem(TypedDict):
    id: int
    ply: int
    text: str
    mark: str
    comment: str
    variations: list[list["MoveItem"]]


class Row(TypedDict):
    cells: Sequence[str]
    action: Action
    current: bool
    preview: Sequence[Tile]
    bar: Sequence[float]


class Seat(TypedDict):
    side: str
    name: str
    active: bool
    score: str
    clock: float | None
    running: bool


class Dot(TypedDict):
    label: str
    action: Action
    done: bool
    current: bool


class _Keyed(TypedDict):
    key: str  # tells the blocks of a panel apart, so that the view can update each in place


class Text(_Keyed):
    kind: Literal["text"]
    text: str
    style: Style


class Players(_Keyed):
    kind: Literal["players"]
    players: list[Seat]
    supply: str
    share: float


class Buttons(_Keyed):
    kind: Literal["buttons"]
    buttons: list[Button]
    look: RowLook


class Moves(_Keyed):
    kind: Literal["moves"]
    moves: list[MoveItem]
    current: int
    comment: str


class Stepper(_Keyed):
    kind: Literal["steps"]
    ply: int
    last: int
    autoplay: bool


class Rows(_Keyed):
    kind: Literal["rows"]
    rows: list[Row]
    label: str
    grow: bool


class Shaded(TypedDict):
    text: str
    heat: float | None
    hint: str


Cell: TypeAlias = str | Shaded | Sequence[Button]


class Table(_Keyed):
    kind: Literal["table"]
    label: str
    head: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    words: Sequence[int]


class Form(_Keyed):
    kind: Literal["form"]
    fields: list[Field]
    action: Action
    submit: str
    cancel: Button | None


class Copy(_Keyed):
    kind: Literal["copy"]
    label: str
    text: str


class LinkButton(_Keyed):
    kind: Literal["link"]
    label: str
    address: str


class Upload(_Keyed):
    kind: Literal["upload"]
    label: str
    many: bool


class QrCode(_Keyed):
    kind: Literal["qr"]
    label: str
    side: int
    path: str


class Dots(_Keyed):
    kind: Literal["dots"]
    dots: list[Dot]


class Meter(_Keyed):
    kind: Literal["meter"]
    label: str
    share: float


class Graph(_Keyed):
    kind: Literal["graph"]
    points: list[tuple[float, str]]
    turn: int | None
    ply: int


Block: TypeAlias = (
    Text
    | Players
    | Buttons
    | Moves
    | Stepper
    | Rows
    | Table
    | Form
    | Copy
    | LinkButton
    | Upload
    | QrCode
    | Dots
    | Meter
    | Graph
)


class Head(TypedDict):
    title: str
    detail: str
    side: str | None
    thinking: bool
    spoken: str
    ending: Ending | None


class NoticeState(TypedDict):
    text: str
    tone: Tone
    buttons: Sequence[Button]


class Download(TypedDict):
    view: str
    id: int
    name: str
    base64: str
    rasterise: bool


class ScreenState(TypedDict):
    head: Head
    notice: NoticeState | None
    announcement: str
    board: BoardState
    panel: Sequence[Block]
    below: Sequence[Block]


class Snapshot(ScreenState):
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
