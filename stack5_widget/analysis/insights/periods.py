"""Cutting a player's games into stretches of time."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from .dates import Day, read_days

_GAMES_A_PERIOD = 10  # with fewer, the intervals are too wide to show a change
_MOST_PERIODS = 6


class Period(NamedTuple):
    """From one day to another, or from one game's number to another's."""

    first: Day | int
    last: Day | int
    games: tuple[int, ...]

    def __str__(self) -> str:
        dash = " – " if isinstance(self.first, Day) else "–"
        return str(self.first) if self.first == self.last else f"{self.first}{dash}{self.last}"


class Timeline(NamedTuple):
    periods: list[Period]
    by_date: bool
    undated: int = 0  # games that are in no period
    guessed: bool = False  # that the day comes before the month


def timeline(dates: Mapping[int, str]) -> Timeline:
    """From games' numbers and Date tags. By date if half of the games have one, and not all the same."""
    days, guessed = read_days(list(dates.values()))
    dated = [(day, number) for day, number in zip(days, dates, strict=True) if day]
    if 2 * len(dated) >= len(dates) and len({day for day, _ in dated}) > 1:
        return Timeline(_periods([*sorted(dated)]), True, len(dates) - len(dated), guessed)
    return Timeline(_periods([(number, number) for number in sorted(dates)]), False)


def _periods(games: list[tuple[Day | int, int]]) -> list[Period]:
    """Of about equal size. The games of one day stay together, in the period where their middle falls."""
    count = min(max(2, len(games) // _GAMES_A_PERIOD), _MOST_PERIODS)
    parts: dict[int, list[tuple[Day | int, int]]] = {}
    before = 0
    for _, group in groupby(games, key=lambda game: game[0]):
        same_day = list(group)
        parts.setdefault(count * (2 * before + len(same_day)) // (2 * len(games)), []).extend(same_day)
        before += len(same_day)
    return [Period(part[0][0], part[-1][0], tuple(number for _, number in part)) for part in parts.values()]
