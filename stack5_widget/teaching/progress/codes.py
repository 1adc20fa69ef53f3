"""A learner's work as a code for a message, like S5H1(eNqLVgpJ…). The 1 is its format.

Inside is [name, tasks]. A task is [id, rows], with its topic and rule after that unless it is shipped.
A row is [microseconds since the row before, hints], and then either whether it is a hint, or a try's
outcome, answer and broken rule.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, timezone
from typing import Any

from ...text.packing import packed, unpacked
from ..shipped import shipped_task
from .entries import Attempt, LogRow, Visit, checked_entry, instant

FORMAT = 1
LONGEST_CODE = 4000  # letters; messengers cut or split what is longer
_DIGITS = b"+/"  # messengers would take _ for italics
# Mail breaks long lines, and puts > before those that it quotes.
_CODE = re.compile(r"S5H([0-9]{1,3})\(((?:(?!S5H[0-9]{1,3}\()[A-Za-z0-9+/\s>\u200b\u00ad])*)(\)?)")
_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_TICK = timedelta(microseconds=1)


def code_of(name: str, entries: Iterable[LogRow]) -> str:
    """Write a learner's work as a code.

    It holds all that a gradebook uses, exactly, so that the code and the file of one work count once.
    """
    by_task: dict[str, list[LogRow]] = {}
    for entry in sorted(entries, key=lambda entry: instant(entry.time)):
        by_task.setdefault(entry.exercise, []).append(entry)
    tasks = []
    before = _EPOCH
    for id, own in by_task.items():
        tries_and_hints = [each for each in own if isinstance(each, Attempt) or each.hints]
        rows = []
        for entry in tries_and_hints or own[-1:]:
            time = instant(entry.time)
            rows.append([(time - before) // _TICK, entry.hints, *_outcome(entry)])
            before = time
        about = [] if shipped_task(id) else [own[0].topic, own[0].rule]
        tasks.append([id, rows, *about])
    return f"S5H{FORMAT}({packed([name, tasks], _DIGITS)})"


def codes_in(text: str) -> list[str]:
    """Find the codes in a text, whole or not, and put each back on one line."""
    return [re.sub(r"[\s>\u200b\u00ad]", "", found[0]) for found in _CODE.finditer(text)]


def read_code(code: str) -> tuple[str, list[LogRow]]:
    """The learner's name and the rows that a code holds. Raises ValueError with the cause."""
    found = _CODE.fullmatch(code)
    if not found or not found[3]:
        raise ValueError("Its end is missing.")
    if int(found[1]) > FORMAT:
        raise ValueError(f"It has format {found[1]}, from a later release. Upgrade Stack5.")
    content: Any = unpacked(found[2], _DIGITS)
    try:
        name, tasks = content
        return str(name), list(_entries(tasks))
    except (ValueError, TypeError, OverflowError):
        raise ValueError("It holds something other than a learner's work.") from None


def _outcome(entry: LogRow) -> list[object]:
    """The end of a row. A try's outcome is 0 if it was wrong, 1 if right, and 2 if it solved the task."""
    if isinstance(entry, Visit):
        return [int(entry.hinted)]
    return [entry.correct + entry.solved, entry.answer, entry.broken]


def _entries(tasks: Any) -> Iterator[LogRow]:
    """Yield the entries that a code's tasks hold, each one checked."""
    time = _EPOCH
    for id, rows, *about in tasks:
        topic, rule = about or _shipped_topic_and_rule(str(id))
        for ticks, hints, outcome, *tried in rows:
            time += ticks * _TICK
            stamp = time.isoformat(timespec="microseconds")
            entry: LogRow = Visit(id, topic, rule, "", hints, stamp, bool(outcome))
            if tried:
                answer, broken = tried
                entry = Attempt(id, topic, rule, answer, outcome > 0, outcome > 1, hints, broken, stamp)
            yield checked_entry(entry._asdict(), "A row")


def _shipped_topic_and_rule(id: str) -> tuple[str, int | None]:
    task = shipped_task(id)
    return (task.topic, task.rule) if task else ("", None)
