"""The openings of a study in which the computer played itself. `scripts/study_openings.py` made it."""

import json
from pathlib import Path

from ..records import Game
from ..records.facts import CUT_SHORT
from ..rules import Side
from ..rules.outcome import DRAW

_SHIPPED = Path(__file__).parents[1] / "analysis" / "collection"  # where users' notebooks read them
STUDY_FILE = _SHIPPED / "reference.json"
SAMPLES_FILE = _SHIPPED / "samples.s5"
RESULTS = {"x": Side.CROSS.result, "=": DRAW, "o": Side.RING.result}  # by their letters in the summary


def reference_games() -> list[Game]:
    """The first plies and the result of each game at the study's main effort. No person played in them."""
    summary = json.loads(STUDY_FILE.read_bytes())
    name = f"Level {summary['level']}"
    tags = {"Event": "Computer games", "Crosses": name, "Rings": name}
    tags |= {"CrossesType": "computer", "RingsType": "computer", "Termination": CUT_SHORT}
    return [
        Game(moves=f"{first} {replies}", tags=tags | {"Stage": stage["name"], "Result": RESULTS[letter]})
        for stage in summary["stages"]
        if stage["nodes"] == summary["nodes"]
        for first, lines in stage["openings"].items()
        for replies, letters in lines.items()
        for letter in letters
    ]
