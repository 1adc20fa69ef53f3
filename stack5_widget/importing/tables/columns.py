"""What a column's heading says that it holds, in English or German."""

from __future__ import annotations

import re
import unicodedata

from ...records.spelling import plain
from ...records.table_cells import is_moves_heading
from ...rules import Side
from ..endings import side_named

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
_OF_SIDE = re.compile(f"^(?:{_MOVE}|cell|feld)|(?:{_MOVE}s?|cell|feld)$")
_NUMBERED = re.compile(rf"(?:{_MOVE}|moves|ply|halbzug|turn|[mz])?#?(\d{{1,3}})(?:st|nd|rd|th)?(?:{_MOVE})?")
_PLAYERS = {"player1": Side.CROSS, "spieler1": Side.CROSS, "player2": Side.RING, "spieler2": Side.RING}


def role_of(name: str) -> str:
    """A key of _ROLES; "moves"; "cross" or "ring"; "numbered", as in Move 1; or ''."""
    if is_moves_heading(name):
        return "moves"
    letters = _letters(name)
    if found := _ROLE.fullmatch(letters):
        return "" if name.strip() and not letters else str(found.lastgroup)
    if side := _PLAYERS.get(letters) or side_named(_OF_SIDE.sub("", letters)):
        return str(side)
    with_side = re.fullmatch(r"\d{1,3}(\D+)|(\D+)\d{1,3}", letters)
    if _NUMBERED.fullmatch(letters) or (with_side and side_named(with_side[1] or with_side[2])):
        return "numbered"
    return ""


def name_in_brackets(heading: str) -> str:
    """As in `Crosses (Team A)`, but not `Crosses (X)`."""
    found = re.search(r"\((.+)\)", heading[:200])
    return found[1].strip() if found and len(found[1].strip()) > 1 else ""


def _letters(name: str) -> str:
    text = unicodedata.normalize("NFC", plain(name[:100]).lower())
    return re.sub(r"[\s_:.*'’°-]", "", text.partition("(")[0])
