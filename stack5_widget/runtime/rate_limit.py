"""A limit on how fast something may be done."""

from time import monotonic


class RateLimit:
    """Allows so much `at_once`, and so much more with each second."""

    def __init__(self, at_once: float, a_second: float) -> None:
        self._most = self._left = at_once
        self._a_second = a_second
        self._counted_at = monotonic()

    @property
    def left(self) -> float:
        """How much is allowed now."""
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._a_second)
        self._counted_at = now
        return self._left

    def bar(self, seconds: float) -> None:
        """Allow nothing for so long."""
        self._left = min(self.left, -seconds * self._a_second)

    def take(self, amount: float = 1) -> bool:
        """Use up `amount` if it is allowed, and return whether it was."""
        if self.left < amount:
            return False
        self._left -= amount
        return True
