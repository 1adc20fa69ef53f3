"""Make the pictures in docs/pictures/: `python -m scripts.make_pictures [play teach analyse parts]`.

A guide's examples run in a real JupyterLab, and a picture is the output of the example above it.
So a guide cannot show what its code does not do. The picture of the parts comes from the import contract.
"""

import io
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

import stack5_widget as s5

# The browser tests' own tools. They have no annotations, so mypy must not follow them.
driver: Any = import_module("tests.browser.driver")
hosts: Any = import_module("tests.browser.hosts")

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "docs" / "pictures"
GUIDES = ("play", "teach", "analyse")
EXAMPLE = re.compile(r"^```python\n(.*?)^```\n(?:\n!\[[^]]*\]\(pictures/(\S+)\))?", re.DOTALL | re.MULTILINE)
PRINTED = {"worksheet.png": "week-2.pdf"}  # pictures of a file that the example writes
JOBS = {
    "cli": "The stack5 command",
    "widget": "A board in a notebook",
    "site": "A board on a static page",
    "live": "A room's server, its page and its client",
    "modes": "An intent in, a snapshot out",
    "plots": "Drawing results",
    "environment": "PettingZoo's view of the rules",
    "classroom": "Assignments, hand-ins, the gradebook and printing",
    "teaching": "Lessons, puzzles, the coach and a learner's progress",
    "tournaments": "Pairings, standings and ratings",
    "analysis": "Reviews, insights, matches and the game tree",
    "collection": "Many games: opening, finding, frames",
    "players": "Whoever moves when no person does",
    "importing": "What people type and other programs export",
    "articles": "A game as a page that steps with no kernel",
    "records": "Games, and our own format",
    "engine": "Search, solver and counting",
    "rules": "Rules, Move, Position and Outcome",
    "picture": "Scenes and still images",
    "storage": "Reading and writing files",
    "text": "Messages in each language",
    "runtime": "The scheduler and child processes",
}


def play_some_moves(board: Any) -> None:
    """Play into the middle of a game, and take the next tile in hand."""
    player = s5.Engine(2, seed=1)
    for _ in range(7):
        board.lay(str(player(s5.Position().play(*board.moves()))))
    move = player(s5.Position().play(*board.moves()))
    board.pick(move.cross)
    board.cell(str(move.ring)).hover()


def review_a_beginners_game(board: Any) -> None:
    """Play a game out from the menu as a beginner would, and turn to its second moment, if any."""
    player = s5.Engine(1, seed=1)
    while not (position := s5.Position().play(*board.moves())).outcome():
        board.lay(str(player(position)))
    board.press("Review the game")
    if board.button("Next").count():
        board.press("Next")


def tilt_the_last_position(board: Any) -> None:
    """Go to the end of a replay, and show it in 3D."""
    board.press("To the end")
    board.press("3D")


# What is done on a board before its picture is taken.
POSES: dict[str, Callable[[Any], None]] = {
    "play.png": play_some_moves,
    "coach.png": lambda board: board.lay("g7-h7"),
    "replay.png": tilt_the_last_position,
    "moments.png": review_a_beginners_game,
    "strategy.png": lambda board: board.press("Hint"),
    "lesson.png": lambda board: board.lay("c3-d3"),
    "room.png": lambda board: board.press("Boards"),
    "exercise.png": lambda board: board.pick("a3"),
}


def illustrate(guide: str, notebook: Any) -> Iterator[tuple[str, Image.Image]]:
    """Run a guide's examples in order, and give each picture with its name."""
    for code, name in EXAMPLE.findall((ROOT / "docs" / f"{guide}.md").read_text("utf-8")):
        if not name:
            notebook.run(code)
        elif name in PRINTED:
            notebook.run(code)
            yield name, first_page(notebook.server.folder / PRINTED[name])
        else:
            yield name, output_of(code, notebook, POSES.get(name))


