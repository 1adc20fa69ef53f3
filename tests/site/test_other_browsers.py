"""One visit from start to end, in Firefox and in WebKitGTK, the nearest thing to an iPad that Linux has."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.pointer_input import PointerInput

import stack5_widget as s5
from tests.firefox.tabs import Tab, firefox


class TouchTab(Tab):
    def touch(self, element):
        ActionChains(self.driver, 0, [PointerInput("touch", "finger")]).click(element).perform()


@contextmanager
def in_firefox(folder):
    with firefox(folder) as driver:
        yield TouchTab(driver, folder)


@contextmanager
def in_webkit(folder):
    """It needs a screen, and its driver has no touch."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CACHE_HOME"), str(folder))
        env = os.environ | homes | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        try:
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield Tab(driver, folder)
        finally:
            screen.terminate()


@pytest.mark.parametrize("browser", [in_firefox, in_webkit])
def test_playing_learning_reviewing_reloading_and_going_offline(browser, host, tmp_path):
    rules = s5.Rules(6, 6, 14, 4)
    with browser(tmp_path) as tab:
        tab.driver.set_window_size(1024, 860)
        tab.driver.get(f"{host.url}#play?level=8&side=cross&size=6x6&tiles=14&line=4&lang=en")
        tab.settle()
        tab.lay(s5.Move.parse("c3-c4"), s5.Side.CROSS)
        moves = tab.moves()
        tab.find("html[data-offline]")
        host.is_down = True
        tab.reload()
        assert (tab.moves(), len(moves)) == (moves, 2)
        tab.play_to_the_end(rules)
        tab.press("Review the game")
        tab.find(".stack5-graph")

        tab.press("☰ Menu")
        tab.touch(tab.find("[title=Learn]"))
        tab.settle()
        task = s5.lessons()[0].exercises[0]
        tab.lay(task.answers[0], task.position.turn)
        tab.reload()
        assert "1 of " in tab.find(".stack5-meter").text
        asked = tab.driver.execute_script("return performance.getEntries().map(({name}) => name)")
        assert [url for url in asked if "://" in url and "//127.0.0.1:" not in url] == []
