"""When games were played, from their Date tags as people write them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from ...records import Game
from ...text import LANGUAGES

_TAGS = ("date", "datum", "utcdate")
_CLOCK = re.compile(r"(?:T|,?\s+)[0-9]{1,2}:[0-9]{2}.*")
_PACKED = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
_PART = re.compile(r"[0-9]{1,8}|\?+|[^\W\d_]+")
_YEARS = range(1900, 2200)


class Day(NamedTuple):
    """A month or day that is not known is 0."""

    year: int
    month: int = 0
    day: int = 0

    def __str__(self) -> str:
        return "-".join(f"{part:02}" for part in self if part)


def date_tag(game: Game) -> str:
    tags = {name.lower(): value for name, value in game.tags.items()}
    return next((str(tags[name]) for name in _TAGS if name in tags), "")


def read_days(texts: Sequence[str]) -> tuple[list[Day | None], bool]:
    """The day of each text, and whether it had to be guessed that 3/4/2025 has the day first.

    The dates of one collection are read alike, so a single 3/25/2025 puts the month first in all of them.
    """
    day_first, month_first = ([_day(text, swapped) for text in texts] for swapped in (False, True))
    lead = month_first.count(None) - day_first.count(None)
    return month_first if lead < 0 else day_first, not lead and day_first != month_first


def _day(text: str, month_first: bool) -> Day | None:
    text = _PACKED.sub(r"\1-\2-\3", _CLOCK.sub("", text))
    parts = _PART.findall(text.casefold())
    named = [_months()[part] for part in parts if part in _months()]
    numbers = [part.replace("?", "0") for part in parts if part[0] in "0123456789?"]
    if not 0 < len(numbers) <= 3 - bool(named):
        return None
    year_first = len(numbers[0]) == 4
    written, *rest = numbers if year_first else numbers[::-1]
    if month_first and not year_first and "." not in text:  # with dots, the day always comes first
        rest.reverse()
    year = int(written)
    if len(written) == 2 and year and len(rest) + bool(named) == 2:
        year += 2000 if year < 70 else 1900
    month, day, *_ = (*named[-1:], *map(int, rest), 0, 0)
    try:
        date(year, month or 1, day or 1)
    except ValueError:
        return None
    return Day(year, month, month and day) if year in _YEARS else None


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    return {
        name.casefold()[:letters]: number
        for lang in LANGUAGES
        for number, name in get_month_names(locale=lang.replace("-", "_")).items()
        for letters in (3, 4, None)
    } | {"mrz": 3, "maerz": 3}