def output_of(code: str, notebook: Any, pose: Callable[[Any], None] | None) -> Image.Image:
    """Run a cell, and take a picture of the board, plot or table that it shows."""
    notebook.run_cell(code)
    output = notebook.page.locator(".jp-Notebook .jp-Cell").first.locator(".jp-OutputArea")
    notebook.page.mouse.move(0, 0)
    is_board = notebook.value(
        "isinstance(Out[max(Out)], s5.Stack5Widget) or hasattr(Out[max(Out)], 'reveal')"
    )
    shown = output.locator(".stack5" if is_board else ".widget-hbox, img, table, svg").first
    output.locator("img, table, svg, .stack5").first.wait_for()  # a box is there before what it holds
    if is_board:
        shown.wait_for()
        board = driver.Board(shown)
        board.settle()
        if pose:
            pose(board)
            board.settle()
        notebook.page.wait_for_timeout(1000)  # for tiles to land and the board to tilt
    return Image.open(io.BytesIO(shown.screenshot()))


def first_page(pdf: Path) -> Image.Image:
    """The first page of a PDF, with a line around the paper."""
    page: Image.Image = import_module("pypdfium2").PdfDocument(pdf)[0].render(scale=0.9).to_pil()
    return ImageOps.expand(page, border=1, fill="grey")


def save(image: Image.Image, name: str) -> None:
    """Write a PNG with a palette, which takes about a third of the space."""
    image.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(PICTURES / name, optimize=True)
    print(name, flush=True)


def illustrate_guides(guides: list[str]) -> None:
    """Make the pictures of these guides, with one JupyterLab for all of them."""
    with (
        tempfile.TemporaryDirectory() as home,
        hosts.Server(home).running_lab() as server,
        sync_playwright() as playwright,
    ):
        page = hosts.offline_page(hosts.launch_chromium(playwright), viewport={"width": 1100, "height": 1200})
        page.set_default_timeout(300_000)  # Numba may have to compile the engine
        notebook = driver.Notebook(page, server)
        notebook.run("s5.engine.warm_up()")
        for guide in guides:
            for name, image in illustrate(guide, notebook):
                save(image, name)


def layers() -> list[list[str]]:
    """The package's parts, in rows from the top down, as the first import contract has them."""
    toml = import_module("tomllib" if sys.version_info >= (3, 11) else "tomli")
    contract = toml.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]["contracts"][
        0
    ]
    return [re.findall(r"\w+", layer) for layer in contract["layers"]]


def draw_parts() -> None:
    """Draw a box for each part, with its job, and an arrow for the way that imports run."""
    rows = layers()
    left, width, pitch, gap = 44, 780, 50, 6
    height = len(rows) * pitch + gap
    shapes = [
        '<rect width="100%" height="100%" fill="white"/>',
        f'<path d="M30 {gap}V{height - gap}m-6 -12l6 12l6 -12" '
        'fill="none" stroke="#2f4f48" stroke-width="2"/>',
        f'<text transform="translate(20 {height // 2}) rotate(-90)">imports run this way only</text>',
    ]
    for number, row in enumerate(rows):
        top = number * pitch + gap
        step = width // len(row)
        for place, part in enumerate(row):
            x = left + place * step
            middle = x + (step - gap) // 2
            shapes += [
                f'<rect x="{x}" y="{top}" width="{step - gap}" height="{pitch - gap}" rx="6" '
                'fill="#f3e8cf" stroke="#a8844a"/>',
                f'<text x="{middle}" y="{top + 18}" font-size="15" font-weight="bold">{part}</text>',
                f'<text x="{middle}" y="{top + 36}">{JOBS[part]}</text>',
            ]
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left + width}" height="{height}" '
        'font-family="sans-serif" font-size="13" text-anchor="middle" fill="#222">'
    )
    (PICTURES / "parts.svg").write_text("\n".join([opening, *shapes, "</svg>\n"]), "utf-8")
    print("parts.svg")


def main(wanted: list[str]) -> None:
    """Make the pictures of the guides that are named, and with "parts" that of the parts."""
    unknown = set(wanted) - {*GUIDES, "parts"}
    if unknown:
        sys.exit(f"Choose from {', '.join(GUIDES)} and parts, not {', '.join(sorted(unknown))}.")
    if "parts" in wanted:
        draw_parts()
    guides = [guide for guide in GUIDES if guide in wanted]
    if guides:
        illustrate_guides(guides)


if __name__ == "__main__":
    main(sys.argv[1:] or [*GUIDES, "parts"])
