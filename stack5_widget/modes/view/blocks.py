"""The parts from which a mode builds the panel beside the board.

A block's `key` tells it from others of its kind, so that the view can update it in place.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ...picture import Tile, qr
from ...picture.scene import CAN_PAINT
from ...rules import Position, Rules
from ...rules.options import RANGES, STANDARD
from ...text import say
from . import snapshot
from .snapshot import (
    Action,
    Block,
    Button,
    Dot,
    Field,
    FieldKind,
    Row,
    RowLook,
    Seat,
    SmallBoard,
    Style,
    TableCell,
)


def action(do: str, **arguments: str | int | bool) -> Action:
    """What the view sends back to have the handler `on_<do>` called with these arguments."""
    return {"do": do, **arguments}


def button(
    label: str,
    do: str | Action,
    *,
    enabled: bool = True,
    primary: bool = False,
    pressed: bool | None = None,
    hint: str = "",
    shortcut: str = "",
    repeats: bool = False,
) -> Button:
    """A button that sends an action.

    With `pressed` it is a switch; with `repeats` a double click counts twice.
    """
    does = action(do) if isinstance(do, str) else do
    return Button(
        label=label,
        action=does,
        enabled=enabled,
        primary=primary,
        pressed=pressed,
        hint=hint,
        shortcut=shortcut,
        repeats=repeats,
    )


def buttons(key: str, *items: Button | None, look: RowLook = "plain") -> Block:
    """A row of buttons. A None among them is left out."""
    return snapshot.Buttons(kind="buttons", key=f"buttons {key}", buttons=[*filter(None, items)], look=look)


def picture_buttons(*formats: str) -> Block:
    """Buttons that download the board as a picture, in those of the formats that can be made here."""
    possible = (kind for kind in formats if CAN_PAINT or kind in ("png", "svg"))
    return buttons(
        "pictures", *(button(kind.upper(), action("export", format=kind)) for kind in possible), look="quiet"
    )


def text(key: str, words: str, style: Style = "plain") -> Block:
    """A paragraph or a heading."""
    return snapshot.TextBlock(kind="text", key=f"text {key}", text=words, style=style)


def players(seats: list[Seat], shown: Position, lang: str) -> Block:
    """Both players, and the tiles that are left in the position `shown`."""
    supply = say(lang, "play.tiles_left", count=shown.tiles_left)
    if shown.rules.line != STANDARD.line:
        supply += " · " + say(lang, "play.line_wins", count=shown.rules.line)
    share = shown.tiles_left / shown.rules.tiles
    return snapshot.Players(kind="players", key="players", players=seats, supply=supply, share=share)


def field(
    name: str,
    label: str,
    value: str | bool,
    options: Mapping[str, str] | None = None,
    *,
    area: bool = False,
) -> Field:
    """A field of a form: a tick box for a bool, a choice among `options`, or else text."""
    kind: FieldKind
    if isinstance(value, bool):
        kind = "check"
    elif options:
        kind = "select"
    else:
        kind = "area" if area else "text"
    return Field(
        name=name,
        label=label,
        kind=kind,
        value=value,
        options=list((options or {}).items()),
        caret=None,
    )


def form(
    key: str, fields: list[Field], does: Action, submit: str = "", cancel: Button | None = None
) -> Block:
    """A group of fields. With no `submit` label, each edit arrives at once as `name` and `value`."""
    return snapshot.Form(
        kind="form", key=f"form {key}", fields=fields, action=does, submit=submit, cancel=cancel
    )


def row(
    cells: Sequence[str],
    does: Action,
    *,
    current: bool = False,
    preview: Sequence[Tile] = (),
    bar: Sequence[float] = (),
) -> Row:
    """A row that sends an action when clicked.

    `preview` has tiles to show on the board while it is pointed at, and `bar` the shares of crosses, draws
    and rings.
    """
    return Row(cells=cells, action=does, current=current, preview=preview, bar=bar)


def rows(key: str, label: str, items: Iterable[Row], *, grow: bool = True) -> Block:
    """A list of rows to choose from."""
    return snapshot.RowsBlock(kind="rows", key=f"rows {key}", label=label, rows=list(items), grow=grow)


def table(
    key: str, label: str, head: Sequence[TableCell], rows: Sequence[Sequence[TableCell]], words: Sequence[int]
) -> Block:
    """A table. `words` numbers the columns of names or sentences, which may wrap."""
    return snapshot.TableBlock(
        kind="table", key=f"table {key}", label=label, head=head, rows=rows, words=words
    )


def copy(label: str, words: str) -> Block:
    """Text with a button that copies it."""
    return snapshot.Copy(kind="copy", key="copy", label=label, text=words)


def link(label: str, address: str) -> Block:
    """A button that copies an address."""
    return snapshot.LinkButton(kind="link", key="link", label=label, address=address)


def upload(label: str, *, many: bool = False) -> Block:
    """A button that sends files as the intent `open`. They can also be dropped on the view."""
    return snapshot.Upload(kind="upload", key="upload", label=label, many=many)


def qr_code(label: str, link: str) -> Block:
    """A link as a QR code."""
    side, runs = qr.dark_runs(link)
    path = "".join(f"M{x} {y}.5h{length}" for x, y, length in runs)
    return snapshot.QrCode(kind="qr", key="qr", label=label, side=side, path=path)


def dots(items: list[Dot]) -> Block:
    """A dot for each task of a series, to show which are done and to go to one."""
    return snapshot.Dots(kind="dots", key="dots", dots=items)


def meter(label: str, share: float) -> Block:
    """A progress bar, filled to a `share` from 0 to 1."""
    return snapshot.Meter(kind="meter", key="meter", label=label, share=share)


def boards(items: list[SmallBoard]) -> Block:
    """Small boards side by side. The static page cannot draw these."""
    return snapshot.Boards(kind="boards", key="boards", boards=items)


def size_field(rules: Rules, lang: str) -> Field:
    """A choice of the square boards that `rules` fit on, and of the present size."""
    current = (rules.width, rules.height)
    sizes = sorted({current, *((n, n) for n in range(rules.line, RANGES["width"][1] + 1))})
    options = {f"{width}x{height}": f"{width} × {height}" for width, height in sizes}
    return field("size", say(lang, "play.board_size"), f"{rules.width}x{rules.height}", options)


def resized(rules: Rules, size: str) -> Rules:
    """`rules` on a board of a size like '7x7'."""
    width, _, height = size.partition("x")
    return replace(rules, width=int(width), height=int(height))
