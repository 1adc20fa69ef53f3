"""The transposition table: two words an entry, stored so that an entry torn by another thread is a miss."""

from .compiler import step
from .layout import Message


@step
def recall(table: Message, key: int) -> int:
    """What was last remembered for `key`, or 0."""
    index = key & len(table) - 2
    data: int = table[index + 1]
    return data if table[index] ^ data == key else 0


@step
def occupant(table: Message, key: int) -> int:
    """What `remember` would replace, whichever position it is about."""
    data: int = table[(key & len(table) - 2) + 1]
    return data


@step
def remember(table: Message, key: int, data: int) -> None:
    index = key & len(table) - 2
    table[index], table[index + 1] = key ^ data, data
