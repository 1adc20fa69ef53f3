"""What particular devices need. Chromium stands in for them, under their names."""

import re

import pytest
from playwright.sync_api import expect

import stack5_widget as s5
from tests.site.visitor import IPAD, WEBKIT, Visitor

IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3_1 like Mac OS X) {WEBKIT} CriOS/133.0 Safari/604.1"
MAC_CHROME = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/133.0 Safari/537.36"
TRAMPOLINE_SPY = """self.hasWasmTrampoline = false;
    WebAssembly.Module = new Proxy(WebAssembly.Module, { construct(Module, given) {
        const module = new Module(...given);
        self.hasWasmTrampoline ||= Module.exports(module).some(({ name }) => name === "trampoline_call");
        return module;
    } });"""


@pytest.mark.parametrize(
    ("agent", "in_wasm"), [(IPAD, False), (IPHONE, False), (MAC_CHROME, True)], ids=["iPad", "iPhone", "Mac"]
)
def test_apples_touch_devices_get_the_javascript_trampoline(device, host, agent, in_wasm):
    def spying(route):
        route.fulfill(body=TRAMPOLINE_SPY + route.fetch().text())

    (context := device(user_agent=agent, service_workers="block")).route(
        re.compile(r"worker-\w+\.js"), spying
    )
    board = Visitor(context.new_page(), f"{host.url}#play?level=7&side=ring")
    (worker,) = board.page.workers
    assert worker.evaluate("hasWasmTrampoline") is in_wasm
    board.lay(s5.Position().play(*board.moves()).legal_moves()[0])
    assert board.ply == 3


def test_a_browser_without_module_workers_is_told_that_it_is_too_old(device, host):
    """Such as Firefox 113, which passes over the options of a worker."""
    (context := device()).add_init_script(
        "window.Worker = class extends Worker { constructor(url) { super(url) } }"
    )
    (page := context.new_page()).goto(host.url)
    expect(page.get_by_role("status")).to_contain_text("too old")
    assert not any(path.endswith(".bin") for path in host.asked)
