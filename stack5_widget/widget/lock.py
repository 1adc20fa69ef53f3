"""Where two tests still look for the lock. Delete this file once they take it from `modes.host`."""

from ..modes.host import LOCK

__all__ = ["LOCK"]
