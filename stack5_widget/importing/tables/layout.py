"""Tells a score sheet, whose rows are moves, from a table whose rows are games."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from ...records.comments import MOVE
from ...records.spelling import plain
from ...records.tags import RESULT
from ...rules import Position, Rules
from ...text.errors import Message
from ..bare_lines import moves_on, played
from ..endings import side_named
from ..headings import is_usual
from .columns import role_of

Sample = list[list[str]]  # the first rows' cells, as wide as the heading

STARTS_WITH_MOVE = re.compile(rf"\s*(?:[0-9]{{1,3}}[.…):\s]{{0,6}})?{MOVE}", re.IGNORECASE)
_CELL = re.compile(r"[a-l][0-9]{1,2}", re.IGNORECASE)
_COUNT = re.compile(r"#?([0-9]{1,7})(?:[.,]0+|[.…):\s]*)")
_GOES_ON = re.compile(r"(?:2[.):\s]|1\s?(?:\.\.|…))")
_ENDED = re.compile(rf"\s{RESULT}$")


@dataclass
class Layout:
    """A score sheet's columns: one for `moves`, or one a side; or two for a move's `cells`."""

    names: list[str]
    moves: list[int]
    cells: list[int]
    roles: dict[str, int] = field(default_factory=dict)  # game, ply, number, side, player, mark, choices
    notes: list[int] = field(default_factory=list)  # for tags or comments
    blocks: list[int] = field(default_factory=list)  # where the columns start again, as on paper


def count_in(text: str) -> int | None:
    return int(found[1]) if (found := _COUNT.fullmatch(plain(text))) else None


def layout_of(names: list[str], sample: Sample) -> tuple[Layout | None, Message | None]:
    """None for a table of games. With it comes a doubt, if the table could as well be the other kind."""
    blocks = _blocks(names)
    names = names[: blocks[1]] if blocks else names
    roles = [role_of(name) for name in names]
    if not (layout := _with_moves(names, roles, sample)):
        return None, None
    layout.blocks = blocks
    rows = [row for row in sample if _moves_of(row, layout)]
    if any(len(_moves_of(row, layout)) > 2 for row in rows):
        return None, None
    _find_roles(layout, roles, rows)
    if layout.moves and roles[layout.moves[0]] == "moves":
        return _under_moves(layout, rows)
    is_results = "result" in (names[index].lower().replace("ergebnis", "result") for index in layout.notes)
    if (
        not layout.moves
        and is_results
        and not ({"game", "ply"} & layout.roles.keys())
        and _differ(layout, rows)
    ):
        return None, None  # teams called A1 and A2
    return layout, None


def is_sideways(names: list[str], sample: Sample) -> bool:
    """Whether crosses' moves are in one row and rings' in the next, which must not pass for two games."""
    return (
        role_of(names[0]) in ("number", "move", "moves", "side", "blank")
        and [role_of(name) for name in names[1:3]] == ["numbered"] * 2
        and [role_of(row[0]) for row in sample[:2]] == ["cross", "ring"]
    )


def _blocks(names: list[str]) -> list[int]:
    first = next(filter(None, names), "")
    starts = [index for index, name in enumerate(names) if name == first]
    parts = {tuple(filter(None, names[start:end])) for start, end in pairwise([*starts, len(names)])}
    is_repeated = len(starts) > 1 and len(parts) == 1 and len(parts.pop()) > 1
    return starts if is_repeated and role_of(first) in ("number", "ply", "move") else []


def _with_moves(names: list[str], roles: list[str], sample: Sample) -> Layout | None:
    def holding(pattern: re.Pattern[str], *wanted: str) -> list[int]:
        columns = (index for index, role in enumerate(roles) if role in wanted)
        return [index for index in columns if any(pattern.match(row[index]) for row in sample)]

    crosses, rings = holding(_CELL, "cross"), holding(_CELL, "ring")
    cells = crosses + rings if len(crosses) == len(rings) == 1 else []
    tiles = [
        "-".join(row[index] for index in cells) for row in sample if cells and _CELL.match(row[cells[0]])
    ]
    if 2 * sum(map(_is_tile, tiles)) <= len(tiles):
        cells = []
    if moves := holding(STARTS_WITH_MOVE, "move", "moves"):
        after = range(moves[0] + 1, len(roles))
        beside = {*takewhile(lambda index: roles[index] in ("blank", "reply"), after), *moves[1:]}
        more = [index for index in holding(STARTS_WITH_MOVE, *roles) if index in beside]
        is_wide = len(more) > 1 or roles.count("moves") > 1 or holding(STARTS_WITH_MOVE, "numbered")
        return None if is_wide else Layout(names, moves[:1] + more, [] if more else cells)
    if len(crosses := holding(STARTS_WITH_MOVE, "cross")) == roles.count("ring") == 1:
        return Layout(names, [*crosses, roles.index("ring")], [])
    return Layout(names, [], cells) if cells else None


def _is_tile(text: str) -> bool:
    found = re.fullmatch(r"([a-l])([0-9]{1,2})-([a-l])([0-9]{1,2})", text.lower())
    return bool(found and abs(ord(found[1]) - ord(found[3])) + abs(int(found[2]) - int(found[4])) == 1)


def _moves_of(row: list[str], layout: Layout) -> list[str]:
    if not layout.moves:
        return moves_on("-".join(row[index] for index in layout.cells))
    return [move for index in layout.moves for move in moves_on(row[index])]


def _find_roles(layout: Layout, roles: list[str], rows: Sample) -> None:
    """A heading such as Move or Turn can mean several things, so the cells have the last word."""
    names, found = layout.names, layout.roles
    is_frame = {"ply", "move"} <= set(names)  # moves_frame's: what follows from the moves is no note
    derived = {"level", *(["clock", "seconds"] if "comment" in names else [])} if is_frame else set()
    indexes = []
    for index, role in enumerate(roles):
        values = [row[index] for row in rows if row[index]]
        counts = bool(values) and 2 * sum(count_in(value) is None for value in values) < len(values)
        if index in layout.moves + layout.cells or names[index] in derived:
            continue
        if role == "blank" and counts and index < min(layout.moves + layout.cells):
            indexes.append(index)
            continue
        if role in ("move", "moves", "number", "ply") and counts:
            role = "ply" if role == "ply" else "number"
        elif role in ("number", "player", "side") and values and all(map(side_named, values)):
            role = "side"
        elif is_frame and names[index] == "choices":
            role = "choices"
        elif role not in ("game", "player", "mark") or (role != "game" and layout.moves[1:]):
            role = ""
        if not role or found.setdefault(role, index) != index:
            layout.notes.append(index)
    if indexes and not {"ply", "number"} & found.keys() and count_in(rows[0][indexes[-1]]) == 1:
        found["number"] = indexes[-1]
    if "ply" in found:
        found.pop("number", None)


def _under_moves(layout: Layout, rows: Sample) -> tuple[Layout | None, Message | None]:
    """A column called Moves, with no more than two in any row."""
    roles = layout.roles
    if len(rows) < 2 or _ENDED.search(rows[0][layout.moves[0]]):
        return None, None
    if "game" in roles:
        games = [row[roles["game"]] for row in rows]
        return layout if any(below in (above, "") for above, below in pairwise(games)) else None, None
    singles = all(len(_moves_of(row, layout)) == 1 for row in rows)
    if {"ply", "side"} & roles.keys() or _GOES_ON.match(rows[1][layout.moves[0]]):
        return layout, None
    is_one_game = _is_one_game(layout, rows)
    if _differ(layout, rows):
        return None, Message("records.rows_apart") if singles and is_one_game and rows[2:] else None
    if "number" in roles:
        return (layout, None) if singles or is_one_game else (None, Message("records.rows_apart"))
    if is_one_game:
        return layout, Message("records.rows_joined")
    return None, Message("records.rows_apart") if singles or (
        rows[2:] and _is_one_game(layout, rows[:2])
    ) else None


def _differ(layout: Layout, rows: Sample) -> bool:
    """Whether the first two rows are plainly of different games."""
    about_games = [index for index in layout.notes if is_usual(layout.names[index])]
    if not layout.moves:
        return not rows[1:] or any(rows[0][index] and rows[1][index] for index in about_games)
    return any(rows[0][index] and rows[1][index] not in ("", rows[0][index]) for index in about_games)


def _is_one_game(layout: Layout, rows: Sample) -> bool:
    """Up to its end, or to where the numbers start again or the players change."""
    position, number = Position(Rules(12, 12)), layout.roles.get("number")
    for count, row in enumerate(rows):
        if position.outcome() or (count > 1 and number is not None and count_in(row[number]) == 1):
            break
        if count > 1 and _differ(layout, [rows[0], row]):
            break
        if not (after := played(position, _moves_of(row, layout))):
            return False
        position = after
    return True
