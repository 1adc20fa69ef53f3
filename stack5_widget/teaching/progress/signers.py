"""Tells which pieces of work are one learner's, and gives each learner a label of their own."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from ...text import clipped
from ...text.names import unspaced
from .entries import instant
from .progress import Progress

_LONGEST_NAME = 80
SIGN_LENGTH = 4  # so much of an id tells namesakes apart


@dataclass(eq=False)
class Signer:
    """One learner, as far as their work tells: by its ids, or in older work by the name on it.

    The `label` is the name. Among namesakes, the start of an id follows it, as in "Team A (3f2a)".
    """

    name: str  # on the latest work
    ids: list[str]  # that of the latest work first
    has_signed: bool  # else the name is that of a file
    label: str = ""

    @property
    def signed_name(self) -> str:
        """The name with the start of the id, whether or not there is a namesake."""
        return f"{self.name} ({self.ids[0][:SIGN_LENGTH]})" if self.ids else self.name


def signers_of(works: Sequence[tuple[str, Progress]]) -> list[Signer]:
    """The signer of each piece of work. Each comes with a name to use if it bears none.

    Work with no id has a signer of its own, but shares the label of the only learner of its name.
    """
    groups = _joined_ids([progress.ids for _, progress in works])
    keys = [groups.get(progress.id) or f"?{spelling(name_on(progress, name))}" for name, progress in works]
    by_key = defaultdict(list)
    for key, work in zip(keys, works, strict=True):
        by_key[key].append(work)
    copied = {key for key, own in by_key.items() if _has_parted([progress for _, progress in own])}
    by_learner = defaultdict(list)
    learners = []
    for key, (name, progress) in zip(keys, works, strict=True):
        learners.append((key, spelling(name_on(progress, name)) if key in copied else ""))
        by_learner[learners[-1]].append((name, progress))
    signers = {learner: _signer_of(own) for learner, own in by_learner.items()}
    _label(list(signers.values()))
    return [signers[learner] for learner in learners]


def name_on(progress: Progress, fallback: str) -> str:
    """The name that some work bears, tidied, or else `fallback`."""
    return clipped(" ".join(progress.name.split()) or fallback, _LONGEST_NAME)


def spelling(name: str) -> str:
    """A key that is the same for names that differ in case or spacing, or as 'Last, First' does."""
    return unspaced(" ".join(reversed(name.split(","))))


def _joined_ids(id_lists: list[tuple[str, ...]]) -> dict[str, str]:
    """Map each id to one that stands for all those that have been found together with it."""
    neighbours = defaultdict(set)
    for ids in id_lists:
        for id in ids:
            neighbours[id].add(ids[0])
            neighbours[ids[0]].add(id)
    groups: dict[str, str] = {}
    for first in neighbours:
        waiting = [first]
        while waiting:
            id = waiting.pop()
            if id not in groups:
                groups[id] = first
                waiting += neighbours[id]
    return groups


def _has_parted(works: list[Progress]) -> bool:
    """Whether work with one id went on in different ways under different names.

    That happens when a class starts from copies of one file. After a change of name, the later work
    holds all of the earlier.
    """
    if len({spelling(each.name) for each in works if each.name}) < 2:
        return False
    done = [(each._head.assignment, spelling(each.name), each._deeds()) for each in works if each.name]
    return any(
        assignment == other_assignment and name != other_name and not (deeds <= others or others <= deeds)
        for (assignment, name, deeds), (other_assignment, other_name, others) in combinations(done, 2)
    )


def _signer_of(works: list[tuple[str, Progress]]) -> Signer:
    if len(works) > 1 and works[0][1].ids:
        works = sorted(works, key=lambda work: _recency(work[1]), reverse=True)
    fallback, latest = works[0]
    ids = dict.fromkeys(id for _, progress in works for id in progress.ids)
    return Signer(name_on(latest, fallback), list(ids), bool(latest.name.strip()))


def _recency(progress: Progress) -> tuple[bool, float, str]:
    """A key by which work that bears a name comes last, and of that the latest."""
    times = (instant(row.time).timestamp() for row in progress._entries())
    return bool(progress.name.strip()), max(times, default=0), progress.name


def _label(signers: list[Signer]) -> None:
    ids_by_name = Counter(spelling(signer.name) for signer in signers if signer.ids)
    signs = Counter(spelling(signer.signed_name) for signer in signers)
    first_spelt: dict[str, str] = {}
    for signer in signers:
        key = spelling(signer.name)
        if not signer.ids or ids_by_name[key] == 1:
            signer.label = first_spelt.setdefault(key, signer.name)
        elif signs[spelling(signer.signed_name)] == 1:
            signer.label = signer.signed_name
        else:
            signer.label = f"{signer.name} ({signer.ids[0]})"
