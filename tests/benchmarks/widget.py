"""Click to redraw in a real JupyterLab, beside an empty anywidget."""

import random
import tempfile
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import sync_playwright

import stack5_widget as s5
from tests.benchmarks.figure import Figure
from tests.browser.driver import Notebook
from tests.browser.hosts import Server, launch_chromium, offline_page

GAMES = 4
BOTH_WIDGETS = '''
import anywidget, ipywidgets, traitlets

class Empty(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.className = el.textContent = "empty";
        el.onpointerup = () => { model.set("asked", model.get("asked") + 1); model.save_changes() };
        model.on("change:answered", () => { el.textContent = el.dataset.ply = model.get("answered") });
    } }"""
    asked = traitlets.Int().tag(sync=True)
    answered = traitlets.Int().tag(sync=True)

empty = Empty()
traitlets.dlink((empty, "asked"), (empty, "answered"))
ipywidgets.VBox([empty, s5.play(opponent=None)])
'''
# Milliseconds from the release of the button until the frame that shows Python's answer has been drawn.
TIMED_CLICK = """async ([rootSelector, targetSelector, pause]) => {
    const [root, target] = [rootSelector, targetSelector].map((selector) => document.querySelector(selector));
    const fire = (type) => target.dispatchEvent(new PointerEvent(type, {bubbles: true, isPrimary: true}));
    fire("pointerdown");
    await new Promise((done) => setTimeout(done, pause));
    const answered = new Promise((done) => {
        const observer = new MutationObserver(() => { observer.disconnect(); done() });
        observer.observe(root, {attributeFilter: ["data-ply"]});
    });
    const start = performance.now();
    fire("pointerup");
    await answered;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def measure() -> Iterator[Figure]:
    chance, ours, empty = random.Random(1), [], []
    with tempfile.TemporaryDirectory() as home, Server(home).running_lab() as server, sync_playwright() as p:
        lab = Notebook(offline_page(launch_chromium(p)), server)
        for _ in range(GAMES):
            board, position = lab.show(BOTH_WIDGETS), s5.Position()
            while moves := position.legal_moves():
                move = chance.choice(moves)
                board.pick(move.cell_of(position.turn))
                second = f'[data-cell="{move.cell_of(position.turn.other)}"]'
                # Pauses outlast the drop animation, and vary so that clicks meet frames at every phase.
                ours.append(lab.page.evaluate(TIMED_CLICK, [".stack5", second, chance.uniform(60, 77)]))
                empty.append(lab.page.evaluate(TIMED_CLICK, [".empty", ".empty", chance.uniform(220, 237)]))
                position = position.play(move)
    ratio = median(ours) / median(empty)
    measured = f"{ratio:.2f}x ({median(ours):.0f} ms; empty {median(empty):.0f} ms; medians of {len(ours)})"
    yield Figure("Click to redraw in JupyterLab", measured, "at most 1.5x an empty anywidget", ratio <= 1.5)
