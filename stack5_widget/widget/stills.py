"""What a notebook stores of our widgets, so that an exported or untrusted one shows them with no kernel.

Jupyter falls back on a widget's HTML. But `nbconvert --execute` also stores the widgets' state, and then
shows only widgets, through a script from the internet. So where no front end is listening, each cell gets a
hidden *stand-in* for every widget of ours that it has shown. In such a page, that takes the widget's place.
"""

from __future__ import annotations

import json
import os
from dataclasses import replace
from functools import cache, lru_cache
from html import escape
from typing import Any

import ipywidgets

from ..articles import Article, assets
from ..picture import Scene
from .kernel_events import get_shell

_VIEW = "application/vnd.jupyter.widget-view+json"
_ROW = "display:flex;gap:8px;align-items:start"
_shown: list[Any] = []  # by the running cell, if it needs stand-ins
_stand_ins: list[_StandIns] = []


def still_of(widget: Any) -> str:
    """The HTML for a board, a plot, or a box that holds some. Call it when the widget is displayed."""
    shell = get_shell()
    if shell and _is_unattended(shell):
        _shown.append(widget)
    return _with_assets(_html(widget))


def png_of(article: Article) -> tuple[bytes, int]:
    """The article's picture as a PNG image, for untrusted notebooks too, and its width on screen."""
    scene = article.picture()
    if article.fixed:  # a task's question, for where only the picture is kept
        scene = replace(scene, caption=scene.caption or article.detail)
    cells = scene.width + 1
    width = article.size or 36 * cells
    return _png(scene, 2 * width // cells), width  # at twice the size shown, for sharp screens


@lru_cache(1)  # a display asks for the same picture twice
def _png(scene: Scene, cell_pixels: int) -> bytes:
    return scene.to_png(cell_pixels)


def follow_displays() -> None:
    """From now on, give stills to the boxes that hold our widgets, and stand-ins to cells that need them."""
    shell = get_shell()
    if shell:
        _follow_displays(shell)


@cache
def _follow_displays(shell: Any) -> None:
    formatter = shell.display_formatter.formatters["text/html"]
    if ipywidgets.Box not in formatter:
        formatter.for_type(ipywidgets.Box, lambda box: still_of(box) if _ours_in(box) else None)
    shell.events.register("post_run_cell", _after_cell)


def _is_unattended(shell: Any) -> bool:
    """Whether a program runs the notebook, as nbconvert does. A wrong guess only adds a hidden output."""
    if os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
        return False
    request = getattr(shell, "parent_header", None) or {}
    return request.get("content", {}).get("allow_stdin") is False


class _StandIns:
    """The hidden output of one cell. It follows its widgets through later cells, as they would on screen."""

    def __init__(self, widgets: list[Any]) -> None:
        from IPython.display import DisplayHandle

        self._widgets = widgets
        handle: Any = DisplayHandle
        self._output = handle()
        self._states = self._states_now()
        self._output.display(self._bundle(), raw=True)

    def follow(self) -> None:
        """Write the output anew, if one of its boards has changed. One that was closed stays as it was."""
        states = self._states_now()
        if states != self._states and all(widget.comm is not None for widget in self._widgets):
            self._states = states
            self._output.update(self._bundle(), raw=True)

    def _states_now(self) -> list[object]:
        return [ours._state_shown() for widget in self._widgets for ours in _ours_in(widget)]

    def _bundle(self) -> dict[str, str]:
        parts = "".join(
            f'<div class="stack5-stand-in" data-model="{widget.model_id}" hidden>{_html(widget)}</div>'
            for widget in self._widgets
        )
        # An untrusted notebook drops `hidden`, but keeps this style.
        html = f'<div class="stack5-stand-ins" style="display:none">{parts}</div>{assets()}'
        return {"text/html": html, "text/plain": ""}


def _after_cell(result: object) -> None:
    for earlier in _stand_ins:
        earlier.follow()
    widgets = [widget for widget in dict.fromkeys(_shown) if widget.comm is not None]
    _shown.clear()
    if widgets:
        _stand_ins.append(_StandIns(widgets))


def _with_assets(html: str) -> str:
    return html + assets() if "stack5-article" in html else html


def _ours_in(widget: Any) -> list[Any]:
    """The boards and plots that `widget` is or holds."""
    if isinstance(widget, ipywidgets.Box):
        return [ours for child in widget.children for ours in _ours_in(child)]
    return [widget] if hasattr(widget, "_still") else []


def _html(widget: Any) -> str:
    """A widget as HTML. One of another kind is left to ipywidgets' own script, where that can be loaded."""
    if widget.comm is None:
        return ""
    if hasattr(widget, "_still"):
        return str(widget._still())
    if isinstance(widget, ipywidgets.Box) and widget.children:
        is_row = type(widget) is ipywidgets.Box or isinstance(widget, ipywidgets.HBox | ipywidgets.GridBox)
        titles = getattr(widget, "titles", ())  # of tabs, which here lie one below the other
        parts = [
            f"<div style='min-width:0'>{_heading(titles[place : place + 1])}{_html(child)}</div>"
            for place, child in enumerate(widget.children)
        ]
        return f'<div style="{_ROW if is_row else ""}">{"".join(parts)}</div>'
    if isinstance(widget, ipywidgets.HTML):
        return str(widget.value)
    if isinstance(widget, ipywidgets.Label):
        return f'<div style="font-family:sans-serif">{escape(widget.value)}</div>'
    view = json.dumps({"version_major": 2, "version_minor": 0, "model_id": widget.model_id})
    return f'<script type="{_VIEW}">{view}</script>'


def _heading(titles: tuple[str, ...]) -> str:
    return "".join(f"<div><strong>{escape(title)}</strong></div>" for title in titles if title)
