"""Saves pictures and PDFs, which can be made again, without destroying a file that cannot."""

import re
from pathlib import Path

from ..storage.copies import write_keeping
from ..storage.files import File

MAKER = "Drawn by Stack5"  # stands in the metadata of each picture and PDF
_SIGNED = re.compile(MAKER.encode() + rb"|class=\"segno\"|/Producer\(Segno")  # segno draws our QR codes
# Notes in a PDF, or a change that was added to its end.
_EDITED = re.compile(rb"/Annot\b|%%EOF\s*\S")
_SEARCHED = 50_000_000  # bytes


def write_picture(file: File, content: bytes) -> None:
    """Write an image or a PDF. It replaces an earlier one of ours, and any other file is kept beside it."""
    write_keeping(file, content, loses_nothing=lambda old: _is_ours(old, like=content))


def _is_ours(path: Path, like: bytes) -> bool:
    """Whether a file has the same format as `like`, and was drawn by us and not worked on since."""
    with path.open("rb") as file:
        old = file.read(_SEARCHED)
    return old[:4] == like[:4] and bool(_SIGNED.search(old)) and not _EDITED.search(old)
