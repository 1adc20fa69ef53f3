"""Why a file cannot be taken in."""

from ..text.errors import UserError


class UnreadableFileError(UserError):
    """A file that is damaged, or packed in a way that cannot be opened. The caller adds the file's name."""


class ForeignFileError(UnreadableFileError):
    """A sound file of another kind, such as a photo."""


class FileTooLargeError(UnreadableFileError):
    """A file past a limit. The rest of such an archive is not to be trusted either."""


class NoJsonError(ValueError):
    """A file that should hold the JSON of a `kind`, such as a tournament, and does not. `cause` says why."""

    def __init__(self, name: str, kind: str, cause: str) -> None:
        super().__init__(name, kind, cause)
        self.cause = cause

    def __str__(self) -> str:
        return "{} is damaged, or is no {}: {}.".format(*self.args)
