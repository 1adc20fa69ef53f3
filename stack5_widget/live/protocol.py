"""What a device and a room say to each other. `js/room/protocol.ts` is the same for the page.

A device opens with a `Hello`. It then sends lists of numbered intents, and gets a `News` whenever its screen
has changed, or a `Goodbye`. Every BEAT_SECONDS the room sends a BEAT, and the device answers with one.
"""

import json
from typing import Annotated, Any, Literal, TypeAlias, TypedDict

import msgspec

from ..modes.room.player.session import Turn

VERSION = 1
BEAT = ""
BEAT_SECONDS = 2
SOCKET_PATH = "socket"  # beside the page, wherever a proxy has put that
HOST_MARK = "host="  # in the host's link, before its secret

LONGEST_MESSAGE = 4096  # bytes, from a device
MOST_INTENTS = 16  # in one message
INTENTS_A_SECOND = 20  # of a seat; a message with none counts as one
INTENTS_AT_ONCE = 60

# What a device does after a goodbye: ask for the code or a name, try again, or wait for its user.
Next: TypeAlias = Literal["code", "name", "retry", "stop"]
_Short: TypeAlias = Annotated[str, msgspec.Meta(max_length=200)]


class Hello(msgspec.Struct):
    """A device's first message.

    It makes up its own `token`, so that a hello can be repeated. `key` is a secret or a code, and `game` the
    id of the game that it was showing.
    """

    version: int
    token: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{32}$")]
    key: _Short = ""
    name: _Short = ""
    lang: _Short = "en"
    game: _Short = ""


class News(TypedDict):
    """What a device is to show. Its snapshot has no `labels`, since the device has those itself."""

    snapshot: Any
    name: str  # of its player; empty for the host
    game: str  # the id of the game on show, if any
    turn: Turn | None
    left: str  # the record of the game that was on show before, once, when another takes its place
    refusal: str  # why the last intent did not count, or is not saved
    room: str  # a hash of the room's secret, by which a program knows it again


class Goodbye(TypedDict):
    """Why the room ends a connection."""

    next: Next
    text: str


def encoded(message: News | Goodbye) -> str:
    """A message as JSON."""
    try:
        return msgspec.json.encode(message).decode()  # ten times as fast as the standard library
    except UnicodeEncodeError:  # half an emoji in a teacher's text, which only that can escape
        return json.dumps(message)
