"""When a player's games were played: reads Date tags as people write them, and cuts time into periods."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ...records import Game
from ...text import LANGUAGES

_GAMES_A_PERIOD = 10  # with fewer, the intervals are too wide to show a change
_MOST_PERIODS = 6
_DATE_TAGS = ("date", "datum", "utcdate")
_TIME_OF_DAY = re.compile(r"(?:T|,?\s+)[0-9]{1,2}:[0-9]{2}.*")
_PACKED_DATE = re.compile(r"([0-9]{4})([0-9]{2})([0-9]{2})")
_DATE_PART = re.compile(r"[0-9]{1,8}|\?+|[^\W\d_]+")
_YEARS = range(1900, 2200)


class Day(NamedTuple):
    """A date, in which a month or day that is not known is 0."""

    year: int
    month: int = 0
    day: int = 0

    def __str__(self) -> str:
        return "-".join(f"{part:02}" for part in self if part)


class Period(NamedTuple):
    """A stretch of games: from one day to another, or from one game's number to another's."""

    first: Day | int
    last: Day | int
    games: tuple[int, ...]

    def __str__(self) -> str:
        dash = " – " if isinstance(self.first, Day) else "–"
        return str(self.first) if self.first == self.last else f"{self.first}{dash}{self.last}"


class Timeline(NamedTuple):
    """A player's games in periods, which go by date or else by the games' numbers."""

    periods: list[Period]
    by_date: bool
    undated: int = 0  # games that are in no period
    guessed: bool = False  # whether dates like 3/4/2025 left it open which part is the day


def timeline_of(dates: Mapping[int, str]) -> Timeline:
    """Cut games into periods, given their numbers and Date tags.

    It goes by date if half of the games have one, and not all the same.
    """
    numbers = sorted(dates)
    days, guessed = read_days([dates[number] for number in numbers])
    dated = [(day, number) for day, number in zip(days, numbers, strict=True) if day]
    if 2 * len(dated) >= len(dates) and len({day for day, _ in dated}) > 1:
        return Timeline(_periods([*sorted(dated)]), True, len(dates) - len(dated), guessed)
    return Timeline(_periods([(number, number) for number in numbers]), False, guessed=guessed and not dated)


def _periods(games: list[tuple[Day | int, int]]) -> list[Period]:
    """Periods of about equal size. A day's games stay together, in the one where their middle falls."""
    count = min(max(2, len(games) // _GAMES_A_PERIOD), _MOST_PERIODS)
    parts: dict[int, list[tuple[Day | int, int]]] = {}
    before = 0
    for _, group in groupby(games, key=lambda game: game[0]):
        same_day = list(group)
        period = count * (2 * before + len(same_day)) // (2 * len(games))
        parts.setdefault(period, []).extend(same_day)
        before += len(same_day)
    return [Period(part[0][0], part[-1][0], tuple(number for _, number in part)) for part in parts.values()]


def date_tag(game: Game) -> str:
    """The text of a game's date, or '' if it has none."""
    tags = {name.lower(): value for name, value in game.tags.items()}
    return next((str(tags[name]) for name in _DATE_TAGS if name in tags), "")


def read_days(texts: Sequence[str]) -> tuple[list[Day | None], bool]:
    """The day of each game's date, and whether these leave it open which part of 3/4/2025 is the day.

    The dates of one collection are read alike, so a single 3/25/2025 puts the month first in all of them.
    Failing that, the reading counts in which the games are in order. If the two readings would sort the
    games differently, and neither has them in order, no day is known.
    """
    day_first = [_day(text, month_first=False) for text in texts]
    month_first = [_day(text, month_first=True) for text in texts]
    if day_first == month_first or day_first.count(None) < month_first.count(None):
        return day_first, False
    if month_first.count(None) < day_first.count(None):
        return month_first, False
    if _order(day_first) == _order(month_first):
        return day_first, True
    for newest_first in (False, True):
        for days in (day_first, month_first):
            known = [day for day in days if day]
            if known == sorted(known, reverse=newest_first):
                return days, True
    return [None] * len(texts), True


def _order(days: Sequence[Day | None]) -> list[int]:
    """The places of the known days, earliest first."""
    return [place for _, place in sorted((day, place) for place, day in enumerate(days) if day)]


def _day(text: str, month_first: bool) -> Day | None:
    """The day that a text names, or None. `month_first` says how to read 3/4/2025."""
    text = _TIME_OF_DAY.sub("", text)
    text = _PACKED_DATE.sub(r"\1-\2-\3", text)
    parts = _DATE_PART.findall(text.casefold())
    named_month = [_months()[part] for part in parts if part in _months()][-1:]
    numbers = [part.replace("?", "0") for part in parts if part[0] in "0123456789?"]
    if not numbers or len(numbers) + len(named_month) > 3:
        return None
    year_first = len(numbers[0]) == 4
    written_year, *rest = numbers if year_first else numbers[::-1]
    if month_first and not year_first and "." not in text:  # with dots, the day always comes first
        rest.reverse()
    month_and_day = [*named_month, *map(int, rest)]
    year = int(written_year)
    if len(written_year) == 2 and year and len(month_and_day) == 2:
        year += 2000 if year < 70 else 1900
    month, day = [*month_and_day, 0, 0][:2]
    try:
        date(year, month or 1, day or 1)
    except ValueError:
        return None
    if year not in _YEARS:
        return None
    return Day(year, month, day) if month else Day(year)


@cache
def _months() -> dict[str, int]:
    """The number of each month by its names in our languages, whole and shortened."""
    from babel.dates import get_month_names

    return {
        name.casefold()[:letters]: number
        for lang in LANGUAGES
        for number, name in get_month_names(locale=lang.replace("-", "_")).items()
        for letters in (3, 4, None)
    } | {"mrz": 3, "maerz": 3}
