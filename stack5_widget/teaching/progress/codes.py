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
from .entries import Attempt, Entry, Visit, checked_entry, instant

FORMAT = 1
LONGEST = 4000  # letters; messengers cut or split what is longer
_DIGITS = b"+/"  # messengers would take _ for italics
# Mail breaks long lines, and puts > before those that it quotes.
_CODE = re.compile(r"S5H([0-9]{1,3})\(((?:(?!S5H[0-9]{1,3}\()[A-Za-z0-9+/\s>\u200b\u00ad])*)(\)?)")
_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=timezone.utc), timedelta(microseconds=1)


def code_of(name: str, entries: Iterable[Entry]) -> str:
    """It holds all that a gradebook uses, exactly, so that the code and the file of one work count once."""
    by_task: dict[str, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: instant(entry.time)):
        by_task.setdefault(entry.exercise, []).append(entry)
    tasks, before = [], _EPOCH
    for id, own in by_task.items():
        rows = []
        for entry in [each for each in own if isinstance(each, Attempt) or each.hints] or own[-1:]:
            rows.append([(instant(entry.time) - before) // _TICK, entry.hints, *_outcome(entry)])
            before = instant(entry.time)
        tasks.append([id, rows, *([] if shipped_task(id) else own[0][1:3])])
    return f"S5H{FORMAT}({packed([name, tasks], _DIGITS)})"


def codes_in(text: str) -> list[str]:
    """Whole or not, each on one line."""
    return [re.sub(r"[\s>\u200b\u00ad]", "", found[0]) for found in _CODE.finditer(text)]


def read_code(code: str) -> tuple[str, list[Entry]]:
    """The learner's name, and the rows. Raises ValueError with the cause."""
    if not (found := _CODE.fullmatch(code)) or not found[3]:
        raise ValueError("Its end is missing.")
    if int(found[1]) > FORMAT:
        raise ValueError(f"It has format {found[1]}, from a later release. Upgrade Stack5.")
    content: Any = unpacked(found[2], _DIGITS)
    try:
        name, tasks = content
        return str(name), list(_entries(tasks))
    except (ValueError, TypeError, OverflowError):
        raise ValueError("It holds something other than a learner's work.") from None


def _outcome(entry: Entry) -> list[object]:
    if isinstance(entry, Visit):
        return [int(entry.hinted)]
    return [entry.correct + entry.solved, entry.answer, entry.broken]


def _entries(tasks: Any) -> Iterator[Entry]:
    time = _EPOCH
    for id, rows, *about in tasks:
        task = shipped_task(str(id))
        topic, rule = about or ((task.topic, task.rule) if task else ("", None))
        for ticks, hints, outcome, *tried in rows:
            time += ticks * _TICK
            stamp = time.isoformat(timespec="microseconds")
            entry: Entry = Visit(id, topic, rule, "", hints, stamp, bool(outcome))
            if tried:
                answer, broken = tried
                entry = Attempt(id, topic, rule, answer, outcome > 0, outcome > 1, hints, broken, stamp)
            yield checked_entry(entry._asdict(), "A row")
