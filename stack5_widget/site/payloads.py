"""The large files of the page: Pyodide, and Python's code compiled ahead, since that halves the start.

Each is gzipped here, because a plain file host would not do it. A *pack* holds many files: four bytes for
the length of an index, the index as JSON pairs of path and size, and then the contents.
"""

import gzip
import io
import json
import shutil
from collections.abc import Iterable
from fnmatch import fnmatch
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from ..text import LANGUAGES
from .downloads import run

PACKAGE = Path(__file__).parents[1]
STATIC = Path(__file__).with_name("static")

_OURS_LEFT_OUT = ("__pycache__", "cli", "notebooks", "plots", "site", "widget")
_THEIRS_LEFT_OUT = (
    "*/tests/*",
    "*.dist-info/*",
    "*.pyi",
    "*.pxd",
    "*_tests.*",
    "babel/messages/*",
    *(
        f"numpy/{part}/*"
        for part in ("_core/include", "_core/lib", "f2py", "fft", "polynomial", "random", "testing")
    ),
)


def payloads(pyodide: Path, wheels: list[Path], scratch: Path) -> dict[str, bytes]:
    """By name. What seldom changes is apart from our own code, so that an update is a small download."""
    stdlib, theirs, ours = (scratch / "python" / name for name in ("stdlib", "theirs", "ours"))
    shutil.unpack_archive(pyodide / "python_stdlib.zip", stdlib)
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            archive.extractall(theirs, [name for name in archive.namelist() if _is_needed(name)])
    shutil.copytree(PACKAGE, ours / PACKAGE.name, ignore=shutil.ignore_patterns(*_OURS_LEFT_OUT))
    (host := ours / PACKAGE.name / "site").mkdir()
    for name in ("__init__.py", "host.py"):
        shutil.copyfile(Path(__file__).with_name(name), host / name)
    run("Compiling Python's code", "node", STATIC / "compile.cjs", pyodide, stdlib.parent, cwd=scratch)
    contents = {
        "wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "scripts": _pack(pyodide, [pyodide / f"pyodide{end}" for end in (".mjs", ".asm.mjs", "-lock.json")]),
        "stdlib": _zip(stdlib),
        "libraries": _pack(theirs, _compiled(theirs)),
        "stack5": _pack(ours, _compiled(ours)),
    }
    return {name: gzip.compress(content, mtime=0) for name, content in contents.items()}


def is_foreign(member: str) -> bool:
    """Babel's data on other languages. One of ours with a region may inherit from any other region."""
    wanted = (f"*/{lang.partition('-')[0]}{'*' * ('-' in lang)}.dat" for lang in ("root", *LANGUAGES))
    return member.startswith("babel/locale-data/") and not any(
        fnmatch(member, each) for each in (*wanted, "*/LICENSE*")
    )


def _is_needed(member: str) -> bool:
    return not (is_foreign(member) or any(fnmatch(member, pattern) for pattern in _THEIRS_LEFT_OUT))


def _compiled(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file() and file.suffix != ".py")


def _pack(folder: Path, files: Iterable[Path]) -> bytes:
    contents = {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
    index = json.dumps([(path, len(content)) for path, content in contents.items()]).encode()
    return b"".join([len(index).to_bytes(4, "big"), index, *contents.values()])


def _zip(folder: Path) -> bytes:
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for file in _compiled(folder):
            archive.writestr(ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes())
    return packed.getvalue()
