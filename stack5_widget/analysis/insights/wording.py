"""Insights in plain words. A difference is named only where the intervals show it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...collection.estimates import Estimate
from ...text import say
from .periods import Timeline
from .rates import Rate, clear_gaps


def headline(rates: Sequence[Rate], lang: str) -> Iterator[str]:
    if not rates:
        yield say(lang, "insights.no_moves")
        return
    whole = rates[0]
    if whole.games == 1:
        yield say(lang, "insights.one_game", mistakes=whole.mistakes, count=whole.moves)
    else:
        yield say(lang, "insights.whole", mistakes=whole.mistakes, moves=whole.moves, rate=shown(whole, lang))
        gaps = [_gap(worse, better, rates, lang) for worse, better in clear_gaps(rates)]
        yield from gaps or [say(lang, "insights.no_gap")] * bool(whole.mistakes)
    proved = [each for each in rates if each.by == "kind" and each.group != "positional" and each.mistakes]
    if proved:
        proved.sort(key=lambda each: -each.mistakes)
        counts = ", ".join(f"{group_name(each, lang)} ({each.mistakes})" for each in proved)
        yield say(lang, "insights.proved", counts=counts)


def small_print(line: Timeline, lang: str) -> Iterator[str]:
    yield say(lang, "insights.small_print")
    if line.undated:
        yield say(lang, "insights.undated", count=line.undated)
    if line.guessed:
        yield say(lang, "insights.day_first")


def heading(by: str, line: Timeline, lang: str) -> str:
    if by == "time":
        return say(lang, "insights.dates" if line.by_date else "insights.numbers")
    return say(lang, f"insights.by.{by}")


def group_name(rate: Rate, lang: str) -> str:
    if rate.by == "side":
        return say(lang, f"rules.side.{rate.group}")
    return rate.group if rate.by == "time" else say(lang, f"insights.group.{rate.group}")


def shown(rate: Rate, lang: str) -> str:
    """Like '12% (9% to 15%)'. Small shares get a decimal, or their intervals would seem to touch."""
    return with_interval(rate.rate, ".1%" if rate.rate.high < 0.1 else ".0%", rate.games, lang)


def with_interval(estimate: Estimate, spec: str, games: int, lang: str) -> str:
    text = estimate._worded(spec, say(lang, "insights.to")) if games > 1 else format(estimate.value, spec)
    return text.replace(".", say(lang, "insights.decimal_point"))


def _gap(worse: Rate, better: Rate, rates: Sequence[Rate], lang: str) -> str:
    high, low = shown(worse, lang), shown(better, lang)
    if worse.by != "time":
        here, there = (say(lang, f"insights.where.{each.group}") for each in (worse, better))
        return say(lang, "insights.gap", here=here, there=there, high=high, low=low)
    return say(lang, "insights.worse" if worse is rates[-1] else "insights.better", high=high, low=low)
