"""Starting JupyterLab on the user's own copies of the notebooks."""

import argparse
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from .notebooks import copy_notebooks

DEFAULT_FOLDER = Path("stack5-notebooks")


def run(options: argparse.Namespace) -> int:
    """Open the notebooks in JupyterLab."""
    return launch(options.folder, options.extra)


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
