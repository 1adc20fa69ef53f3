"""How much room a board takes in a notebook, and what is left of its screen when it is bare."""

from dataclasses import replace
from typing import NamedTuple

from ...rules import check_range
from .screen import Notice, Screen, joined


class Frame(NamedTuple):
    """Whether a board has its `panel`, and its `size`: the width in pixels, or None for the usual one."""

    panel: bool = True
    size: int | None = None


def checked_frame(panel: object, size: object) -> Frame:
    """The frame that a user asks for. Raises ValueError if there is no such."""
    if panel not in (True, False):
        raise ValueError(f"panel must be True or False, not {panel!r:.60}.")
    return Frame(bool(panel), None if size is None else check_range("size", size, 80, 2000))


def bare(screen: Screen, *, is_steered: bool) -> Screen:
    """The screen without its panel. It keeps warnings, the move's comment, and questions to the user.

    A board that a program has just moved `is_steered`, and has no question.
    """
    notice = screen.notice
    asks = notice and notice.buttons and not is_steered
    if notice and not (asks or notice.tone in ("bad", "warning")):
        notice = None
    return replace(
        screen,
        board=replace(screen.board, scene=screen.scene),
        notice=joined(notice, Notice(screen.comment) if screen.comment else None),
        panel=[],
        # The view draws none of it, but its keys step only where there are steps.
        below=[block for block in (*screen.panel, *screen.below) if block["kind"] == "steps"],
    )
