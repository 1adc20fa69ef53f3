"""What a build fetches, through npm and pip. The files in `pins/` fix each version and its hash."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

_PINS = Path(__file__).with_name("pins")
_BROWSER = "--python-version 3.14 --platform pyemscripten_2026_0_wasm32 --only-binary :all:"


def check_tools() -> None:
    """Raise unless Node.js, npm and pip are there."""
    for tool in ("node", "npm"):
        if not shutil.which(tool):
            raise RuntimeError(f"Building the site needs Node.js with npm, and {tool} was not found.")
    need("pip")


def need(*modules: str) -> None:
    """Raise, naming the "site" extra, unless these modules are installed."""
    missing = [module for module in modules if not find_spec(module)]
    if missing:
        raise RuntimeError(
            f'{missing[0]} is not installed. It is in the "site" extra: run  '
            'pip install --prefer-binary ".[site]"  in the project\'s folder.'
        )


def fetch_pyodide(scratch: Path) -> Path:
    """Download Pyodide into `scratch`, and give the folder of its runtime."""
    folder = scratch / "npm"
    folder.mkdir()
    for name in ("package.json", "package-lock.json"):
        shutil.copy(_PINS / name, folder)
    run(
        "Downloading Pyodide with npm", "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder
    )
    return folder / "node_modules" / "pyodide"


def fetch_wheels(pins: str, scratch: Path) -> list[Path]:
    """Download the browser's wheels that `pins/<pins>.txt` lists into `scratch`."""
    folder = scratch / f"wheels-{pins}"
    options: list[str | Path] = [
        "--no-deps",
        "--require-hashes",
        *_BROWSER.split(),
        "-r",
        _PINS / f"{pins}.txt",
        "-d",
        folder,
    ]
    run(
        "Downloading Python packages with pip", sys.executable, "-m", "pip", "download", *options, cwd=scratch
    )
    return sorted(folder.glob("*.whl"))


def run(what: str, program: str, *arguments: str | Path, cwd: Path) -> None:
    """Run a program as the step `what` of a build. If it fails, raise with the end of its output."""
    print(f"{what} ...", flush=True)
    done = subprocess.run(
        [shutil.which(program) or program, *arguments],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        last_words = "\n".join((done.stderr or done.stdout).strip().splitlines()[-8:])
        raise RuntimeError(f"{what} failed, and nothing was written. It said:\n{last_words}")
