"""What a table's columns hold, and whether it is a score sheet, whose rows are moves, or has a game a row."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, pairwise, takewhile

from ...records.facts import side_called
from ...records.table_cells import is_moves_heading, is_ours
from ...rules import Position, Rules
from ...text.errors import Message
from ..endings import side_named
from ..prose import moves_on, played
from ..result_tags import gives_result
from ..spelling import MOVE, RESULT, plain
from ..typed_tags import is_usual

Sample = list[list[str]]  # the first rows' cells, as wide as the heading

STARTS_WITH_MOVE = re.compile(rf"\s*(?:[0-9]{{1,3}}[.…):\s]{{0,6}})?{MOVE}", re.IGNORECASE)
_CELL = re.compile(r"[a-l][0-9]{1,2}", re.IGNORECASE)
_COUNT = re.compile(r"#?([0-9]{1,7})(?:[.,]0+|[.…):\s]*)")
_GOES_ON = re.compile(r"(?:2[.):\s]|1\s?(?:\.\.|…))")
_ENDED = re.compile(rf"\s{RESULT}$")

_NO = "(?:no|nr|num|number|nummer|id|index|#)"
_MOVE = "(?:move|(?:spiel)?zug|tile|(?:spiel)?stein)"
_ROLES = {
    "move": f"{_MOVE}(?:played)?",
    "reply": "reply|answer|response|antwort|gegenzug",
    "ply": f"(?:ply|halfmove|halbzug){_NO}?",
    "number": f"(?:{_MOVE}|turn|lfd)?{_NO}|n|turn|step",
    "game": f"(?:game|partie|spiel|match){_NO}?",
    "side": "side|seite|colou?r|farbe|symbol|tomove|amzug",
    "player": "player|spieler(?:in)?|name|who|wer",
    "mark": "mark|bewertung",
    "comment": "comments?|kommentare?|notes?|notiz(?:en)?|remarks?|(?:be|an)merkung(?:en)?|annotations?",
    "blank": r"|unnamed\d+",  # the latter is pandas' name for it
}
_ROLE = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _ROLES.items()))
# Beside Moves, these columns show that each row is an exercise of its own, however few its moves.
_OF_EXERCISE = {"prompt", "aufgabe", "shown", "gezeigt", "lösung", "lösungen", "answers"}
_OF_SIDE = re.compile(f"^(?:{_MOVE}|cell|feld)|(?:{_MOVE}s?|cell|feld)$")
_NUMBERED = re.compile(rf"(?:{_MOVE}|moves|ply|halbzug|turn|[mz])?#?(\d{{1,3}})(?:st|nd|rd|th)?(?:{_MOVE})?")


@lru_cache(maxsize=2048)
def role_of(name: str) -> str:
    """What a heading says its column holds: a key of _ROLES, "moves", "cross", "ring", "numbered" or ''.

    A "numbered" column is one like Move 1.
    """
    if is_moves_heading(name):
        return "moves"
    letters = _letters(name)
    found = _ROLE.fullmatch(letters)
    if found:
        return "" if name.strip() and not letters else str(found.lastgroup)
    side = side_named(_OF_SIDE.sub("", letters))
    if side:
        return str(side)
    with_side = re.fullmatch(r"\d{1,3}(\D+)|(\D+)\d{1,3}", letters)
    if _NUMBERED.fullmatch(letters) or (with_side and side_named(with_side[1] or with_side[2])):
        return "numbered"
    return ""


def is_our_heading(names: list[str]) -> bool:
    """Whether our writer made this heading, though a spreadsheet may have added empty columns since."""
    return any(names) and is_ours([name for name in names if name])


def name_in_brackets(heading: str) -> str:
    """The player's name in a heading like `Crosses (Team A)`. `Crosses (X)` has none."""
    found = re.search(r"\((.+)\)", heading[:200])
    return found[1].strip() if found and len(found[1].strip()) > 1 else ""


def _letters(name: str) -> str:
    text = unicodedata.normalize("NFC", plain(name[:100]).lower())
    return re.sub(r"[\s_:.*'’°-]", "", text.partition("(")[0])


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
    """The whole number in a cell like `3`, `3.` or `#3`, if that is all it holds."""
    found = _COUNT.fullmatch(plain(text))
    return int(found[1]) if found else None


def layout_of(names: list[str], sample: Sample) -> tuple[Layout | None, Message | None]:
    """The layout of a score sheet, or None for a table of games; and a warning if it could be either."""
    if any(map(is_moves_heading, names)) and _OF_EXERCISE & set(map(_letters, names)):
        return None, None
    blocks = _blocks(names)
    names = names[: blocks[1]] if blocks else names
    roles = [role_of(name) for name in names]
    layout = _with_moves(names, roles, sample)
    if not layout:
        return None, None
    layout.blocks = blocks
    rows = [row for row in sample if _moves_of(row, layout)]
    if any(len(_moves_of(row, layout)) > 2 for row in rows):
        return None, None
    _find_roles(layout, roles, rows)
    if layout.moves and roles[layout.moves[0]] == "moves":
        return _under_moves(layout, rows)
    is_results = any(gives_result(names[index]) for index in layout.notes)
    is_counted = {"game", "ply"} & layout.roles.keys()
    if is_results and not layout.moves and not is_counted and _differ(layout, rows):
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
    """The columns at which a heading starts again, if it repeats itself side by side."""
    first = next(filter(None, names), "")
    starts = [index for index, name in enumerate(names) if name == first]
    parts = {tuple(filter(None, names[start:end])) for start, end in pairwise([*starts, len(names)])}
    is_repeated = len(starts) > 1 and len(parts) == 1 and len(parts.pop()) > 1
    return starts if is_repeated and role_of(first) in ("number", "ply", "move") else []


