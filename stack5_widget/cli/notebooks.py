"""The user's own copies of the notebooks: handed out, trusted, and kept up to date."""

import json
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from ..storage.files import write_atomically
from .console import complain

# The cells of the first release's notebooks, which had no `stack5` in their metadata to say so.
_FIRST_RELEASE = (
    "2c54bc111d4f",
    "372dc9deb062",
    "897fc7ca3c02",
    "b95d8cc56ee0",
    "b1cff2e23be8",
    "d6758d121c25",
    "0f1395c107f1",
)


def shipped_notebooks() -> list[Path]:
    """Inside the package once it is installed, and beside it in a clone."""
    package = Path(__file__).parents[1]
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def copy_notebooks(folder: Path) -> list[Path]:
    """The paths of the current notebooks in `folder`. A newer one goes beside an older copy that was used."""
    if folder.exists() and not folder.is_dir():
        raise RuntimeError(f"{folder} is a file. Name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    return [_current_copy(notebook, folder) for notebook in shipped_notebooks()]


def edition_of(cells: list[dict[str, Any]]) -> dict[str, str]:
    """What a shipped notebook holds under `stack5` in its metadata, where JupyterLab leaves it."""
    sources = ["".join(cell["source"]) for cell in cells]
    return {"sources": _digest(sources), "cells": _digest(cells)}


def _current_copy(notebook: Path, folder: Path) -> Path:
    shipped = _editions(notebook)[0]
    names = (f"{notebook.stem}{f'-new{n}' if n > 1 else '-new' * n}.ipynb" for n in count())
    for copy in (folder / name for name in names):
        if not copy.exists():
            break
        found, handed_out = _editions(copy)
        if found and found["cells"] in (handed_out.get("cells"), *_FIRST_RELEASE):
            break  # neither edited nor run
        if shipped.get("sources") in (found.get("sources"), handed_out.get("sources")):
            return copy
    if not copy.exists() and copy.name != notebook.name:
        print(f"There is a newer {notebook.name}. Yours stays as it is, and the new one is {copy.name}.")
    if not (copy.exists() and _editions(copy)[0] == shipped):
        write_atomically(copy, notebook.read_bytes())
    _trust(copy)
    return copy


def _editions(path: Path) -> tuple[dict[str, str], dict[str, str]]:
    """As the notebook is now, and as it was handed out."""
    try:
        notebook = json.loads(path.read_bytes())
        found = edition_of(notebook["cells"])
        if notebook["metadata"].get("kernelspec", {}).get("name") != "python3":
            found["cells"] = "edited"  # the user has chosen a kernel
        return found, dict(notebook["metadata"].get("stack5", {}))
    except (ValueError, LookupError, TypeError, AttributeError):
        return {}, {}


def _trust(path: Path) -> None:
    """In a notebook with unsigned outputs, a board is a dead picture after a reload."""
    import nbformat
    from nbformat.sign import NotebookNotary

    try:
        notary = NotebookNotary()
        notary.sign(nbformat.read(path, as_version=4))
        notary.store.close()
    except OSError as error:
        complain(
            f"{path.name} could not be signed, so choose Trust Notebook in JupyterLab: {error}", "warning"
        )


def _digest(content: object) -> str:
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]
