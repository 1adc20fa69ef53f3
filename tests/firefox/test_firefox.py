"""JupyterLab in Firefox, which Playwright can drive only in a build of its own. Run by `make firefox`."""

import os
import sys
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import stack5_widget as s5
from tests.browser.driver import KERNEL, PANEL
from tests.browser.hosts import Server, write_notebook

CONDA = Path(sys.prefix) / "firefox" / "bin"
RULES = s5.Rules(6, 6, 14, 4)


class Tab:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def wait(self, condition):
        return WebDriverWait(self.driver, 90, 0.05).until(lambda _: condition())

    def find(self, selector):
        return self.wait(lambda: self.driver.find_element("css selector", selector))

    def show(self, code):
        self.driver.execute_script(
            f"""const notebook = {PANEL}.content;
            notebook.activeCellIndex = 0;
            notebook.activeCell.model.sharedModel.setSource(arguments[0]);
            notebook.activeCell.model.outputs.clear();
            jupyterapp.commands.execute("notebook:run-cell")""",
            f"import stack5_widget as s5\n{code}",
        )
        self.settle()

    def settle(self):
        self.find(":not([data-waiting]) > .stack5[data-settled=true]")

    def cell(self, name):
        return self.find(f'[data-cell="{name}"]')

    def press(self, label):
        self.driver.find_element("xpath", f'//*[@class="stack5"]//button[.="{label}"]').click()
        self.settle()

    def moves(self):
        return self.driver.execute_script(
            "return [...document.querySelectorAll('.stack5-move')].map((move) => move.textContent)"
        )


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    os.environ["SE_AVOID_STATS"] = "true"
    server, options = Server(tmp_path_factory.mktemp("lab")), webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(server.home))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("network.dns.disabled", True)  # loopback only
    service = webdriver.FirefoxService(str(CONDA / "geckodriver") if CONDA.exists() else None)
    if CONDA.exists():
        options.binary_location = str(CONDA / "FirefoxApp" / "firefox")
    write_notebook(server.folder / "game.ipynb", "", "")
    with server.running_lab(), webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1400, 1100)
        driver.get(f"{server.url}/lab/tree/game.ipynb?token={server.token}")
        tab = Tab(driver, server.home)
        ready = f"return {KERNEL}?.status === 'idle' && !document.querySelector('#jupyterlab-splash')"
        tab.wait(lambda: driver.execute_script(ready))
        yield tab


def test_a_game_is_played_and_downloaded(tab):
    tab.show(f"s5.play(3, rules={RULES!r}, seed=1)")
    while not (position := s5.Position(RULES).play(*tab.moves())).outcome():
        move = s5.Engine(2, seed=1)(position)
        for side in (position.turn, position.turn.other):
            tab.cell(move.cell_of(side)).click()
        tab.settle()
    assert position.outcome().explain() in tab.find(".stack5-notices").text
    tab.press("Save")
    file = tab.folder / "stack5-games.s5"
    tab.wait(lambda: file.exists() and file.stat().st_size)
    assert [game.position for game in s5.read_games(file)] == [position]


def test_a_file_is_uploaded_and_drawn_on_without_the_right_button(tab):
    s5.Game(moves=["e5-f5", "a1-a2"]).save(file := tab.folder / "club.s5")
    tab.show("s5.view()")
    tab.press("File")
    tab.find(".stack5 [type=file]").send_keys(str(file))
    tab.wait(lambda: tab.moves() == ["e5-f5", "a1-a2"])
    drag = ActionChains(tab.driver).key_down(Keys.SHIFT).drag_and_drop(tab.cell("c3"), tab.cell("d3"))
    drag.key_up(Keys.SHIFT).perform()
    tab.find(".stack5-arrow.stack5-red")
    assert tab.moves() == ["e5-f5", "a1-a2"]
