"""What to call the learners whose work bears no name, going by where it was found."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from ..storage.platforms import sender_of
from ..text import name_key
from .class_list import LONGEST_NAME, tidy_name

_ENDING = re.compile(r"(?:\.(?:json|txt|html?|eml|msg|zip|gz|csv|tsv|xlsx?|ods))+(?=$| #\d+$)", re.I)
_NOBODYS = {"progress", "hand-in", "abgabe", "onlinetext"}  # what a board or a platform calls every such file


def labels_of(sources: Iterable[str]) -> dict[str, str]:
    """A label for each source: the person whom a platform names, or else the end of its path.

    Two get the same label only if a platform gives them to one person, or they differ only in their ending.
    """
    found = {source: sender_of(source) for source in sources}
    senders = {source: sender for source, sender in found.items() if sender}
    numbers = defaultdict(set)
    for sender in senders.values():
        numbers[sender.download, sender.name].add(sender.number)
    labels = {}
    for source, sender in senders.items():
        has_namesake = len(numbers[sender.download, sender.name]) > 1
        labels[source] = tidy_name(f"{sender.name} ({sender.number})" if has_namesake else sender.name)
    return labels | _ends_of([source for source in found if source not in senders])


def _ends_of(sources: list[str]) -> dict[str, str]:
    """For each path, its shortest end that no other has."""
    paths = {source: _steps(source) for source in sources}
    endings = Counter(
        name_key("/".join(steps[start:])) for steps in set(paths.values()) for start in range(len(steps))
    )
    labels = {}
    for source, steps in paths.items():
        ends = ["/".join(steps[start:]) for start in reversed(range(len(steps)))]
        labels[source] = next((end for end in ends if endings[name_key(end)] == 1), ends[-1])
    too_long = dict.fromkeys(label for label in labels.values() if len(label) > LONGEST_NAME)
    # A number keeps apart those that differ only in what is cut off.
    short = {label: f"{label[: LONGEST_NAME - 10]}… ({number})" for number, label in enumerate(too_long, 1)}
    return {source: tidy_name(short.get(label, label)) for source, label in labels.items()}


def _steps(source: str) -> tuple[str, ...]:
    """The steps of a path, without their endings, and without a last one that says nothing."""
    steps = [_ENDING.sub("", step) for step in re.split(r"[/\\]", source)]
    return tuple(steps[:-1] if steps[-1].casefold() in _NOBODYS and any(steps[:-1]) else steps)
