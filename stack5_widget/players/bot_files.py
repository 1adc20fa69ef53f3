"""The files that a bot can be: Python files and notebooks."""

import re
from pathlib import Path

from ..storage.decoding import decode
from .notebook.cells import NotebookError, code_cells
from .notebook.needs import defines

BOT_SUFFIXES = (".py", ".ipynb")


def code_in(file: Path) -> bytes:
    """A Python file's bytes, or a notebook's code without its prose and outputs. A damaged one has none."""
    if file.suffix != ".ipynb":
        return file.read_bytes()
    try:
        return "\n".join(filter(str.strip, code_cells(file).values())).encode()
    except NotebookError:
        return b""


def defines_bot(file: Path, name: str = "bot") -> bool:
    """Whether a file seems to define `name`. It is not run, and may have errors."""
    if file.suffix == ".ipynb":
        try:
            return defines(code_cells(file), name)
        except NotebookError:
            return False
    definition = rf"^\s*(?:(?:def|class)\s+{name}\b|{name}\s*[=:]|from\s.*\bimport\b.*\b{name}\b)"
    return re.search(definition, decode(file.read_bytes()), re.MULTILINE) is not None
