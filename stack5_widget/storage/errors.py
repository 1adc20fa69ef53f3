"""Why a file cannot be taken in. Each message goes on from the file's name, which the caller adds."""

from ..text.errors import UserError


class UnreadableFileError(UserError):
    """A file that is damaged, or packed in a way that cannot be opened."""


class ForeignFileError(UnreadableFileError):
    """A sound file of another kind, such as a photo."""


class FileTooLargeError(UnreadableFileError):
    """A file past a limit. The rest of such an archive is not to be trusted either."""
