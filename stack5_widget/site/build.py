"""Building the site beside its folder, and putting it there only once it is whole."""

import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from . import lab
from .downloads import check_tools, fetch_pyodide, fetch_wheels
from .licences import licences
from .page import write_page
from .payloads import payloads

_OURS = ("assets", "lab", "licences.txt", "manifest.json", "offline.js", "index.html")


def build_site(folder: Path, *, notebooks: Sequence[Path] = (), full_pyodide: Path | None = None) -> None:
    """An earlier build in `folder` is replaced. Whatever else lies there, such as `.git`, stays."""
    _check_folder(folder)
    check_tools()
    if notebooks:
        lab.check(full_pyodide)
    with TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as beside:
        scratch = Path(beside)
        (draft := scratch / "site").mkdir()
        pyodide, wheels = fetch_pyodide(scratch), fetch_wheels("page", scratch)
        write_page(draft, payloads(pyodide, wheels, scratch), notebooks=bool(notebooks))
        if notebooks:
            wheels += fetch_wheels("lab", scratch)
            lab.write_lab(draft / "lab", notebooks, pyodide, full_pyodide, wheels, scratch)
        (draft / "licences.txt").write_text(licences(wheels, lab.TOOLS if notebooks else ()), "utf-8-sig")
        _put_in_place(draft, folder, scratch / "old")


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the site.")
    if not folder.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {folder}: the folder {folder.parent} does not exist.")
    in_the_way = [name for name in _OURS if (folder / name).exists()]
    if in_the_way and not _is_a_build(folder):
        raise FileExistsError(
            f"{folder} holds {in_the_way[-1]}, which is not of a Stack5 site. Name another folder."
        )


def _is_a_build(folder: Path) -> bool:
    try:
        return bool(json.loads((folder / "manifest.json").read_bytes())["name"] == "Stack5")
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _put_in_place(draft: Path, folder: Path, old: Path) -> None:
    if not folder.exists():
        draft.rename(folder)
        return
    old.mkdir()
    moves = [(folder / name, old / name) for name in _OURS] + [
        (draft / name, folder / name) for name in _OURS
    ]
    made = []
    try:
        for source, target in moves:
            if source.exists():
                source.rename(target)
                made.append((source, target))
    except BaseException:
        for source, target in reversed(made):
            target.rename(source)
        raise
