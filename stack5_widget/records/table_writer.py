"""Games as the rows of a table."""

from __future__ import annotations

import codecs
import csv
import io
import json
import tempfile
from collections.abc import Callable, Iterable, Iterator

from .game import Game
from .heading import FORMAT
from .table_cells import WIDELY_GUARDED, guard, is_widely_guarded, name_cell, value_cell
from .writer import movetext, own_tags, rule_tags, within_limit

# A spreadsheet turns 1-0 into a date, but leaves it alone with a dash.
_RESULTS = {"1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½", "*": "*"}
_IN_MEMORY = 1 << 20


def table_chunks(games: Iterable[Game], separator: str) -> Iterator[bytes]:
    """The bytes of a CSV or TSV file with a game a row."""
    rows = table_rows(games, guard)
    heading = next(rows)
    yield codecs.BOM_UTF8  # without it, Excel takes the file for Windows-1252
    yield within_limit(_row_text(heading, separator), 1)
    for number, row in enumerate(rows, 1):
        yield within_limit(_row_text(row, separator), number)


def table_rows(games: Iterable[Game], guard: Callable[[str], str]) -> Iterator[list[str]]:
    """The heading, and then a row for each game. `guard` keeps a cell's text from being converted.

    The heading needs every game's tags, so the rows wait in a temporary file.
    """
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as spool:
        tags: dict[str, None] = {}  # dicts, as sets that keep their order
        rules = {"Board": None}
        widely = False
        for game in games:
            own = {name_cell(name, guard): value_cell(value, guard) for name, value in own_tags(game).items()}
            chosen = rule_tags(game.rules)
            tags |= dict.fromkeys(own)
            rules |= dict.fromkeys(chosen)
            text = " ".join(movetext(game, one_line=True))
            # A bare result stands once, so that correcting it in a spreadsheet is enough.
            moves = "*" if text == game.result else guard(text)
            row = {"Format": str(FORMAT), **own, **chosen, "Result": _RESULTS[game.result], "Moves": moves}
            widely |= any(map(is_widely_guarded, [*row, *row.values()]))
            spool.write(json.dumps(row).encode() + b"\n")
        columns = ["Format", *tags, *sorted(rules), "Result", "Moves"]
        yield [WIDELY_GUARDED, *columns[1:]] if widely else columns
        spool.seek(0)
        for row in map(json.loads, spool):
            yield [row.get(column, "") for column in columns]


def _row_text(cells: list[str], separator: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerow(cells)
    return text.getvalue()
