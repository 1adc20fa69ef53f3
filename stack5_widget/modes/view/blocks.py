"""The parts from which a mode builds the panel beside the board."""

from collections.abc import Iterable, Mapping, Sequence

from ...picture import Tile, qr
from ...picture.display import CAN_PAINT
from . import snapshot
from .snapshot import Action, Block, Button, Cell, Dot, Field, Row, RowLook, Style


def action(do: str, **arguments: str | int | bool) -> Action:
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
    return snapshot.Buttons(kind="buttons", key=f"buttons {key}", buttons=[*filter(None, items)], look=look)


def picture_buttons(*formats: str) -> Block:
    possible = (kind for kind in formats if CAN_PAINT or kind in ("png", "svg"))
    return buttons(
        "pictures", *(button(kind.upper(), action("export", format=kind)) for kind in possible), look="quiet"
    )


def text(key: str, words: str, style: Style = "plain") -> Block:
    return snapshot.Text(kind="text", key=f"text {key}", text=words, style=style)


def field(
    name: str,
    label: str,
    value: str | bool,
    options: Mapping[str, str] | None = None,
    *,
    area: bool = False,
) -> Field:
    return Field(
        name=name,
        label=label,
        kind="check" if isinstance(value, bool) else "select" if options else "area" if area else "text",
        value=value,
        options=list((options or {}).items()),
        caret=None,
    )


def form(
    key: str, fields: list[Field], does: Action, submit: str = "", cancel: Button | None = None
) -> Block:
    """With no `submit` label, each edit arrives at once as the arguments `name` and `value`."""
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
    return Row(cells=cells, action=does, current=current, preview=preview, bar=bar)


def rows(key: str, label: str, items: Iterable[Row], *, grow: bool = True) -> Block:
    return snapshot.Rows(kind="rows", key=f"rows {key}", label=label, rows=list(items), grow=grow)


def table(
    key: str, label: str, head: Sequence[Cell], rows: Sequence[Sequence[Cell]], words: Sequence[int]
) -> Block:
    return snapshot.Table(kind="table", key=f"table {key}", label=label, head=head, rows=rows, words=words)


def copy(label: str, words: str) -> Block:
    return snapshot.Copy(kind="copy", key="copy", label=label, text=words)


def link(label: str, address: str) -> Block:
    return snapshot.LinkButton(kind="link", key="link", label=label, address=address)


def upload(label: str, *, many: bool = False) -> Block:
    return snapshot.Upload(kind="upload", key="upload", label=label, many=many)


def qr_code(label: str, link: str) -> Block:
    side, runs = qr.dark_runs(link)
    path = "".join(f"M{x} {y}.5h{length}" for x, y, length in runs)
    return snapshot.QrCode(kind="qr", key="qr", label=label, side=side, path=path)


def dots(items: list[Dot]) -> Block:
    return snapshot.Dots(kind="dots", key="dots", dots=items)


def meter(label: str, share: float) -> Block:
    return snapshot.Meter(kind="meter", key="meter", label=label, share=share)
