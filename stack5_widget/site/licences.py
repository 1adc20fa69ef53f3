"""The licences of all that a site holds, in one text."""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from .payloads import PACKAGE

_RUNTIME = Path(__file__).with_name("runtime-licences")  # npm's package of Pyodide comes without them
_IN_A_WHEEL = ("*.dist-info/licen[cs]e*", "*.dist-info/copying*", "*/license.unicode")


def licences(wheels: Iterable[Path], installed: Iterable[str] = ()) -> str:
    """`installed` names the distributions on this machine whose files go into the site."""
    texts = [
        *_of_installed("stack5-widget"),
        ("Preact", (PACKAGE / "widget" / "static" / "PREACT-LICENSE").read_text("utf-8")),
        *((file.stem, file.read_text("utf-8")) for file in sorted(_RUNTIME.glob("*.txt"))),
        *(each for wheel in wheels for each in _of_wheel(wheel)),
        *(each for name in installed for each in _of_installed(name)),
    ]
    return "\n\n".join(f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{text.strip()}\n" for title, text in texts)


def _of_wheel(wheel: Path) -> Iterator[tuple[str, str]]:
    with ZipFile(wheel) as archive:
        for name in filter(_is_licence, archive.namelist()):
            yield name, archive.read(name).decode(errors="replace")


def _of_installed(name: str) -> Iterator[tuple[str, str]]:
    for file in distribution(name).files or ():
        if _is_licence(file.as_posix()):
            yield file.as_posix(), file.read_text("utf-8")


def _is_licence(path: str) -> bool:
    return not path.endswith("/") and any(fnmatch(path.lower(), pattern) for pattern in _IN_A_WHEEL)
