"""Bots on disk, as students hand them in."""

import json
import textwrap

import psutil

FIRST = "def bot(position):\n    return position.legal_moves()[0]\n"
CAREFUL = """
import random
def bot(position):
    return random.choice(position.winning_moves() or position.legal_moves())
"""


def write_bot(folder, code=FIRST, **others):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in {"bot": code, **others}.items():
        (folder / f"{name}.py").write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return f"{folder / 'bot.py'}:bot"


def notebook(*cells, output="", language="python"):
    """The text of a notebook with a title, and then these code cells, which are thus numbered from 2."""
    shown = [{"output_type": "stream", "name": "stdout", "text": output}]
    code = [
        {"cell_type": "code", "metadata": {}, "outputs": shown, "source": cell.splitlines(keepends=True)}
        for cell in cells
    ]
    title = {"cell_type": "markdown", "metadata": {}, "source": "# My bot\ndef bot(): it's prose"}
    metadata = {"kernelspec": {"language": language}}
    return json.dumps({"cells": [title, *code], "metadata": metadata, "nbformat": 4, "nbformat_minor": 4})


def running_in(folder):
    """The live processes that work in `folder` or below."""
    found = psutil.process_iter(["cwd", "status"])
    return [
        p for p in found if (p.info["cwd"] or "").startswith(f"{folder}/") and p.info["status"] != "zombie"
    ]
