"""A learner's work as a code for a message, like S5H2(eNqLVgpJ…). The 2 is its format.

Inside is [name, tasks, the learner's ids, the assignment's stamp, its title].
A task is [id, rows, the assignment that they were made in]. Unless it is shipped, its topic and rule, the
start of its prompt and its `asked` follow.
A row is [microseconds since the row before, hints], and then either whether it is a hint, or a try's
outcome, answer and broken rule.

Format 1 is [name, tasks], and a task there is [id, rows], with its topic and rule unless it is shipped.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, timezone
from typing import Any

from ...text import clipped
from ...text.packing import packed, unpacked
from ..shipped import shipped_task
from .entries import Attempt, Head, LogRow, Visit, checked_entry, checked_head, instant

FORMAT = 2
LONGEST_CODE = 4000  # letters; messengers cut or split what is longer
_LONGEST_PROMPT = 50
_DIGITS = b"+/"  # messengers would take _ for italics
# Mail breaks long lines, and puts > before those that it quotes.
_CODE = re.compile(r"S5H([0-9]{1,3})\(((?:(?!S5H[0-9]{1,3}\()[A-Za-z0-9+/\s>\u200b\u00ad])*)(\)?)")
_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_TICK = timedelta(microseconds=1)


def code_of(head: Head, entries: Iterable[LogRow]) -> str:
    """Write a learner's work as a code.

    It holds all that a gradebook counts, exactly, so that the code and the file of one work count once.
    """
    by_task: dict[tuple[str, str], list[LogRow]] = {}
    for entry in sorted(entries, key=lambda entry: instant(entry.time)):
        by_task.setdefault((entry.exercise, entry.assignment), []).append(entry)
    tasks = []
    before = _EPOCH
    for (id, assignment), own in by_task.items():
        tries_and_hints = [each for each in own if isinstance(each, Attempt) or each.hints]
        rows = []
        for entry in tries_and_hints or own[-1:]:
            time = instant(entry.time)
            rows.append([(time - before) // _TICK, entry.hints, *_outcome(entry)])
            before = time
        tasks.append([id, rows, assignment, *([] if shipped_task(id) else _about(own))])
    content = [head.name, tasks, head.learner, head.assignment, head.title]
    return f"S5H{FORMAT}({packed(content, _DIGITS)})"


def codes_in(text: str) -> list[str]:
    """Find the codes in a text, whole or not, and put each back on one line."""
    return [re.sub(r"[\s>\u200b\u00ad]", "", found[0]) for found in _CODE.finditer(text)]


def content_of(code: str) -> tuple[Head, list[LogRow]]:
    """Whose work a code holds, and its rows. Raises ValueError with the cause."""
    found = _CODE.fullmatch(code)
    if not found or not found[3]:
        raise ValueError("Its end is missing.")
    if int(found[1]) > FORMAT:
        raise ValueError(f"It has format {found[1]}, from a later release. Upgrade Stack5.")
    content: Any = unpacked(found[2], _DIGITS)
    try:
        name, tasks, *ids = content
        if int(found[1]) == 1:
            tasks = [[id, rows, "", *about] for id, rows, *about in tasks]
        head = checked_head(dict(zip(Head._fields, [name, *ids], strict=False)), "It")
        return head, list(_entries(tasks))
    except (ValueError, TypeError, OverflowError):
        raise ValueError("It holds something other than a learner's work.") from None


def _about(entries: list[LogRow]) -> list[object]:
    """What a code says of a teacher's own task, going by its rows."""
    visits = [entry for entry in entries if isinstance(entry, Visit)]
    wording = [clipped(visits[-1].prompt, _LONGEST_PROMPT), visits[-1].asked] if visits else []
    return [entries[0].topic, entries[0].rule, *wording]


def _outcome(entry: LogRow) -> list[object]:
    """The end of a row. A try's outcome is 0 if it was wrong, 1 if right, and 2 if it solved the task."""
    if isinstance(entry, Visit):
        return [int(entry.hinted)]
    return [entry.correct + entry.solved, entry.answer, entry.broken]


def _entries(tasks: Any) -> Iterator[LogRow]:
    """Yield the entries that a code's tasks hold, each one checked."""
    time = _EPOCH
    for id, rows, assignment, *about in tasks:
        topic, rule, *wording = about or _shipped_topic_and_rule(str(id))
        prompt, asked = wording or ("", "")
        for number, (ticks, hints, outcome, *tried) in enumerate(rows):
            time += ticks * _TICK
            stamp = time.isoformat(timespec="microseconds")
            visit = Visit(id, topic, rule, prompt, hints, stamp, bool(outcome), assignment, asked)
            if not tried:
                yield checked_entry(visit._asdict(), "A row")
                continue
            if asked and number == 0:  # only a visit can say what was asked
                yield checked_entry(visit._replace(hinted=False)._asdict(), "A row")
            answer, broken = tried
            attempt = Attempt(
                id, topic, rule, answer, outcome > 0, outcome > 1, hints, broken, stamp, assignment
            )
            yield checked_entry(attempt._asdict(), "A row")


def _shipped_topic_and_rule(id: str) -> tuple[str, int | None]:
    task = shipped_task(id)
    return (task.topic, task.rule) if task else ("", None)
