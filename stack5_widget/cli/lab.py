"""Starting JupyterLab on the user's own copies of the notebooks."""

import argparse
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

DEFAULT_FOLDER = Path("stack5-notebooks")


def run(options: argparse.Namespace) -> int:
    """Open the notebooks in JupyterLab."""
    return launch(options.folder, options.extra)


def shipped_notebooks() -> list[Path]:
    """Inside the package once it is installed, and beside it in a clone."""
    package = Path(__file__).parents[1]
    folder = package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("*.ipynb"))


def copy_notebooks(folder: Path) -> list[Path]:
    """Copy those that are missing from `folder`, and return the paths of all."""
    if folder.exists() and not folder.is_dir():
        raise RuntimeError(f"{folder} is a file. Name a folder for the notebooks.")
    folder.mkdir(parents=True, exist_ok=True)
    copies = []
    for notebook in shipped_notebooks():
        copies.append(folder / notebook.name)
        if not copies[-1].exists():
            shutil.copyfile(notebook, copies[-1])  # not its mode: the install may be read-only
    return copies


def launch(folder: Path | None, extra: list[str]) -> int:
    """Run JupyterLab until it is stopped, and return its exit code."""
    if find_spec("jupyterlab") is None:
        raise RuntimeError(
            'JupyterLab is not installed. It is the "lab" extra: run  pip install ".[lab]"  in the '
            "project's folder, or  pip install jupyterlab"
        )
    folder = (folder or DEFAULT_FOLDER).expanduser().resolve()
    first, *_ = copy_notebooks(folder)
    print(f"Your notebooks are in {folder}. Press Ctrl+C here to stop JupyterLab.", flush=True)
    command = [sys.executable, "-m", "jupyterlab", first.name, f"--LabApp.default_url=/lab/tree/{first.name}"]
    with subprocess.Popen([*command, *extra], cwd=folder) as server:
        while True:
            try:
                return server.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab got it too, and asks whether to stop
