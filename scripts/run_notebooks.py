"""Run the notebooks and store their outputs, so that they read well on GitHub."""

import base64
import io
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from PIL import Image

from stack5_widget.cli.notebooks import edition_of

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def run(path: Path) -> Any:
    """The notebook, run in an empty folder. A widget leaves only its still, as no kernel is behind it."""
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook, timeout=600, store_widget_state=False, record_timing=False).execute(
            cwd=folder
        )
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec, "language_info": {"name": "python"}}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [_lighter(output) for output in cell.outputs if not _is_progress_bar(output)]
    return notebook


def store(notebook: Any, path: Path) -> None:
    """With its edition, by which `stack5 lab` tells older and edited copies."""
    notebook.metadata.stack5 = edition_of(json.loads(nbformat.writes(notebook))["cells"])
    nbformat.write(notebook, path)


def _is_progress_bar(output: Any) -> bool:
    data = output.get("data", {})
    return (WIDGET_VIEW in data and not {"image/png", "text/html"} & set(data)) or "\r" in output.get(
        "text", ""
    )


def _lighter(output: Any) -> Any:
    data = output.get("data", {})
    data.pop(WIDGET_VIEW, None)
    if "image/png" in data:
        image = Image.open(io.BytesIO(base64.b64decode(data["image/png"])))
        image.quantize(256, Image.Quantize.FASTOCTREE).save(file := io.BytesIO(), "PNG", optimize=True)
        data["image/png"] = base64.b64encode(file.getvalue()).decode()
    return output


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        store(run(path), path)
        print(path.name)
