"""`stack5 lab`: JupyterLab on the user's own copies of the notebooks, which are kept up to date."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from hashlib import sha256
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Any

from ..storage.files import write_atomically
from .console import complain

DEFAULT_FOLDER = Path("stack5-notebooks")


def run_lab(options: argparse.Namespace) -> int:
    """Open the notebooks in JupyterLab."""
    return launch(options.folder, options.extra)


def launch(folder: Path | None, extra: list[str]) -> int:
    """Run JupyterLab on the notebooks in `folder` until it is stopped, and return its exit code."""
    if find_spec("jupyterlab") is None:
        raise RuntimeError(
            'JupyterLab is not installed. It is the "lab" extra: run  pip install --prefer-binary ".[lab]"  '
            "in the project's folder, or  pip install --prefer-binary jupyterlab"
        )
    folder = (folder or DEFAULT_FOLDER).expanduser().resolve()
    first = copy_notebooks(folder)[0]
    print(f"Your notebooks are in {folder}. Press Ctrl+C here to stop JupyterLab.", flush=True)
    command = [sys.executable, "-m", "jupyterlab", first.name, f"--LabApp.default_url=/lab/tree/{first.name}"]
    with subprocess.Popen([*command, *extra], cwd=folder) as server:
        while True:
            try:
                return server.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab got it too, and asks whether to stop


def shipped_notebooks() -> list[Path]:
    """The notebooks that come with Stack5.

    They lie inside the package once it is installed, and beside it in a clone.
    """
    package = Path(__file__).parents[1]
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy the shipped notebooks into `folder`, and return the path of each one's current copy.

    An older copy is replaced only if it was neither edited nor run. Otherwise the new one goes beside it.
    """
    if folder.exists() and not folder.is_dir():
        raise RuntimeError(f"{folder} is a file. Name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    return [_current_copy(notebook, folder) for notebook in shipped_notebooks()]


def edition_of(cells: list[dict[str, Any]]) -> dict[str, str]:
    """A notebook's edition: a digest of its cells' sources, and one of the whole cells, with their outputs.

    A shipped notebook holds its own under `stack5` in its metadata, where JupyterLab leaves it alone.
    """
    sources = ["".join(cell["source"]) for cell in cells]
    return {"sources": _digest(sources), "cells": _digest(cells)}


def _current_copy(notebook: Path, folder: Path) -> Path:
    """The user's copy of this edition of `notebook`. It is written if there is none yet."""
    shipped, _ = _editions(notebook)
    for copy in _copy_paths(notebook, folder):
        if not copy.exists():
            if copy.name != notebook.name:
                print(
                    f"There is a newer {notebook.name}. Yours stays as it is, and the new one is {copy.name}."
                )
            write_atomically(copy, notebook.read_bytes())
            break
        found, handed_out = _editions(copy)
        if found and found["cells"] == handed_out.get("cells"):  # neither edited nor run
            if found != shipped:
                write_atomically(copy, notebook.read_bytes())
            break
        if shipped.get("sources") in (found.get("sources"), handed_out.get("sources")):
            return copy  # the user has worked in this very edition
    _trust(copy)
    return copy


def _copy_paths(notebook: Path, folder: Path) -> Iterator[Path]:
    """Where a copy may lie, in order: under the notebook's name, then with -new, -new2 and so on."""
    yield folder / notebook.name
    yield folder / f"{notebook.stem}-new.ipynb"
    for number in count(2):
        yield folder / f"{notebook.stem}-new{number}.ipynb"


def _editions(path: Path) -> tuple[dict[str, str], dict[str, str]]:
    """A notebook's edition as it is now, and as it was handed out. Both are empty if it is no notebook."""
    try:
        notebook = json.loads(path.read_bytes())
        found = edition_of(notebook["cells"])
        if notebook["metadata"].get("kernelspec", {}).get("name") != "python3":
            found["cells"] = "edited"  # the user has chosen a kernel
        return found, dict(notebook["metadata"].get("stack5", {}))
    except (ValueError, LookupError, TypeError, AttributeError):
        return {}, {}


def _trust(path: Path) -> None:
    """Sign a notebook for Jupyter, since with unsigned outputs a board is a dead picture after a reload."""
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
