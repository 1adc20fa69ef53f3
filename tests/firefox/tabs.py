"""Browsers that Selenium drives: Playwright can drive Firefox and WebKit only in builds of its own."""

import os
import sys
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.support.wait import WebDriverWait

import stack5_widget as s5

CONDA = Path(sys.prefix) / "firefox" / "bin"


def firefox(downloads):
    os.environ["SE_AVOID_STATS"] = "true"
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("network.dns.disabled", True)  # loopback only
    service = webdriver.FirefoxService(str(CONDA / "geckodriver") if CONDA.exists() else None)
    if CONDA.exists():
        options.binary_location = str(CONDA / "FirefoxApp" / "firefox")
    return webdriver.Firefox(options, service)


class Tab:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def wait(self, condition):
        return WebDriverWait(self.driver, 90, 0.05).until(lambda _: condition())

    def find(self, selector):
        return self.wait(lambda: self.driver.find_element("css selector", selector))

    def settle(self):
        self.find(":not([data-waiting]) > .stack5[data-settled=true]")

    def reload(self):
        """As a user does. The driver's own refresh goes past a service worker."""
        self.driver.execute_script(
            "document.querySelector('.stack5').remove(); setTimeout(() => location.reload())"
        )
        self.settle()

    def cell(self, name):
        return self.find(f'[data-cell="{name}"]')

    def press(self, label):
        self.touch(self.driver.find_element("xpath", f'//*[@class="stack5"]//button[.="{label}"]'))
        self.settle()

    def moves(self):
        return self.driver.execute_script(
            "return [...document.querySelectorAll('.stack5-move')].map((move) => move.textContent)"
        )

    def touch(self, element):
        element.click()

    def right_drag(self, start, end):
        actions = ActionBuilder(self.driver)
        mouse = actions.pointer_action
        mouse.move_to(self.cell(start)).pointer_down(MouseButton.RIGHT)
        mouse.move_to(self.cell(end)).pointer_up(MouseButton.RIGHT)
        actions.perform()
        self.settle()

    def downloaded(self, pattern):
        """The file of such a name in the folder of downloads, once it has content."""
        return self.wait(lambda: next((f for f in self.folder.glob(pattern) if f.stat().st_size), None))

    def lay(self, move, turn):
        for side in (turn, turn.other):
            self.touch(self.cell(move.cell_of(side)))
        self.settle()

    def play_to_the_end(self, rules):
        while not (position := s5.Position(rules).play(*self.moves())).outcome():
            self.lay(s5.Engine(2, seed=1)(position), position.turn)
        assert position.outcome().explain() in self.find(".stack5-notices").text
        return position
