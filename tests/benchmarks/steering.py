"""Steering boards from Python in a real JupyterLab, beside empty anywidgets."""

import random
import tempfile
from collections.abc import Iterator
from statistics import median
from time import perf_counter

import psutil
from playwright.sync_api import Playwright, expect, sync_playwright

from tests.articles.test_pages import full_game
from tests.benchmarks.figure import Figure
from tests.benchmarks.widget import EMPTY, figure
from tests.browser.driver import KERNEL, Notebook
from tests.browser.hosts import Server, launch_chromium, offline_page
from tests.browser.test_steering import drag

PRELUDE = f"{EMPTY}\ngame = s5.parse_game({str(full_game())!r})"
# Milliseconds from sending the code until the frame that shows its effect is over.
TIMED_CODE = f"""async ([selector, code, pause]) => {{
    await new Promise((done) => setTimeout(done, pause));
    const changed = new Promise((done) => {{
        const observer = new MutationObserver(() => {{ observer.disconnect(); done() }});
        observer.observe(document.querySelector(selector), {{attributeFilter: ["data-ply"]}});
    }});
    const start = performance.now();
    const reply = {KERNEL}.requestExecute({{code}}).done;
    await changed;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const took = performance.now() - start;
    await reply;
    return took;
}}"""
SLIDER = """
w = s5.view(game, panel=False)
slider = ipywidgets.IntSlider(max=45)
ipywidgets.link((slider, "value"), (w, "ply"))
plot, label = w.plot(s5.plots.heights), ipywidgets.Label()
ipywidgets.dlink((plot, "position"), (label, "value"), lambda position: f"drawn {position.ply}.")
ipywidgets.VBox([slider, label, ipywidgets.HBox([w, plot])])
"""
BOARD = "s5.view(game, ply=number % 46, panel=False, size=200)"
WAYS = {
    "in one box": "ipywidgets.Box([MAKE for number in range(COUNT)], layout={'flex_flow': 'wrap'})",
    "each as an output": "for number in range(COUNT): display(MAKE)",
}


def setting_ply(lab: Notebook, options: str) -> tuple[float, float]:
    """The medians over three passes through a game, and over as many updates of an empty widget."""
    lab.show(f"w, empty = s5.view(game, {options}), Empty(); ipywidgets.VBox([empty, w])")
    chance, ours, others = random.Random(1), [], []
    for number, ply in enumerate([*range(1, 46), *range(44, -1, -1), *range(1, 46)], 1):
        ours.append(lab.page.evaluate(TIMED_CODE, [".stack5", f"w.ply = {ply}", chance.uniform(60, 77)]))
        code = f"empty.answered = {number}"
        others.append(lab.page.evaluate(TIMED_CODE, [".empty", code, chance.uniform(220, 237)]))
    return median(ours), median(others)


def dragging(lab: Notebook) -> Figure:
    """Drag to the end and back, five times, and see where the board and its plot come to rest."""
    board, right, waits = lab.show(SLIDER), 0, []
    for pixels, ply in [(300, 45), (-300, 0)] * 5:
        drag(lab.page, lab.page.locator(".noUi-handle"), pixels)
        released = perf_counter()
        expect(lab.page.get_by_text(f"drawn {ply}.")).to_be_visible()
        waits.append(perf_counter() - released)
        lab.page.wait_for_timeout(1000)  # for anything stale that may still be on its way
        right += [board.ply, *lab.value("[slider.value, w.ply, plot.position.ply]")] == [ply] * 4
    measured = f"{right} of 10 drags; the plot is there at most {max(waits):.1f} s after letting go"
    return Figure(
        "A slider over 45 plies ends on the right board and plot", measured, "every time", right == 10
    )


def fifty(playwright: Playwright, server: Server, code: str, selector: str) -> tuple[float, ...]:
    """Seconds until 50 widgets are drawn, the megabytes that page and kernel gain, and all that they hold."""
    browser = launch_chromium(playwright)
    lab = Notebook(offline_page(browser), server)
    lab.run(PRELUDE)
    lab.show("s5.view(game, panel=False)")  # so that neither side pays for loading libraries
    kernel = psutil.Process(lab.value("__import__('os').getpid()"))
    devtools = lab.page.context.new_cdp_session(lab.page)

    def megabytes() -> tuple[float, float]:
        lab.page.wait_for_timeout(2000)
        devtools.send("HeapProfiler.collectGarbage")
        lab.page.wait_for_timeout(1000)
        renderers = [
            p for p in psutil.Process().children(recursive=True) if "--type=renderer" in str(p.cmdline())
        ]
        return sum(p.memory_full_info().pss for p in renderers) / 1e6, kernel.memory_full_info().uss / 1e6

    before = megabytes()
    start = perf_counter()
    lab.run_cell(code.replace("COUNT", "50"), 1)
    lab.page.wait_for_function(
        f"document.querySelectorAll('.jp-Cell:nth-of-type(2) {selector}').length === 50", polling="raf"
    )
    took = perf_counter() - start
    after = megabytes()
    lab.close()
    browser.close()
    return took, after[0] - before[0], after[1] - before[1], sum(after)


def many(playwright: Playwright, server: Server, way: str) -> Iterator[Figure]:
    runs: dict[str, list[tuple[float, ...]]] = {".stack5": [], ".empty": []}
    for _ in range(3):
        for selector, make in {".stack5": BOARD, ".empty": "Empty()"}.items():
            runs[selector].append(fifty(playwright, server, WAYS[way].replace("MAKE", make), selector))
    (seconds, page, kernel, whole), (empty_seconds, empty_page, empty_kernel, empty_whole) = (
        map(median, zip(*each, strict=True)) for each in runs.values()
    )
    target = "at most 3x 50 empty anywidgets"
    ratio = seconds / empty_seconds
    yield Figure(
        f"50 bare boards {way}: time",
        f"{ratio:.1f}x ({seconds:.2f} s against {empty_seconds:.2f})",
        target,
        ratio <= 3,
    )
    ratio = (page + kernel) / (empty_page + empty_kernel)
    gains = f"{page:.0f} + {kernel:.0f} MB against {empty_page:.0f} + {empty_kernel:.0f}"
    yield Figure(
        f"50 bare boards {way}: memory gained, page + kernel", f"{ratio:.1f}x ({gains})", target, ratio <= 3
    )
    ratio = whole / empty_whole
    held = f"{ratio:.2f}x ({whole:.0f} MB against {empty_whole:.0f})"
    yield Figure(f"50 bare boards {way}: memory held", held, target, ratio <= 3)


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as home, Server(home).running_lab() as server, sync_playwright() as p:
        browser = launch_chromium(p)
        lab = Notebook(offline_page(browser), server)
        lab.run(PRELUDE)
        for name, options in {"the drawn board": "", "a drawn bare board": "panel=False"}.items():
            yield figure(f"Setting ply to {name}", setting_ply(lab, options), 1.5, "an empty anywidget")
        yield dragging(lab)
        lab.close()
        browser.close()
        for way in WAYS:
            yield from many(p, server, way)
