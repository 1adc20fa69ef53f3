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

_OURS_LEFT_OUT = ("*.elf", "__pycache__", "cli", "live", "notebooks", "plots", "room", "site", "widget")
# Tools for a programmer's terminal, and protocols that a browser cannot speak.
_STDLIB_LEFT_OUT = (
    *("_pyrepl", "bdb.py", "doctest.py", "pdb.py", "pickletools.py", "pydoc.py", "unittest"),
    *("ftplib.py", "imaplib.py", "poplib.py", "smtplib.py", "wsgiref", "xmlrpc"),
)
_THEIRS_LEFT_OUT = (
    "*/tests/*",
    "*.dist-info/*",
    "*.pyi",
    "*.pxd",
    "*_tests.*",
    "babel/messages/*",
    "olefile/doc/*",
    "olefile/olefile2.py",
    "olefile/*.html",
    "olefile/README*",
    *(
        f"numpy/{part}/*"
        for part in ("_core/include", "_core/lib", "f2py", "fft", "polynomial", "random", "testing")
    ),
)


def payloads(pyodide: Path, wheels: list[Path], scratch: Path) -> dict[str, bytes]:
    """Make the large files, by name.

    What seldom changes is apart from our own code, so that an update is a small download.
    """
    stdlib, theirs, ours = (scratch / "python" / name for name in ("stdlib", "theirs", "ours"))
    with ZipFile(pyodide / "python_stdlib.zip") as archive:
        wanted = [name for name in archive.namelist() if name.partition("/")[0] not in _STDLIB_LEFT_OUT]
        archive.extractall(stdlib, wanted)
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            archive.extractall(theirs, [name for name in archive.namelist() if _is_needed(name)])
    shutil.copytree(PACKAGE, ours / PACKAGE.name, ignore=shutil.ignore_patterns(*_OURS_LEFT_OUT))
    site = ours / PACKAGE.name / "site"
    site.mkdir()
    for name in ("__init__.py", "host.py", "merging.py"):
        shutil.copyfile(Path(__file__).with_name(name), site / name)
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
    """Whether a file in a wheel is Babel's data on a language that we do not speak."""
    if not member.startswith("babel/locale-data/"):
        return False
    wanted = ["*/LICENSE*"]
    for lang in ("root", *LANGUAGES):
        language, _, region = lang.partition("-")
        # A language with a region may inherit from any other region.
        wanted.append(f"*/{language}*.dat" if region else f"*/{language}.dat")
    return not any(fnmatch(member, pattern) for pattern in wanted)


def _is_needed(member: str) -> bool:
    return not (is_foreign(member) or any(fnmatch(member, pattern) for pattern in _THEIRS_LEFT_OUT))


def _compiled(folder: Path) -> list[Path]:
    """The files in `folder`, without the Python sources, which have been compiled."""
    return sorted(file for file in folder.rglob("*") if file.is_file() and file.suffix != ".py")


def _pack(folder: Path, files: Iterable[Path]) -> bytes:
    """Join `files` into a pack, with their paths from `folder`."""
    contents = {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
    index = json.dumps([(path, len(content)) for path, content in contents.items()]).encode()
    return b"".join([len(index).to_bytes(4, "big"), index, *contents.values()])


def _zip(folder: Path) -> bytes:
    """The compiled files in `folder` as a zip, with no dates, so that each build gives the same bytes."""
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for file in _compiled(folder):
            archive.writestr(ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes())
    return packed.getvalue()
