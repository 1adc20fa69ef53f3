"""Numbers and dates as the reader's language writes them. Records, links and files never use these."""

import re
from datetime import date

_DATE_TAG = re.compile(r"([0-9]{4})[.-]([0-9]{2})[.-]([0-9]{2})")


def number_text(number: float, lang: str) -> str:
    """A number with the language's separators, and at most three decimals.

    >>> number_text(1.25, "de"), number_text(3.0, "de"), number_text(20000, "en")
    ('1,25', '3', '20,000')
    """
    from babel.numbers import format_decimal

    return format_decimal(number, locale=_locale(lang))


def decimal_point(lang: str) -> str:
    """The sign before a number's decimals.

    >>> decimal_point("de")
    ','
    """
    from babel.numbers import get_decimal_symbol

    return get_decimal_symbol(_locale(lang))


def date_text(day: date | str, lang: str) -> str:
    """A date, or a game's tag Date. Text that is not a whole date with the year first stays as it is.

    >>> date_text("2026.12.30", "de"), date_text(date(2026, 12, 30), "en"), date_text("2026.??.??", "de")
    ('30.12.2026', 'Dec 30, 2026', '2026.??.??')
    """
    from babel.dates import format_date

    if isinstance(day, date):
        return format_date(day, locale=_locale(lang))
    found = _DATE_TAG.fullmatch(day)
    try:
        return date_text(date(*map(int, found.groups())), lang) if found else day
    except ValueError:  # such as a 13th month
        return day


def _locale(lang: str) -> str:
    return lang.replace("-", "_")
