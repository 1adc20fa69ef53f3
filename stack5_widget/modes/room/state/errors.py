"""The error that a room may show to anybody."""

from ....text.errors import UserError


class RoomError(UserError):
    """Why a room refuses something. Unlike other errors it names no file, so players are told it too."""
