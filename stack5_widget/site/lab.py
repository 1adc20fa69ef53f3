"""JupyterLite, with a Pyodide in which `import stack5_widget` just works."""

import json
import re
import shutil
import sys
from collections.abc import Sequence
from email import message_from_bytes
from hashlib import sha256
from importlib.metadata import distribution, version
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from .downloads import need, run
from .payloads import PACKAGE, is_foreign
from .trampoline import guard_apple_devices

TOOLS = ("jupyterlite-core", "jupyterlite-pyodide-kernel")

_LOCK = "pyodide-lock.json"
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK)
_NEEDED = (
    "anywidget",
    "babel",
    "charset-normalizer",
    "msgspec",
    "numpy",
    "olefile",
    "platformdirs",
    "python-calamine",
    "segno",
    "tqdm",
)
_WELCOME = ("matplotlib", "networkx", "pandas", "pillow")  # only a full distribution has them
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_SETTINGS = {
    "disablePyPIFallback": True,
    "loadPyodideOptions": {"env": {"STACK5_SITE": "../../"}},
}


def check(full: Path | None) -> None:
    """Raise unless JupyterLite's tools are installed, and `full`, if given, is a Pyodide distribution."""
    need("jupyterlite_core", "jupyterlite_pyodide_kernel", "jupyter_server")
    missing = [name for name in _RUNTIME if full and not (full / name).is_file()]
    if missing:
        raise FileNotFoundError(f"{full} is no unpacked Pyodide distribution: it has no {missing[0]}.")


def write_lab(
    folder: Path,
    notebooks: Sequence[Path],
    pyodide: Path,
    full: Path | None,
    wheels: list[Path],
    scratch: Path,
) -> None:
    """Build JupyterLite with these notebooks into `folder`.

    It runs on the `full` Pyodide distribution if one is given, and else on the pinned `pyodide`.
    """
    project = scratch / "lite"
    _write_pyodide(project / "static" / "pyodide", pyodide, full, wheels)  # where JupyterLite looks for one
    (project / "files").mkdir()
    for path in notebooks:
        notebook = json.loads(path.read_bytes())
        notebook["metadata"]["kernelspec"] = _KERNEL
        (project / "files" / path.name).write_text(json.dumps(notebook), "utf-8")
    plugins = {"@jupyterlite/pyodide-kernel-extension:kernel": _SETTINGS}
    settings = {"appName": "Stack5", "exposeAppInBrowser": True, "litePluginSettings": plugins}
    (project / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,  # or every extension of this machine would go along
        "federated_extensions": [_kernel_extension(), *(str(w) for w in wheels if _has_extension(w))],
    }
    (project / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    run(
        "Building JupyterLite",
        sys.executable,
        "-m",
        "jupyterlite_core",
        "build",
        "--output-dir",
        "out",
        cwd=project,
    )
    (project / "out").rename(folder)


def _write_pyodide(folder: Path, pinned: Path, full: Path | None, wheels: list[Path]) -> None:
    """Write a Pyodide that also has our package, and those of `wheels` that it lacks."""
    lock = json.loads((pinned / _LOCK).read_bytes()) | {"packages": {}}
    if full:
        wanted = lock["info"]["abi_version"]
        lock = _lock_of(full)
        if lock["info"].get("abi_version") != wanted:
            raise ValueError(f"The Pyodide in {full} does not fit: it takes one with the ABI {wanted}.")
        shutil.copytree(full, folder)
        guard_apple_devices(folder)
    else:
        folder.mkdir(parents=True)
        for name in _RUNTIME:
            shutil.copyfile(pinned / name, folder / name)
    packages = lock["packages"]
    new = [_slimmed(wheel, folder) for wheel in wheels if _name_of(wheel.name) not in packages]
    added = {_name_of(wheel.name): _lock_entry(wheel) for wheel in [*new, _own_wheel(folder)]}
    packages |= added
    for entry in added.values():
        entry["depends"] = [name for name in entry["depends"] if name in packages]
    (folder / _LOCK).write_text(json.dumps(lock))


def _lock_of(full: Path) -> dict[str, Any]:
    """The content of a distribution's lock file, which lists its packages."""
    try:
        lock = json.loads((full / _LOCK).read_bytes())
        return {"info": dict(lock["info"]), "packages": dict(lock["packages"])}
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{full / _LOCK} is not a lock file of Pyodide.") from None


def _lock_entry(wheel: Path) -> dict[str, Any]:
    """Describe a wheel for Pyodide's lock file.

    Pyodide loads a package, and those it depends on, when a cell names one of its `imports`.
    """
    with ZipFile(wheel) as archive:
        members = archive.namelist()
        metadata = next(member for member in members if member.endswith(".dist-info/METADATA"))
        facts = message_from_bytes(archive.read(metadata))
    modules = [member for member in members if member.endswith(".py") and "-" not in member]
    required = [each for each in facts.get_all("Requires-Dist", []) if ";" not in each]  # with no condition
    return {
        "name": _name_of(wheel.name),
        "version": facts["Version"],
        "file_name": wheel.name,
        "sha256": sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": sorted({re.split("[/.]", module)[0] for module in modules}),
        "depends": [_name_of(each, r"[\w-]+") for each in required],
    }


def _slimmed(wheel: Path, folder: Path) -> Path:
    """Copy a wheel into `folder`, without Babel's data on other languages."""
    copy = folder / wheel.name
    with ZipFile(wheel) as source, ZipFile(copy, "w", ZIP_DEFLATED) as target:
        for member in source.infolist():
            if not is_foreign(member.filename):
                target.writestr(member, source.read(member))
    return copy


def _own_wheel(folder: Path) -> Path:
    """Write a wheel of this package into `folder`, without the parts that a browser has no use for."""
    release = version("stack5-widget")
    name = f"{PACKAGE.name}-{release}"
    facts = ["Metadata-Version: 2.1", "Name: stack5-widget", f"Version: {release}"]
    facts += [f"Requires-Dist: {each}" for each in (*_NEEDED, *_WELCOME)]
    wheel = folder / f"{name}-py3-none-any.whl"
    with ZipFile(wheel, "w", ZIP_DEFLATED) as archive:
        for file in sorted(PACKAGE.rglob("*")):
            path = file.relative_to(PACKAGE.parent)
            is_unused = file.suffix == ".elf" or {"__pycache__", "cli", "notebooks", "site"} & set(path.parts)
            if file.is_file() and not is_unused:
                archive.writestr(path.as_posix(), file.read_bytes())
        archive.writestr(f"{name}.dist-info/METADATA", "\n".join(facts))
    return wheel


def _name_of(text: str, pattern: str = r"\w+") -> str:
    """A package's normal name, from the start of a wheel's name."""
    return re.findall(pattern, text)[0].replace("_", "-").lower()  # type: ignore[no-any-return]


def _has_extension(wheel: Path) -> bool:
    """Whether a wheel brings an extension for JupyterLab."""
    with ZipFile(wheel) as archive:
        return any("share/jupyter/labextensions/" in member for member in archive.namelist())


def _kernel_extension() -> str:
    """The folder of the installed extension that gives JupyterLite its Pyodide kernel."""
    files = distribution(TOOLS[1]).files or ()
    found = next(file for file in files if file.match("labextensions/*/*/package.json"))
    return str(Path(found.locate()).resolve().parent)