def _with_moves(names: list[str], roles: list[str], sample: Sample) -> Layout | None:
    """A layout with the columns that hold moves. None if there are none, or too many for a score sheet."""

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
    moves = holding(STARTS_WITH_MOVE, "move", "moves")
    if moves:
        after = range(moves[0] + 1, len(roles))
        beside = {*takewhile(lambda index: roles[index] in ("blank", "reply"), after), *moves[1:]}
        more = [index for index in holding(STARTS_WITH_MOVE, *roles) if index in beside]
        is_wide = len(more) > 1 or roles.count("moves") > 1 or holding(STARTS_WITH_MOVE, "numbered")
        return None if is_wide else Layout(names, moves[:1] + more, [] if more else cells)
    crosses = holding(STARTS_WITH_MOVE, "cross")
    if len(crosses) == roles.count("ring") == 1:
        return Layout(names, [*crosses, roles.index("ring")], [])
    return Layout(names, [], cells) if cells else None


def _is_tile(text: str) -> bool:
    """Whether `text` names two cells that lie side by side."""
    found = re.fullmatch(r"([a-l])([0-9]{1,2})-([a-l])([0-9]{1,2})", text.lower())
    return bool(found and abs(ord(found[1]) - ord(found[3])) + abs(int(found[2]) - int(found[4])) == 1)


def _moves_of(row: list[str], layout: Layout) -> list[str]:
    if not layout.moves:
        return moves_on("-".join(row[index] for index in layout.cells))
    return [move for index in layout.moves for move in moves_on(row[index])]


def _find_roles(layout: Layout, roles: list[str], rows: Sample) -> None:
    """Fill in the layout's other columns. Move or Turn can mean several things, so the cells decide."""
    names = layout.names
    found = layout.roles
    is_frame = {"ply", "move"} <= set(names)  # moves_frame's: what follows from the moves is no note
    derived = {"level"} if is_frame else set()
    if is_frame and "comment" in names:
        derived |= {"clock", "seconds"}
    unnamed_counts = []
    for index, role in enumerate(roles):
        values = [row[index] for row in rows if row[index]]
        counts = bool(values) and 2 * sum(count_in(value) is None for value in values) < len(values)
        if index in layout.moves + layout.cells or names[index] in derived:
            continue
        if role == "blank" and counts and index < min(layout.moves + layout.cells):
            unnamed_counts.append(index)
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
    if unnamed_counts and not {"ply", "number"} & found.keys() and count_in(rows[0][unnamed_counts[-1]]) == 1:
        found["number"] = unnamed_counts[-1]
    if "ply" in found:
        found.pop("number", None)


def _under_moves(layout: Layout, rows: Sample) -> tuple[Layout | None, Message | None]:
    """As `layout_of`, for a column called Moves that has no more than two in any row."""
    roles = layout.roles
    if len(rows) < 2 or _ENDED.search(rows[0][layout.moves[0]]):
        return None, None
    if "game" in roles:
        games = [row[roles["game"]] for row in rows]
        has_long_game = any(below in (above, "") for above, below in pairwise(games))
        return (layout if has_long_game else None), None
    singles = all(len(_moves_of(row, layout)) == 1 for row in rows)
    if {"ply", "side"} & roles.keys() or _GOES_ON.match(rows[1][layout.moves[0]]):
        return layout, None
    is_one_game = _is_one_game(layout, rows)
    apart = Message("records.rows_apart")
    if _differ(layout, rows):
        return None, (apart if singles and is_one_game and rows[2:] else None)
    if "number" in roles:
        return (layout, None) if singles or is_one_game else (None, apart)
    if is_one_game:
        is_unclear = not singles and _could_be_games(layout, rows)
        return layout, Message("records.rows_unclear" if is_unclear else "records.rows_joined")
    starts_as_one_game = rows[2:] and _is_one_game(layout, rows[:2])
    return None, (apart if singles or starts_as_one_game else None)


def _could_be_games(layout: Layout, rows: Sample) -> bool:
    """Whether each row can be played from the start, and no result at the end shows them to be one game."""
    empty = Position(Rules(12, 12))
    moves = [_moves_of(row, layout) for row in rows]
    whole = played(empty, chain(*moves))
    has_ended = not whole or whole.outcome() or _ENDED.search(rows[-1][layout.moves[0]])
    return not has_ended and all(played(empty, each) for each in moves)


def _differ(layout: Layout, rows: Sample) -> bool:
    """Whether the first two rows are plainly of different games."""
    about_games = [index for index in layout.notes if _is_about_games(layout.names[index], layout)]
    if not layout.moves:
        return not rows[1:] or any(rows[0][index] and rows[1][index] for index in about_games)
    return any(rows[0][index] and rows[1][index] not in ("", rows[0][index]) for index in about_games)


def _is_about_games(name: str, layout: Layout) -> bool:
    """Whether a column describes whole games. Beside moves, a Score may be that of each move."""
    return is_usual(name) or bool(side_called(name)) or (not layout.moves and gives_result(name))


def _is_one_game(layout: Layout, rows: Sample) -> bool:
    """Whether the rows can be played as one game, up to its end, new numbers or other players."""
    position = Position(Rules(12, 12))
    number = layout.roles.get("number")
    for count, row in enumerate(rows):
        if position.outcome() or (count > 1 and number is not None and count_in(row[number]) == 1):
            break
        if count > 1 and _differ(layout, [rows[0], row]):
            break
        after = played(position, _moves_of(row, layout))
        if not after:
            return False
        position = after
    return True
