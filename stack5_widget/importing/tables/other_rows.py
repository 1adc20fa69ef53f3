"""Tells the rows of a table that are no games: units, totals, blank rows of a form and lines of text."""

import re

from ..spelling import ANY_MOVE, parse_score, simplified

_TOTAL = re.compile(
    r"(?:(?:.{1,60} |sub)?totals?|sum|average|mean|count|\w{0,12}summe|gesamt(?:ergebnis|zahl)?|insgesamt"
    r"|durchschnitt|mittelwert|anzahl|σ|∑)(?: (?:of )?(?:games|moves|points|partien|züge|punkte))?"
    r"[\s:=.(]*(?:[0-9].*)?"
)
_UNIT = re.compile(
    r"\(.*\)|\[.*\]|[-#%]+|units?:?|einheit(?:en)?:?|text|names?|date|datum|number|zahl|count|anzahl"
    r"|results?|scores?|ergebnis|moves|züge|points|punkte|pts\.?|s|sec\.?|seconds|min\.?|minutes|[dmytjh]{2,4}(?:[-./:][dmytjs]{2,4}){1,2}"
)
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,½ ]{0,20}%?")


def is_units(cells: list[str]) -> bool:
    """Whether the cells only say what belongs in their columns, like `(name)`, `[min]` or `yyyy-mm-dd`."""
    filled = [simplified(cell) for cell in cells if cell]
    return bool(filled) and all(len(text) < 60 and _UNIT.fullmatch(text) for text in filled)


def is_total(cells: list[str]) -> bool:
    """Whether the row has no moves, and its first words are like Total or Summe."""
    filled = [simplified(cell) for cell in cells if cell]
    label = next((text for text in filled if not _NUMBER.fullmatch(text)), "")
    is_german_excel = label == "ergebnis" and are_numbers(filled[1:])  # elsewhere that word gives a result
    return bool(is_german_excel or _TOTAL.fullmatch(label[:100])) and not any(map(ANY_MOVE.search, filled))


def are_numbers(cells: list[str]) -> bool:
    """Whether the cells hold only numbers, none of which is a result."""
    return all(_NUMBER.fullmatch(cell) and not parse_score(cell) for cell in cells if cell)
