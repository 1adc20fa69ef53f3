"""Building the site elsewhere, with the licences of all that it holds, and putting it in place once whole."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from . import lab
from .downloads import check_tools, fetch_pyodide, fetch_wheels
from .page import write_page
from .payloads import PACKAGE, payloads
from .trampoline import guard_apple_devices

_LIST = "built-files.txt"  # a path a line: what the next build may replace
_RUNTIME_LICENCES = Path(__file__).with_name("runtime-licences")  # npm's Pyodide comes without them
_LICENCE_NAMES = ("*.dist-info/licen[cs]e*", "*.dist-info/copying*", "*/license.unicode")


def build_site(folder: Path, *, notebooks: Sequence[Path] = (), full_pyodide: Path | None = None) -> None:
    """Build the page into `folder`, with JupyterLite if there are `notebooks`.

    An earlier build there is replaced. Whatever else lies there stays.
    """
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
        draft = scratch / "site"
        draft.mkdir()
        pyodide = fetch_pyodide(scratch)
        if not guard_apple_devices(pyodide):
            raise RuntimeError("The pinned Pyodide no longer fits the guard in site/trampoline.py.")
        wheels = fetch_wheels("page", scratch)
        large_files = payloads(pyodide, wheels, scratch)
        if notebooks:
            wheels += fetch_wheels("lab", scratch)
            lab.write_lab(draft / "lab", notebooks, pyodide, full_pyodide, wheels, scratch)
        licence_text = licences(wheels, lab.TOOLS if notebooks else ())
        write_page(draft, large_files, licence_text.encode("utf-8-sig"), notebooks=bool(notebooks))
        (draft / _LIST).touch()  # so that it lists itself
        (draft / _LIST).write_text("\n".join(_files_in(draft)), "utf-8")
        _put_in_place(draft, folder)


def _files_in(folder: Path) -> list[str]:
    return sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())


def _built(folder: Path) -> set[str]:
    """The earlier build's files, as far as they are still there."""
    listing = folder / _LIST
    if not listing.is_file():
        return set()
    return set(listing.read_text("utf-8").splitlines()) & set(_files_in(folder))


def _check_room(folder: Path, paths: list[str], built: set[str]) -> None:
    """Raise if writing `paths` would replace a file that no earlier build made."""
    taken = [path for path in paths if (folder / path).exists() and path not in built]
    if taken:
        raise FileExistsError(
            f"{folder} holds {taken[0]}, which is not of a Stack5 site. Name another folder."
        )


def _put_in_place(draft: Path, folder: Path) -> None:
    """Swap the earlier build in `folder` for `draft`, by renaming, which is taken back if it fails."""
    paths = _files_in(draft)
    earlier = _built(folder)
    _check_room(folder, paths, earlier)
    with TemporaryDirectory(prefix=".stack5-", dir=folder if folder.exists() else folder.parent) as name:
        new = shutil.copytree(draft, Path(name, "new"))
        if folder.exists():
            moves = [(folder / path, Path(name, "old", path)) for path in earlier]
            moves += [(new / path, folder / path) for path in paths]
        else:
            moves = [(new, folder)]
        made = []
        try:
            for source, target in moves:
                target.parent.mkdir(parents=True, exist_ok=True)
                source.rename(target)
                made.append((source, target))
        except BaseException:
            for source, target in reversed(made):
                target.rename(source)
            raise
    subfolders = {parent for path in earlier for parent in Path(path).parents[:-1]}
    for emptied in sorted(subfolders, reverse=True):
        with suppress(OSError):
            (folder / emptied).rmdir()


def licences(wheels: Iterable[Path], installed: Iterable[str] = ()) -> str:
    """The licences of all that a site holds, in one text.

    `installed` names the distributions on this machine whose files go into the site.
    """
    texts = [
        *_licences_installed("stack5-widget"),
        ("Preact", (PACKAGE / "widget" / "static" / "PREACT-LICENSE").read_text("utf-8")),
        *((file.stem, file.read_text("utf-8")) for file in sorted(_RUNTIME_LICENCES.glob("*.txt"))),
        *(each for wheel in wheels for each in _licences_in_wheel(wheel)),
        *(each for name in installed for each in _licences_installed(name)),
    ]
    return "\n\n".join(f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}\n" for title, text in texts)


def _licences_in_wheel(wheel: Path) -> Iterator[tuple[str, str]]:
    with ZipFile(wheel) as archive:
        for name in filter(_is_licence, archive.namelist()):
            yield name, archive.read(name).decode(errors="replace")


def _licences_installed(name: str) -> Iterator[tuple[str, str]]:
    for file in distribution(name).files or ():
        if _is_licence(file.as_posix()):
            yield file.as_posix(), file.read_text("utf-8")


def _is_licence(path: str) -> bool:
    return not path.endswith("/") and any(fnmatch(path.lower(), pattern) for pattern in _LICENCE_NAMES)
