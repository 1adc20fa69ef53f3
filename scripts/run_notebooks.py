"""Run the notebooks and store their outputs, so that they read well on GitHub."""

import base64
import io
import json
import re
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
SCRIPTS = re.compile(r"<(script|style)\b.*?</\1>", re.DOTALL)
EMBEDDED = re.compile(r"(?<=data:image/png;base64,)[\w+/=]+")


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
            shown = (
                output for output in cell.outputs if not (_is_progress_bar(output) or _is_stand_in(output))
            )
            cell.outputs = list(map(_lighter, shown))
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


def _is_stand_in(output: Any) -> bool:
    return bool(output.get("data", {}).get("text/html", "").startswith('<div class="stack5-stand-ins'))


def _lighter(output: Any) -> Any:
    data = output.get("data", {})
    if data.pop(WIDGET_VIEW, None) and "text/html" in data:
        data["text/html"] = SCRIPTS.sub("", data["text/html"])  # GitHub runs none
        data["text/html"] = EMBEDDED.sub(lambda found: _with_palette(found[0]), data["text/html"])
        if "image/png" in data:
            del data["text/html"]
    if "image/png" in data:
        data["image/png"] = _with_palette(data["image/png"])
    return output


def _with_palette(png: str) -> str:
    """A PNG image in base64, with a palette, which takes about a third of the space."""
    image = Image.open(io.BytesIO(base64.b64decode(png)))
    image.quantize(256, Image.Quantize.FASTOCTREE).save(file := io.BytesIO(), "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        store(run(path), path)
        print(path.name)
