"""Which board may write a pairing's game."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from weakref import WeakValueDictionary

from ...text.errors import UserError
from ...tournaments.ledger import Ledger
from ...tournaments.state import Fixture, State

_newest: "WeakValueDictionary[object, Claim]" = WeakValueDictionary()


class Claim:
    """It is lost once a newer board opens that game, or anybody else changes the pairing.

    A cell that is run again leaves its old board alive and unseen, with a clock that would run out.
    """

    def __init__(self, ledger: Ledger, fixture: Fixture) -> None:
        self._ledger, self._fixture = ledger, fixture
        self._key = ledger.path or ledger, fixture.round, fixture._names
        _newest[self._key] = self

    @property
    def is_lost(self) -> bool:
        with suppress(OSError, ValueError):  # a write will tell of that
            return not self._holds(self._ledger.state)
        return False

    @contextmanager
    def changing(self) -> Iterator[tuple[State, Fixture]]:
        with self._ledger.changing() as state:
            if not self._holds(state):
                raise UserError("tournament.refusal.elsewhere")
            yield state, (before := self._fixture)
        self._fixture = next(each for each in state.in_round(before.round) if each._names == before._names)

    def _holds(self, state: State) -> bool:
        return _newest.get(self._key) is self and self._fixture in state.fixtures
