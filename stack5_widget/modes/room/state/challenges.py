"""Players' invitations to one another. They are not stored: after a restart, one asks again."""

from collections.abc import Callable, Collection
from itertools import count
from typing import NamedTuple

from ....records.times import TimeControl
from ....rules import Rules, Side


class Challenge(NamedTuple):
    """One member asks another for a game, in which the first has `side`. Both are known by their ids."""

    number: int
    by: str
    to: str
    side: Side
    clock: TimeControl | None
    rules: Rules


class Challenges:
    """The challenges that stand, at most one by each member. Use it under the boards' lock."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self._changed = changed
        self._by_member: dict[str, Challenge] = {}  # replaced, and never changed
        self._numbers = count(1)

    def by(self, member: str) -> Challenge | None:
        """The challenge that a member has made."""
        return self._by_member.get(member)

    def to(self, member: str) -> Challenge | None:
        """The oldest challenge that waits for a member's answer."""
        return next((each for each in self._by_member.values() if each.to == member), None)

    def put(self, by: str, to: str, side: Side, clock: TimeControl | None, rules: Rules) -> None:
        """Make a challenge, in place of the member's earlier one."""
        self.cancel(by)
        self._by_member = self._by_member | {by: Challenge(next(self._numbers), by, to, side, clock, rules)}
        self._changed()

    def cancel(self, by: str) -> None:
        """Drop the challenge that a member has made."""
        self._keep(lambda each: each.by != by)

    def drop_all_of(self, members: Collection[str]) -> None:
        """Drop the challenges by and to members who are no longer free."""
        self._keep(lambda each: each.by not in members and each.to not in members)

    def _keep(self, stays: Callable[[Challenge], bool]) -> None:
        kept = {by: each for by, each in self._by_member.items() if stays(each)}
        if kept != self._by_member:
            self._by_member = kept
            self._changed()
