"""The parts from which a mode builds the panel beside the board. `js/src/snapshot.ts` has their types."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from ...picture import Tile

Data: TypeAlias = dict[str, Any]


def action(do: str, **arguments: str | int | bool) -> Data:
    return {"do": do, **arguments}


def button(
    label: str,
    do: str | Data,
    *,
    enabled: bool = True,
    primary: bool = False,
    pressed: bool | None = None,
    hint: str = "",
) -> Data:
    does = action(do) if isinstance(do, str) else do
    return {
        "label": label,
        "action": does,
        "enabled": enabled,
        "primary": primary,
        "pressed": pressed,
        "hint": hint,
    }


def block(kind: str, key: str = "", **content: object) -> Data:
    """`key` tells blocks of one kind apart, so that the view can update each in place."""
    return {"kind": kind, "key": f"{kind} {key}", **content}


def buttons(key: str, *items: Data | None, tabs: bool = False) -> Data:
    return block("buttons", key, buttons=[item for item in items if item], tabs=tabs)


def text(key: str, words: str, style: Literal["plain", "muted", "heading"] = "plain") -> Data:
    return block("text", key, text=words, style=style)


def field(
    name: str, label: str, value: str | bool, options: Mapping[str, str] | None = None, *, area: bool = False
) -> Data:
    kind = "check" if isinstance(value, bool) else "select" if options else "area" if area else "text"
    return {
        "name": name,
        "label": label,
        "kind": kind,
        "value": value,
        "options": list((options or {}).items()),
    }


def form(key: str, fields: Iterable[Data], does: Data, submit: str = "", cancel: Data | None = None) -> Data:
    """With no `submit` label, each edit arrives at once as the arguments `name` and `value`."""
    return block("form", key, fields=list(fields), action=does, submit=submit, cancel=cancel)


def row(
    cells: Sequence[str],
    does: Data,
    *,
    current: bool = False,
    preview: Sequence[Tile] = (),
    bar: Sequence[float] = (),
) -> Data:
    return {
        "cells": list(cells),
        "action": does,
        "current": current,
        "preview": list(preview),
        "bar": list(bar),
    }


def rows(key: str, label: str, items: Iterable[Data], *, grow: bool = True) -> Data:
    return block("rows", key, label=label, rows=list(items), grow=grow)
