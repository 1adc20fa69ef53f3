"""The page in Chromium, beside a bare Pyodide in a worker of the same browser."""

import gzip
from collections.abc import Iterator
from itertools import count, cycle
from random import Random
from statistics import median
from urllib.parse import unquote

import psutil
from playwright.sync_api import Page, sync_playwright

import stack5_widget as s5
from tests.benchmarks.figure import Figure
from tests.site.serving import SITE, SUBPATH, serving
from tests.site.visitor import TABLET, Visitor, walled_in_chromium

STARTS = 7
LONG_GAME = 40  # plies
SEARCH = """
import time, stack5_widget as s5
def speed():
    s5.engine.warm_up()
    start = time.perf_counter()
    nodes = sum(s5.Engine().analyse(g.positions()[4], nodes=300_000).nodes for g in s5.sample_games()[:6])
    return nodes / (time.perf_counter() - start)
"""
BARE = """([folder, code]) => new Promise((done) => {
    const script = `import { loadPyodide } from "${folder}pyodide.mjs";
        const python = await loadPyodide(), code = ${JSON.stringify(code)};
        await python.loadPackagesFromImports(code);
        postMessage(python.runPython(code));`;
    const start = performance.now();
    const url = URL.createObjectURL(new Blob([script], {type: "text/javascript"}));
    const worker = new Worker(url, {type: "module"});
    worker.onmessage = ({data}) => done([(performance.now() - start) / 1000, data]);
})"""
FIRST_BOARD = """new MutationObserver(() => {
    if (document.querySelector(".stack5-live")) window.playable ??= performance.now() / 1000;
}).observe(document, {childList: true, subtree: true})"""
SETTLED_MOVES = """async () => {
    do await new Promise((done) => setTimeout(done, 200));
    while (!document.querySelector(":not([data-waiting]) > .stack5[data-settled=true]"));
    return [...document.querySelectorAll(".stack5-move")].map((move) => move.textContent);
}"""
ANSWER = """(label) => new Promise((done) => {
    const root = document.querySelector(".stack5"), ply = root.dataset.ply, start = performance.now();
    new MutationObserver(() => root.dataset.ply !== ply && done((performance.now() - start) / 1000))
        .observe(root, {attributes: true});
    const buttons = [...root.querySelectorAll("button")];
    buttons.find((each) => (each.ariaLabel ?? each.textContent) === label).click();
})"""


def megabytes() -> float:
    """Of the largest renderer, which holds the page and its worker. Shared libraries count in part."""
    processes = [
        each
        for each in psutil.Process().children(recursive=True)
        if "--type=renderer" in " ".join(each.cmdline())
    ]
    return max(process.memory_full_info().pss for process in processes) / 1e6


def measure() -> Iterator[Figure]:
    with sync_playwright() as playwright, serving() as host:

        def bare(code: str) -> tuple[float, float, float]:
            with walled_in_chromium(playwright) as browser:
                (page := browser.new_page()).goto(f"{host.url}manifest.json")
                return *page.evaluate(BARE, [f"{host.url}lab/static/pyodide/", code]), megabytes()

        def first_visit() -> float:
            host.asked.clear()
            with walled_in_chromium(playwright) as browser:
                (page := browser.new_page(**TABLET)).add_init_script(FIRST_BOARD)
                Visitor(page, host.url).wait_until_it_works_offline()
                return page.evaluate("playable")

        starts = [(bare("1"), first_visit()) for _ in range(STARTS)]
        asked = [SITE / (unquote(path).removeprefix(SUBPATH) or "index.html") for path in host.asked]
        size = sum(len(gzip.compress(file.read_bytes())) for file in asked) / 1e6
        runtime = SITE / "lab" / "static" / "pyodide"
        least = sum(len(gzip.compress(f.read_bytes())) for f in runtime.iterdir() if f.suffix != ".whl") / 1e6
        yield Figure("First visit, gzipped", f"{size:.1f} MB (bare: {least:.1f} MB)", "13 MB", size <= 13)
        theirs, ours = median(start[0][0] for start in starts), median(start[1] for start in starts)
        shown = f"{ours / theirs:.2f}x ({ours:.1f} s against {theirs:.1f} s)"
        yield Figure("Time to a playable board", shown, "1.5x a bare Pyodide", ours <= 1.5 * theirs)

        exec(SEARCH, names := {})
        speeds = [(names["speed"](), bare(f"{SEARCH}speed()")[1]) for _ in range(3)]
        desktop, wasm = map(max, zip(*speeds, strict=True))
        shown = f"{wasm / desktop:.2f}x ({wasm:,.0f} nodes/s against {desktop:,.0f})"
        yield Figure("Search speed", shown, "0.45x a desktop", wasm >= 0.45 * desktop)

        for seed in count():
            with walled_in_chromium(playwright) as browser:
                board = Visitor(browser.new_page(**TABLET), f"{host.url}#play?level=8&side=cross")
                plies = _play(board.page, seed)
                if plies < LONG_GAME:
                    continue
                waits = list(_reviewing(board.page))
                used = megabytes()
                board.follow("play?level=8&side=cross")
                waits += _cancelling(board)
                break
        shown = f"{used:.0f} MB (bare: {starts[-1][0][2]:.0f} MB; {plies} plies)"
        yield Figure("Memory after a long level 8 game and its review", shown, "300 MB", used <= 300)
        name = f"Undo while level 8 thinks, or a step while a review runs, worst of {len(waits)}"
        yield Figure(name, f"{max(waits):.2f} s", "0.3 s", max(waits) <= 0.3)


def _play(page: Page, seed: int) -> int:
    """By plain taps: Playwright's locators would leave some 50 MB of their own garbage in the page."""
    while not (position := s5.Position().play(*page.evaluate(SETTLED_MOVES))).outcome():
        for cell in s5.Engine(8, seed).best_move(position, nodes=500_000):
            box = page.evaluate(
                "(it) => document.querySelector(it).getBoundingClientRect()", f"[data-cell={cell}]"
            )
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    return position.ply


def _reviewing(page: Page) -> Iterator[float]:
    page.evaluate("document.querySelector('.stack5-notice button:last-child').click()")
    page.wait_for_function("document.querySelector('[data-mode=moments]')")
    page.evaluate("document.querySelector('.stack5-panel .stack5-quiet button').click()")  # Full review
    page.wait_for_function("document.querySelector('[data-mode=replay]')")
    for label in cycle(("One move back", "One move on")):
        if page.evaluate("!!document.querySelector('.stack5-graph')"):
            return
        yield page.evaluate(ANSWER, label)
        page.wait_for_timeout(150)


def _cancelling(board: Visitor) -> Iterator[float]:
    random = Random(1)
    for _ in range(15):
        board.pick("e5", "f5")
        board.expect_ply(1)
        board.page.wait_for_timeout(1500 * random.random())
        yield board.page.evaluate(ANSWER, "Undo")
        board.settle()
