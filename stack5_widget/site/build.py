"""Building the site elsewhere, and putting it in its folder only once it is whole."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from . import lab
from .downloads import check_tools, fetch_pyodide, fetch_wheels
from .licences import licences
from .page import write_page
from .payloads import payloads

_LIST = "built-files.txt"  # a path a line: what the next build may replace


def build_site(folder: Path, *, notebooks: Sequence[Path] = (), full_pyodide: Path | None = None) -> None:
    """An earlier build in `folder` is replaced. Whatever else lies there stays."""
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the site.")
    if not folder.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {folder}: the folder {folder.parent} does not exist.")
    _check_room(folder, ["index.html"], _built(folder))
    check_tools()
    if notebooks:
        lab.check(full_pyodide)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        (draft := scratch / "site").mkdir()
        pyodide, wheels = fetch_pyodide(scratch), fetch_wheels("page", scratch)
        write_page(draft, payloads(pyodide, wheels, scratch), notebooks=bool(notebooks))
        if notebooks:
            wheels += fetch_wheels("lab", scratch)
            lab.write_lab(draft / "lab", notebooks, pyodide, full_pyodide, wheels, scratch)
        (draft / "licences.txt").write_text(licences(wheels, lab.TOOLS if notebooks else ()), "utf-8-sig")
        (draft / _LIST).touch()
        (draft / _LIST).write_text("\n".join(_files_in(draft)), "utf-8")
        _put_in_place(draft, folder)


def _files_in(folder: Path) -> list[str]:
    return sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())


def _built(folder: Path) -> set[str]:
    """The earlier build's files, as far as they are still there."""
    listing = folder / _LIST
    return (
        set(listing.read_text("utf-8").splitlines()) & set(_files_in(folder)) if listing.is_file() else set()
    )


def _check_room(folder: Path, paths: list[str], built: set[str]) -> None:
    if taken := [path for path in paths if (folder / path).exists() and path not in built]:
        raise FileExistsError(
            f"{folder} holds {taken[0]}, which is not of a Stack5 site. Name another folder."
        )


def _put_in_place(draft: Path, folder: Path) -> None:
    """By renaming, which can be taken back."""
    paths, earlier = _files_in(draft), _built(folder)
    _check_room(folder, paths, earlier)
    with TemporaryDirectory(prefix=".stack5-", dir=folder if folder.exists() else folder.parent) as name:
        new, old = shutil.copytree(draft, Path(name, "new")), Path(name, "old")
        moves = [(folder / path, old / path) for path in earlier] + [
            (new / path, folder / path) for path in paths
        ]
        made = []
        try:
            for source, target in moves if folder.exists() else [(new, folder)]:
                target.parent.mkdir(parents=True, exist_ok=True)
                made.append((source.rename(target), source))
        except BaseException:
            for moved, source in reversed(made):
                moved.rename(source)
            raise
    for emptied in sorted({parent for path in earlier for parent in Path(path).parents[:-1]}, reverse=True):
        with suppress(OSError):
            (folder / emptied).rmdir()
