"""Ids for games, learners, assignments and hand-ins. They hold only what survives a link or a file name."""

import re
import secrets

_ID = re.compile(r"[0-9a-f]{12}")


def new_id() -> str:
    """An id that no other device will make."""
    return secrets.token_hex(6)


def is_id(text: object) -> bool:
    """Whether `text` has the shape of an id.

    >>> is_id(new_id()), is_id("../class")
    (True, False)
    """
    return isinstance(text, str) and _ID.fullmatch(text) is not None
